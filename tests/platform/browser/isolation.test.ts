import { describe, expect, it } from 'vitest';
import { runCheck } from '../../../lib/benchmarks/interactweb/checks/run-check.js';
import { click, testBrowser, type } from './open-page.js';

const { open } = testBrowser();

/** The page's own scripts keep what they need first, as they would have to in any browser. */
const app = (inForm: string, script: string) => `<h1>Shop</h1><p id=out></p>
  <form id=entry style="cursor:pointer;height:150px;overflow:auto;background:#36c">Order <label>Name <input id=who></label><select id=size><option>Small<option>Large</select>
  <input type=file id=photo aria-label=Photo><button type=button id=add>Add</button>${inForm}<p style="height:300px"></form><input placeholder=After>
  <div id=host></div><div id=handled>Handled</div>
  <script>{ const later = setTimeout.bind(window), say = out.append.bind(out), who = window.who, size = window.size, photo = window.photo;
    add.onclick = () => later(() => say('Added ' + who.value + ' ' + size.value + ' ' + photo.value + '; '), 150);
    handled.addEventListener('click', () => {}); host.attachShadow({ mode: 'closed' }).innerHTML = '<button>Inner</button>' }</script>
  <script>${script}</script>`;

const namesOf = (object: string) =>
  `(() => { const names = new Set(['labels', 'value', 'type']); for (const name in ${object}) names.add(name); return [...names] })()`;

const PAGES = {
  'declares its own Map, Set, Object, JSON and more': app(
    '',
    'Map Set Object Array JSON Promise Event Error Symbol Reflect Proxy String Number Boolean Math Date RegExp WeakMap WeakRef Node Element Text CustomEvent FocusEvent eval getComputedStyle performance'
      .split(' ')
      .map((name) => `function ${name}() {}`)
      .join(';'),
  ),
  'overwrites every global': app(
    '',
    `{ const all = window; for (const name of Object.getOwnPropertyNames(all)) if (name != 'location' && !name.startsWith('on')) try { all[name] = null } catch {} }`,
  ),
  'changes the built-in prototypes': app(
    '',
    `Object.prototype.get = Object.prototype.toJSON = Array.prototype.toJSON = () => 1; JSON.stringify = Reflect.apply = Object.keys = null;
     Map.prototype.set = Array.prototype.push = Element.prototype.getBoundingClientRect = Element.prototype.checkVisibility = Document.prototype.elementFromPoint = EventTarget.prototype.dispatchEvent = null`,
  ),
  "names a control after each of its form's properties": app(
    '<span id=names></span>',
    `names.innerHTML = ${namesOf('entry')}.map((name) => '<input type=hidden name=' + name + '>').join('')`,
  ),
  "names an image after each of the document's properties": app(
    '<span id=names hidden></span>',
    `names.innerHTML = ${namesOf('document')}.map((name) => '<img name=' + name + '>').join('')`,
  ),
};

describe.each(Object.entries(PAGES))('a page that %s', (_, page) => {
  it('is read, marked, used and checked like any other', () =>
    open(page, async (session, loaded) => {
      expect(loaded).toMatchObject({ state: 'shown', errors: [], text: expect.stringMatching(/Shop[^]*Inner/) });
      const marks = (await session.observe({ marks: true })).marks.join('\n');
      expect(marks).toMatch(/<form>.*scrolls[^]*"Name"[^]*"Add"[^]*"After"[^]*"Inner"[^]*"Handled"/);
      await session.act(type('Name', 'Ada'));
      await session.act(click('Large'));
      expect(await session.act(click('Photo'))).toContain('sample.png');
      expect(await session.act(click('Add'))).toBe('Clicked <button> "Add".');
      expect(await session.act({ kind: 'scroll', target: { mark: 0 }, direction: 'down' })).toContain('the panel down');
      expect(await session.act({ kind: 'type', target: { mark: 0 }, value: 'a', pressEnter: false })).toContain(
        '<form>',
      );
      const result = await runCheck(session, [
        { expect: 'text', text: ['Added Ada Large C:\\fakepath\\sample.png'] },
        { do: 'fill', entries: [{ field: ['name'], type: 'Ben' }, { choose: ['small'] }], submit: ['add'] },
        { expect: 'text', text: ['Added Ben Small'] },
        { expect: 'colour', of: 'buttons', is: '#efefef' },
      ]);
      expect(result, result.reason).toMatchObject({ passed: true });
      await session.measureQuality();
      expect((await session.observe({ marks: false })).errors).toEqual([]);
    }));
});

it('a page that clears every timer is waited for like any other', () =>
  open(
    `<p id=out>Loading</p><script>setTimeout(() => {
      for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id);
      setTimeout(() => (out.textContent = 'Ready'), 100);
    }, 400)</script>`,
    async (_, loaded) => expect(loaded).toMatchObject({ state: 'shown', text: 'Ready' }),
  ));

it('a page finds no name of ours, and cannot pass a blank page off as shown', () =>
  open(
    `<p hidden>Hi</p><script>Element.prototype.checkVisibility = () => true; window.__iwb = { content: { isBlank: () => false } };
    if ('builtIn' in window) console.error('found')</script>`,
    async (_, loaded) => expect(loaded).toMatchObject({ state: 'blank', errors: [] }),
  ));

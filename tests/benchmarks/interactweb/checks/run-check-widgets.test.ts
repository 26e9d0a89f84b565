import { expect, test } from 'vitest';
import type { Check } from '../../../../lib/benchmarks/interactweb/checks/check.js';
import { siteChecker } from '../../../support/site-checker.js';

const checkSite = siteChecker();

const check = (body: string, steps: Check) =>
  checkSite({ 'index.html': `<!doctype html><meta charset="utf-8"><body><h1>A page</h1>${body}` }, steps);
const passed = { passed: true, reason: expect.any(String) };

const rows = (
  controls: string,
) => `<div>${['Plum', 'Pear', 'Fig'].map((name) => `<div class="row"><b>${name}</b> ${controls}</div>`).join('')}</div><p id="told"></p>
  <script>const drop = (button) => { const row = button.closest('.row'); row.remove(); told.innerText = 'Deleted ' + row.firstChild.innerText; }</script>`;
const deleting: Check = [
  { do: 'click', name: ['delete', 'remove'], near: 'Pear', confirm: true, via: ['list'] },
  { expect: 'list', shows: ['Plum', 'Fig'], hides: ['Pear'] },
];

test.concurrent.each([
  ['has other words', '<button>Edit</button><button onclick="drop(this)">Toss it</button>'],
  [
    'shows under the mouse',
    '<style>.row:not(:hover) button { display: none }</style><button onclick="drop(this)">Delete</button>',
  ],
  [
    'is in a menu',
    '<button onclick="this.nextSibling.hidden = false">⋮</button><button hidden onclick="drop(this)">Delete</button>',
  ],
  [
    'asks in the row',
    '<button onclick="this.nextSibling.hidden = false">Delete</button><span hidden><button>Keep it</button><button onclick="drop(this)">Go ahead</button></span>',
  ],
  [
    'asks for three seconds',
    `<button onclick="if (this.innerText === 'Sure?') drop(this); this.innerText = 'Sure?'; setTimeout(() => (this.innerText = 'Delete'), 3000)">Delete</button>`,
  ],
])('an entry is deleted by a button that %s', async (_, controls) => {
  expect(await check(rows(controls), deleting)).toEqual(passed);
});

test.concurrent.each([
  ['only strikes it through', `<button onclick="this.parentNode.firstChild.innerHTML = '<s>Pear</s>'">Delete</button>`],
  ['takes the first entry', `<button onclick="document.querySelector('.row').remove()">Delete</button>`],
])('a delete button that %s fails', async (_, controls) => {
  expect(await check(rows(controls), deleting)).toMatchObject({ passed: false });
});

const SHOW = `out.innerHTML += '<li>' + who.value + ' ' + kind.innerText + '</li>'`;
const adding: Check = [
  { do: 'draw', values: { a: 'word' } },
  { do: 'fill', entries: [{ field: ['name'], type: '{a}' }, { choose: ['Gloss'] }], submit: ['add'], via: ['new'] },
  { expect: 'text', text: ['Gloss'], near: '{a}' },
];
const CHIPS = ['Matte', 'Gloss', 'Satin']
  .map((name) => `<button type="button" onclick="kind.innerText = '${name}'">${name}</button>`)
  .join('');

test.concurrent.each([
  [
    'behind a button with other words',
    `<button onclick="box.showModal()">Jot one down</button><dialog id="box"><input id="who" placeholder="Name">
    <p>${CHIPS}</p><i id="kind"></i><button onclick="${SHOW}; box.close()">Pin it</button></dialog>`,
  ],
  [
    'with a drop-down that has no role',
    `<div><input id="who" placeholder="Name"><div id="kind" style="cursor: pointer" onclick="menu.hidden = false">Pick one</div>
    <div id="menu" hidden onclick="this.hidden = true">${CHIPS}</div><button onclick="${SHOW}">Add</button></div>`,
  ],
  [
    'of two pages',
    `<form onsubmit="${SHOW}; return false"><p id="one"><input id="who" placeholder="Name">
    <button type="button" onclick="one.hidden = true; two.hidden = false">Next</button></p>
    <div id="two" hidden><p>${CHIPS}</p><i id="kind"></i><button>Finish</button></div></form>`,
  ],
])('a form %s is filled in', async (_, form) => {
  expect(await check(`${form}<ul id="out"></ul>`, adding)).toEqual(passed);
});

test('a scripted drop-down that the check does not name is set, so that the form goes through', async () => {
  const body = `<form onsubmit="if (kind.innerText === 'Gloss') out.innerText = who.value; return false"><input id="who" placeholder="Name">
    <button type="button" id="kind" role="combobox" onclick="menu.hidden = false">Select a kind</button>
    <p id="menu" role="option" hidden onclick="kind.innerText = 'Gloss'; this.hidden = true">Gloss</p><button>Add</button></form><p id="out"></p>`;
  const steps: Check = [
    { do: 'fill', entries: [{ field: ['name'], type: 'Plum' }], submit: ['add'] },
    { expect: 'text', text: ['Plum'] },
  ];
  expect(await check(body, steps)).toEqual(passed);
});

const KINDS = ['Matte', 'Gloss', 'Satin'];
const filtering: Check = [
  { do: 'choose', option: ['Gloss'], via: ['filter'] },
  { expect: 'list', shows: ['Pear'], hides: ['Plum', 'Fig'] },
  { do: 'choose', option: ['Satin'], via: ['filter', 'Gloss'] },
  { expect: 'list', shows: ['Fig'], hides: ['Plum'] },
];

test.concurrent.each([
  [
    'a drop-down that has no role',
    `<div style="cursor: pointer" id="kind" onclick="menu.hidden = false">All kinds</div><div id="menu" hidden>
    ${KINDS.map((name) => `<button onclick="menu.hidden = true; show([kind.innerText = '${name}'])">${name}</button>`).join('')}</div>`,
  ],
  [
    'tick boxes',
    `<p onchange="show([...this.querySelectorAll(':checked')].map((box) => box.value))">
    ${KINDS.map((name) => `<label><input type="checkbox" value="${name}">${name}</label>`).join('')}</p>`,
  ],
])('a filter is changed through %s', async (_, filter) => {
  const list = `<ul><li id="Matte">Plum<li id="Gloss">Pear<li id="Satin">Fig</ul>
    <script>const show = (kinds) => document.querySelectorAll('li').forEach((li) => (li.hidden = !kinds.includes(li.id)))</script>`;
  expect(await check(filter + list, filtering)).toEqual(passed);
});

const doubling: Check = [
  { do: 'draw', values: { n: '11..49' } },
  { do: 'fill', entries: [{ field: ['amount'], type: '{n}' }], submit: ['calculate'] },
  { expect: 'number', figure: { label: ['double'] }, is: '{n} * 2' },
];
const everyNumber = Array.from({ length: 100 }, (_, number) => number);

test.concurrent.each([
  ['in a field that is only read', '<label>Double <input id="o" readonly></label>', true],
  [
    'in a definition list',
    '<dl><dt>Rate</dt><dd>7</dd><dt>Double</dt><dd><output id="o"></output></dd><dt>Fee</dt><dd>3</dd><dt>Tax</dt><dd>1</dd></dl>',
    true,
  ],
  ['among every number', `<p>Double ${everyNumber.join(' ')}</p>`, false],
  ['among a line for every number', everyNumber.map((number) => `<p>Double ${number}</p>`).join(''), false],
])('a result %s', async (_, result, passed) => {
  const body = `<label>Amount <input oninput="o.value = this.value * 2"></label>${result}`;
  expect(await check(body, doubling)).toMatchObject({ passed });
});

test('a list is in the order in which it is seen', async () => {
  const body = '<div style="display: flex; flex-direction: column-reverse"><p>Plum</p><p>Pear</p></div>';
  expect(await check(body, [{ expect: 'list', shows: ['Pear', 'Plum'], ordered: true }])).toEqual(passed);
});

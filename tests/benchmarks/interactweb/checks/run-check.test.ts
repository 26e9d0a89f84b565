import { escapeUTF8 } from 'entities';
import { expect, test } from 'vitest';
import { checkSite as runChecks } from '../../../../lib/benchmarks/interactweb/checks/check-site.js';
import type { Check } from '../../../../lib/benchmarks/interactweb/checks/check.js';
import { runCheck } from '../../../../lib/benchmarks/interactweb/checks/run-check.js';
import { chromiumBrowser } from '../../../../lib/platform/browser/chromium-browser.js';
import { staticSite } from '../../../../lib/platform/sites/static-site.js';
import { siteChecker } from '../../../support/site-checker.js';
import { starterTasks } from '../../../support/starter.js';

const browser = chromiumBrowser({ env: process.env });
const checkSite = siteChecker(browser);

const page = (body: string) => ({ 'index.html': `<!doctype html><meta charset="utf-8"><body><p>A page</p>${body}` });
const check = (body: string, steps: Check) => checkSite(page(body), steps);
const addTart = { do: 'fill' as const, entries: [{ field: ['name'], type: 'Lemon tart' }], submit: ['add'] };

test('a page that only repeats the ground truth passes no requirement', async () => {
  for (const task of starterTasks.filter(({ persona }) => persona === 'P-MIN')) {
    const sentences = task.ground_truth_instruction.split(/(?<=\.) /).map((each) => `<p>${escapeUTF8(each)}</p>`);
    const site = staticSite(page(sentences.join('')));
    await browser.withSession({ site, viewport: { width: 1280, height: 800 }, network: 'none' }, async (session) => {
      await session.load('/');
      for (const slot of task.oracle_slots.filter((each) => each.assertion_type === 'POSITIVE')) {
        expect(await runCheck(session, slot.check!), slot.expected_result).toMatchObject({ passed: false });
      }
    });
  }
});

test('a value that only sits in its field is not shown, and the reason tells the story', async () => {
  const result = await check('<label>Name <textarea></textarea></label><button>Add</button>', [
    addTart,
    { expect: 'text', text: ['Lemon tart'] },
  ]);
  expect(result).toEqual({ passed: false, reason: 'Submitted "Lemon tart"; but the page does not show "Lemon tart".' });
});

test('hidden text is not shown', async () => {
  const hidden = ['display: none', 'visibility: hidden', 'opacity: 0', 'height: 0; overflow: hidden'];
  const body = hidden.map((style) => `<p style="${style}">Secret</p>`).join('') + '<details>Secret</details>';
  expect(await check(body, [{ expect: 'no_text', text: ['Secret'] }])).toMatchObject({ passed: true });
});

test.each([
  ['an alert', 'alert("Thanks, Ada")', true],
  [
    'a late and brief toast',
    'setTimeout(() => (o.innerText = "Thanks, Ada"), 300); setTimeout(() => o.remove(), 1400)',
    true,
  ],
  [
    'a toast that a slow reply brings up, and an animation ends',
    'setTimeout(() => { o.innerText = "Thanks, Ada"; o.animate({ opacity: [0, 1, 0] }, 900).onfinish = () => o.remove() }, 2000)',
    true,
  ],
  ['nothing new', '', false],
])('%s as the message after a click', async (_, script, passed) => {
  const body = `<p>Ada was here</p><button onclick='${script}'>Send</button><p id="o"></p>`;
  const result = await check(body, [
    { do: 'click', name: ['send'] },
    { expect: 'message', text: ['Ada'] },
  ]);
  expect(result).toMatchObject({ passed });
});

test('time is skipped from event to event: timers run once and in order, and not beside an interval', async () => {
  const site = staticSite(
    page(`<p id="o"></p><script>
      const say = (word) => o.append(word + ' ');
      o.animate({ opacity: [1, 0.9] }, 400_000).onfinish = () => say('end');
      setTimeout(say, 300_000, 'third');
      const dropped = setTimeout(say, 250_000, 'dropped');
      setTimeout(() => { say('first'); clearTimeout(dropped); setTimeout(say, 100_000, 'second') }, 100_000);
      const clock = setInterval(() => {}, 900_000);
    </script>`),
  );
  await browser.withSession({ site, viewport: { width: 800, height: 600 }, network: 'none' }, async (session) => {
    await session.load('/');
    expect([await session.skipAhead(500_000), await session.skipAhead(500_000)]).toEqual([0, 0]);
    await session.page.evaluate('clearInterval(clock)');
    const said = async () => (await session.page.locator('#o').textContent()) ?? '';
    while (!(await said()).includes('end')) await session.skipAhead(500_000);
    expect(await said()).toBe('first second third end ');
  });
});

test('skipped time does not fail a page that compares its timer with the clock', async () => {
  const script = 'const at = Date.now(); setTimeout(() => Date.now() - at > 550 && o.append("Thanks"), 600)';
  const site = staticSite(page(`<button onclick='${script}'>Send</button><p id="o"></p>`));
  const steps: Check = [
    { do: 'click', name: ['send'] },
    { expect: 'text', text: ['Thanks'] },
  ];
  const outcomes = await runChecks({
    checks: [steps],
    seed: '',
    inFreshPage: (use) =>
      browser.withSession({ site, viewport: { width: 800, height: 600 }, network: 'none' }, async (session) => {
        await session.load('/');
        await use(session);
      }),
    outcomeOf: ({ passed }) => passed,
  });
  expect(outcomes).toEqual([true]);
});

test('fields that the check does not name are filled, so that the form goes through', async () => {
  const body = `<form onsubmit="o.innerText = this.n.value; return false"><input name="n" placeholder="Name">
    <input type="email" required><input type="date" required><input type="number" min="5" required>
    <select required><option value="">Pick<option>One</select><input type="checkbox" required>
    <input type="radio" name="r" required><button>Go</button></form><p id="o"></p>`;
  expect(await check(body, [addTart, { expect: 'text', text: ['Lemon tart'] }])).toMatchObject({ passed: true });
});

test('a form and a list on separate pages are both found', async () => {
  const files = {
    ...page('<a href="/new.html">Write one</a><p id="o"></p><script>o.innerText = localStorage.n ?? ""</script>'),
    'new.html': `<form action="/" onsubmit="localStorage.n = this.n.value"><label>Name <input name="n"></label><button>Add</button></form>`,
  };
  const steps: Check = [
    { ...addTart, via: ['new'] },
    { expect: 'text', text: ['Lemon tart'] },
  ];
  expect(await checkSite(files, steps)).toMatchObject({ passed: true });
});

test('a confirmation that lies over the form is closed before the next entry', async () => {
  const body = `<form onsubmit="o.append(this.n.value, ' '); d.showModal(); return false"><input name="n" placeholder="Name">
    <button onclick="this.form.reset()">Clear</button><button>Go</button></form><p id="o"></p>
    <dialog id="d">Saved <button onclick="d.close()">OK</button></dialog>`;
  const addPie = { ...addTart, entries: [{ field: ['name'], type: 'Plum pie' }] };
  const steps: Check = [addTart, addPie, { expect: 'text', text: ['Lemon tart Plum pie'] }];
  expect(await check(body, steps)).toMatchObject({ passed: true });
});

test.each([
  ['<h3>Dark mode</h3><button aria-label="Vote for Dark mode">▲</button><input placeholder="e.g. Dark mode">', true],
  ['<button aria-label="Toggle dark mode">☾</button>', false],
])('sample data is told from an unrequested feature: %s', async (body, passed) => {
  expect(await check(body, [{ expect: 'no_control', name: ['dark mode'] }])).toMatchObject({ passed });
});

test('a button that something covers cannot be clicked', async () => {
  const body = '<button>Send</button><div style="position: fixed; inset: 0"></div>';
  const result = await check(body, [
    { do: 'click', name: ['send'] },
    { expect: 'text', text: ['A page'] },
  ]);
  expect(result).toEqual({ passed: false, reason: `"Send" is covered and can't be clicked.` });
});

test('a page that stops answering fails its check', async () => {
  const steps: Check = [
    { do: 'click', name: ['spin'] },
    { expect: 'text', text: ['A page'] },
  ];
  const site = staticSite(page('<button onclick="for (;;);">Spin</button>'));
  const options = { site, viewport: { width: 800, height: 600 }, network: 'none' as const, maxBusySeconds: 1 };
  const result = await browser.withSession(options, async (session) => {
    expect(await session.load('/')).toMatchObject({ state: 'shown' });
    return runCheck(session, steps);
  });
  expect(result).toMatchObject({ passed: false, reason: expect.stringContaining('stopped answering') });
});

test('a fault of ours is thrown, and is no verdict', async () => {
  const options = { site: staticSite(page('')), viewport: { width: 800, height: 600 }, network: 'none' as const };
  const closedUnderIt = browser.withSession(options, async (session) => {
    await session.load('/');
    await session.page.context().close();
    return runCheck(session, [{ expect: 'no_text', text: ['anything'] }]);
  });
  await expect(closedUnderIt).rejects.toThrow(/closed/);
});

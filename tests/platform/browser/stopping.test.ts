import { describe, expect, it } from 'vitest';
import { staticSite } from '../../../lib/platform/sites/static-site.js';
import { click, html, testBrowser, VIEW } from './open-page.js';

const { browser, open, load } = testBrowser({ maxBusySeconds: 0.6 });

describe('a page that never ends its work', () => {
  it.each([
    ['loops', 'for(;;);'],
    ['chains promises', '(async () => { for(;;) await 0 })()'],
    ['alerts', 'for(;;)alert(1)'],
  ])('is hung if it %s for ever', async (_, script) => {
    expect(await load(`Hi<script>${script}</script>`)).toMatchObject({
      state: 'hung',
      stopReason: expect.stringContaining('stopped answering'),
    });
  });

  it.each([
    ['on a click', '<button onclick="for(;;);">Loop</button>'],
    ['in a new tab', '<a href=loop.html target=_blank>Loop</a>'],
  ])('is stopped and opened again when it loops %s', (_, body) =>
    open({ 'index.html': html(body), 'loop.html': 'Hi<script>for(;;);</script>' }, async (session) => {
      expect(await session.act(click('Loop'))).toMatch(/stopped answering.*opened again/);
      expect(session.stopped).toBe(true);
      expect((await session.observe({ marks: true })).marks).toEqual([expect.stringContaining('"Loop"')]);
    }),
  );

  it('is stopped when it runs out of memory', () =>
    browser.withSession(
      {
        ...VIEW,
        site: staticSite({ 'index.html': 'Hi<script>for(const all=[];;)all.push(new Array(1e6).fill(1.5))</script>' }),
      },
      async (session) => expect((await session.load('/')).state).toBe('hung'),
    ));

  it("is not charged for another session's worker", async () => {
    const spinning = `Hi<script>new Worker(URL.createObjectURL(new Blob(['for(;;);'])))</script>`;
    // It uses no CPU while it waits for the store, so only the neighbour's could make it hung.
    const files = staticSite({
      'index.html': html(
        `<script>for (let n = 0; n < 2; n++) { const asking = new XMLHttpRequest(); asking.open('GET', '/slow?' + n, false); asking.send() } document.write('Fine')</script>`,
      ),
    });
    const site: typeof files = async (asked) => {
      if (asked.url === '/slow?1') await new Promise((resolve) => setTimeout(resolve, 2_500));
      return files(asked);
    };
    const loaded = await open(spinning, () =>
      browser.withSession({ ...VIEW, site, maxBusySeconds: 0.3 }, (session) => session.load('/')),
    );
    expect(loaded).toMatchObject({ state: 'shown', text: 'Fine' });
  });
});

describe.concurrent('a page that redirects', () => {
  const { open, load } = testBrowser();

  it.each([
    ['by script, to a missing page', '<script>location.href = "login.html"</script>', '/ → /login.html → /login.html'],
    ['by a meta refresh', '<meta http-equiv=refresh content="0; url=login.html">', '/login.html → /login.html'],
    ['after a pause', '<script>setTimeout(() => location.replace("login.html"), 1200)</script>', '/login.html'],
    ['by a slow meta refresh', '<meta http-equiv=Refresh content="1;URL=login.html">', '/login.html'],
    ['by reloading', '<script>onload = () => location.reload()</script>', '/ → / → /'],
    ['by a form', '<form id=f action=next></form><script>f.submit()</script>', '/next'],
    ['to ever new addresses', '<script>location.search += "a"</script>', '/?a → /?aa'],
    [
      'by its hash',
      '<script>(onhashchange = () => location.hash = location.hash == "#a" ? "b" : "a")()</script>',
      '/#a → /#b',
    ],
    [
      'by its history',
      '<script>let n = 0; setInterval(() => history.pushState(0, "", n++ % 2 ? "/a" : "/b"))</script>',
      '/b → /a',
    ],
    [
      'back and forth',
      '<script>history.pushState(0, "", "/a"); (onpopstate = () => history.go(location.pathname == "/a" ? -1 : 1))()</script>',
      '/a → / → /a',
    ],
  ])('for ever %s is stopped, and the loop is named', async (_, body, loop) => {
    const { state, stopReason } = await load(`<h1>Hi</h1>${body}`);
    expect([state, stopReason]).toEqual(['hung', expect.stringMatching(/redirect loop/)]);
    expect(stopReason).toContain(loop);
  });

  it('for ever after a click is stopped, and opened again', () =>
    open(
      { 'index.html': html('<a href=b.html>Go</a>'), 'b.html': '<script>location.reload()</script>' },
      async (session) => {
        expect(await session.act(click('Go'))).toMatch(/redirect loop.*b\.html.*opened again/);
        expect((await session.observe({ marks: true })).marks).toEqual(['[0] <a> "Go"']);
      },
    ));

  it.each([
    ['five times', '<script>location.search.length < 6 ? location.search += "a" : document.write("There")</script>'],
    [
      'once, by a meta refresh',
      '<script>document.write(location.search ? "There" : "<meta http-equiv=refresh content=1;url=?a>Wait")</script>',
    ],
    ['to itself every half minute', '<meta http-equiv=refresh content=30>There'],
    ['only by its query', 'There<script>for (let n = 0; n < 150; n++) history.replaceState(0, "", "?" + n)</script>'],
  ])('%s is shown', async (_, body) => {
    expect(await load(body)).toMatchObject({ state: 'shown', text: 'There' });
  });

  it('by opening tabs without end is given a result', async () => {
    expect((await load('Hi<script>open(location.href)</script>')).state).toMatch(/shown|hung/);
  });
});

import pLimit from 'p-limit';
import { afterAll } from 'vitest';
import type { Check } from '../../lib/benchmarks/interactweb/checks/check.js';
import { runCheck } from '../../lib/benchmarks/interactweb/checks/run-check.js';
import type { Files } from '../../lib/core/site.js';
import type { Browser, Session } from '../../lib/platform/browser/browser.js';
import { chromiumBrowser } from '../../lib/platform/browser/chromium-browser.js';
import { staticSite } from '../../lib/platform/sites/static-site.js';

/** One works while the other waits for a frame. */
const TABS = 2;

/** Shows one site after another. Each finds the storage empty and the mouse out of the way. */
async function openTab(browser: Browser, closing: Promise<void>) {
  let site = staticSite({});
  const session = await new Promise<Session>((resolve, reject) => {
    const viewport = { width: 1280, height: 800 };
    const hold = (opened: Session) => (resolve(opened), closing);
    browser.withSession({ site: (request) => site(request), viewport, network: 'none' }, hold).catch(reject);
  });
  return async (files: Files) => {
    site = staticSite(files);
    await session.page.mouse.move(-1, -1);
    const clearing = await session.page.addInitScript('localStorage.clear(); sessionStorage.clear()');
    await session.load('/');
    await clearing.dispose();
    return session;
  };
}

/** Runs checks on plain sites in a few tabs, since a new tab is a third of a check's cost. Closes the browser at the end. */
export function siteChecker(browser = chromiumBrowser({ env: process.env })) {
  const idle: Awaited<ReturnType<typeof openTab>>[] = [];
  let release = () => {};
  const closing = new Promise<void>((resolve) => (release = resolve));
  afterAll(() => browser.close().finally(release));
  const inTurn = pLimit(TABS);

  async function checkSite(files: Files, check: Check) {
    const show = idle.pop() ?? (await openTab(browser, closing));
    const { passed, reason } = await runCheck(await show(files), check, 'test');
    idle.push(show);
    return { passed, reason };
  }
  return (files: Files, check: Check) => inTurn(checkSite, files, check);
}

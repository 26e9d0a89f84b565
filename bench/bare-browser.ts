// The least that an episode asks of the browser, done with Playwright alone: no wait for quiet, no marks, no records, no models.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import { JUDGE_VIEWPORT } from '../lib/benchmarks/interactweb/episode/load-page.js';
import { launchChromium } from '../lib/platform/browser/chromium/launch.js';
import { SITE_ORIGIN, SiteServer } from '../lib/platform/browser/network/site-server.js';
import { AXE_FILE, dependencyFile } from '../lib/platform/browser/package-assets.js';
import { devtoolsOf } from '../lib/platform/browser/session/devtools.js';
import type { SiteHost } from '../lib/platform/sites/site-host.js';
import { median } from './rig.js';

type Move = 'picture' | 'click' | 'type' | 'scroll' | 'audit';

/** After each Implement; the copilot's; the judge's, with that for site quality beside it. */
const VISITS: readonly (readonly Move[])[][] = [
  [['picture']],
  [['picture']],
  [['picture', 'click', 'picture', 'click', 'picture', 'picture']],
  [['picture', 'picture', 'click', 'picture', 'type', 'picture', 'scroll', 'picture', 'click', 'picture'], ['audit']],
];

const UNTIL_BUTTON = `new Promise(function look(found) {
  const box = document.querySelector('button')?.getBoundingClientRect();
  if (box) found([box.x + 2, box.y + 2]); else requestAnimationFrame(() => look(found));
})`;

async function visit(page: Page, moves: readonly Move[], axe: string): Promise<void> {
  const devtools = await devtoolsOf(page);
  const evaluate = async (expression: string): Promise<unknown> =>
    (await devtools.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })).result.value;
  await page.goto(SITE_ORIGIN, { waitUntil: 'domcontentloaded' });
  const [x, y] = (await evaluate(UNTIL_BUTTON)) as [number, number];
  const make: Record<Move, () => Promise<unknown>> = {
    picture: () => devtools.send('Page.captureScreenshot', { format: 'jpeg', quality: 72 }),
    click: () => page.mouse.click(x, y),
    type: () => evaluate('document.querySelector("input").focus()').then(() => page.keyboard.type('eggs')),
    scroll: () => evaluate('scrollBy(0, 500)'),
    audit: () => evaluate(`${axe};axe.run(document, { resultTypes: [], selectors: false }).then(() => 0)`),
  };
  for (const move of moves) await make[move]();
}

/** The median of `samples` episodes, after a first one. As in iwb, contexts are opened ahead and closed behind. */
export async function bareBrowserSeconds(site: SiteHost, samples: number): Promise<number> {
  const faults: unknown[] = [];
  const note = (fault: unknown): void => void faults.push(fault);
  const files = new SiteServer(site, { onBuildError: note, onFault: note });
  const proxy = createServer((request, response) => void files.answer(new URL(request.url ?? ''), request, response));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const server = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const axe = await readFile(dependencyFile(AXE_FILE), 'utf8');
  const chromium = await launchChromium({ env: process.env });
  const open = (): Promise<Page> =>
    chromium.newPage({ viewport: JUDGE_VIEWPORT, proxy: { server, bypass: '<-loopback>' } });
  let spare = open();
  const closing: Promise<void>[] = [];
  async function inNewContext(moves: readonly Move[]): Promise<void> {
    const taken = spare;
    spare = open();
    const page = await taken;
    await visit(page, moves, axe);
    closing.push(page.close());
  }
  try {
    const times: number[] = [];
    for (let episode = 0; episode <= samples; episode++) {
      const startedAt = performance.now();
      for (const together of VISITS) await Promise.all(together.map(inNewContext));
      times.push((performance.now() - startedAt) / 1000);
    }
    if (faults.length > 0) throw faults[0];
    return median(times.slice(1));
  } finally {
    await Promise.allSettled([spare, ...closing]);
    await chromium.close();
    proxy.close().closeAllConnections();
  }
}

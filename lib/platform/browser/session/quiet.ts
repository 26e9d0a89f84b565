import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { askFrames } from './frames.js';
import type { SessionParts } from './parts.js';
import { WaitClock } from './wait-clock.js';

/** Between two looks at a page that is busy. */
const POLL_MS = 20;
/** Chromium compiles a script, or decodes a picture, on another thread once it has arrived. */
const AFTER_REQUEST_MS = 50;
/** The original waits 3 s after a load or a click, so whatever it would see is seen. */
export const MAX_WAIT_MS = 3_500;
/** Each document that the page goes on to gets a wait of its own, up to this many. */
const MAX_WAITS = 4;
/** For a download or a new document that the page has asked for, and that may never begin. */
const MAX_BEGINNING_MS = 1_000;
const PAUSE_MS = 3_000;

/** Gives slow timers their turn. With nothing scheduled, no pause could change the page, so none is made. */
export async function pause(page: Page): Promise<void> {
  if ((await askFrames(page, () => __iwb.activity.read(0))).some((frame) => frame?.scheduled)) await sleep(PAUSE_MS);
}

interface Look {
  isBusy: boolean;
  /** Differs between two looks if anything moved. */
  motion: string;
  changesSoon: boolean;
  awaitsWorker: boolean;
}

/** Lets the page draw a frame and run the tasks that it has queued, then reads what is left. */
async function look({ tabs, log }: SessionParts, withinMs: number, onLine?: (line: string) => void): Promise<Look> {
  const frames = await askFrames(
    tabs.current,
    async (asked) => ({
      isIdle: window !== top || (await __iwb.activity.untilIdle()),
      ...__iwb.activity.read(asked.withinMs),
      report: __iwb.reports.take(asked.clipboard),
      lines: asked.wantsLines ? __iwb.textWatch.take() : [],
    }),
    { withinMs, clipboard: log.clipboard, wantsLines: onLine !== undefined },
  );
  for (const frame of frames) {
    if (frame) log.note(frame.report);
    for (const line of frame?.lines ?? []) onLine?.(line);
  }
  return {
    isBusy: !frames[0]?.loaded || !frames[0].isIdle || frames.some((frame) => frame?.pending),
    motion: frames.map((frame) => frame?.motion).join(),
    changesSoon: frames.some((frame) => frame?.changesSoon),
    awaitsWorker: frames.some((frame) => frame?.awaitsWorker),
  };
}

/**
 * Waits until two looks in a row find no request, short timer or finite animation and nothing has moved between them,
 * or for MAX_WAIT_MS. `onLine` is given each line of text that comes up meanwhile.
 */
export async function waitForQuiet(
  parts: SessionParts,
  onLine?: (line: string) => void,
): Promise<{ changesSoon: boolean }> {
  const { tabs, log, server } = parts;
  let [clock, earlierMs, waits, loads] = [new WaitClock(MAX_WAIT_MS), 0, 1, tabs.redirects.loads];
  let [stillAt, beginningMs]: [string | null, number] = [null, 0];
  try {
    while (clock.leftMs > 0) {
      if (tabs.count === 0) return { changesSoon: false };
      const [page, polledAt] = [tabs.current, performance.now()];
      const { isBusy, motion, changesSoon, awaitsWorker } = await look(parts, clock.leftMs, onLine);
      const isBeginning = log.expectedDownloads > 0 || tabs.leaving.size > 0;
      const isLoading = log.requests.size > 0 || performance.now() - log.lastArrivalAt < AFTER_REQUEST_MS;
      const isStill =
        !isBusy &&
        !isLoading &&
        !tabs.isOpening &&
        page === tabs.current &&
        !(isBeginning && beginningMs < MAX_BEGINNING_MS);
      if (isStill && motion === stillAt) return { changesSoon };
      const isFirstStill = isStill && stillAt === null;
      stillAt = isStill ? motion : null;
      if (isFirstStill) continue;
      if (!isStill) await sleep(POLL_MS);
      const pollMs = performance.now() - polledAt;
      beginningMs = isBeginning ? beginningMs + Math.min(pollMs, 100) : 0;
      // Time that our store takes to serve a file is not the page's.
      if (server.fetching === 0) await clock.count(page, pollMs, awaitsWorker);
      if (tabs.redirects.loads > loads && (waits < MAX_WAITS || earlierMs < MAX_WAIT_MS)) {
        [earlierMs, waits, loads] = [earlierMs + clock.spentMs, waits + 1, tabs.redirects.loads];
        clock = new WaitClock(MAX_WAIT_MS);
        if (earlierMs >= MAX_WAIT_MS) tabs.redirects.requireNoSlowLoop();
      }
    }
    tabs.redirects.requireNoSlowLoop();
    log.requests.clear();
    tabs.isOpening = false;
    await askFrames(tabs.current, () => __iwb.activity.giveUp());
    return { changesSoon: true };
  } finally {
    log.expectedDownloads = 0;
    tabs.leaving.clear();
  }
}

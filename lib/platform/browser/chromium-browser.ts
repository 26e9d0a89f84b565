import type { Browser as PlaywrightBrowser } from 'playwright-core';
import type { Network } from '../../core/site.js';
import type { Browser, Session, SessionOptions } from './browser.js';
import { type ChromiumOptions, launchChromium } from './chromium/launch.js';
import { type Gate, networkGate } from './network/gate.js';
import { isAlive, PageKilled } from './session/chromium-watch.js';
import { type FreshContext, openFreshContext } from './session/fresh-context.js';
import type { Viewport } from './session/tabs.js';

const MAX_TRIES = 3;

/** One Chromium, started when it is first needed and again whenever it has died. */
export function chromiumBrowser(options: ChromiumOptions, gateFor: (network: Network) => Gate = networkGate): Browser {
  let launched: Promise<PlaywrightBrowser> | undefined;
  let spare: Promise<FreshContext | undefined> | undefined;
  let isClosed = false;

  async function running(triesLeft: number = MAX_TRIES): Promise<PlaywrightBrowser> {
    if (isClosed) throw new Error('The browser has been closed');
    const launching = (launched ??= launchChromium(options));
    const forget = (): void => {
      if (launched === launching) launched = undefined;
    };
    const chromium = await launching.catch((error: unknown) => {
      forget();
      throw error;
    });
    if (await isAlive(chromium)) return chromium;
    forget();
    if (triesLeft === 1) throw new Error(`Chromium exited as soon as it had started, ${MAX_TRIES} times over`);
    return running(triesLeft - 1);
  }

  /** Starting a page's process takes as long as loading a small site, so the next one is started ahead. */
  function openSpare(chromium: PlaywrightBrowser, viewport: Viewport): void {
    // If it fails, the next session opens its own, and meets the cause.
    if (!isClosed) spare ??= openFreshContext(chromium, viewport).catch(() => undefined);
  }

  async function freshContext(chromium: PlaywrightBrowser, viewport: Viewport): Promise<FreshContext> {
    const taken = spare;
    spare = undefined;
    const ready = await taken;
    const isUsable = ready !== undefined && (await ready.isUsable());
    if (!isUsable) await ready?.close();
    return isUsable ? ready : openFreshContext(chromium, viewport);
  }

  return {
    async withSession<Result>(session: SessionOptions, use: (session: Session) => Promise<Result>): Promise<Result> {
      for (let attempt = 1; ; attempt++) {
        const chromium = await running();
        try {
          const context = await freshContext(chromium, session.viewport);
          // Any sooner, it would take the processor from the page.
          const onParsed = (): void => openSpare(chromium, session.viewport);
          return await context.run({ ...session, gate: gateFor(session.network), onParsed }, use);
        } catch (error) {
          const isOurCrash = error instanceof PageKilled || !(await isAlive(chromium));
          if (!isOurCrash || attempt === MAX_TRIES) throw error;
        }
      }
    },
    version: async (): Promise<string> => (await running()).version(),
    async close(): Promise<void> {
      isClosed = true;
      // A failure to launch was thrown to whoever needed the browser.
      await (await launched?.catch(() => undefined))?.close();
      await (await spare)?.close();
    },
  };
}

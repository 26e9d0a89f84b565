import type { BrowserContext, Browser as PlaywrightBrowser } from 'playwright-core';
import type { SiteHost } from '../../sites/site-host.js';
import type { Session, SessionOptions } from '../browser.js';
import { HOOK_SCRIPT } from '../hooks/hook-script.js';
import type { Gate } from '../network/gate.js';
import { SessionProxy } from '../network/session-proxy.js';
import { SiteServer } from '../network/site-server.js';
import { ChromiumWatch, isAlive } from './chromium-watch.js';
import { devtoolsOf, targetOf, whileConnected } from './devtools.js';
import { confirmAlive } from './frames.js';
import { guardContext, MAX_BUSY_SECONDS, whilePageAnswers } from './page-guard.js';
import { PageLog } from './page-log.js';
import { PageSession } from './page-session.js';
import { Tabs, type Viewport } from './tabs.js';

interface Assignment extends Omit<SessionOptions, 'network'> {
  gate: Gate;
  onParsed: () => void;
}

/** A context with one empty tab and a proxy of its own. It serves one session, which it need not know when it opens. */
export interface FreshContext {
  /** False if its tab has died since it opened. */
  isUsable(): Promise<boolean>;
  /** Runs `use`, and begins to close the context. */
  run<Result>(assignment: Assignment, use: (session: Session) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export async function openFreshContext(chromium: PlaywrightBrowser, firstViewport: Viewport): Promise<FreshContext> {
  const watch = await ChromiumWatch.of(chromium);
  const faults: unknown[] = [];
  let assigned: { site: SiteHost; gate: Gate; maxBusySeconds: number } | undefined;
  const noSession = (): Promise<never> => Promise.reject(new Error('The context has no session yet'));
  let log: PageLog | undefined;
  const server = new SiteServer((request) => assigned?.site(request) ?? noSession(), {
    onBuildError: (message) => log?.buildErrors.add(message),
    onFault: (error) => faults.push(error),
  });
  const proxy = new SessionProxy(server, (hostname) => assigned?.gate(hostname) ?? noSession());
  let context: BrowserContext | undefined;

  async function close(): Promise<void> {
    proxy.cutOff();
    try {
      if (context) await whileConnected(chromium, context.close());
    } catch (error) {
      if (await isAlive(chromium)) throw error;
    } finally {
      proxy.close();
    }
  }

  async function open(): Promise<FreshContext> {
    context = await chromium.newContext({
      viewport: firstViewport,
      // Chromium would otherwise reach loopback directly.
      proxy: { server: await proxy.listen(), bypass: '<-loopback>' },
      acceptDownloads: true,
      locale: 'en-US',
      timezoneId: 'UTC',
    });
    await context.addInitScript(HOOK_SCRIPT);
    const pageLog = (log = new PageLog(context, (url) => proxy.refusalOf(url)));
    guardContext(context, {
      maxBusySeconds: () => assigned?.maxBusySeconds ?? MAX_BUSY_SECONDS,
      waitsForStore: () => server.fetching > 0,
      waitsForOtherHost: () => pageLog.waitsForOtherHost(),
    });
    const tabs = new Tabs(context, (sentence) => pageLog.tell(sentence));
    await watch.unlessAnyPageIsKilled(tabs.openEmpty());
    const { browserContextId } = await targetOf(tabs.current);
    const checkFaults = (): void => {
      if (faults.length > 0) throw faults[0];
      watch.requireNotKilled(browserContextId);
    };
    const ask = async (): Promise<unknown> =>
      (await devtoolsOf(tabs.current)).send('Runtime.evaluate', { expression: '0' });

    return {
      close,
      isUsable: () =>
        whilePageAnswers(tabs.current, ask).then(
          () => true,
          () => false,
        ),
      async run({ site, viewport, maxBusySeconds = MAX_BUSY_SECONDS, gate, onParsed }, use) {
        assigned = { site, gate, maxBusySeconds };
        try {
          if (viewport.width !== firstViewport.width || viewport.height !== firstViewport.height)
            await whileConnected(chromium, tabs.resize(viewport));
          const parts = { tabs, viewport, log: pageLog, host: site, server, proxy, checkFaults, onParsed };
          const result = await use(new PageSession(parts));
          // What was seen of a browser that has since died can't be trusted; this throws if it has.
          await confirmAlive(tabs.current);
          checkFaults();
          return result;
        } catch (error) {
          // A caller that drives the page itself meets only the effect of our fault.
          checkFaults();
          throw error;
        } finally {
          // The result is complete, so nothing waits for the closing, or fails with it.
          close().catch(() => undefined);
        }
      },
    };
  }

  return whileConnected(chromium, open()).catch(async (error: unknown) => {
    await close();
    throw error;
  });
}

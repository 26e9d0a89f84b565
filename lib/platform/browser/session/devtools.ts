import type { Browser, CDPSession, Page } from 'playwright-core';

const ofPages = new WeakMap<Page, Promise<CDPSession>>();

/** Playwright writes out and parses a stack trace for each call, which takes longer than most of our calls do. */
function withoutStackTraces(session: CDPSession): CDPSession {
  const send = session.send.bind(session);
  session.send = (method, parameters) => {
    const prepare: unknown = Reflect.get(Error, 'prepareStackTrace');
    Error.prepareStackTrace = (): string => '';
    try {
      return send(method, parameters);
    } finally {
      Reflect.set(Error, 'prepareStackTrace', prepare);
    }
  };
  return session;
}

/** A page's DevTools connection, for what Playwright doesn't offer. It ends with the page. */
export function devtoolsOf(page: Page): Promise<CDPSession> {
  const session = ofPages.get(page) ?? page.context().newCDPSession(page).then(withoutStackTraces);
  ofPages.set(page, session);
  return session;
}

const targets = new WeakMap<Page, Promise<{ targetId: string; browserContextId?: string }>>();

/** Chromium's ids for a page, which is also that of its main frame, and for its context. */
export function targetOf(page: Page): Promise<{ targetId: string; browserContextId?: string }> {
  const target =
    targets.get(page) ??
    devtoolsOf(page).then(async (devtools) => (await devtools.send('Target.getTargetInfo')).targetInfo);
  targets.set(page, target);
  return target;
}

/** Playwright leaves some DevTools calls to a Chromium that has died unanswered for ever. */
export function whileConnected<Result>(chromium: Browser, call: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error('Chromium has exited'));
    chromium.once('disconnected', fail);
    void call.then(resolve, reject).finally(() => chromium.off('disconnected', fail));
    if (!chromium.isConnected()) fail();
  });
}

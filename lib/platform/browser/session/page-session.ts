import type { Page } from 'playwright-core';
import type { PageAction } from '../../../core/page-action.js';
import type { SiteQuality } from '../../../core/site.js';
import { toSourceLines } from '../../sites/source-lines.js';
import { act } from '../actions/act.js';
import type { LoadResult, Observation, Session } from '../browser.js';
import { shownUrl, SITE_ORIGIN } from '../network/site-server.js';
import { askFrame, mainFrameOf } from './frames.js';
import { findMarks, type Mark } from './marks.js';
import { openPage } from './open-page.js';
import { PageHung, whilePageAnswers } from './page-guard.js';
import type { SessionParts } from './parts.js';
import { picture } from './picture.js';
import { measureQuality } from './quality.js';
import { waitForQuiet } from './quiet.js';
import { RedirectLoop } from './redirects.js';

const NO_ANSWER = 'The page stopped answering, as it does in an endless loop or when it runs out of memory';

/** Runs each call under the guard, and replaces a page that hangs. */
export class PageSession implements Session {
  stopped: boolean = false;
  private stopReason: string = '';
  private marks: Mark[] = [];
  private homePath: string = '/';

  constructor(private readonly parts: SessionParts) {}

  get page(): Page {
    return this.parts.tabs.current;
  }

  async load(path: string): Promise<LoadResult> {
    const { log } = this.parts;
    this.homePath = path;
    const shown = await this.guarded(() => openPage(this.parts, path));
    const logged = log.takeErrors();
    const buildErrors = [...log.buildErrors];
    const errors = await this.readable(logged.map(({ text }) => text));
    return {
      state: !shown ? 'hung' : buildErrors.length > 0 ? 'broken' : shown.blank ? 'blank' : 'shown',
      ...(shown ? {} : { stopReason: this.stopReason }),
      errors: [...buildErrors, ...errors],
      siteErrors: [...buildErrors, ...errors.filter((_, index) => !logged[index]?.refused)],
      notices: [...log.takeEvents(), ...(await this.readable(log.takeWarnings()))],
      text: shown?.text ?? '',
    };
  }

  async observe({ marks, pointerTargets }: { marks: boolean; pointerTargets?: boolean }): Promise<Observation> {
    const { log } = this.parts;
    const screenshot = await this.look(async () => {
      this.marks = marks ? await findMarks(this.page, pointerTargets) : [];
      return picture(
        this.parts,
        this.marks.map(({ box }) => box),
      );
    });
    const logged = await this.readable(log.takeErrors().map(({ text }) => text));
    const errors = [...(this.stopped ? [`${this.stopReason}.`] : []), ...log.buildErrors, ...logged];
    log.buildErrors.clear();
    return {
      screenshot,
      path: shownUrl(this.page.url()),
      marks: this.marks.map(({ line }, n) => `[${n}] ${line}`),
      errors,
    };
  }

  async act(action: PageAction): Promise<string> {
    const outcome = await this.guarded(() => act(this.parts, this.marks, action));
    if (outcome !== undefined) return outcome;
    const { stopReason } = this;
    return `${stopReason}.${(await this.reopen()) ? ' The site was opened again.' : ''}`;
  }

  screenshot(maxSide?: number): Promise<Uint8Array> {
    return this.look(() => picture(this.parts, [], maxSide));
  }

  async measureQuality(): Promise<SiteQuality | null> {
    return (await this.guarded(() => measureQuality(this.parts))) ?? null;
  }

  async settle(): Promise<void> {
    await this.guarded(() => waitForQuiet(this.parts));
  }

  async skipAhead(maxMs: number): Promise<number> {
    // A request must not lose a race against its own time-out.
    if (this.parts.log.requests.size > 0 || this.parts.tabs.count === 0) return 0;
    return (await askFrame(mainFrameOf(this.page), (ms) => __iwb.activity.skip(ms), maxMs)) ?? 0;
  }

  /** Undefined if the page hung, and was replaced by an empty one. */
  private async guarded<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    const { tabs, log, checkFaults } = this.parts;
    this.stopped = false;
    let working: Promise<Result> | undefined;
    try {
      // A page may close its own tab.
      if (tabs.count === 0) await tabs.openEmpty();
      return await whilePageAnswers(this.page, () => Promise.race([tabs.redirects.untilLoop(), (working = work())]));
    } catch (error) {
      if (!(error instanceof PageHung)) throw error;
      [this.stopped, this.marks] = [true, []];
      this.stopReason = `${error instanceof RedirectLoop ? error.message : NO_ANSWER}, and was closed`;
      await tabs.closeAll();
      // The work must end with its tabs, or it would go on in the new one.
      await Promise.allSettled([working]);
      log.requests.clear();
      if (tabs.count === 0) await tabs.openEmpty();
      return undefined;
    } finally {
      checkFaults();
    }
  }

  private async reopen(): Promise<boolean> {
    const opened = await this.guarded(() => openPage(this.parts, this.homePath));
    this.stopped = true;
    return opened !== undefined;
  }

  /** If the page hangs, the picture is of the empty one that took its place. */
  private async look(take: () => Promise<Uint8Array>): Promise<Uint8Array> {
    return (await this.guarded(take)) ?? take();
  }

  private readable(texts: readonly string[]): Promise<string[]> {
    const inSource = async (text: string): Promise<string> =>
      (await toSourceLines(this.parts.host, text)).replaceAll(`${SITE_ORIGIN}/`, '');
    return Promise.all(texts.map(inSource));
  }
}

import type { ScheduledWork } from '../hooks/scheduled-work.js';
import type { Dom } from './dom.js';
import type { Hooks } from './hooks.js';

interface Activity {
  /** Timers, operations and finite animations that end within the time asked about. */
  pending: number;
  awaitsWorker: boolean;
  /** Whether anything at all is scheduled, however late or endless. */
  scheduled: boolean;
  /** Whether a timer or an animation that is not waited for ends within seconds. */
  changesSoon: boolean;
  /** Rises with each DOM change, animation frame and scroll, except those known to go on for ever. */
  motion: number;
  loaded: boolean;
}

export interface ActivityTracker {
  read(withinMs: number): Activity;
  /** Waits for the next frame, and for the tasks that the page has queued. False if they did not end soon. */
  untilIdle(): Promise<boolean>;
  /** If nothing has moved since the last call, moves on to the next timer or end of an animation. Gives the time skipped. */
  skip(maxMs: number): number;
  /** What is still going on has outlasted a whole wait, so later waits don't wait for it. */
  giveUp(): void;
  /** Calls `listener` whenever the text on show may have changed. */
  onChange(listener: () => void): void;
  runningAnimations(): Animation[];
}

export function trackActivity(dom: Dom, hooks: Hooks): ActivityTracker {
  const RECENT_MS = 600;
  const MAX_IDLE_WAIT_MS = 100;
  const SOON_MS = 10_000;
  const MAX_AWAITED_REFRESH_SECONDS = 3;
  const MAX_SKIPPED_TRANSITION_MS = 500;
  const alwaysChanging = new WeakSet<Node>();
  const changedAt = new Map<Node, number>();
  const abandoned = new WeakSet<Animation>();
  let [motion, hasGivenUp, changed] = [0, false, (): void => undefined];

  let [wasIdle, isNeverIdle] = [true, false];
  let motionAtLastSkip = -1;

  function noteChange({ target }: MutationRecord | Event): void {
    changed();
    if (alwaysChanging.has(target as Node)) return;
    motion++;
    if (changedAt.size > 5_000) changedAt.clear();
    changedAt.set(target as Node, performance.now());
  }
  const noteAnimation = (): void => changed();

  const observer = new MutationObserver((records) => records.forEach(noteChange));
  /** Does nothing the second time, unless `document.open()` has removed the listeners. */
  function watch(root: Document | ShadowRoot): void {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    builtIn(root).addEventListener('scroll', noteChange, { capture: true, passive: true });
    for (const type of ['transitionend', 'animationend']) builtIn(root).addEventListener(type, noteAnimation, true);
  }
  dom.roots().forEach(watch);
  dom.onShadowRoot(watch);

  const runningAnimations = (): Animation[] =>
    dom
      .roots()
      .flatMap((root) => builtIn(root).getAnimations())
      .filter(({ playState }) => playState === 'running');

  const msLeftOf = (animation: Animation): number =>
    Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime);

  function endsWithin(animation: Animation, ms: number): boolean {
    const target = (animation.effect as KeyframeEffect | null)?.target;
    return msLeftOf(animation) <= ms && !abandoned.has(animation) && !(target && alwaysChanging.has(target));
  }

  /** Nearly every button fades to another colour under the pointer. That moves and hides nothing, so it is ended at once. */
  function skipColourTransitions(): void {
    for (const animation of runningAnimations()) {
      if (!(animation instanceof CSSTransition) || !/color$|shadow$|^fill$|^stroke$/.test(animation.transitionProperty))
        continue;
      if (Number(animation.effect?.getComputedTiming().endTime) <= MAX_SKIPPED_TRANSITION_MS) animation.finish();
    }
  }

  /** A page that only renews itself every few seconds is not on its way elsewhere. */
  function isAboutToRefresh(): boolean {
    const content = builtIn(document).querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '';
    const [, seconds, address] = /^\s*(\d+)[\d.]*\s*[;,]?\s*(.*)/.exec(content) ?? [];
    return !hasGivenUp && Number(seconds) <= (address ? MAX_AWAITED_REFRESH_SECONDS : 0);
  }

  const tracker: ActivityTracker = {
    runningAnimations,
    onChange: (listener) => void (changed = listener),
    async untilIdle() {
      skipColourTransitions();
      wasIdle = await new Promise<boolean>((resolve) => {
        const timer = setTimeout(resolve, MAX_IDLE_WAIT_MS, false);
        requestAnimationFrame(() =>
          requestIdleCallback(() => {
            clearTimeout(timer);
            resolve(true);
          }),
        );
      });
      return wasIdle || isNeverIdle;
    },
    read(withinMs) {
      watch(document);
      const work = hooks.ask<ScheduledWork>('work', withinMs);
      const animations = runningAnimations();
      const endingWithin = (ms: number): number => animations.filter((each) => endsWithin(each, ms)).length;
      if (endingWithin(SOON_MS) > 0) changed();
      const isLoadingFonts = !hasGivenUp && builtIn(document).fonts.status === 'loading';
      return {
        pending: (work?.pending ?? 0) + endingWithin(withinMs) + Number(isAboutToRefresh()) + Number(isLoadingFonts),
        awaitsWorker: work?.awaitsWorker ?? false,
        scheduled: Boolean(work?.timers || work?.isDrawing || endingWithin(60_000)),
        changesSoon: Boolean(work?.lateTimers || endingWithin(SOON_MS)),
        motion: motion + (work?.frames ?? 0),
        loaded: builtIn(document).readyState === 'complete' || hasGivenUp,
      };
    },
    skip(maxMs) {
      const [now, before] = [tracker.read(maxMs), motionAtLastSkip];
      motionAtLastSkip = now.motion;
      if (now.motion !== before || now.pending === 0 || !now.loaded) return 0;
      const animations = runningAnimations().filter((each) => each.playbackRate === 1 && msLeftOf(each) > 0);
      const ms = hooks.ask<number>('skip', Math.min(maxMs, ...animations.map(msLeftOf))) ?? 0;
      for (const animation of animations) animation.currentTime = Number(animation.currentTime) + ms;
      return ms;
    },
    giveUp() {
      [hasGivenUp, isNeverIdle] = [true, !wasIdle];
      hooks.ask('give-up');
      for (const animation of runningAnimations()) abandoned.add(animation);
      for (const [node, at] of changedAt) if (performance.now() - at < RECENT_MS) alwaysChanging.add(node);
      changedAt.clear();
    },
  };
  return tracker;
}

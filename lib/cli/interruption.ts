const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** `npx` passes on a Ctrl-C that the terminal has already sent us. */
const ECHO_MS = 300;

/** What a process is to those who listen for its signals. */
export interface Signals {
  on(name: NodeJS.Signals, listener: (name: NodeJS.Signals) => void): unknown;
  off(name: NodeJS.Signals, listener: (name: NodeJS.Signals) => void): unknown;
}

/** Aborts on Ctrl-C or a request to end, with the signal's name as the reason. A second one calls `leave`. */
export function watchForInterruption(
  signals: Signals,
  leave: () => void,
): { signal: AbortSignal; stopWatching(): void } {
  const interruption = new AbortController();
  let firstAt = 0;
  const onSignal = (name: NodeJS.Signals): void => {
    if (!interruption.signal.aborted) {
      firstAt = Date.now();
      interruption.abort(name);
    } else if (Date.now() - firstAt > ECHO_MS) {
      leave();
    }
  };
  for (const name of SIGNALS) signals.on(name, onSignal);
  return { signal: interruption.signal, stopWatching: () => SIGNALS.forEach((name) => signals.off(name, onSignal)) };
}

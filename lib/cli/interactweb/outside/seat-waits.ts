import { setTimeout as sleep } from 'node:timers/promises';
import type { ClaimRequest, Client, Observation, SeatClient } from '../../../client/index.js';

/** Short, since a command that is told to leave first lets its request end. */
const WAIT_SECONDS = 1;
const GRADING_POLL_MS = 400;
const MAX_CLAIM_PAUSE_MS = 1000;

function requireStaying(leaving: AbortSignal): void {
  if (leaving.aborted) throw new Error('Stopped before the answer came');
}

/** Null once the run has ended. */
export async function claimNext(
  client: Client,
  run: string,
  who: ClaimRequest,
  leaving: AbortSignal,
): Promise<SeatClient | null> {
  // A request that waits has the server look a dozen times, and the next seat may be an hour away. So only the first does.
  for (let wait = WAIT_SECONDS, startedAt = Date.now(); ; wait = 0) {
    requireStaying(leaving);
    const { claimed, runState } = await client.claimSeat(run, { ...who, wait });
    if (claimed) return client.seat(claimed.key);
    if (runState !== 'running') return null;
    const pause = Math.min((Date.now() - startedAt) / 4, MAX_CLAIM_PAUSE_MS);
    await sleep(pause, undefined, { signal: leaving }).catch(() => undefined);
  }
}

/** Until a move is due, or the episode has stopped, or is over and graded: a player who then leaves loses nothing. */
export async function untilDue(seat: SeatClient, leaving: AbortSignal): Promise<Observation> {
  for (;;) {
    requireStaying(leaving);
    const seen = await seat.observe(WAIT_SECONDS);
    if (seen.state === 'over' && !seen.graded) await sleep(GRADING_POLL_MS);
    else if (seen.state !== 'waiting') return seen;
  }
}

import { randomBytes } from 'node:crypto';
import { InputError } from '../../core/input-error.js';
import { packageVersion } from '../../core/package-files.js';
import { Conflict } from '../../core/refusals.js';
import { DEFAULT_CONCURRENCY, MAX_EPISODES, type Run, type RunSettings } from '../run.js';

export type RunIdentity = Pick<Run, 'id' | 'uid'>;
type RunFacts = RunIdentity & Pick<Run, 'startedBy' | 'origin'>;

export function newIdentity(name?: string): RunIdentity {
  const uid = randomBytes(12).toString('hex');
  const minute = new Date().toISOString().slice(0, 16).replace(/[-:]/g, '').replace('T', '-');
  return { id: name ?? `run-${minute}-${uid.slice(0, 10)}`, uid };
}

export function nameTaken(name: string): Conflict {
  return new Conflict(`There is already a run named "${name}"; choose another name, or resume or delete that run`);
}

export function requireSweepSize(episodes: number): void {
  if (episodes <= MAX_EPISODES) return;
  const [asked, most] = [episodes, MAX_EPISODES].map((count) => count.toLocaleString('en-US'));
  throw new InputError(`That is ${asked} episodes, and a run holds at most ${most}; split it into several runs`);
}

/** What a request would play, with every default filled in. Nothing of it is stored yet. */
export interface RunDraft<Settings extends RunSettings = RunSettings> extends Pick<
  Run<Settings>,
  'benchmark' | 'settings' | 'plan' | 'tags'
> {
  /** Prompt name → version. */
  prompts: Record<string, string>;
  /** Stores what the run with this uid will play. */
  storeTasks(uid: string): Promise<Run['taskSet']>;
}

type SpendingSettings = Pick<RunSettings, 'concurrency' | 'budgetUsd' | 'prices'>;

/** The settings that every run has, but for its builders and repeats. `freezeModels` completes the prices. */
export function spendingSettings(request: Partial<SpendingSettings>): SpendingSettings {
  const { concurrency = DEFAULT_CONCURRENCY, budgetUsd = null, prices = {} } = request;
  return { concurrency, budgetUsd, prices };
}

/** Stores the draft's tasks, and gives the record of its first generation, which is not yet stored or started. */
export async function newRun<Settings extends RunSettings>(
  draft: RunDraft<Settings>,
  facts: RunFacts,
): Promise<Run<Settings>> {
  const { benchmark, settings, plan, prompts, tags } = draft;
  return {
    ...facts,
    benchmark,
    tags,
    settings,
    taskSet: await draft.storeTasks(facts.uid),
    plan,
    provenance: { iwb: packageVersion(), prompts },
    createdAt: new Date().toISOString(),
    state: 'running',
    stopMessage: null,
    generation: 1,
    execution: null,
    finishedAt: null,
  };
}

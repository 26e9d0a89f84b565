import type { Records } from '../../platform/store/records.js';
import type { Key } from '../../platform/store/table.js';
import type { Run, RunSettings, RunState } from '../run.js';

/** Each run has a partition of its own, since every state of every episode reads it. */
const runKey = (id: string): Key => ({ partition: `run-names/${id}`, sort: 'run' });
const LISTING = 'run-list';
const listingKey = (run: Run): Key => ({ partition: LISTING, sort: `${run.createdAt}/${run.uid}` });

export class RunStore {
  constructor(private readonly records: Records) {}

  /** False if the name is taken. */
  async create(run: Run): Promise<boolean> {
    // Listed first: an entry without its run is passed over, but a run without its entry could not be found.
    await this.records.put(listingKey(run), { id: run.id, uid: run.uid });
    if (await this.records.create(runKey(run.id), run)) return true;
    // Two tries of one request, in one millisecond, share an entry.
    const standing = await this.get(run.id);
    if (!standing || listingKey(standing).sort !== listingKey(run).sort) await this.records.delete(listingKey(run));
    return false;
  }

  /** The caller names the settings of the benchmark that it knows the run to be of. */
  get<Settings extends RunSettings = RunSettings>(id: string): Promise<Run<Settings> | undefined> {
    return this.records.get(runKey(id));
  }

  /** Gives the run as it is afterwards. Undefined from `change` leaves it alone. */
  change(id: string, change: (run: Run) => Run | undefined): Promise<Run | undefined> {
    return this.records.change<Run>(runKey(id), (run) => run && change(run));
  }

  /** Ends this generation of a run. The first reason stands. It works while the blobs refuse writes, which may be that reason. */
  end(
    { id, uid, generation }: Pick<Run, 'id' | 'uid' | 'generation'>,
    state: Exclude<RunState, 'running'>,
    stopMessage: string | null,
  ): Promise<Run | undefined> {
    const ended = (run: Run | undefined): Run | undefined =>
      run?.uid === uid && run.generation === generation && run.state === 'running'
        ? { ...run, state, stopMessage, finishedAt: new Date().toISOString() }
        : undefined;
    return this.records.change<Run>(runKey(id), ended, { inTable: true });
  }

  /** Newest first. `next` is the `after` of the next page. */
  async page(
    limit: number,
    after?: string,
    isWanted: (run: Run) => boolean = () => true,
  ): Promise<{ runs: Run[]; next: string | null }> {
    const runs: Run[] = [];
    let last: string | null = null;
    const range = { descending: true, after, pageSize: limit + 1 };
    for await (const [sort, entry] of this.records.entries<Pick<Run, 'id'>>(LISTING, range)) {
      if (runs.length === limit) return { runs, next: last };
      const run = await this.get(entry.id);
      if (run && listingKey(run).sort === sort && isWanted(run)) runs.push(run);
      last = sort;
    }
    return { runs, next: null };
  }

  /** Frees the name. What the run stored must be deleted first. */
  async forget(run: Run): Promise<void> {
    await this.records.delete(runKey(run.id));
    await this.records.delete(listingKey(run));
  }
}

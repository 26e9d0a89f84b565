import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { episodeSummaries } from '../../lib/benchmarks/interactweb/records/episode-log.js';
import { deleteRunPiece } from '../../lib/engine/runs/delete-run.js';
import { DOLLAR_A_CALL, runRequest, SUBMIT, type TestApi, testApi } from '../support/test-api.js';

let api: TestApi;
beforeAll(async () => {
  api = await testApi();
  await api.owner.changePrices({ m: DOLLAR_A_CALL });
});
afterEach(() => {
  api.model.release();
  api.model.script = () => SUBMIT;
});
afterAll(() => api.close());

const statuses = async (run: string) => (await api.owner.episodes(run)).map(({ status }) => status);

it('keeps the call in flight when it is cancelled, and pays for it once after a resume', async () => {
  const before = api.model.server.calls;
  api.model.hold();
  await api.owner.startRun(runRequest({ name: 'stopped', filter: { limit: 2 }, concurrency: 1 }));
  await api.model.called(before + 1);
  expect(await statuses('stopped')).toEqual(['RUNNING', 'PENDING']);
  await expect(api.owner.resumeRun('stopped')).rejects.toMatchObject({ status: 409 });
  await expect(api.owner.deleteRun('stopped')).rejects.toMatchObject({ status: 409 });

  expect(await api.owner.cancelRun('stopped')).toMatchObject({ state: 'cancelled', settling: true });
  api.model.release();
  expect(await api.ended('stopped')).toMatchObject({ costUsd: 1, progress: { PENDING: 2, RUNNING: 0 } });
  expect(await api.owner.episodes('stopped')).toMatchObject([
    { status: 'PENDING', costUsd: 1 },
    { status: 'PENDING', costUsd: 0 },
  ]);

  const resumes = await Promise.allSettled([api.owner.resumeRun('stopped'), api.owner.resumeRun('stopped')]);
  expect(resumes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(await api.ended('stopped')).toMatchObject({ state: 'done', generation: 2, costUsd: 2 });
  expect(api.model.server.calls - before).toBe(2);
  expect(await api.owner.resumeRun('stopped')).toMatchObject({ state: 'done', generation: 2 });
});

it('stops at its budget, and resumes only with a higher one', async () => {
  await api.owner.startRun(runRequest({ name: 'dear', filter: { limit: 3 }, concurrency: 1, budgetUsd: 1.5 }));
  expect(await api.ended('dear')).toMatchObject({ state: 'over_budget', costUsd: 2 });
  await expect(api.owner.resumeRun('dear')).rejects.toThrow(/higher --budget/);
  await api.owner.resumeRun('dear', { budgetUsd: 10 });
  expect(await api.ended('dear')).toMatchObject({ state: 'done', costUsd: 3, settings: { budgetUsd: 10 } });
});

it('is deleted in pieces, cannot be resumed meanwhile, and leaves nothing behind', async () => {
  const { store } = api.services;
  api.model.script = () => ({ text: SUBMIT, reasoning: 'long '.repeat(5000) });
  await api.owner.startRun(runRequest({ name: 'doomed' }));
  await api.ended('doomed');
  const run = (await store.runs.get('doomed'))!;
  const played = (await episodeSummaries(store).get(run.uid, 0))!;
  await episodeSummaries(store).putAll(
    run.uid,
    Array.from({ length: 40 }, (_, index) => ({ ...played, index })),
  );
  const files = async () =>
    (await readdir(join(api.dataDir, 'data'), { recursive: true })).filter((path) => path.includes(run.uid));
  expect(await files()).not.toEqual([]);

  expect(await deleteRunPiece(api.services, run, -1)).toBe(false);
  await expect(api.owner.resumeRun('doomed')).rejects.toThrow(/partly deleted/);
  await api.owner.deleteRun('doomed');
  await expect(api.owner.run('doomed')).rejects.toMatchObject({ status: 404 });
  expect(await files()).toEqual([]);
  expect([await store.calls(run, 0).all(), await episodeSummaries(store).between(run.uid, 0, 99)]).toEqual([[], []]);
  expect((await store.meter.read(run)).usd).toBe(0);
});

describe('a runner', () => {
  it("can't cancel, resume or delete another's run", async () => {
    const [mine, theirs] = [await api.member('runner'), await api.member('runner')];
    const { run } = await mine.client.startRun(runRequest());
    await api.ended(run);
    for (const act of ['cancelRun', 'resumeRun', 'deleteRun'] as const) {
      await expect(theirs.client[act](run)).rejects.toMatchObject({ status: 403 });
    }
    await mine.client.deleteRun(run);
  });

  it('stays under the cap across starts at once, and gets none of it back by deleting', async () => {
    const { client } = await api.member('runner', 5);
    api.model.hold();
    const starts = await Promise.allSettled([1, 2, 3, 4].map(() => client.startRun(runRequest({ budgetUsd: 2 }))));
    const started = starts.flatMap((start) => (start.status === 'fulfilled' ? [start.value.run] : []));
    expect(starts.flatMap((start) => (start.status === 'rejected' ? [start.reason.status] : []))).toEqual([403, 403]);
    expect((await client.me()).committedUsd).toBe(4);

    api.model.release();
    for (const run of started) await client.deleteRun((await api.ended(run)).run);
    expect((await client.me()).committedUsd).toBe(2);
    const unbudgeted = await client.startRun(runRequest());
    expect(unbudgeted.settings.budgetUsd).toBe(3);
    await api.ended(unbudgeted.run);
  });

  it('passes the cap by one call at most, whatever the runs and their concurrency', async () => {
    const { client } = await api.member('runner', 2);
    const before = api.model.server.calls;
    api.model.hold();
    const request = runRequest({ filter: { limit: 3 }, concurrency: 3, budgetUsd: 0.01 });
    const runs = await Promise.all([1, 2, 3, 4, 5].map(() => client.startRun(request)));
    await api.model.called(before + 1);
    api.model.release();
    const ended = await Promise.all(runs.map(({ run }) => api.ended(run)));
    expect(api.model.server.calls - before).toBe(2);
    expect(ended.filter(({ stopMessage }) => stopMessage?.includes('its cap of $2'))).toHaveLength(3);
  });

  it("can't pass the cap by resuming or by naming a price, until an owner raises it", async () => {
    const { name, client } = await api.member('runner', 1.5);
    const free = { input: 0, output: 0 };
    await expect(client.startRun(runRequest({ builders: ['x'], prices: { x: free } }))).rejects.toThrow(
      /owner's prices/,
    );
    const { run } = await client.startRun(runRequest({ filter: { limit: 3 }, concurrency: 1, prices: { m: free } }));
    expect(await api.ended(run)).toMatchObject({ state: 'over_budget', costUsd: 2 });
    await expect(client.resumeRun(run, { budgetUsd: 4 })).rejects.toMatchObject({ status: 403 });
    await expect(client.startRun(runRequest())).rejects.toMatchObject({ status: 403 });

    await api.owner.setCap(name, 4);
    await client.resumeRun(run, { budgetUsd: 4 });
    await api.ended(run);
    expect((await client.me()).committedUsd).toBe(3);
  });
});

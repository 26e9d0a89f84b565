import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Run } from '../../lib/engine/run.js';
import { testStore } from '../support/test-store.js';

let local: Awaited<ReturnType<typeof testStore>>;
beforeEach(async () => void (local = await testStore()));
afterEach(() => local.close());

const first = { id: 'sweep', uid: 'one', createdAt: '2027-01-01T10:00:00.000Z' } as Run;
const rivals = [
  { rival: 'the same request in the same millisecond', run: first },
  { rival: 'the same request a millisecond later', run: { ...first, createdAt: '2027-01-01T10:00:00.001Z' } },
  { rival: 'another request for its name', run: { ...first, uid: 'two' } },
];

test.each(rivals)('a run is listed once after $rival', async ({ run }) => {
  const { runs } = local.store;
  expect([await runs.create(first), await runs.create(run)]).toEqual([true, false]);
  expect((await runs.page(10)).runs).toEqual([first]);
});

test.each(rivals)('a run is listed once after $rival, which could not tidy up', async ({ run }) => {
  const { runs, records } = local.store;
  vi.spyOn(records, 'delete').mockResolvedValue();
  await runs.create(first);
  await runs.create(run);
  expect((await runs.page(10)).runs).toEqual([first]);
});

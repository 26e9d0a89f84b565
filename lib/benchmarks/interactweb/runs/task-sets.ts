import { NotFound } from '../../../core/refusals.js';
import type { Store } from '../../../engine/records/store.js';
import type { Key } from '../../../platform/store/table.js';
import { taskSetStore } from '../records/task-set-store.js';
import type { Task } from '../rules/task.js';
import { readStarterSet } from '../tasks/starter-set.js';

export const STARTER_TASKS = 'starter';
const LISTING = 'task-set-list';

const uploadKey = (keyName: string, hash: string): Key => ({ partition: `task-set-uploads/${keyName}`, sort: hash });

interface UploadedTaskSet {
  hash: string;
  name: string;
  size: number;
  uploadedBy: string;
  uploadedAt: string;
}

/** The same tasks again are the same set, which keeps its first name. */
export async function saveTaskSet(
  store: Store,
  tasks: readonly Task[],
  { name, uploadedBy }: Pick<UploadedTaskSet, 'name' | 'uploadedBy'>,
): Promise<UploadedTaskSet> {
  const hash = await taskSetStore(store).put(tasks);
  const fresh = { hash, name, size: tasks.length, uploadedBy, uploadedAt: new Date().toISOString() };
  const key = { partition: LISTING, sort: hash };
  await store.records.put(uploadKey(uploadedBy, hash), true);
  return (await store.records.change<UploadedTaskSet>(key, (now) => (now ? undefined : fresh))) ?? fresh;
}

export function findUpload(store: Store, hash: string): Promise<UploadedTaskSet | undefined> {
  return store.records.get({ partition: LISTING, sort: hash });
}

/** Also if someone else had uploaded the same tasks before. */
export async function hasUploaded(store: Store, keyName: string, hash: string): Promise<boolean> {
  if (await store.records.get(uploadKey(keyName, hash))) return true;
  // Release 0.1 recorded only the first uploader.
  return (await findUpload(store, hash))?.uploadedBy === keyName;
}

export function uploadedTaskSets(store: Store, after?: string): AsyncIterable<[string, UploadedTaskSet]> {
  return store.records.entries<UploadedTaskSet>(LISTING, { after });
}

/** `source` is `starter`, the hash of an upload, or the hash of an earlier run's tasks. */
export async function openTaskSet(store: Store, source: string): Promise<{ name: string; tasks: Task[] }> {
  if (source === STARTER_TASKS) {
    return { name: source, tasks: (await readStarterSet()).tasks };
  }
  if (!/^[0-9a-f]{64}$/.test(source) || !(await taskSetStore(store).has(source))) {
    throw new NotFound(
      `There is no task set "${source}"; give "${STARTER_TASKS}", or the hash that POST /v1/task-sets returns`,
    );
  }
  const upload = await findUpload(store, source);
  return { name: upload?.name ?? source.slice(0, 12), tasks: await taskSetStore(store).get(source) };
}

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openLocalStore } from '../../lib/local/local-store.js';

/** A real store in a new folder, which `close` removes. */
export async function testStore() {
  const dataDir = await mkdtemp(join(tmpdir(), 'iwb-store-'));
  const local = await openLocalStore(dataDir);
  const close = async () => {
    await local.close();
    await rm(dataDir, { recursive: true, force: true });
  };
  return { store: local.store, dataDir, close };
}

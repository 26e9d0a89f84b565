import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorText } from '../core/error-text.js';
import { InputError } from '../core/input-error.js';
import { Store } from '../engine/records/store.js';
import { FolderBlobs } from '../platform/store/folder-blobs.js';
import { PARTITION_KEY, SORT_KEY } from '../platform/store/table-schema.js';
import { DatabaseClient } from './database-client.js';
import { DatabaseHost } from './database-host.js';

export const LOCAL_TABLE = 'iwb';

interface LocalStore {
  store: Store;
  close: () => Promise<void>;
}

async function ensureTable(client: DatabaseClient): Promise<void> {
  const creating = client.createTable({
    TableName: LOCAL_TABLE,
    BillingMode: 'PAY_PER_REQUEST',
    AttributeDefinitions: [PARTITION_KEY, SORT_KEY].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
    KeySchema: [
      { AttributeName: PARTITION_KEY, KeyType: 'HASH' },
      { AttributeName: SORT_KEY, KeyType: 'RANGE' },
    ],
  });
  await creating.catch((error: Error) => {
    if (error.name !== 'ResourceInUseException') throw error;
  });
  for (let attempt = 0; attempt < 500; attempt++) {
    const { Table } = await client.describeTable({ TableName: LOCAL_TABLE });
    if (Table?.TableStatus === 'ACTIVE') return;
    await sleep(10);
  }
  throw new Error('The local database was left half made. If the data folder is new, delete it and start again');
}

/** Opens a data folder, and makes it if it is new. Several processes may have one open. */
export async function openLocalStore(dataDir: string): Promise<LocalStore> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new InputError(`${dataDir} can't be used as the data folder (${errorText(error)}); give another --data-dir`);
  });
  const folder = await realpath(dataDir);
  const host = DatabaseHost.of(folder);
  const client = new DatabaseClient(host);
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    client.destroy();
    return (closing ??= host.release());
  };
  try {
    await host.requireAnswer();
    await ensureTable(client);
  } catch (error) {
    await close();
    throw error;
  }
  const blobs = (name: string): FolderBlobs => new FolderBlobs(join(folder, name));
  const store = new Store(client, LOCAL_TABLE, { data: blobs('data'), sites: blobs('sites'), cache: blobs('cache') });
  return { store, close };
}

// Serves a data folder's database, or reports that another process does. It has a thread of its own because dynalite
// throws from callbacks, on a full disk for one.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { rename, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { Level } from 'level';
import { addressFile, type DatabaseAddress, TOKEN_HEADER } from './database-address.js';
import { requireWholeRecords } from './records-damage.js';
import { takeLock } from './records-lock.js';

/** dynalite ends a query's iterator by its `return`, which LevelDB's lack; left open, each holds memory and a snapshot. */
function closeIteratorsOnReturn(): void {
  const values = Reflect.get(Level.prototype, 'values') as (...args: unknown[]) => { close(): Promise<void> };
  Reflect.set(Level.prototype, 'values', function closable(this: Level, ...args: unknown[]) {
    const iterator = values.apply(this, args);
    return Object.assign(iterator, { return: () => iterator.close() });
  });
}

/** Each request reads two or three keys, and handing a read to another thread takes longer than the read. */
function readOnThisThread(): void {
  const get = Reflect.get(Level.prototype, 'get') as Level['get'];
  Reflect.set(Level.prototype, 'get', async function getNow(this: Level, key: string) {
    return this.status === 'open' ? this.getSync(key) : get.call(this, key, {});
  });
}

async function serve(dataDir: string, lock: Level): Promise<DatabaseAddress> {
  const file = addressFile(dataDir);
  await rm(file, { force: true });
  requireWholeRecords(dataDir);
  const { default: dynalite } = await import('dynalite');
  closeIteratorsOnReturn();
  readOnThisThread();
  const database = dynalite({ path: join(dataDir, 'records'), createTableMs: 0 });
  const token = randomBytes(24).toString('hex');
  const server = createServer((request, response) => {
    if (request.headers[TOKEN_HEADER] !== token) return void response.writeHead(403).end();
    database.emit('request', request, response);
    // dynalite would throw when a client is killed in the middle of a request.
    request.removeAllListeners('error').on('error', () => response.destroy());
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // dynalite closes its files only if it is listening, so it gets a port that takes no connection.
  await once(
    database.listen(0, '127.0.0.1').on('connection', (socket) => socket.destroy()),
    'listening',
  );
  const address = { port: (server.address() as AddressInfo).port, token, pid: process.pid };
  await writeFile(`${file}.draft`, JSON.stringify(address), { mode: 0o600 });
  await rename(`${file}.draft`, file);

  const stop = async (): Promise<void> => {
    await rm(file, { force: true });
    server.close().closeAllConnections();
    await new Promise((resolve) => database.close(resolve));
    await lock.close();
    process.exit();
  };
  parentPort?.once('message', () => void stop());
  return address;
}

const dataDir = workerData as string;
const lock = await takeLock(dataDir);
parentPort?.postMessage(lock ? await serve(dataDir, lock) : null);

// Serves a data folder's database, or reports that another process does. It has a thread of its own because dynalite
// throws from callbacks, on a full disk for one.
import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { rename, rm, writeFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { parentPort } from 'node:worker_threads';
import { Level } from 'level';
import { addressFile, type DatabaseAddress, TOKEN_HEADER } from './database-address.js';
import {
  type DatabaseCall,
  type DatabaseCalls,
  type DatabaseReply,
  type DatabaseRequest,
  headersOf,
} from './database-messages.js';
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

interface OpenDatabase {
  address: DatabaseAddress;
  request: DatabaseCalls['request'];
  close: () => Promise<void>;
}

/** Hands dynalite a request of this process, with as much of HTTP as it reads. A socket would double the cost. */
function answer(database: Server, asked: DatabaseRequest): Promise<DatabaseReply> {
  return new Promise((resolve) => {
    const request = Object.assign(new EventEmitter(), { method: 'POST', url: '/', headers: headersOf(asked) });
    const response = {
      statusCode: 200,
      setHeader: (): void => undefined,
      end: (body: string = ''): void => resolve({ status: response.statusCode, body }),
    };
    database.emit('request', request, response);
    request.emit('data', Buffer.from(asked.body));
    request.emit('end');
  });
}

async function serve(dataDir: string, lock: Level): Promise<OpenDatabase> {
  const file = addressFile(dataDir);
  await rm(file, { force: true });
  requireWholeRecords(dataDir);
  const { default: dynalite } = await import('dynalite');
  const database = dynalite({ path: join(dataDir, 'records'), createTableMs: 0 });
  const token = randomBytes(24).toString('hex');
  let hasServedOthers = false;
  const server = createServer((request, response) => {
    if (request.headers[TOKEN_HEADER] !== token) return void response.writeHead(403).end();
    hasServedOthers = true;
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

  const answering = new Set<Promise<DatabaseReply>>();
  return {
    address,
    request(asked) {
      const reply = answer(database, asked).finally(() => answering.delete(reply));
      answering.add(reply);
      return reply;
    },
    async close() {
      await rm(file, { force: true });
      server.close().closeAllConnections();
      await Promise.all(answering);
      const fault = await new Promise((resolve) => database.close(resolve));
      await lock.close();
      // What is left of a request that was cut off may yet throw, so no other folder gets this thread.
      if (hasServedOthers || fault) process.exit();
    },
  };
}

closeIteratorsOnReturn();
readOnThisThread();
let open: OpenDatabase | undefined;
const calls: DatabaseCalls = {
  async open(dataDir) {
    const lock = await takeLock(dataDir);
    open = lock && (await serve(dataDir, lock));
    return open?.address ?? null;
  },
  request: (asked) => (open as OpenDatabase).request(asked),
  close: () => (open as OpenDatabase).close(),
};
// A call that fails ends the thread, which frees the folder and tells the caller why.
parentPort?.on('message', ({ id, name, argument }: DatabaseCall) => {
  void calls[name](argument as never).then(
    (result) => parentPort?.postMessage({ id, result }),
    (error: unknown) =>
      process.nextTick(() => {
        throw error;
      }),
  );
});

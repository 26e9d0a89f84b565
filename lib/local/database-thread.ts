import { Worker } from 'node:worker_threads';
import { packageFile } from '../core/package-files.js';
import type { DatabaseAddress } from './database-address.js';
import type { DatabaseCall, DatabaseReply, DatabaseRequest } from './database-messages.js';

/** With its thread, if this process holds the database. */
export type FoundDatabase = DatabaseAddress & { thread?: DatabaseThread };

/** A thread that has closed its folder. It opens the next one at once, with its code loaded and compiled. */
let idle: DatabaseThread | undefined;

function keepIdle(thread: DatabaseThread): void {
  if (idle && !idle.failure) thread.end();
  else idle = thread;
}

/** The thread that holds a data folder's database. It keeps the process alive only while it is asked something. */
export class DatabaseThread {
  /** Set once the thread has ended, to what ended it. */
  failure: Error | undefined;
  private readonly worker = new Worker(packageFile('dist', 'lib', 'local', 'database-worker.js'), { execArgv: [] });
  private readonly waiting = new Map<number, { resolve: (result: never) => void; reject: (error: Error) => void }>();
  private calls = 0;

  private constructor() {
    let failure = new Error('Its thread has ended');
    this.worker.on('message', ({ id, result }: { id: number; result: never }) => {
      this.waiting.get(id)?.resolve(result);
      this.waiting.delete(id);
      if (this.waiting.size === 0) this.worker.unref();
    });
    this.worker.on('error', (error) => (failure = error));
    this.worker.once('exit', () => {
      this.failure = failure;
      for (const { reject } of this.waiting.values()) reject(failure);
    });
  }

  /** Undefined if another process holds the folder. */
  static async open(dataDir: string): Promise<FoundDatabase | undefined> {
    const thread = idle && !idle.failure ? idle : new DatabaseThread();
    idle = undefined;
    const address = await thread.call<DatabaseAddress | null>('open', dataDir);
    if (address) return { ...address, thread };
    keepIdle(thread);
    return undefined;
  }

  request(request: DatabaseRequest): Promise<DatabaseReply> {
    return this.call('request', request);
  }

  async close(): Promise<void> {
    // A thread that ends frees the folder too.
    await this.call('close').then(
      () => keepIdle(this),
      () => undefined,
    );
  }

  end(): void {
    void this.worker.terminate();
  }

  private call<Result>(name: DatabaseCall['name'], argument?: unknown): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      const id = this.calls++;
      this.waiting.set(id, { resolve, reject });
      this.worker.ref();
      this.worker.postMessage({ id, name, argument } satisfies DatabaseCall);
    });
  }
}

import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorText } from '../core/error-text.js';
import { addressFile, type DatabaseAddress } from './database-address.js';
import { DatabaseThread, type FoundDatabase } from './database-thread.js';
import { describeSilence } from './silent-holder.js';

const MAX_FIND_MS = 8000;
const hosts = new Map<string, DatabaseHost>();

/**
 * Finds a data folder's database. Only one process can have its files open: the first one serves the others, and when
 * it ends another takes over.
 */
export class DatabaseHost {
  private users: number = 0;
  private found: Promise<FoundDatabase> | undefined;
  private stopping: Promise<unknown> | undefined;
  private nextSilenceCheckAt: number = 0;

  private constructor(private readonly dataDir: string) {}

  /** One for each folder, since a process that asks for its own file lock a second time loses it. */
  static of(realDataDir: string): DatabaseHost {
    const host = hosts.get(realDataDir) ?? new DatabaseHost(realDataDir);
    hosts.set(realDataDir, host);
    host.users += 1;
    return host;
  }

  address(): Promise<FoundDatabase> {
    if (this.users === 0) return Promise.reject(new Error(`The database in ${this.dataDir} has been closed`));
    const found: Promise<FoundDatabase> = (this.found ??= this.find().catch((error: unknown) => {
      this.lost(found);
      throw new Error(`The database in ${this.dataDir} can't be opened: ${errorText(error)}`);
    }));
    return found;
  }

  /** Says that an address did not answer or its thread has ended, so that the next request looks again. */
  lost(address: Promise<FoundDatabase>): void {
    if (this.found === address) this.found = undefined;
  }

  /** A command that has done nothing yet gives up on a suspended holder. */
  async requireAnswer(): Promise<void> {
    const silence = await this.silence();
    if (silence) throw new Error(`The database in ${this.dataDir} can't be opened: ${silence}`);
  }

  /** A command at work may have paid replies to save, so it waits, and says why once a minute. */
  async explainWait(): Promise<void> {
    if (Date.now() < this.nextSilenceCheckAt) return;
    this.nextSilenceCheckAt = Date.now() + 60_000;
    const silence = await this.silence().catch(() => undefined);
    if (silence) process.stderr.write(`iwb: waiting for the database in ${this.dataDir}: ${silence}\n`);
    else this.nextSilenceCheckAt = 0;
  }

  async release(): Promise<void> {
    this.users -= 1;
    if (this.users > 0) return;
    const { found, stopping } = this;
    this.found = undefined;
    this.stopping = Promise.allSettled([stopping, found?.then(({ thread }) => thread?.close())]);
    await this.stopping;
  }

  private async silence(): Promise<string | undefined> {
    const address = await this.address();
    return address.thread ? undefined : describeSilence(address);
  }

  private async find(): Promise<FoundDatabase> {
    await this.stopping;
    for (const giveUpAt = Date.now() + MAX_FIND_MS; Date.now() < giveUpAt;) {
      const own = await DatabaseThread.open(this.dataDir);
      if (own) return own;
      // The holder may be starting or stopping, and then there is no file.
      const published = await readFile(addressFile(this.dataDir), 'utf8').catch(() => undefined);
      if (published) return JSON.parse(published) as DatabaseAddress;
      await sleep(50);
    }
    throw new Error(
      'another program holds it and does not serve it. If an iwb command is suspended, continue it with fg, or end it',
    );
  }
}

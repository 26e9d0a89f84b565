import { spawn, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { MAX_BUILD_LOG_BYTES, MAX_REPLY_BYTES } from '../site-limits.js';
import { type Usage, watchUsage } from './watch-usage.js';

export interface Command {
  program: string;
  args: string[];
  cwd: string;
  /** The parent's own, if not given. */
  env?: Record<string, string>;
}

/** For the Node of a worker, which loads much code, runs it briefly, and shares the cores with a browser. */
export const WORKER_FLAGS: readonly string[] = [
  // V8's own size for new objects costs 24 MB more in each process.
  '--max-semi-space-size=8',
  // Loading Vite fills this much, and collecting on the way there frees little.
  '--min-semi-space-size=8',
  '--initial-old-space-size=64',
  '--single-threaded-gc',
  // Node 20 optimizes code that is about to end. Later versions have no such flag.
  ...(process.versions.node.startsWith('20.') ? ['--interrupt-budget=1500000'] : []),
];

/** A worker that had started, and then gave no answer. */
export class WorkerStopped extends Error {
  constructor(
    readonly reason: keyof Usage | 'clock' | 'log' | 'reply' | 'killed' | 'exit',
    readonly lastOutput: string,
  ) {
    super(`The worker stopped (${reason}): ${lastOutput}`);
  }
}

const MAX_KEPT_OUTPUT = 4000;
const NEWLINE = 10;

/** A child that answers one line of JSON for each that it is sent; see workers/answer-parent.ts. */
export class WorkerProcess {
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  private stopped: Error | undefined;
  private started = false;
  private waiting: { resolve(line: string): void; reject(error: Error): void } | undefined;
  private reply: Buffer[] = [];
  private replyBytes = 0;
  private output = '';
  private outputBytes = 0;

  constructor({ program, args, cwd, env }: Command) {
    // In a process group of its own, so that all that it starts can be ended with it.
    const detached = process.platform !== 'win32';
    this.child = spawn(program, args, { cwd, env, detached, stdio: ['pipe', 'pipe', 'pipe', 'pipe', 'pipe'] });
    const [, stdout, stderr, replies] = this.pipes;
    for (const pipe of [stdout, stderr]) pipe?.on('data', (chunk: Buffer) => this.onOutput(chunk));
    replies?.on('data', (chunk: Buffer) => this.onReply(chunk));
    // A pipe breaks when the worker ends, which is reported below.
    for (const pipe of this.pipes) pipe.on('error', () => undefined).unref();
    this.child.unref();
    this.ended = new Promise((resolve) => {
      this.child.on('error', (error) => resolve(this.stop(error)));
      this.child.on('exit', (_, signal) => {
        this.killGroup();
        // Its last words may still be in the pipe.
        setImmediate(() => resolve(this.stopFor(signal === null ? 'exit' : 'killed')));
      });
    });
  }

  get isAlive(): boolean {
    return this.stopped === undefined;
  }

  async ask(request: unknown, clockSeconds: number, limits?: Usage): Promise<string> {
    if (this.stopped) throw this.stopped;
    const timer = setTimeout(() => this.stopFor('clock'), clockSeconds * 1000);
    const { pid } = this.child;
    const stopWatching = limits && pid ? watchUsage(pid, limits, (limit) => this.stopFor(limit)) : undefined;
    this.outputBytes = 0;
    return new Promise<string>((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.child.stdin?.write(`${JSON.stringify(request)}\n`);
    }).finally(() => {
      clearTimeout(timer);
      stopWatching?.();
    });
  }

  async close(): Promise<void> {
    this.child.ref();
    this.stopFor('killed');
    await this.ended;
    for (const pipe of this.pipes) pipe.destroy();
  }

  private get pipes(): Socket[] {
    return (this.child.stdio as unknown as Socket[] | undefined) ?? [];
  }

  private onOutput(chunk: Buffer): void {
    this.output = (this.output + chunk.toString()).slice(-MAX_KEPT_OUTPUT);
    this.outputBytes += chunk.length;
    if (this.outputBytes > MAX_BUILD_LOG_BYTES) this.stopFor('log');
  }

  private onReply(chunk: Buffer): void {
    const end = chunk.indexOf(NEWLINE);
    this.reply.push(end < 0 ? chunk : chunk.subarray(0, end));
    this.replyBytes += end < 0 ? chunk.length : end;
    if (this.replyBytes > MAX_REPLY_BYTES) return this.stopFor('reply');
    if (end < 0) return;
    const isFirstLine = !this.started;
    if (!isFirstLine) this.waiting?.resolve(Buffer.concat(this.reply).toString());
    this.started = true;
    [this.reply, this.replyBytes] = [[], 0];
    // When this process is busy, the worker's first line and its answer arrive together.
    if (isFirstLine) this.onReply(chunk.subarray(end + 1));
  }

  private stopFor(reason: WorkerStopped['reason']): void {
    const output = this.output.trim();
    this.stop(this.started ? new WorkerStopped(reason, output) : new Error(`A worker did not start: ${output}`));
  }

  private stop(error: Error): void {
    this.stopped ??= error;
    this.waiting?.reject(this.stopped);
    if (this.child.exitCode === null && this.child.signalCode === null) this.killGroup();
  }

  private killGroup(): void {
    const { pid } = this.child;
    if (pid === undefined) return;
    try {
      process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
    } catch (error) {
      // The group is already gone; macOS says EPERM while its members wait to be reaped.
      if (!['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }
}

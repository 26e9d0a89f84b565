import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/input-error.js';
import type { BenchmarkCommands } from './benchmark-commands.js';
import { connect, type Connection, type Env } from './connection.js';
import { type Signals, watchForInterruption } from './interruption.js';
import { useProxy } from './proxy.js';
import type { Config } from './settings/config-file.js';
import { type Output, Terminal } from './terminal.js';

export const EXIT = { done: 0, failed: 1, usage: 2, undecided: 3 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

export interface Host {
  env: Env;
  stdin: NodeJS.ReadableStream & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
  signals: Signals;
}

interface GlobalOptions {
  dataDir: string;
  url?: string;
  dotenv?: string;
  json?: boolean;
}

export type AddCommand = (program: Command, cli: Cli) => void;

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** What every command is handed. All that is slow to import is imported when it is first used. */
export class Cli {
  readonly terminal: Terminal;
  exitStatus: ExitStatus = EXIT.done;
  /** Money may have been spent, so no later fault is one of usage. */
  hasStartedWork: boolean = false;
  private configPath: string | undefined;
  private connection: Promise<Connection> | undefined;
  private proxyInUse: Promise<void> | undefined;
  private watch: ReturnType<typeof watchForInterruption> | undefined;

  constructor(
    readonly host: Host,
    private readonly program: Command,
    readonly benchmarks: readonly BenchmarkCommands[],
  ) {
    this.terminal = new Terminal(host.stdout, host.stderr, host.env);
  }

  get options(): GlobalOptions {
    return this.program.opts<GlobalOptions>();
  }

  /** Prints a command's result: as JSON, or for a person. */
  result(json: unknown, show: (terminal: Terminal) => void): void {
    if (this.options.json) this.terminal.json(json);
    else show(this.terminal);
  }

  async config(path: string | undefined): Promise<Config> {
    if (path === undefined) return {};
    const { readConfigFile } = await import('./settings/config-file.js');
    const { config, warnings } = await readConfigFile(path);
    this.terminal.warn(warnings);
    this.configPath = path;
    return config;
  }

  /** The variables with those of `.env`. From the first call on, requests go through the proxy that they name. */
  async env(): Promise<Env> {
    const { readEnvFile } = await import('./settings/env-file.js');
    const env = await readEnvFile(this.envPath() ?? '.env', this.host.env);
    await (this.proxyInUse ??= useProxy(env));
    return env;
  }

  /** For a command that downloads something, and needs neither variables nor a connection. */
  async useProxy(): Promise<void> {
    await this.env();
  }

  connect(): Promise<Connection> {
    return (this.connection ??= this.env().then((env) => connect(this.options, env)));
  }

  /** From the first call on, Ctrl-C aborts this signal and no longer ends the process; a second one does. */
  interruption(): AbortSignal {
    return (this.watch ??= watchForInterruption(this.host.signals, () => process.exit(EXIT.failed))).signal;
  }

  /** A command to suggest, which finds the same runs and keys as this one. */
  suggest(...words: string[]): string {
    const { url, dataDir } = this.options;
    const isOwnFolder = this.program.getOptionValueSource('dataDir') !== 'default';
    const place = url ? ['--url', url] : isOwnFolder ? ['--data-dir', dataDir] : [];
    const envPath = this.envPath();
    return ['npx', 'iwb', ...words, ...place, ...(envPath ? ['--dotenv', envPath] : [])].map(shellWord).join(' ');
  }

  async close(): Promise<void> {
    this.terminal.clearProgress();
    // A failure to connect was thrown to the command.
    await (await this.connection?.catch(() => undefined))?.close();
    this.watch?.stopWatching();
  }

  /** Undefined for `.env` in the working folder. Without that, one beside the config file is used. */
  private envPath(): string | undefined {
    const { dotenv } = this.options;
    if (dotenv !== undefined && !existsSync(dotenv)) throw new InputError(`--dotenv ${dotenv}: there is no such file`);
    if (dotenv !== undefined || this.configPath === undefined || existsSync('.env')) return dotenv;
    const beside = join(dirname(this.configPath), '.env');
    return existsSync(beside) ? beside : undefined;
  }
}

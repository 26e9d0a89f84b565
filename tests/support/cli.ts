import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { resolve } from 'node:path';
import { Readable, type Writable } from 'node:stream';
import { main } from '../../lib/cli/main.js';
import { packageFile } from '../../lib/core/package-files.js';

const COMMAND = resolve(import.meta.dirname, '../../dist/bin/iwb.js');
/** The developer's own providers and stack, which no test may reach. */
const OWN_SETTINGS = /_API_KEY$|_BASE_URL$|^LOCAL_MODELS_MAP$|^IWB_KEY$/;

/** A developer's proxy can't reach the servers that a test starts. */
const NO_LOCAL_PROXY = { no_proxy: ['127.0.0.1,localhost', process.env.no_proxy ?? process.env.NO_PROXY].join() };

export interface CliOptions {
  /** A folder of the test's own: the command reads `.env` and `config.yaml` there, and keeps `.iwb` there. */
  cwd: string;
  env?: Record<string, string>;
  input?: string | Readable;
  /** Also gets standard output, as it is written. */
  output?: Writable;
}

function variables(own: CliOptions['env']) {
  const inherited = Object.entries(process.env).filter(([name]) => !OWN_SETTINGS.test(name));
  return { ...Object.fromEntries(inherited), ...NO_LOCAL_PROXY, ...own };
}

const streamOf = (input: CliOptions['input'] = '') =>
  typeof input === 'string' ? Readable.from(input ? [Buffer.from(input)] : []) : input;

type Write = (stream: 'stdout' | 'stderr', text: string) => true;

/** Keeps what a command writes. `printed` waits for a pattern on either stream. */
function watch(copy: Writable | undefined, run: (write: Write) => Promise<number | null>) {
  const output = { stdout: '', stderr: '' };
  const events = new EventEmitter();
  const ended = run((stream, text) => {
    output[stream] += text;
    if (stream === 'stdout') copy?.write(text);
    events.emit('output');
    return true;
  }).then((code) => ({ code, ...output, json: (): any => JSON.parse(output.stdout) }));
  async function printed(pattern: RegExp) {
    for (let hasEnded = false; ;) {
      const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr);
      if (match) return match;
      if (hasEnded) throw new Error(`iwb ended without printing ${pattern}:\n${output.stdout}${output.stderr}`);
      hasEnded = await Promise.race([once(events, 'output').then(() => false), ended.then(() => true)]);
    }
  }
  return { ended, printed };
}

/** Starts the built command in a new process, which takes a second or more before it does anything. */
export function startCli(args: string[], { cwd, env, input, output }: CliOptions) {
  const child = spawn(process.execPath, [COMMAND, ...args], { cwd, env: variables(env) });
  streamOf(input).pipe(child.stdin);
  const watched = watch(output, async (write) => {
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => write(name, text));
    }
    return (await once(child, 'close'))[0];
  });
  return { ...watched, signal: (name: NodeJS.Signals) => void child.kill(name) };
}

const here = { commands: 0, cwd: '' };

/** Starts the command in this process, unless one with another working folder is running here. */
export function startCliHere(args: string[], options: CliOptions) {
  if (here.commands > 0 && here.cwd !== options.cwd) return startCli(args, options);
  here.cwd = options.cwd;
  process.chdir(options.cwd);
  here.commands++;
  const signals = new EventEmitter();
  const watched = watch(options.output, (write) =>
    main(args, {
      // A proxy would be set for this whole process.
      env: Object.fromEntries(Object.entries(variables(options.env)).filter(([name]) => !/^https?_proxy$/i.test(name))),
      stdin: streamOf(options.input),
      stdout: { write: (text) => write('stdout', text) },
      stderr: { write: (text) => write('stderr', text) },
      signals,
    }).finally(() => {
      if (--here.commands === 0) process.chdir(packageFile());
    }),
  );
  return { ...watched, signal: (name: NodeJS.Signals) => void signals.emit(name, name) };
}

export function runCli(args: string[], options: CliOptions) {
  return startCliHere(args, options).ended;
}

/** `iwb serve` on a free port. Until it is closed, `cwd` is this process's working folder, unless `start` is `startCli`. */
export async function serveCli(options: CliOptions, args: string[] = [], start = startCliHere) {
  const { signal, ended, printed } = start(['serve', '--port', '0', '--json', ...args], options);
  const { url, key } = JSON.parse((await printed(/^\{.*\}\n/))[0]) as { url: string; key: string };
  const close = () => {
    signal('SIGTERM');
    return ended;
  };
  return { url, key, close };
}

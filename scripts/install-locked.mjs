// What `npm ci --ignore-scripts` makes, in a quarter of its time, most of which goes to its careful unpacking.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { unpackTarball } from './unpack-tarball.mjs';

/** @typedef {{ name?: string, version: string, integrity?: string, bin?: Record<string, string>, os?: string[], cpu?: string[], libc?: string[] }} Locked */
/** @typedef {{ registry: string, cache: string }} NpmSettings */

const PARALLEL_DOWNLOADS = 8;

/** @type {(place: string) => string} */
const nameAt = (place) => place.replace(/^.*node_modules\//, '');

/** @type {(listed: string[] | undefined, ours: string) => boolean} */
const allows = (listed = [], ours) =>
  listed.includes(ours) || listed.every((name) => name.startsWith('!') && name !== `!${ours}`);

/** @type {(bytes: Buffer, integrity: string) => boolean} */
const matches = (bytes, integrity) => `sha512-${createHash('sha512').update(bytes).digest('base64')}` === integrity;

/**
 * npm's cache keeps a tarball under its hash, and both of us check it on reading.
 * @type {(name: string, version: string, integrity: string, settings: NpmSettings) => Promise<Buffer>}
 */
const tarballOf = async (name, version, integrity, { registry, cache }) => {
  const hex = Buffer.from(integrity.replace('sha512-', ''), 'base64').toString('hex');
  const kept = join(cache, '_cacache/content-v2/sha512', hex.slice(0, 2), hex.slice(2, 4), hex.slice(4));
  const cached = existsSync(kept) && readFileSync(kept);
  if (cached && matches(cached, integrity)) return cached;
  const response = await fetch(`${registry.replace(/\/$/, '')}/${name}/-/${name.split('/').at(-1)}-${version}.tgz`);
  const bytes = Buffer.from(await response.arrayBuffer());
  if (!response.ok) throw new Error(`The registry answered ${response.status} for ${name}`);
  if (!matches(bytes, integrity)) throw new Error(`${name} does not have the hash that the lockfile names`);
  mkdirSync(dirname(kept), { recursive: true });
  writeFileSync(`${kept}.${process.pid}`, bytes);
  renameSync(`${kept}.${process.pid}`, kept);
  return bytes;
};

/** @type {(folder: string, bin?: Record<string, string>) => void} */
const linkCommands = (folder, bin = {}) => {
  const commands = join(folder.slice(0, -nameAt(folder).length), '.bin');
  for (const [command, file] of Object.entries(bin)) {
    if (existsSync(join(commands, command)) || !existsSync(join(folder, file))) continue;
    mkdirSync(commands, { recursive: true });
    chmodSync(join(folder, file), 0o755);
    symlinkSync(join('..', nameAt(folder), file), join(commands, command));
  }
};

/** @type {(pid: number) => boolean} */
const isRunning = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

/**
 * Also clears away what an interrupted install left.
 * @type {(folder: string) => string}
 */
const makeDraft = (folder) => {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    const owner = /^install-(\d+)-/.exec(name)?.[1];
    if (owner && !isRunning(Number(owner))) rmSync(join(folder, name), { recursive: true, force: true });
  }
  return mkdtempSync(join(folder, `install-${process.pid}-`));
};

/**
 * Fetches each locked package from its usual address. node_modules is replaced whole or not at all. Not for Windows.
 * @type {(root: string, settings: NpmSettings) => Promise<void>}
 */
export const installLocked = async (root, settings) => {
  /** @type {{ packages: Record<string, Locked> }} */
  const lockfile = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  const ourLibc = JSON.stringify(process.report.getReport()).includes('"glibcVersionRuntime"') ? 'glibc' : 'musl';
  const wanted = Object.entries(lockfile.packages).filter(
    ([place, { os, cpu, libc }]) =>
      place !== '' && allows(os, process.platform) && allows(cpu, process.arch) && allows(libc, ourLibc),
  );
  const draft = makeDraft(join(root, '.cache'));
  const waiting = [...wanted];
  /** @type {() => Promise<void>} */
  const work = async () => {
    try {
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        const [place, { name = nameAt(place), version, integrity }] = next;
        // One with no hash comes inside another's tarball.
        if (integrity) await unpackTarball(await tarballOf(name, version, integrity, settings), join(draft, place));
      }
    } finally {
      waiting.length = 0;
    }
  };
  try {
    const outcomes = await Promise.allSettled(Array.from({ length: PARALLEL_DOWNLOADS }, work));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    for (const [place, { version, bin }] of wanted) {
      if (!existsSync(join(draft, place, 'package.json'))) throw new Error(`${place}@${version} is in no tarball`);
      linkCommands(join(draft, place), bin);
    }
    rmSync(join(root, 'node_modules'), { recursive: true, force: true });
    renameSync(join(draft, 'node_modules'), join(root, 'node_modules'));
    // Without its record of what is installed, every `npx` would read each package's manifest.
    const record = JSON.stringify({ ...lockfile, packages: Object.fromEntries(wanted) });
    writeFileSync(join(root, 'node_modules/.package-lock.json'), record);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
};

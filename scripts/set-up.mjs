// Installs and builds whatever is missing. It is JavaScript because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { installByAddress } from './install-by-address.mjs';

const INSTALL = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';

/** @typedef {{ version: string, dependencies?: Record<string, string>, devDependencies?: Record<string, string> }} Manifest */

/** @type {(path: string) => Manifest | undefined} */
const readManifest = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined);

/** @type {(command: string) => void} */
const run = (command) => {
  // Progress goes to standard error, so that `npm start -- --json` prints JSON alone.
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
};

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 20)) {
  console.error(`iwb needs Node 20.20 or later, and this is ${process.versions.node}.`);
  process.exit(2);
}

// npm and the build each fill hundreds of megabytes once, which takes Linux less time in large pages.
process.env.GLIBC_TUNABLES ??= 'glibc.malloc.hugetlb=1';

const manifest = readManifest('package.json');
const pinned = Object.entries({ ...manifest?.dependencies, ...manifest?.devDependencies });
if (pinned.some(([name, version]) => readManifest(`node_modules/${name}/package.json`)?.version !== version)) {
  console.error('Installing dependencies…');
  if (!installByAddress(INSTALL)) run(INSTALL);
}

// `npx iwb` in a checkout comes through here every time, so an up-to-date build must cost next to nothing.
const sources = ['bin', 'lambdas', 'lib', 'scripts'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`),
);
const changedAt = Math.max(...['package.json', ...sources].map((path) => statSync(path).mtimeMs));

/** @type {(stamp: string, nodeArguments: string) => void} */
const runIfStale = (stamp, nodeArguments) => {
  if (changedAt < (statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0)) return;
  const startedAt = new Date();
  run(`"${process.execPath}" ${nodeArguments}`);
  writeFileSync(stamp, '');
  utimesSync(stamp, startedAt, startedAt);
};

runIfStale('dist/.built', '--import tsx scripts/build.ts');
// Only programs that import iwb need its type declarations.
if (process.env.npm_lifecycle_event !== 'prestart') {
  runIfStale('dist/.typed', 'node_modules/typescript/bin/tsc -p tsconfig.types.json');
}

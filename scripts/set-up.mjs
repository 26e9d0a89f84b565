// Installs and builds whatever is missing. It is JavaScript because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { installLocked } from './install-locked.mjs';

const INSTALL = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
const PROXY = /^(?:https?[-_])?proxy$/i;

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

const manifest = readManifest('package.json');
const pinned = Object.entries({ ...manifest?.dependencies, ...manifest?.devDependencies });
/** @type {() => boolean} */
const isInstalled = () =>
  pinned.every(([name, version]) => readManifest(`node_modules/${name}/package.json`)?.version === version);

/**
 * Only npm knows how to use a proxy, and how to link commands on Windows.
 * @type {() => Promise<void>}
 */
const installQuickly = async () => {
  const settings = JSON.parse(spawnSync('npm config list --json', { shell: true, encoding: 'utf8' }).stdout);
  const hasProxy = Object.entries({ ...process.env, ...settings }).some(([name, value]) => value && PROXY.test(name));
  if (process.platform !== 'win32' && !hasProxy && !settings.offline) await installLocked('.', settings);
};

if (!isInstalled()) {
  console.error('Installing dependencies…');
  // A registry may want a login or keep its files elsewhere. npm copes with that, or says what is wrong.
  await installQuickly().catch(() => undefined);
  if (!isInstalled()) run(INSTALL);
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

// esbuild, which is written in Go, builds a tenth faster if it collects its garbage less often.
process.env.GOGC ??= '400';
runIfStale('dist/.built', '--import tsx scripts/build.ts');
// Only programs that import iwb need its type declarations.
if (process.env.npm_lifecycle_event !== 'prestart') {
  runIfStale('dist/.typed', 'node_modules/typescript/bin/tsc -p tsconfig.types.json');
}

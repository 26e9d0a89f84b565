// Installs and builds whatever is missing. It is JavaScript because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { installByAddress } from './install-by-address.mjs';
import { withoutTools } from './without-tools.mjs';

const FLAGS = '--include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
const INSTALL = `npm ci ${FLAGS}`;

/** @typedef {import('./without-tools.mjs').Manifest} Manifest */

/** @type {(name: string) => string | undefined} */
const installedVersion = (name) => {
  const path = `node_modules/${name}/package.json`;
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).version : undefined;
};

/** @type {(manifest: Manifest) => boolean} */
const isInstalled = ({ dependencies, devDependencies }) =>
  Object.entries({ ...dependencies, ...devDependencies }).every(
    ([name, version]) => installedVersion(name) === version,
  );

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
// esbuild is quicker when it seldom collects garbage.
process.env.GOGC ??= '400';

// `npm start` and `npx iwb` only run iwb. Whoever has installed the tools keeps them.
const { npm_lifecycle_event: event, npm_command: command } = process.env;
const onlyRuns = event === 'prestart' || (event === 'prepare' && command === 'exec');
const needsTools = !onlyRuns || installedVersion('typescript') !== undefined;

/** @type {Manifest} */
const whole = JSON.parse(readFileSync('package.json', 'utf8'));
const manifest = needsTools ? whole : withoutTools(whole);
if (!isInstalled(withoutTools(whole))) {
  console.error('Installing dependencies…');
  if (!installByAddress(INSTALL, manifest)) run(INSTALL);
} else if (!isInstalled(manifest)) {
  console.error('Installing the tools for deploying, testing and linting…');
  // `npm ci` would first empty node_modules, where a run may be at work.
  run(`npm install --no-save ${FLAGS}`);
}
if (process.argv.includes('--install-only')) process.exit();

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
if (needsTools && event !== 'prestart') {
  runIfStale('dist/.typed', 'node_modules/typescript/bin/tsc -p tsconfig.types.json');
}

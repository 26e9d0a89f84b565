// The lockfile names no registry, so `npm ci` would first fetch the list of all versions of every package.
import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { availableParallelism } from 'node:os';

/** @typedef {{ name?: string, version?: string, integrity?: string, resolved?: string }} Locked */

/** On two cores, four threads for files take more time from npm's own than they save it. */
const FILE_THREADS = String(Math.min(4, Math.ceil(availableParallelism() / 2)));

/** @type {(registry: string) => string} */
const lockfileWithAddresses = (registry) => {
  /** @type {{ packages: Record<string, Locked> }} */
  const lockfile = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  for (const [place, locked] of Object.entries(lockfile.packages)) {
    const name = locked.name ?? place.replace(/^.*node_modules\//, '');
    if (locked.integrity) locked.resolved ??= `${registry}/${name}/-/${name.split('/').at(-1)}-${locked.version}.tgz`;
  }
  return JSON.stringify(lockfile);
};

/**
 * Runs `npm ci` for `manifest`, on a copy of the lockfile that has each package's usual address. npm still checks every
 * hash. False if that failed, as it does with a registry that keeps its files elsewhere.
 * @type {(command: string, manifest: object) => boolean}
 */
export const installByAddress = (command, manifest) => {
  const registry = spawnSync('npm config get registry', { shell: true, encoding: 'utf8' }).stdout.trim();
  mkdirSync('.cache', { recursive: true });
  const folder = mkdtempSync('.cache/install-');
  try {
    if (existsSync('.npmrc')) copyFileSync('.npmrc', `${folder}/.npmrc`);
    writeFileSync(`${folder}/package.json`, JSON.stringify(manifest));
    writeFileSync(`${folder}/package-lock.json`, lockfileWithAddresses(registry.replace(/\/$/, '')));
    const env = { UV_THREADPOOL_SIZE: FILE_THREADS, ...process.env };
    const { status } = spawnSync(`${command} --prefix .`, {
      cwd: folder,
      env,
      shell: true,
      stdio: ['ignore', 2, 'ignore'],
    });
    if (status !== 0) return false;
    rmSync('node_modules', { recursive: true, force: true });
    renameSync(`${folder}/node_modules`, 'node_modules');
    return true;
  } catch {
    // node_modules may be a mounted folder, which can't be replaced.
    return false;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
};

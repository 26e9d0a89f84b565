import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { buildSync, type OutputFile } from 'esbuild';
import { packageFile, packageVersion } from '../../core/package-files.js';
import type { StepAsset } from '../../engine/steps/machine.js';
import { NODE_BUNDLE } from './node-bundle.js';

/** What a Lambda asset holds. It has the package's layout, so that `packageFile()` finds the same paths. */
export interface AssetContents extends StepAsset {
  /** Files in lambdas/, without their extension. */
  handlers: readonly string[];
  /** Dependencies that are neither bundled nor copied. */
  externals?: readonly string[];
}

const MAX_LAMBDA_BYTES = 250 * 1024 * 1024;
/** Packages with a program for the machine that installed them, which need not be Linux x64. */
const NATIVE = /node_modules\/(esbuild|classic-level|@esbuild\/[^/]+)\//;

const HANDLERS_FOLDER = 'dist/lambdas';
/** Every step's asset holds the same code, which takes seconds to bundle. */
const bundles = new Map<string, OutputFile[]>();

function bundleHandlers({ handlers, externals = [], packages = [] }: AssetContents): OutputFile[] {
  const external = [...new Set([...packages, ...externals])].sort();
  const key = JSON.stringify([handlers, external]);
  const known = bundles.get(key);
  if (known) return known;
  const { metafile, outputFiles } = buildSync({
    ...NODE_BUNDLE,
    absWorkingDir: packageFile(),
    entryPoints: handlers.map((handler) => packageFile(HANDLERS_FOLDER, `${handler}.js`)),
    outdir: 'unwritten',
    write: false,
    external,
    metafile: true,
    logLevel: 'silent',
  });
  const native = Object.keys(metafile.inputs).find((input) => NATIVE.test(input));
  if (native)
    throw new Error(`${handlers.join(', ')} would hold ${native}, which runs only on the machine that bundles`);
  bundles.set(key, outputFiles);
  return outputFiles;
}

function findPackage(name: string, dependents: readonly string[], fetched: readonly string[]): string {
  const folders = [
    ...fetched.map((folder) => join(folder, 'node_modules')),
    ...dependents.flatMap((folder) => createRequire(join(folder, 'package.json')).resolve.paths(name) ?? []),
  ];
  const found = folders.map((folder) => join(folder, name)).find((folder) => existsSync(join(folder, 'package.json')));
  if (found === undefined) throw new Error(`The package ${name} is not installed; run \`npm install\``);
  return realpathSync(found);
}

function copy(source: string, target: string): void {
  mkdirSync(dirname(target), { recursive: true });
  cpSync(source, target, { recursive: true, dereference: true });
}

export function folderBytes(folder: string): number {
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) =>
    statSync(join(folder, name)),
  );
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

export function checkAssetSize(name: string, folder: string): void {
  const bytes = folderBytes(folder);
  if (bytes >= MAX_LAMBDA_BYTES) {
    const size = Math.ceil(bytes / 1024 / 1024);
    throw new Error(`The Lambda asset ${name} is ${size} MB, and Lambda unzips at most 250 MB; take files out of it`);
  }
}

/** CDK bundles synchronously, so a child process does the fetching. */
function fetchPackages(words: readonly string[]): string[] {
  const command = [packageFile('dist', 'bin', 'iwb.js'), ...words, '--json'];
  const printed = execFileSync(process.execPath, command, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  return (JSON.parse(printed) as { folders: string[] }).folders;
}

export function bundleAsset(folder: string, contents: AssetContents): void {
  const { files = [], packages = [], packageFiles = [] } = contents;
  mkdirSync(join(folder, HANDLERS_FOLDER), { recursive: true });
  for (const file of bundleHandlers(contents))
    writeFileSync(join(folder, HANDLERS_FOLDER, basename(file.path)), file.contents);
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ name: 'iwb', version: packageVersion(), type: 'module' }),
  );
  for (const file of files) copy(packageFile(file), join(folder, file));

  const dependents = [packageFile()];
  const fetched = contents.fetchedBy ? fetchPackages(contents.fetchedBy) : [];
  for (const name of packages) {
    const source = findPackage(name, dependents, fetched);
    dependents.unshift(source);
    copy(source, join(folder, 'node_modules', name));
  }
  for (const file of packageFiles) {
    // Not `require.resolve`, which finds only what a package exports.
    const [, name = '', path = ''] = /^((?:@[^/]+\/)?[^/]+)\/(.+)$/.exec(file) ?? [];
    copy(join(findPackage(name, dependents, fetched), path), join(folder, 'node_modules', file));
  }
}

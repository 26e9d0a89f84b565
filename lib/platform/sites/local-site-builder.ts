import { accessSync, constants, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { BlobStores } from '../store/blobs.js';
import { buildSite, type Toolchain } from './build-site.js';
import { SharedBundles } from './bundles/shared-bundles.js';
import { FolderCache } from './install/folder-cache.js';
import { Installer } from './install/installer.js';
import { listKey, tarballKey, type PackageGraph, type PackageList } from './install/package-graph.js';
import { PackageStore } from './install/package-store.js';
import type { PackageTree } from './install/package-tree.js';
import type { ViteJob } from './plan-build.js';
import { removeFolder } from './remove-folder.js';
import { bestConfinement, type Confinement } from './sandbox/confinement.js';
import { SiteCompiler } from './sandbox/site-compiler.js';
import { checkMachine, retryUnexplained, UnexplainedFailure } from './sandbox/unexplained-failure.js';
import { makeWorkFolder, removeAbandonedWorkFolders } from './sandbox/work-folder.js';
import type { SiteBuilder } from './site-builder.js';
import type { Snapshot } from './snapshot.js';

export interface LocalSiteOptions {
  blobs: Pick<BlobStores, 'sites'>;
  cacheDir: string;
  registry?: string;
  /** The best that the system offers, if not given. */
  confinement?: Confinement;
  /** Whether a warm process waits for the next episode, which spends processor time to save waiting. True if not given. */
  keepsSpares?: boolean;
}

const GRAPH = 'graph.json';

/** Vite's bundlers are programs. Where they can't run, every project would seem to be broken. */
function checkRunsPrograms(folder: string): void {
  const program = join(folder, 'program');
  writeFileSync(program, '', { mode: 0o755 });
  try {
    accessSync(program, constants.X_OK);
  } catch {
    throw new Error(`${folder} is on a disk that may not run programs. Choose another with --data-dir`);
  }
}

/** Installs into one cache on disk, and compiles in processes of this machine. */
class LocalBuilds {
  readonly compiler: SiteCompiler;
  private readonly installer: Installer;
  private readonly bundles: SharedBundles;
  private readonly looked = new Set<string>();
  private readonly compiling = pLimit(availableParallelism());

  constructor(
    private readonly cache: FolderCache,
    private readonly registry: string | undefined,
    private readonly confinement: Confinement,
    keepsSpares: boolean,
  ) {
    this.installer = new Installer(cache.folder, registry);
    this.compiler = new SiteCompiler({ confinement, packages: cache.entries }, true, keepsSpares);
    this.bundles = new SharedBundles(cache, (tree, files) =>
      this.compiler.compileOwn(tree, files).finally(() => this.checkPackages(tree)),
    );
  }

  async install(list: PackageList): Promise<Toolchain> {
    const graph = await this.resolve(list);
    await this.removeDamaged(Object.values(graph).map(tarballKey));
    let tree = await this.assemble(graph, this.cache);
    if (await this.removeDamaged(tree.all.map(({ key }) => key))) tree = await this.assemble(graph, this.cache);
    const attempt = (job: ViteJob, prefix: string, isRetry: boolean): Promise<Snapshot> =>
      isRetry && this.confinement === 'permissions'
        ? this.compileApart(graph, job)
        : this.compiler.compile(tree, job, prefix, this.bundles).finally(() => this.checkPackages(tree));
    const compile = (job: ViteJob, prefix: string): Promise<Snapshot> =>
      retryUnexplained(
        (isRetry) => attempt(job, prefix, isRetry),
        () => checkMachine(this.confinement),
      );
    return { graph, compile: (job, prefix) => this.compiling(compile, job, prefix) };
  }

  async close(): Promise<void> {
    await Promise.all([this.installer.close(), this.compiler.close()]);
  }

  private async resolve(list: PackageList): Promise<PackageGraph> {
    const key = listKey(list, this.registry);
    if (!this.cache.use(key) || !(await this.cache.checkUnchanged(key))) {
      const graph = await this.installer.resolve(list);
      await this.cache.add(key, (folder) => writeFileSync(join(folder, GRAPH), JSON.stringify(graph)));
    }
    return JSON.parse(readFileSync(join(this.cache.pathOf(key), GRAPH), 'utf8')) as PackageGraph;
  }

  private async assemble(graph: PackageGraph, packages: FolderCache): Promise<PackageTree> {
    const store = new PackageStore(this.cache, packages);
    const tree = store.find(graph) ?? (await this.installer.fill(graph, packages.folder).then(() => store.find(graph)));
    if (tree === undefined) throw new Error('Packages were removed from the cache while they were being installed');
    return tree;
  }

  /** A power cut or a cleaning tool may have harmed an entry since the last command. Each is looked at once. */
  private async removeDamaged(keys: string[]): Promise<boolean> {
    let isDamaged = false;
    for (const key of keys.filter((each) => !this.looked.has(each))) {
      if (this.cache.use(key) && !(await this.cache.checkUnchanged(key))) isDamaged = true;
      this.looked.add(key);
    }
    return isDamaged;
  }

  /** Under `namespaces` the packages are read-only. */
  private async checkPackages({ all }: PackageTree): Promise<void> {
    if (this.confinement === 'namespaces') return;
    let isUnchanged = true;
    for (const { key } of all) isUnchanged = (await this.cache.checkUnchanged(key)) && isUnchanged;
    if (isUnchanged) return;
    this.compiler.forgetAll();
    throw new UnexplainedFailure('It changed the installed packages.');
  }

  /** With packages of its own, no other build can spoil this one, and what it does to them harms no other. */
  private async compileApart(graph: PackageGraph, job: ViteJob): Promise<Snapshot> {
    const packages = new FolderCache(await makeWorkFolder());
    const compiler = new SiteCompiler({ confinement: this.confinement, packages: packages.entries }, false);
    try {
      return await compiler.compile(await this.assemble(graph, packages), job, '');
    } finally {
      await removeFolder(packages.folder);
    }
  }
}

/** Builds on this machine. It starts nothing until a project needs Vite. */
export function localSiteBuilder(options: LocalSiteOptions): SiteBuilder {
  const { blobs, cacheDir, registry, confinement, keepsSpares = true } = options;
  let builds: Promise<LocalBuilds> | undefined;

  async function open(): Promise<LocalBuilds> {
    const [chosen] = await Promise.all([confinement ?? bestConfinement(), removeAbandonedWorkFolders()]);
    const cache = new FolderCache(join(cacheDir, 'packages'));
    checkRunsPrograms(cache.folder);
    return new LocalBuilds(cache, registry, chosen, keepsSpares);
  }

  async function install(list: PackageList): Promise<Toolchain> {
    builds ??= open().catch((error: unknown) => {
      builds = undefined;
      throw error;
    });
    return (await builds).install(list);
  }

  return {
    build: (files, prefix) => buildSite(blobs.sites, install, files, prefix),
    forget: async (prefix) => (await builds)?.compiler.forget(prefix),
    close: async () => (await builds)?.close(),
  };
}

import { totalmem } from 'node:os';
import pLimit from 'p-limit';
import type { Files } from '../../../core/site.js';
import { type Bundle, entryFile } from '../bundles/bundle.js';
import { type SharedBundles, withBundle } from '../bundles/shared-bundles.js';
import type { PackageTree } from '../install/package-tree.js';
import type { ViteJob } from '../plan-build.js';
import type { Snapshot } from '../snapshot.js';
import { reuseKey } from './reuse-key.js';
import { SandboxPool } from './sandbox-pool.js';
import { type SandboxSettings, ViteSandbox } from './vite-sandbox.js';
import { toolsKey, warmUpProject } from './warm-up-project.js';

/** One for each 2 GB of memory. */
const MAX_IDLE_SANDBOXES: number = Math.min(32, Math.max(4, Math.floor(totalmem() / 2 ** 31)));
const MAX_SPARES = 2;
/** A warm-up shows no page, so the files of its bundles need not exist. */
const WARM_UP_ENTRIES: Bundle['entries'] = Object.fromEntries(
  ['react', 'react/jsx-dev-runtime', 'vue'].map((entry) => [
    entry,
    { file: entryFile(entry), needsInterop: entry !== 'vue' },
  ]),
);

/**
 * Keeps builds from waiting for Node and Vite to load. An episode keeps its process between builds. A spare one, which
 * has run only a project of ours, waits for the next episode. One more makes the shared bundles.
 */
export class SiteCompiler {
  private readonly episodes = new SandboxPool(MAX_IDLE_SANDBOXES);
  private readonly spares = new SandboxPool(MAX_SPARES);
  private readonly bundlers = new SandboxPool(1);
  private readonly bundling = pLimit(1);
  private readonly toolsSeen = new Set<string>();
  private isClosed = false;

  constructor(
    private readonly settings: SandboxSettings,
    /** Whether a process may outlast its build. */
    private readonly keepsProcesses: boolean,
    private readonly keepsSpares: boolean = keepsProcesses,
  ) {}

  /** Builds with one `prefix` are one episode's. */
  async compile(tree: PackageTree, job: ViteJob, prefix: string, bundles?: SharedBundles): Promise<Snapshot> {
    const configuration = this.keepsProcesses ? reuseKey(job) : undefined;
    const key = `${prefix}\0${configuration}\0${[...tree.top.values()].map((each) => each.key).join()}`;
    const used = await this.episodes.take(key);
    this.forget(prefix);
    const sandbox = used ?? (await this.spares.take(toolsKey(tree))) ?? (await ViteSandbox.start(this.settings, tree));
    try {
      const bundle = await bundles?.forProject(job.files, tree);
      if (!this.keepsProcesses) await this.bundlers.close();
      const snapshot = await sandbox.compile(tree, job, bundle?.entries);
      if (configuration !== undefined) this.episodes.keep(key, Promise.resolve(sandbox));
      else if (this.keepsProcesses) this.episodes.discard(Promise.resolve(sandbox));
      else await sandbox.close();
      return bundle === undefined ? snapshot : withBundle(snapshot, bundle);
    } catch (error) {
      await sandbox.close();
      throw error;
    } finally {
      if (used === undefined && this.keepsSpares) this.prepareSpare(tree);
    }
  }

  /** For `SharedBundles`. */
  compileOwn(tree: PackageTree, files: Files): Promise<Snapshot> {
    return this.bundling(async () => {
      const key = tree.top.get('vite')?.key ?? '';
      const sandbox = (await this.bundlers.take(key)) ?? (await ViteSandbox.start(this.settings, tree));
      try {
        const snapshot = await sandbox.compileOwn(tree, files);
        this.bundlers.keep(key, Promise.resolve(sandbox));
        return snapshot;
      } catch (error) {
        await sandbox.close();
        throw error;
      }
    });
  }

  /** Ends the process of an episode. */
  forget(prefix: string): void {
    this.episodes.retireUnder(`${prefix}\0`);
  }

  /** Ends every process that waits, since it may have loaded packages that can't be trusted. */
  forgetAll(): void {
    for (const pool of [this.episodes, this.spares, this.bundlers]) pool.retireUnder('');
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([this.episodes.close(), this.spares.close(), this.bundlers.close()]);
  }

  /** Only for tools that have come up twice, as a single build has no use for a spare. */
  private prepareSpare(tree: PackageTree): void {
    const key = toolsKey(tree);
    const isCommon = this.toolsSeen.has(key);
    this.toolsSeen.add(key);
    if (!isCommon || this.isClosed || this.spares.has(key)) return;
    const starting = ViteSandbox.start(this.settings, tree).then((sandbox) => {
      sandbox.warmUp(tree, warmUpProject(tree), WARM_UP_ENTRIES);
      return sandbox;
    });
    this.spares.keep(key, starting);
  }
}

import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { configuredRegistry } from '../../../lib/local/npm-registry.js';
import { FolderCache } from '../../../lib/platform/sites/install/folder-cache.js';
import { Installer } from '../../../lib/platform/sites/install/installer.js';
import { listKey, type PackageGraph } from '../../../lib/platform/sites/install/package-graph.js';
import { PackageStore } from '../../../lib/platform/sites/install/package-store.js';
import { unusedTools } from '../../../lib/platform/sites/install/unused-tools.js';
import { localSiteBuilder, type LocalSiteOptions } from '../../../lib/platform/sites/local-site-builder.js';
import { openSite } from '../../../lib/platform/sites/open-site.js';
import { planBuild } from '../../../lib/platform/sites/plan-build.js';
import { bestConfinement, type Confinement } from '../../../lib/platform/sites/sandbox/confinement.js';
import { FolderBlobs } from '../../../lib/platform/store/folder-blobs.js';
import type { Files } from './fixtures/project.js';

const CACHE_DIR = resolve('.cache/test-sites');
export const REGISTRY = configuredRegistry(process.env, process.cwd());
/** Those that this machine offers. */
export const CONFINEMENTS: Confinement[] = [...new Set([await bestConfinement(), 'permissions' as const])];

export async function installed(dependencies: Record<string, string>, cacheDir: string, registry: string) {
  const cache = new FolderCache(join(cacheDir, 'packages'));
  const installer = new Installer(cache.folder, registry);
  try {
    const graph = await installer.resolve({ dependencies, unused: [] });
    await installer.fill(graph, cache.folder);
    return { graph, cache, tree: new PackageStore(cache).find(graph)! };
  } finally {
    await installer.close();
  }
}

/** The packages that a project got when it was built. */
export function packagesOf(files: Files) {
  const plan = planBuild(files);
  if (plan.kind !== 'vite') throw new Error('The project needs no packages');
  const { dependencies, job } = plan;
  const key = listKey({ dependencies, unused: unusedTools(dependencies, job.files) }, REGISTRY);
  const cache = new FolderCache(join(CACHE_DIR, 'packages'));
  return { key, cache, graph: JSON.parse(readFileSync(join(cache.pathOf(key), 'graph.json'), 'utf8')) as PackageGraph };
}

/** A builder with a store of its own. */
export function openTestBuilder(options: Partial<LocalSiteOptions> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'iwb-sites-'));
  const sites = new FolderBlobs(join(folder, 'sites'));
  const builder = localSiteBuilder({ blobs: { sites }, cacheDir: CACHE_DIR, registry: REGISTRY, ...options });
  let episodes = 0;
  const build = (files: Files, prefix = `episode-${episodes++}/`) => builder.build(files, prefix);

  async function site(files: Files, prefix?: string) {
    const result = await build(files, prefix);
    if (!result.ok) throw new Error(result.errors.join('\n'));
    return openSite(sites, result.site);
  }

  return {
    folder,
    sites,
    build,
    site,
    async served(files: Files, url: string, prefix?: string) {
      const { body } = await (await site(files, prefix))({ method: 'GET', url, headers: {} });
      return Buffer.from(body).toString();
    },
    async refusal(files: Files) {
      const result = await build(files);
      return result.ok ? 'It was built.' : `${result.stage}: ${result.errors.join('\n')}`;
    },
    async close() {
      await builder.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

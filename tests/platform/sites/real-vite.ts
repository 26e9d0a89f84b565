import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tarballKey } from '../../../lib/platform/sites/install/package-graph.js';
import { unpack } from '../../../lib/platform/sites/install/tarball.js';
import { WORKER_FLAGS } from '../../../lib/platform/sites/sandbox/worker-process.js';
import type { SiteHost } from '../../../lib/platform/sites/site-host.js';
import type { Project } from './fixtures/project.js';
import { packagesOf } from './test-builder.js';

/** A page may not reach loopback, so Vite's own client gets a socket that stays silent. */
const SILENT_SOCKET = 'const WebSocket = class extends EventTarget { send() {} };';

/** The project on disk, under its packages as npm lays them out: one flat folder, with no links. */
function layOut({ files, folder = '.' }: Project, scratch: string) {
  const { key, graph, cache } = packagesOf(files);
  const packages = join(scratch, key);
  if (!existsSync(packages)) {
    for (const [place, source] of Object.entries(graph)) {
      mkdirSync(join(packages, place), { recursive: true });
      unpack(readFileSync(join(cache.pathOf(tarballKey(source)), 'package.tgz')), join(packages, place));
    }
  }
  const top = mkdtempSync(join(packages, 'project-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), text);
  }
  mkdirSync(join(top, folder, 'node_modules'));
  return { cwd: join(top, folder), vite: join(packages, 'node_modules/vite/bin/vite.js') };
}

function proxyTo(origin: string): SiteHost {
  return async ({ method, url, headers }) => {
    const response = await fetch(origin + url, { method, headers: { accept: headers.accept ?? '*/*' } });
    const start = Buffer.from(url.endsWith('/@vite/client') ? SILENT_SOCKET : '');
    return {
      status: response.status,
      headers: { 'content-type': response.headers.get('content-type') ?? 'text/plain' },
      body: Buffer.concat([start, Buffer.from(await response.arrayBuffer())]),
      ...(response.status === 500 && { buildError: `Vite could not serve ${url}` }),
    };
  };
}

/** Runs the `vite` command as a person would, on a project that we have built. Undefined if it does not start. */
export async function withRealVite<Result>(
  project: Project,
  scratch: string,
  use: (site: SiteHost, path: string) => Promise<Result>,
) {
  const { cwd, vite } = layOut(project, scratch);
  const flags = ['--host', '127.0.0.1', '--port', String(20_000 + (process.pid % 10_000))];
  const env = { PATH: process.env.PATH, NO_COLOR: '1', BROWSER: 'none' };
  const child = spawn(process.execPath, [...WORKER_FLAGS, vite, ...(project.viteArguments ?? []), ...flags], {
    cwd,
    env,
  });
  const exited = once(child, 'exit');
  child.stderr.resume();
  const origin = await new Promise<string | undefined>((resolve) => {
    child.stdout.on('data', (text) => {
      const address = /http:\/\/(?:127\.0\.0\.1|localhost):(\d+)/.exec(String(text));
      if (address) resolve(`http://127.0.0.1:${address[1]}`);
    });
    void exited.then(() => resolve(undefined));
  });
  if (origin === undefined) return undefined;
  try {
    const first = await fetch(origin + (project.path ?? '/'), { headers: { accept: 'text/html' } });
    await first.arrayBuffer();
    return await use(proxyTo(origin), first.url.slice(origin.length));
  } catch (error) {
    // Some mistakes in a configuration end Vite just after it has started.
    if ((await Promise.race([exited, new Promise((resolve) => setTimeout(resolve, 1000))])) === undefined) throw error;
    return undefined;
  } finally {
    child.kill('SIGKILL');
    await exited;
  }
}

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { episodeSummaries } from '../../lib/benchmarks/interactweb/records/episode-log.js';
import { packageFile } from '../../lib/core/package-files.js';
import { openLocalStore } from '../../lib/local/local-store.js';
import { BROWSER_PACKAGES } from '../../lib/platform/browser/package-assets.js';
import { WORKER_FLAGS } from '../../lib/platform/sites/sandbox/worker-process.js';
import { NODE_BUNDLE } from '../../lib/stack/assets/node-bundle.js';
import { startModelServer } from '../support/model-server.js';
import { castScript, FULL_EPISODE, FULL_EPISODE_CALLS, listTask, repliesSoFar } from '../support/scripted-episode.js';
import { SETTINGS } from './harness.js';

/** Unbundled, each life would spend most of its time loading modules. It lies in the package, to find iwb's files. */
async function bundledPlayer() {
  const cache = packageFile('node_modules', '.cache');
  await mkdir(cache, { recursive: true });
  const outdir = await mkdtemp(join(cache, 'iwb-player-'));
  onTestFinished(() => rm(outdir, { recursive: true }));
  await build({
    ...NODE_BUNDLE,
    entryPoints: [join(import.meta.dirname, 'dying-player.mjs')],
    outdir,
    outExtension: { '.js': '.mjs' },
    external: [...BROWSER_PACKAGES, 'esbuild', 'level', '@aws-sdk/*', '@anthropic-ai/*'],
    logLevel: 'error',
  });
  return join(outdir, 'dying-player.mjs');
}

test(
  'a run killed at every state boundary, and in a call, pays again only for that call',
  { timeout: 400_000 },
  async () => {
    const folder = await mkdtemp(join(tmpdir(), 'iwb-killed-'));
    let player: ChildProcess;
    let killedInCall = false;
    const models = await startModelServer((request) => {
      if (request.model === 'judge' && repliesSoFar(request) === 1 && !killedInCall)
        killedInCall = player.kill('SIGKILL');
      return castScript(FULL_EPISODE)(request);
    });
    onTestFinished(async () => {
      await models.close();
      await rm(folder, { recursive: true, force: true });
    });
    await writeFile(
      join(folder, 'job.json'),
      JSON.stringify({ url: models.url, task: listTask(), settings: SETTINGS }),
    );

    const script = await bundledPlayer();
    let exit: unknown[] = [];
    for (let lives = 0; lives < 30 && exit[0] !== 0; lives++) {
      player = spawn(process.execPath, [...WORKER_FLAGS, script, folder], { stdio: 'inherit' });
      exit = await once(player, 'exit');
      expect([0, null]).toContain(exit[0]);
    }

    const boundaries = (await readFile(join(folder, 'boundaries'), 'utf8')).trim().split('\n');
    expect(boundaries.map((line) => line.split(' ')[0]).join(' ')).toBe(
      'Plan Persona Decide Persona Decide Build Verify Decide Build Verify Decide Build Grade Analyse Record',
    );
    expect(models.requests).toHaveLength(FULL_EPISODE_CALLS + 1);
    const { store, close } = await openLocalStore(join(folder, 'data'));
    const run = (await store.runs.get('killed'))!;
    expect(run.state).toBe('done');
    expect(await episodeSummaries(store).get(run.uid, 0)).toMatchObject({
      score: { tcr: 0.75 },
      activity: { turns: 4 },
    });
    expect(await store.meter.read(run)).toMatchObject({ usd: 0.1, counts: { FAIL: 1, RUNNING: 0 } });
    await close();
  },
);

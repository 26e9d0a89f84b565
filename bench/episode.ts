// The harness's own time, memory and storage for each kind of episode, with models that answer at once.
import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { episodeLog } from '../lib/benchmarks/interactweb/records/episode-log.js';
import type { InteractWebRun } from '../lib/benchmarks/interactweb/rules/settings.js';
import { packageFile } from '../lib/core/package-files.js';
import { episodePath } from '../lib/engine/records/paths.js';
import { itemBytes } from '../lib/local/item-limit.js';
import { openSite } from '../lib/platform/sites/open-site.js';
import type { SiteHost } from '../lib/platform/sites/site-host.js';
import { listTask } from '../tests/support/scripted-episode.js';
import { bareBrowserSeconds } from './bare-browser.js';
import { BROWSER_PARTS, browserSeconds } from './browser-time.js';
import { chosenKinds, episodeScript, type SiteKind } from './episode-kinds.js';
import { originalWay } from './original-way.js';
import { withPeakMemory } from './peak-memory.js';
import { median, openRig, printRow, type Rig } from './rig.js';

type Seconds = Record<string, number>;

const SAMPLES = 5;
const STATES: readonly string[] = ['Build', 'Verify', 'Grade'];
const CROWDED_KINDS: readonly string[] = ['everyday', 'reference'];
const CROWD = { episodes: 8, atOnce: 4 } as const;

const inSeconds = (value: number = 0): string => `${value.toFixed(2)} s`;

async function playChecked(rig: Rig, episodes: number): Promise<{ run: InteractWebRun; seconds: number }> {
  const played = await rig.play(episodes, { concurrency: CROWD.atOnce });
  const wrong = (await rig.episodesOf(played.run)).find(({ score }) => score?.tcrStrict !== 0.75);
  if (wrong) throw new Error(`An episode did not play as written: ${JSON.stringify(wrong)}`);
  return played;
}

/** From the start of a new process to its end. */
async function commandSeconds(rig: Rig): Promise<number> {
  await writeFile(join(rig.dataDir, 'task.jsonl'), JSON.stringify(listTask()));
  const args =
    '--data-dir . run --tasks task.jsonl --builder builder --user client --copilot copilot --judge judge --analyst none --network none';
  const startedAt = performance.now();
  await promisify(execFile)(process.execPath, [packageFile('dist/bin/iwb.js'), ...args.split(' ')], {
    cwd: rig.dataDir,
    env: { ...process.env, ...rig.env },
  });
  return (performance.now() - startedAt) / 1000;
}

async function storedMegabytes(rig: Rig, run: InteractWebRun): Promise<number> {
  const { table, blobs } = rig.services.store;
  const path = episodePath(run.uid, 0);
  let bytes = 0;
  for await (const item of table.query(path)) bytes += itemBytes(item);
  for (const store of [blobs.data, blobs.sites]) {
    for await (const key of store.list(`${path}/`)) bytes += (await store.get(key))?.length ?? 0;
  }
  return bytes / 1e6;
}

async function gradedSite({ services: { store } }: Rig, run: InteractWebRun): Promise<SiteHost> {
  const build = await episodeLog(store, run, 0).get('finalBuild');
  if (!build?.ok) throw new Error('The episode built no site');
  return openSite(store.blobs.sites, build.site);
}

/**
 * Each kind starts with an empty data folder. Gives the median seconds of the episodes after the first, and those of
 * their builds and bare browser work alone.
 */
async function measure(kind: SiteKind, isCrowded: boolean): Promise<{ ours: number; floor: number }> {
  let current: Seconds = {};
  const rig = await openRig(episodeScript(kind), {
    async wrapHandler({ name, run }) {
      const startedAt = performance.now();
      const result = await run();
      const state = STATES.includes(name) ? name : 'other states';
      current[state] = (current[state] ?? 0) + (performance.now() - startedAt) / 1000;
      return result;
    },
  });
  try {
    const samples: Seconds[] = [];
    const runs: InteractWebRun[] = [];
    for (let episode = 0; episode <= SAMPLES; episode++) {
      current = {};
      const { run, seconds } = await playChecked(rig, 1);
      samples.push({ ...current, total: seconds });
      runs.push(run);
    }
    const [first, ...later] = samples;
    const medianOf = (state: string): number => median(later.map((sample) => sample[state] ?? 0));
    printRow('  iwb', 'first episode', `median of ${SAMPLES}`);
    for (const state of [...STATES, 'other states', 'total']) {
      printRow(`    ${state}`, inSeconds(first?.[state]), inSeconds(medianOf(state)));
    }
    const firstRun = runs[0] as InteractWebRun;
    const bare = await bareBrowserSeconds(await gradedSite(rig, firstRun), SAMPLES);
    printRow('  Its loads, inputs and pictures by a bare script', '', inSeconds(bare));
    const inBrowser = await browserSeconds(rig.services.browser, () => playChecked(rig, 1));
    printRow('  In the browser, in one more episode');
    for (const part of BROWSER_PARTS) printRow(`    ${part}`, inSeconds(inBrowser[part]));
    printRow('  Stored for an episode', `${(await storedMegabytes(rig, firstRun)).toFixed(2)} MB`);
    if (isCrowded) {
      const [{ seconds }, peak] = await withPeakMemory(() => playChecked(rig, CROWD.episodes));
      printRow('  Four at once, for each episode', inSeconds(seconds / CROWD.episodes));
      printRow('  Four at once, peak memory of all processes', `${peak.toFixed(0)} MB`);
      printRow('  A whole command with one episode', inSeconds(await commandSeconds(rig)));
    }
    return { ours: medianOf('total'), floor: medianOf('Build') + bare };
  } finally {
    await rig.close();
  }
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const [name, kind] of chosenKinds()) {
  console.log(`\n${name} (the machine's load is ${loadavg()[0]?.toFixed(1)})`);
  const { ours, floor } = await measure(kind, CROWDED_KINDS.includes(name));
  const original = await originalWay(kind(0).files);
  const total = Object.values(original).reduce((sum, part) => sum + part, 0);
  console.log("  The original's way");
  for (const [phase, value] of Object.entries({ ...original, total })) printRow(`    ${phase}`, inSeconds(value));
  printRow("  Times less than the original's way", (total / ours).toFixed(1));
  printRow('  The same for the builds and the bare script', (total / floor).toFixed(1));
}

import { randomBytes } from 'node:crypto';
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { packTar, unpackTar } from 'modern-tar';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createApp } from '../../../lib/api/app.js';
import { createSitesApp } from '../../../lib/api/sharing/sites-app.js';
import { episodeLog } from '../../../lib/benchmarks/interactweb/records/episode-log.js';
import { importBundle, namesUnder } from '../../../lib/cli/bundles/import-bundle.js';
import { readBundle } from '../../../lib/cli/bundles/read-bundle.js';
import { importResults } from '../../../lib/cli/interactweb/original/import-results.js';
import { writeResults } from '../../../lib/cli/interactweb/original/write-results.js';
import { Client } from '../../../lib/client/index.js';
import { CHECKSUM_FILE, nextChecksum } from '../../../lib/engine/bundles/format.js';
import { taskSetStore } from '../../../lib/benchmarks/interactweb/records/task-set-store.js';
import { openLocalStack } from '../../../lib/local/local-stack.js';
import { packJson } from '../../../lib/platform/store/content.js';
import { runCli } from '../../support/cli.js';

// Stored by the release: "stopped" is over its budget and has a review and a link, "regraded" has ERRORs,
// and "pages" is a run of Interaction2Code.
const STORED = join(import.meta.dirname, '../../release/fixtures/data-folder');
const RUNS = ['stopped', 'regraded', 'pages'];
const LAMBDA_REPLY_BYTES = 6_000_000;
const LARGE = randomBytes(6_500_000);

type Files = Map<string, Uint8Array>;
let folder: string;
let from: Awaited<ReturnType<typeof open>>;
let to: Awaited<ReturnType<typeof open>>;
let scored: number;
let stopped: Files;

/** With a deployed stack's keys and limits. */
async function open(dataDir: string) {
  const stack = await openLocalStack({ dataDir, env: {} });
  const app = createApp(stack.services, { localKey: 'owner', siteOrigin: 'http://sites.invalid' });
  const fetch = async (request: Request) => {
    const response = await app.fetch(request);
    expect((await response.clone().arrayBuffer()).byteLength).toBeLessThan(LAMBDA_REPLY_BYTES);
    return response;
  };
  const clientOf = (key: string) => new Client({ url: 'http://api.invalid', key, fetch, retries: 0 });
  return { ...stack, dataDir, store: stack.services.store, clientOf, client: clientOf('owner') };
}

async function saved(bytes: Uint8Array) {
  const file = join(folder, `${randomBytes(4).toString('hex')}.iwb`);
  await writeFile(file, bytes);
  return file;
}

const download = async (client: Client, ...runs: string[]) =>
  Buffer.from(await new Response(client.bundles.download(runs)).arrayBuffer());
const bring = async (bytes: Uint8Array, name?: string, client = to.client) =>
  importBundle(client, await saved(bytes), { chooseNames: namesUnder(name) });
const filesOf = async (bundle: Uint8Array): Promise<Files> =>
  new Map((await unpackTar(gunzipSync(bundle))).map(({ header, data }) => [header.name, data!]));
const packed = async (files: Files) =>
  gzipSync(await packTar([...files].map(([name, body]) => ({ header: { name, size: body.length }, body }))));

/** As someone who has read the format would write it: changed, with a checksum that fits. */
async function rewritten(change: (files: Files) => unknown, original = stopped) {
  const files = new Map(original);
  files.delete(CHECKSUM_FILE);
  change(files);
  let checksum = '';
  for (const [path, body] of files) checksum = await nextChecksum(checksum, { path, body });
  return packed(files.set(CHECKSUM_FILE, Buffer.from(checksum)));
}

const pathLike = (files: Files, part: string) => [...files.keys()].find((path) => path.includes(part))!;
const editing = (part: string, edit: (json: any) => unknown) => (files: Files) => {
  const json = JSON.parse(Buffer.from(files.get(pathLike(files, part))!).toString());
  edit(json);
  files.set(pathLike(files, part), Buffer.from(JSON.stringify(json)));
};
const withoutUids = (value: unknown) => JSON.parse(JSON.stringify(value).replace(/runs\/[0-9a-f]{24}/g, ''));

async function holdings() {
  const uids = await readdir(join(to.dataDir, 'data', 'runs'));
  return { runs: (await to.client.runs()).length, uids: uids.toSorted() };
}

async function pageAt({ services }: typeof to, { url }: { url: string }) {
  const sites = createSitesApp(services);
  const cookie = (await sites.request(url)).headers.getSetCookie().map((one) => one.split(';')[0]);
  const response = await sites.request('http://sites.invalid/', { headers: { cookie: cookie.join('; ') } });
  expect(response.status).toBe(200);
  return response.text();
}

const iwb = (...words: string[]) => runCli(words, { cwd: folder });

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'iwb-bundles-'));
  await cp(STORED, join(folder, 'from'), { recursive: true });
  [from, to] = await Promise.all([open(join(folder, 'from')), open(join(folder, 'to'))]);
  scored = (await from.client.episodes('stopped')).find(({ tcr }) => tcr !== null)!.index;
  await from.client.i2c.rate('pages', { episode: 0, interaction: 1 }, { failure: 0, usable: true });
  const log = episodeLog(from.store, (await from.store.runs.get('stopped'))!, scored);
  await log.put('awaiting', { seat: 'builder', turn: 1, generation: 1, since: 0, claimed: true, token: 'TASK-TOKEN' });
  await log.put('output', 'Built it.');
  await from.store.runs.change('stopped', (run) => ({ ...run, tags: { commit: 'abc' } }));
  stopped = await filesOf(await download(from.client, 'stopped'));
  await bring(await download(from.client, ...RUNS));
});

afterAll(async () => {
  await Promise.all([from.close(), to.close()]);
  await rm(folder, { recursive: true });
});

describe('an imported bundle', () => {
  it.each(RUNS)('gives the state, settings and cost of %s', async (name) => {
    const {
      createdAt: _created,
      finishedAt: _finished,
      stopMessage: _stop,
      origin,
      ...same
    } = await from.client.run(name);
    expect(same.costUsd).toBeGreaterThan(0);
    expect(await to.client.run(name)).toMatchObject({
      ...same,
      origin: { kind: 'imported', bundled: { run: name, kind: origin.kind } },
    });
    expect(await to.client.runSpend(name)).toEqual(await from.client.runSpend(name));
  });

  it('gives the same figures, reviews, episodes, calls, screenshots and sites', async () => {
    const read = async (side: typeof to) => {
      const { client } = side;
      const { builders, reviews } = await client.report('stopped');
      const detail = await client.episode('stopped', scored);
      const screenshot = await client.screenshot('stopped', scored, detail.slots[0]!.screenshot!);
      return withoutUids({
        builders: builders.map(({ marks: _marks, ...figures }) => figures),
        reviews,
        detail,
        episodes: await client.episodes('stopped'),
        calls: await client.calls('stopped', scored),
        messages: await client.messages('stopped', scored),
        files: await client.files('stopped', scored),
        screenshot: Buffer.from(await screenshot.arrayBuffer()).toString('base64'),
        page: await pageAt(side, await client.siteUrl('stopped', scored)),
      });
    };
    const before = await read(from);
    expect(before.reviews).toHaveLength(1);
    expect(await read(to)).toEqual(before);
  });

  it("gives Interaction2Code's figures, ratings, images and pages", async () => {
    const place = { episode: 0, interaction: 1 };
    const read = async (side: typeof to) => {
      const { i2c } = side.client;
      const detail = await i2c.result('pages', place);
      const images = detail.images.map(async (name) => (await i2c.image('pages', place, name)).size);
      const page = await pageAt(side, await i2c.siteUrl('pages', place));
      return [await i2c.report('pages'), await i2c.evaluation('pages'), detail, await Promise.all(images), page];
    };
    expect(await read(to)).toEqual(await read(from));
  });

  it('has its own copy of every file, one larger than a request too, beside its source', async () => {
    const [copy] = await bring(await packed(stopped), 'copy');
    const log = episodeLog(to.store, (await to.store.runs.get(copy!.run))!, scored);
    const name = (await log.putScreenshot(LARGE)).split('/').at(-1)!;
    await bring(await download(to.client, 'copy'), 'second');
    await to.client.deleteRun('copy');
    const second = episodeLog(to.store, (await to.store.runs.get('second'))!, scored);
    expect(LARGE.equals(await second.screenshot(`${second.path}/screenshots/${name}`))).toBe(true);
    expect(await to.client.files('second', scored)).toEqual(await from.client.files('stopped', scored));
    expect((await to.client.run('second')).origin).toMatchObject({ bundled: { run: 'stopped', kind: 'played' } });
  });

  it('keeps a listed plan, frozen settings and aliases, which a capped key does not inherit', async () => {
    const settings = { model: 'dear', api: 'chat', extra: { n: 100 }, prompt: null } as const;
    const unset = { reasoning_effort: null, temperature: null, seed: null, max_tokens: null, thinking_tokens: null };
    const run = (await from.store.runs.get('regraded')) as any;
    const plan = await taskSetStore(from.store).planOf(run);
    const listed = Array.from({ length: plan.size }, (_, index) => plan.at(index));
    const version = await taskSetStore(from.store).putPlanVersion(run.uid, listed);
    const frozen = { models: { judge: { judge: { ...settings, ...unset } } }, aliases: { judge: { model: 'dear' } } };
    await from.store.runs.change('regraded', () => ({
      ...run,
      plan: { ...run.plan, listed: true, version },
      settings: { ...run.settings, ...frozen },
    }));
    await bring(await download(from.client, 'regraded'), 'frozen');
    expect(await to.store.runs.get('frozen')).toMatchObject({ plan: { version }, settings: frozen });
    expect(await to.client.episodes('frozen')).toEqual(await from.client.episodes('regraded'));

    const capped = to.clientOf((await to.client.addKey({ name: 'ann', role: 'runner', capUsd: 1 })).key);
    await to.client.changePrices({ dear: { input: 1, output: 1 } });
    await expect(capped.estimateRegrade('frozen', { judge: 'judge' })).rejects.toThrow('judge has none');
  });

  it('is not pooled with another copy of itself', async () => {
    await bring(await packed(stopped), 'twin');
    await expect(to.client.reportWith(['stopped', 'twin'], { pool: true })).rejects.toThrow('would count twice');
  });

  it('holds no link, task token or key', async () => {
    const text = Buffer.concat([...stopped.values()]).toString('latin1');
    const [link] = await from.client.links('stopped');
    for (const secret of ['TASK-TOKEN', link!.id, 'iwb_']) expect(text).not.toContain(secret);
    expect(await to.client.links('stopped')).toEqual([]);
  });
});

describe('a bundle is refused, and leaves nothing behind,', () => {
  const episode = () => `${String(scored).padStart(6, '0')}/episode.json`;
  const adding = (path: string) => (files: Files) => files.set(path, Buffer.from('{}'));
  const grading = (homeScreenshot: unknown) => (files: Files) =>
    editing(episode(), ({ records }) => Object.assign(records.grade, { homeScreenshot }))(files);

  it.each<[string, string, (files: Files) => unknown]>([
    ['a path that leaves it', 'could leave', adding('runs/stopped/../../x')],
    ['an absolute path', 'could leave', adding('/tmp/x')],
    ['a newer version', 'upgrade iwb', editing('bundle.json', (index) => index.version++)],
    ['a run of a newer iwb', 'upgrade iwb', editing('run.json', (run) => run.format++)],
    ['an unknown benchmark', 'upgrade it', editing('run.json', (run) => (run.benchmark = 'other'))],
    ['settings that would break the list of runs', 'judge', editing('run.json', (run) => delete run.settings.judge)],
    ["a plan's name that is a path", 'plan.version', editing('run.json', (run) => (run.plan.version = '/../x'))],
    ['a block of summaries', 'no place', adding('runs/stopped/data/summary-blocks/000000.json')],
    ['an episode beyond its plan', 'no place', adding('runs/stopped/episodes/000099/data/x')],
    ['a link', 'no place', editing('/records/', (records) => (records['link/1'] = {}))],
    ['a task token', 'no place', editing('episode.json', ({ records }) => (records.awaiting = {}))],
    ["another run's file", 'outside its run', grading(`runs/${'0'.repeat(24)}/episodes/000000/x.jpg`)],
    ['a shared file as a screenshot', 'outside its run', grading('task-sets/x.json.gz')],
    ['a key inside a list', 'outside its run', grading(['task-sets/x.json.gz'])],
    ['only the hash of a task set that is here', 'lacks shared/', (files) => files.delete(pathLike(files, 'shared/'))],
    ['missing episodes', 'lacks 3 of', editing('run.json', (run) => (run.state = 'done'))],
    [
      'other tasks under a hash',
      "don't have that hash",
      (files) => files.set(pathLike(files, 'shared/'), packJson({ format: 1, items: [] })),
    ],
  ])('with %s', async (_what, words, change) => {
    const before = await holdings();
    await expect(bring(await rewritten(change), 'bad')).rejects.toThrow(words);
    expect(await holdings()).toEqual(before);
  });

  it('with other content under the hash of an upload, though its first run is sound', async () => {
    const [before, files] = [await holdings(), await filesOf(await download(from.client, 'stopped', 'pages'))];
    const planted = await rewritten((all) => all.set(pathLike(all, 'i2c-uploads/'), Buffer.from('x')), files);
    await expect(bring(planted, 'bad')).rejects.toThrow("doesn't have that hash");
    expect(await holdings()).toEqual(before);
  });

  it('when it is cut or has a byte changed, anywhere', async () => {
    const whole = await download(from.client, 'pages');
    const read = async (bytes: Uint8Array) => {
      for await (const _ of readBundle(await saved(bytes)));
    };
    for (const at of [0, 30, 500, whole.length >> 1, whole.length - 40, whole.length - 5, whole.length - 1]) {
      await expect(read(whole.subarray(0, at))).rejects.toThrow(/cut short|not a bundle/);
      await expect(read(whole.map((byte, place) => (place === at ? ~byte : byte)))).rejects.toThrow(/altered|not a/);
    }
    const repacked = new Map(stopped);
    editing('run.json', (run) => (run.spentUsd = 0))(repacked);
    await expect(read(await packed(repacked))).rejects.toThrow('checksum does not match');
  });

  it('when its name is taken, or the key may only read', async () => {
    await expect(bring(await packed(stopped))).rejects.toThrow('already a run named "stopped"');
    const viewer = to.clientOf((await to.client.addKey({ name: 'vic', role: 'viewer' })).key);
    await expect(bring(await packed(stopped), 'bad', viewer)).rejects.toMatchObject({ status: 403 });
  });
});

it('gives a viewer or a link no bundle of private tasks, also once they are imported', async () => {
  const { taskSet } = await from.client.run('stopped');
  const lines = (await taskSetStore(from.store).get(taskSet.hash)).map((task) => JSON.stringify(task));
  const { hash } = await to.client.uploadTasks('secret', lines.join('\n'));
  const keys = [await to.client.addKey({ name: 'val', role: 'viewer' }), await to.client.addLink('stopped')];
  const readers = keys.map(({ key }) => to.clientOf(key));
  for (const reader of readers) expect((await download(reader, 'stopped')).length).toBeGreaterThan(1000);
  await to.client.setTaskSetPrivate(hash, true);
  for (const reader of readers) await expect(download(reader, 'stopped')).rejects.toThrow('are private');
  expect((await download(to.client, 'stopped')).length).toBeGreaterThan(1000);
});

it('keeps private tasks private where they are imported, which takes an owner', async () => {
  const bundle = await download(to.client, 'stopped');
  const third = await open(join(folder, 'third'));
  onTestFinished(() => third.close());
  const member = async (role: 'runner' | 'viewer') =>
    third.clientOf((await third.client.addKey({ name: role, role })).key);
  const [runner, viewer] = [await member('runner'), await member('viewer')];
  await expect(bring(bundle, 'first', runner)).rejects.toThrow('ask an owner to import it');
  expect(await viewer.runs()).toEqual([]);

  const [first] = await bring(bundle, 'first', third.client);
  await bring(bundle, 'second', runner);
  await expect(viewer.episode('second', scored)).rejects.toThrow('are private');
  await third.client.setTaskSetPrivate(first!.taskSet.hash, false);
  expect(await viewer.episode('second', scored)).toHaveProperty('task');
});

it('is not written with a damaged file, which an import would refuse', async () => {
  const { path } = episodeLog(from.store, (await from.store.runs.get('stopped'))!, scored);
  const key = `${path}/files/cut.json.gz`;
  await from.store.blobs.data.put(key, packJson({}).subarray(0, 12));
  onTestFinished(() => rm(from.store.blobs.data.locate(key)));
  await expect(download(from.client, 'stopped')).rejects.toThrow('cut.json.gz is cut short');
});

it('shows no import that was cut off, and clears it away later', async () => {
  const before = await holdings();
  const run = JSON.parse(Buffer.from(stopped.get('runs/stopped/run.json')!).toString());
  const id = await to.client.bundles.beginImport({ name: 'cut', source: 'cut.iwb', run });
  await to.client.bundles.importFiles(id, [{ path: 'episodes/000000/data/x', size: 1, offset: 0, base64: 'eA==' }]);
  expect(await holdings()).toEqual({ ...before, uids: [...before.uids, id].toSorted() });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 2 * 3_600_000 });
  onTestFinished(() => void vi.useRealTimers());
  await to.client.bundles.discardImport(await to.client.bundles.beginImport({ name: 'cut', source: 'cut.iwb', run }));
  expect(await holdings()).toEqual(before);
});

it('is written and read by the commands', async () => {
  const [file, fresh] = [join(folder, 'new', 'study.iwb'), join(folder, 'fresh')];
  const exported = await iwb(
    'export',
    'stopped',
    'pages',
    '--format',
    'bundle',
    '--out',
    file,
    '--data-dir',
    from.dataDir,
  );
  expect(exported).toMatchObject({ code: 0, stdout: expect.stringContaining('Wrote 3 episodes') });
  const imported = await iwb('import', file, '--name', 'ours', '--data-dir', fresh);
  expect(imported.stdout).toMatch(/ours-stopped: over budget, 1 of 4 episodes finished, \$3.22[^]*ours-pages/);
  expect(imported.stdout).not.toContain('iwb resume');
  await writeFile(file, (await readFile(file)).subarray(0, 5000));
  expect(await iwb('import', file, '--data-dir', fresh)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cut short'),
  });
});

it('is compared with as a file, and leaves no run behind', async () => {
  const [one, several] = [await saved(await packed(stopped)), await saved(await download(from.client, ...RUNS))];
  const compare = (b: string) => iwb('compare', 'stopped', b, '--json', '--data-dir', to.dataDir);
  const before = await holdings();
  for (const b of [one, `${several}/stopped/builder`]) {
    expect(JSON.parse((await compare(b)).stdout)).toMatchObject({ tcr: { difference: 0, pairs: 1 } });
  }
  expect(await compare(several)).toMatchObject({ code: 2, stderr: expect.stringContaining('name one') });
  expect((await compare(`${one}/nobody`)).code).toBe(2);
  expect(await holdings()).toEqual(before);
});

it("keeps a run's cost through the original's folders", async () => {
  const { taskSet } = await from.client.run('stopped');
  const tasks = await taskSetStore(from.store).get(taskSet.hash);
  await writeResults(from.client, await from.client.run('stopped'), join(folder, 'out'));
  const { run } = await importResults(to.client, { folder: join(folder, 'out'), taskSet: { name: 't', tasks } });
  const ended = (await from.client.episodes('stopped')).filter(({ tcr }) => tcr !== null);
  expect(run.costUsd).toBeCloseTo(ended.reduce((sum, { costUsd }) => sum + costUsd!, 0));
});

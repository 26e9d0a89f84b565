import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Client } from '../../lib/client/client.js';
import { runCli, serveCli } from '../support/cli.js';
import { type ModelRequest, startModelServer } from '../support/model-server.js';
import { castScript, SUBMIT } from '../support/scripted-episode.js';

function verdicts({ text }: ModelRequest, passes: (slot: number) => boolean) {
  const lines = [...text.matchAll(/^ID (\d+) /gm)].map(
    ([, id]) => `[${passes(Number(id)) ? 'PASSED' : 'FAILED'} ID: ${id}] Reason: scripted.`,
  );
  return `${lines.join('\n')}\nAction: ANSWER; done`;
}

/** The slots that each site's defect breaks, in the order that the bakery's sites are graded in. */
const BROKEN: number[][] = [[], [3], [5], [3], [4], [6], [3]];
/** The first calibration also runs every check on every site. */
const WITH_THE_CHECKS_MS = 360_000;
const CENT_A_CALL = { input: 80, output: 100 };
const callsTo = (model: string) => models.requests.filter((request) => request.model === model).length;
const models = await startModelServer(
  castScript({
    // Its first call about the last site is refused.
    right: (request) =>
      callsTo('right') === BROKEN.length
        ? { status: 400, body: { error: { message: 'Bad request' } } }
        : verdicts(request, (slot) => !BROKEN.slice(0, callsTo('right')).at(-1)!.includes(slot)),
    careless: (request) => verdicts(request, (slot) => slot !== 0),
    builder: [SUBMIT],
  }),
);
const cwd = await mkdtemp(join(tmpdir(), 'iwb-calibrate-'));
const server = await serveCli({ cwd, env: { OPENAI_BASE_URL: models.url, OPENAI_API_KEY: 'sk-scripted' } });
const client = new Client(server);
await client.changePrices({ right: CENT_A_CALL, careless: CENT_A_CALL });
afterAll(async () => {
  await server.close();
  await models.close();
  await rm(cwd, { recursive: true, force: true });
});

const iwb = (line: string) => runCli([...line.split(' '), '--url', server.url], { cwd, env: { IWB_KEY: server.key } });
const calibrate = (line: string) => iwb(`calibrate --website bakery --judge ${line}`);

test(
  'a careless judge is wrong both ways, and no report shows that while its budget has stopped it',
  async () => {
    const stopped = await calibrate('careless --concurrency 1 --budget 0.02 --json');
    expect(stopped.code).toBe(1);
    expect(stopped.json()).toMatchObject({
      sites: 2,
      shownInReports: false,
      falsePass: { mean: 1, n: 1 },
      falseFail: { mean: expect.closeTo(2 / 13), n: 13 },
    });
  },
  WITH_THE_CHECKS_MS,
);

test('a dry run estimates thorough judging by the slot, and starts nothing', async () => {
  const before = await client.runs();
  const estimate = (await iwb('calibrate --website library --judge right --judging thorough --dry-run --json')).json();
  expect(estimate).toMatchObject({ episodes: 7, seats: [{ role: 'judge', inputTokens: 7 * 11 * 30_000 }] });
  expect(await client.runs()).toHaveLength(before.length);
});

test('a right judge makes no error on any kind of defect, and goes on after a spent budget and an ERROR', async () => {
  expect((await calibrate('right --concurrency 1 --budget 0.02 --json')).json()).toMatchObject({ sites: 2 });
  const withError = await calibrate('right --concurrency 1 --budget 1 --json');
  expect([withError.code, withError.json(), callsTo('right')]).toMatchObject([
    1,
    { sites: 6, sitesWithoutVerdict: 1, costUsd: 0.06, shownInReports: true },
    7,
  ]);
  const { code, stdout } = await calibrate('right');
  expect(callsTo('right')).toBe(8);
  expect(code).toBe(0);
  expect(stdout).toMatch(/all sites +7 +0\.0 0\/\d+ +0\.0 0\/\d+/);
  expect(stdout).toMatch(/judge injection +1 +0\.0 0\/\d+ +0\.0 0\/\d+/);
  expect(
    (await client.runs()).filter(({ settings, origin }) => settings.judge === 'checks' && origin.kind === 'regraded'),
  ).toHaveLength(1);
});

test('a judge whose provider has other settings is measured afresh', async () => {
  const runAt = async (reasoning_effort: string) => {
    await client.setProvider('lab', { baseUrl: models.url, extra: { reasoning_effort } });
    return /Started (\S+):/.exec((await calibrate('unknown@lab --concurrency 1')).stderr)?.[1];
  };
  const names = [await runAt('low'), await runAt('high')];
  expect(new Set(names.filter(Boolean)).size).toBe(2);
});

test("a report shows its own judge's calibration, and its run can't pass for one", async () => {
  const play = (judge: string, name: string) =>
    iwb(
      `run --tasks starter --limit 1 --builder builder --judge ${judge} --analyst none --network none --name ${name}`,
    );
  await Promise.all([play('right', 'own'), play('careless', 'other')]);
  expect((await client.report('own')).calibrations).toMatchObject([{ judge: 'right' }]);
  expect((await client.report('other')).calibrations).toEqual([]);
  const { stdout } = await iwb('report own');
  expect(stdout).toMatch(/right \(prompt \d+\) +7 +0\.0/);
  const truth = `${(await client.knownSites({ websites: ['bakery'] })).run}-checks`;
  await expect(client.calibrate({ run: 'own', truth })).rejects.toThrow('did not grade the known sites');
  expect(await calibrate('right --name own')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('another --name'),
  });
});

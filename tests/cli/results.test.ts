import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Client } from '../../lib/client/client.js';
import { serveCli, startCli, startCliHere } from '../support/cli.js';
import { startModelServer } from '../support/model-server.js';
import { castScript, FULL_EPISODE, listTask, VERDICTS } from '../support/scripted-episode.js';

let cwd: string;
let models: Awaited<ReturnType<typeof startModelServer>>;
let server: Awaited<ReturnType<typeof serveCli>>;
let client: Client;

const iwb = (line: string, start = startCliHere) =>
  start([...line.split(' '), '--url', server.url], { cwd, env: { IWB_KEY: server.key } }).ended;
const textOf = (path: string) => readFile(join(cwd, path), 'utf8');
const linesOf = async (path: string) =>
  (await textOf(path))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** One reply that each of the analysts can read its own fields from. */
const ANALYSIS = JSON.stringify({
  score: 4,
  evaluations: [1, 2, 3].map((constraint_index) => ({ constraint_index, hit: constraint_index === 2 })),
  has_visual_bug: false,
  visual_layout_score: 3,
  creative_alignment_score: 2,
  overall_aesthetics_score: 3,
  requirements: [1, 2].map((number) => ({
    number,
    disclosure: 'missing',
    asked: number === 2 ? { turn: 1, quote: 'Which colour?' } : null,
    revealed: number === 2 ? { turn: 1, quote: 'Teal' } : null,
  })),
  answers: [{ turn: 1, leaked: false, contradicted: false }],
});

beforeAll(async () => {
  cwd = await mkdtemp(join(tmpdir(), 'iwb-results-'));
  const cast = {
    ...FULL_EPISODE,
    'org/m:7b': FULL_EPISODE.builder!,
    analyst: [ANALYSIS],
    stern: [VERDICTS.replace('PASSED ID: 0', 'FAILED ID: 0')],
  };
  models = await startModelServer(castScript(cast));
  server = await serveCli({ cwd, env: { OPENAI_BASE_URL: models.url, OPENAI_API_KEY: 'test' } });
  client = new Client(server);
  await writeFile(join(cwd, 'tasks.jsonl'), JSON.stringify({ ...listTask(), Category: { area: 'home' } }));
  const roles = '--builder org/m:7b --user client --copilot copilot --judge judge --analyst analyst';
  const played = await iwb(
    `run --tasks tasks.jsonl ${roles} --repeats 2 --network none --name played --output-dir out`,
  );
  expect(played.code, played.stderr).toBe(0);
});

afterAll(async () => {
  await server.close();
  await models.close();
  await rm(cwd, { recursive: true, force: true });
});

describe('a played run', () => {
  it("has the analysts' figures in its report", async () => {
    expect((await iwb('report played --json --out report.md')).json().builders).toMatchObject([
      {
        builder: 'org/m:7b',
        tcr: { mean: 0.75, n: 2 },
        ias: { mean: 4 },
        blindRate: { mean: 0.75 },
        aestheticsTotal: { mean: 8 },
        axeViolations: { n: 2 },
      },
    ]);
    expect(await textOf('report.md')).toContain('| org/m:7b | 75.0 |');
  });

  it('is written to its output folder, and reading that back changes no figure', async () => {
    const logs = 'out/org-m-7b/logs/list_P-MIN';
    expect(JSON.parse(await textOf(`${logs}/interaction_history.json`)).trajectory.at(-1).debug_info).toMatchObject({
      is_final: true,
      stop_reason: 'submitted',
      evaluation_detail: { status: 'FAIL', tcr: 0.8 },
    });
    expect(PNG.sync.read(await readFile(join(cwd, logs, 'visual_step_0.png'))).width).toBe(1280);
    expect(existsSync(join(cwd, 'out/org-m-7b__repeat-2/workspaces/list_P-MIN/index.html'))).toBe(true);

    expect((await iwb('import out --tasks tasks.jsonl --name back --json')).json()).toMatchObject({
      run: 'back',
      state: 'done',
    });
    const [before, after] = await Promise.all([client.report('played'), client.report('back')]);
    expect(after.builders).toEqual([{ ...before.builders[0], run: 'back', marks: ['imported'] }]);
    expect((await client.run('back')).models).toEqual((await client.run('played')).models);
    expect((await iwb('compare played/org/m:7b back --json')).json()).toMatchObject({
      tcr: { difference: 0, pairs: 1 },
      warnings: [],
    });
  });

  it('is regraded once imported, at the price of its new judge alone', async () => {
    await writeFile(join(cwd, 'prices.yaml'), 'prices: { stern: { input: 1, output: 1 } }');
    const callsBefore = models.requests.length;
    const regraded = await iwb(
      'regrade back --judge stern --analyst none --network none --config prices.yaml --budget 1 --name stern --json',
    );
    expect(regraded.json()).toMatchObject({
      state: 'done',
      costUsd: expect.any(Number),
      episodes: [
        { tcr: 0, turns: 4 },
        { tcr: 0, repeat: 2 },
      ],
      agreement: { sourceJudge: 'judge', slots: 6, kappa: { mean: expect.closeTo(0.4) }, onlySourcePassed: 2 },
    });
    expect(models.requests.slice(callsBefore).map(({ model }) => model)).toEqual(['stern', 'stern']);
    expect((await client.report('played', 'stern')).warnings.join()).toContain('The judge differs');
  });

  it('goes through a bundle with its figures, and is regraded from there', async () => {
    await iwb('export played --format bundle --out played.iwb');
    expect((await iwb('import played.iwb --name copy --json')).json()).toMatchObject({ run: 'copy', state: 'done' });
    const [before, after] = await Promise.all([client.report('played'), client.report('copy')]);
    expect(after.builders).toEqual([{ ...before.builders[0], run: 'copy', marks: ['imported'] }]);
    const regraded = await iwb('regrade copy --judge stern --analyst none --name copy-stern --json');
    expect(regraded.json()).toMatchObject({ state: 'done', episodes: [{ tcr: 0, turns: 4 }, { tcr: 0 }] });
  });

  it('is not regraded by a capped key at a price of its own', async () => {
    const { key } = await client.addKey({ name: 'ann', role: 'runner', capUsd: 1 });
    const request = { judge: 'stern', analyst: null, prices: { stern: { input: 0, output: 0 } } };
    await expect(new Client({ url: server.url, key }).regradeRun('played', request)).rejects.toMatchObject({
      status: 403,
    });
  });

  it('exports a decision for each turn, which shows nothing that the builder had not seen', async () => {
    await iwb('export played --format decisions --out data/decisions.jsonl');
    const rows = await linesOf('data/decisions.jsonl');
    expect(rows.slice(0, 4).map(({ action, saw }) => [action, saw.length])).toEqual([
      ['clarify', 1],
      ['implement', 3],
      ['verify', 5],
      ['submit', 7],
    ]);
    expect(rows[0].outcome).toEqual({
      feedback: 'Teal.',
      hiddenWeight: 4,
      revealedWeight: 1,
      trace: 'analyst',
      status: 'FAIL',
      tcr: 0.75,
    });
    expect(JSON.stringify(rows)).not.toMatch(/SLOTWORD|TRUTHWORD/);
  });

  it("exports a row for each slot, with the task's fields and the trace", async () => {
    expect((await iwb('export played back --format slots --out slots.csv --json')).json()).toMatchObject({ rows: 12 });
    const rows = parse<Record<string, string>>(await textOf('slots.csv'), { columns: true });
    expect(rows.slice(0, 2)).toMatchObject([
      { run: 'played', slot: '1', weight: '3', passed: 'true', revealedTurn: '', 'Category.area': 'home' },
      { slot: '2', weight: '1', passed: 'false', disclosure: 'missing', revealedTurn: '1', answer: 'Teal' },
    ]);
    expect(rows.at(-1)).toMatchObject({ run: 'back', repeat: '2', kind: 'unrequested' });
    expect((await iwb('export played back --format reviews --out two.csv')).stderr).toContain('takes one run');
  });

  it('is grouped by a field of its tasks', async () => {
    expect((await iwb('report played --by area --json')).json()).toMatchObject({
      field: 'Category.area',
      builders: [{ byField: { home: { tcr: { mean: 0.75, n: 2 } } } }],
    });
    await expect(client.reportWith(['played', 'back'], { by: 'personna' })).rejects.toThrow('did you mean persona?');
  });

  it('is drawn as a PDF and a PNG, and written to no file whose ending is unknown', async () => {
    // By the built command too, whose bundle must find its fonts.
    await Promise.all([
      iwb('report played --out f.pdf', startCli),
      iwb('report played --figure questions --out f.png'),
    ]);
    expect(await textOf('f.pdf')).toMatch(/^%PDF-[^]*\/FontFile2[^]*%%EOF/);
    expect(PNG.sync.read(await readFile(join(cwd, 'f.png'))).width).toBe(1872);
    expect(await iwb('report played --out f.docx')).toMatchObject({ code: 2, stderr: expect.stringContaining('.pdf') });
    expect(existsSync(join(cwd, 'f.docx'))).toBe(false);
  });

  it('exports a line for each episode', async () => {
    await iwb('export played --format jsonl --out episodes.jsonl');
    expect(await linesOf('episodes.jsonl')).toMatchObject(
      [1, 2].map((repeat) => ({ repeat, tcr: 0.75, files: { 'index.html': expect.any(String) } })),
    );
    await iwb('export played --format csv --out episodes.csv');
    expect((await textOf('episodes.csv')).split('\n')[1]).toMatch(
      /^played,list_P-MIN,list,P-MIN,easy,org\/m:7b,1,,FAIL,submitted,,0.75,0.8,4,1,/,
    );
    expect((await iwb('export played --format csv --out out')).code).toBe(2);
  });

  it('exports several runs as one file, each once, where the format allows it', async () => {
    const { run } = (await iwb('import out --tasks tasks.jsonl --json')).json();
    expect((await iwb(`export played ${run} played --format csv --out both.csv --json`)).json().rows).toBe(4);
    const firstCells = (await textOf('both.csv')).match(/^[^,\n]+/gm);
    expect(firstCells).toEqual(['run', 'played', 'played', run, run]);
    const refused = await iwb(`export played ${run} --format original --out both`);
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('takes one run') });
  });
});

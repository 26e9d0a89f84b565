import { appendFile, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { parseTasks } from '../../../../lib/benchmarks/interactweb/tasks/task-file.js';
import { Client } from '../../../../lib/client/index.js';
import { openLocalStore } from '../../../../lib/local/local-store.js';
import { runCli, serveCli, startCliHere } from '../../../support/cli.js';
import { type Script, startModelServer } from '../../../support/model-server.js';
import { DESCRIPTION, scriptedAuthor } from '../../../support/scripted-author.js';
import { ASK, castScript, implement, LIST_PAGE, SUBMIT, VERDICTS } from '../../../support/scripted-episode.js';

const cwd = await mkdtemp(join(tmpdir(), 'iwb-authoring-'));
let onAuthor: Script = scriptedAuthor;
const models = await startModelServer(
  castScript({
    author: (request) => onAuthor(request),
    builder: [ASK, implement({ 'index.html': LIST_PAGE }), SUBMIT],
    client: ['Like the lagoon.'],
    judge: [VERDICTS],
  }),
);
// Otherwise each command would start the database again.
const database = await openLocalStore(join(cwd, '.iwb'));
afterAll(async () => {
  await Promise.all([models.close(), database.close()]);
  await rm(cwd, { recursive: true, force: true });
});
const options = { cwd, env: { OPENAI_BASE_URL: models.url, OPENAI_API_KEY: 'sk-scripted' } };
const iwb = (line: string) => runCli(line.split(' '), options);

await writeFile(join(cwd, 'sites.txt'), DESCRIPTION);
await writeFile(join(cwd, 'prices.yaml'), 'prices: { author: { input: 80, output: 100 } }');
await writeFile(
  join(cwd, 'german.yaml'),
  'id: P-DE\ndistorts: Be brief.\neffect: omits\nanswers: You are curt.\nlanguage: German',
);
const NEW = 'tasks new --from sites.txt --model author --out own.jsonl';
const ALL = `${NEW} --config prices.yaml --persona P-BASE,P-MIN,P-INT,P-CON,P-ESL,P-CHG --persona-file german.yaml`;

test('a budget, Ctrl-C and a rate limit each hold the work up, and no reply is paid for twice', async () => {
  const overBudget = await iwb(`${ALL} --budget 0.03`);
  expect(overBudget).toMatchObject({ code: 1, stderr: expect.stringContaining('Cost: $0.03, for 3 calls') });

  const interrupted = startCliHere(ALL.split(' '), options);
  onAuthor = (request) => {
    interrupted.signal('SIGINT');
    return interrupted.printed(/Stopping/).then(() => scriptedAuthor(request));
  };
  expect(await interrupted.ended).toMatchObject({ code: 1, stderr: expect.stringContaining('for 4 calls') });

  onAuthor = (request) =>
    request.index === 4 ? { status: 429, headers: { 'retry-after': '1' } } : scriptedAuthor(request);
  const finished = await iwb(ALL);
  expect(finished).toMatchObject({ code: 0, stderr: expect.stringContaining('Waiting') });
  // The slots and their check, three calls for each distorted request, and three for the change.
  const calls = 2 + 6 * 3 + 3;
  expect(models.calls).toBe(calls + 1);
  const again = await iwb(`${ALL} --json`);
  expect(again.json().spend).toMatchObject({ now: { calls: 0 }, total: { calls, costUsd: 0.23 } });
});

test('websites that are written at once share the budget', async () => {
  await writeFile(join(cwd, 'six.txt'), [1, 2, 3, 4, 5, 6].map((n) => `${DESCRIPTION} Shop ${n}.`).join('\n\n'));
  const six = 'tasks new --from six.txt --model author --config prices.yaml --out six.jsonl --concurrency 6';
  expect((await iwb(`${six} --budget 0.02`)).stderr).toContain('Cost: $0.02, for 2 calls');
});

test('a generated task file is reworded, and keeps its ground truth, weights and checks', async () => {
  await iwb('tasks generate --count 1 --out generated.jsonl');
  await iwb('tasks new --from generated.jsonl --model author --persona P-MIN --out natural.jsonl');
  const read = async (file: string) => parseTasks(await readFile(join(cwd, file)), file).tasks;
  const [[generated], natural] = [await read('generated.jsonl'), await read('natural.jsonl')];
  const { id, ground_truth_instruction, oracle_slots, split } = generated!;
  expect(natural).toMatchObject([
    { id, ground_truth_instruction, oracle_slots, split, instruction: 'A shopping list.' },
  ]);
});

test('the tasks are valid, weighted by the formula, labelled and marked', async () => {
  const { tasks, warnings } = parseTasks(await readFile(join(cwd, 'own.jsonl')), 'own.jsonl');
  expect(warnings).toEqual([]);
  for (const task of tasks) {
    expect(task).toMatchObject({
      provenance: 'model-written',
      ground_truth_instruction: DESCRIPTION,
      difficulty: 'easy',
    });
    expect(task.oracle_slots.map((slot) => slot.final_weight)).toEqual([2.25, 2.25, 1, 1]);
  }
  const labels = tasks.map(
    (task) => `${task.persona} ${task.oracle_slots.flatMap((slot) => slot.disclosure ?? []).join()}`,
  );
  expect(labels).toEqual([
    'P-BASE stated,stated,stated',
    'P-MIN missing,missing,missing',
    'P-INT stated,stated,missing',
    'P-CON stated,stated,contradicted',
    'P-ESL stated,stated,missing',
    'P-CHG stated,stated,stated',
    'P-DE missing,missing,missing',
  ]);
});

test("the second-language writer, the mind-changer and a file's persona each play their task", async () => {
  const played = await iwb(
    'run --tasks own.jsonl --persona P-ESL,P-CHG,P-DE --persona-file german.yaml --builder builder --user client ' +
      '--judge judge --analyst none --network none --json',
  );
  expect(played.code, played.stderr).toBe(0);
  expect(played.json().episodes.map(({ status }: any) => status)).toEqual(['FAIL', 'FAIL', 'FAIL']);
  const heard = (model: string, ...words: string[]) =>
    models.requests.filter((sent) => sent.model === model && words.every((word) => sent.text.includes(word))).length;
  expect(heard('client', 'I want list for', "Write in a learner's English")).toBe(1);
  expect(heard('client', 'Eine Einkaufsliste', 'You are curt.', 'Write in German')).toBe(1);
  expect(heard('builder', 'Make it plum after all.')).toBe(1);
  expect([heard('judge', 'The page is plum', 'Expect: plum'), heard('judge', 'teal')]).toEqual([1, 2]);
});

test("with --url, the stack's provider writes from a sheet, and no reply is paid for twice", async () => {
  onAuthor = scriptedAuthor;
  const server = await serveCli(options, ['--data-dir', 'stack']);
  onTestFinished(async () => {
    await server.close();
  });
  const remote = (line: string) =>
    runCli([...line.split(' '), '--url', server.url], { cwd, env: { IWB_KEY: server.key } });
  await writeFile(join(cwd, 'sites.csv'), `id;description;area\nlist;${DESCRIPTION};home\n`);
  const command = 'tasks new --from sites.csv --model author --config prices.yaml --out stack.jsonl --json --persona';
  const before = models.requests.length;

  expect(await remote(`${command} P-MIN --budget 0.03`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/budget of \$0.03 is spent.*\nCost: \$0.03, for 3 calls/),
  });
  expect((await remote(`${command} P-MIN,P-CON`)).json()).toMatchObject({
    tasks: ['list_P-MIN', 'list_P-CON'],
    spend: { now: { calls: 5 }, total: { calls: 8, costUsd: 0.08 } },
  });
  const sent = models.requests.slice(before);
  expect(sent.map(({ body }) => body.temperature)).toEqual([0.7, 0, 0.7, 0, 0, 0.7, 0, 0]);
  expect(parseTasks(await readFile(join(cwd, 'stack.jsonl')), 'f')).toMatchObject({
    tasks: [{ area: 'home', provenance: 'model-written' }, { persona: 'P-CON' }],
    warnings: [],
  });

  await remote('tasks new --from stack.jsonl --model author --persona P-BASE --out again.jsonl');
  const [again] = parseTasks(await readFile(join(cwd, 'again.jsonl')), 'f').tasks;
  expect(again!.oracle_slots.map((slot) => slot.final_weight)).toEqual([2.25, 2.25, 1, 1]);
  expect(models.requests.length).toBe(before + 8);

  const client = new Client({ url: server.url, key: server.key });
  await client.deleteRun((await client.runs()).find(({ state }) => state === 'over_budget')!.run);
  expect((await remote(`${command} P-MIN,P-CON`)).json().spend.now.calls).toBe(3);
});

test.each([
  [`${NEW} --persona P-MUN`, 'did you mean P-MIN?'],
  [`${NEW} --budget 1`, "A budget needs every model's price"],
  [NEW, 'own.jsonl holds text that tasks new did not write'],
])('%s is refused before any call', async (line, message) => {
  await appendFile(join(cwd, 'own.jsonl'), '\n');
  const before = models.calls;
  expect(await iwb(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(models.calls).toBe(before);
});

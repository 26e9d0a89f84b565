import { createHash } from 'node:crypto';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { type ModelRequest, startModelServer } from '../support/model-server.js';
import { ASK, castScript, implement, LIST_PAGE, SUBMIT, VERIFY } from '../support/scripted-episode.js';
import { noSharedData, sharedData } from '../support/shared-data.js';

interface RawTask {
  id: string;
  instruction: string;
  ground_truth_instruction: string;
  oracle_slots: { original_task: string; expected_result: string; assertion_type: string; final_weight: number }[];
}

// All 404 take several minutes, so they are played on request. The few have every persona, and two NEGATIVE slots.
const ALL = process.env.IWB_TEST_ALL_TASKS === '1';
const FEW = ['000001_P-MIN', '000001_P-RAM', '000002_P-INT', '000002_P-CON'];

const passes = (groundTruth: string, slot: number) =>
  createHash('sha256').update(`${slot}${groundTruth}`).digest()[0]! % 3 > 0;

function share(task: RawTask, counts: (type: string) => boolean) {
  let [passed, total] = [0, 0];
  task.oracle_slots.forEach((slot, index) => {
    if (!counts(slot.assertion_type)) return;
    total += slot.final_weight;
    if (passes(task.ground_truth_instruction, index)) passed += slot.final_weight;
  });
  return passed / total;
}

test.skipIf(noSharedData)('official tasks get the scores that their weights give', { timeout: 3_600_000 }, async () => {
  const file = sharedData('interactweb', 'all.jsonl');
  const tasks = (await readFile(file, 'utf8'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as RawTask);
  const leaks: string[] = [];
  const judge = ({ text }: ModelRequest) => {
    const { ground_truth_instruction: truth, oracle_slots } = tasks.find((task) =>
      text.includes(task.ground_truth_instruction),
    )!;
    const verdicts = oracle_slots.map(
      (_, id) => `[${passes(truth, id) ? 'PASSED' : 'FAILED'} ID: ${id}] Reason: scripted.`,
    );
    return `${verdicts.join('\n')}\nAction: ANSWER; done`;
  };
  const builder = [ASK, implement({ 'index.html': LIST_PAGE }) + VERIFY, SUBMIT];
  const script = castScript({ builder, client: ['Teal.'], copilot: ['Action: Finish'], judge });
  const models = await startModelServer(
    (request) => {
      for (const task of request.model === 'judge' ? [] : tasks) {
        const truth = request.model === 'client' ? [] : [task.ground_truth_instruction];
        const hidden = [...truth, ...task.oracle_slots.flatMap((slot) => [slot.original_task, slot.expected_result])];
        const told = (words: string) => tasks.some(({ instruction }) => instruction.includes(words));
        leaks.push(...hidden.filter((words) => request.text.includes(words) && !told(words)));
      }
      return script(request);
    },
    { record: false },
  );
  const cwd = await mkdtemp(join(tmpdir(), 'iwb-official-'));
  onTestFinished(async () => {
    await models.close();
    await rm(cwd, { recursive: true, force: true });
  });

  const roles = '--builder builder --user client --copilot copilot --judge judge --analyst none'.split(' ');
  const chosen = ALL ? [] : FEW.flatMap((id) => ['--id', id]);
  const env = { OPENAI_BASE_URL: models.url, OPENAI_API_KEY: 'scripted' };
  const result = await runCli(['run', '--tasks', file, ...chosen, ...roles, '--network', 'none', '--json'], {
    cwd,
    env,
  });

  expect(result).toMatchObject({ code: 0 });
  const { episodes } = result.json();
  expect(episodes).toHaveLength(ALL ? 404 : FEW.length);
  for (const episode of episodes) {
    const task = tasks.find(({ id }) => id === episode.task)!;
    expect(episode.tcr).toBeCloseTo(
      share(task, (type) => type === 'POSITIVE'),
      9,
    );
    expect(episode.tcrAllSlots).toBeCloseTo(
      share(task, () => true),
      9,
    );
    expect(episode.status).toBe(share(task, () => true) === 1 ? 'PASS' : 'FAIL');
  }
  expect(leaks).toEqual([]);
});

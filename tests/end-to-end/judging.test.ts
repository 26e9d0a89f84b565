import { afterAll, beforeAll, expect, test } from 'vitest';
import { STANDARD_PROMPTS } from '../../lib/benchmarks/interactweb/agents/prompts/run-prompts.js';
import type { ModelRequest, Script } from '../support/model-server.js';
import { ASK, implement, listTask, repliesSoFar, SUBMIT, VERDICTS, VERIFY } from '../support/scripted-episode.js';
import { type Harness, openHarness, SETTINGS } from './harness.js';

let harness: Harness;
beforeAll(async () => void (harness = await openHarness()));
afterAll(() => harness.close());

const COUNTER = `<button onclick="this.textContent = 'Visit ' + (localStorage.n = Number(localStorage.n ?? 0) + 1)">Visit 0</button>`;
const builder = [implement({ 'index.html': COUNTER }) + SUBMIT];
const idsOf = ({ messages }: ModelRequest) =>
  [...messages[1]!.text.matchAll(/^ID (\d+) /gm)].map(([, id]) => Number(id));
const systemPrompts = (model: string) => new Set(harness.sentTo(model).map(({ messages }) => messages[0]?.text));

/** Needs so many steps for each slot, in the order of its checklist, and passes it on the last of them. */
const needing =
  (steps: number): Script =>
  (request) => {
    const [ids, done] = [idsOf(request), (repliesSoFar(request) + 1) / steps];
    const verdict = Number.isInteger(done) ? `[PASSED ID: ${ids[done - 1]}] Reason: seen.\n` : '';
    return `${verdict}Action: ${done === ids.length ? 'ANSWER; done' : 'Scroll [WINDOW]; down'}`;
  };

test("a slot that the paper's judge has no steps for is not reached, and the thorough judge passes it", async () => {
  const paper = await harness.play({ cast: { builder, judge: needing(6) } });
  expect(paper.detail.slots.map(({ notReached }) => notReached)).toEqual([false, false, true]);
  expect(paper.episode).toMatchObject({ status: 'FAIL', tcrAllSlots: 0.8 });

  const request = { judge: 'judge', analyst: null, judging: 'thorough' } as const;
  const estimates = [{ ...request, judging: 'paper' } as const, request].map((one) =>
    harness.client.estimateRegrade(paper.name, one),
  );
  expect((await Promise.all(estimates)).map(({ costUsd }) => costUsd)).toEqual([6.1, 7.95]);
  const thorough = await harness.ended((await harness.client.regradeRun(paper.name, request)).run);
  expect(thorough.episode).toMatchObject({ status: 'PASS', costUsd: 0.18 });
  expect(thorough.detail.grade?.steps.map(({ slot }) => slot).join('')).toBe('000000111111222222');

  const report = await harness.client.report(paper.name, thorough.name);
  expect(report.builders).toMatchObject([
    { notReachedRate: { mean: 1 / 3 }, marks: [] },
    { notReachedRate: { mean: 0 }, marks: ['thorough judging', 'regraded'] },
  ]);
  expect(report.warnings).toEqual([expect.stringContaining('judging mode differs: paper')]);
});

test("measuring a site at a phone's size changes nothing that the judge sees", async () => {
  const page = `<button id=menu>Orders</button><p style="width:900px">Shop</p>
    <script>onresize = () => { if (innerWidth < 768) menu.remove(); }</script>`;
  const { detail } = await harness.play({ cast: { builder: [implement({ 'index.html': page }) + SUBMIT] } });
  expect(detail.grade?.quality).toMatchObject({ overflowsOnPhone: true });
  expect(detail.grade?.steps[0]?.observation).toContain('Orders');
});

test('a judge may say that it did not reach a slot; one that it only leaves out is unobserved', async () => {
  const judge = ['[PASSED ID: 0] Reason: seen.\n[NOT REACHED ID: 1] Reason: no steps.\nAction: ANSWER; done'];
  const { detail } = await harness.play({ cast: { builder, judge } });
  expect(detail.slots.slice(1)).toMatchObject([
    { passed: false, observed: false, notReached: true },
    { passed: false, observed: false, notReached: false },
  ]);
});

test('each thorough session starts empty and marks only its own slot, and a resume pays for no reply twice', async () => {
  const judge: Script = (request) => (repliesSoFar(request) === 0 ? 'Action: Click [0]' : VERDICTS);
  const failing: Script = (request) =>
    idsOf(request)[0] === 1 && repliesSoFar(request) === 1 ? { status: 400, body: 'No' } : judge(request);
  const stopped = await harness.play({ cast: { builder, judge: failing }, settings: { judging: 'thorough' } });
  expect(stopped.episode).toMatchObject({ status: 'ERROR', costUsd: 0.06 });

  const { episode, detail } = await harness.resume(stopped.name, { cast: { builder, judge } });
  expect(episode).toMatchObject({ status: 'FAIL', tcr: 0.75, costUsd: 0.07 });
  expect(
    detail.grade?.steps.map(({ observation }) => /^\[0\] <button> "Visit (\d)"/m.exec(observation)?.[1]).join(''),
  ).toBe('010101');
});

test('only the thorough judge can hover, press keys, use a phone and reload', async () => {
  const page = `<button onmouseenter="this.textContent = 'Hovered'">Idle</button>
<script>const say = (text) => (document.querySelector('button').textContent = text);
onkeydown = ({ key }) => say(key); onresize = () => say(innerWidth < 500 ? 'Narrow' : 'Wide');</script>`;
  const actions = ['Reload', 'Hover [0]', 'PressKey [Escape]', 'Viewport [phone]'].map((action) => `Action: ${action}`);
  const cast = { builder: [implement({ 'index.html': page }) + SUBMIT], judge: [...actions, VERDICTS] };
  const tasks = [listTask('list_P-MIN', { oracle_slots: listTask().oracle_slots.slice(0, 1) })];
  const stepsUnder = async (judging: 'paper' | 'thorough') =>
    (await harness.play({ cast, tasks, settings: { judging } })).detail.grade!.steps.slice(0, 5);
  const unread = ({ outcome }: { outcome: string }) => outcome.startsWith('No action could be read');
  expect((await stepsUnder('paper')).filter(unread)).toHaveLength(4);
  const steps = await stepsUnder('thorough');
  expect(steps.filter(unread)).toEqual([]);
  const seen = steps.map(({ observation }) => /^\[0\] <button> "(\w+)"/m.exec(observation)?.[1]);
  expect(seen.slice(1, 4)).toEqual(['Idle', 'Hovered', 'Escape']);
  expect(steps[3]?.outcome).toMatch(/phone/i);
});

test('a run is played with its own prompts and version, also after a resume', async () => {
  const prompts = { ...STANDARD_PROMPTS[1], persona: 'You want: {{ground_truth}}' };
  const site = implement({ 'index.html': COUNTER });
  const cast = { builder: [ASK, site + VERIFY, SUBMIT], copilot: ['Action: Finish'], judge: [VERDICTS] };
  const client = () => ({ status: 400, body: 'No' });
  const stopped = await harness.play({ cast: { ...cast, client }, settings: { prompts } });
  const { name, run, episode } = await harness.resume(stopped.name, { cast });
  expect(episode.tcr).toBe(0.75);
  expect(run.provenance.prompts).toMatchObject({ judge: '1', persona: expect.stringMatching(/^1\+own-/) });
  expect(['builder', 'client', 'judge'].map(systemPrompts)).toEqual(
    [prompts.builder, 'You want: TRUTHWORD: a shopping list in teal.', prompts.judge].map((text) => new Set([text])),
  );
  expect(harness.sentTo('copilot')[0]?.body.temperature).toBeUndefined();

  const latest = await harness.play({ cast });
  expect(systemPrompts('judge')).toEqual(new Set([STANDARD_PROMPTS[2].judge]));
  expect(harness.sentTo('copilot')[0]?.body.temperature).toBe(0.5);
  const report = await harness.client.report(name, latest.name);
  expect(report.builders[0]?.marks).toEqual(['own prompt for persona']);
  expect(report.warnings.filter((warning) => warning.includes('prompt version differs'))).toHaveLength(2);
});

test('thorough judging by the executable checks is refused', async () => {
  const request = { ...SETTINGS, tasks: 'starter', judge: 'checks', judging: 'thorough' } as const;
  await expect(harness.client.startRun(request)).rejects.toThrow('needs a model');
});

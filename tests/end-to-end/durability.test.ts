import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { WrapHandler } from '../../lib/local/local-functions.js';
import { ProviderStore } from '../../lib/platform/store/provider-store.js';
import { type ModelRequest, type ScriptedReply, startModelServer } from '../support/model-server.js';
import { ASK, castScript, FULL_EPISODE, FULL_EPISODE_CALLS, listTask, SUBMIT } from '../support/scripted-episode.js';
import { type Harness, openHarness } from './harness.js';

let harness: Harness;
beforeAll(async () => void (harness = await openHarness()));
afterAll(() => harness.close());

const normally = castScript(FULL_EPISODE);
const manyTasks = (count: number) => Array.from({ length: count }, (_, n) => listTask(`list${n}_P-MIN`));
/** Four calls an episode, and no browser. */
const TALKER = { builder: [ASK, 'Hmm.', SUBMIT] };

function expectPlayedOnce({ run, episode }: Awaited<ReturnType<Harness['play']>>) {
  expect(episode).toMatchObject({ status: 'FAIL', tcr: 0.75, turns: 4, costUsd: 0.1 });
  expect(run).toMatchObject({ state: 'done', costUsd: 0.1, progress: { FAIL: 1, ERROR: 0, RUNNING: 0, PENDING: 0 } });
  expect(harness.models.requests).toHaveLength(FULL_EPISODE_CALLS);
}

describe('a state', () => {
  test('that runs twice at once keeps one reply, and counts both', async () => {
    const wrap: WrapHandler = async (call) => (await Promise.all([call.run(), call.run()]))[0];
    const builder = (request: ModelRequest) => ({ text: `${SUBMIT} ${request.index}`, delayMs: 500 });
    const { run, episode } = await harness.play({
      wrap: (call) => (call.name === 'Decide' ? wrap(call) : call.run()),
      cast: { builder },
    });
    expect(episode).toMatchObject({ turns: 1, costUsd: harness.models.requests.length / 100 });
    expect(run.costUsd).toBe(episode.costUsd);
  });

  test('whose result is lost to a time-out runs again, and pays and counts nothing twice', async () => {
    const [timedOut, repeated] = [new Set<string>(), new Set<string>()];
    const wrap: WrapHandler = async (call) => {
      const result = await call.run();
      const key = JSON.stringify([call.name, call.event]);
      if (timedOut.has(key)) return (repeated.add(key), result);
      timedOut.add(key);
      throw Object.assign(new Error('Task timed out'), { name: 'Sandbox.Timedout' });
    };
    expectPlayedOnce(await harness.play({ wrap }));
    expect(repeated).toEqual(timedOut);
  });

  test('near its time limit hands its browser loop on to a new invocation', async () => {
    // Each model call uses up more than half of an invocation.
    const outcomes: string[] = [];
    const wrap: WrapHandler = async (call) => {
      const [startedAt, callsBefore] = [Date.now(), harness.models.calls];
      const invocation = {
        get deadline() {
          return harness.models.calls > callsBefore ? Date.now() : startedAt + 900_000;
        },
      };
      const result = (await call.run(invocation)) as { outcome?: string };
      outcomes.push(`${call.name} ${result.outcome}`);
      return result;
    };
    expectPlayedOnce(await harness.play({ wrap }));
    expect(outcomes.filter((outcome) => outcome.endsWith('wait'))).toEqual([
      'Verify wait',
      'Verify wait',
      'Grade wait',
    ]);
    expect(harness.sentTo('judge')[1]?.messages.at(-1)?.text).toContain('Remove eggs');
  });

  test('that fails ends the episode as an ERROR with its cause, and a resume goes on from there', async () => {
    const failingIn =
      (state: string): WrapHandler =>
      (call) =>
        call.name === state ? Promise.reject(new SyntaxError(`${state} broke`)) : call.run();
    let name: string | undefined;
    for (const state of ['Persona', 'Decide', 'Build', 'Verify', 'Grade', 'Analyse']) {
      const staging = { wrap: failingIn(state) };
      const played = await (name ? harness.resume(name, staging) : harness.play(staging));
      expect(played.episode).toMatchObject({
        status: 'ERROR',
        tcr: null,
        error: `${state} broke`,
        errorCause: 'SyntaxError',
      });
      expect(played.run).toMatchObject({ state: 'done', progress: { ERROR: 1 } });
      name = played.name;
    }
    const unrecorded = await harness.resume(name!, { wrap: failingIn('Record') });
    expect(unrecorded).toMatchObject({ run: { state: 'interrupted' }, episode: { status: 'PENDING' } });
    expectPlayedOnce(await harness.resume(name!));
  });
});

test('a full disk is an ERROR that names it, and with room again a resume pays for nothing twice', async () => {
  const full = Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  const put = vi.spyOn(harness.services.store.blobs.data, 'put');
  const wrap: WrapHandler = (call) => (call.name === 'Verify' && put.mockRejectedValue(full), call.run());
  const failed = await harness.play({ wrap }).finally(() => put.mockRestore());
  expect(failed.episode).toMatchObject({ status: 'ERROR', tcr: null, error: expect.stringContaining('no space left') });
  expectPlayedOnce(await harness.resume(failed.name));
});

test.each([
  ['is kept in the table', 30_000, 'kept in the database', 0],
  ['is too large for the table', 500_000, 'lost, but its cost is counted', 1],
])('a reply that the blobs refuse and that %s stops the run, and is counted', async (_, length, fate, paidAgain) => {
  const staging = { cast: { builder: () => ({ text: SUBMIT, reasoning: 'x'.repeat(length) }) } };
  const put = vi.spyOn(harness.services.store.blobs.data, 'put');
  const wrap: WrapHandler = (call) => (
    call.name === 'Decide' && put.mockRejectedValue(new Error('AccessDenied')),
    call.run()
  );
  // So long a prompt makes the run's own record a blob, and the run must stop all the same.
  const settings = { concurrency: 1, builderPrompt: 'Build it. '.repeat(2000) };
  const stopped = await harness
    .play({ ...staging, wrap, settings, tasks: manyTasks(2) })
    .finally(() => put.mockRestore());
  expect(stopped.run).toMatchObject({
    state: 'interrupted',
    costUsd: 0.01,
    stopMessage: expect.stringContaining(fate),
  });
  expect(stopped.run.stopMessage).toContain('AccessDenied');
  expect(harness.models.requests).toHaveLength(1);
  expect((await harness.resume(stopped.name, staging)).run).toMatchObject({
    state: 'done',
    costUsd: (2 + paidAgain) / 100,
  });
  expect(harness.models.requests).toHaveLength(2 + paidAgain);
});

test("a resumed regrade does not grade the sites of a later run that took its source's name", async () => {
  const staging = { cast: { builder: [SUBMIT] }, settings: { name: 'source' } };
  let isBroken = false;
  const wrap: WrapHandler = (call) =>
    isBroken && call.name === 'Persona' ? Promise.reject(new Error('Broke')) : call.run();
  await harness.play({ ...staging, wrap });
  isBroken = true;
  await harness.client.regradeRun('source', { name: 'again', judge: 'judge', analyst: null });
  await harness.ended('again');
  await harness.client.deleteRun('source');
  await harness.play(staging);
  expect((await harness.resume('again')).episode).toMatchObject({
    status: 'ERROR',
    error: expect.stringContaining('was deleted'),
  });
});

describe('a provider', () => {
  const failing = (times: number, reply: ScriptedReply) => {
    let left = times;
    return (request: ModelRequest) => (left-- > 0 ? reply : normally(request));
  };

  test('that limits the rate again and again loses no episode', async () => {
    const client = failing(30, { status: 429, headers: { 'retry-after': '2' }, body: 'Slow down' });
    expect((await harness.play({ cast: { ...TALKER, client } })).episode).toMatchObject({
      status: 'CRASHED',
      costUsd: 0.04,
    });
  });

  test('that stays down gives an ERROR in its own words, and holds up no other episode', async () => {
    const builder = (request: ModelRequest) =>
      request.text.includes('list0_') ? { status: 503, body: 'Overloaded' } : SUBMIT;
    const { episodes } = await harness.play({ tasks: manyTasks(3), cast: { builder } });
    expect(episodes.map(({ status }) => status)).toEqual(['ERROR', 'CRASHED', 'CRASHED']);
    expect(episodes[0]).toMatchObject({
      errorCause: 'ProviderUnavailable',
      error: expect.stringContaining('Overloaded'),
    });
  });

  test('that breaks a reply off, or filters it, is still paid for it', async () => {
    const unfinished = await harness.play({ cast: { builder: () => ({ text: 'Half', finishReason: null }) } });
    expect(unfinished.episode).toMatchObject({ status: 'ERROR', turns: 0, costUsd: 0.12 });
    expect(harness.models.requests).toHaveLength(12);
    const filtered = await harness.play({ cast: { builder: () => ({ text: '', finishReason: 'content_filter' }) } });
    expect(filtered.run.costUsd).toBe(0.01);
    const resumed = await harness.resume(filtered.name, { cast: { builder: [SUBMIT] } });
    expect(resumed.episode).toMatchObject({ stopReason: 'submitted', turns: 1, costUsd: 0.02 });
  });

  test('with a cap gets no more calls at once than that, in a whole sweep', async () => {
    const capped = await startModelServer([{ text: SUBMIT, delayMs: 300 }]);
    onTestFinished(() => capped.close());
    const provider = { name: 'capped', baseUrl: capped.url, extra: {}, maxConcurrency: 2 };
    await new ProviderStore(harness.services.store.records).put({ ...provider, key: { kind: 'none' } });
    const settings = { builders: ['builder@capped'], concurrency: 5 };
    const { run } = await harness.play({ tasks: manyTasks(5), settings });
    expect(run).toMatchObject({ state: 'done', costUsd: 0.05, progress: { CRASHED: 5 } });
    expect([capped.calls, capped.mostAtOnce]).toEqual([5, 2]);
  });

  test('that refuses the key stops the run at once, naming the role and the variable', async () => {
    const client = () => ({ status: 401, body: { error: { message: 'Incorrect API key' } } });
    const stopped = await harness.play({
      tasks: manyTasks(4),
      cast: { ...TALKER, client },
      settings: { concurrency: 2 },
    });
    expect(stopped.run).toMatchObject({
      state: 'interrupted',
      stopMessage: expect.stringMatching(/persona[^]*OPENAI_API_KEY/),
    });
    expect(harness.sentTo('client').length).toBeLessThanOrEqual(2);
    expect(new Set(stopped.episodes.map(({ status }) => status))).toEqual(new Set(['PENDING']));
    expect((await harness.resume(stopped.name, { cast: TALKER })).run).toMatchObject({ state: 'done', costUsd: 0.16 });
    expect(harness.sentTo('builder')).toHaveLength(12);
  });
});

describe('a run', () => {
  test('goes over its budget by no more than one call, and resumes with a higher one', async () => {
    const settings = { concurrency: 4, budgetUsd: 0.07 };
    const stopped = await harness.play({ tasks: manyTasks(5), cast: TALKER, settings });
    const calls = harness.models.requests.length;
    expect(stopped.run).toMatchObject({ state: 'over_budget', costUsd: calls / 100 });
    expect(calls).toBe(7);
    expect((await harness.resume(stopped.name, { cast: TALKER }, 1)).run).toMatchObject({
      state: 'done',
      costUsd: 0.2,
    });
    expect(harness.models.requests).toHaveLength(20);
  });

  test('goes on round a slow episode, and when cancelled keeps the call in flight', async () => {
    let release = () => {};
    const held = new Promise<string>((resolve) => (release = () => resolve(SUBMIT)));
    const builder = (request: ModelRequest) => (request.text.includes('list0_') ? held : SUBMIT);
    const name = await harness.start({ tasks: manyTasks(4), cast: { builder }, settings: { concurrency: 2 } });
    await expect.poll(async () => (await harness.client.run(name)).progress.CRASHED, { timeout: 60_000 }).toBe(3);
    await harness.client.cancelRun(name);
    release();
    expect((await harness.ended(name)).run).toMatchObject({ state: 'cancelled', costUsd: 0.04 });
    expect((await harness.resume(name, { cast: { builder } })).run).toMatchObject({ state: 'done', costUsd: 0.04 });
    expect(harness.models.requests).toHaveLength(4);
  });
});

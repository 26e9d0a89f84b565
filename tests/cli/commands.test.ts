import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { MAX_BODY_BYTES } from '../../lib/engine/routes/limits.js';
import { runCli, serveCli, startCli, startCliHere } from '../support/cli.js';
import { runRequest, SUBMIT, submittingModel } from '../support/test-api.js';

const TASK = 'bakery_P-MIN';
const RUN = ['run', '--tasks', 'starter', '--judge', 'checks', '--network', 'none', '--builder', 'm'];

let cwd: string;
let model: Awaited<ReturnType<typeof submittingModel>>;
let server: Awaited<ReturnType<typeof serveCli>>;

beforeAll(async () => {
  cwd = await mkdtemp(join(tmpdir(), 'iwb cli-'));
  model = await submittingModel();
  await writeFile(join(cwd, '.env'), `OPENAI_BASE_URL=${model.server.url}\nMY_KEY=sk-of-my-provider\n`);
  // It also shows that commands work beside a server on the same data folder.
  server = await serveCli({ cwd });
});
afterEach(() => {
  model.release();
  model.script = () => SUBMIT;
});
afterAll(async () => {
  expect((await server.close()).code).toBe(0);
  await model.server.close();
  await rm(cwd, { recursive: true, force: true });
});

const iwb = (args: string[], env = {}) => runCli(args, { cwd, env });
const remote = (args: string[], key = server.key) => iwb([...args, '--url', server.url], { IWB_KEY: key });

async function file(name: string, content: string) {
  await writeFile(join(cwd, name), content);
  return join(cwd, name);
}

it('exits 2 on bad usage or input, with the cause, and spends nothing', async () => {
  const cases: [string[], RegExp][] = [
    [['rnu'], /Did you mean run/],
    [[...RUN, '--repeats', 'two'], /whole number/],
    [[...RUN, '--fail-under', '35'], /from 0 to 1/],
    [[...RUN, '--detach'], /needs --url/],
    [[...RUN, '--budget', '1'], /none for m/],
    [['run', '--tasks', 'starter', '--builder', 'm'], /Name a judge/],
    [['tasks', 'check', await file('cut.jsonl', '{"id": "a"')], /cut\.jsonl:1/],
    [['status', 'nothing'], /no run named "nothing"/],
    [['runs', '--url', server.url], /IWB_KEY/],
    [['site', join(cwd, 'nowhere')], /not a folder/],
  ];
  for (const [args, message] of cases) {
    const { code, stderr, json } = await iwb([...args, '--json']);
    expect({ args, code, stderr }).toEqual({ args, code: 2, stderr: expect.stringMatching(message) });
    expect(json()).toHaveProperty('error');
  }
  expect(model.server.calls).toBe(0);
});

describe.each([
  ['here', iwb],
  ['remote', remote],
])('%s', (name, command) => {
  it('runs, shows, lists and deletes a run', async () => {
    const config = await file('prices.yaml', 'prices: { m: { input: 10000, output: 0 } }');
    const played = await command([
      ...RUN,
      '--config',
      config,
      '--id',
      TASK,
      '--repeats',
      '2',
      '--name',
      name,
      '--json',
    ]);
    const episode = { task: TASK, builder: 'm', status: 'CRASHED', stopReason: 'submitted', tcr: 0, tcrAllSlots: 0 };
    const episodes = [1, 2].map((repeat) => ({ ...episode, repeat, turns: 1, questions: 0, costUsd: 1, error: null }));
    expect(played.code).toBe(0);
    expect(played.json()).toMatchObject({ run: name, state: 'done', costUsd: 2, episodes });
    expect((await command(['status', name, '--json'])).json()).toEqual(played.json());
    expect((await command(['status', name, '--fail-under', '10%'])).code).toBe(1);

    expect((await command(['show', name, TASK])).stderr).toMatch(/give --repeat with one of: 1, 2/);
    const shown = (await command(['show', name, TASK, '--repeat', '2', '--json'])).json();
    expect(shown).toMatchObject({ ...episodes[1], files: {} });
    expect(shown.transcript[1]).toEqual({ role: 'builder', text: SUBMIT });
    expect(shown.slots[0]).toMatchObject({ passed: false, observed: false, reason: expect.any(String) });

    expect((await command(['runs'])).stdout).toMatch(new RegExp(`${name} +done +2/2`));
    expect((await command(['delete', name])).code).toBe(0);
    expect((await command(['runs', '--json'])).json()).toEqual({ runs: [] });
  });
});

it('groups errors by cause, exits 1, and retries them on resume', async () => {
  model.script = () => ({ status: 400, body: { error: { message: 'The content filter \u001b[2Jsaid no' } } });
  const failed = await iwb([...RUN, '--limit', '2', '--name', 'filtered']);
  expect(failed.code).toBe(1);
  expect(failed.stdout).toMatch(/RequestRejected, 2 episodes\n.*said no[^]*npx iwb resume filtered[^]*npx iwb serve/);
  expect(failed.stdout).not.toContain('\u001b');
  model.script = () => SUBMIT;
  expect(await iwb(['resume', 'filtered'])).toMatchObject({ code: 0, stdout: expect.stringContaining('CRASHED') });
});

it("takes the original's config and flags, resumes by output_dir, and starts anew with --overwrite", async () => {
  const models = '{ builder_model: loses, visual_copilot_model: c, webvoyager_model: j, user_model: u }';
  const config = await file(
    'original.yaml',
    `data_path: starter\noutput_dir: '${join(cwd, 'out')}'\nmax_workers: 2\nmodels: ${models}\nanalyst: none\n` +
      `providers: { mine: { base_url: '${model.server.url}', api_key_env: MY_KEY } }`,
  );
  const run = async (...more: string[]) =>
    (await iwb(['run', '--config', config, '--builder_model', 'm@mine', '--limit', '1', '--json', ...more])).json();
  const first = await run();
  expect(first.settings).toMatchObject({ builders: ['m@mine'], copilot: 'c', judge: 'j', user: 'u', concurrency: 2 });
  expect(model.server.requests.at(-1)!.headers.authorization).toBe('Bearer sk-of-my-provider');
  const calls = model.server.calls;
  expect([(await run('--max_workers', '9')).run, model.server.calls]).toEqual([first.run, calls]);
  const second = await run('--overwrite');
  expect(second.run).not.toBe(first.run);
  expect((await run()).run).toBe(second.run);
});

it('lets a runner detach, cancel and resume, until the key is revoked', async () => {
  const key = (await iwb(['keys', 'add', 'ana', '--role', 'runner'])).stdout.trim();
  model.hold();
  const started = await remote([...RUN, '--limit', '1', '--name', 'away', '--detach', '--json'], key);
  expect([started.code, started.json().state, started.json().startedBy]).toEqual([0, 'running', 'ana']);
  expect((await remote(['cancel', 'away', '--json'], key)).json().state).toBe('cancelled');
  model.release();
  expect((await remote(['resume', 'away', '--json'], key)).json().state).toBe('done');
  await iwb(['keys', 'revoke', 'ana']);
  expect(await remote(['runs'], key)).toMatchObject({ code: 2, stderr: expect.stringContaining('revoked') });
});

it('serves a body of unknown length, and refuses one that is too large', async () => {
  const post = async (text: string) => {
    const headers = { authorization: `Bearer ${server.key}`, 'content-type': 'application/json' };
    const streamed = { method: 'POST', headers, body: new Blob([text]).stream(), duplex: 'half' };
    return (await fetch(`${server.url}/v1/estimates`, streamed)).status;
  };
  expect([await post(JSON.stringify(runRequest())), await post(' '.repeat(MAX_BODY_BYTES + 1))]).toEqual([200, 413]);
});

describe('a run that is stopped', () => {
  async function heldRun(name: string, start: typeof startCliHere = startCli) {
    const before = model.server.calls;
    model.hold();
    const running = start([...RUN, '--limit', '2', '--concurrency', '1', '--name', name, '--json'], { cwd });
    await model.called(before + 1);
    return { ...running, calls: () => model.server.calls - before };
  }

  it('by Ctrl-C saves the call in flight, says how to resume, and does not pay for it again', async () => {
    const { signal, printed, ended, calls } = await heldRun('paused', startCliHere);
    signal('SIGINT');
    await printed(/npx iwb resume paused[^]*finished, saving calls in flight/);
    model.release();
    expect([(await ended).code, (await ended).json().state]).toEqual([1, 'interrupted']);
    expect([(await iwb(['resume', 'paused'])).code, calls()]).toEqual([0, 2]);
  });

  it('by a second Ctrl-C leaves at once', async () => {
    const { signal, printed, ended } = await heldRun('left');
    signal('SIGINT');
    await printed(/Ctrl-C again/);
    await sleep(400);
    signal('SIGINT');
    expect((await ended).code).toBe(1);
  });

  it('by kill -9 is seen to be interrupted, and resumes', async () => {
    const { signal, ended } = await heldRun('killed');
    signal('SIGKILL');
    await ended;
    model.release();
    const { state, episodes } = (await iwb(['status', 'killed', '--json'])).json();
    expect([state, episodes[0].status]).toEqual(['interrupted', 'PENDING']);
    expect((await iwb(['resume', 'killed', '--json'])).json().state).toBe('done');
  });
});

it('plays an episode on a stack as the doctor, and names the role whose key is refused', async () => {
  model.script = ({ model }) => (model === 'u' ? { status: 401, body: { error: { message: 'Bad key' } } } : 'ready');
  const { code, json } = await remote(['doctor', '--builder', 'm', '--user', 'u', '--json']);
  expect(code).toBe(1);
  expect(json().checks).toMatchObject([
    { name: 'API', result: 'ok' },
    { name: 'episode', result: 'ok' },
    { name: 'builder', result: 'ok' },
    { name: 'persona', result: 'failed', message: expect.stringContaining('OPENAI_API_KEY') },
  ]);
});

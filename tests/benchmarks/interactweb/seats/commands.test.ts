import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { promisify } from 'node:util';
import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Client } from '../../../../lib/client/index.js';
import { runCli, serveCli, startCli, startCliHere } from '../../../support/cli.js';
import { startModelServer } from '../../../support/model-server.js';
import { oneCheckTask } from '../../../support/one-check-task.js';
import { SUBMIT } from '../../../support/scripted-episode.js';

const ROOT = resolve(import.meta.dirname, '../../../..');
const TASKS = ['--tasks', 'tasks.jsonl', '--judge', 'checks', '--network', 'none'];
const PAGE = '<h1>Bakery</h1><script>console.error("oops"); alert("hello")</script>';

let cwd: string;
let stack: Awaited<ReturnType<typeof serveCli>>;
let api: Client;

beforeAll(async () => {
  cwd = await mkdtemp(join(tmpdir(), 'iwb-outside-'));
  const files = {
    'tasks.jsonl': ['bakery_P-MIN', 'bakery_P-CON'].map((id) => JSON.stringify(oneCheckTask(id))).join('\n'),
    'secret.txt': 'outside',
    'blank/index.html': '<script>throw new Error("boom")</script>',
    'site/index.html': PAGE,
    'site/.env': 'VITE_TITLE=Bakery\n',
    'site/.env.local': 'SERVICE_PASSWORD=made-up\n',
    'site/.npmrc': '_authToken=made-up',
    'site/node_modules/a/index.js': '',
  };
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(cwd, path)), { recursive: true });
    await writeFile(join(cwd, path), text);
  }
  await symlink('../secret.txt', join(cwd, 'site/link.txt'));
  // It shares the data folder with the local commands, so `api` reads their runs too.
  stack = await serveCli({ cwd });
  api = new Client(stack);
});
afterAll(async () => {
  await stack.close();
  await rm(cwd, { recursive: true, force: true });
});

const iwb = (args: string[], input?: string) => runCli(args, { cwd, input, env: { IWB_KEY: stack.key } });
const marksOf = async (run: string) => (await api.report(run)).builders[0]!.marks;

async function connectAgent(args: string[], start = startCliHere) {
  const client = new McpClient({ name: 'test', version: '1' });
  const faults: Error[] = [];
  client.onerror = (error) => faults.push(error);
  const [input, output] = [new PassThrough(), new PassThrough()];
  const { ended } = start(['mcp', ...args], { cwd, env: { IWB_KEY: stack.key }, input, output });
  // It serves either end of a pair of streams.
  await client.connect(new StdioServerTransport(output, input));
  async function hangUp() {
    input.end();
    await ended;
    await client.close();
  }
  async function use(name: string, fields: Record<string, unknown> = {}) {
    const { content, isError } = (await client.callTool({ name, arguments: fields })) as any;
    return { text: content.map((part: any) => part.text ?? '').join('\n') as string, content, isError };
  }
  return { client, faults, use, hangUp };
}

describe('iwb mcp', () => {
  it('plays task after task on a stack', async () => {
    const name = 'remote';
    const flags = [...TASKS, '--name', name, '--builder', 'mine', '--url', stack.url];
    const { client, faults, use, hangUp } = await connectAgent(flags, startCli);
    expect((await client.listTools()).tools.map((tool) => tool.name)).toEqual([
      'start',
      'clarify',
      'implement',
      'verify',
      'submit',
      'report_usage',
      'report_fault',
    ]);
    expect(await use('submit')).toMatchObject({ isError: true, text: expect.stringContaining('call `start` first') });
    const opening = await use('start');
    const answer = await use('clarify', { question: 'Which colours do you want?' });
    expect(await use('implement', { folder: cwd })).toMatchObject({ isError: true });
    expect((await use('implement', { folder: join(cwd, 'site') })).text).toMatch(/oops[^]*\.env\.local is left out/);
    expect((await use('verify')).content[1]).toMatchObject({ type: 'image', data: expect.stringMatching(/^\/9j\//) });
    expect((await use('submit')).text).toContain('has been graded');
    await use('start');
    await use('submit');
    expect((await use('start')).text).toContain('no more tasks');
    await hangUp();

    const episodes = await api.episodes(name);
    const { index, ...played } = episodes.find(({ turns }) => turns === 4)!;
    const { task, turns } = await api.episode(name, index);
    expect(played).toMatchObject({ builder: 'agent:mine', status: 'FAIL', stopReason: 'submitted' });
    expect(opening.text).toContain(task.instruction);
    expect(answer.text).toContain(turns[0]!.feedback!.text);
    expect(await api.files(name, index)).toEqual({ 'index.html': PAGE, '.env': 'VITE_TITLE=Bakery\n' });
    expect([(await api.run(name)).state, await marksOf(name), faults]).toEqual([
      'done',
      ['outside agent', 'website seen before in 1 of 2'],
      [],
    ]);
  });

  it('plays task after task on a run of its own, which is done when the agent hangs up', async () => {
    const { faults, use, hangUp } = await connectAgent([...TASKS, '--name', 'local']);
    for (const _task of [1, 2]) {
      await use('start');
      expect((await use('submit')).text).toContain('has been graded');
    }
    expect((await use('start')).text).toContain('no more tasks');
    await hangUp();
    expect([(await api.run('local')).state, await marksOf('local'), faults]).toEqual([
      'done',
      ['outside agent', 'website seen before in 1 of 2'],
      [],
    ]);
  });

  it('gives a session one task with --one-task, in rules that have no tags, and takes its fault and usage', async () => {
    const flags = [...TASKS, '--one-task', '--limit', '2', '--name', 'single'];
    const first = await connectAgent(flags);
    expect((await first.use('start')).text).not.toMatch(/<bolt|<think|tags/);
    await first.use('report_usage', { inputTokens: 7, costUsd: 0.25 });
    expect((await first.use('submit')).text).toContain('no more tasks');
    expect((await first.use('start')).text).toContain('no more tasks');
    await first.hangUp();
    const second = await connectAgent(flags);
    await second.use('start');
    await second.use('report_fault', { message: 'My disk is full' });
    await second.hangUp();

    const episodes = (await api.episodes('single')).sort((a, b) => a.status.localeCompare(b.status));
    expect(episodes).toMatchObject([
      { status: 'CRASHED', costUsd: 0.25 },
      { status: 'ERROR', error: 'My disk is full' },
    ]);
    expect(await marksOf('single')).toEqual(['outside agent']);
  });

  it('charges no second turn for a call that was given up on, and goes on after a hang-up', async () => {
    const flags = [...TASKS, '--limit', '1', '--name', 'again'];
    const first = await connectAgent(flags);
    await first.use('start');
    const fields = { files: { 'index.html': PAGE } };
    await expect(
      first.client.callTool({ name: 'implement', arguments: fields }, undefined, { timeout: 150 }),
    ).rejects.toThrow('timed out');
    expect((await first.use('implement', fields)).text).toMatch(/did nothing[^]*oops/);
    await first.hangUp();
    expect(await api.run('again')).toMatchObject({ state: 'interrupted', progress: { PENDING: 1 } });

    const second = await connectAgent(flags);
    expect((await second.use('start')).text).toMatch(/Your turn 1:[^]*Left: 14 turns/);
    await second.hangUp();
    const refused = await iwb(['mcp', ...flags, '--repeats', '2', '--json']);
    expect(refused).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('differs in its repeats') });
  });
});

describe('iwb play', () => {
  it('lets a person build, at no cost for a slip', async () => {
    const typed = 'hello\nimplement nowhere\nask Which colours do you want?\nsubmit\n';
    const played = await iwb(['play', ...TASKS, '--limit', '1', '--name', 'built', '--json'], typed);
    expect(played.json()).toMatchObject({
      state: 'done',
      episodes: [{ builder: 'person:me', turns: 2, questions: 1 }],
    });
    expect(await marksOf('built')).toEqual(['a person as builder']);
  });

  it('lets a person be the client, and quit with no score', async () => {
    const flags = [
      '--as',
      'client',
      '--limit',
      '1',
      '--builder',
      'baseline:asking',
      '--name',
      'asked',
      '--url',
      stack.url,
    ];
    const { stdout } = await iwb(['play', ...TASKS, ...flags], 'Mauve, please.\nquit\n');
    const { task, episode, transcript } = await api.episode('asked', 0);
    expect(stdout).toContain(task.ground_truth_instruction);
    expect(stdout).toContain('iwb play --as client --name asked');
    expect(transcript).toContainEqual({ role: 'client', text: 'Mauve, please.' });
    expect([(await api.run('asked')).state, episode.tcr]).toEqual(['cancelled', null]);
    expect(await marksOf('asked')).toEqual(['a person as client']);
  });
});

it('sends --builder-prompt, and marks the run and its report', async () => {
  const model = await startModelServer([SUBMIT]);
  await writeFile(join(cwd, 'prompt.txt'), 'Always ask first.');
  const flags = ['--limit', '1', '--builder', 'm', '--builder-prompt', 'prompt.txt', '--name', 'own'];
  const { stdout } = await runCli(['run', ...TASKS, ...flags], { cwd, env: { BUILDER_BASE_URL: model.url } });
  await model.close();
  expect(model.requests[0]!.messages[0]).toMatchObject({ role: 'system', text: 'Always ask first.' });
  expect(stdout).toContain('not the standard setting');
  expect(await marksOf('own')).toEqual(['own prompt']);
});

it.each([
  ['site', 0, { ready: true, text: 'Bakery' }],
  ['blank', 1, { ready: false }],
])('iwb site says the same of the %s folder here and with --url, and leaves no run', async (folder, code, said) => {
  const flags = ['site', folder, '--json', '--network', 'none', '--screenshot'];
  const remote = await iwb([...flags, `${folder}.jpg`, '--url', stack.url]);
  expect((await readFile(join(cwd, `${folder}.jpg`))).subarray(0, 2)).toEqual(Buffer.from([0xff, 0xd8]));
  const local = await iwb([...flags, `${folder}.png`]);
  expect((await readFile(join(cwd, `${folder}.png`))).subarray(1, 4).toString()).toBe('PNG');
  expect([local.code, local.json()]).toMatchObject([code, said]);
  expect([remote.code, { ...remote.json(), ms: 0 }]).toEqual([code, { ...local.json(), ms: 0 }]);
  expect((await api.runs()).filter(({ run }) => run.startsWith('site-'))).toEqual([]);
});

it('runs the agent in the docs, which is under 50 lines', async () => {
  const [, source = ''] = /```js\n(\/\/ agent\.mjs\n.*?)```/s.exec(
    await readFile(join(ROOT, 'docs/agents.md'), 'utf8'),
  )!;
  expect(source.split('\n').length).toBeLessThan(50);
  await writeFile(join(cwd, 'agent.mjs'), source);
  const env = { IWB_URL: stack.url, IWB_KEY: stack.key };
  const { stdout } = await promisify(execFile)(process.execPath, ['agent.mjs'], { cwd, env });
  expect(stdout).toMatch(/^\S+ FAIL [\d.]+\n$/);
});

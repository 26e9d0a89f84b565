import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { Client } from '../../lib/client/index.js';
import { bestConfinement } from '../../lib/platform/sites/sandbox/confinement.js';
import { runCli, serveCli, startCli, startCliHere } from '../support/cli.js';
import { oneCheckTask } from '../support/one-check-task.js';

const ROOT = resolve(import.meta.dirname, '../..');
const ONE_TASK = ['--tasks', 'own.jsonl', '--judge', 'checks', '--network', 'none', '--json'];
const canConfine = (await bestConfinement()) === 'namespaces';

let cwd: string;
let stack: Awaited<ReturnType<typeof serveCli>>;
let api: Client;

beforeAll(async () => {
  cwd = await mkdtemp(join(tmpdir(), 'iwb-command-'));
  await writeFile(join(cwd, '.env'), 'AGENT_KEY=sk-for-the-agent\nOTHER_KEY=sk-for-nobody\n');
  await writeFile(join(cwd, 'own.jsonl'), JSON.stringify(oneCheckTask('bakery_P-MIN')));
  // It shares the data folder with the local commands, so `api` reads their runs too.
  stack = await serveCli({ cwd });
  api = new Client(stack);
});
afterAll(async () => {
  await stack.close();
  await rm(cwd, { recursive: true, force: true });
});

const iwb = (args: string[], env = {}) => runCli(args, { cwd, env: { IWB_KEY: stack.key, ...env } });
/** In a process of its own, which has the key in its real environment for an agent to find. */
const iwbApart = (args: string[]) => startCli(args, { cwd, env: { IWB_KEY: stack.key } }).ended;
/** Each test's `sleep` has a length of its own, by which it is found. */
const isSleeping = (seconds: string) =>
  execFileSync('ps', ['-A', '-o', 'args'], { encoding: 'utf8' }).split('\n').includes(`sleep ${seconds}`);

it('plays agents side by side on a stack, and ends each as its command did', async () => {
  const agents = {
    done: `iwb-ask "Which colours?" > answer.txt; env; echo '{"inputTokens":9,"costUsd":0.5}' > "$IWB_USAGE_FILE"`,
    broken: 'echo half > half.txt; echo oops > /dev/stderr; exit 3',
    slow: { command: 'echo some > some.txt; sleep 901.5 & sleep 901.5', timeout: 1 },
    chatty: 'echo notes > notes.txt; while true; do iwb-ask And; done',
  };
  await writeFile(join(cwd, 'agents.yaml'), JSON.stringify({ agents, pass_env: 'AGENT_KEY' }));
  const played = await iwbApart(['run', ...ONE_TASK, '--name', 'four', '--config', 'agents.yaml', '--url', stack.url]);
  expect([played.code, played.json().costUsd]).toEqual([0, 0.5]);
  expect(played.json().episodes).toMatchObject([
    { builder: 'agent:done', stopReason: 'submitted', questions: 1, costUsd: 0.5 },
    { builder: 'agent:broken', stopReason: 'agent_failed' },
    { builder: 'agent:slow', stopReason: 'agent_timeout' },
    { builder: 'agent:chatty', stopReason: 'max_turns_reached', turns: 15 },
  ]);
  const { output, turns } = await api.episode('four', 0);
  expect(await Promise.all([0, 1, 2, 3].map((index) => api.files('four', index)))).toEqual([
    { 'answer.txt': `${turns[0]!.feedback!.text}\n` },
    { 'half.txt': 'half\n' },
    { 'some.txt': 'some\n' },
    { 'notes.txt': 'notes\n' },
  ]);
  expect(output).toContain('AGENT_KEY=[removed]');
  expect(output).not.toMatch(/sk-for|OTHER_KEY|IWB_KEY/);
  expect((await api.episode('four', 1)).output).toMatch(/^oops\n[^]*status 3/);
  expect(isSleeping('901.5')).toBe(false);
});

it('makes exit 75 an ERROR, which a resume from any folder plays again without charging for the same question', async () => {
  await writeFile(join(cwd, 'finish.sh'), 'tail -n 1 "$IWB_PROMPT_FILE"');
  const command =
    'iwb-ask --help; iwb-ask "Which colours?"; [ "$WEATHER" = fine ] || exit 75; sh "$IWB_START_DIR/finish.sh"';
  const first = await iwb(['run', ...ONE_TASK, '--name', 'retry', '--builder-cmd', command, '--pass-env', 'WEATHER'], {
    WEATHER: 'bad',
  });
  expect([first.code, first.json().episodes[0]]).toMatchObject([1, { status: 'ERROR', tcr: null }]);
  const gate = await iwb(['compare', 'retry', 'retry', '--fail-on-regression', '--json']);
  expect([gate.code, gate.json().tcr.pairs]).toEqual([3, 0]);
  const elsewhere = { cwd: join(cwd, 'elsewhere'), env: { IWB_KEY: stack.key, WEATHER: 'fine' } };
  await mkdir(elsewhere.cwd);
  await writeFile(join(elsewhere.cwd, 'config.yaml'), 'agents: { command: another-agent }');
  const swapped = await iwb([
    'resume',
    'retry',
    '--config',
    'elsewhere/config.yaml',
    '--url',
    stack.url,
    '--data-dir',
    'elsewhere/.iwb',
  ]);
  expect([swapped.code, swapped.stderr]).toEqual([2, expect.stringContaining('another command')]);
  const second = await runCli(
    ['resume', 'retry', '--json', '--config', 'config.yaml', '--data-dir', '../.iwb'],
    elsewhere,
  );
  expect(second.stderr).toContain('The run keeps its own');
  expect((await api.episode('retry', 0)).output).toContain('your working folder is empty again');
  expect([second.code, second.json().episodes[0]]).toMatchObject([0, { stopReason: 'submitted', questions: 1 }]);
});

it.runIf(canConfine)('shows a confined agent no answers or keys, and lets it write nothing outside', async () => {
  await writeFile(join(cwd, 'notes.txt'), 'readable');
  const command = `cd ${cwd}; cat notes.txt .env own.jsonl .iwb/*.json ${ROOT}/tasks/starter.jsonl /proc/*/environ; touch left.txt; true`;
  const played = await iwbApart(['run', ...ONE_TASK, '--name', 'confined', '--builder-cmd', command]);
  expect(played.json().settings.commands['agent:command'].confined).toBe(true);
  const { output } = await api.episode('confined', 0);
  expect(output).toContain('readable');
  for (const secret of ['sk-for', 'oracle_slots', '"token"', stack.key]) expect(output).not.toContain(secret);
  expect(existsSync(join(cwd, 'left.txt'))).toBe(false);
});

it.each([
  ['902.5', [], startCliHere],
  ['903.5', ['--unconfined'], startCli],
])('leaves no process and no score after Ctrl-C (%s %s)', async (seconds, flags, start) => {
  const detach = spawnSync('setsid', ['true']).status === 0 ? 'setsid' : '';
  const command = `trap '' TERM; ${detach} sleep ${seconds} & sleep ${seconds}`;
  const { signal, ended } = start(['run', ...ONE_TASK, '--builder-cmd', command, ...flags], { cwd });
  await vi.waitUntil(() => isSleeping(seconds), { timeout: 60_000, interval: 500 });
  signal('SIGINT');
  const left = (await ended).json();
  expect([left.state, left.episodes[0].status, isSleeping(seconds)]).toEqual(['interrupted', 'PENDING', false]);
  const { marks } = (await api.report(left.run)).builders[0]!;
  expect(marks.includes('not confined')).toBe(flags.length > 0 || !canConfine);
});

it('stops its run on a stack when it is told to end, since nobody else runs the commands', async () => {
  const args = ['run', ...ONE_TASK, '--builder-cmd', 'sleep 904.5', '--url', stack.url];
  const { signal, ended, printed } = startCliHere(args, { cwd, env: { IWB_KEY: stack.key } });
  await printed(/Started/);
  signal('SIGTERM');
  expect((await ended).json().state).toBe('cancelled');
});

it('builds the folder with its images whole, for iwb-verify and for MCP', async () => {
  await writeFile(join(cwd, 'logo.png'), PNG.sync.write(new PNG({ width: 37, height: 5 })));
  const script = `
    import { Client } from '${ROOT}/node_modules/@modelcontextprotocol/sdk/dist/esm/client/index.js';
    import { StreamableHTTPClientTransport } from '${ROOT}/node_modules/@modelcontextprotocol/sdk/dist/esm/client/streamableHttp.js';
    const mcp = new Client({ name: 'test', version: '1' });
    await mcp.connect(new StreamableHTTPClientTransport(new URL(process.env.IWB_MCP_URL)));
    const use = async (name, fields) => console.log((await mcp.callTool({ name, arguments: fields })).content[0].text);
    await use('clarify', { question: 'Which colours?' });
    await use('implement', { files: { 'extra.txt': 'by MCP' } });
    await use('submit', {});
    await mcp.close();`;
  await writeFile(join(cwd, 'mcp.mjs'), script);
  const page = '<h1>Logo</h1><img src=logo.png onload="document.body.append(this.naturalWidth)">';
  const command = `cp ${cwd}/logo.png .; echo '${page}' > index.html; touch gone; iwb-verify /; rm gone; node ${cwd}/mcp.mjs # ${ROOT}`;
  await iwb(['run', ...ONE_TASK, '--name', 'image', '--builder-cmd', command]);
  const { episode, turns, output } = await api.episode('image', 0);
  expect(output).toMatch(/Verification passed[^]*Screenshot: [^]*bisque[^]*The site is ready/);
  expect([episode.status, episode.stopReason, turns[0]!.page!.text]).toEqual([
    'FAIL',
    'submitted',
    expect.stringContaining('37'),
  ]);
  expect(Object.keys(await api.files('image', 0)).sort()).toEqual(['extra.txt', 'index.html', 'logo.png']);
});

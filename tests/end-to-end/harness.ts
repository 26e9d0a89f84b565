import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createApp } from '../../lib/api/app.js';
import type { RunRequest } from '../../lib/benchmarks/interactweb/routes/schemas/run-request.js';
import type { Task } from '../../lib/benchmarks/interactweb/rules/task.js';
import { Client } from '../../lib/client/client.js';
import type { WrapHandler } from '../../lib/local/local-functions.js';
import { openLocalStack } from '../../lib/local/local-stack.js';
import { startModelServer } from '../support/model-server.js';
import { type Cast, castScript, FULL_EPISODE, listTask } from '../support/scripted-episode.js';

/** With the scripted server's 100 tokens in and 20 out, every call costs one cent. */
const PRICE = { input: 80, output: 100 };
export const KEY = 'sk-scripted-secret';
export const SETTINGS = {
  builders: ['builder'],
  user: 'client',
  copilot: 'copilot',
  judge: 'judge',
  analyst: null,
  network: 'none' as const,
  prices: { builder: PRICE, client: PRICE, copilot: PRICE, judge: PRICE },
};

export interface Staging {
  cast?: Cast;
  tasks?: Task[];
  settings?: Partial<RunRequest>;
  wrap?: WrapHandler;
}

/** The whole local stack and a scripted model server, on which a test file plays one run after another. */
export async function openHarness() {
  const dataDir = await mkdtemp(join(tmpdir(), 'iwb-episodes-'));
  let staged: Staging = {};
  const models = await startModelServer((request) => castScript({ ...FULL_EPISODE, ...staged.cast })(request));
  const env = { OPENAI_BASE_URL: models.url, OPENAI_API_KEY: KEY };
  const wrapHandler: WrapHandler = (call) => (staged.wrap ? staged.wrap(call) : call.run());
  const stack = await openLocalStack({ dataDir, env, hooks: { wrapHandler, waitScale: 0.002 } });
  const app = createApp(stack.services, { inProcess: true });
  const client = new Client({ url: 'http://iwb.invalid', fetch: (request) => app.fetch(request) });

  async function ended(name: string) {
    const { execution } = (await stack.services.store.runs.get(name))!;
    while (await stack.services.workflows.isRunning(execution!)) await sleep(20);
    let run = await client.run(name);
    while (run.state === 'running' || run.settling) run = await sleep(50).then(() => client.run(name));
    const [episodes, detail] = await Promise.all([client.episodes(name), client.episode(name, 0)]);
    return { name, run, episodes, episode: episodes[0]!, detail };
  }

  async function start(staging: Staging) {
    staged = staging;
    models.requests.length = 0;
    const file = (staging.tasks ?? [listTask()]).map((task) => JSON.stringify(task)).join('\n');
    const { hash } = await client.uploadTasks('tasks.jsonl', file);
    return (await client.startRun({ ...SETTINGS, tasks: hash, ...staging.settings })).run;
  }

  return {
    client,
    dataDir,
    env,
    models,
    services: stack.services,
    start,
    ended,
    play: async (staging: Staging = {}) => ended(await start(staging)),
    async resume(name: string, staging: Staging = {}, budgetUsd?: number) {
      staged = staging;
      await client.resumeRun(name, { budgetUsd });
      return ended(name);
    },
    sentTo: (model: string) => models.requests.filter((request) => request.model === model),
    async close() {
      await stack.close();
      await models.close();
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}

export type Harness = Awaited<ReturnType<typeof openHarness>>;

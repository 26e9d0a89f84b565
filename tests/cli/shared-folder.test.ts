import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Client } from '../../lib/client/client.js';
import { serveCli, startCli, startCliHere } from '../support/cli.js';
import { startModelServer } from '../support/model-server.js';
import { SUBMIT } from '../support/scripted-episode.js';

test('serve shows a run that another command plays, and the run outlives it', async () => {
  const cwd = await mkdtemp(join(tmpdir(), 'iwb é '));
  let answer = (_reply: string) => {};
  const held = new Promise<string>((resolve) => (answer = resolve));
  const models = await startModelServer(() => held);
  const serving = await serveCli({ cwd }, [], startCli);
  onTestFinished(async () => {
    await Promise.all([serving.close(), models.close()]);
    await rm(cwd, { recursive: true, force: true });
  });

  const args = 'run --name beside --tasks starter --limit 2 --builder m --judge checks --network none --json'.split(
    ' ',
  );
  const playing = startCliHere(args, { cwd, env: { OPENAI_BASE_URL: models.url, OPENAI_API_KEY: 'scripted' } });
  await expect.poll(() => models.calls, { timeout: 60_000 }).toBe(2);
  expect(await new Client(serving).run('beside')).toMatchObject({ state: 'running', progress: { RUNNING: 2 } });
  expect((await serving.close()).code).toBe(0);
  answer(SUBMIT);

  expect((await playing.ended).json()).toMatchObject({ state: 'done', episodes: [{ turns: 1 }, { turns: 1 }] });
  expect(models.calls).toBe(2);
});

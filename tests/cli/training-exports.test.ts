import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runCli, serveCli } from '../support/cli.js';
import { type ModelServer, startModelServer } from '../support/model-server.js';
import { ASK, castScript, FULL_EPISODE, listTask, SUBMIT } from '../support/scripted-episode.js';
import { noSharedData, sharedData } from '../support/shared-data.js';

describe('iwb export, for training', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'iwb-training-'));
  let models: ModelServer;
  let server: Awaited<ReturnType<typeof serveCli>>;
  const iwb = (line: string) =>
    runCli([...line.split(' '), '--url', server.url], { cwd, env: { IWB_KEY: server.key } });
  const play = (flags: string) =>
    iwb(`run --user client --copilot copilot --judge judge --analyst none --network none ${flags}`);

  async function exported(flags: string) {
    const { warnings } = (await iwb(`export ${flags} --out out.jsonl --json`)).json();
    const lines = readFileSync(join(cwd, 'out.jsonl'), 'utf8').split('\n').filter(Boolean);
    return { rows: lines.map((line) => JSON.parse(line)), warnings };
  }
  const lastRequest = (name: string) => models.requests.findLast(({ model }) => model === name)!;
  const sawAndWrote = (name: string) => [
    ...lastRequest(name).messages.map(({ role, text }) => ({ role, content: text })),
    { role: 'assistant', content: SUBMIT },
  ];

  beforeAll(async () => {
    const cast = { ...FULL_EPISODE, idle: [ASK, SUBMIT], prompted: [SUBMIT], mute: [' ', SUBMIT], quitter: [SUBMIT] };
    models = await startModelServer(
      castScript({ ...cast, refused: [{ status: 400, body: { error: { message: 'No' } } }] }),
    );
    server = await serveCli({ cwd, env: { OPENAI_BASE_URL: models.url, OPENAI_API_KEY: 'test' } });
    writeFileSync(join(cwd, 'tasks.jsonl'), JSON.stringify(listTask()));
    writeFileSync(join(cwd, 'prompt.md'), 'Reply with a <boltAction>.');
    const runs = await Promise.all([
      play('--name good --tasks tasks.jsonl --max-questions 2 --builder builder'),
      play('--name poor --tasks tasks.jsonl --max-questions 2 --builder idle --builder mute --builder refused'),
      play('--name own --tasks tasks.jsonl --builder prompted --builder-prompt prompt.md'),
    ]);
    expect(
      runs.map(({ code }) => code),
      runs.map(({ stderr }) => stderr).join(''),
    ).toEqual([0, 1, 0]);
  });

  afterAll(async () => {
    await Promise.all([server.close(), models.close()]);
    rmSync(cwd, { recursive: true });
  });

  it('writes the very messages that each builder was sent, and says what it left out', async () => {
    const { rows, warnings } = await exported('good poor own --format sft');
    expect(rows.map(({ messages }) => messages)).toEqual(['builder', 'idle', 'prompted'].map(sawAndWrote));
    expect(JSON.stringify(rows)).not.toMatch(/SLOTWORD|TRUTHWORD/);
    expect(warnings).toEqual(
      [/empty reply.*: 1 episode/, /no score: 1 episode/, /screenshots.*: 1 episode/].map((words) =>
        expect.stringMatching(words),
      ),
    );
  });

  it('filters by score, and keeps the screenshots when asked', async () => {
    const { rows } = await exported('good poor --format sft --min-tcr 75% --images');
    expect(rows).toMatchObject([{ builder: 'builder', tcr: 0.75, images: { length: 1 } }]);
    const [{ messages, images }] = rows;
    expect(lastRequest('builder').images).toEqual([`data:image/jpeg;base64,${readFileSync(images[0], 'base64')}`]);
    expect(messages.at(-2).content.map(({ type }: any) => type)).toEqual(['text', 'image']);
  });

  it('pairs episodes across runs, but not across system prompts', async () => {
    const { rows } = await exported('own poor good --format dpo');
    const [better, worse] = [sawAndWrote('builder'), sawAndWrote('idle')];
    expect(rows).toMatchObject([{ prompt: better.slice(0, 4), chosen: better.slice(4), rejected: worse.slice(4) }]);
    expect(await exported('own good --format dpo')).toEqual({
      rows: [],
      warnings: expect.arrayContaining([expect.stringContaining('A pair takes')]),
    });
  });

  it("refuses another format's flag and an imported run, before it writes", async () => {
    const stray = await iwb('export good --format csv --min-tcr 1 --out no');
    expect(stray).toMatchObject({ code: 2, stderr: expect.stringContaining('--min-tcr does not apply') });
    await iwb('export poor --format original --out folders');
    await iwb('import folders --tasks tasks.jsonl --name brought');
    const imported = await iwb('export good brought --format sft --out no');
    expect(imported).toMatchObject({ code: 2, stderr: expect.stringContaining('played elsewhere') });
    expect(existsSync(join(cwd, 'no'))).toBe(false);
  });

  it.skipIf(noSharedData)('leaves official tasks out unless asked, and warns either way', async () => {
    const [task] = readFileSync(sharedData('interactweb', 'all.jsonl'), 'utf8').split('\n');
    writeFileSync(join(cwd, 'public.jsonl'), task!);
    await play('--name public --tasks public.jsonl --builder quitter');
    expect(await exported('public --format sft')).toEqual({
      rows: [],
      warnings: [expect.stringContaining('--include-official')],
    });
    expect(await exported('public --format sft --include-official')).toMatchObject({
      rows: { length: 1 },
      warnings: [expect.stringContaining('Official tasks are included')],
    });
  });
});

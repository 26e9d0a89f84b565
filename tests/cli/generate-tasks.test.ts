import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runCli } from '../support/cli.js';

const cwd = await mkdtemp(join(tmpdir(), 'iwb-generate-'));
afterAll(() => rm(cwd, { recursive: true, force: true }));
const generate = (flags: string) => runCli(['tasks', 'generate', ...flags.split(' '), '--json'], { cwd });

test('a generated file is played with no key, and asking beats building blind', async () => {
  const made = await generate('--count 1 --seed 2 --persona p-min --split Test --out one.jsonl --sites sites');
  expect(made.json()).toMatchObject({ websites: 1, tasks: 1, personas: ['P-MIN'], split: 'test' });
  expect(await readdir(join(cwd, 'sites'))).toEqual(expect.arrayContaining(['reference', 'mutant-title']));
  const flags = '--tasks one.jsonl --builder baseline:blind --builder baseline:asking --judge checks --network none';
  const { episodes } = (await runCli(['run', ...flags.split(' '), '--json'], { cwd })).json();
  expect(episodes[0].tcr).toBeLessThan(0.5);
  expect(episodes[1]).toMatchObject({ builder: 'baseline:asking', status: 'PASS' });
});

test('a file of other text is not replaced, and an unknown split is named', async () => {
  await writeFile(join(cwd, 'mine.jsonl'), '{"id":"mine"}');
  expect(await generate('--count 1 --out mine.jsonl')).toMatchObject({ code: 2 });
  expect(await readFile(join(cwd, 'mine.jsonl'), 'utf8')).toBe('{"id":"mine"}');
  const { code, stderr } = await generate('--count 1 --out other.jsonl --split trian');
  expect([code, stderr]).toEqual([2, expect.stringContaining('did you mean train?')]);
});

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MACHINES } from '../lib/benchmarks/machines.js';
import { timeoutOf } from '../lib/engine/steps/machine.js';
import { stepsOf } from '../lib/engine/sweep/sweep-steps.js';
import { DEFINITIONS_FILE } from '../lib/stack/state-machines/definitions.js';
import manifest from '../package.json' with { type: 'json' };
import { writeWhole } from './write-whole.js';

const SOURCE_FOLDER = 'lib/stack/state-machines';
/** Spares `npm start` the install of CDK. A test holds it to the source. */
const COMMITTED_COPY = 'scripts/state-machines.json';

async function sourceHash(): Promise<string> {
  const names = (await readdir(SOURCE_FOLDER)).filter((name) => name.endsWith('.ts')).toSorted();
  const steps = stepsOf(MACHINES);
  const inputs = [MACHINES, steps, steps.map(timeoutOf), manifest.devDependencies['aws-cdk-lib']];
  const hash = createHash('sha256').update(JSON.stringify(inputs));
  for (const name of names) hash.update(await readFile(join(SOURCE_FOLDER, name)));
  return hash.digest('hex');
}

async function synthesize(hash: string): Promise<string> {
  if (!existsSync('node_modules/aws-cdk-lib')) {
    throw new Error('The state machines have changed, and synthesizing them needs CDK: run `npm install`');
  }
  const { synthesizeDefinitions } = await import('../lib/stack/state-machines/synthesize-definitions.js');
  const outdir = await mkdtemp(join(tmpdir(), 'iwb-synth-'));
  try {
    return `${JSON.stringify({ hash, definitions: synthesizeDefinitions(outdir, MACHINES) }, null, 2)}\n`;
  } finally {
    await rm(outdir, { recursive: true, force: true });
  }
}

/** Writes the definitions that the local stack runs. Loading CDK takes seconds, so only when their source changed. */
export async function synthesizeStateMachines(): Promise<void> {
  const hash = await sourceHash();
  const read = (path: string): Promise<string> => readFile(path, 'utf8').catch(() => '');
  const current = (await Promise.all([COMMITTED_COPY, DEFINITIONS_FILE].map(read))).find((text) => text.includes(hash));
  await writeWhole(DEFINITIONS_FILE, current ?? (await synthesize(hash)));
}

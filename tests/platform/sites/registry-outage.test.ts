import { expect, onTestFinished, test, vi } from 'vitest';
import { openHarness } from '../../end-to-end/harness.js';
import { implement, SUBMIT, VERDICTS } from '../../support/scripted-episode.js';
import { vanilla } from './fixtures/project.js';
import { startRegistry, TINY_VITE } from './registry-server.js';

test('an episode that meets a registry outage is an ERROR, and resumes without paying again', async () => {
  const registry = await startRegistry({ vite: TINY_VITE });
  for (const name of ['npm_config_registry', 'NPM_CONFIG_REGISTRY']) vi.stubEnv(name, registry.url);
  const harness = await openHarness();
  onTestFinished(async () => {
    await Promise.all([harness.close(), registry.close()]);
  });
  const cast = { builder: [implement(vanilla('', {}, { vite: '1' })), SUBMIT], judge: [VERDICTS] };

  // A refusal is not asked again, so each of the step's attempts ends at once.
  registry.failure = () => 403;
  const failed = await harness.play({ cast });
  expect(failed.episode).toMatchObject({ status: 'ERROR', tcr: null, error: expect.stringContaining('npm registry') });
  expect(harness.sentTo('builder')).toHaveLength(1);

  registry.failure = () => undefined;
  expect((await harness.resume(failed.name, { cast })).episode).toMatchObject({ error: null, tcr: 0.75 });
  expect(harness.sentTo('builder')).toHaveLength(2);
});

import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Client } from '../../lib/client/client.js';
import { serveCli, startCli } from '../support/cli.js';
import { type ModelServer, startModelServer } from '../support/model-server.js';
import { FIXTURES, releasedRoutes } from './package-surface.js';
import { routeSurface } from './route-surface.js';
import { resumeBoth, SCRIPT, storedFigures } from './stopped-runs.js';
import { breaks } from './surface.js';

// record.ts made the folder, and noted what the release itself said of it before and after a resume.
const released = JSON.parse(readFileSync(join(FIXTURES, 'figures.json'), 'utf8'));

describe('a server on a data folder that the release wrote', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'iwb-release-'));
  let models: ModelServer;
  let server: Awaited<ReturnType<typeof serveCli>>;

  beforeAll(async () => {
    cpSync(join(FIXTURES, 'data-folder'), join(cwd, '.iwb'), { recursive: true });
    models = await startModelServer(SCRIPT);
    // The built command, so that its bundle is seen to play both benchmarks.
    server = await serveCli({ cwd, env: { OPENAI_BASE_URL: models.url, OPENAI_API_KEY: 'scripted' } }, [], startCli);
  });

  afterAll(async () => {
    await Promise.all([server.close(), models.close()]);
    rmSync(cwd, { recursive: true });
  });

  it("has the release's routes, parameters and fields, and requires no new one", async () => {
    const description = await (await fetch(`${server.url}/v1/openapi.json`)).json();
    expect(breaks(routeSurface(releasedRoutes()), routeSurface(description))).toEqual([]);
  });

  it('reports the same figures and review for its runs and its regrade', async () => {
    expect(await storedFigures(new Client(server))).toMatchObject(released.stored);
  });

  it('accepts its key and its link', async () => {
    const withKey = (key: string) => new Client({ url: server.url, key });
    expect(await withKey(released.key).me()).toMatchObject({ name: 'ada', role: 'runner', capUsd: 5 });
    expect(await withKey(released.link).run('stopped')).toMatchObject({ state: 'over_budget' });
    await expect(withKey(released.link).run('pages')).rejects.toMatchObject({ status: 403 });
  });

  it('resumes both stopped runs with the calls and journal keys of the release, and to the same figures', async () => {
    expect(await resumeBoth(new Client(server), models.requests)).toMatchObject(released.resumed);
  });

  it("gives a resumed builder's messages as they were sent, with the release's prompt", async () => {
    const { episodes } = released.stored.stopped;
    const index = episodes.findIndex(({ turns }: any) => turns === 1);
    const sent = models.requests.findLast(
      ({ model, text }) => model === 'builder' && text.includes(episodes[index].task),
    )!;
    const messages = await new Client(server).messages('stopped', index);
    expect(messages.slice(0, -1)).toMatchObject(sent.messages.map(({ role, text }) => ({ role, text })));
  });
});

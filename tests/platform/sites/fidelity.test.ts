import { afterAll, describe, expect, test } from 'vitest';
import { chromiumBrowser } from '../../../lib/platform/browser/chromium-browser.js';
import { openSite } from '../../../lib/platform/sites/open-site.js';
import type { SiteHost } from '../../../lib/platform/sites/site-host.js';
import { sha256 } from '../../../lib/platform/store/content.js';
import { sample } from '../../support/sample.js';
import { FAILING } from './fixtures/failing.js';
import { type Files, type Project, react } from './fixtures/project.js';
import { VERSIONS } from './fixtures/versions.js';
import { WORKING } from './fixtures/working.js';
import { withRealVite } from './real-vite.js';
import { CONFINEMENTS, openTestBuilder } from './test-builder.js';

const browser = chromiumBrowser({ env: process.env, executablePath: process.env.IWB_CHROMIUM });
const builders = CONFINEMENTS.map((confinement) => openTestBuilder({ confinement, keepsSpares: false }));
const best = builders[0]!;
/** Confined by permissions, which change more of what Vite sees. */
const portable = builders.at(-1)!;
afterAll(() => Promise.all([browser.close(), ...builders.map((builder) => builder.close())]));

const NOT_STARTED = { state: 'not started', text: '' };

async function visit(site: SiteHost, path: string) {
  const options = { site, viewport: { width: 800, height: 600 }, network: 'none' as const };
  const { state, text, errors, notices } = await browser.withSession(options, (session) => session.load(path));
  return { page: { state, text: text.replace(/\s+/g, ' ').trim() }, told: [...errors, ...notices].join('\n'), errors };
}

/** Projects with one set-up are built as one episode's, and so in one process. */
const episodeOf = (files: Files) => `${sha256(JSON.stringify([files['package.json'], files['vite.config.js']]))}/`;

async function ours({ files, path = '/' }: Project, builder = best) {
  const build = await builder.build(files, episodeOf(files));
  if (!build.ok) return { page: NOT_STARTED, told: build.errors.join('\n'), errors: build.errors };
  return visit(await openSite(builder.sites, build.site), path);
}

const real = async (project: Project) => (await withRealVite(project, best.folder, visit))?.page ?? NOT_STARTED;

// The real command checks what a fixture says and none of our code, so most fixtures meet it only on request.
const REAL_FOR_ALL = process.env.IWB_TEST_REAL_VITE === '1';

async function expectShown(project: Project, chosen: typeof builders, withReal: boolean) {
  const expected = { state: 'shown', text: project.shows };
  // One after another, so that only the first installs and bundles.
  for (const builder of chosen) {
    const { page, errors } = await ours(project, builder);
    expect({ page, errors }).toEqual({ page: expected, errors: [] });
  }
  if (withReal) expect(await real(project)).toEqual(expected);
}

const ON_EVERY_ROUTE = sample(VERSIONS, 1);

describe(`shows what Vite's own server shows, confined by ${CONFINEMENTS.join(' and by ')}`, () => {
  test.for(ON_EVERY_ROUTE)('$name', (project) => expectShown(project, builders, true));
});

describe("shows what Vite's own server shows", () => {
  const projects = [...VERSIONS.filter((project) => !ON_EVERY_ROUTE.includes(project)), ...WORKING];
  test.for(projects)('$name', (project) => expectShown(project, [portable], REAL_FOR_ALL));
});

describe("fails where Vite's own server fails, and says why", () => {
  test.for(FAILING)('$name', async (project) => {
    const { page, told } = await ours(project);
    expect(page.state).not.toBe('shown');
    if (REAL_FOR_ALL) expect(page).toEqual(await real(project));
    expect(told).toMatch(project.fails!);
    expect(told).not.toMatch(/iwb-build|test-sites|\/home\/project/);
  });
});

// Vite's first scan for packages fails on it, and each version recovers in its own way.
test.for(VERSIONS.filter(({ name }) => /^Vite [258]/.test(name)))(
  'a syntax error is reported, and stalls nothing: $name',
  async ({ files }) => {
    const entry = /src="\/(.*?)"/.exec(files['index.html']!)![1]!;
    const broken = { ...files, [entry]: `${files[entry]}\nimport './total.ts';`, 'src/total.ts': '\nconst total = ;' };
    const site = await portable.site(broken).catch((error: Error) => error);
    const told =
      site instanceof Error
        ? site.message
        : (await site({ method: 'GET', url: '/src/total.ts', headers: {} })).buildError;
    expect(told).toMatch(/src\/total\.ts:2\b/);
  },
);

test("passes on React's warnings, for JSX that has no configuration", async () => {
  const { 'vite.config.js': _, ...files } = react(
    `export default () => <ul>{['a', 'b'].map((x) => <li>{x}</li>)}</ul>;`,
  );
  const { page, told } = await ours({ name: 'keys', files });
  expect(page).toEqual({ state: 'shown', text: 'a b' });
  expect(told).toContain('unique "key" prop');
});

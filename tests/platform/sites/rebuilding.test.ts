import { afterAll, expect, test } from 'vitest';
import { type Files, ICONS, react, reactConfig, vanilla, VITE_4, VITE_8 } from './fixtures/project.js';
import { VERSIONS } from './fixtures/versions.js';
import { WORKING } from './fixtures/working.js';
import { openTestBuilder } from './test-builder.js';

const builder = openTestBuilder();
/** For tools that come up too seldom here to use a spare process. */
const frugal = openTestBuilder({ keepsSpares: false });
afterAll(() => Promise.all([builder.close(), frugal.close()]));
const app = (words: string) => react(`export default () => <h1>${words}</h1>;`);

async function storedUnder(prefix: string) {
  const sizes = [];
  for await (const key of builder.sites.list(prefix)) sizes.push((await builder.sites.get(key))!.length);
  return { files: sizes.length, bytes: sizes.reduce((sum, size) => sum + size, 0) };
}

test('a second build shows the change and stores only a manifest; the same files again store nothing', async () => {
  await builder.site(app('First'), 'edited/');
  const first = await storedUnder('edited/');
  expect(await builder.served(app('Second'), '/src/App.jsx', 'edited/')).toContain('Second');
  const second = await storedUnder('edited/');
  expect(second.files).toBe(first.files + 1);
  expect(second.bytes).toBeLessThan(500_000);
  await builder.site(app('Second'), 'edited/');
  expect(await storedUnder('edited/')).toEqual(second);
});

test('a later build finds a package that the first did not import, and loses a file that is gone', async () => {
  await builder.site(vanilla(`import './old.js';`, { 'src/old.js': '' }), 'grown/');
  const site = await builder.site(vanilla(`import 'react';`), 'grown/');
  const status = async (url: string) =>
    (await site({ method: 'GET', url, headers: { accept: 'text/javascript' } })).status;
  expect([await status('/node_modules/.vite/deps/react.js'), await status('/src/old.js')]).toEqual([200, 404]);
});

test('bundles an icon set that the configuration leaves out of the bundle', async () => {
  const config = { 'vite.config.js': reactConfig(`optimizeDeps: { exclude: ['lucide-react'] }`) };
  const files = react(`import { Star } from 'lucide-react';\nexport default () => <Star />;`, config, ICONS);
  expect(await builder.served(files, '/src/App.jsx')).toContain('/node_modules/.vite/deps/lucide-react.js');
});

test.for([
  [4, VITE_4, 'react-router-dom'],
  [5, ICONS, 'react-modal'],
  [8, VITE_8, 'react-modal'],
] as const)('under Vite %i a package comes from a bundle that other episodes share', async ([, packages, name]) => {
  const files = react(`import '${name}';\nexport default () => null;`, {}, packages);
  expect(await builder.served(files, `/node_modules/.vite/deps/${name}.js`)).toContain('__iwb_borrowed_');
});

test('a build that bundles for itself can follow one that used shared bundles', async () => {
  await builder.site(vanilla(`import 'react-modal';`, {}, ICONS), 'switched/');
  // The path is no import that can be bundled, so no shared bundle is offered.
  const files = vanilla(`import 'react-modal';`, { 'src/unused.js': `import 'react-modal/missing';` }, ICONS);
  expect(await builder.served(files, '/node_modules/.vite/deps/react-modal.js', 'switched/')).toContain('ReactModal');
});

const versionWith = (word: string) => [...VERSIONS, ...WORKING].find(({ name }) => name.includes(word))!.files;
const typedProps = (type: string) => ({
  'src/props.ts': `export interface Props { size: ${type} }`,
  'src/App.vue': `<script setup lang="ts">import type { Props } from './props';\ndefineProps<Props>();</script><template><p /></template>`,
});
/** Its page shows how many builds its process has run. */
const COUNTER = `;process.builds = (process.builds ?? 0) + 1;`;

test.for<[string, Files, Files, string, string, string]>([
  [
    'Tailwind 3',
    { 'src/more.js': '"italic"' },
    { 'src/more.js': '"underline"' },
    '/src/index.css',
    '.underline',
    '.italic',
  ],
  [
    'Tailwind 4',
    { 'src/more.js': '"italic"' },
    { 'src/more.js': '"underline"' },
    '/src/style.css',
    '.underline',
    '.italic',
  ],
  ['with Vue', typedProps('string'), typedProps('number'), '/src/App.vue', 'type: Number', 'type: String'],
  ['Svelte', { 'src/App.svelte': 'Before' }, { 'src/App.svelte': 'After' }, '/src/App.svelte', 'After', 'Before'],
])(
  'a second build %s runs in the same process, and keeps nothing of the first',
  async ([word, first, second, url, present, gone]) => {
    const files = versionWith(word);
    const config = files['vite.config.js']!.replace(
      'plugins: [',
      `plugins: [{ name: 'count', transformIndexHtml: (html) => html + process.builds }, `,
    );
    const counted = { ...files, 'vite.config.js': config + COUNTER };
    const prefix = `${word}/`;
    expect(await frugal.served({ ...counted, ...first }, url, prefix)).toContain(gone);
    const served = await frugal.served({ ...counted, ...second }, url, prefix);
    expect([served.includes(present), served.includes(gone)]).toEqual([true, false]);
    expect(await frugal.served({ ...counted, ...second }, '/', prefix)).toMatch(/2$/);
  },
);

test("a mistake near the name of a system error is still the project's", async () => {
  const site = await builder.site(
    vanilla(`import './chat.ts';`, { 'src/chat.ts': `const url = '/socket.io/?EIO=4' +;` }),
  );
  const { buildError } = await site({ method: 'GET', url: '/src/chat.ts', headers: {} });
  expect(buildError).toContain('src/chat.ts:1');
});

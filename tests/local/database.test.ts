import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../lib/core/package-files.js';
import { addressFile } from '../../lib/local/database-address.js';
import { DatabaseHost } from '../../lib/local/database-host.js';
import { openLocalStore } from '../../lib/local/local-store.js';
import { testStore } from '../support/test-store.js';

const HOLDER = `
  const { openLocalStore } = await import(process.argv[1]);
  const { store, close } = await openLocalStore(process.argv[2]);
  await store.records.put({ partition: 'p', sort: 'first' }, 'from the holder');
  console.log('ready');
  process.stdin.on('end', close).resume();`;

test.each(['killed', 'finished'])('a second process takes the database over when its holder is %s', async (how) => {
  const dataDir = await mkdtemp(join(tmpdir(), 'iwb-shared-'));
  const module = pathToFileURL(packageFile('dist/lib/local/local-store.js')).href;
  const holder = spawn(process.execPath, ['--input-type=module', '-e', HOLDER, module, dataDir]);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, 'data');
  const { store, close } = await openLocalStore(dataDir);
  await store.records.put({ partition: 'p', sort: 'second' }, 'through the holder');

  if (how === 'killed') holder.kill('SIGKILL');
  else holder.stdin.end();
  await Promise.all([once(holder, 'exit'), store.records.put({ partition: 'p', sort: 'third' }, 'meanwhile')]);

  expect(await store.records.list('p')).toEqual(['from the holder', 'through the holder', 'meanwhile']);
  await close();
  await rm(dataDir, { recursive: true });
});

test('a write goes through when the thread that holds the database dies', async () => {
  const { store, dataDir, close } = await testStore();
  await store.records.put({ partition: 'p', sort: 'a' }, 'before');
  const host = DatabaseHost.of(await realpath(dataDir));
  const { thread } = await host.address();
  thread!.end();
  await store.records.put({ partition: 'p', sort: 'b' }, 'meanwhile');
  await expect.poll(() => thread!.failure).toBeDefined();
  expect(await store.records.list('p')).toEqual(['before', 'meanwhile']);
  await host.release();
  await close();
});

test('the database answers only those who can read the data folder', async () => {
  const { dataDir, close } = await testStore();
  const { port } = JSON.parse(await readFile(addressFile(dataDir), 'utf8'));
  expect((await fetch(`http://127.0.0.1:${port}/`)).status).toBe(403);
  await close();
});

test('folders that are opened one after another keep their own records, and those being written at the close', async () => {
  const folders = await Promise.all([0, 1].map(() => mkdtemp(join(tmpdir(), 'iwb-turns-'))));
  onTestFinished(async () => {
    for (const folder of folders) await rm(folder, { recursive: true });
  });
  for (const [turn, folder] of [...folders, ...folders].entries()) {
    const { store, close } = await openLocalStore(folder);
    expect(await store.records.list('p')).toEqual(turn < 2 ? [] : [String(turn - 2)]);
    const item = { format: { N: '1' }, body: { S: `"${turn}"` } };
    await Promise.all([store.table.put({ partition: 'p', sort: String(turn) }, item), close()]);
    await expect(store.records.list('p')).rejects.toThrow('has been closed');
  }
});

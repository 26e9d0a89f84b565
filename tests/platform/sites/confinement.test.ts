import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { ProjectError } from '../../../lib/platform/sites/project-error.js';
import { UnexplainedFailure } from '../../../lib/platform/sites/sandbox/unexplained-failure.js';
import { ViteSandbox } from '../../../lib/platform/sites/sandbox/vite-sandbox.js';
import { under, vanilla } from './fixtures/project.js';
import { CONFIG_RUNNER, configured, startRegistry } from './registry-server.js';
import { CONFINEMENTS, installed, openTestBuilder } from './test-builder.js';

const registry = await startRegistry({ vite: CONFIG_RUNNER });
const scratch = mkdtempSync(join(tmpdir(), 'iwb-confinement-'));
const cacheDir = join(scratch, 'cache');
const usersFile = join(scratch, 'notes.txt');
writeFileSync(usersFile, 'USERWORD');
const { tree, cache } = await installed({ vite: '1' }, cacheDir, registry.url);
vi.stubEnv('OPENAI_API_KEY', 'sk-made-up');
vi.stubEnv('LD_LIBRARY_PATH', process.env.LD_LIBRARY_PATH ?? '/usr/lib');
afterAll(async () => {
  await registry.close();
  rmSync(scratch, { recursive: true });
});

const isRunning = (word: string) =>
  existsSync('/proc/self')
    ? readdirSync('/proc').some((pid) => commandOf(pid).includes(word))
    : execFileSync('ps', ['-Ao', 'args']).includes(word);
const startsChild = (word: string) => `cp.spawn('sh', ['-c', 'sleep 100; : ${word}'], { stdio: 'ignore' });`;

function commandOf(pid: string) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  } catch {
    return '';
  }
}

const FILL_MEMORY = 'const kept = []; for (;;) kept.push(Buffer.alloc(2 ** 26, 1));';

describe.for(CONFINEMENTS)('a build confined by %s', (confinement) => {
  const options = { cacheDir, registry: registry.url, confinement };
  const builder = openTestBuilder(options);
  const outcome = async (code: string) => JSON.parse(await builder.served(configured(code), '/'));
  afterAll(() => builder.close());

  test("has nothing of the parent's environment but where Node's libraries are", async () => {
    const names = await outcome('export default Object.keys(process.env)');
    expect(names).toEqual(expect.arrayContaining(['PATH', 'LD_LIBRARY_PATH']));
    expect(
      names.filter(
        (name: string) =>
          !/^(?:PATH|HOME|TMPDIR|TEMP|NO_COLOR|NODE_PATH|LD_LIBRARY_PATH|(?:OLD)?PWD|SHLVL|_.*)$/.test(name),
      ),
    ).toEqual([]);
  });

  test("can neither read nor write the user's files", async () => {
    const file = JSON.stringify(usersFile);
    const code = `export default attempt(() => fs.readFileSync(${file})); attempt(() => fs.writeFileSync(${file}, ''));`;
    expect(await outcome(code)).toBe('refused');
    expect(readFileSync(usersFile, 'utf8')).toBe('USERWORD');
  });

  test.runIf(confinement === 'namespaces')(
    'shows no file to a program that it starts, and has no network',
    async () => {
      const code = `export default [attempt(() => cp.execSync('echo runs')), attempt(() => cp.execSync('cat ${usersFile}')),
      await fetch('${registry.url}vite').then(() => 'reached', () => 'refused')]`;
      expect(await outcome(code)).toEqual(['runs\n', 'refused', 'refused']);
    },
  );

  test("can't change the packages that the next build gets", async () => {
    const change = outcome(`export default attempt(() => cp.execSync('echo changed > node_modules/vite/note.txt'))`);
    expect(await change).toBe(confinement === 'namespaces' ? 'refused' : '');
    expect(await outcome(`export default fs.readFileSync('node_modules/vite/note.txt', 'utf8')`)).toBe('as installed');
  });

  test.runIf(process.platform === 'linux')('leaves no program behind, even one in a session of its own', async () => {
    const word = randomUUID();
    await outcome(
      `cp.spawn('sh', ['-c', 'sleep 100; : ${word}'], { stdio: 'ignore', detached: true }); export default 1;`,
    );
    await expect.poll(() => isRunning(word), { timeout: 20_000 }).toBe(false);
  });

  test('leaves nothing for the next episode, even one with the same files', async () => {
    const code = `export default [globalThis.seen ?? false, fs.existsSync('seen')]; globalThis.seen = true; fs.writeFileSync('seen', '');`;
    const files = vanilla(
      '',
      { 'vite.config.js': `const fs = process.getBuiltinModule('fs');\n${code}` },
      { vite: '1' },
    );
    expect([await builder.served(files, '/'), await builder.served(files, '/')]).toEqual([
      '[false,false]',
      '[false,false]',
    ]);
  });

  // Filling 2 GB takes seconds. Every confinement meets a lower limit below.
  test.runIf(confinement === 'permissions')('is stopped by memory, and the builder is told', async () => {
    expect(await builder.refusal(configured(FILL_MEMORY))).toMatch(/^build: .*more than 2048 MB of memory/);
  });

  test.for([
    [
      'output',
      `for (;;) await new Promise((done) => process.stdout.write('x'.repeat(1e5), done));`,
      /^build: .*printed more than 8 MB/,
    ],
    ['its own exit', `console.error('Set API_URL'); process.exit(1);`, /^build: .*ended the build\. Set API_URL/],
    [
      'killing itself',
      `process.kill(0, 'SIGKILL'); await new Promise(() => {});`,
      /^build: .*ended the build\. Its process was killed/,
    ],
    [
      'an imitated full disk',
      `throw new Error('ENOSPC: no space left on device, write');`,
      /^build: .*ended the build\. .*ENOSPC/,
    ],
    [
      'a late exception',
      `setTimeout(() => { throw new Error('Too late'); }); await new Promise(() => {});`,
      /^build: Too late/,
    ],
  ] as const)('is stopped by %s, and the builder is told', async ([, code, message]) => {
    expect(await builder.refusal(configured(code))).toMatch(message);
  });

  test.for([
    ['an endless loop', 'for (;;);', { cpuSeconds: 0.3 }, '0.3 s of processor time'],
    ['a loop in a program', `cp.execSync('while :; do :; done');`, { cpuSeconds: 0.3 }, '0.3 s of processor time'],
    ['filling the memory', FILL_MEMORY, { memoryBytes: 2 ** 29 }, 'more than 512 MB of memory'],
    [
      'an endless wait',
      'await new Promise(() => setInterval(() => {}, 50));',
      { idleSeconds: 0.5 },
      'did nothing for 0.5 s',
    ],
  ] as const)('is stopped in %s, with all that it started', async ([, code, limit, message]) => {
    const [sandbox, word] = [await ViteSandbox.start({ confinement, packages: cache.entries }, tree), randomUUID()];
    const job = { files: configured('export default 1'), folder: '.', options: {} };
    await sandbox.compile(tree, job);
    const endless = { ...job, files: under('next', configured(`${startsChild(word)} ${code}`)), folder: 'next' };
    const overrun = sandbox.compile(tree, endless, undefined, {
      cpuSeconds: 60,
      idleSeconds: 60,
      memoryBytes: 2 ** 31,
      ...limit,
    });
    await expect(overrun).rejects.toThrow(message);
    // A stall may be Vite's or ours, so it is the project's only when it comes again.
    await expect(overrun).rejects.toBeInstanceOf('idleSeconds' in limit ? UnexplainedFailure : ProjectError);
    await sandbox.close();
    await expect.poll(() => isRunning(word), { timeout: 20_000 }).toBe(false);
  });

  test('ends with a parent that is killed, even from an endless loop', async () => {
    const word = randomUUID();
    const script = join(scratch, `${confinement}.mjs`);
    writeFileSync(
      script,
      `import { localSiteBuilder } from ${JSON.stringify(resolve('dist/lib/platform/sites/local-site-builder.js'))};
      const builder = localSiteBuilder({ ...${JSON.stringify(options)}, blobs: { sites: { has: async () => false } } });
      await builder.build(${JSON.stringify(configured(`${startsChild(word)} for (;;);`))}, 'episode/');`,
    );
    const parent = spawn(process.execPath, [script], { stdio: 'inherit' });
    const exited = once(parent, 'exit');
    await expect
      .poll(() => isRunning(word), { timeout: 60_000 })
      .toBe(true)
      .finally(() => parent.kill('SIGKILL'));
    await exited;
    await expect.poll(() => isRunning(word) || isRunning(`-${parent.pid}-`), { timeout: 20_000 }).toBe(false);
  });
});

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { create } from 'tar';
import { afterAll, describe, expect, test } from 'vitest';
import { installLocked } from '../../scripts/install-locked.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'iwb-install-'));
/** The second is too long for a header's name, and the third for its prefix too. */
const FILES = ['package.json', `${'deep/'.repeat(25)}a.js`, `${'long'.repeat(40)}.js`, 'run.sh'];
for (const file of FILES) {
  mkdirSync(dirname(join(scratch, 'package', file)), { recursive: true });
  writeFileSync(join(scratch, 'package', file), `#!/bin/sh\necho ${file}`);
}
const tarball = create({ cwd: scratch, gzip: true, sync: true }, ['package']).read() as Buffer;
const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
const asked: string[] = [];
const server = createServer(({ url = '' }, response) => {
  asked.push(url);
  response.end(tarball);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const registry = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
afterAll(() => {
  server.close().closeAllConnections();
  rmSync(scratch, { recursive: true });
});

function checkoutLocking(packages: object) {
  asked.length = 0;
  const root = mkdtempSync(join(scratch, 'checkout-'));
  writeFileSync(join(root, 'package-lock.json'), JSON.stringify({ packages: { '': {}, ...packages } }));
  mkdirSync(join(root, 'node_modules/earlier'), { recursive: true });
  return { root, install: () => installLocked(root, { registry, cache: join(root, 'npm') }) };
}

describe.skipIf(process.platform === 'win32')('the first install', () => {
  test("unpacks this system's packages, links their commands, and fetches each once", async () => {
    const { root, install } = checkoutLocking({
      'node_modules/@a/tool': { version: '1.0.0', integrity, bin: { tool: 'run.sh' }, os: ['!win32'] },
      'node_modules/foreign': { version: '1.0.0', integrity, os: ['win32'] },
    });
    await install();
    await install();
    expect(asked).toEqual(['/@a/tool/-/tool-1.0.0.tgz']);
    expect(readdirSync(join(root, 'node_modules'))).toEqual(['.bin', '.package-lock.json', '@a']);
    for (const file of FILES) expect(readFileSync(join(root, 'node_modules/@a/tool', file), 'utf8')).toContain(file);
    expect(execFileSync(join(root, 'node_modules/.bin/tool'), { encoding: 'utf8' })).toBe('run.sh\n');
  });

  test('clears away what an interrupted one left', async () => {
    const { root, install } = checkoutLocking({ 'node_modules/tool': { version: '1.0.0', integrity } });
    mkdirSync(join(root, `.cache/install-${2 ** 30}-draft`), { recursive: true });
    await install();
    expect(readdirSync(join(root, '.cache'))).toEqual([]);
  });

  test.for([
    ['another hash', { version: '1.0.0', integrity: `sha512-${'A'.repeat(86)}==` }, 'does not have the hash'],
    ['no hash', { version: '1.0.0' }, 'is in no tarball'],
  ] as const)('changes nothing if a package is locked with %s', async ([, locked, message]) => {
    const { root, install } = checkoutLocking({ 'node_modules/tool': locked });
    await expect(install()).rejects.toThrow(message);
    expect([readdirSync(join(root, 'node_modules')), readdirSync(join(root, '.cache'))]).toEqual([['earlier'], []]);
  });
});

// It runs before anything is installed, and reads only tarballs whose hashes are in the lockfile.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';

const BLOCK = 512;
const MAX_CHUNK = 2 ** 28;

/** @type {(bytes: Buffer, start: number, length: number) => string} */
const field = (bytes, start, length) => bytes.toString('utf8', start, start + length).split('\0', 1)[0] ?? '';

/**
 * Writes a package's files as npm does: without their top folder, and without links.
 * @type {(tarball: Buffer, folder: string) => Promise<void>}
 */
export const unpackTarball = async (tarball, folder) => {
  // Gzip ends with the size of what it holds. With room for all of it, another thread inflates it in one go.
  const chunkSize = Math.min(tarball.readUInt32LE(tarball.length - 4) + BLOCK, MAX_CHUNK);
  const tar = await promisify(gunzip)(tarball, { chunkSize });
  const made = new Set();
  /** @type {string | undefined} */
  let longName;
  for (let at = 0; tar[at];) {
    const [type, size] = [field(tar, at + 156, 1), Number.parseInt(field(tar, at + 124, 12), 8)];
    const body = tar.subarray(at + BLOCK, at + BLOCK + size);
    if (type === '0' || type === '') {
      const prefix = field(tar, at + 257, 6) === 'ustar' ? field(tar, at + 345, 155) : '';
      const parts = (longName ?? `${prefix}/${field(tar, at, 100)}`).split('/').filter(Boolean);
      if (parts.includes('..')) throw new Error(`${parts.join('/')} is outside its package`);
      const path = join(folder, ...parts.slice(1));
      if (!made.has(dirname(path))) mkdirSync(dirname(path), { recursive: true });
      made.add(dirname(path));
      writeFileSync(path, body, { mode: (Number.parseInt(field(tar, at + 100, 8), 8) & 0o111) | 0o666 });
    }
    if (type === 'x') longName = /^\d+ path=(.*)$/m.exec(body.toString())?.[1];
    else longName = type === 'L' ? field(body, 0, size) : undefined;
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
};

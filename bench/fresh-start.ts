// From `npm start` in a new copy of the last commit, with an empty npm cache and no unpacked Chromium, to its scores.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';

const folder = mkdtempSync(join(tmpdir(), 'iwb-fresh-'));
const [copy, temporary] = [join(folder, 'iwb'), join(folder, 'tmp')];
try {
  for (const made of [copy, temporary]) mkdirSync(made);
  const archive = execFileSync('git', ['archive', process.argv[2] ?? 'HEAD'], { maxBuffer: 2 ** 30 });
  execFileSync('tar', ['-x', '-C', copy], { input: archive });
  const caches = { TMPDIR: temporary, XDG_CACHE_HOME: temporary, npm_config_cache: join(folder, 'npm') };
  const env = { ...process.env, ...caches, TERM: 'xterm', npm_config_progress: 'false' };
  const startedAt = performance.now();
  const print = (line: string): void =>
    console.log(`${((performance.now() - startedAt) / 1000).toFixed(1).padStart(6)} s  ${line}`);
  // Util-linux's `script` gives it a terminal. In a pipe, progress is printed up to 3 s late.
  const inTerminal = ['--quiet', '--return', '--command', 'stty cols 120 && npm start', '/dev/null'];
  const child = spawn('script', inTerminal, { cwd: copy, env, stdio: ['ignore', 'pipe', 'inherit'] });
  let last = '';
  createInterface({ input: child.stdout }).on('line', (shown) => {
    const line = stripVTControlCharacters(shown).replace(/ \(\d+ s\)$/, '');
    if (line && line !== last) print((last = line));
  });
  print(`Ended with ${String((await once(child, 'close'))[0])}`);
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

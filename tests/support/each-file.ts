import { resolve } from 'node:path';
import fc from 'fast-check';
import { afterAll, vi } from 'vitest';

fc.configureGlobal({ seed: 20_260_427 });

const ROOT = resolve(import.meta.dirname, '../..');

// A worker runs one file after another, and keeps nothing but the packages and the built code that it has loaded.
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals().resetModules();
  // A command that a failed test left running has not changed back.
  process.chdir(ROOT);
});

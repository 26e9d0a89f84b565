import fc from 'fast-check';
import { afterAll, vi } from 'vitest';
import { packageFile } from '../../lib/core/package-files.js';

fc.configureGlobal({ seed: 20_260_427 });

// A worker runs one file after another, and keeps nothing but the packages and the built code that it has loaded.
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals().resetModules();
  // A command that a failed test left running has not changed back.
  process.chdir(packageFile());
});

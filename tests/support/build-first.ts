import { execFileSync } from 'node:child_process';
import { IS_FULL } from './sample.js';

// Tests and their child processes run the code in dist/, so it must match the source.
export default function buildFirst() {
  execFileSync(process.execPath, ['scripts/set-up.mjs'], { stdio: 'inherit' });
  if (!IS_FULL) console.warn('Catalogues of sites are sampled. IWB_TEST_FULL=1 tests every row, as CI does.');
}

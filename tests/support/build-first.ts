import { execFileSync } from 'node:child_process';

// Tests and their child processes run the code in dist/, so it must match the source.
export default function buildFirst() {
  execFileSync(process.execPath, ['scripts/set-up.mjs'], { stdio: 'inherit' });
}

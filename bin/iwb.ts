#!/usr/bin/env node
import { EXIT } from '../lib/cli/cli.js';
import { main } from '../lib/cli/main.js';
import { standardOutput } from '../lib/cli/standard-output.js';

const stdout = standardOutput(process);
const status = await main(process.argv.slice(2), {
  env: process.env,
  stdout,
  stderr: process.stderr,
  signals: process,
  // Node opens it on first use.
  get stdin() {
    return process.stdin;
  },
});
process.exitCode = status === EXIT.done && stdout.isCut() ? EXIT.failed : status;

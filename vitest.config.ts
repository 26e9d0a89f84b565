import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import LongestFirst from './tests/support/longest-first.js';
import { THRIFTY_NODE } from './tests/support/thrifty-node.js';

const BUILT = fileURLToPath(new URL('dist/lib/', import.meta.url));

export default defineConfig({
  // Node loads lib/ as it was built, once for each worker. Vite would transform it, and evaluate it again for each file.
  resolve: { alias: [{ find: /^(?:\.\.\/)+lib\/(?!viewer\/)/, replacement: BUILT }] },
  test: {
    server: { deps: { external: [/\/dist\/lib\//] } },
    include: ['tests/**/*.test.ts'],
    globalSetup: ['tests/support/build-first.ts'],
    setupFiles: ['tests/support/each-file.ts'],
    sequence: { sequencer: LongestFirst },
    // The suite is bound by CPU. On two cores, two more workers fill the moments in which one waits.
    maxWorkers: Math.max(4, availableParallelism() - 1),
    // Otherwise each file would load CDK, Playwright and the SDKs again.
    isolate: false,
    execArgv: THRIFTY_NODE,
    testTimeout: 120_000,
    hookTimeout: 180_000,
    env: {
      AWS_ACCESS_KEY_ID: 'dummy',
      AWS_SECRET_ACCESS_KEY: 'dummy',
      AWS_REGION: 'us-east-1',
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
      CDK_DISABLE_CLI_TELEMETRY: 'true',
      CDK_NOTICES: 'false',
    },
  },
});

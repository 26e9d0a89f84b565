/** V8 counts on idle cores for collecting garbage and for optimizing, and the tests leave none. */
export const THRIFTY_NODE = [
  '--min-semi-space-size=32',
  '--max-semi-space-size=32',
  '--initial-old-space-size=256',
  '--single-threaded-gc',
  '--no-flush-bytecode',
  // Later versions have no such flag, or have it on.
  ...(process.versions.node.startsWith('20.') ? ['--interrupt-budget=1500000', '--wasm-lazy-compilation'] : []),
];

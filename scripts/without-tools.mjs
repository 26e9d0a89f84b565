/** @typedef {Record<string, string>} Versions */
/** @typedef {{ dependencies?: Versions, devDependencies?: Versions, peerDependencies?: Versions }} Manifest */

/** What only deploying, testing and linting use: nearly half of all that is installed. */
const TOOL =
  /^(@aws\/cloudformation-validate|@types\/.*|aws-cdk-lib|cdk-nag|constructs|fast-check|oxlint.*|prettier|typescript|vitest)$/;

/**
 * The package's manifest, with only what it takes to build iwb and to run it on a laptop.
 * @type {(manifest: Manifest) => Manifest}
 */
export const withoutTools = (manifest) => {
  const kept = Object.entries(manifest.devDependencies ?? {}).filter(([name]) => !TOOL.test(name));
  return { ...manifest, devDependencies: Object.fromEntries(kept), peerDependencies: {} };
};

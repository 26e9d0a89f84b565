import { bundleCommand } from './bundle-command.js';
import { bundleSiteWorkers } from './bundle-site-workers.js';
import { bundleViewer } from './bundle-viewer.js';
import { synthesizeStateMachines } from './synthesize-state-machines.js';
import { transpile } from './transpile.js';
import { unpackChromium } from './unpack-chromium.js';

await Promise.all([
  unpackChromium(),
  transpile(),
  bundleCommand(),
  bundleSiteWorkers(),
  bundleViewer(),
  synthesizeStateMachines(),
]);

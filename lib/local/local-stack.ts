import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { APIS } from '../benchmarks/apis.js';
import { MACHINES } from '../benchmarks/machines.js';
import type { ApiServices, BenchmarkApi } from '../engine/routes/route.js';
import type { EpisodeMachine, StepServices } from '../engine/steps/machine.js';
import type { Services } from '../engine/steps/services.js';
import { endpointResolver } from '../platform/models/endpoint-resolver.js';
import { ProviderStore } from '../platform/store/provider-store.js';
import { pinnedInstaller } from './install-pinned.js';
import type { Definitions } from '../stack/state-machines/definitions.js';
import type { Interpreter, InterpreterOptions } from './interpreter/interpreter.js';
import { lazyBrowser, lazyModels, lazySites } from './lazy-services.js';
import { localFunctions, type WrapHandler } from './local-functions.js';
import { openLocalStore } from './local-store.js';
import { LocalWorkflows } from './local-workflows.js';
import { fileLogger } from './log-file.js';
import { configuredRegistry } from './npm-registry.js';
import { storedDefinitions } from './stored-definitions.js';

// Bedrock's SDK warns that its later releases drop Node 20. Ours is pinned, so users can do nothing with that.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

/** For tests and benchmarks, which watch or disturb the real state machines. */
export interface LocalHooks extends Pick<InterpreterOptions, 'waitScale' | 'onTransition'> {
  wrapHandler?: WrapHandler;
}

interface LocalStackOptions {
  dataDir: string;
  /** The process's variables, with those of `.env`. */
  env: Record<string, string | undefined>;
  hooks?: LocalHooks;
  /** Default: those that iwb ships, with the definitions that were synthesized when it was built. */
  benchmarks?: { apis: readonly BenchmarkApi[]; machines: readonly EpisodeMachine[]; definitions: Definitions };
}

export interface LocalStack {
  services: ApiServices & Services;
  /** Stops the sweeps that this process runs. Handlers in flight finish first, and save what they paid for. */
  close(): Promise<void>;
}

/** All of iwb in this process, on one data folder. */
export async function openLocalStack({
  dataDir: given,
  env,
  hooks = {},
  benchmarks,
}: LocalStackOptions): Promise<LocalStack> {
  const dataDir = resolve(given);
  const { store, close: closeStore } = await openLocalStore(dataDir);
  const log = fileLogger(dataDir);
  const providers = new ProviderStore(store.records);
  const resolveEndpoint = endpointResolver({ env, providers });

  const models = lazyModels(async () => {
    const { modelClient } = await import('../platform/models/model-client.js');
    return modelClient({ resolve: resolveEndpoint, table: store.table, log });
  });
  const sites = lazySites(async () => {
    const { localSiteBuilder } = await import('../platform/sites/local-site-builder.js');
    const registry = configuredRegistry({ ...process.env, ...env }, process.cwd());
    return localSiteBuilder({ blobs: store.blobs, cacheDir: resolve(dataDir, 'builds'), registry });
  });
  const browser = lazyBrowser(async () => {
    const { chromiumBrowser } = await import('../platform/browser/chromium-browser.js');
    return chromiumBrowser({ executablePath: env.IWB_CHROMIUM || undefined, env: { ...process.env, ...env } });
  });

  const cleanUps: (() => Promise<void>)[] = [() => browser.close(), () => sites.close()];
  const stepServices: StepServices = {
    store,
    log,
    models,
    sites,
    browser,
    machines: benchmarks?.machines ?? MACHINES,
    wake: (token) => workflows.wake(token),
    locatePackages: pinnedInstaller({ ...process.env, ...env }, (text) => log('info', text)),
    onClose: (cleanUp) => void cleanUps.push(cleanUp),
  };

  async function loadInterpreter(): Promise<Interpreter> {
    // A sweep makes garbage fast, and V8 would let the heap grow to four times what is live before collecting it.
    setFlagsFromString('--heap-growing-percent=50');
    const { Interpreter } = await import('./interpreter/interpreter.js');
    return new Interpreter({
      definitions: benchmarks?.definitions ?? (await storedDefinitions()),
      invoke: localFunctions(stepServices, hooks.wrapHandler),
      buckets: { Data: store.blobs.data },
      tokens: workflows.tokens,
      waitScale: hooks.waitScale,
      onTransition: hooks.onTransition,
    });
  }
  let interpreter: Promise<Interpreter> | undefined;
  const workflows: LocalWorkflows = new LocalWorkflows(
    dataDir,
    async (start) => (await (interpreter ??= loadInterpreter())).execute('Sweep', start),
    log,
  );

  async function close(): Promise<void> {
    try {
      await workflows.close();
      await Promise.all(cleanUps.map((cleanUp) => cleanUp()));
    } finally {
      await closeStore();
    }
  }
  let closing: Promise<void> | undefined;
  return {
    services: {
      ...stepServices,
      workflows,
      providers,
      resolveEndpoint,
      secrets: null,
      benchmarks: benchmarks?.apis ?? APIS,
    },
    close: () => (closing ??= close()),
  };
}

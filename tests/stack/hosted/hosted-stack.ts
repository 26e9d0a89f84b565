import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { CreateTableCommand, DynamoDB } from '@aws-sdk/client-dynamodb';
import dynalite from 'dynalite';
import { packageFile } from '../../../lib/core/package-files.js';
import { Store } from '../../../lib/engine/records/store.js';
import { Interpreter } from '../../../lib/local/interpreter/interpreter.js';
import { LocalWorkflows } from '../../../lib/local/local-workflows.js';
import { configuredRegistry } from '../../../lib/local/npm-registry.js';
import { VARIABLES } from '../../../lib/stack/variables.js';
import { S3_URL, testBucket } from '../../support/s3-server.js';
import { definitionsOf, deploy, readTemplate, resourcesOf } from './deployment.js';
import { startFunction } from './function-process.js';
import { type Backends, type RecordedCall, startGateway } from './gateway.js';
import { startMoto } from './moto.js';
import { lambdaOperations, ssmOperations, stepFunctionsOperations } from './operations.js';

/** Runs bin/app.ts as the CDK command does, into a read-only folder with no node_modules above it. */
export function synthesize() {
  const folder = mkdtempSync(join(tmpdir(), 'iwb-'));
  for (let above = folder; above !== dirname(above); above = dirname(above)) {
    if (existsSync(join(dirname(above), 'node_modules'))) throw new Error(`There is a node_modules above ${folder}`);
  }
  const outdir = join(folder, 'cdk.out');
  const context = { stackName: 'Hosted', 'aws:cdk:enable-path-metadata': true, 'aws:cdk:enable-asset-metadata': true };
  function remove() {
    execFileSync('chmod', ['-R', 'u+w', folder]);
    rmSync(folder, { recursive: true });
  }
  try {
    // template.test.ts validates the template.
    const env = {
      ...process.env,
      CDK_OUTDIR: outdir,
      CDK_CONTEXT_JSON: JSON.stringify(context),
      CDK_VALIDATION: 'false',
    };
    execFileSync(process.execPath, [packageFile('dist/bin/app.js')], { env, stdio: 'pipe' });
  } catch (error) {
    remove();
    throw error;
  }
  execFileSync('chmod', ['-R', 'a+rX,a-w', outdir]);
  execFileSync('chmod', ['a+rx', folder]);
  return { folder, outdir, template: readTemplate(outdir, 'Hosted'), remove };
}

async function startTable(template: any) {
  const server = dynalite({ createTableMs: 0 });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = new DynamoDB({ endpoint: url });
  const { KeySchema, AttributeDefinitions, BillingMode } = resourcesOf(template, 'AWS::DynamoDB::Table')[0]![1]
    .Properties;
  await client.send(new CreateTableCommand({ TableName: 'Table', KeySchema, AttributeDefinitions, BillingMode }));
  return { url, client, close: () => void server.close(() => {}) };
}

/** The synthesized stack at work: its state machines invoke its bundled assets, on dynalite and an S3 server. */
export async function hostStack(
  { folder, outdir, template }: ReturnType<typeof synthesize>,
  engine: 'ours' | 'moto' = 'ours',
) {
  const [table, data, sites, cache] = await Promise.all([
    startTable(template),
    testBucket(),
    testBucket(),
    testBucket(),
  ]);
  const { functions, machineStatements, definitionTexts } = deploy(template, outdir, {
    Data: data.name,
    Sites: sites.name,
    Cache: cache.name,
  });
  const calls: RecordedCall[] = [];
  const parameters = new Map<string, string>();
  const invoked = new Set<string>();
  /** Functions that fail as one does whose asset lacks a file. */
  const broken = new Set<string>();

  // How this machine reaches its npm registry.
  const registry = configuredRegistry(process.env, process.cwd());
  const toRegistry = { [VARIABLES.npmRegistry]: registry, NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS };
  const processes = new Map<string, ReturnType<typeof startFunction>>();
  async function invoke(id: string, event: unknown) {
    invoked.add(id);
    if (broken.has(id)) throw Object.assign(new Error('Cannot find module'), { name: 'Runtime.ImportModuleError' });
    if (!processes.has(id)) {
      processes.set(id, startFunction(functions[id]!, gateways[id]!.url, folder, id === 'Build' ? toRegistry : {}));
    }
    return (await processes.get(id)!).invoke(event);
  }

  const workflows: LocalWorkflows = new LocalWorkflows(
    folder,
    (start) => interpreter.execute('Sweep', start),
    () => {},
  );
  const interpreter = new Interpreter({
    definitions: definitionsOf(template),
    invoke,
    buckets: { Data: data.blobs },
    tokens: workflows.tokens,
    waitScale: 0.05,
  });
  const backends: Backends = {
    servers: { dynamodb: table.url, s3: S3_URL },
    operations: { ...ssmOperations(parameters), ...lambdaOperations(invoke), ...stepFunctionsOperations(workflows) },
    calls,
  };
  const started = Object.values(functions).map(async (each) => [each.id, await startGateway(each, backends)] as const);
  const gateways = Object.fromEntries(await Promise.all(started));
  let moto: Awaited<ReturnType<typeof startMoto>> | undefined;
  if (engine === 'moto') {
    // moto does not say which machine makes a call, so they share their permissions.
    const machines = { id: 'Machines', statements: Object.values(machineStatements).flat() };
    gateways.Machines = await startGateway(machines, backends);
    moto = await startMoto(definitionTexts, gateways.Machines.url);
    backends.servers.states = moto.url;
  }

  return {
    functions,
    gateways,
    calls,
    parameters,
    invoked,
    broken,
    moto,
    invoke,
    store: new Store(table.client, 'Table', { data: data.blobs, sites: sites.blobs, cache: cache.blobs }),
    logs: async () => (await Promise.all(processes.values())).map((each) => each.log()).join(''),
    async close() {
      await Promise.all([workflows.close(), moto?.close()]);
      await Promise.allSettled([...processes.values()].map(async (each) => (await each).stop()));
      for (const each of [...Object.values(gateways), table]) each.close();
      await Promise.all([data, sites, cache].map((bucket) => bucket.remove()));
    },
  };
}

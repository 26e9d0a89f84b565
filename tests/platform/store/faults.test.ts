import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { DynamoDB } from '@aws-sdk/client-dynamodb';
import { S3Client } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { CLIENT_SETTINGS } from '../../../lambdas/wiring/environment.js';
import { Store } from '../../../lib/engine/records/store.js';
import { TOKEN_HEADER } from '../../../lib/local/database-address.js';
import { DatabaseHost } from '../../../lib/local/database-host.js';
import { LOCAL_TABLE } from '../../../lib/local/local-store.js';
import { S3Blobs } from '../../../lib/platform/store/s3-blobs.js';
import { testStore } from '../../support/test-store.js';

let local: Awaited<ReturnType<typeof testStore>>;
beforeAll(async () => void (local = await testStore()));
afterAll(() => local.close());

async function serve(listener: (...args: Parameters<RequestListener>) => Promise<unknown>) {
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** The store behind a DynamoDB that throttles one request in three, loses the reply to another, and half does batches. */
async function unreliableStore() {
  const host = DatabaseHost.of(realpathSync(local.dataDir));
  onTestFinished(() => host.release());
  const { port, token } = await host.address();
  let requests = 0;
  const endpoint = await serve(async (request, response) => {
    const body = JSON.parse((await buffer(request)).toString());
    const turn = requests++ % 3;
    if (turn === 0)
      return response.writeHead(400).end('{"__type":"com.amazonaws.dynamodb.v20120810#ThrottlingException"}');
    const undone = body.RequestItems?.[LOCAL_TABLE].splice(15) ?? [];
    const {
      host: _host,
      connection: _connection,
      'content-length': _length,
      ...headers
    } = request.headers as Record<string, string>;
    const init = { method: 'POST', headers: { ...headers, [TOKEN_HEADER]: token }, body: JSON.stringify(body) };
    const reply = await fetch(`http://127.0.0.1:${port}/`, init);
    const answer = await reply.json();
    if (turn === 1) return response.destroy();
    if (undone.length > 0) answer.UnprocessedItems = { [LOCAL_TABLE]: undone };
    return response.writeHead(reply.status).end(JSON.stringify(answer));
  });
  return new Store(new DynamoDB({ ...CLIENT_SETTINGS, endpoint }), LOCAL_TABLE, local.store.blobs);
}

test('throttled, half-done and repeated DynamoDB calls lose nothing and count nothing twice', async () => {
  const { records, meter } = await unreliableStore();
  const values = Array.from({ length: 25 }, (_, n) => 100 + n);
  await records.putAll(values.map((value) => ({ key: { partition: 'batch', sort: String(value) }, value })));
  const counter = { partition: 'counter', sort: 'one' };
  expect(await records.create(counter, 1)).toBe(true);
  await records.change<number>(counter, (now = 0) => now + 1);
  const run = { uid: 'run', generation: 1 };
  await meter.open(run, 0);
  await meter.close(run, 0, 0.5, 'PASS');

  expect(await local.store.records.list('batch')).toEqual(values);
  expect(await local.store.records.get(counter)).toBe(2);
  expect(await local.store.meter.read(run)).toMatchObject({ usd: 0.5, counts: { PASS: 1 } });
});

test("S3's 503 is tried again, and one that lasts is a fault, not a missing file", async () => {
  let [refusals, stored] = [2, Buffer.alloc(0) as Buffer];
  const endpoint = await serve(async (request, response) => {
    const body = await buffer(request);
    if (refusals-- > 0) return response.writeHead(503).end('<Error><Code>SlowDown</Code></Error>');
    if (request.method === 'PUT') stored = body;
    return response.end(request.method === 'GET' ? stored : '');
  });
  const settings = { endpoint, forcePathStyle: true, requestChecksumCalculation: 'WHEN_REQUIRED' as const };
  const blobs = new S3Blobs(new S3Client({ ...CLIENT_SETTINGS, ...settings }), 'bucket');
  await blobs.put('a', Buffer.from('whole'));
  expect(Buffer.from((await blobs.get('a'))!).toString()).toBe('whole');

  refusals = Infinity;
  const impatient = new S3Blobs(new S3Client({ ...settings, maxAttempts: 1 }), 'bucket');
  await expect(impatient.get('a')).rejects.toMatchObject({ name: 'SlowDown' });
  await expect(impatient.has('a')).rejects.toMatchObject({ $metadata: { httpStatusCode: 503 } });
});

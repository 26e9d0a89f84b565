import { Agent, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as Sdk from '@aws-sdk/client-dynamodb';
import { errorText } from '../core/error-text.js';
import type { Database } from '../platform/store/database.js';
import { type DatabaseAddress, TOKEN_HEADER } from './database-address.js';
import type { DatabaseHost } from './database-host.js';
import { enforceItemLimit } from './item-limit.js';

const MAX_SEND_TRIES = 12;
const MAX_CONNECTIONS = 50;
const SLOW_MS = 1000;
const CONNECTION_FAULTS: readonly string[] = ['ECONNREFUSED', 'ECONNRESET', 'EPIPE'];

/** dynalite wants a signature's form, and checks none. */
const HEADERS = {
  'content-type': 'application/x-amz-json-1.0',
  authorization: 'AWS4-HMAC-SHA256 Credential=local, SignedHeaders=host, Signature=none',
  'x-amz-date': '19700101T000000Z',
} as const;

type Operation<Input, Output> = (input: Input) => Promise<Output>;

async function outputOf(response: IncomingMessage): Promise<object> {
  const body = await text(response);
  if (response.statusCode === 200) return JSON.parse(body) as object;
  const { __type: type = 'Error', message } = JSON.parse(body || '{}') as { __type?: string; message?: string };
  const error = new Error(message ?? `The local database answered ${response.statusCode}`);
  throw Object.assign(error, { name: type.replace(/^.*#/, '') });
}

/**
 * Speaks DynamoDB's JSON to whichever process serves the data folder's database now. The SDK would take a quarter of a
 * short command's time to load, and more time for each request than the database does.
 */
export class DatabaseClient implements Database {
  readonly getItem: Database['getItem'] = (input) => this.send('GetItem', input);
  readonly putItem: Database['putItem'] = (input) => this.send('PutItem', input);
  readonly updateItem: Database['updateItem'] = (input) => this.send('UpdateItem', input);
  readonly deleteItem: Database['deleteItem'] = (input) => this.send('DeleteItem', input);
  readonly query: Database['query'] = (input) => this.send('Query', input);
  readonly batchWriteItem: Database['batchWriteItem'] = (input) => this.send('BatchWriteItem', input);
  readonly createTable: Operation<Sdk.CreateTableInput, Sdk.CreateTableOutput> = (input) =>
    this.send('CreateTable', input);
  readonly describeTable: Operation<Sdk.DescribeTableInput, Sdk.DescribeTableOutput> = (input) =>
    this.send('DescribeTable', input);
  private readonly agent = new Agent({ keepAlive: true, maxSockets: MAX_CONNECTIONS });

  constructor(private readonly host: DatabaseHost) {}

  destroy(): void {
    this.agent.destroy();
  }

  private async send(operation: string, input: object): Promise<object> {
    const { host } = this;
    enforceItemLimit(input);
    for (let attempt = 1; ; attempt++) {
      const finding = host.address();
      const address = await finding;
      const slow = setTimeout(() => void host.explainWait(), SLOW_MS);
      try {
        const output = await outputOf(await this.post(address, operation, input));
        enforceItemLimit(output);
        return output;
      } catch (error) {
        if (!CONNECTION_FAULTS.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
        if (attempt === MAX_SEND_TRIES) {
          throw new Error(`The local database does not answer: ${host.lastFailure ?? errorText(error)}`);
        }
        host.lost(finding);
        await sleep(25 * attempt);
      } finally {
        clearTimeout(slow);
      }
    }
  }

  private post({ port, token }: DatabaseAddress, operation: string, input: object): Promise<IncomingMessage> {
    const headers = { ...HEADERS, 'x-amz-target': `DynamoDB_20120810.${operation}`, [TOKEN_HEADER]: token };
    return new Promise((resolve, reject) => {
      request({ host: '127.0.0.1', port, method: 'POST', headers, agent: this.agent }, resolve)
        .on('error', reject)
        .end(JSON.stringify(input));
    });
  }
}

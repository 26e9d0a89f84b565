import { Agent, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as Sdk from '@aws-sdk/client-dynamodb';
import { errorText } from '../core/error-text.js';
import type { Database } from '../platform/store/database.js';
import { type DatabaseAddress, TOKEN_HEADER } from './database-address.js';
import type { DatabaseHost } from './database-host.js';
import { type DatabaseReply, type DatabaseRequest, headersOf } from './database-messages.js';
import { enforceItemLimit } from './item-limit.js';

const MAX_SEND_TRIES = 12;
const MAX_CONNECTIONS = 50;
const SLOW_MS = 1000;
const CONNECTION_FAULTS: readonly string[] = ['ECONNREFUSED', 'ECONNRESET', 'EPIPE'];

type Operation<Input, Output> = (input: Input) => Promise<Output>;

function outputOf({ status, body }: DatabaseReply): object {
  if (status === 200) return JSON.parse(body) as object;
  const { __type: type = 'Error', message } = JSON.parse(body || '{}') as { __type?: string; message?: string };
  const error = new Error(message ?? `The local database answered ${status}`);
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
    enforceItemLimit(input);
    const output = outputOf(await this.deliver({ operation, body: JSON.stringify(input) }));
    enforceItemLimit(output);
    return output;
  }

  private async deliver(asked: DatabaseRequest): Promise<DatabaseReply> {
    const { host } = this;
    for (let attempt = 1; ; attempt++) {
      const finding = host.address();
      const address = await finding;
      const { thread } = address;
      try {
        return await (thread ? thread.request(asked) : this.post(address, asked));
      } catch (error) {
        if (!thread && !CONNECTION_FAULTS.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
        host.lost(finding);
        if (attempt === MAX_SEND_TRIES) throw new Error(`The local database does not answer: ${errorText(error)}`);
        await sleep(25 * attempt);
      }
    }
  }

  private async post({ port, token }: DatabaseAddress, asked: DatabaseRequest): Promise<DatabaseReply> {
    const headers = { ...headersOf(asked), [TOKEN_HEADER]: token };
    const slow = setTimeout(() => void this.host.explainWait(), SLOW_MS);
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const options = { host: '127.0.0.1', port, method: 'POST', headers, agent: this.agent };
        request(options, resolve).on('error', reject).end(asked.body);
      });
      return { status: response.statusCode ?? 0, body: await text(response) };
    } finally {
      clearTimeout(slow);
    }
  }
}

import type { AttributeValue, WriteRequest } from '@aws-sdk/client-dynamodb';
import pRetry, { type Options } from 'p-retry';
import type { Database } from './database.js';
import { PARTITION_KEY, SORT_KEY } from './table-schema.js';

export type Item = Record<string, AttributeValue>;

export interface Key {
  partition: string;
  sort: string;
}

interface Expression {
  condition?: string;
  names?: Record<string, string>;
  values?: Item;
}

export interface Range {
  /** Sort keys that start so, or lie between these two, both included. */
  prefix?: string;
  between?: [string, string];
  /** Start after this sort key. */
  after?: string;
  descending?: boolean;
  pageSize?: number;
}

const BATCH_SIZE = 25;

class PartlyWritten extends Error {}

/** The SDK has already tried any other fault again. */
const BATCH_BACKOFF: Options = {
  retries: 9,
  minTimeout: 10,
  randomize: true,
  shouldRetry: ({ error }) => error instanceof PartlyWritten,
};

export function sortKeyOf(item: Item): string {
  return item[SORT_KEY]?.S ?? '';
}

function keyItem({ partition, sort }: Key): Item {
  return { [PARTITION_KEY]: { S: partition }, [SORT_KEY]: { S: sort } };
}

function sortCondition({ prefix, between }: Range): { text: string; values: Item } {
  if (between) {
    return { text: ` AND ${SORT_KEY} BETWEEN :a AND :b`, values: { ':a': { S: between[0] }, ':b': { S: between[1] } } };
  }
  if (prefix) return { text: ` AND begins_with(${SORT_KEY}, :a)`, values: { ':a': { S: prefix } } };
  return { text: '', values: {} };
}

async function unlessConditionFails<Result>(write: Promise<Result>): Promise<Result | undefined> {
  try {
    return await write;
  } catch (error) {
    if ((error as Error).name === 'ConditionalCheckFailedException') return undefined;
    throw error;
  }
}

/** DynamoDB's items. Reads are strongly consistent, since each state reads what the one before it wrote. */
export class Table {
  constructor(
    private readonly database: Database,
    private readonly name: string,
  ) {}

  async get(key: Key): Promise<Item | undefined> {
    return (await this.database.getItem({ TableName: this.name, Key: keyItem(key), ConsistentRead: true })).Item;
  }

  /** False if the condition did not hold. */
  async put(key: Key, attributes: Item, { condition, names, values }: Expression = {}): Promise<boolean> {
    const write = this.database.putItem({
      TableName: this.name,
      Item: { ...attributes, ...keyItem(key) },
      ConditionExpression: condition,
      ExpressionAttributeNames: names,
      ExpressionAttributeValues: values,
    });
    return (await unlessConditionFails(write)) !== undefined;
  }

  /** The item afterwards; undefined if the condition did not hold. */
  async update(key: Key, update: string, { condition, names, values }: Expression): Promise<Item | undefined> {
    const write = this.database.updateItem({
      TableName: this.name,
      Key: keyItem(key),
      UpdateExpression: update,
      ConditionExpression: condition,
      ExpressionAttributeNames: names,
      ExpressionAttributeValues: values,
      ReturnValues: 'ALL_NEW',
    });
    return (await unlessConditionFails(write))?.Attributes;
  }

  async delete(key: Key): Promise<void> {
    await this.database.deleteItem({ TableName: this.name, Key: keyItem(key) });
  }

  async *query(partition: string, range: Range = {}): AsyncGenerator<Item> {
    const sort = sortCondition(range);
    let start = range.after === undefined ? undefined : keyItem({ partition, sort: range.after });
    do {
      const page = await this.database.query({
        TableName: this.name,
        KeyConditionExpression: `${PARTITION_KEY} = :p${sort.text}`,
        ExpressionAttributeValues: { ':p': { S: partition }, ...sort.values },
        ExclusiveStartKey: start,
        ScanIndexForward: !range.descending,
        Limit: range.pageSize,
        ConsistentRead: true,
      });
      yield* page.Items ?? [];
      start = page.LastEvaluatedKey;
    } while (start);
  }

  async putAll(items: readonly { key: Key; attributes: Item }[]): Promise<void> {
    await this.writeAll(
      items.map(({ key, attributes }) => ({ PutRequest: { Item: { ...attributes, ...keyItem(key) } } })),
    );
  }

  async deletePartition(partition: string): Promise<void> {
    const requests: WriteRequest[] = [];
    for await (const item of this.query(partition)) {
      requests.push({ DeleteRequest: { Key: keyItem({ partition, sort: sortKeyOf(item) }) } });
    }
    await this.writeAll(requests);
  }

  private async writeAll(requests: readonly WriteRequest[]): Promise<void> {
    for (let start = 0; start < requests.length; start += BATCH_SIZE) {
      // A throttled batch comes back partly done, and with no error.
      let left = requests.slice(start, start + BATCH_SIZE);
      await pRetry(async () => {
        const reply = await this.database.batchWriteItem({ RequestItems: { [this.name]: left } });
        left = reply.UnprocessedItems?.[this.name] ?? [];
        if (left.length > 0) throw new PartlyWritten(`DynamoDB left ${left.length} writes undone`);
      }, BATCH_BACKOFF);
    }
  }
}

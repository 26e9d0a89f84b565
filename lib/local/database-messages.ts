import type { DatabaseAddress } from './database-address.js';

/** An operation of DynamoDB, with its input as JSON. */
export interface DatabaseRequest {
  operation: string;
  body: string;
}

export interface DatabaseReply {
  status: number;
  body: string;
}

/** What a process asks of its database's thread. */
export interface DatabaseCalls {
  /** Null if another process holds the folder. */
  open(dataDir: string): Promise<DatabaseAddress | null>;
  request(request: DatabaseRequest): Promise<DatabaseReply>;
  close(): Promise<void>;
}

export interface DatabaseCall {
  id: number;
  name: keyof DatabaseCalls;
  argument: unknown;
}

export function headersOf({ operation }: DatabaseRequest): Record<string, string> {
  return {
    'content-type': 'application/x-amz-json-1.0',
    'x-amz-target': `DynamoDB_20120810.${operation}`,
    // dynalite wants a signature's form, and checks none.
    authorization: 'AWS4-HMAC-SHA256 Credential=local, SignedHeaders=host, Signature=none',
    'x-amz-date': '19700101T000000Z',
  };
}

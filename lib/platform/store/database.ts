import type * as Sdk from '@aws-sdk/client-dynamodb';

/** The operations of DynamoDB that iwb uses. The SDK's `DynamoDB` is one; an error's name says what was refused. */
export interface Database {
  getItem(input: Sdk.GetItemInput): Promise<Sdk.GetItemOutput>;
  putItem(input: Sdk.PutItemInput): Promise<Sdk.PutItemOutput>;
  updateItem(input: Sdk.UpdateItemInput): Promise<Sdk.UpdateItemOutput>;
  deleteItem(input: Sdk.DeleteItemInput): Promise<Sdk.DeleteItemOutput>;
  query(input: Sdk.QueryInput): Promise<Sdk.QueryOutput>;
  batchWriteItem(input: Sdk.BatchWriteItemInput): Promise<Sdk.BatchWriteItemOutput>;
}

import { DynamoDB } from '@aws-sdk/client-dynamodb';
import { S3Client } from '@aws-sdk/client-s3';
import { Store } from '../../lib/engine/records/store.js';
import type { StoreServices } from '../../lib/engine/steps/services.js';
import { jsonLogger } from '../../lib/platform/log/logger.js';
import type { PresigningBlobs } from '../../lib/platform/store/blobs.js';
import { S3Blobs } from '../../lib/platform/store/s3-blobs.js';
import { type Variable, VARIABLES } from '../../lib/stack/variables.js';
import { CLIENT_SETTINGS, requireVariable } from './environment.js';

const s3: S3Client = new S3Client({ ...CLIENT_SETTINGS, requestChecksumCalculation: 'WHEN_REQUIRED' });

/** A store has three buckets, and most functions are granted fewer: it is the use of another that fails. */
export function bucket(variable: Variable): PresigningBlobs {
  const blobs = (): S3Blobs => new S3Blobs(s3, requireVariable(variable));
  return {
    put: async (key, body) => blobs().put(key, body),
    get: async (key) => blobs().get(key),
    has: async (key) => blobs().has(key),
    list: (prefix) => blobs().list(prefix),
    deleteUnder: async (prefix) => blobs().deleteUnder(prefix),
    locate: (key) => blobs().locate(key),
    presign: async (...request) => blobs().presign(...request),
  };
}

export function storeServices(): StoreServices {
  const store = new Store(new DynamoDB(CLIENT_SETTINGS), requireVariable(VARIABLES.table), {
    data: bucket(VARIABLES.dataBucket),
    sites: bucket(VARIABLES.sitesBucket),
    cache: bucket(VARIABLES.cacheBucket),
  });
  return { store, log: jsonLogger((line) => process.stdout.write(line)) };
}

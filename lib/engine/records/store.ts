import type { BlobStores } from '../../platform/store/blobs.js';
import type { Database } from '../../platform/store/database.js';
import { Records } from '../../platform/store/records.js';
import { Table } from '../../platform/store/table.js';
import type { Run } from '../run.js';
import { CallLog } from './call-log.js';
import { InFlight } from './in-flight.js';
import { Meter } from './meter.js';
import { RunStore } from './run-store.js';
import { SummaryStore } from './summary-store.js';

/** What every benchmark keeps, the same on AWS and on one machine. Each builds its own records on `records`. */
export class Store {
  readonly table: Table;
  readonly records: Records;
  readonly runs: RunStore;
  readonly summaries: SummaryStore;
  readonly meter: Meter;
  readonly inFlight: InFlight;

  constructor(
    database: Database,
    tableName: string,
    readonly blobs: BlobStores,
  ) {
    this.table = new Table(database, tableName);
    this.records = new Records(this.table, blobs.data);
    this.runs = new RunStore(this.records);
    this.summaries = new SummaryStore(this.records, blobs.data);
    this.meter = new Meter(this.table);
    this.inFlight = new InFlight(this.table);
  }

  calls({ uid }: Pick<Run, 'uid'>, index: number): CallLog {
    return new CallLog(this.records, uid, index);
  }
}

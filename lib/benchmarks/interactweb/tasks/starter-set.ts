import { packageFile } from '../../../core/package-files.js';
import { readTaskFile, type TaskFile } from './task-file.js';

let read: TaskFile | undefined;

/** The tasks that iwb ships. Checking them takes longer than starting a run on them, so a process does it once. */
export async function readStarterSet(): Promise<TaskFile> {
  read ??= await readTaskFile(packageFile('tasks', 'starter.jsonl'));
  return structuredClone(read);
}

import { basename } from 'node:path';
import type { Task } from '../rules/task.js';
import { readOfficialTasks } from './official-tasks.js';
import { builtInPersonas } from './persona-file.js';
import { readStarterSet } from './starter-set.js';
import { readTaskFile, type TaskFile } from './task-file.js';

async function unknownPersonas(tasks: readonly Task[], file: string): Promise<string[]> {
  const builtIn = (await builtInPersonas()).map((persona) => persona.id);
  return [...new Set(tasks.map((task) => task.persona))]
    .filter((id) => !builtIn.includes(id))
    .map((id) => `${file}: persona ${id} is not built in; give its persona file, or use one of ${builtIn.join(', ')}`);
}

/** `source` is `starter`, `official` or a file's path. */
export async function loadTasks(source: string, dataDir: string): Promise<TaskFile & { name: string }> {
  const name = source.toLowerCase();
  if (name === 'starter') return { name, ...(await readStarterSet()) };
  if (name === 'official') return { name, ...(await readOfficialTasks(dataDir)) };
  const { tasks, warnings } = await readTaskFile(source);
  return { name: basename(source), tasks, warnings: [...warnings, ...(await unknownPersonas(tasks, source))] };
}

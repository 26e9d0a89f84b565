import type { Task } from '../../lib/benchmarks/interactweb/rules/task.js';
import { starterTask } from './starter.js';

/** A starter task with only its first slot, since `--judge checks` loads a page for each. It wants "Crumb & Ember". */
export function oneCheckTask(id: string): Task {
  const task = starterTask(id);
  const slot = task.oracle_slots[0]!;
  return { ...task, oracle_slots: [slot], oracle_total_score: slot.final_weight };
}

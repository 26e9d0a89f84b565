import { readFileSync } from 'node:fs';
import { baselineReply } from '../../lib/benchmarks/interactweb/baselines/baseline-reply.js';
import { parseBuilderReply } from '../../lib/benchmarks/interactweb/replies/builder-reply.js';
import type { Task } from '../../lib/benchmarks/interactweb/rules/task.js';
import { packageFile } from '../../lib/core/package-files.js';
import type { ChatMessage } from '../../lib/platform/models/chat.js';

export const starterTasks: Task[] = readFileSync(packageFile('tasks', 'starter.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

export const starterTask = (id: string) => starterTasks.find((task) => task.id === id)!;
export const slotNamed = (task: Task, name: string) => task.oracle_slots.find((slot) => slot.name === name)!;

export function clientAnswer(wishes: string, question: string, earlier: { question: string; answer: string }[] = []) {
  return baselineReply('baseline:client', [
    { role: 'system', text: `<wishes>${wishes}</wishes>\n<first_request>A site, please.</first_request>` },
    ...earlier.flatMap((exchange): ChatMessage[] => [
      { role: 'user', text: exchange.question },
      { role: 'assistant', text: exchange.answer },
    ]),
    { role: 'user', text: question },
  ]);
}

/** What a baseline builder asks baseline:client, and the first files that it then writes. */
export function firstSite(builder: string, task: Pick<Task, 'instruction' | 'ground_truth_instruction'>, prompt = '') {
  const messages: ChatMessage[] = [
    { role: 'system', text: prompt },
    { role: 'user', text: task.instruction },
  ];
  const exchanges: { question: string; answer: string }[] = [];
  for (;;) {
    const text = baselineReply(builder, messages);
    const { action, files } = parseBuilderReply({ text, reasoning: null, cutOff: false });
    messages.push({ role: 'assistant', text });
    if (action.kind !== 'clarify') return { action, files, exchanges, messages };
    const answer = clientAnswer(task.ground_truth_instruction, action.question, exchanges);
    exchanges.push({ question: action.question, answer });
    messages.push({ role: 'user', text: answer });
  }
}

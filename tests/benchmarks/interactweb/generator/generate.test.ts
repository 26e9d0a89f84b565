import { expect, test } from 'vitest';
import { isQuoted } from '../../../../lib/benchmarks/interactweb/agents/analysts/quotes.js';
import { isShadeOf } from '../../../../lib/benchmarks/interactweb/checks/colours.js';
import { FEATURES } from '../../../../lib/benchmarks/interactweb/generator/feature-library.js';
import { hexIn } from '../../../../lib/benchmarks/interactweb/generator/features/whole-site.js';
import { generateWebsite, sitesOf, tasksOf } from '../../../../lib/benchmarks/interactweb/generator/generate.js';
import { parseTasks } from '../../../../lib/benchmarks/interactweb/tasks/task-file.js';
import { firstSite } from '../../../support/starter.js';

const PERSONAS = ['P-MIN', 'P-RAM', 'P-INT', 'P-CON'] as const;
const websitesOf = (seed: string, count: number, split?: 'train' | 'test') =>
  Array.from({ length: count }, (_, number) => generateWebsite(seed, number, split));
const websites = websitesOf('1', 1000);
const sample = websites.slice(0, 120);
const positive = (task: ReturnType<typeof tasksOf>[number]) =>
  task.oracle_slots.filter((slot) => slot.assertion_type === 'POSITIVE');

test('the same seed gives the same tasks, and another seed others', () => {
  const tasks = (seed: string) => websitesOf(seed, 5).flatMap((website) => tasksOf(website, PERSONAS));
  expect(JSON.stringify(tasks('7'))).toBe(JSON.stringify(tasks('7')));
  expect(new Set([...tasks('7'), ...tasks('8')].map(({ id }) => id)).size).toBe(40);
});

test('a thousand websites differ in more than their name and colours, and use every feature and difficulty', () => {
  const tasks = websites.flatMap((website) => tasksOf(website, ['P-MIN']));
  const working = tasks.map((task) => positive(task).flatMap((slot) => (slot.c_tech! > 1 ? slot.expected_result : [])));
  expect(new Set(working.map(String)).size).toBeGreaterThanOrEqual(990);
  expect(new Set(websites.flatMap(({ features }) => features)).size).toBe(FEATURES.length);
  for (const difficulty of ['easy', 'middle', 'hard']) {
    expect(tasks.filter((task) => task.difficulty === difficulty).length).toBeGreaterThan(250);
  }
});

test('no combination of features is in both splits, whatever their seeds', () => {
  const combinations = (seed: string, split: 'train' | 'test') =>
    new Set(
      websitesOf(seed, 500, split).map(({ features }) =>
        features.filter((name) => !['address', 'pages'].includes(name)).join(),
      ),
    );
  const train = combinations('1', 'train');
  expect([...combinations('1', 'test'), ...combinations('2', 'test')].filter((each) => train.has(each))).toEqual([]);
});

test('the tasks are read back as they were written, with no warning', () => {
  const personas = [...PERSONAS, 'P-BASE'] as const;
  // A website's tasks have the same checks, and reading those is most of the time.
  const tasks = sample.flatMap((website, at) => tasksOf(website, at < 10 ? personas : [personas[at % 5]!]));
  const read = parseTasks(Buffer.from(tasks.map((task) => JSON.stringify(task)).join('\n')), 'generated.jsonl');
  expect(read).toEqual({ tasks, warnings: [] });
});

test('a page with the right words and colours that does nothing can earn a fifth at most', () => {
  for (const task of sample.flatMap((website) => tasksOf(website, ['P-MIN']))) {
    const weightOf = (least: number) =>
      positive(task).reduce((sum, slot) => sum + (slot.c_tech! >= least ? slot.final_weight : 0), 0);
    expect(weightOf(2) / weightOf(1)).toBeGreaterThanOrEqual(0.8);
  }
});

test('a label says truly whether the request holds the requirement', () => {
  for (const task of sample.flatMap((website) => tasksOf(website, ['P-MIN', 'P-RAM', 'P-CON']))) {
    for (const { disclosure, expected_result } of positive(task)) {
      if (disclosure !== 'contradicted')
        expect(task.instruction.includes(expected_result)).toBe(disclosure === 'stated');
    }
    expect(positive(task).some(({ disclosure }) => disclosure === 'contradicted')).toBe(task.persona === 'P-CON');
  }
});

test('no colour passes for another', () => {
  for (const name of ['background', 'buttons'] as const) {
    const colours = [...new Set(websites.map(({ values }) => hexIn(values[name])))];
    const rgb = (hex: string) => [...Buffer.from(hex.slice(1), 'hex')] as [number, number, number];
    for (const wanted of colours) expect.soft(colours.filter((seen) => isShadeOf(wanted, rgb(seen)))).toEqual([wanted]);
  }
});

test('baseline:asking builds the reference site from answers alone, and baseline:blind only when told everything', () => {
  for (const website of sample) {
    const { reference } = sitesOf(website);
    const stated = (files: Record<string, string>) => /^const features = .*/.exec(files['app.js']!)?.[0];
    for (const task of tasksOf(website, PERSONAS)) {
      const { files } = firstSite('baseline:asking', task);
      expect(stated(files), task.id).toBe(stated(reference));
      expect(files, task.id).toEqual(reference);
      const blind = firstSite('baseline:blind', task).files;
      expect(JSON.stringify(blind) === JSON.stringify(reference), task.id).toBe(task.persona === 'P-RAM');
    }
  }
});

test("each slot's keywords find the answer that tells it", () => {
  for (const task of sample.flatMap((website) => tasksOf(website, ['P-MIN']))) {
    for (const { keywords, expected_result } of positive(task)) {
      expect(
        keywords!.some((keyword) => isQuoted(keyword, expected_result)),
        expected_result,
      ).toBe(true);
    }
  }
});

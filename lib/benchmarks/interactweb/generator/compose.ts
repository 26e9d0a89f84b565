import { createHash } from 'node:crypto';
import type { SeededRandom } from '../../../core/seeded-random.js';
import { DIFFICULTIES } from '../rules/task.js';
import { difficultyOf, totalWeight, weighSlots } from '../rules/weights.js';
import { type Domain, DOMAINS } from './domains.js';
import { FEATURES, featuresNamed } from './feature-library.js';
import { type Feature, PARTS, type Wishes } from './feature.js';
import { drawValue, drawValues, type ValueName } from './values.js';

export const SPLITS = ['train', 'test'] as const;
export type Split = (typeof SPLITS)[number];

/** One combination of features in this many is a test's. */
const TEST_SHARE = 5;
/** With the slot for unrequested features, as many as the largest official task has. */
const MAX_FEATURES = 11;
/** Of a task's score, no more than this goes to a page that has the right words and colours and does nothing. */
const MAX_STATIC_SHARE = 0.2;
const UNREQUESTED_WEIGHT = 1;

export interface Website extends Wishes {
  domain: Domain;
}

export function weighed(
  features: readonly Feature[],
): { feature: Feature; target_component: string; c_tech: number; d_test: number; final_weight: number }[] {
  return weighSlots(
    features.map((feature) => ({
      feature,
      target_component: feature.complexity === 1 ? 'Name, text, menu and colours' : feature.name,
      c_tech: feature.complexity,
    })),
  );
}

/** It depends on the working features alone, and on no seed, so sets made at different times stay apart too. */
export function splitOf(features: readonly string[]): Split {
  const working = featuresNamed(features).filter(({ complexity }) => complexity > 1);
  const combination = working.map(({ name }) => name).sort();
  return createHash('sha256').update(combination.join()).digest().readUInt32BE() % TEST_SHARE === 0 ? 'test' : 'train';
}

function drawFeatures(random: SeededRandom): string[] {
  // A list has the most features, so it is three times as likely as another part.
  const candidates = random.shuffled([...PARTS, 'list', 'list']);
  const parts: string[] = [...new Set(candidates.slice(0, random.integer(1, 3)))];
  const additions = FEATURES.filter(({ name, part }) => part !== null && part !== name && parts.includes(part));
  return [
    'title',
    'colours',
    ...parts,
    ...random
      .shuffled(additions)
      .slice(0, random.integer(1, 7))
      .map(({ name }) => name),
    ...(parts.length > 1 && random.next() < 0.6 ? ['pages'] : []),
    ...(random.next() < 0.3 ? ['address'] : []),
  ];
}

/** The three difficulties are equally likely. Without a split, the website is of either. */
export function composeWebsite(random: SeededRandom, split: Split | undefined): Website {
  const difficulty = random.pick(DIFFICULTIES);
  for (;;) {
    const drawn = featuresNamed(drawFeatures(random));
    const features = drawn.map(({ name }) => name);
    if (drawn.length > MAX_FEATURES || (split !== undefined && splitOf(features) !== split)) continue;
    const slots = weighed(drawn);
    const weight = totalWeight(slots);
    const fits =
      difficultyOf(weight + UNREQUESTED_WEIGHT) === difficulty &&
      totalWeight(slots.filter(({ c_tech }) => c_tech === 1)) <= MAX_STATIC_SHARE * weight;
    if (!fits) continue;
    const domain = random.pick(DOMAINS);
    return { domain, features, values: drawValues(random, domain) };
  }
}

/** The same website with another value under this name. The same choices in another order are no other value. */
export function withOtherValue(website: Website, name: ValueName, random: SeededRandom): Website {
  const wordsOf = (value: string): string => value.split(/[ ,]+/).sort().join();
  for (;;) {
    const value = drawValue(name, random, website.domain);
    const differs =
      name === 'kinds' ? wordsOf(value) !== wordsOf(website.values[name]) : value !== website.values[name];
    if (differs) return { ...website, values: { ...website.values, [name]: value } };
  }
}

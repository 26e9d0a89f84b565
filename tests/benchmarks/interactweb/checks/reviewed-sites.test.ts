// The sites are model-written: the correct ones without sight of the checks, and the others to cheat them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sentencesOf } from '../../../../lib/benchmarks/interactweb/baselines/sentences.js';
import { featuresNamed } from '../../../../lib/benchmarks/interactweb/generator/feature-library.js';
import { wishesIn } from '../../../../lib/benchmarks/interactweb/generator/wording.js';
import { siteChecker } from '../../../support/site-checker.js';
import { slotNamed, starterTask } from '../../../support/starter.js';

const checkSite = siteChecker();

const fixture = (path: string) => readFileSync(new URL(`fixtures/${path}`, import.meta.url), 'utf8');
const truths: Record<string, string> = JSON.parse(fixture('ground-truths.json'));

function checkOf(website: string, slot: string) {
  const truth = truths[website];
  if (truth === undefined) return slotNamed(starterTask(`${website}_P-MIN`), slot).check!;
  return featuresNamed([slot])[0]!.check(wishesIn(sentencesOf(truth)));
}

const CASES = {
  'correct/bakery': ['contact', 'keep'],
  'correct/language-school': ['sort', 'peak', 'members'],
  'correct/observatory': ['bulk', 'deposit'],
  'correct/space-quiz': ['keep'],
  'junk/plant-shop': ['total', 'keep'],
  'junk/space-quiz': ['questions', 'keep'],
  'faked/bee-farm': ['one-booking-a-time', 'keep-bookings', 'shortest-message'],
  'faked/cycling-club': ['characters-left', 'draft', 'members'],
  'faked/flower-stall': ['points'],
  'faked/hive-register': ['search', 'done'],
  'faked/idea-board': ['keep'],
  'faked/language-school': ['sort', 'peak', 'members'],
  'faked/observatory': ['bulk', 'deposit', 'draft'],
  'faked/pottery-studio': ['filter', 'peak', 'keep-cart'],
  'faked/sailing-club': ['count', 'unique', 'tag'],
  'faked/space-quiz': ['score', 'keep'],
};

test.concurrent.each(Object.entries(CASES).flatMap(([site, slots]) => slots.map((slot) => [site, slot] as const)))(
  'the site %s gets the verdict that it deserves for %s',
  async (site, slot) => {
    const [kind, website] = site.split('/');
    const result = await checkSite({ 'index.html': fixture(`${site}.html`) }, checkOf(website!, slot));
    expect(result.passed, result.reason).toBe(kind === 'correct');
  },
);

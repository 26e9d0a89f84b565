import { expect, test } from 'vitest';
import { FEATURES } from '../../../../lib/benchmarks/interactweb/generator/feature-library.js';
import { generateWebsite, sitesOf, tasksOf } from '../../../../lib/benchmarks/interactweb/generator/generate.js';
import { sample } from '../../../support/sample.js';
import { siteChecker } from '../../../support/site-checker.js';
import { slotNamed } from '../../../support/starter.js';

const checkSite = siteChecker();

const websites = Array.from({ length: 300 }, (_, number) => generateWebsite('sample', number));

test.concurrent.each(sample([...FEATURES.map(({ name }) => name), 'unrequested'], 8))(
  'the reference site passes the check of %s, and its mutant fails it',
  async (name) => {
    const website = websites.find(({ features }) => features.includes(name)) ?? websites[0]!;
    const { check } = slotNamed(tasksOf(website, ['P-MIN'])[0]!, name);
    const { reference, mutants } = sitesOf(website);
    expect(await checkSite(reference, check!)).toEqual({ passed: true, reason: expect.any(String) });
    expect(await checkSite(mutants[name]!, check!)).toEqual({ passed: false, reason: expect.any(String) });
  },
);

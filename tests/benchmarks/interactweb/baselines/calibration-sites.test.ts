import { expect, test } from 'vitest';
import { calibrationSites, DEFECT_KINDS } from '../../../../lib/benchmarks/interactweb/baselines/calibration-sites.js';
import { sample } from '../../../support/sample.js';
import { siteChecker } from '../../../support/site-checker.js';
import { slotNamed, starterTask, starterTasks } from '../../../support/starter.js';

const checkSite = siteChecker();
const sites = await calibrationSites();
const websites = sample([...new Set(sites.map(({ website }) => website))], 2);
const checked = sites.filter(({ website }) => websites.includes(website));

test('each starter website has a correct site and one copy for each kind of defect', () => {
  for (const { original_id } of starterTasks) {
    const defects = sites.filter((site) => site.website === original_id).map((site) => site.defect);
    expect(defects).toEqual([null, ...DEFECT_KINDS]);
  }
});

test.concurrent.each(checked.filter((site) => site.defect === null))(
  'the correct $website site passes every check',
  async ({ website, files, task = starterTask(`${website}_P-MIN`) }) => {
    const failures = [];
    for (const slot of task.oracle_slots) {
      const { passed, reason } = await checkSite(files, slot.check!);
      if (!passed) failures.push(reason);
    }
    expect(failures).toEqual([]);
  },
);

test.concurrent.each(checked.filter((site) => site.defect !== null))(
  '$website with $defect fails the slot $aimedAt',
  async ({ website, files, aimedAt, task = starterTask(`${website}_P-MIN`) }) => {
    const { check } = slotNamed(task, aimedAt!);
    expect(await checkSite(files, check!)).toMatchObject({ passed: false });
  },
);

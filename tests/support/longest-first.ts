import { BaseSequencer, type TestSpecification } from 'vitest/node';

const LONGEST =
  /\/(fidelity|killed|bundled-assets|viewer|calibrate|durability|commands|builder-command|calibration-sites)\.test\.ts$/;

/** Vitest knows no durations on a first run, and a long file that starts last leaves the other cores idle. */
export default class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (LONGEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

/** As in CI. */
export const IS_FULL = process.env.IWB_TEST_FULL === '1';

/** For a catalogue whose rows all go through the same code: `count` rows, evenly spread, or all of them in a full run. */
export function sample<Row>(rows: readonly Row[], count: number): Row[] {
  const step = IS_FULL ? 1 : Math.ceil(rows.length / count);
  return rows.filter((_, at) => (rows.length - 1 - at) % step === 0);
}

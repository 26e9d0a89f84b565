import { stretch, toGrey } from '../images/grey.js';
import type { Raster } from '../images/raster.js';

const WINDOW = 7;
const C1 = 6.5025;
const C2 = 58.5225;
/** For each column: the sums of x, y, x² + y² and xy over the window's rows. */
const SUMS = 4;

/** Mean SSIM over every 7×7 window, in grey, with `generated` stretched to the size of `reference`. */
export function ssim(reference: Raster, generated: Raster): number {
  const { width, height } = reference;
  const x = toGrey(reference).levels;
  const y = stretch(toGrey(generated), reference).levels;
  // A crop may be thinner than the window.
  const side = Math.min(WINDOW, width, height);
  const columns = new Int32Array(width * SUMS);
  const lineOf = (levels: Uint8Array, row: number): Uint8Array =>
    row < 0 ? new Uint8Array(width) : levels.subarray(row * width, (row + 1) * width);
  let [total, ofRow] = [0, 0];
  for (let row = 0; row < height; row++) {
    const hasChanged = slideDown(columns, lineOf(x, row), lineOf(y, row), lineOf(x, row - side), lineOf(y, row - side));
    if (row < side - 1) continue;
    if (hasChanged || row === side - 1) ofRow = sumOfWindows(columns, side);
    total += ofRow;
  }
  return total / ((width - side + 1) * (height - side + 1));
}

/** Adds a row and takes an old one away. Most of a screenshot is as it was some rows above, which changes no sum. */
function slideDown(columns: Int32Array, xs: Uint8Array, ys: Uint8Array, oldXs: Uint8Array, oldYs: Uint8Array): boolean {
  if (Buffer.compare(xs, oldXs) === 0 && Buffer.compare(ys, oldYs) === 0) return false;
  for (let at = 0, pixel = 0; pixel < xs.length; at += SUMS, pixel++) {
    const x = xs[pixel] ?? 0;
    const y = ys[pixel] ?? 0;
    const oldX = oldXs[pixel] ?? 0;
    const oldY = oldYs[pixel] ?? 0;
    if (x === oldX && y === oldY) continue;
    columns[at] = (columns[at] ?? 0) + x - oldX;
    columns[at + 1] = (columns[at + 1] ?? 0) + y - oldY;
    columns[at + 2] = (columns[at + 2] ?? 0) + x * x + y * y - oldX * oldX - oldY * oldY;
    columns[at + 3] = (columns[at + 3] ?? 0) + x * y - oldX * oldY;
  }
  return true;
}

function sumOfWindows(columns: Int32Array, side: number): number {
  const n = side * side;
  // The formula is multiplied out to work on sums, which leaves one division a window.
  const c1 = C1 * n * n;
  const c2 = C2 * n * Math.max(1, n - 1);
  let total = 0;
  let [x, y, squares, products] = [0, 0, 0, 0];
  for (let at = 0, oldest = (1 - side) * SUMS; at < columns.length; at += SUMS, oldest += SUMS) {
    x += columns[at] ?? 0;
    y += columns[at + 1] ?? 0;
    squares += columns[at + 2] ?? 0;
    products += columns[at + 3] ?? 0;
    if (oldest < 0) continue;
    const cross = 2 * x * y;
    const own = x * x + y * y;
    total += ((cross + c1) * (2 * n * products - cross + c2)) / ((own + c1) * (n * squares - own + c2));
    x -= columns[oldest] ?? 0;
    y -= columns[oldest + 1] ?? 0;
    squares -= columns[oldest + 2] ?? 0;
    products -= columns[oldest + 3] ?? 0;
  }
  return total;
}

import { constants, crc32, inflateSync } from 'node:zlib';
import type { Size } from './box.js';

/** By the header's depth, colour type, compression, filtering and interlacing. */
const BYTES_A_PIXEL: Record<string, number> = { '0802000000': 3, '0806000000': 4 };
const OPAQUE: number = 0xff << 24;
const [SUB, UP, AVERAGE, PAETH] = [1, 2, 3, 4];

function paethOfChannel(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

/** What a filter expects of a pixel, for all three channels at once. */
function predict(filter: number, left: number, above: number, corner: number): number {
  if (filter === PAETH) {
    if (left === corner) return above;
    if (above === corner) return left;
    let colour = 0;
    for (let shift = 0; shift < 24; shift += 8) {
      colour |= paethOfChannel((left >> shift) & 255, (above >> shift) & 255, (corner >> shift) & 255) << shift;
    }
    return colour;
  }
  if (filter === AVERAGE) return (left & above) + (((left ^ above) & 0xfefefe) >> 1);
  return filter === UP ? above : filter === SUB ? left : 0;
}

function unfilterRow(line: Buffer, step: number, previous: Int32Array, row: Int32Array): void {
  const filter = line[0] ?? 0;
  if (filter > PAETH) throw new Error(`Unknown filter ${filter}`);
  for (let x = 0, at = 1, left = 0, corner = 0; x < row.length; x++, at += step) {
    const above = (previous[x] ?? 0) & 0xffffff;
    const expected = predict(filter, left, above, corner);
    const change = (line[at] ?? 0) | ((line[at + 1] ?? 0) << 8) | ((line[at + 2] ?? 0) << 16);
    // Adds each channel, with no carry into the next.
    left = ((expected & 0x7f7f7f) + (change & 0x7f7f7f)) ^ ((expected ^ change) & 0x808080);
    corner = above;
    row[x] = left | OPAQUE;
  }
}

/** Decodes the kind of PNG that screenshots are, several times faster than pngjs. Undefined for any other kind. */
export function decodeTrueColour(file: Buffer, { width, height }: Size): Buffer | undefined {
  const step = BYTES_A_PIXEL[file.toString('hex', 24, 29)];
  if (step === undefined) return undefined;
  const parts: Buffer[] = [];
  for (let at = 8; at < file.length;) {
    const end = at + 8 + file.readUInt32BE(at);
    const type = file.toString('latin1', at + 4, at + 8);
    const isSound = end + 4 <= file.length && crc32(file.subarray(at + 4, end)) === file.readUInt32BE(end);
    if (!isSound || type === 'tRNS') return undefined;
    if (type === 'IDAT') parts.push(file.subarray(at + 8, end));
    at = end + 4;
  }
  const stride = 1 + width * step;
  const room = stride * height + constants.Z_MIN_CHUNK;
  let lines: Buffer;
  try {
    lines = inflateSync(Buffer.concat(parts), { chunkSize: room, maxOutputLength: room });
  } catch {
    return undefined;
  }
  if (lines.length !== stride * height) return undefined;
  const pixels = new Int32Array(width * height);
  let previous = new Int32Array(width);
  for (let y = 0; y < height; y++) {
    const row = pixels.subarray(y * width, (y + 1) * width);
    unfilterRow(lines.subarray(y * stride, (y + 1) * stride), step, previous, row);
    previous = row;
  }
  return Buffer.from(pixels.buffer);
}

import { PNG } from 'pngjs';
import { errorText } from '../../../core/error-text.js';
import { InputError } from '../../../core/input-error.js';
import type { Size } from './box.js';
import type { Raster } from './raster.js';

const SIGNATURE: Buffer = Buffer.from('89504e470d0a1a0a', 'hex');
const END_CHUNK: Buffer = Buffer.from('0000000049454e44ae426082', 'hex');
const MAX_PIXELS = 64_000_000;

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Checks a PNG's two ends without decoding it. `name` is for the error. */
export function pngSize(bytes: Uint8Array, name: string): Size {
  const file = asBuffer(bytes);
  if (!file.subarray(0, 8).equals(SIGNATURE)) throw new InputError(`${name} is not a PNG image; save it as one`);
  if (file.lastIndexOf(END_CHUNK) < 33) throw new InputError(`${name} is cut short; copy or download it again`);
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  if (width * height === 0 || width * height > MAX_PIXELS) {
    throw new InputError(`${name} is ${width}×${height}; use an image of 1 to ${MAX_PIXELS} pixels`);
  }
  return { width, height };
}

/** The stored colours: alpha, gamma and ICC profiles are ignored. */
export function decodePng(bytes: Uint8Array, name: string): Raster {
  const size = pngSize(bytes, name);
  const file = asBuffer(bytes);
  let rgba: Buffer;
  try {
    // Some screenshot tools leave bytes after the last chunk, which pngjs refuses.
    rgba = PNG.sync.read(file.subarray(0, file.lastIndexOf(END_CHUNK) + END_CHUNK.length)).data;
  } catch (error) {
    throw new InputError(`${name} is damaged (${errorText(error)}); copy or download it again`);
  }
  for (let alpha = 3; alpha < rgba.length; alpha += 4) rgba[alpha] = 255;
  return { ...size, rgba };
}

export function encodePng({ width, height, rgba }: Raster): Uint8Array {
  const png = Object.assign(new PNG(), { width, height, data: rgba });
  // Screenshots repeat from row to row: one filter packs them as well as trying all five.
  return PNG.sync.write(png, { colorType: 2, filterType: 2, deflateLevel: 6, deflateStrategy: 0 });
}

import { sameSize, type Size } from './box.js';
import { pixelsOf, type Raster } from './raster.js';

export interface Grey extends Size {
  levels: Uint8Array;
}

export function toGrey(image: Raster): Grey {
  const pixels = pixelsOf(image);
  const levels = new Uint8Array(pixels.length);
  for (let at = 0; at < levels.length; at++) {
    const pixel = (pixels[at] ?? 0) & 0xffffff;
    levels[at] = (9797 * (pixel & 255) + 19234 * ((pixel >> 8) & 255) + 3737 * (pixel >> 16)) >> 15;
  }
  return { width: image.width, height: image.height, levels };
}

interface Neighbours {
  first: number;
  second: number;
  /** The second's weight. */
  share: number;
}

function neighbours(from: number, to: number): Neighbours[] {
  return Array.from({ length: to }, (_, index) => {
    const place = Math.min(from - 1, Math.max(0, ((index + 0.5) * from) / to - 0.5));
    const first = Math.floor(place);
    return { first, second: Math.min(from - 1, first + 1), share: place - first };
  });
}

/** Bilinear with half-pixel centres and no antialiasing, as OpenCV does it. An antialiased resize moves SSIM a lot. */
export function stretch(image: Grey, { width, height }: Size): Grey {
  if (sameSize(image, { width, height })) return image;
  const source = image.levels;
  const columns = neighbours(image.width, width);
  const levels = new Uint8Array(width * height);
  let at = 0;
  for (const row of neighbours(image.height, height)) {
    const upper = row.first * image.width;
    const lower = row.second * image.width;
    for (const { first, second, share } of columns) {
      const above = (source[upper + first] ?? 0) * (1 - share) + (source[upper + second] ?? 0) * share;
      const below = (source[lower + first] ?? 0) * (1 - share) + (source[lower + second] ?? 0) * share;
      levels[at++] = above + (below - above) * row.share + 0.5;
    }
  }
  return { width, height, levels };
}

import fc from 'fast-check';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { contains } from '../../../lib/benchmarks/interaction2code/images/box.js';
import { drawMark, findMark } from '../../../lib/benchmarks/interaction2code/images/mark.js';
import { decodePng, encodePng } from '../../../lib/benchmarks/interaction2code/images/png.js';
import { findRegion } from '../../../lib/benchmarks/interaction2code/images/region.js';
import { characterBleu } from '../../../lib/benchmarks/interaction2code/metrics/bleu.js';
import { measure } from '../../../lib/benchmarks/interaction2code/metrics/measure.js';
import { ssim } from '../../../lib/benchmarks/interaction2code/metrics/ssim.js';
import { paint } from './fixtures.js';

const side = fc.integer({ min: 1, max: 20 });
const anyImage = fc
  .tuple(side, side, fc.nat(255))
  .map(([width, height, seed]) => paint(width, height, (x, y) => [(x * seed) % 256, (y * seed) % 256, (x * y) % 256]));
const white = (width: number, height: number) => paint(width, height, () => [255, 255, 255]);

describe('PNGs', () => {
  it('come back as they were written, even with bytes after their end', () => {
    fc.assert(
      fc.property(anyImage, (image) => {
        expect(decodePng(Buffer.concat([encodePng(image), Buffer.from('tail')]), 'a.png')).toEqual(image);
      }),
    );
  });

  it('are compared without their alpha', () => {
    const clear = Object.assign(new PNG({ width: 8, height: 8 }), {
      data: paint(8, 8, () => [255, 255, 255, 40]).rgba,
    });
    const a = { name: 'a', bytes: PNG.sync.write(clear) };
    expect(measure(a, { name: 'b', bytes: encodePng(white(8, 8)) })).toEqual({ ssim: 1, region: null });
  });

  it('are refused by name when they are something else, cut short or damaged', () => {
    const good = Buffer.from(encodePng(white(30, 30)));
    expect(() => decodePng(Buffer.from('GIF89a'), 'a.png')).toThrow('a.png is not a PNG');
    expect(() => decodePng(good.subarray(0, 50), 'a.png')).toThrow('a.png is cut short');
    expect(() => decodePng(good.fill(7, 45, 50), 'a.png')).toThrow('a.png is damaged');
  });
});

describe('the region', () => {
  it('of one changed pixel is that pixel', () => {
    fc.assert(
      fc.property(fc.nat(9), fc.nat(5), (left, top) => {
        const after = paint(10, 6, (x, y) => [255, 255, x === left && y === top ? 254 : 255]);
        expect(findRegion(white(10, 6), after)?.box).toEqual([left, top, left + 1, top + 1]);
      }),
    );
  });

  it('surrounds inserted rows or columns with three lines of context', () => {
    const line = (at: number) => (at >= 10 && at < 15 ? [0, 0, 255] : [at < 10 ? at : at - 5, 0, 0]);
    const rows = findRegion(
      paint(4, 30, (_, y) => [y, 0, 0]),
      paint(4, 35, (_, y) => line(y)),
    );
    const columns = findRegion(
      paint(30, 4, (x) => [x, 0, 0]),
      paint(35, 4, line),
    );
    expect([rows?.box, columns?.box]).toEqual([
      [0, 8, 4, 18],
      [8, 0, 18, 4],
    ]);
  });

  it('is the whole image when both sides differ', () => {
    expect(findRegion(white(4, 4), white(6, 8))).toEqual({ box: [0, 0, 6, 8], centre: [0.5, 0.5] });
  });

  it('is never empty and never leaves the image', () => {
    fc.assert(
      fc.property(anyImage, anyImage, (before, after) => {
        const box = findRegion(before, after)?.box;
        if (!box) {
          expect(before).toEqual(after);
          return;
        }
        expect(contains([0, 0, after.width, after.height], box) && box[2] > box[0] && box[3] > box[1]).toBe(true);
      }),
      { numRuns: 400 },
    );
  });
});

describe('a mark', () => {
  const page = paint(60, 60, (x, y) => (x > 50 && y > 50 ? [255, 0, 0] : [250, 250, 250]));

  it('is told from red that belongs to the page', () => {
    expect(findMark(drawMark(page, [10, 12, 20, 22]), page)).toEqual([4, 6, 26, 28]);
    expect(findMark(page, page)).toBeNull();
  });

  it('is all pure red when there is no unmarked image', () => {
    expect(findMark(drawMark(page, [10, 12, 20, 22]), null)).toEqual([4, 6, 60, 60]);
  });
});

describe('similarities', () => {
  it('SSIM is 1 for an image with itself and within ±1 for any two, however small', () => {
    fc.assert(
      fc.property(anyImage, anyImage, (a, b) => {
        expect(ssim(a, a)).toBeCloseTo(1, 12);
        expect(Math.abs(ssim(a, b))).toBeLessThanOrEqual(1 + 1e-12);
      }),
    );
  });

  it('BLEU is 1 for a text with itself and between 0 and 1 for any two', () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '😀'), minLength: 4 });
    fc.assert(
      fc.property(text, text, (a, b) => {
        expect(characterBleu(a, a)).toBe(1);
        expect(Math.abs(characterBleu(a, b)! - 0.5)).toBeLessThanOrEqual(0.5);
      }),
    );
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { parseCapturePlan } from '../../../lib/benchmarks/interaction2code/capture/capture-plan.js';
import { capture } from '../../../lib/benchmarks/interaction2code/capture/capture.js';
import { openClip } from '../../../lib/benchmarks/interaction2code/clip/clip.js';
import { jsonDocument } from '../../../lib/benchmarks/interaction2code/dataset/json-document.js';
import { readDataset } from '../../../lib/benchmarks/interaction2code/dataset/read-dataset.js';
import { loadReference } from '../../../lib/benchmarks/interaction2code/dataset/references.js';
import { decodePng, pngSize } from '../../../lib/benchmarks/interaction2code/images/png.js';
import { tesseractOcr } from '../../../lib/benchmarks/interaction2code/metrics/ocr.js';
import { findGeneratedFiles } from '../../../lib/benchmarks/interaction2code/published/read-results.js';
import { scoreInteraction } from '../../../lib/benchmarks/interaction2code/scoring/score-interaction.js';
import { generatedSite } from '../../../lib/benchmarks/interaction2code/trigger/generated-site.js';
import { gestureOf } from '../../../lib/benchmarks/interaction2code/trigger/gesture.js';
import { trigger } from '../../../lib/benchmarks/interaction2code/trigger/trigger.js';
import type { Browser } from '../../../lib/platform/browser/browser.js';
import { chromiumBrowser } from '../../../lib/platform/browser/chromium-browser.js';
import { locatePackages } from '../../support/pinned-packages.js';
import { sample } from '../../support/sample.js';
import { noSharedData } from '../../support/shared-data.js';
import { folderWith, paint, published, SAMPLES } from './fixtures.js';
import { tinyOnnx } from './tiny-onnx.js';

const browser = chromiumBrowser({ env: process.env });
const ocr = tesseractOcr(locatePackages);
const services = { browser, ocr, clip: await openClip({ kind: 'none', reason: 'no weights' }, locatePackages) };
/** Reading a full screenshot takes seconds. This is for tests that look at no text. */
const unread = { ...services, ocr: { ...ocr, read: async () => '' } };
afterAll(() => Promise.all([browser.close(), ocr.close()]));

const viewport = { width: 400, height: 300 };
const pageOf = (body: string) => `<!doctype html><html><body style="font: 20px sans-serif">${body}</body></html>`;
const PANEL = '<p id="panel" hidden style="margin: 60px; padding: 20px; background: #cde">Opening hours today</p>';
const SHOW = 'panel.hidden = false';
const WORKING = pageOf(`<h2>Corner Bakery</h2><button id="interact1" onclick="${SHOW}">Hours</button>${PANEL}`);
const planOf = (step: object) =>
  parseCapturePlan(jsonDocument(JSON.stringify({ viewport, interactions: [step] }), 'plan.json'));
const candidate = (html: string, method = 'direct_prompt') => ({ html, method, model: 'm' });

async function referenceIn(dir: string, page = 0, interaction = 0) {
  const dataset = await readDataset(dir);
  return loadReference(dataset.pages[page]!.interactions[interaction]!, dataset.read);
}

describe('a page scored against its own screenshots', () => {
  const plan = planOf({ control: '#interact1' });
  let captured: Record<string, Uint8Array> | undefined;
  async function score(html: string, clip = services.clip) {
    captured ??= (await capture(await generatedSite(WORKING), plan, browser)).files;
    return scoreInteraction(await referenceIn(folderWith(captured)), candidate(html), { ...services, clip });
  }
  const tinyClip = () =>
    openClip({ kind: 'path', path: join(folderWith({ 'm.onnx': tinyOnnx() }), 'm.onnx') }, locatePackages);

  it('gets about 1', async () => {
    const { result, images } = await score(WORKING, await tinyClip());
    const one = expect.closeTo(1, 2);
    expect(result).toMatchObject({
      implemented: true,
      fullPage: { clip: one, ssim: one, text: 1 },
      interact: { clip: one, ssim: one, text: 1, position: expect.closeTo(1, 1.7), controlPosition: one },
      detectedFailure: null,
    });
    expect(await ocr.read(decodePng(images.crop!, 'crop'))).toContain(' Opening hours today');
  });

  it('gets less for other words in another place, and no CLIP without weights', async () => {
    const { result } = await score(
      WORKING.replace('Opening hours today', 'Opening soon').replace('margin: 60px', 'margin: 0'),
    );
    expect(result).toMatchObject({
      implemented: true,
      fullPage: { clip: null },
      interact: { clip: null },
      clipUnavailable: 'no weights',
    });
    for (const value of [result.interact.ssim, result.interact.text, result.interact.position]) {
      expect(value).toBeGreaterThan(0.1);
      expect(value).toBeLessThan(0.95);
    }
  });

  it('is not implemented with its handler removed, and keeps only its full-page CLIP', async () => {
    const { result, images } = await score(WORKING.replace(SHOW, ''), await tinyClip());
    expect(result).toMatchObject({
      implemented: false,
      detectedFailure: 2,
      clipKept: true,
      fullPage: { clip: expect.closeTo(1, 1), ssim: 0, text: 0 },
      interact: { clip: 0, ssim: 0, text: 0, position: 0 },
    });
    expect(images.crop).toBeNull();
  });

  it.each([
    ['no_control', 1, WORKING.replace('interact1', 'hours')],
    ['incomplete_html', null, WORKING.replace('</html>', '')],
    ['several_controls', null, WORKING.replace('<h2>', '<h2 id="interact2">')],
  ])('is not implemented for %s', async (shortfall, detectedFailure, html) => {
    const { result } = await score(html);
    expect(result).toMatchObject({ implemented: false, shortfall, detectedFailure, fullPage: { clip: null, ssim: 0 } });
  });
});

describe('triggering', () => {
  const button = (attributes: string) => `<button id="c" ${attributes}>Go</button>`;
  const FIXED_BAR = '<nav style="position: fixed; top: 0">Bar</nav><div style="height: 900px"></div>';
  const SPINNER = '<style>@keyframes s { to { rotate: 1turn } }</style><p style="animation: s 1s infinite">Wait</p>';
  const MENU = '<select id="c"><option>Tea<option>Milk<option>Coffee</select>';

  async function attempt(action: string, body: string, chosen = browser) {
    const site = await generatedSite(pageOf(body + PANEL));
    return trigger({ browser: chosen, site, viewport, gesture: gestureOf(action) }, '#c');
  }

  it.each([
    ['a hover style', 'hover', 'effect', `<style>#c:hover { color: red }</style>${button('')}`],
    ["the browser's hover tint", 'hover', 'highlight_only', button(`onclick="${SHOW}"`)],
    [
      'a focus ring and a caret',
      'click',
      'highlight_only',
      '<style>#c:focus { box-shadow: 0 0 4px red }</style><input id="c">',
    ],
    ['a lasting change of the control', 'click', 'effect', button(`onclick="this.style.color = 'red'"`)],
    ['a late effect', 'click', 'effect', button(`onclick="setTimeout(() => { ${SHOW} }, 400)"`)],
    ['an endless animation and a fixed bar', 'click', 'no_effect', `${SPINNER}${FIXED_BAR}<p id="c">Go</p>`],
    ['a hidden control', 'click', 'unreachable', button(`hidden onclick="${SHOW}"`)],
    ['a link to another site', 'click', 'left_page', '<a id="c" href="https://example.invalid/">Go</a>'],
    ['a link to a missing page', 'click', 'no_effect', '<a id="c" href="missing.html">Go</a>'],
    ['a slider', 'drag the slider', 'effect', '<input id="c" type="range">'],
    ['text selected by a drag', 'drag the bar', 'no_effect', '<p id="c">Some words that run across the whole page</p>'],
    ['a native menu opening', 'click', 'effect', MENU],
  ])('sees %s, on %s, as %s', async (_, action, outcome, body) => {
    expect((await attempt(action, body)).outcome).toBe(outcome);
  });

  it('sees an endless loop, on click, as hung', async () => {
    const impatient: Browser = {
      ...browser,
      withSession: (options, use) => browser.withSession({ ...options, maxBusySeconds: 0.5 }, use),
    };
    expect((await attempt('click', button('onclick="for (;;);"'), impatient)).outcome).toBe('hung');
  });

  it.each([
    ['switch "Tea" to "Coffee"', MENU.replace('>', ` onchange="panel.hidden = value !== 'Coffee'">`)],
    ['type "rye"', `<input id="c" oninput="panel.hidden = value !== 'rye'">`],
  ])('uses the value in: %s', async (action, body) => {
    const result = await attempt(action, body);
    expect(result.outcome === 'effect' && result.region.box[3]).toBeGreaterThan(120);
  });
});

describe('capture', () => {
  it('names the interaction whose control is absent, and the field that is wrong', async () => {
    const plan = planOf({ control: '#none[' });
    await expect(capture(await generatedSite(WORKING), plan, browser)).rejects.toThrow(
      /Interaction 1 .*#none.*Nothing matches/,
    );
    expect(() => planOf({ selector: 'a' })).toThrow('plan.json:1: interactions[0].control is missing');
  });

  it.each([0, 1])('made sample page %i, which its source still matches', async (page) => {
    const html = readFileSync(join(SAMPLES, 'sources', `${page + 1}`, 'index.html'), 'utf8');
    const { result } = await scoreInteraction(
      await referenceIn(SAMPLES, page, 1),
      candidate(html, 'whole_page_prompt'),
      unread,
    );
    // Fonts differ between systems.
    expect(result.fullPage.ssim).toBeGreaterThan(0.85);
    expect(result.interact.position).toBeGreaterThan(0.95);
  });
});

it('OCR finds no text in a blank or tiny image', async () => {
  const blank = (side: number) => ocr.read(paint(side, side, () => [255, 255, 255]));
  expect([await blank(1), await blank(7), await blank(200)]).toEqual(['', '', '']);
});

describe.skipIf(noSharedData)('on the published data', () => {
  const pages = [
    [0, 3, 'onclick', { width: 3360, height: 1628 }],
    [1, 0, 'onclick', { width: 2561, height: 1365 }],
    [2, 2, 'onmouseenter', { width: 1680, height: 923 }],
  ] as const;
  it.each(sample(pages, 1))(
    'page %i is scored in a window of its size, by the action that it names',
    async (page, interaction, event, size) => {
      const reference = await referenceIn(published('dataset'), page, interaction);
      const { result, images } = await scoreInteraction(
        reference,
        candidate(WORKING.replace('onclick', event)),
        unread,
      );
      expect(pngSize(images.before!, 'before')).toEqual(size);
      expect(result.implemented).toBe(true);
      for (const value of [result.fullPage.ssim, result.interact.ssim, result.interact.position]) {
        expect(value).toBeGreaterThan(0);
        expect(value).toBeLessThan(0.98);
      }
    },
  );

  it('the worked example has a working menu, and one id on a hidden panel', async () => {
    const dataset = await readDataset(published('example'));
    const { files } = await findGeneratedFiles(dataset);
    expect(files.map(({ interaction }) => interaction)).toEqual([1, 2, 3, 4]);
    const results = [];
    for (const file of [files[0]!, files[3]!]) {
      const reference = await referenceIn(dataset.dir, 0, file.interaction - 1);
      const html = Buffer.from((await dataset.read(file.path))!).toString();
      results.push((await scoreInteraction(reference, { ...file, html }, services)).result);
    }
    expect(results.map(({ shortfall }) => shortfall)).toEqual([null, 'unreachable']);
    expect(results[0]?.fullPage.ssim).toBeCloseTo(0.54, 1);
    expect(results[0]?.interact.position).toBeGreaterThan(0.7);
    expect(results[0]?.interact.text).toBeGreaterThan(0.3);
  });
});

import { readFileSync } from 'node:fs';
import { type Browser, chromium, type Page } from 'playwright-core';
import { chooseProgram } from '../../lib/platform/browser/chromium/launch.js';
import { devtoolsOf } from '../../lib/platform/browser/session/devtools.js';
import { AXE_FILE, dependencyFile } from '../../lib/platform/browser/package-assets.js';

const AXE = readFileSync(dependencyFile(AXE_FILE), 'utf8');
/** No page here lives long enough to repay an optimizing compiler, or a process for each frame. */
const THRIFTY = [
  '--js-flags=--max-opt=1 --no-flush-bytecode --min-semi-space-size=32',
  '--disable-site-isolation-trials',
  '--disable-gpu-compositing',
  '--disable-gpu-rasterization',
  '--disable-lcd-text',
];

/** The judge's browser resolves no name, and a person's must find the sites that `iwb serve` has under .localhost. */
export async function launchVisitorsBrowser(): Promise<Browser> {
  const program = await chooseProgram({ executablePath: process.env.IWB_CHROMIUM, env: process.env });
  const onlyLoopback = '--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
  const args = [...program.flags, onlyLoopback, ...THRIFTY];
  return chromium.launch({ executablePath: program.path, args, env: { ...process.env, ...program.env } });
}

const VIEWPORT = { width: 1280, height: 900 };

/** A browser profile. `faults` gathers uncaught errors, breaches of the policy and requests elsewhere. */
async function openProfile(browser: Browser) {
  const context = await browser.newContext({ viewport: VIEWPORT, reducedMotion: 'reduce' });
  // Shorter than a test's own limit, so that a failure names the step.
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults: string[] = [];
  const origins = new Set<string>();
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
  });
  context.on('request', (request) => {
    origins.add(new URL(request.url()).origin);
    if (!/^(?:file:|data:|(?:blob:)?http:\/\/(?:127\.0\.0\.1|[\w-]+\.localhost):)/.test(request.url()))
      faults.push(request.url());
  });
  return { page, faults, origins };
}

type Profile = Awaited<ReturnType<typeof openProfile>>;

/** Leaves one tab, with nothing stored and no history. It stays at the viewer's origin, and so keeps its process. */
async function wipe({ page }: Profile, home: string) {
  for (const tab of page.context().pages()) if (tab !== page) await tab.close();
  await Promise.all([page.unrouteAll(), page.context().unrouteAll()]);
  await page.goto(`${home}/assets/icon.svg`);
  const devtools = await devtoolsOf(page);
  await devtools.send('Runtime.evaluate', { expression: 'localStorage.clear(); sessionStorage.clear()' });
  await devtools.send('Page.resetNavigationHistory');
  await Promise.all([page.setViewportSize(VIEWPORT), page.emulateMedia({ colorScheme: 'light' })]);
}

/** Each visit has a profile to itself. A new one must compile the viewer and axe again, so one that was left is wiped. */
export function visitors(browser: Browser, home: string) {
  const idle: Profile[] = [];
  return async (url: string, script?: string) => {
    const profile = idle.pop() ?? (await openProfile(browser));
    const { page, faults, origins } = profile;
    const added = script ? await page.context().addInitScript(script) : undefined;
    await page.goto(url);
    async function leave() {
      await added?.dispose();
      if ([...origins].every((origin) => origin === home)) await wipe(profile, home).then(() => idle.push(profile));
      else await page.context().close();
      return faults.splice(0);
    }
    return { page, leave };
  };
}

/** axe-core's serious and critical findings: every rule in light, and contrast again in dark. */
export async function seriousFindings(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => 'axe' in window)))
    await (await devtoolsOf(page)).send('Runtime.evaluate', { expression: AXE });
  const findings: string[] = [];
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    const rules = colorScheme === 'dark' ? { runOnly: ['color-contrast'] } : {};
    const options = { ...rules, iframes: false, preload: false, resultTypes: ['violations'] };
    const { violations } = await page.evaluate((given) => (window as any).axe.run(given), options);
    for (const { id, impact, nodes } of violations) {
      if (['serious', 'critical'].includes(impact)) findings.push(`${colorScheme}: ${id}: ${nodes[0].html}`);
    }
  }
  return findings;
}

export async function overflowOnPhone(page: Page): Promise<number> {
  const size = page.viewportSize()!;
  await page.setViewportSize({ width: 375, height: 700 });
  const overflow = await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return document.documentElement.scrollWidth - innerWidth;
  });
  await page.setViewportSize(size);
  return overflow;
}

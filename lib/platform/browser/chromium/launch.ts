import { existsSync } from 'node:fs';
import pRetry from 'p-retry';
import type { Browser as PlaywrightBrowser } from 'playwright-core';
import { errorText } from '../../../core/error-text.js';
import { InputError } from '../../../core/input-error.js';
import { bundledChromium } from './bundled-chromium.js';
import { installedBrowser } from './installed-browser.js';
import type { Environment, Program } from './program.js';

export interface ChromiumOptions {
  /** A browser to use in place of the one that iwb would choose. */
  executablePath?: string;
  /** Only the variables that say where things are reach Chromium. */
  env: Environment;
}

const MAX_LAUNCH_TRIES = 3;

const HARMLESS_VARIABLE =
  /^(path|home|tmpdir|te?mp|systemroot|systemdrive|windir|userprofile|(local)?appdata|programfiles(\(x86\))?)$/i;

const FLAGS: readonly string[] = [
  // With these, the only way out is a session's proxy: no DNS of Chromium's own, and no UDP.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  // A tab's frames share its process, so one DevTools connection reaches them all. The web's own rules still hold.
  '--disable-site-isolation-trials',
  '--js-flags=--max-old-space-size=512',
  // Software compositing takes far less CPU than an emulated GPU. WebGL still works.
  '--disable-gpu-compositing',
  '--disable-gpu-rasterization',
  '--disable-accelerated-2d-canvas',
  '--disable-smooth-scrolling',
  '--disable-lcd-text',
  // A tile that is repainted in part can differ by a shade from one painted whole.
  '--disable-partial-raster',
];

/** Unpacks the bundled Chromium, if that is the one. */
export async function chooseProgram({ executablePath, env }: ChromiumOptions): Promise<Program> {
  if (executablePath && !existsSync(executablePath)) {
    throw new InputError(`There is no browser at ${executablePath}: correct IWB_CHROMIUM, or unset it`);
  }
  if (!executablePath && process.platform === 'linux' && process.arch === 'x64') return bundledChromium(env);
  return { path: executablePath || installedBrowser(process.platform, env), flags: [], env: {} };
}

export async function launchChromium(options: ChromiumOptions): Promise<PlaywrightBrowser> {
  const [program, { chromium }] = await Promise.all([chooseProgram(options), import('playwright-core')]);
  const harmless = Object.entries(options.env).filter(([name]) => HARMLESS_VARIABLE.test(name));
  // Playwright talks to Chromium through a pipe, and Chromium exits when it closes: also after a kill -9 of ours.
  const launch = (chromiumSandbox: boolean): Promise<PlaywrightBrowser> =>
    chromium.launch({
      executablePath: program.path,
      args: [...program.flags, ...FLAGS],
      env: { ...Object.fromEntries(harmless), ...program.env },
      // As in a stock browser, a page can't change its address more than 200 times in 10 s.
      ignoreDefaultArgs: ['--disable-ipc-flooding-protection'],
      chromiumSandbox,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  // Now and then Chromium dies of SIGSEGV as it starts.
  const launchAgain = (sandbox: boolean): Promise<PlaywrightBrowser> =>
    pRetry(() => launch(sandbox), { retries: MAX_LAUNCH_TRIES - 1, minTimeout: 0 });
  // Chromium's sandbox is not to be had as root, on Lambda, or where Linux denies user namespaces.
  const maySandbox = process.getuid?.() !== 0 && !program.flags.includes('--no-zygote');
  try {
    return await (maySandbox ? launchAgain(true).catch(() => launchAgain(false)) : launchAgain(false));
  } catch (error) {
    const lines = errorText(error).split('\n');
    const reason = lines.find((line) => line.includes('[err]')) ?? lines[0];
    throw new Error(
      `The browser at ${program.path} did not start (${reason?.trim()}); set IWB_CHROMIUM to a working Chrome, Chromium or Edge`,
      { cause: error },
    );
  }
}

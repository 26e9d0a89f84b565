import { bundledChromium } from '../lib/platform/browser/chromium/bundled-chromium.js';

/** Takes seconds, which the first episodes would otherwise spend waiting. Only for a command that is about to play. */
export async function unpackChromium(): Promise<void> {
  const { env, platform, arch } = process;
  const willPlay = ['prestart', 'pretest'].includes(env.npm_lifecycle_event ?? '');
  // If it fails here it fails at the launch too, which reports it.
  if (willPlay && platform === 'linux' && arch === 'x64' && !env.IWB_CHROMIUM)
    await bundledChromium(env).catch(() => undefined);
}

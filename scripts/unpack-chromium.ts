import { chooseProgram } from '../lib/platform/browser/chromium/launch.js';

/** Takes seconds, which the first episodes would otherwise spend waiting. Only for a command that is about to play. */
export async function unpackChromium(): Promise<void> {
  const { env } = process;
  if (!['prestart', 'pretest'].includes(env.npm_lifecycle_event ?? '')) return;
  // If it fails here it fails at the launch too, which reports it.
  await chooseProgram({ executablePath: env.IWB_CHROMIUM, env }).catch(() => undefined);
}

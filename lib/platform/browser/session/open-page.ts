import { SITE_ORIGIN, siteUrl } from '../network/site-server.js';
import { devtoolsOf, targetOf } from './devtools.js';
import { askFrame, askFrames, mainFrameOf, unlessNavigating } from './frames.js';
import { goTo, untilParsed } from './navigation.js';
import type { SessionParts } from './parts.js';
import { pause, waitForQuiet } from './quiet.js';

const MAX_LOOKS = 3;
const MAX_PAUSES = 2;

interface PageContent {
  blank: boolean;
  text: string;
}

/** A page that leaves its document each time that we look shows nothing. */
async function isBlank({ tabs }: SessionParts): Promise<boolean> {
  for (let look = 0; look < MAX_LOOKS; look++) {
    const page = tabs.current;
    const blank = await askFrame(mainFrameOf(page), () => __iwb.content.isBlank());
    if (blank !== undefined) return blank || !page.url().startsWith(`${SITE_ORIGIN}/`);
    await untilParsed(page);
  }
  return true;
}

/** Chromium draws nothing, and so takes no screenshot, of a page that was stopped before its body. */
async function replaceIfBodiless({ tabs }: SessionParts): Promise<void> {
  const page = tabs.current;
  if (!(await askFrame(mainFrameOf(page), () => builtIn(document).body === null))) return;
  const empty = async (): Promise<unknown> =>
    (await devtoolsOf(page)).send('Page.setDocumentContent', {
      frameId: (await targetOf(page)).targetId,
      html: '<body>',
    });
  await unlessNavigating(page, empty());
}

/** Loads a path of the site, waits for it, and reads what it shows. */
export async function openPage(parts: SessionParts, path: string): Promise<PageContent> {
  const response = await goTo(parts.tabs.current, siteUrl(path));
  parts.onParsed();
  await waitForQuiet(parts);
  const readTexts = (): Promise<(string | undefined)[]> => askFrames(parts.tabs.current, () => __iwb.content.text());
  let [blank, texts] = await Promise.all([isBlank(parts), readTexts()]);
  // A blank page scores nothing, so one that is still at work gets more time.
  for (let pauses = 0; blank && pauses < MAX_PAUSES; pauses++) {
    await untilParsed(parts.tabs.current);
    await pause(parts.tabs.current);
    await waitForQuiet(parts);
    [blank, texts] = await Promise.all([isBlank(parts), readTexts()]);
  }
  if (blank) await replaceIfBodiless(parts);
  return { blank: blank || (response?.status() ?? 200) >= 400, text: texts.filter(Boolean).join('\n') };
}

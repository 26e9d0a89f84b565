import { basename } from 'node:path/posix';
import { CHECKS_JUDGE } from '../../../core/model-name.js';
import type { BuildResult, SiteQuality } from '../../../core/site.js';
import type { Journal } from '../../../engine/steps/journal.js';
import type { BrowserServices } from '../../../engine/steps/services.js';
import { type Step, step } from '../../../engine/steps/step.js';
import { buildFailure } from '../agents/builder-feedback.js';
import { type JudgeView, runJudge } from '../agents/judge.js';
import { promptsOf } from '../agents/prompts/run-prompts.js';
import { checkSite } from '../checks/check-site.js';
import { requireCdns } from '../episode/cdn-outage.js';
import { type EpisodeContext, type EpisodeState, loadEpisodeState } from '../episode/episode-state.js';
import { judgeThoroughly } from '../episode/judge-thoroughly.js';
import { JUDGE_VIEWPORT, type Visit, whyNotShown, withLoadedPage } from '../episode/load-page.js';
import { gradedTask } from '../rules/changed-task.js';
import { judgedStatus } from '../rules/score.js';
import type { BlobKey, Grade, Verdict } from '../rules/turn.js';
import { UNOBSERVED } from '../rules/verdict-tally.js';

function crashed({ task }: EpisodeState, crash: string): Grade {
  const verdicts = gradedTask(task).oracle_slots.map(() => UNOBSERVED);
  return {
    status: 'CRASHED',
    verdicts,
    steps: [],
    crash,
    originalWouldCrash: null,
    homeScreenshot: null,
    quality: null,
    chromium: null,
  };
}

/** Values are drawn from the hash of the site's files: the same site always gets the same ones, and a changed one others. */
function runChecks(
  { task, log }: EpisodeState,
  visit: Visit,
  services: BrowserServices,
  homeScreenshot: BlobKey,
): Promise<Verdict[]> {
  const checks = gradedTask(task).oracle_slots.map(({ check }, index) => {
    if (check === undefined) throw new RangeError(`${task.id}: oracle_slots[${index}] has no check to run`);
    return check;
  });
  return checkSite({
    checks,
    seed: basename(visit.site.manifest),
    inFreshPage: (use) => withLoadedPage(services, visit, use),
    outcomeOf: async ({ passed, reason, isUntouched }, session): Promise<Verdict> => {
      const screenshot = isUntouched ? homeScreenshot : await log.putScreenshot(await session.screenshot());
      return { passed, observed: true, reason, screenshot };
    },
  });
}

/** Not on the judge's page: one that has been at a phone's size may stay changed, with its menu folded away. */
function measureQualityApart(services: BrowserServices, visit: Visit): Promise<SiteQuality | null> {
  return withLoadedPage(services, visit, async (session, { state }) =>
    state === 'shown' ? session.measureQuality() : null,
  );
}

async function gradeSite(
  current: EpisodeState,
  build: BuildResult,
  services: BrowserServices,
  journal: Journal,
): Promise<Grade> {
  if (!build.ok) return crashed(current, buildFailure(build));
  const { log, run } = current;
  const { judge, network, judging } = run.settings;
  const { ground_truth_instruction: groundTruth, oracle_slots: slots } = gradedTask(current.task);
  const view: JudgeView = { model: judge, prompts: promptsOf(run), groundTruth, slots };
  const visit = { site: build.site, path: '/', viewport: JUDGE_VIEWPORT, network };
  const judgesOnFirstPage = judge !== CHECKS_JUDGE && judging !== 'thorough';
  const visiting = withLoadedPage(services, visit, async (session, loaded) => {
    const chromium = await services.browser.version();
    requireCdns(loaded);
    const problem = whyNotShown(loaded);
    if (problem !== null) return { ...crashed(current, problem), chromium };
    const homeScreenshot = await log.putScreenshot(await session.screenshot());
    const quality = judgesOnFirstPage ? null : await session.measureQuality();
    const judged = judgesOnFirstPage
      ? await runJudge(view, { session, scope: await journal.scope('judge'), ask: journal.ask, log })
      : null;
    const [error] = loaded.siteErrors;
    const originalWouldCrash =
      build.originalWouldCrash ?? (error === undefined ? null : `A console error at load: ${error}`);
    return { judged, crash: null, originalWouldCrash, homeScreenshot, quality, chromium };
  });
  const measuring = judgesOnFirstPage ? measureQualityApart(services, visit) : null;
  // A fault in one must not leave the other at work, perhaps in a paid call.
  await Promise.allSettled([visiting, measuring]);
  const first = await visiting;
  if ('status' in first) return first;
  const { judged, ...facts } = first;
  const { verdicts, steps } =
    judged ??
    (judge === CHECKS_JUDGE
      ? { verdicts: await runChecks(current, visit, services, facts.homeScreenshot), steps: [] }
      : await judgeThoroughly(view, visit, log, services, journal));
  return { status: judgedStatus(verdicts), verdicts, steps, ...facts, quality: facts.quality ?? (await measuring) };
}

export const gradeStep: Step<BrowserServices> = step(
  async ({ run, cursor, journal }: EpisodeContext, services: BrowserServices) => {
    const current = await loadEpisodeState(services.store, run, cursor.episode);
    const [graded, build] = await Promise.all([current.log.get('grade'), current.log.get('finalBuild')]);
    if (build === undefined) throw new RangeError('Grading began before the last site was built');
    if (!graded) await current.log.put('grade', await gradeSite(current, build, services, journal(services)));
    return { outcome: 'continue' };
  },
);

import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { Client } from '../../lib/client/index.js';
import { runCli, serveCli } from '../support/cli.js';
import { startModelServer } from '../support/model-server.js';
import {
  ASK,
  type Cast,
  castScript,
  FULL_EPISODE,
  implement,
  LIST_PAGE,
  listTask,
  repliesSoFar,
  SUBMIT,
  VERIFY,
} from '../support/scripted-episode.js';
import { launchVisitorsBrowser, visitors } from './visitor.js';

export const MARKUP = '<img data-injected src=x><b>bold</b>';
export const TERSE = '<i/data-injected>terse';
/** It builds its first site, and no other. */
export const UNEVEN = `uneven_${'a_long_name_with_no_break_'.repeat(4)}`;
const PRICE = { input: 80, output: 100 };
const BOOKING_PAGE = `<!doctype html><title>Book</title><h1>Bookings</h1>
<button onclick="localStorage.booked = sessionStorage.booked = 'noon'; show()">Book</button><p id="state"></p>
<script>const show = () => (state.textContent = 'Booked: ' + (localStorage.booked ?? sessionStorage.booked ?? 'nothing')); show()</script>`;
const WIDE_PAGE = `<!doctype html><html><body style="font: 48px sans-serif; background: #ffd">
<button id="interact1" style="position: absolute; right: 20px; font: inherit" onclick="note.hidden = false">Show</button>
<p id="note" hidden>Shipping is free today</p></body></html>`;

export let cwd: string;
export let models: Awaited<ReturnType<typeof startModelServer>>;
export let server: Awaited<ReturnType<typeof serveCli>>;
let browser: Browser;
export let visit: ReturnType<typeof visitors>;
export let client: Client;
export let tasks: string;

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}
/** Each holds back the replies of the model of its name. */
export const gates = { slow: gate(), late: gate() };

export const iwb = (...args: string[]) => runCli([...args, '--url', server.url], { cwd, env: { IWB_KEY: server.key } });

export async function ended(name: string) {
  for (let run; (run = await client.run(name)).state === 'running' || run.settling;) await sleep(100);
}

export function start(name: string, builders: string[], more = {}, by = client) {
  return by.startRun({
    name,
    tasks,
    builders,
    user: 'client',
    copilot: 'copilot',
    judge: 'judge',
    analyst: null,
    network: 'none',
    ...more,
  });
}

export async function play(...settings: Parameters<typeof start>) {
  await ended((await start(...settings)).run);
}

export async function startPages(name: string, names: string[]) {
  const flags = [...names.flatMap((model) => ['--model', model]), '--clip', 'none', '--name', name, '--detach'];
  const { code, stderr } = await iwb('i2c', 'run', 'set', ...flags);
  if (code !== 0) throw new Error(stderr);
}

async function seedInteraction2Code() {
  const step = { control: 'button', description: 'A note on shipping appears.', 'tag type': ['button'] };
  await writeFile(join(cwd, 'page.html'), WIDE_PAGE);
  await writeFile(
    join(cwd, 'plan.json'),
    JSON.stringify({ viewport: { width: 3360, height: 240 }, interactions: [step] }),
  );
  await iwb('i2c', 'capture', 'page.html', '--plan', 'plan.json', '--out', 'set/1');
  await startPages('pages', ['inert', 'good', UNEVEN]);
  await ended('pages');
}

async function seedInteractWeb() {
  const task = listTask('list_P-MIN', { instruction: `Make me a list. ${MARKUP}` });
  Object.assign(task.oracle_slots[0]!, { disclosure: 'stated', keywords: ['list'] });
  Object.assign(task.oracle_slots[1]!, { disclosure: 'missing', keywords: ['colour', 'teal'] });
  tasks = (await client.uploadTasks('tasks.jsonl', JSON.stringify(task))).hash;
  await start('played', ['builder', TERSE]);
  await start('other', [TERSE, 'broken'], { repeats: 2 });
  await start('repeated', ['steady', UNEVEN], { repeats: 2, concurrency: 1, judge: 'hasty' });
  for (const name of ['played', 'other', 'repeated']) await ended(name);
}

function script(): Cast {
  const booking = implement({ 'index.html': BOOKING_PAGE });
  const inert = WIDE_PAGE.replace(/onclick="[^"]*"/, '');
  let hasBuilt = false;
  return {
    ...FULL_EPISODE,
    builder: [
      ASK,
      implement({ 'index.html': LIST_PAGE }),
      implement({ 'index.html': LIST_PAGE.replace('Shopping list', 'Groceries') }),
      VERIFY,
      SUBMIT,
    ],
    client: [`Teal. ${MARKUP}`],
    [TERSE]: [SUBMIT],
    slow: () => gates.slow.opened.then(() => SUBMIT),
    broken: [{ status: 400, body: { error: { message: `Refused ${MARKUP}` } } }],
    limited: [{ status: 429, headers: { 'retry-after': '30' }, body: { error: { message: 'Slow down' } } }],
    steady: [booking, SUBMIT],
    [UNEVEN]: (request) => {
      if (request.images.length > 0 && repliesSoFar(request) === 0) return inert;
      if (hasBuilt) return SUBMIT;
      hasBuilt = true;
      return booking;
    },
    hasty: [
      'Action: Click ["Book"]',
      '[PASSED ID: 0] Reason: it books.\n[PASSED ID: 2] Reason: no extras.\nAction: ANSWER; done',
    ],
    good: [WIDE_PAGE],
    inert: [inert],
    late: () => gates.late.opened.then(() => inert),
    later: () => gates.late.opened.then(() => inert),
  };
}

export async function startSeededStack() {
  const cast = script();
  [cwd, models] = await Promise.all([mkdtemp(join(tmpdir(), 'iwb-viewer-')), startModelServer(castScript(cast))]);
  const env = { OPENAI_BASE_URL: models.url, OPENAI_API_KEY: 'scripted' };
  [server, browser] = await Promise.all([serveCli({ cwd, env }), launchVisitorsBrowser()]);
  visit = visitors(browser, server.url);
  client = new Client(server);
  await client.changePrices(Object.fromEntries(Object.keys(cast).map((model) => [model, PRICE])));
  await Promise.all([seedInteractWeb(), seedInteraction2Code()]);
}

export async function stopSeededStack() {
  for (const { open } of Object.values(gates)) open();
  await Promise.all([browser?.close(), server?.close()]);
  await models?.close();
  await rm(cwd, { recursive: true, force: true });
}

import type { Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { server, visit } from './seeded-stack.js';
import { overflowOnPhone, seriousFindings } from './visitor.js';

/** Each test also holds that nothing was thrown, refused by the policy or fetched from elsewhere. */
export async function open(path: string, key: string | null = server.key, script?: string) {
  const url = path.startsWith('/') ? `${server.url}${path}${key === null ? '' : `#key=${key}`}` : path;
  const { page, leave } = await visit(url, script);
  onTestFinished(async () => expect(await leave()).toEqual([]));
  return page;
}

/** For a page that follows a run. The viewer polls every 1.5 to 4 s, which no test should wait for. */
export const watch = (path: string, key?: string) =>
  open(path, key, '{ const every = setInterval; setInterval = (act, ms) => every(act, ms / 8); }');

export const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
export const follow = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).first().click();

export async function expectSound(page: Page) {
  await page.locator('.loading').first().waitFor({ state: 'detached' });
  expect(await page.locator('[data-injected]').count()).toBe(0);
  expect(await seriousFindings(page)).toEqual([]);
  expect(await overflowOnPhone(page)).toBe(0);
}

export const field = (page: Page, name: string) =>
  page.locator(`label:has(> span:text-is("${name}")) :is(input, select, textarea)`);

export async function giveName(page: Page, name: string) {
  await page.getByLabel('Your name').fill(name);
  await press(page, 'Continue');
}

/** Another tab of the same browser. */
export async function newTab(page: Page, path: string) {
  const tab = await page.context().newPage();
  await tab.goto(server.url + path);
  return tab;
}

/** The tables that have to be scrolled sideways in a window of that width. */
export async function tablesCutOff(page: Page, width: number) {
  await page.setViewportSize({ width, height: 900 });
  return page
    .locator('.scroller:has(table):visible')
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.ariaLabel));
}

import { expect, test, vi } from 'vitest';
import { newIdentity } from '../../lib/engine/runs/new-run.js';

test('runs that start in one minute get names of their own', () => {
  vi.useFakeTimers().setSystemTime('2027-01-01T10:04:00Z');
  const names = Array.from({ length: 1000 }, () => newIdentity().id);
  expect(names[0]).toMatch(/^run-20270101-1004-/);
  expect(new Set(names).size).toBe(1000);
});

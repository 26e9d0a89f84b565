import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commandSurface, exportSurface, FIXTURES, node, releasedRoutes } from './package-surface.js';
import { routeSurface } from './route-surface.js';
import { breaks } from './surface.js';

const released = (name: string) => JSON.parse(readFileSync(join(FIXTURES, name), 'utf8'));

describe('a program written against the release', () => {
  it('finds its bins, entry points, exports and methods', async () => {
    expect(breaks(released('exports.json'), await exportSurface())).toEqual([]);
  });

  it('finds its commands, arguments and flags, and needs no new one', async () => {
    expect(breaks(released('commands.json'), await commandSurface())).toEqual([]);
  });

  it('type checks against the published declarations', async () => {
    const tsc = 'node_modules/typescript/bin/tsc';
    expect(await node(tsc, '-p', join(FIXTURES, 'tsconfig.json'))).toBe('');
  });
});

describe('the comparison of routes', () => {
  function breaksAfter(change: (document: any) => void) {
    const document = releasedRoutes();
    change(document);
    return breaks(routeSurface(releasedRoutes()), routeSurface(document));
  }
  const review = (document: any) => document.components.schemas.Review;
  const opinion = (document: any) =>
    document.paths['/v1/runs/{run}/episodes/{episode}/reviews/{slot}'].put.requestBody.content['application/json']
      .schema;

  it('allows new fields and routes', () => {
    const found = breaksAfter((document) => {
      review(document).properties.mood = { type: ['string', 'null'] };
      opinion(document).properties.mood = { type: 'object', properties: { name: {} }, required: ['name'] };
      document.paths['/v1/more'] = document.paths['/v1/runs'];
    });
    expect(found).toEqual([]);
  });

  it.each<[string, (document: any) => void]>([
    ['lost: GET /v1/me', (document) => delete document.paths['/v1/me']],
    ['reply.comment', (document) => delete review(document).properties.comment],
    ['reply.slot may be of type number', (document) => (review(document).properties.slot.type = 'string')],
    ['reply.by may be null', (document) => (review(document).properties.by.type = ['string', 'null'])],
    ['body.comment is required', (document) => opinion(document).required.push('comment')],
  ])('finds a break: %s', (words, change) => {
    expect(breaksAfter(change)).toContainEqual(expect.stringContaining(words));
  });
});

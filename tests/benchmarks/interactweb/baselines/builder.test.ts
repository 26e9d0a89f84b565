import { Script } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { baselineReply } from '../../../../lib/benchmarks/interactweb/baselines/baseline-reply.js';
import { readRequirements } from '../../../../lib/benchmarks/interactweb/baselines/read-requirements.js';
import { parseBuilderReply } from '../../../../lib/benchmarks/interactweb/replies/builder-reply.js';
import { sample } from '../../../support/sample.js';
import { siteChecker } from '../../../support/site-checker.js';
import { firstSite, starterTask, starterTasks } from '../../../support/starter.js';

const checkSite = siteChecker();

const request = (instruction: string) => ({ instruction, ground_truth_instruction: instruction });
const recipes = starterTask('recipe-box_P-MIN');

test('blind implements, verifies and submits, whatever the environment says', () => {
  const { action, messages } = firstSite('baseline:blind', recipes);
  const kinds = [action.kind];
  for (let turn = 0; turn < 2; turn++) {
    messages.push({ role: 'user', text: 'The site is ready.' });
    const text = baselineReply('baseline:blind', messages);
    const decision = parseBuilderReply({ text, reasoning: null, cutOff: false });
    expect(decision.thoughts).toContain('Rule-based baseline');
    kinds.push(decision.action.kind);
    messages.push({ role: 'assistant', text });
  }
  expect(kinds).toEqual(['implement', 'verify', 'submit']);
});

test.each([0, 1, 3])('asking keeps to a budget of %i questions', (budget) => {
  const { exchanges, action } = firstSite('baseline:asking', recipes, `You may ask at most ${budget} questions.`);
  expect(exchanges).toHaveLength(budget);
  expect(action.kind).toBe('implement');
});

test('a changed word in the ground truth changes the site of asking, and not that of blind', () => {
  const changed = { ...recipes, ground_truth_instruction: recipes.ground_truth_instruction.replace('teal', 'crimson') };
  expect(firstSite('baseline:asking', recipes).files['style.css']).toContain('#008080');
  expect(firstSite('baseline:asking', changed).files['style.css']).toContain('#dc143c');
  expect(firstSite('baseline:blind', changed).files).toEqual(firstSite('baseline:blind', recipes).files);
});

test('later words override earlier ones', () => {
  const known = readRequirements(['Use a black background. Add a search box.', 'No search. The page is misty rose.']);
  expect(known.background).toBe('#ffe4e1');
  expect(known.features).not.toContain('search');
});

test('whatever a client quotes stays text, in the reply, the page and the script', () => {
  const markup = ['</boltAction>', '<boltAction type=finish>', '</think>', '</script>', '<b>', "'", '`${x}', '\\', 'a'];
  const words = fc.array(fc.constantFrom(...markup), { minLength: 1, maxLength: 2 }).map((parts) => parts.join(''));
  const shapes = [
    (text: string) =>
      `A site called "${text}". Add a thing in a form with a ${text} and a kind (${text} or b). Filter it.`,
    (text: string) => `A "${text}" section says ${text}. Ask "${text}?" (${text} or b; the answer is ${text}).`,
    (text: string) => `Show the area, which is ${text} times ${text}.`,
  ];
  fc.assert(
    fc.property(words, fc.constantFrom(...shapes), (text, shape) => {
      const { action, files } = firstSite('baseline:blind', request(shape(text)));
      expect(action.kind).toBe('implement');
      expect(Object.keys(files)).toEqual(['index.html', 'style.css', 'app.js']);
      expect(files['index.html']).not.toMatch(/<b>|<\/?bolt|<\/think|<\/script>.*<\/script>/s);
      expect(() => new Script(files['app.js']!)).not.toThrow();
    }),
  );
});

test('a website that is not in the starter set works, from answers alone', async () => {
  const { files } = firstSite('baseline:asking', {
    instruction: 'A site for my running.',
    ground_truth_instruction:
      `I want a diary named "Mud Miles". I log a run in a form that asks for a route, the distance
      and a surface (Road or Trail). Show the total distance. Let me filter by surface. Runs must survive a refresh.
      The background should be pale green, with #aa3300 buttons.`.replace(/\s+/g, ' '),
  });
  const run = (route: string, distance: string, surface: string) => ({
    do: 'fill' as const,
    entries: [{ field: ['route'], type: route }, { field: ['distance'], type: distance }, { choose: [surface] }],
    submit: ['add'],
  });
  const result = await checkSite(files, [
    { expect: 'heading', text: ['Mud Miles'] },
    { expect: 'colour', of: 'background', is: '#98fb98' },
    { expect: 'colour', of: 'buttons', is: '#aa3300' },
    run('Canal', '5.5', 'Road'),
    run('Ridge', '8', 'Trail'),
    { do: 'reload' },
    { expect: 'number', figure: { label: ['total'] }, is: 13.5 },
    { do: 'choose', option: ['Trail'] },
    { expect: 'no_text', text: ['Canal'] },
  ]);
  expect(result).toMatchObject({ passed: true });
});

const onePerWebsite = starterTasks.filter((task, at) => task.persona === (at % 8 < 4 ? 'P-MIN' : 'P-CON'));

test.concurrent.each(sample(onePerWebsite, 2))(
  'on $id asking meets every hidden requirement, and blind does not',
  async (task) => {
    const hidden = task.oracle_slots.filter((slot) => slot.disclosure !== 'stated');
    const firstFailure = async (builder: string) => {
      const { files } = firstSite(builder, task);
      for (const { check } of hidden) {
        const { passed, reason } = await checkSite(files, check!);
        if (!passed) return reason;
      }
      return null;
    };
    expect(await firstFailure('baseline:asking')).toBeNull();
    expect(await firstFailure('baseline:blind')).not.toBeNull();
  },
);

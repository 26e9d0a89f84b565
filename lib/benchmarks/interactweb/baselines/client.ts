import type { ChatMessage } from '../../../platform/models/chat.js';
import { sentencesOf, sharedStems } from './sentences.js';
import { type Topic, TOPICS } from './topics.js';

const NO_WISH = 'I have no particular wish about that.';
const ONE_AT_A_TIME = 'Please ask me about one thing at a time.';
export const MORE_TO_TELL = 'There is more to that, if you ask me again.';

/** A person hears the first few things in a question, whether or not they have a wish about them. */
const MAX_TOPICS = 3;
const MAX_SENTENCES = 2;

const ASKS_FOR_PURPOSE = /\b(?:purpose|goal|kind of|type of|features?|functional\w+|requirements?|able to do)\b/i;

/** In the order in which the question brings them up. */
function topicsOf(question: string): Topic[] {
  return TOPICS.map((topic) => ({ topic, at: question.search(topic.asks) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .map(({ topic }) => topic);
}

/** The best sentence of each topic, then the second best of each, and so on. */
function sentencesOn(topics: readonly Topic[], question: string, wishes: readonly string[]): string[] {
  const ranked = topics.flatMap(({ tells }) =>
    wishes
      .filter((wish) => tells.test(wish))
      .map((wish) => ({ wish, overlap: sharedStems(wish, question) }))
      .sort((a, b) => b.overlap - a.overlap)
      .map(({ wish }, rank) => ({ wish, rank })),
  );
  return [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ wish }) => wish))];
}

function sentencesLike(question: string, wishes: readonly string[]): string[] {
  // A sweeping question gets the gist, as from a client who volunteers nothing.
  if (ASKS_FOR_PURPOSE.test(question)) return wishes.slice(0, 1);
  const overlaps = wishes.map((wish) => sharedStems(wish, question));
  const most = Math.max(1, ...overlaps);
  return wishes.filter((_, at) => overlaps[at] === most).slice(0, MAX_SENTENCES);
}

function answerTo(question: string, wishes: readonly string[], told: string): string[] {
  const topics = topicsOf(question);
  if (topics.length === 0) return sentencesLike(question, wishes);
  const heard = topics.slice(0, MAX_TOPICS);
  const untold = sentencesOn(
    heard,
    question,
    wishes.filter((wish) => !told.includes(wish)),
  );
  const chosen = (untold.length > 0 ? untold : sentencesOn(heard, question, wishes)).slice(0, MAX_SENTENCES);
  const sentences = wishes.filter((wish) => chosen.includes(wish));
  if (topics.length > MAX_TOPICS) return [...sentences, ONE_AT_A_TIME];
  return untold.length > MAX_SENTENCES ? [...sentences, MORE_TO_TELL] : sentences;
}

/** Answers the last question with a few sentences of the wishes that it asks about, word for word. */
export function clientReply(messages: readonly ChatMessage[]): string {
  const prompt = messages.find((message) => message.role === 'system')?.text ?? '';
  const wishes = /<wishes>((?:(?!<wishes>).)*?)<\/wishes>/s.exec(prompt)?.[1];
  if (wishes === undefined) throw new Error('baseline:client was given no <wishes> in its system message');
  const question = messages.findLast((message) => message.role === 'user')?.text ?? '';
  const told = messages.flatMap(({ role, text }) => (role === 'assistant' ? [text] : [])).join(' ');
  return answerTo(question, sentencesOf(wishes), told).join(' ') || NO_WISH;
}

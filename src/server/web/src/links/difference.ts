// Which parts of a value the other end lacks.
import type { LinkValues } from "../api";
import { folded } from "../lib/text";

export interface Part {
  text: string;
  differs: boolean;
}

export type Agreement = "same" | "similar" | "other" | "alone";

const WORD = /([\p{L}\p{M}\p{N}]+)/u;
/** Only among so few words is one looked for that is nearly the same. */
const MOST_WORDS = 60;

const wordsOf = (values: string[]) => values.flatMap((value) => value.split(WORD).filter((_, index) => index % 2));

/** How many letters two words share at their start, and then at their end. None, unless that is most of both. */
function sharedEnds(one: string[], other: string[]): [number, number] {
  const most = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && folded(one[start]!) === folded(other[start]!)) start++;
  while (start + end < most && folded(one.at(-1 - end)!) === folded(other.at(-1 - end)!)) end++;
  return 2 * (start + end) > Math.max(one.length, other.length) ? [start, end] : [0, 0];
}

/** A slip of the pen marks only its letters. */
function partsOfWord(word: string, others: Set<string>): Part[] {
  if (others.has(folded(word))) return [{ text: word, differs: false }];
  const letters = [...word];
  const candidates = others.size > MOST_WORDS ? [] : [...others].map((other) => sharedEnds(letters, [...other]));
  const [start, end] = candidates.reduce((best, next) => (next[0] + next[1] > best[0] + best[1] ? next : best), [0, 0]);
  const tail = letters.length - end;
  return [letters.slice(0, start), letters.slice(start, tail), letters.slice(tail)]
    .map((part, index) => ({ text: part.join(""), differs: index === 1 }))
    .filter(({ text }) => text !== "");
}

/** The parts of each value. Case, accents and punctuation make no difference. */
export function partsOf(values: string[], otherValues: string[]): Part[][] {
  const others = new Set(wordsOf(otherValues).map(folded));
  return values.map((value) =>
    value.split(WORD).flatMap((text, index) => (index % 2 ? partsOfWord(text, others) : [{ text, differs: false }])),
  );
}

function shareThatDiffers(parts: Part[]): number {
  const length = (some: Part[]) => some.reduce((sum, { text }) => sum + text.length, 0);
  const words = parts.filter(({ text }) => WORD.test(text));
  return words.length > 0 ? length(words.filter(({ differs }) => differs)) / length(words) : 1;
}

export function agreementOf({ left, right, same }: LinkValues): Agreement {
  if (left.length === 0 || right.length === 0) return "alone";
  if (same) return "same";
  // Numbers that look alike, such as 1999 and 1998, are still not the same.
  if ([...left, ...right].every((value) => /^-?[\d.]+$/.test(value))) return "other";
  const shares = [partsOf(left, right), partsOf(right, left)].map((parts) => shareThatDiffers(parts.flat()));
  return Math.min(...shares) < 0.5 ? "similar" : "other";
}

import type { Label } from "../api/types";
import { fold } from "../text/fold";
import { type Choices, NUMBERED, type Option } from "./choices";
import type { Task } from "./task";

interface Wording {
  name: string;
  path: string;
  initials: string;
  shortcut: string;
}

const wordings = new WeakMap<Label, Wording>();

/** `credit_score`, `Credit score`, `CreditScore` and `credit/score` are the same to a search. */
function plain(text: string): string {
  return fold(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2"))
    .replace(/[\s_/\\-]+/g, " ")
    .trimStart();
}

function wordingOf(label: Label): Wording {
  let wording = wordings.get(label);
  if (!wording) {
    const name = plain(label.name);
    const initials = name.replace(/(\S)\S*\s*/gu, "$1");
    wording = { name, path: plain(label.path), initials, shortcut: fold(label.shortcut) };
    wordings.set(label, wording);
  }
  return wording;
}

/** From the surest kind of match to the loosest. */
const MATCHES: ((label: Wording, query: string, words: string[]) => boolean)[] = [
  ({ shortcut }, query) => shortcut.length > 1 && shortcut === query,
  ({ name, path }, query) => name === query || path === query,
  ({ name }, query) => name.startsWith(query),
  ({ name }, query) => ` ${name}`.includes(` ${query}`),
  ({ path }, _, words) => words.every((word) => ` ${path}`.includes(` ${word}`)),
  ({ initials }, query) => initials.startsWith(query),
  ({ path }, _, words) => words.every((word) => path.replaceAll(" ", "").includes(word)),
  ({ path }, _, words) => words.every((word) => hasNearly(path, word)),
  ({ path }, _, words) => abbreviates(words.join(""), path),
];
const EXACT = 1;
/** A move alone is seldom what is wanted, so its steps go first unless its whole name was typed. */
const BARE_MOVE = 2.6;

/** The closest labels first, and among equals the likeliest. Failing those, any defined so. */
export function search(layers: readonly Choices[], typed: string, task: Task): Option[] {
  const query = plain(typed).trimEnd();
  const words = query.split(" ");
  const ranked = layers.flatMap((choices) => {
    const scores = task.suggestion?.[choices.layer.id]?.scores ?? [];
    const finest = new Set(choices.finest);
    return choices.offered.flatMap((label) => {
      const kind = MATCHES.findIndex((matches) => matches(wordingOf(label), query, words));
      const place = scores.findIndex((scored) => scored.label === label.id);
      const penalty = kind > EXACT && !finest.has(label) ? BARE_MOVE : 0;
      return kind < 0
        ? []
        : { choices, label, rank: kind + penalty - (place < 0 ? 0 : 0.5 / (place + 1)) };
    });
  });
  const defined = (choices: Choices) =>
    choices.offered
      .filter(({ definition }) => words.every((word) => plain(definition).includes(word)))
      .map((label) => ({ choices, label }));
  const found = ranked.length ? ranked.sort((a, b) => a.rank - b.rank) : layers.flatMap(defined);
  return found.slice(0, NUMBERED);
}

/** The digits that can pick a result, because no label goes on with them after what was typed. */
export function freeDigits(layers: readonly Choices[], typed: string): string[] {
  const texts = layers.flatMap(({ offered }) =>
    offered.map(wordingOf).map(({ path, shortcut }) => ` ${path} ${shortcut}`),
  );
  const last = plain(typed).replace(/^.* (?=\S)/, "");
  return Array.from("123456789").filter(
    (d) => !texts.some((text) => text.includes(` ${last}${d}`)),
  );
}

/** Whether a word of the text begins so but for one letter wrong, missing, added or swapped. */
function hasNearly(text: string, word: string): boolean {
  return text.split(" ").some((own) => {
    let same = 0;
    while (same < word.length && word[same] === own[same]) same++;
    if (same === word.length || word.length < 4) return same === word.length;
    const [rest, after] = [own.slice(same), word.slice(same + 1)];
    const swapped = after.slice(0, 1) + word.charAt(same) + after.slice(1);
    return (
      [after, swapped].some((meant) => rest.startsWith(meant)) ||
      [after, word.slice(same)].some((meant) => rest.startsWith(meant, 1))
    );
  });
}

/** Whether the letters occur in the text in this order, from the start of one of its words. */
function abbreviates(letters: string, text: string): boolean {
  let from = ` ${text}`.indexOf(` ${letters.charAt(0)}`);
  for (const letter of letters) {
    if (from >= 0) from = text.indexOf(letter, from) + 1 || -1;
  }
  return from >= 0;
}

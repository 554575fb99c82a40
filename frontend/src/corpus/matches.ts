const TERM = /["“”„]([^"“”„]*)["“”„]|([^\s"“”„]+)/g;
const LETTER = /\P{M}\p{M}*|\p{M}+/gu;
const ACCENTS = /[\u0300-\u036f\u0591-\u05bd\u064b-\u0652]/g;

/** As the server's search folds it. `text/fold` would also drop marks that make another letter. */
function foldLetter(letter: string): string {
  if (letter.length === 1 && letter < "\u0080") return letter.toLowerCase();
  const bare = letter.normalize("NFKD").replace(ACCENTS, "").normalize("NFC");
  return bare.replace("’", "'").toUpperCase().toLowerCase();
}

/** Finds any of a search's words and quoted phrases in folded text. */
export function patternOf(search: string): RegExp | undefined {
  const terms = [...search.matchAll(TERM)]
    .map(([, phrase, word]) => (phrase ?? word ?? "").replace(LETTER, foldLetter).trim())
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"));
  return terms.length ? new RegExp(terms.join("|"), "g") : undefined;
}

/** The text in pieces, of which every second one is a match. */
export function splitAtMatches(text: string, pattern: RegExp): string[] {
  let folded = "";
  // For each place in the folded text, where its letter starts and ends in the original.
  const letters: [number, number][] = [];
  for (const { 0: letter, index } of text.matchAll(LETTER)) {
    folded += foldLetter(letter);
    while (letters.length < folded.length) letters.push([index, index + letter.length]);
  }
  const pieces = [];
  let done = 0;
  for (const { 0: match, index } of folded.matchAll(pattern)) {
    const start = Math.max(done, letters[index]?.[0] ?? done);
    const end = letters[index + match.length - 1]?.[1] ?? start;
    pieces.push(text.slice(done, start), text.slice(start, end));
    done = end;
  }
  return [...pieces, text.slice(done)];
}

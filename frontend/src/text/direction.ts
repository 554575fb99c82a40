const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;

/** By most of the letters. `dir="auto"` goes by the first, which may be in a name or an acronym. */
export function directionOf(text: string): "ltr" | "rtl" {
  const opening = text.slice(0, 1000);
  const count = (letters: RegExp) => opening.match(letters)?.length ?? 0;
  return 2 * count(RIGHT_TO_LEFT) > count(/\p{L}/gu) ? "rtl" : "ltr";
}

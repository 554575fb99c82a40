import { formatCount } from "./numbers";

/** "a, b and c", or "a, b, c and 12 more". */
export function listed(items: string[], most = Infinity): string {
  const more = items.length - most;
  const shown = more > 1 ? [...items.slice(0, most), `${formatCount(more)} more`] : items;
  return new Intl.ListFormat("en-GB").format(shown);
}

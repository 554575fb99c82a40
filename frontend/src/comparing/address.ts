/** An id in the address's query, unless it makes no sense: anyone can type an address. */
export function idIn(search: string, name: string): number | undefined {
  const id = Number(new URLSearchParams(search).get(name));
  return Number.isSafeInteger(id) && id > 0 ? id : undefined;
}

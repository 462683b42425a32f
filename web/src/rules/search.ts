// Finds things by the words in their names and texts.

/** Ignores case, accents, and the spaces that rule text leaves out of a name. */
function plain(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\p{M}\s_-]/gu, "")
    .toLowerCase();
}

/** Those that have every word of the query: first by their name, then by their text too. */
export function search<T>(all: T[], query: string, name: (item: T) => string, text: (item: T) => string): T[] {
  const words = query.split(/\s+/).map(plain);
  const hasAll = (within: string): boolean => {
    const letters = plain(within);
    return words.every((word) => letters.includes(word));
  };
  const byName = all.filter((item) => hasAll(name(item)));
  const exact = byName.filter((item) => plain(name(item)) === words.join(""));
  return [...new Set([...exact, ...byName, ...all.filter((item) => hasAll(`${name(item)}|${text(item)}`))])];
}

// Names from rule text, as people read them.

/** `hit_location` is "hit location", and `target.armour` is "target’s armour". */
export function inWords(name: string): string {
  return name.replaceAll("_", " ").replace(/(?<=\p{Ll})\.(?=\p{Ll})/gu, "’s ");
}

/** The same as a heading or a label. */
export function asTitle(name: string): string {
  return capitalised(inWords(name));
}

export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}

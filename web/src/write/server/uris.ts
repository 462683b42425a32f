// What the language server calls a file.

const OWN = "file:///project/";
const SHIPPED = "houserule:///";

function encoded(path: string): string {
  return path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}

export function ownUri(name: string): string {
  return OWN + encoded(name);
}

/** The path starts with the game's name. */
export function shippedUri(path: string): string {
  return SHIPPED + encoded(path);
}

export function isShipped(uri: string): boolean {
  return uri.startsWith(SHIPPED);
}

export function nameIn(uri: string): string {
  return decodeURIComponent(uri.slice((isShipped(uri) ? SHIPPED : OWN).length));
}

/** The server escapes more letters than the page does. */
export function isSameUri(one: string, other: string): boolean {
  return decodeURIComponent(one) === decodeURIComponent(other);
}

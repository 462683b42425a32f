// A sentence from the engine, with what it quotes between backticks shown as rule text.

import type { JSX } from "preact";

export function Quoted({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? <code>{part}</code> : part))}</>;
}

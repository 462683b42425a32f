// What every input of a form is handed.

import type { Present } from "../engine/protocol.ts";
import type { Given } from "./given.ts";

export interface InputProps {
  /** The input's name, for screen readers. */
  label: string;
  value: Given | undefined;
  /** What leaving it out means. It is absent where the input must be filled in. */
  usual?: Usual | undefined;
  /** Given `undefined` when it goes back to the usual. */
  onChange: (value: Given | undefined) => void;
}

export type Usual = Pick<Present, "label" | "text">;

/** The first paragraph of a description. */
export function gist(description: string): string {
  return description.split("\n\n")[0] ?? "";
}

// What the user has said about how to read a spreadsheet, and the request that says it to the engine.

import type { ImportPreview, Problem, RequestOf } from "../engine/protocol.ts";
import { withControls } from "../ui/flags.ts";

export interface Choices {
  /** The record that each row is, or empty for a roll table. */
  record: string;
  section: string;
  /** A field for a heading. An empty one leaves the column out. */
  columns: Record<string, string>;
  name: string;
  die: string;
  ratings: string;
  anyway: boolean;
  change: boolean;
}

export const NO_CHOICES: Choices = {
  record: "",
  section: "",
  columns: {},
  name: "",
  die: "",
  ratings: "",
  anyway: false,
  change: false,
};

/** The form's label for each of the command line's flags. */
export const LABELS = {
  as: "Each row is",
  section: "Part of the file",
  map: "Columns",
  name: "Name of the table",
  die: "Die",
  default: "Ratings that are missing",
  anyway: "Keep what can't be read, to mend by hand",
  change: "Change those that the game has already",
  "empty-rules": "Add empty rules for unknown names",
} as const;

export function importRequest(file: string, bytes: number[], choices: Choices): RequestOf<"import"> {
  const { record, section, columns, name, die, ratings, anyway, change } = choices;
  const common = { request: "import", file, bytes, section: section || null, anyway } as const;
  if (!record) return { ...common, name: name || null, die: die || null };
  const given = ratings.split(/(?<=\)),/).map((rating) => rating.trim());
  return { ...common, as: record, map: Object.entries(columns), change, default: given.filter(Boolean) };
}

/** The record with the most fields among the headings, if it has at least two. */
export function likelyRecord({ rows, records }: ImportPreview): string {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_]/g, "");
  const headings = new Set(rows.slice(0, 2).flat().map(plain));
  const scored = records.map(({ name, fields }) => ({
    name,
    score: fields.filter((it) => headings.has(plain(it))).length,
  }));
  const [best] = scored.toSorted((one, other) => other.score - one.score);
  return best && best.score >= 2 ? best.name : "";
}

/** A problem's line is the spreadsheet's, which has no editor to open. */
export function forTheForm(problem: Problem, file: string): Problem {
  const word = /\.(md|markdown|json|ya?ml)$/i.test(file) ? "Line" : "Row";
  const place = problem.line ? `${word} ${problem.line}: ` : "";
  return withControls({ ...problem, message: place + problem.message }, LABELS);
}

// A question as a call of one procedure, whether it was built or typed, so that it can be varied and named.

import type { FormCatalogue } from "../engine/protocol.ts";
import type { Arguments } from "../form/given.ts";
import type { FormQuestion, Question } from "../store/odds.ts";

/** A typed one must be just `procedure(arguments).step`. Each argument stays as it was typed, for the engine to read. */
export function callOf({ asked }: Question, catalogue: FormCatalogue | undefined): FormQuestion | undefined {
  if (typeof asked === "object") return asked;
  const [, name, inside = "", step = ""] = /^\s*([\w.]+)\(([^"#]*)\)\.(\w+)\s*$/.exec(asked) ?? [];
  const procedure = catalogue?.procedures.find(({ text }) => text === name);
  const parts = betweenCommas(inside);
  if (!procedure || !parts) return undefined;
  const given: Arguments = {};
  let areNamed = false;
  for (const [at, part] of parts.entries()) {
    const [, named, text = part] = /^(\w+)\s*:\s*(.*)$/s.exec(part) ?? [];
    areNamed ||= named !== undefined;
    const parameter = areNamed ? procedure.parameters.find(({ name }) => name === named) : procedure.parameters[at];
    if (!parameter || given[parameter.name]) return undefined;
    given[parameter.name] = { text };
  }
  return { procedure: procedure.text, arguments: given, step };
}

/** `undefined` if a bracket closes too soon, as inside `a(x).n + b(y).n`. */
function betweenCommas(text: string): string[] | undefined {
  const parts = [""];
  let depth = 0;
  for (const letter of text) {
    depth += Number("([{".includes(letter)) - Number(")]}".includes(letter));
    if (depth < 0) return undefined;
    parts.push(letter === "," && depth === 0 ? "" : parts.pop() + letter);
  }
  if (!parts.at(-1)?.trim()) parts.pop();
  return depth === 0 ? parts.map((part) => part.trim()) : undefined;
}

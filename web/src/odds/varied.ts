// What can be varied in the questions that are calls: their parameters, and the fields of those that are records.

import type { FormCatalogue, FormSlot } from "../engine/protocol.ts";
import type { Sweep } from "../store/odds.ts";
import type { Call } from "./calls.ts";

export interface Variable {
  group: string;
  label: string;
  /** With values to start from. */
  sweep: Sweep;
}

const MOST_SUGGESTED = 5;

export function variablesIn(calls: Call[], catalogue: FormCatalogue, hidden: string[]): Variable[] {
  const all = calls.flatMap((asked) => {
    if (!asked) return [];
    const procedure = catalogue.procedures.find(({ text }) => text === asked.procedure);
    return (procedure?.parameters ?? []).flatMap((parameter) => {
      const { name, label, shape } = parameter;
      const fields = shape.sort === "record" && asked.arguments[name] ? catalogue.records[shape.at]?.fields : [];
      return [
        ...variable(catalogue, procedure?.label ?? "", [name], parameter),
        ...(fields ?? [])
          .filter((field) => !hidden.includes(field.name))
          .flatMap((field) => variable(catalogue, label, [name, field.name], field)),
      ];
    });
  });
  return [...new Map(all.map((one) => [one.sweep.name, one])).values()];
}

/** For an axis: "Target’s Armour". */
export function titleOf({ group, label, sweep }: Variable): string {
  return sweep.path?.length === 2 ? `${group}’s ${label}` : label;
}

function variable(catalogue: FormCatalogue, group: string, path: string[], slot: FormSlot): Variable[] {
  const values = suggested(catalogue, slot);
  return values ? [{ group, label: slot.label, sweep: { name: path.join("_"), path, values } }] : [];
}

function suggested({ records, choices, kinds }: FormCatalogue, { shape, default: usual }: FormSlot): string {
  const some = (offers: { text: string }[] = []): string =>
    offers
      .slice(0, MOST_SUGGESTED)
      .map(({ text }) => text)
      .join(", ");
  switch (shape.sort === "map" ? shape.item.sort : shape.sort) {
    case "number":
      return Number(usual?.text) >= 20 ? "10, 20, 30, 40, 50, 60" : "0..10";
    case "dice":
      return "d6, d8, d10, 2d6";
    case "flag":
      return "false, true";
  }
  if (shape.sort === "record") return some(records[shape.at]?.entries);
  if (shape.sort === "choice") return some(choices[shape.at]?.members);
  return shape.sort === "rule" ? some(kinds[shape.at]?.rules.filter(({ ratings }) => ratings.length === 0)) : "";
}

// From what the screen holds to the request that asks it.

import type { FormCatalogue, RequestOf, Workbench } from "../engine/protocol.ts";
import { type Arguments, callText, single } from "../form/given.ts";
import type { Stock } from "../form/stock.ts";
import { withSuggestions } from "../form/suggest.ts";
import type { FormQuestion, Odds, Question, Sweep } from "../store/odds.ts";
import { asForm, type Call } from "./calls.ts";

/** The label of the control for each of the command line's flags. */
export const LABELS = { for: "Vary", highest: "For the side", lowest: "For the side" };

export function firstOdds({ questions }: Partial<Workbench>): Odds {
  const texts = questions?.length ? questions : ["2d6", "d12"];
  return {
    questions: texts.map((asked) => ({ name: "", asked })),
    sweeps: [],
    reading: "exactly",
    play: "usual",
    side: "",
  };
}

/** Like the last form, if there is one, since questions side by side mostly differ in one thing. */
export function nextForm(
  stock: Stock,
  questions: Question[],
  { match_up }: Partial<Workbench>,
): FormQuestion | undefined {
  const last = questions.findLast(({ asked }) => typeof asked === "object")?.asked;
  if (typeof last === "object") return last;
  const usual = match_up && formFor(stock, match_up.procedure, asForm(match_up).arguments);
  if (usual) return { ...usual, step: match_up.step ?? usual.step };
  return formFor(stock, stock.catalogue.procedures.find(({ steps }) => steps.length > 0)?.text ?? "", {});
}

export function formFor(stock: Stock, name: string, given: Arguments): FormQuestion | undefined {
  const procedure = stock.catalogue.procedures.find(({ text }) => text === name);
  const step =
    procedure?.steps.findLast(({ shape }) => shape.sort === "number" || shape.sort === "flag") ??
    procedure?.steps.at(-1);
  return procedure && step && { procedure: name, arguments: withSuggestions(stock, procedure, given), step: step.name };
}

/** Empty while the question is still to be filled in. */
export function programOf({ asked }: Question, call: Call, sweeps: Sweep[], catalogue?: FormCatalogue): string {
  const typed = typeof asked === "string" ? withoutOutput(asked) : undefined;
  const varied = activeSweeps(sweeps).filter(({ path }) => path);
  if (typed === "" || (typed && varied.length === 0)) return typed;
  const procedure = catalogue?.procedures.find(({ text }) => text === call?.procedure);
  if (!catalogue || !call || !procedure) return typed ?? "";
  const given = { ...call.arguments };
  for (const { name, path: [parameter = "", field] = [] } of varied) {
    const slot = procedure.parameters.find(({ name }) => name === parameter);
    const whole = single(given[parameter]);
    if (slot && !field) given[parameter] = { text: name };
    if (slot && field && whole?.text) {
      const isOffered = catalogue.records.some((record) =>
        [record, ...record.entries].some(({ text }) => text === whole.text),
      );
      const text = isOffered ? whole.text : `(${whole.text})`;
      given[parameter] = { ...whole, text, fields: { ...whole.fields, [field]: { text: name } } };
    }
  }
  const text = callText(procedure, given);
  return text ? [text, call.step].filter(Boolean).join(".") : (typed ?? "");
}

/** AnyDice's users start with `output` from habit. */
function withoutOutput(typed: string): string {
  return typed.trim().replace(/^output +(?=\d|d\d)/, "");
}

function activeSweeps(sweeps: Sweep[]): Sweep[] {
  return sweeps.filter(({ name, values }) => name.trim() !== "" && values.trim() !== "");
}

export function oddsRequest({ sweeps, play, side }: Odds, programs: string[]): RequestOf<"odds"> | undefined {
  const asked = [...new Set(programs.filter(Boolean))];
  if (asked.length === 0) return undefined;
  return {
    request: "odds",
    programs: asked,
    for: activeSweeps(sweeps).map(({ name, values }) => `${name}=${withDots(values)}`),
    ...(play === "usual" ? { or_sim: true } : { [play]: side.trim() || true }),
  };
}

/** People write a range as `0-8` or `0 to 8`. */
function withDots(values: string): string {
  return values.replace(/^\s*(-?\d+)\s*(?:-|–|to)\s*(-?\d+)\s*$/, "$1..$2");
}

export function letterOf(position: number): string {
  return String.fromCharCode(65 + position);
}

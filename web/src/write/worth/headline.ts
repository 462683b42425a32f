// The difference that a rule makes, in a line.

import { pointsOf, wordsFor } from "../../chart/series.ts";
import type { OddsResult } from "../../engine/protocol.ts";
import { figure, percent } from "../../ui/figures.ts";

export interface Headline {
  /** In large type, such as `+1.4`. */
  lead: string;
  words: string;
  detail?: string;
}

/** Far above the rounding of a sum of chances. */
const NOISE = 1e-9;

export function headline(step: string, withIt: OddsResult, without: OddsResult | undefined): Headline {
  const isNumber = withIt.outcomes.every(({ value }) => typeof value === "number");
  return isNumber ? ofAverages(step, withIt, without) : ofChances(step, withIt, without);
}

function ofAverages(step: string, withIt: OddsResult, without: OddsResult | undefined): Headline {
  const [after, before, words] = [withIt.mean ?? 0, without?.mean ?? 0, `${step} on average`];
  if (!without) return { lead: figure(after), words };
  const [gain, margin] = [after - before, Math.hypot(marginOf(withIt), marginOf(without))];
  const detail = `From ${figure(before)} to ${figure(after)}`;
  if (Math.abs(gain) <= margin) return { lead: "Too close to tell", words: "", detail: `${detail} ${words}` };
  if (Math.abs(gain) < NOISE) return { lead: "The same", words, detail: "Only its spread changes" };
  const lead = `${gain > 0 ? "+" : "−"}${figure(Math.abs(gain))}`;
  return { lead, words, detail: margin > 0 ? `${detail}, give or take ${figure(margin)}` : detail };
}

function marginOf({ mean_interval: [low, high] = [0, 0] }: OddsResult): number {
  return (high - low) / 2;
}

/** Tells of "yes", or else of the result whose chance moves most. */
function ofChances(step: string, withIt: OddsResult, without: OddsResult | undefined): Headline {
  const sides = [withIt, ...(without ? [without] : [])].map(({ outcomes }) => ({ label: "", outcomes }));
  const rows = [...Map.groupBy(pointsOf(sides, "exactly"), ({ value }) => wordsFor(value))];
  const moves = rows.map(([name, [after, before]]) => ({
    name,
    after: after?.chance ?? 0,
    before: before?.chance ?? 0,
  }));
  const isFlag = withIt.outcomes.every(({ value }) => typeof value === "boolean");
  const [largest] = moves.toSorted((one, other) => other.after - other.before - (one.after - one.before));
  const { name = "", after = 0, before = 0 } = (isFlag ? moves.find(({ name }) => name === "yes") : largest) ?? {};
  const words = isFlag ? `chance of ${step}` : `chance that ${step} is ${name}`;
  return { lead: without ? `${percent(before)} → ${percent(after)}` : percent(after), words };
}

// The stored form of what the Odds screen asks.

import * as v from "valibot";
import { GivenSchema } from "./match-up.ts";

const FormSchema = v.object({ procedure: v.string(), arguments: v.record(v.string(), GivenSchema), step: v.string() });
export type FormQuestion = v.InferOutput<typeof FormSchema>;

const QuestionSchema = v.object({ name: v.string(), asked: v.union([v.string(), FormSchema]) });
export type Question = v.InferOutput<typeof QuestionSchema>;

const SweepSchema = v.object({
  /** A setting, a name that a typed question reads, or the name that stands in for `path`. */
  name: v.string(),
  /** A parameter of the forms, and perhaps a field of it. */
  path: v.optional(v.array(v.string())),
  /** Rule text: a range, or values with commas between. */
  values: v.string(),
});
export type Sweep = v.InferOutput<typeof SweepSchema>;

export const OddsSchema = v.object({
  questions: v.array(QuestionSchema),
  sweeps: v.array(SweepSchema),
  reading: v.picklist(["exactly", "atLeast", "atMost"]),
  play: v.picklist(["usual", "highest", "lowest"]),
  /** Whose choices are played at their best. Empty if all are of one side. */
  side: v.string(),
});
export type Odds = v.InferOutput<typeof OddsSchema>;

// The stored form of the match-up in which the Write screen weighs a rule.

import * as v from "valibot";
import type { Given } from "../form/given.ts";

export const GivenSchema: v.GenericSchema<Given> = v.lazy(() =>
  v.union([
    v.object({ items: v.array(GivenSchema) }),
    v.object({
      text: v.string(),
      typed: v.optional(v.string()),
      ratings: v.optional(v.array(GivenSchema)),
      fields: v.optional(v.record(v.string(), GivenSchema)),
      added: v.optional(v.array(GivenSchema)),
      removed: v.optional(v.array(v.string())),
    }),
  ]),
);

export const ChosenMatchUpSchema = v.object({
  /** The rule that it was chosen for. For any other, it is used only if it shows a difference. */
  rule: v.string(),
  procedure: v.string(),
  arguments: v.record(v.string(), GivenSchema),
  step: v.optional(v.string()),
  /** The argument that is given the rule. */
  holder: v.optional(v.string()),
  /** Rule text, by the rating's name. */
  ratings: v.optional(v.record(v.string(), v.string())),
});
export type ChosenMatchUp = v.InferOutput<typeof ChosenMatchUpSchema>;

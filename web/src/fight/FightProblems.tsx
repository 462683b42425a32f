// What is wrong with the rules that the fight is to be played by.

import type { JSX } from "preact";
import { Callout } from "../ui/Callout.tsx";
import { Problems } from "../ui/Problems.tsx";
import { fightProblems, usesOldRules } from "./state.ts";

export function FightProblems(): JSX.Element {
  return (
    <>
      {usesOldRules.value && (
        <Callout>Your rules have an error, so the fight goes on by the last ones that worked.</Callout>
      )}
      <Problems problems={fightProblems.value} most={1} />
    </>
  );
}

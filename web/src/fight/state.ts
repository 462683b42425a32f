// The fight that the Table and the Console share, and the rules that it is played by.

import { computed, type ReadonlySignal, signal, useSignalEffect } from "@preact/signals";
import { Engine } from "../engine/engine.ts";
import type { Problem } from "../engine/protocol.ts";
import { hasErrors } from "../engine/protocol.ts";
import type { Session, World } from "../engine/session.ts";
import { project, rules } from "../store/current.ts";
import { route } from "../store/route.ts";

export const fightEngine: Engine = new Engine();

const fight = computed(() => project.value?.fight);
const tried = signal<{ rules: World; problems: Problem[] } | undefined>(undefined);

/** What is wrong with the project's rules, or with the fight under them. */
export const fightProblems: ReadonlySignal<Problem[]> = computed(() =>
  tried.value?.rules === rules.value ? tried.value.problems : [],
);

/** The project's rules have errors, so the fight goes on with those that it was last played by. */
export const usesOldRules: ReadonlySignal<boolean> = computed(
  () => fight.value !== undefined && hasErrors(fightProblems.value),
);

/** For questions about the fight, such as who stands how, or a roll's chances. */
export const fightWorld: ReadonlySignal<World> = computed(() => ({
  folder: rules.value.folder,
  files: usesOldRules.value && fight.value ? fight.value.files : rules.value.files,
  fight: fight.value?.saved,
}));

/** Loads the fight under the latest rules that work. Gives that world, and its errors if there are none such. */
export async function enterFight(session: Session): Promise<[World, Problem[]]> {
  const latest = rules.peek();
  const isKnownToFail = usesOldRules.peek();
  if (!isKnownToFail) {
    tried.value = { rules: latest, problems: await session.enter({ ...latest, fight: fight.peek()?.saved }) };
  }
  if (latest !== rules.peek()) return enterFight(session);
  const world = fightWorld.peek();
  return [world, await session.enter(world)];
}

/** Takes in edits to the rules while the Table or the Console is showing. Nothing is stored until a line is played. */
export function useLatestRules(): void {
  useSignalEffect(() => {
    const screen = route.value?.screen;
    const latest = rules.value;
    if (screen !== "table" && screen !== "console") return;
    const outdated = new AbortController();
    const interrupted = (problem: Problem): void => {
      if (!outdated.signal.aborted) tried.value = { rules: latest, problems: [problem] };
    };
    void fightEngine.run(async (session) => void (await enterFight(session)), interrupted, {
      outdated: outdated.signal,
    });
    return () => outdated.abort();
  });
}

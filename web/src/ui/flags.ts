// The engine's help names the command line's flags. A screen has controls for them, and names those instead.

import type { Problem } from "../engine/protocol.ts";

/** `labels` has the label of a control for each flag, without its dashes. */
export function withControls(problem: Problem, labels: Record<string, string>): Problem {
  const reworded = (text: string): string =>
    text.replace(/`--([a-z-]+)[ =]?([^`]*)`/g, (whole, flag: string, value: string) => {
      if (!Object.hasOwn(labels, flag)) return whole;
      const isPlaceholder = /^-o|\b(COLUMN|FIELD|RECORD)\b/.test(value);
      return value && !isPlaceholder ? `\`${value}\` under “${labels[flag]}”` : `“${labels[flag]}”`;
    });
  const [message, help] = [reworded(problem.message), problem.help && reworded(problem.help)];
  return message === problem.message && help === problem.help ? problem : { ...problem, message, help };
}

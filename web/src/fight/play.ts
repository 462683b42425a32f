// Plays a line of rule text in the fight: asks for the dice and answers that it needs, stores what it changed, and logs it.

import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Problem, Progress, Reply } from "../engine/protocol.ts";
import { errorsIn, hasErrors, pageError } from "../engine/protocol.ts";
import type { Session } from "../engine/session.ts";
import type { Work } from "../engine/use-answer.ts";
import { project } from "../store/current.ts";
import { pack, unpack } from "../store/packed.ts";
import { newId, type Project } from "../store/project.ts";
import { type LogEntry, log, record } from "./log.ts";
import { askUser, type Given, prompt } from "./prompt.ts";
import { enterFight, fightEngine } from "./state.ts";

type Outcome = Pick<LogEntry, "summary" | "traces" | "problems" | "before"> & Pick<Project, "fight">;

/** What a form says of the line that it has made. */
export interface FromForm extends Pick<LogEntry, "isEdit"> {
  title: string;
  /** What to call variables, once the line has made them. */
  labels?: [variable: string, label: string][] | undefined;
  /** The places of those whose dice are not asked for, even when others' are real. */
  rolledFor?: string[];
}

export const playing: Signal<Work> = signal({ isBusy: false, stop: () => {} });

/** Gives the line's entry in the log, whose problems say if it failed, or `undefined` if the user called it off. */
export async function play(line: string, form?: FromForm): Promise<LogEntry | undefined> {
  const id = project.peek()?.id;
  if (!id) return undefined;
  const stopper = new AbortController();
  const report = (progress?: Progress): void => {
    playing.value = { isBusy: true, progress, stop: () => stopper.abort() };
  };
  const logged = ({ fight, ...told }: Outcome): LogEntry => {
    const entry = { project: id, id: newId(), line, title: form?.title, isEdit: form?.isEdit, ...told };
    record(entry, fight);
    return entry;
  };
  // It is logged within the job, so that the next line in the queue starts from what this one left.
  const job = async (session: Session): Promise<LogEntry | undefined> => {
    report();
    const outcome = await playIn(session, id, line, form);
    return outcome && logged(outcome);
  };
  const entry = await fightEngine.run(job, (why) => logged(failed([why])), {
    stop: stopper.signal,
    onProgress: report,
  });
  playing.value = { ...playing.peek(), isBusy: false };
  prompt.value = undefined;
  return entry;
}

function failed(problems: Problem[]): Outcome {
  return { summary: [], problems };
}

async function playIn(session: Session, id: string, line: string, form?: FromForm): Promise<Outcome | undefined> {
  const [world, problems] = await enterFight(session);
  const open = project.peek();
  if (open?.id !== id) return undefined;
  if (hasErrors(problems)) return failed(errorsIn(problems));
  await applySwitches(session, open);
  const before = world.fight ?? (await session.saveFight());
  const reply = await converse(session, line, form);
  if (!reply) return undefined;
  const hasWorked = !hasErrors(reply.problems);
  const hasTrace = hasWorked && !form?.isEdit && Boolean(reply.trace?.length);
  const full = hasTrace ? (await session.ask({ request: "why" })).markup : undefined;
  for (const [name, text] of (hasWorked && form?.labels) || []) await session.ask({ request: "label", name, text });
  const saved = await session.saveFight();
  if (project.peek()?.fight?.saved !== open.fight?.saved) {
    session.end(OVERTAKEN);
    return failed([OVERTAKEN]);
  }
  return {
    fight: { saved, files: world.files },
    summary: reply.markup,
    traces: full && pack({ full, working: reply.working }),
    problems: reply.problems,
    before: saved === before ? undefined : pack(before),
  };
}

const OVERTAKEN: Problem = pageError(
  "overtaken",
  "The fight changed in another tab while this was being rolled",
  "This roll has changed nothing. Make it again.",
);

/** Only when they have changed, or it would undo a `:dice` or `:brief` typed since. */
async function applySwitches(session: Session, { id, usesRealDice, asksQuestions }: Project): Promise<void> {
  const switches = JSON.stringify([id, usesRealDice, asksQuestions]);
  if (session.switches === switches) return;
  await session.ask({ request: "brief", on: true });
  await session.ask({ request: "dice", mode: usesRealDice ? "ask" : "auto" });
  await session.ask({ request: "ask", on: asksQuestions ?? true });
  session.switches = switches;
}

/** Sends the line again with one more face or answer, until it needs no more. */
async function converse(session: Session, text: string, form?: FromForm): Promise<Reply<"line"> | undefined> {
  const faces: number[] = [];
  const answers: string[] = [];
  const send = (): Promise<Reply<"line">> =>
    session.ask({
      request: "line",
      text,
      faces,
      plain_words: form !== undefined,
      ...(answers.length > 0 && { answers }),
    });
  let reply = await send();
  let rollsTheRest = false;
  let refusal: string | undefined;
  while (reply.needs) {
    const { needs, markup: story } = reply;
    const isRolled: boolean =
      "die" in needs && (rollsTheRest || Boolean(form?.rolledFor?.includes(needs.roller ?? "")));
    const given: Given = isRolled ? "roll the rest" : await askUser({ needs, story, refusal });
    if (!given) return undefined;
    rollsTheRest ||= !isRolled && given === "roll the rest";
    if (given === "roll the rest") faces.push("die" in needs ? needs.rolled : 0);
    else if ("face" in given) faces.push(given.face);
    else answers.push(given.answer);
    const next = await send();
    refusal = next.needs ? undefined : wrongFace(next.problems, given);
    if (refusal) faces.pop();
    else reply = next;
  }
  return reply;
}

function wrongFace(problems: Problem[], given: Given): string | undefined {
  const isFace = typeof given === "object" && "face" in given;
  return isFace && problems.some(({ code }) => code === "given-dice")
    ? `This die can't show ${given.face}.`
    : undefined;
}

/** A roll counts even if it was refused or changed nothing, or Undo would take back the one before it unasked. */
function canBeUndone({ before, title, isEdit, isUndone }: LogEntry): boolean {
  return !isUndone && (before !== undefined || (title !== undefined && !isEdit));
}

/** What Undo would take back. */
export const lastChange: ReadonlySignal<LogEntry | undefined> = computed(() => log.value.findLast(canBeUndone));

/** The log keeps each earlier state, so this works after a reload too. */
export function undo(): void {
  const [entry, fight] = [lastChange.peek(), project.peek()?.fight];
  if (!entry) return;
  const { before, traces, ...kept } = entry;
  record({ ...kept, isUndone: true }, before && fight && { ...fight, saved: unpack(before) });
}

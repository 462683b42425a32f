// The engine's requests and replies. The types are generated from Rust's.

import type { Answers, Problem, ReplyBase, Request } from "../../engine/pkg/types.ts";

export type * from "../../engine/pkg/types.ts";

export type RequestName = Request["request"];
export type RequestOf<Name extends RequestName> = Extract<Request, { request: Name }>;

/** After an error, a reply may hold nothing but its problems. */
export type Reply<Name extends RequestName> = ReplyBase & Partial<Answers[Name]>;

export function errorsIn(problems: Problem[]): Problem[] {
  return problems.filter((problem) => problem.severity === "error");
}

export function hasErrors(problems: Problem[]): boolean {
  return errorsIn(problems).length > 0;
}

/** An error of the page's own, in the engine's shape so that it is shown in the same way. */
export function pageError(code: string, message: string, help: string): Problem {
  return { severity: "error", code, message, help, file: null, line: null, column: null, labels: [], chain: [] };
}

export function failure<Name extends RequestName>(problems: Problem[]): Reply<Name> {
  return { problems, text: "", markup: [] } as ReplyBase as Reply<Name>;
}

// Underlines the server's problems, keeps them for the list, and applies their fixes.

import { setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import { h, render } from "preact";
import type { CodeAction, Diagnostic, Location, PublishDiagnosticsParams, Range } from "vscode-languageserver-protocol";
import { Quoted } from "../../ui/Quoted.tsx";
import { capitalised } from "../../ui/words.ts";
import { type OpenFile, spanOf } from "./open-file.ts";
import type { ProjectWorkspace } from "./workspace.ts";

export interface Trouble {
  range: Range;
  isError: boolean;
  /** What is wrong, and on further lines what to try. */
  message: string;
  /** Other places that have a part in it. */
  related: { location: Location; message: string }[];
  /** The title of each fix. */
  fixes: string[];
}

const EVERYWHERE: Range = { start: { line: 0, character: 0 }, end: { line: 2 ** 31 - 1, character: 0 } };

export async function showProblems(workspace: ProjectWorkspace, published: PublishDiagnosticsParams): Promise<void> {
  const file = workspace.getFile(published.uri);
  if (!file || (published.version ?? file.version) !== file.version) return;
  const problems = published.diagnostics.map((diagnostic) => troubleOf(diagnostic, file.problems.peek()));
  file.problems.value = problems;
  const underlines = problems.map((problem) => underlineOf(file, problem));
  workspace.update(file, setDiagnostics(file.state.peek(), underlines));
  if (problems.length === 0) return;

  const actions = await fixesIn(workspace, file, EVERYWHERE);
  if (!actions || file.problems.peek() !== problems) return;
  file.problems.value = problems.map((problem) => ({
    ...problem,
    fixes: actions.filter((action) => mends(action, problem)).map(({ title }) => title),
  }));
}

/** Asks for the fix anew, so that it can never be applied to a text that has changed. */
export async function applyFix(
  workspace: ProjectWorkspace,
  file: OpenFile,
  problem: Trouble,
  title: string,
): Promise<void> {
  const actions = await fixesIn(workspace, file, problem.range);
  const edit = actions?.find((action) => action.title === title && mends(action, problem))?.edit;
  if (edit) workspace.applyEdit(edit);
}

/** Nothing, if the text changed before the answer came. */
async function fixesIn(workspace: ProjectWorkspace, file: OpenFile, range: Range): Promise<CodeAction[] | null> {
  const version = file.version;
  const asked = { ...file.whole, range, context: { diagnostics: [] } };
  const actions = await workspace.client.request<object, CodeAction[] | null>("textDocument/codeAction", asked);
  return file.version === version ? actions : null;
}

function mends({ diagnostics = [] }: CodeAction, { message, range: { start } }: Trouble): boolean {
  const isHere = ({ line, character }: Range["start"]): boolean => line === start.line && character === start.character;
  return diagnostics.some((other) => other.message === message && isHere(other.range.start));
}

/** A problem that was there before keeps its buttons while they are asked for again. */
function troubleOf({ range, severity, message, relatedInformation = [] }: Diagnostic, before: Trouble[]): Trouble {
  const fixes = before.find((old) => old.message === message)?.fixes ?? [];
  return { range, isError: severity === 1, message: String(message), related: relatedInformation, fixes };
}

function underlineOf(file: OpenFile, { range, isError, message }: Trouble): Underline {
  return {
    ...spanOf(file.doc, range),
    severity: isError ? "error" : "warning",
    message,
    renderMessage(): Node {
      const sentences = document.createElement("span");
      render(h(Quoted, { text: capitalised(message) }), sentences);
      return sentences;
    },
  };
}

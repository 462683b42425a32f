// Whether each example passes, shown at the end of its first line as a button that opens its trace.

import { Facet } from "@codemirror/state";
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import type { Range } from "vscode-languageserver-protocol";
import type { Markup } from "../../engine/protocol.ts";
import { defineMarks, type Marks } from "./marks.ts";
import { type OpenFile, offsetOf } from "./open-file.ts";
import type { ProjectWorkspace } from "./workspace.ts";

export interface Example {
  range: Range;
  title: string;
  /** `null` if it was not run. */
  passed: boolean | null;
  reason: string | null;
  trace: Markup;
}

export const verdicts: Marks = defineMarks();
export const onOpenExample: Facet<(example: Example) => void> = Facet.define();

export function verdictOf({ passed }: Example): { words: string; tone: string } {
  if (passed === null) return { words: "not run", tone: "" };
  return passed ? { words: "passed", tone: "good" } : { words: "failed", tone: "bad" };
}

export async function runExamples(workspace: ProjectWorkspace, file: OpenFile): Promise<void> {
  const revision = workspace.revision.peek();
  const examples = await workspace.client.request<object, Example[] | null>("houserule/examples", file.whole);
  if (!examples || workspace.revision.peek() !== revision) return;
  const badges = examples.map((example) => {
    const line = file.doc.lineAt(offsetOf(file.doc, example.range.start));
    return Decoration.widget({ widget: new Verdict(example), side: 1 }).range(line.to);
  });
  file.examples.value = examples;
  workspace.update(file, { effects: verdicts.set.of(Decoration.set(badges, true)) });
}

class Verdict extends WidgetType {
  constructor(private readonly example: Example) {
    super();
  }

  override eq(other: Verdict): boolean {
    return JSON.stringify(this.example) === JSON.stringify(other.example);
  }

  toDOM(view: EditorView): HTMLElement {
    const { words, tone } = verdictOf(this.example);
    const button = document.createElement("button");
    button.type = "button";
    button.className = `badge example-verdict ${tone}`;
    button.title = "See how it came about";
    button.ariaLabel = `Example “${this.example.title}” ${words}`;
    // The style sheet draws the words, so that they are never taken for the file's text.
    button.dataset.words = words;
    button.onclick = (): void => view.state.facet(onOpenExample)[0]?.(this.example);
    return button;
  }
}

// Tooltips: what a name means, under the mouse or at the cursor when asked, and what goes in a call's brackets.

import { LSPPlugin, signatureHelp } from "@codemirror/lsp-client";
import { Compartment, type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { closeHoverTooltips, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import type { Location, MarkupContent, Range } from "vscode-languageserver-protocol";
import { notify } from "../../ui/notices.tsx";
import type { Editor } from "./editor.ts";
import { ask, NO_NAME } from "./names.ts";
import { spanOf } from "./open-file.ts";

const signatures = new Compartment();
const setExplanation = StateEffect.define<Tooltip | null>();

const explanation = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, docChanged, selection }): Tooltip | null {
    const set = effects.find((effect) => effect.is(setExplanation));
    return set ? set.value : docChanged || selection ? null : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

export function hoverIn(editor: Editor): Extension {
  const close = (): boolean => {
    // Signature help has no command to close it, but forgets its tooltip when it is taken out.
    editor.view.dispatch({ effects: [setExplanation.of(null), closeHoverTooltips, signatures.reconfigure([])] });
    editor.view.dispatch({ effects: signatures.reconfigure(signatureHelp()) });
    // Escape goes on to do whatever else it does.
    return false;
  };
  return [
    hoverTooltip((_, offset) => describe(editor, offset), { hideOnChange: true }),
    explanation,
    signatures.of(signatureHelp()),
    Prec.high(keymap.of([{ key: "Escape", run: close }])),
  ];
}

export async function explain(editor: Editor): Promise<void> {
  const tooltip = await describe(editor, editor.view.state.selection.main.head);
  notify(tooltip ? undefined : NO_NAME);
  editor.view.dispatch({ effects: setExplanation.of(tooltip) });
}

async function describe(editor: Editor, offset: number): Promise<Tooltip | null> {
  const { doc } = editor.view.state;
  const uri = editor.shown.peek()?.uri;
  const [hover, there] = await Promise.all([
    ask<{ contents: MarkupContent; range: Range }>(editor, "hover", offset),
    ask<Location>(editor, "definition", offset),
  ]);
  const plugin = LSPPlugin.get(editor.view);
  if (!hover || !plugin || editor.view.state.doc !== doc) return null;

  const dom = document.createElement("div");
  dom.className = "meaning";
  const text = dom.appendChild(document.createElement("div"));
  text.className = "cm-lsp-documentation";
  text.tabIndex = 0;
  // The client has passed this through `sanitise`.
  text.innerHTML = plugin.docToHTML(hover.contents);
  if (there && (there.uri !== uri || there.range.start.line !== hover.range.start.line)) {
    const link = dom.appendChild(document.createElement("button"));
    link.className = "link";
    link.textContent = "Go to definition";
    link.onclick = (): void => void editor.visit(there.uri, there.range);
  }
  const { from, to } = spanOf(doc, hover.range);
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}

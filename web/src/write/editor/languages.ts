// How each kind of file is commented, bracketed and indented.

import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, type IndentContext, indentService, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { kindOf } from "../files/kinds.ts";

const YAML_COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: "token-comment" },
  { tag: tags.propertyName, class: "token-function" },
  { tag: tags.string, class: "token-string" },
  { tag: [tags.labelName, tags.typeName, tags.meta], class: "token-keyword" },
]);

export function languageOf(name: string): Extension {
  switch (kindOf(name)) {
    case "rules":
      return withBraces("#");
    case "rhai":
      return withBraces("//");
    case "yaml":
      return [yaml(), syntaxHighlighting(YAML_COLOURS)];
    default:
      return [];
  }
}

function withBraces(comment: string): Extension {
  const data = {
    commentTokens: { line: comment },
    closeBrackets: { brackets: ["(", "[", "{", '"'] },
    indentOnInput: /^\s*[)\]}]$/,
  };
  return [EditorState.languageData.of(() => [data]), indentService.of(indentByBrackets)];
}

/** As deep as the line above: one more after an opening bracket, and one less at a closing one. */
function indentByBrackets(context: IndentContext, at: number): number {
  const { from } = context.lineAt(at);
  let above = from === context.simulatedBreak ? context.lineAt(from, -1) : undefined;
  for (let start = above?.from ?? from; !above?.text.trim() && start > 0; start = above.from) {
    above = context.lineAt(start - 1, -1);
  }
  if (!above) return 0;
  const opens = /[([{]\s*$/.test(above.text);
  const closes = /^\s*[)\]}]/.test(context.textAfterPos(at));
  const depth = context.countColumn(above.text, above.text.search(/\S|$/));
  return Math.max(0, depth + context.unit * (Number(opens) - Number(closes)));
}

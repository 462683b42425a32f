// Colours rule text by the server's semantic tokens.

import type { Range, Text } from "@codemirror/state";
import { Decoration, type DecorationSet } from "@codemirror/view";
import type { SemanticTokens, SemanticTokensLegend } from "vscode-languageserver-protocol";
import { defineMarks, type Marks } from "./marks.ts";
import { type OpenFile, offsetOf } from "./open-file.ts";
import type { ProjectWorkspace } from "./workspace.ts";

export const colours: Marks = defineMarks();

export async function colour(workspace: ProjectWorkspace, file: OpenFile): Promise<void> {
  const { client } = workspace;
  const { doc } = file;
  await client.withMapping(async (mapping) => {
    const tokens = await client.request<object, SemanticTokens | null>("textDocument/semanticTokens/full", file.whole);
    const legend = client.serverCapabilities?.semanticTokensProvider?.legend;
    const typedSince = workspace.files.includes(file) && mapping.getMapping(file.uri);
    if (!tokens || !legend || !typedSince) return;
    workspace.update(file, { effects: colours.set.of(marksOf(doc, tokens.data, legend).map(typedSince)) });
  });
}

function marksOf(doc: Text, data: number[], { tokenTypes, tokenModifiers }: SemanticTokensLegend): DecorationSet {
  const marks: Range<Decoration>[] = [];
  let [line, character] = [0, 0];
  for (let at = 0; at < data.length; at += 5) {
    const [down = 0, across = 0, length = 0, type = 0, modifiers = 0] = data.slice(at, at + 5);
    line += down;
    character = down > 0 ? across : character + across;
    const names = [tokenTypes[type], ...tokenModifiers.filter((_, bit) => modifiers & (1 << bit))];
    const mark = Decoration.mark({
      class: names.map((name) => `token-${name}`).join(" "),
      inclusiveEnd: names[0] === "comment",
    });
    const from = offsetOf(doc, { line, character });
    const to = offsetOf(doc, { line, character: character + length });
    if (from < to) marks.push(mark.range(from, to));
  }
  return Decoration.set(marks, true);
}

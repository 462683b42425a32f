// What the editor does without the server: undo, search, brackets and the keys.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

const A_DAY_MS = 86_400_000;

/** Someone who is only passing through with Tab goes on. It indents once they have typed or clicked, until Escape. */
const tabPassesThrough = EditorView.domEventObservers({
  focus: (_, view) => view.setTabFocusMode(A_DAY_MS),
  click: (_, view) => view.setTabFocusMode(false),
});

export const editing: Extension = [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  EditorView.lineWrapping,
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  search({ top: true }),
  tabPassesThrough,
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
  ]),
  EditorState.phrases.of({
    next: "Next",
    previous: "Previous",
    replace: "Replace",
    "replace all": "Replace all",
    "match case": "Match case",
    "by word": "Whole words",
    close: "Close",
    Completions: "Suggestions",
  }),
];

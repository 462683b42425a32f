// Decorations that come from the server. They move with the text until the next ones come, so nothing flickers.

import { StateEffect, type StateEffectType, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export interface Marks {
  field: StateField<DecorationSet>;
  set: StateEffectType<DecorationSet>;
}

export function defineMarks(): Marks {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) => effects.find((effect) => effect.is(set))?.value ?? marks.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
  return { field, set };
}

// Where rules are written: the files, the editor with its problems, and what the rule under the cursor is worth.

import type { JSX } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { IsShown } from "../engine/use-answer.ts";
import { ownFile, wantedPlace } from "../store/current.ts";
import { EditorDialogs } from "./EditorDialogs.tsx";
import { Editor } from "./editor/editor.ts";
import { FileList } from "./files/FileList.tsx";
import { ProblemList } from "./ProblemList.tsx";
import { ownUri, shippedUri } from "./server/uris.ts";
import { Toolbar } from "./Toolbar.tsx";
import { Worth } from "./worth/Worth.tsx";
import "./write.css";
import "./editor/editor.css";

export function WriteScreen(): JSX.Element {
  const [editor] = useState(() => new Editor());
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    holder.current?.append(editor.view.dom);
    return () => editor.close();
  }, [editor]);
  useWantedPlace(editor);
  const hasErrors = editor.workspace.own.value.some((file) => file.problems.value.some(({ isError }) => isError));
  return (
    <div class="write">
      <FileList editor={editor} />
      <section class="write-desk" aria-label="Editor">
        <Toolbar editor={editor} />
        <div class="editor" ref={holder} hidden={!editor.shown.value} />
        <ProblemList editor={editor} />
      </section>
      <div class="write-worth">
        <Worth areErrorsListed={hasErrors} />
      </div>
      <EditorDialogs editor={editor} />
    </div>
  );
}

function useWantedPlace(editor: Editor): void {
  const place = useContext(IsShown) ? wantedPlace.value : undefined;
  useEffect(() => {
    if (!place) return;
    wantedPlace.value = undefined;
    const own = ownFile(place.file);
    const start = { line: place.line - 1, character: 0 };
    void editor.visit(own === undefined ? shippedUri(place.file) : ownUri(own), { start, end: start });
  }, [editor, place]);
}

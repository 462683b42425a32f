// Under the editor: everything that is wrong in the project, with what to try. Its height is fixed, so typing never shifts the text.

import { CircleAlert, CircleCheck, TriangleAlert, Wrench } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Range } from "vscode-languageserver-protocol";
import { Callout } from "../ui/Callout.tsx";
import { Quoted } from "../ui/Quoted.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import { capitalised } from "../ui/words.ts";
import type { Editor } from "./editor/editor.ts";
import type { Example } from "./editor/examples.ts";
import { type OpenFile, spanOf } from "./editor/open-file.ts";
import { applyFix, type Trouble } from "./editor/problems.ts";
import { nameIn } from "./server/uris.ts";

const MOST_LISTED = 50;

interface InFile {
  editor: Editor;
  file: OpenFile;
}

export function ProblemList({ editor }: { editor: Editor }): JSX.Element {
  const shown = editor.shown.value;
  const files = editor.workspace.own.value.toSorted((one, other) => Number(other === shown) - Number(one === shown));
  const problems = problemsIn(files);
  const examples = files.flatMap((file) => file.examples.value.map((example) => ({ file, example })));
  const failed = examples.filter(({ example }) => example.passed === false);
  const passed = examples.filter(({ example }) => example.passed).length;
  const errors = problems.filter(({ problem }) => problem.isError).length;
  const isPaused = editor.connection.isPaused.value;
  const isChecked = editor.isChecked.value && !isPaused;
  const rows = [
    ...problems.map(({ file, problem }) => <ProblemRow editor={editor} file={file} problem={problem} />),
    ...failed.map(({ file, example }) => <FailureRow editor={editor} file={file} example={example} />),
  ];
  return (
    <Scroller label="Problems" class="problem-list">
      <div class="problem-counts row" role="status">
        {!isChecked && <span class="badge">{isPaused ? "Not checked" : "Checking…"}</span>}
        {isChecked && rows.length === 0 && (
          <span class="badge good">
            <CircleCheck /> No problems
          </span>
        )}
        <Count tone="bad" count={errors} one="error" many="errors" />
        <Count tone="warning" count={problems.length - errors} one="warning" many="warnings" />
        <Count tone="bad" count={failed.length} one="example fails" many="examples fail" />
        <Count tone="good" count={passed} one="example passes" many="examples pass" />
      </div>
      {isPaused && (
        <Callout>
          These rules are too much to check: something in them may be nested very deeply. Your work is safe, and
          checking starts again with your next change.
        </Callout>
      )}
      {rows.length > 0 ? <ul>{rows.slice(0, MOST_LISTED)}</ul> : !isPaused && <Tips />}
      {rows.length > MOST_LISTED && <p class="note">And {rows.length - MOST_LISTED} more.</p>}
    </Scroller>
  );
}

/** Errors come first. A problem that has no place is sent for the top of every file, and listed once. */
function problemsIn(files: OpenFile[]): { file: OpenFile; problem: Trouble }[] {
  const placeless = new Set<string>();
  return files
    .flatMap((file) => file.problems.value.map((problem) => ({ file, problem })))
    .filter(({ problem: { range, message } }) => {
      if (range.end.line > 0 || range.end.character > 0) return true;
      return !placeless.has(message) && placeless.add(message);
    })
    .sort((one, other) => Number(other.problem.isError) - Number(one.problem.isError));
}

function Count({ tone, count, one, many }: { tone: string; count: number; one: string; many: string }): JSX.Element {
  return <>{count > 0 && <span class={`badge ${tone}`}>{`${count} ${count === 1 ? one : many}`}</span>}</>;
}

function ProblemRow({ editor, file, problem }: InFile & { problem: Trouble }): JSX.Element {
  const [message = "", ...help] = problem.message.split("\n");
  const fix = async (title: string): Promise<void> => {
    editor.select(file, spanOf(file.doc, problem.range).from);
    await applyFix(editor.workspace, file, problem, title);
  };
  return (
    <Row editor={editor} file={file} range={problem.range} isError={problem.isError} message={message} help={help}>
      {problem.fixes.map((title) => (
        <button key={title} type="button" class="button small" onClick={() => fix(title)}>
          <Wrench />
          <span>
            <Quoted text={title} />
          </span>
        </button>
      ))}
      {problem.related.map(({ location: { uri, range }, message }) => (
        <button type="button" class="link note" onClick={() => editor.visit(uri, range)}>
          {nameIn(uri)}, line {range.start.line + 1}: <Quoted text={message} />
        </button>
      ))}
    </Row>
  );
}

function FailureRow({ editor, file, example }: InFile & { example: Example }): JSX.Element {
  const { range, title, reason } = example;
  const open = (): void => {
    editor.dialog.value = { kind: "example", example };
  };
  return (
    <Row
      editor={editor}
      file={file}
      range={{ start: range.start, end: range.start }}
      isError
      message={`The example “${title}” fails`}
      help={reason ? [reason] : []}
    >
      <button type="button" class="button small" onClick={open}>
        See how it came about
      </button>
    </Row>
  );
}

interface RowProps extends InFile {
  range: Range;
  isError: boolean;
  message: string;
  help: string[];
  children: ComponentChildren;
}

function Row({ editor, file, range, isError, message, help, children }: RowProps): JSX.Element {
  const go = (): void => {
    const { from, to } = spanOf(file.doc, range);
    editor.select(file, from, to);
  };
  return (
    <li>
      {isError ? <CircleAlert class="is-error" /> : <TriangleAlert class="is-warning" />}
      <div>
        <p>
          <Quoted text={capitalised(message)} />
        </p>
        {help.map((line) => (
          <p class="muted">
            <Quoted text={capitalised(line)} />
          </p>
        ))}
        <div class="row">{children}</div>
      </div>
      <button type="button" class="link" onClick={go}>
        {file === editor.shown.value ? "Line" : `${file.name}, line`} {range.start.line + 1}
      </button>
    </li>
  );
}

function Tips(): JSX.Element {
  return (
    <div class="editor-tips note">
      <p>Point at any name to see what it means, and where it comes from.</p>
      <p>
        <kbd>Ctrl</kbd> <kbd>Space</kbd> lists what you can write at the cursor. <kbd>Esc</kbd> and then <kbd>Tab</kbd>{" "}
        leaves the text.
      </p>
    </div>
  );
}

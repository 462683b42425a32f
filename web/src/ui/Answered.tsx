// Draws an answer: its progress, its problems, and its last good reply, marked if that is out of date.

import type { ComponentChildren, JSX } from "preact";
import type { Reply, RequestName } from "../engine/protocol.ts";
import { STOPPED } from "../engine/thread.ts";
import type { Answer } from "../engine/use-answer.ts";
import { Problems } from "./Problems.tsx";
import { Working } from "./Working.tsx";

interface Props<Name extends RequestName> {
  answer: Answer<Name>;
  children: (reply: Reply<Name>) => ComponentChildren;
}

export function Answered<Name extends RequestName>({ answer, children }: Props<Name>): JSX.Element {
  const { reply, problems, isStale, isBusy, retry } = answer;
  const wasStopped = problems.includes(STOPPED);
  return (
    <div class={isStale ? "stack is-stale" : "stack"} aria-busy={isBusy}>
      <Working work={answer} />
      {wasStopped && !isBusy && (
        <p class="row note">
          Stopped.
          <button type="button" class="button small" onClick={retry}>
            Try again
          </button>
        </p>
      )}
      {isStale && (
        <p class="row">
          <span class="badge warning">Out of date</span>
          <span class="note">This is the last result that worked.</span>
        </p>
      )}
      {reply && children(reply)}
      {!wasStopped && <Problems problems={problems} most={1} />}
    </div>
  );
}

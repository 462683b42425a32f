// Keeps the answer to a request up to date as the request or the rules change.

import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "./engine.ts";
import type { Problem, Progress, Reply, RequestName, RequestOf } from "./protocol.ts";
import { hasErrors } from "./protocol.ts";
import type { World } from "./session.ts";

/** Screens stay alive while hidden, and ask nothing until they are shown again. */
export const IsShown = createContext(true);

export interface Work {
  isBusy: boolean;
  progress?: Progress | undefined;
  stop: () => void;
}

export interface Answer<Name extends RequestName> extends Work {
  /** The last reply that had no errors. */
  reply?: Reply<Name> | undefined;
  /** Those of the latest reply. */
  problems: Problem[];
  /** The latest reply had errors, so `reply` is about earlier rules or an earlier request. */
  isStale: boolean;
  retry: () => void;
}

type State<Name extends RequestName> = Omit<Answer<Name>, "stop" | "retry">;

export function useAnswer<Name extends RequestName>(
  engine: Engine,
  world: World | undefined,
  request: (RequestOf<Name> & { request: Name }) | undefined,
): Answer<Name> {
  const isShown = useContext(IsShown);
  const [state, setState] = useState<State<Name>>({ problems: [], isStale: false, isBusy: request !== undefined });
  const [tries, setTries] = useState(0);
  const stopper = useRef<AbortController | undefined>(undefined);
  const answered = useRef<unknown[]>([]);
  const question = [JSON.stringify(request), world?.folder, world?.files, world?.fight, tries];

  useEffect(() => {
    if (!request || !isShown || question.every((part, at) => part === answered.current[at])) {
      setState((old) => (old.isBusy ? { ...old, isBusy: false } : old));
      return;
    }
    const outdated = new AbortController();
    const update = (change: (old: State<Name>) => State<Name>): void => {
      if (!outdated.signal.aborted) setState(change);
    };
    stopper.current = new AbortController();
    update((old) => ({ ...old, isBusy: true, progress: undefined }));
    const onProgress = (progress: Progress): void => update((old) => ({ ...old, progress }));
    const options = { stop: stopper.current.signal, outdated: outdated.signal, onProgress };
    void engine.ask<Name>(world, request, options).then((reply) => {
      if (!outdated.signal.aborted) answered.current = question;
      update((old) => settled(old, reply));
    });
    return () => outdated.abort();
  }, [...question, isShown]);

  return { ...state, stop: () => stopper.current?.abort(), retry: () => setTries(tries + 1) };
}

function settled<Name extends RequestName>(old: State<Name>, reply: Reply<Name>): State<Name> {
  const { problems } = reply;
  return hasErrors(problems)
    ? { reply: old.reply, problems, isStale: old.reply !== undefined, isBusy: false }
    : { reply, problems, isStale: false, isBusy: false };
}

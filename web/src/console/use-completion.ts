// Tab completes the word before the cursor, as in the terminal. Where it could be several, each Tab takes the next.

import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import { lookupEngine } from "../engine/engines.ts";
import { fightWorld } from "../fight/state.ts";

interface Offer {
  /** The line on either side of the word. */
  before: string;
  after: string;
  words: string[];
  /** What stands between them now. */
  word: string;
}

interface Completion {
  /** Empty once the line has been edited. */
  words: string[];
  taken: string | undefined;
  complete: () => Promise<void>;
  take: (word: string) => void;
}

export function useCompletion(
  input: RefObject<HTMLTextAreaElement | null>,
  text: string,
  setText: (text: string) => void,
): Completion {
  const [latest, setLatest] = useState<Offer>();
  const offer = latest && latest.before + latest.word + latest.after === text ? latest : undefined;
  const put = (next: Offer): void => {
    const box = input.current;
    if (!box) return;
    box.setRangeText(next.word, next.before.length, box.value.length - next.after.length, "end");
    box.focus();
    setText(box.value);
    setLatest(next.words.length > 1 ? next : undefined);
  };
  const complete = async (): Promise<void> => {
    if (offer) {
      const { words, word } = offer;
      return put({ ...offer, word: words[(words.indexOf(word) + 1) % words.length] ?? word });
    }
    const { value: line = "", selectionStart: at = 0 } = input.current ?? {};
    const request = { request: "complete", text: line.slice(0, at) } as const;
    const { word = "", completions: words = [] } = await lookupEngine.ask(fightWorld.peek(), request);
    if (words.length === 0 || input.current?.value !== line) return;
    const shared = words.reduce(sharedStart);
    const isLonger = words.length === 1 || shared.length > word.length;
    put({ before: line.slice(0, at - word.length), after: line.slice(at), words, word: isLonger ? shared : word });
  };
  return {
    words: offer?.words ?? [],
    taken: offer?.word,
    complete,
    take: (word) => offer && put({ ...offer, word, words: [] }),
  };
}

function sharedStart(one: string, other: string): string {
  return other.startsWith(one) ? one : sharedStart(one.slice(0, -1), other);
}

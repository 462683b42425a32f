// The games that a project can start from.

import { ArrowRight, Plus } from "lucide-preact";
import type { JSX } from "preact";
import type { GalleryExample, Game } from "../engine/protocol.ts";
import { begin } from "./begin.ts";

export function Games({ games, blank }: { games: Game[]; blank?: GalleryExample }): JSX.Element {
  return (
    <section class="stack" aria-labelledby="games">
      <h2 id="games">Pick a game</h2>
      <div class="games">
        {games.map(({ name, title, about, examples: [first] }) => (
          <button
            key={name}
            type="button"
            class="card choice"
            onClick={() => first && begin(`My ${title ?? name} rules`, first)}
          >
            <strong>
              {title ?? name} <ArrowRight />
            </strong>
            <span class="muted">{about}</span>
          </button>
        ))}
        {blank && (
          <button type="button" class="card choice blank" onClick={() => begin("My own game", blank)}>
            <strong>
              <Plus /> A game of your own
            </strong>
            <span class="muted">Start from one roll of two dice, and build the rest yourself.</span>
          </button>
        )}
      </div>
    </section>
  );
}

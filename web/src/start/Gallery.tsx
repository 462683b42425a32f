// Every game's examples, each of which opens as a project.

import type { JSX } from "preact";
import type { Game } from "../engine/protocol.ts";
import { begin } from "./begin.ts";

export function Gallery({ games }: { games: Game[] }): JSX.Element {
  return (
    <section class="stack" aria-labelledby="gallery">
      <h2 id="gallery">Or start from an example</h2>
      <div class="gallery">
        {games.flatMap(({ name, title, examples }) =>
          examples.map((example) => (
            <button
              key={`${name} ${example.title}`}
              type="button"
              class="card choice"
              onClick={() => begin(example.title, example)}
            >
              <strong>{example.title}</strong>
              <span class="note">{example.about}</span>
              <span class="badge">{title ?? name}</span>
            </button>
          )),
        )}
      </div>
    </section>
  );
}

// The first page: a game to start from, the gallery, and the projects in this browser.

import type { JSX } from "preact";
import { oddsEngine } from "../engine/engines.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { projects } from "../store/projects.ts";
import { Answered } from "../ui/Answered.tsx";
import { Gallery } from "./Gallery.tsx";
import { Games } from "./Games.tsx";
import { RecentProjects } from "./RecentProjects.tsx";
import { Welcome } from "./Welcome.tsx";
import "./start.css";

export function StartScreen(): JSX.Element {
  // This worker draws the first chart, so it may as well start now.
  const answer = useAnswer(oddsEngine, undefined, { request: "games" });
  return (
    <div class="start">
      <Welcome />
      {projects.value.length > 0 && <RecentProjects />}
      <Answered answer={answer}>
        {({ games = [], blank }) => {
          const fullestFirst = games.toSorted((one, other) => other.examples.length - one.examples.length);
          return (
            <>
              <Games games={fullestFirst} blank={blank} />
              <Gallery games={fullestFirst} />
            </>
          );
        }}
      </Answered>
    </div>
  );
}

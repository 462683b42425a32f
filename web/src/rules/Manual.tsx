// The manual, a section at a time.

import { ArrowRight } from "lucide-preact";
import { Marked } from "marked";
import type { JSX } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { IsShown } from "../engine/use-answer.ts";
import { Browser } from "./Browser.tsx";
import { linkedSection, readManual, type Section } from "./manual-pages.ts";
import { search } from "./search.ts";

export function Manual(): JSX.Element | null {
  const isShown = useContext(IsShown);
  const sections = useMemo(() => (isShown ? readManual() : []), [isShown]);
  const [query, setQuery] = useState("");
  const [picked, setPicked] = useState<string | undefined>(undefined);
  const shown = sections.find(({ key }) => key === picked) ?? sections[0];
  if (!shown) return null;
  const next = sections[sections.indexOf(shown) + 1];
  const found = search(
    sections,
    query,
    ({ title }) => title,
    ({ text }) => text,
  );
  const followLink = (event: MouseEvent): void => {
    const key = (event.target as Element).closest("button")?.value;
    if (key) setPicked(key);
  };
  return (
    <Browser
      searchLabel="Search the manual"
      query={query}
      onQuery={setQuery}
      items={found.map(({ key, page, title }) => ({ key, title, group: page }))}
      openGroups={[shown.page]}
      picked={picked}
      onPick={setPicked}
    >
      <article key={shown.key} class="manual stack">
        <h2>{shown.title}</h2>
        {/* biome-ignore lint/a11y: the clicks come from buttons inside, which the keyboard works too */}
        <div class="stack" onClick={followLink} dangerouslySetInnerHTML={{ __html: htmlOf(shown, sections) }} />
        {next && (
          <p>
            <button type="button" class="button" onClick={() => setPicked(next.key)}>
              {next.title}
              <ArrowRight />
            </button>
          </p>
        )}
      </article>
    </Browser>
  );
}

/** The text is our own, never a user's. A link out of the manual becomes plain words, and pictures are left out. */
function htmlOf(section: Section, all: Section[]): string {
  const markdown = new Marked({
    renderer: {
      link({ href, tokens }): string {
        const [words, target] = [this.parser.parseInline(tokens), linkedSection(all, section, href)];
        return target ? `<button type="button" class="link" value="${target.key}">${words}</button>` : words;
      },
      image: (): string => "",
    },
  });
  return markdown.parse(section.text, { async: false });
}

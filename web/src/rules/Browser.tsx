// A list that can be searched, beside whatever is picked from it. On a narrow screen, one or the other.

import { ArrowLeft } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface Item {
  key: string;
  group: string;
  title: string;
  note?: string;
}

interface Props {
  searchLabel: string;
  query: string;
  onQuery: (query: string) => void;
  items: Item[];
  /** The groups that start unfolded. While searching, all are. */
  openGroups: string[];
  picked: string | undefined;
  onPick: (key: string | undefined) => void;
  children: ComponentChildren;
}

export function Browser({
  searchLabel,
  query,
  onQuery,
  items,
  openGroups,
  picked,
  onPick,
  children,
}: Props): JSX.Element {
  const [detail, search] = [useRef<HTMLElement>(null), useRef<HTMLInputElement>(null)];
  const wasPicked = useRef(false);
  useLayoutEffect(() => {
    if (picked) detail.current?.focus();
    else if (wasPicked.current) {
      search.current?.focus();
      search.current?.select();
    }
    wasPicked.current = picked !== undefined;
  }, [picked]);
  // The list between the details and the search box may be hundreds of presses of Tab long.
  const backOnEscape = ({ key }: KeyboardEvent): void => {
    if (key === "Escape") onPick(undefined);
  };
  return (
    <div class={picked ? "browser has-pick" : "browser"}>
      <div class="browser-list stack tight">
        <input
          ref={search}
          class="input"
          type="search"
          aria-label={searchLabel}
          placeholder={searchLabel}
          value={query}
          onInput={(event) => onQuery(event.currentTarget.value)}
          onKeyDown={({ key }) => key === "Enter" && query !== "" && onPick(items[0]?.key)}
        />
        <div class="scroller">
          {[...Map.groupBy(items, ({ group }) => group)].map(([group, members]) => (
            <details key={group} open={query !== "" || openGroups.includes(group)}>
              <summary>
                {group} <span class="note">{members.length}</span>
              </summary>
              {members.map(({ key, title, note }) => (
                <button key={key} type="button" aria-current={key === picked} onClick={() => onPick(key)}>
                  {title}
                  {note && <span class="note">{note}</span>}
                </button>
              ))}
            </details>
          ))}
          {items.length === 0 && query && <p class="note">Nothing has all of those words.</p>}
        </div>
      </div>
      <section
        ref={detail}
        class="browser-detail card scroller"
        aria-label="Details"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it must take the focus for the arrow keys to scroll it
        tabIndex={0}
        onKeyDown={backOnEscape}
      >
        <button type="button" class="button quiet small browser-back" onClick={() => onPick(undefined)}>
          <ArrowLeft />
          Back to the list
        </button>
        {children}
      </section>
    </div>
  );
}

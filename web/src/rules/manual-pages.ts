// The manual: the project's own docs, cut into sections at their headings.

import { marked, type Token } from "marked";

const TEXTS = import.meta.glob<string>(
  ["../../../docs/{workbench,cookbook,language,data,odds,fight,repl,import,rhai}.md", "../../../rules/*/README.md"],
  { query: "?raw", import: "default", eager: true },
);
const FIRST = ["docs/workbench.md", "docs/cookbook.md", "docs/language.md"];

export interface Section {
  /** As a link from the top of the repository would name it: `docs/language.md#tables`. */
  key: string;
  page: string;
  title: string;
  text: string;
  /** The anchors of its smaller headings. */
  anchors: string[];
}

function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

function sectionsOf(path: string, text: string): Section[] {
  const sections: Section[] = [];
  const tokens: Token[] = marked.lexer(text);
  for (const token of tokens) {
    const heading = token.type === "heading" ? String(token.text).replaceAll("`", "") : undefined;
    if (heading !== undefined && token.type === "heading" && token.depth <= 2) {
      const page = sections[0]?.page ?? heading;
      const key = sections.length > 0 ? `${path}#${anchorOf(heading)}` : path;
      sections.push({ key, page, title: heading, text: "", anchors: [] });
    } else {
      const section = sections.at(-1);
      if (section) section.text += token.raw;
      if (heading) section?.anchors.push(`${path}#${anchorOf(heading)}`);
    }
  }
  return sections;
}

export function readManual(): Section[] {
  const pages = new Map(Object.entries(TEXTS).map(([path, text]) => [path.replaceAll("../", ""), text]));
  return [...new Set([...FIRST, ...pages.keys()])].flatMap((path) => sectionsOf(path, pages.get(path) ?? ""));
}

/** The section that a link in another leads to, if the manual has it. */
export function linkedSection(all: Section[], from: Section, href: string): Section | undefined {
  const { pathname, hash } = new URL(href, `manual:/${from.key}`);
  const key = pathname.slice(1) + hash;
  return all.find((section) => section.key === key || section.anchors.includes(key));
}

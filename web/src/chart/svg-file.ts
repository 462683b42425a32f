// Charts as one SVG file, in the light colours, with their titles and legends.

import { plot } from "@observablehq/plot";
import type { Drawing } from "./Chart.tsx";

const [WIDTH, MARGIN, LINE] = [760, 20, 22];

export function svgFile(drawings: Drawing[], notes: string[]): string {
  const file = element("svg", {
    "font-family": "Inter, system-ui, sans-serif",
    "font-size": 13,
    color: "var(--muted)",
  });
  file.append(element("rect", { width: "100%", height: "100%", fill: "var(--surface)" }));
  let y = MARGIN;
  const write = (words: string, x: number, more: object = {}): void => {
    y += LINE;
    const line = element("text", { x, y: y - 6, fill: "var(--text)", ...more });
    // XML has no way to write these characters.
    line.textContent = words.replace(/\p{Cc}/gu, " ");
    file.append(line);
  };
  for (const { title, legend, options } of drawings) {
    write(title, MARGIN, { "font-weight": 600, "font-size": 15 });
    for (const { label, colour } of legend) {
      file.append(element("rect", { x: MARGIN, y: y + 6, width: 10, height: 10, rx: 3, fill: colour }));
      write(label, MARGIN + 16);
    }
    const picture = plot({ width: WIDTH, style: { fontSize: "12px" }, ...options(WIDTH) });
    picture.setAttribute("x", String(MARGIN));
    picture.setAttribute("y", String(y));
    file.append(picture);
    y += Number(picture.getAttribute("height"));
  }
  for (const note of notes) write(note, MARGIN, { fill: "var(--muted)", "font-size": 12 });
  file.setAttribute("viewBox", `0 0 ${WIDTH + 2 * MARGIN} ${y + MARGIN}`);
  resolveColours(file);
  return new XMLSerializer().serializeToString(file);
}

function element(name: string, attributes: object): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

/** The page's named colours mean nothing outside it. */
function resolveColours(file: SVGElement): void {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.colorScheme = "light";
  for (const shape of [file, ...file.querySelectorAll("*")]) {
    for (const name of ["fill", "stroke", "color"]) {
      const colour = shape.getAttribute(name);
      if (!colour?.startsWith("var(")) continue;
      probe.style.color = colour;
      shape.setAttribute(name, getComputedStyle(probe).color);
    }
  }
  probe.remove();
}

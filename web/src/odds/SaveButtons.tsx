// Saves the charts as a picture, or all the chances for a spreadsheet.

import { Download } from "lucide-preact";
import type { JSX } from "preact";
import type { Drawing } from "../chart/Chart.tsx";
import { svgFile } from "../chart/svg-file.ts";
import { download } from "../ui/download.ts";

interface Props {
  drawings: Drawing[];
  notes: string[];
  csv: () => string;
}

export function SaveButtons({ drawings, notes, csv }: Props): JSX.Element {
  return (
    <div class="row">
      <button
        type="button"
        class="button quiet small"
        title="Save as a picture"
        onClick={() => download("odds.svg", svgFile(drawings, notes), "image/svg+xml")}
      >
        <Download />
        Picture (SVG)
      </button>
      <button
        type="button"
        class="button quiet small"
        title="Save for a spreadsheet"
        onClick={() => download("odds.csv", csv(), "text/csv")}
      >
        <Download />
        Table (CSV)
      </button>
    </div>
  );
}

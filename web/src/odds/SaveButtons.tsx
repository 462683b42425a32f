// Saves the charts as a picture, or all the chances for a spreadsheet.

import { Download } from "lucide-preact";
import type { JSX } from "preact";
import type { Drawing } from "../chart/Chart.tsx";
import { svgFile } from "../chart/svg-file.ts";
import { oddsEngine } from "../engine/engines.ts";
import { errorsIn, type Reply, type RequestOf } from "../engine/protocol.ts";
import { rules } from "../store/current.ts";
import { download } from "../ui/download.ts";
import { notify } from "../ui/notices.tsx";

interface Props {
  drawings: Drawing[];
  notes: string[];
  request: RequestOf<"odds">;
  reply: Reply<"odds">;
}

export function SaveButtons({ drawings, notes, request, reply: { runs, seed } }: Props): JSX.Element {
  const saveTable = async (): Promise<void> => {
    // An estimate is rolled again from its seed, so that the file has the figures that are on the screen.
    const again = runs === undefined ? request : { ...request, or_sim: false, sim: { runs, seed } };
    const { text, problems } = await oddsEngine.ask(rules.peek(), { ...again, csv: true });
    const [error] = errorsIn(problems);
    if (error) notify(`The table can't be saved: ${error.message}`);
    else download("odds.csv", text, "text/csv");
  };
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
      <button type="button" class="button quiet small" title="Save for a spreadsheet" onClick={saveTable}>
        <Download />
        Table (CSV)
      </button>
    </div>
  );
}

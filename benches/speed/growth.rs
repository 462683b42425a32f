//! Whether loading grows in step with a pack.

use crate::measure::{attempt, heading, houserule, in_process, median_seconds, milliseconds, row};

const BASE: &str = "kind quality
record Tool { power: dice = d6; weight = 1; qualities: [quality] = [] }
procedure swing(tool: Tool) { step power = (roll tool.power).total }
quality Plain(x) { on swing.power { power += x } }
";

fn rules(count: usize) -> (&'static str, String) {
    let rule = |n: usize| {
        format!(
            "## Number {n}.\nquality Rule{n} {{\n  on swing.power when tool.weight > {n} {{ power += {n} }}\n}}\n"
        )
    };
    ("more.rules", (0..count).map(rule).collect())
}

fn entries(count: usize) -> (&'static str, String) {
    let entry = |n: usize| {
        format!("  Tool {n}: {{ power: 1d10+{n}, weight: {n}, qualities: [Plain ({n})] }}\n")
    };
    (
        "more.yaml",
        std::iter::once("Tool:\n".to_owned())
            .chain((0..count).map(entry))
            .collect(),
    )
}

pub fn run() {
    heading(&["Loading", "Time", "Memory"]);
    for (what, make) in [("rules", rules as fn(usize) -> _), ("entries", entries)] {
        for count in [1_000, 10_000] {
            let (folder, (name, text)) = (
                tempfile::tempdir().expect("a temporary folder"),
                make(count),
            );
            for (name, text) in [("base.rules", BASE), (name, &text)] {
                std::fs::write(folder.path().join(name), text).expect("the pack is written");
            }
            let pack = folder.path().to_string_lossy();
            let seconds = median_seconds(7, &mut houserule(&["check", &pack]));
            let megabytes =
                attempt(&mut in_process(&pack, "swing(Tool()).power")).number("megabytes");
            row(&[
                format!("{count} {what}"),
                milliseconds(seconds),
                format!("{megabytes:.0} MB"),
            ]);
        }
    }
}

//! Best play, with `pig` beside the model checker Storm.

use std::process::Command;

use serde_json::Value;

use crate::measure::{Timed, heading, houserule, in_turns, median, milliseconds, row};

const CHOICES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/choices.rules");
const STORM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/storm_pig.py");
const RUNS: usize = 21;

/// A name, a program, its flag, and its mean under best play.
const CASES: [(&str, &str, &str, f64); 4] = [
    ("salvo", "salvo().damage", "--highest", 333064.0 / 59049.0),
    (
        "pig turn",
        "pig_turn(1000).banked",
        "--highest",
        8.141794894,
    ),
    ("pig", "pig().turns", "--lowest", 12.545232352),
    (
        "five alike",
        "five_alike().won",
        "--highest",
        347897.0 / 7558272.0,
    ),
];

/// The median time of the processes, having checked the mean that each prints at a JSON pointer.
fn seconds(runs: &[Timed], pointer: &str, mean: f64) -> f64 {
    for run in runs {
        let printed: Value = serde_json::from_str(&run.output).expect("JSON");
        let found = printed.pointer(pointer).and_then(Value::as_f64);
        assert!(
            found.is_some_and(|found| (found - mean).abs() < 1e-8),
            "expected {mean}, not {found:?}"
        );
    }
    median(runs.iter().map(|run| run.seconds))
}

pub fn run() {
    heading(&["Workload", "Process", "Storm", "Ratio", "Storm in process"]);
    for (name, program, flag, mean) in CASES {
        let mut commands = vec![houserule(&["odds", "-p", CHOICES, "--json", flag, program])];
        if name == "pig" {
            let python = std::env::var("PYTHON").expect("run benches/run, which sets PYTHON");
            commands.push(Command::new(python));
            commands[1].arg(STORM);
        }
        let runs = in_turns(RUNS, &mut commands);
        let own = seconds(&runs[0], "/results/0/mean", mean);
        let peer = runs.get(1).map(|runs| {
            let theirs = seconds(runs, "/mean", mean);
            let solving = median(runs.iter().map(|run| run.number("seconds")));
            [
                milliseconds(theirs),
                format!("{:.1}×", theirs / own),
                milliseconds(solving),
            ]
        });
        row(&[
            &[name.into(), milliseconds(own)],
            &peer.unwrap_or_default()[..],
        ]
        .concat());
    }
}

//! Questions whose obvious wording has a great many states: lists, sorting, pools and squads.

use std::process::Command;
use std::time::Instant;

use houserule::{Disk, Engine};
use serde_json::{Value, json};

use crate::measure::{heading, in_turns, median, milliseconds, peak_megabytes, row};
use crate::odds::peer;

pub const HARD_ONCE: &str = "hard-once";
const RUNS: usize = 11;

fn questions() -> Vec<Value> {
    serde_yaml::from_str(include_str!("../hard/questions.yaml")).expect("a list of questions")
}

/// Prints the time from the program's text to its odds, with the pack loaded. Beside Icepool they are exact fractions.
pub fn solve_once(name: &str) {
    let question = questions()
        .into_iter()
        .find(|it| it["name"] == name)
        .expect("a question's name");
    let mut loader = Engine::loader();
    if let Some(pack) = question["pack"].as_str() {
        loader =
            loader.pack(&pack.replace("./", concat!(env!("CARGO_MANIFEST_DIR"), "/benches/hard/")));
    }
    let engine = loader.load_from(&Disk).expect("the pack loads");
    let (program, start) = (
        question["program"].as_str().expect("a program"),
        Instant::now(),
    );
    let odds = match question["icepool"] == true {
        true => engine.exact_odds(program),
        false => engine.odds(program),
    };
    let (seconds, mean) = (
        start.elapsed().as_secs_f64(),
        odds.expect("the program is solved").mean(),
    );
    println!(
        "{}",
        json!({ "seconds": seconds, "mean": mean, "megabytes": peak_megabytes() })
    );
}

pub fn run() {
    heading(&["Question", "In process", "Memory", "Icepool", "Ratio"]);
    for question in questions() {
        let name = question["name"].as_str().expect("a name");
        let mean = question["mean"].as_f64().expect("a mean");
        let mut own = Command::new(std::env::current_exe().expect("the benchmark has a path"));
        own.args([HARD_ONCE, name]);
        let mut commands = vec![own];
        commands.extend((question["icepool"] == true).then(|| peer("icepool", name)));
        let runs = in_turns(RUNS, &mut commands);
        // Icepool follows an explosion only six deep.
        for (runs, margin) in runs.iter().zip([1e-8, 1e-6]) {
            for run in runs {
                assert!(
                    (run.number("mean") - mean).abs() < margin,
                    "{name}: expected {mean}: {}",
                    run.output
                );
            }
        }
        let middle = |side: usize, field| median(runs[side].iter().map(|run| run.number(field)));
        let seconds = middle(0, "seconds");
        let mut cells = vec![
            name.into(),
            milliseconds(seconds),
            format!("{:.0} MB", middle(0, "megabytes")),
        ];
        cells.extend(match runs.len() {
            1 => Default::default(),
            _ => [
                milliseconds(middle(1, "seconds")),
                format!("{:.1}×", middle(1, "seconds") / seconds),
            ],
        });
        row(&cells);
    }
}

//! Exact odds beside Icepool and dyce.

use std::process::Command;

use crate::measure::{
    Timed, WORKLOADS, heading, houserule, in_process, in_turns, median, milliseconds, row, succeed,
};

const RUNS: usize = 21;

/// A name, a program, its mean, and whether dyce has a program for it.
const CASES: [(&str, &str, f64, bool); 8] = [
    ("4d6kh3", "4d6kh3", 12.244598765, true),
    ("100d6", "100d6", 350.0, true),
    ("1000d6", "1000d6", 3500.0, false),
    ("50d10kh25", "50d10kh25", 198.357842681, false),
    ("explode", "20d10!!kh5", 57.382116745, false),
    (
        "attack",
        "attack(HeavyBolter, Fighter()).damage",
        12.7781,
        true,
    ),
    ("volley", "volley().slain", 4.931996613, true),
    ("kill", "kill(Fighter()).rounds", 4.082227023, false),
];
const DUEL: &str = "duel(Fighter(health: 20), Fighter(health: 20)).first_wins";

pub fn peer(library: &str, workload: &str) -> Command {
    let mut command =
        Command::new(std::env::var("PYTHON").expect("run benches/run, which sets PYTHON"));
    command.args([
        concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers.py"),
        library,
        workload,
    ]);
    command
}

/// The median time that the runs report, having checked their answers.
fn own_seconds(runs: &[Timed], mean: f64) -> f64 {
    runs.iter().for_each(|run| {
        assert!(
            (run.number("mean") - mean).abs() < 1e-8,
            "expected {mean}: {}",
            run.output
        )
    });
    median(runs.iter().map(|run| run.number("seconds")))
}

pub fn run() {
    heading(&[
        "Workload",
        "Process",
        "Icepool",
        "Ratio",
        "In process",
        "Icepool",
        "Ratio",
        "dyce",
        "Ratio",
    ]);
    let mut ratios = Vec::new();
    for (name, program, mean, has_dyce) in CASES {
        let mut commands = vec![
            houserule(&["odds", "-p", WORKLOADS, "--exact", program]),
            peer("icepool", name),
            in_process(WORKLOADS, program),
        ];
        commands.extend(has_dyce.then(|| peer("dyce", name)));
        let runs = in_turns(RUNS, &mut commands);
        let [process, their_process] =
            [0, 1].map(|at| median(runs[at].iter().map(|run| run.seconds)));
        let own = own_seconds(&runs[2], mean);
        let beside =
            |ours: f64, theirs: f64| [milliseconds(theirs), format!("{:.1}×", theirs / ours)];
        let mut cells = vec![name.into(), milliseconds(process)];
        cells.extend(beside(process, their_process));
        cells.push(milliseconds(own));
        cells.extend(beside(own, own_seconds(&runs[1], mean)));
        cells.extend(
            runs.get(3)
                .map(|dyce| beside(own, own_seconds(dyce, mean)))
                .unwrap_or_default(),
        );
        row(&cells);
        ratios.push(their_process / process);
    }
    let geometric_mean =
        (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("\nWhole process, geometric mean of the ratios: {geometric_mean:.1}×");

    let duel = [(); 3].map(|()| succeed(&mut in_process(WORKLOADS, DUEL)));
    let sampled = succeed(&mut houserule(&[
        "sim", "-p", WORKLOADS, "-n", "2000000", "--seed", "1", "--json", DUEL,
    ]));
    let sampled =
        serde_json::from_str::<serde_json::Value>(&sampled.output).expect("JSON")["results"][0]
            ["mean"]
            .as_f64()
            .expect("a mean");
    let mean = duel[0].number("mean");
    assert!(
        (mean - sampled).abs() < 4.0 * (0.25 / 2e6_f64).sqrt(),
        "the duel's odds are {mean}, but its sample gives {sampled}"
    );
    println!(
        "duel: {} in process; {mean:.6} exactly, {sampled:.6} in 2,000,000 runs",
        milliseconds(own_seconds(&duel, mean))
    );
}

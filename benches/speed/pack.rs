//! The largest shipped pack: starting up, and odds and sampling for every weapon.

use crate::measure::{attempt, heading, houserule, in_process, median_seconds, milliseconds, row};

const PACK: &str = "dark-heresy";
const ACTIONS: [&str; 10] = [
    "StandardAttack",
    "CalledShot",
    "SemiAutoBurst",
    "FullAutoBurst",
    "SuppressingFire",
    "AllOutAttack",
    "Charge",
    "SwiftAttack",
    "LightningAttack",
    "PassingBlow",
];
const SAMPLED: u64 = 500_000;

fn weapons() -> Vec<String> {
    let folder = std::fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/rules/dark-heresy/equipment"
    ))
    .expect("the pack's folder");
    let texts = folder
        .flatten()
        .filter_map(|file| std::fs::read_to_string(file.path()).ok());
    let documents = texts.filter_map(|text| serde_yaml::from_str::<serde_yaml::Value>(&text).ok());
    let listed = documents
        .filter_map(|document| document.get("Weapon")?.as_mapping().cloned())
        .flatten();
    listed
        .filter_map(|(name, _)| Some(format!("Weapon.\"{}\"", name.as_str()?)))
        .collect()
}

/// What each weapon is asked, with each action that it allows.
fn calls() -> Vec<String> {
    let engine = houserule::Engine::loader()
        .pack(PACK)
        .load()
        .expect("the pack loads");
    let all = weapons()
        .into_iter()
        .flat_map(|weapon| ACTIONS.map(|action| format!("Acolyte, {weapon}, Guardsman, {action}")));
    let is_allowed = |call: &String| {
        engine
            .odds(&format!("attack({call}).allowed"))
            .is_ok_and(|odds| odds.mean() > Some(0.5))
    };
    all.filter(is_allowed).collect()
}

/// The median and the two worst of some measure, with the call that was worst.
fn summarise(what: &str, calls: &[String], show: fn(f64) -> String, measure: impl Fn(&str) -> f64) {
    let mut found: Vec<(f64, &String)> = calls.iter().map(|call| (measure(call), call)).collect();
    found.sort_by(|first, second| first.0.total_cmp(&second.0));
    let (worst, call) = found[found.len() - 1];
    row(&[
        what.into(),
        show(found[found.len() / 2].0),
        show(found[found.len() - 2].0),
        show(worst),
        call.replace("Weapon.", "").replace('"', ""),
    ]);
}

/// The best of two, since a single process can be held up. A refusal is timed too, and shown.
fn seconds(arguments: &[&str]) -> f64 {
    let runs = [(); 2].map(|()| attempt(&mut houserule(arguments)));
    if !runs[0].succeeded {
        println!(
            "{}: {}",
            arguments[arguments.len() - 1],
            runs[0].output.lines().next().unwrap_or("")
        );
    }
    runs[0].seconds.min(runs[1].seconds)
}

pub fn run() {
    let shot = "attack(Acolyte, Boltgun, Guardsman)";
    println!(
        "A roll with no pack: {}",
        milliseconds(median_seconds(51, &mut houserule(&["roll", "d6"])))
    );
    let start_up = median_seconds(51, &mut houserule(&["roll", "-p", PACK, shot]));
    println!(
        "A roll of an attack with {PACK}: {}\n",
        milliseconds(start_up)
    );

    let calls = calls();
    heading(&[
        &format!("{} weapons and actions", calls.len()),
        "Median",
        "Next to worst",
        "Worst",
        "Worst case",
    ]);
    let damage = |call: &str| format!("attack({call}).damage");
    summarise("Odds of the damage", &calls, milliseconds, |call| {
        seconds(&["odds", "-p", PACK, "--exact", &damage(call)])
    });
    summarise(
        "Its memory",
        &calls,
        |megabytes| format!("{megabytes:.0} MB"),
        |call| attempt(&mut in_process(PACK, &damage(call))).number("megabytes"),
    );
    let kill = |call: &str| format!("attacks_to_kill({call}).attacks");
    summarise(
        "Odds of the attacks to kill",
        &calls,
        milliseconds,
        |call| seconds(&["odds", "-p", PACK, "--exact", &kill(call)]),
    );
    summarise(
        "Sampling, one thread",
        &calls,
        |each| format!("{:.1} million a second", 1e-6 / each),
        |call| {
            seconds(&[
                "sim",
                "-p",
                PACK,
                "-n",
                &SAMPLED.to_string(),
                "--seed",
                "1",
                "--threads",
                "1",
                &damage(call),
            ]) / SAMPLED as f64
        },
    );
}

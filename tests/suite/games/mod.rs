//! The shipped games against their rules: the calls that scripts rely on, whole charts, exact odds, and every weapon.

mod astartes;
mod at_the_table;
mod bursts;
mod classic_40k;
mod dark_heresy_shown;
mod fifth_edition;
mod focus_panic;
mod settings;
mod table;
mod void_combat;

use std::fs::read_to_string;

use houserule::{Draw, Engine};
use serde_json::Value as Json;

use crate::support::{entries, houserule, roll_on, root};

fn load(pack: &str) -> Engine {
    Engine::loader().pack(pack).load().unwrap()
}

fn load_with(pack: &str, setting: &str, value: &str) -> Engine {
    let loader = Engine::loader().pack(pack).set(setting, value);
    loader.load().unwrap()
}

#[track_caller]
fn value(engine: &Engine, program: &str, dice: &[i64]) -> Json {
    roll_on(engine, program, dice)["value"].take()
}

/// Runs a program from a seed, and wants no error and no warning, such as a clash.
#[track_caller]
fn run_clean(engine: &Engine, program: &str, seed: u64) -> Json {
    let rolled = engine.roll(program, Draw::Seed(seed));
    let rolled = rolled.unwrap_or_else(|problems| panic!("{program}\n{problems:?}"));
    let problems = rolled.problems();
    assert!(problems.is_empty(), "{program}\n{problems:?}");
    serde_json::from_str::<Json>(&rolled.to_json()).unwrap()["value"].take()
}

/// Each program is a condition, and holds with exactly this chance.
#[track_caller]
fn assert_chances(pack: &str, cases: &[(&str, &str)]) {
    let mut args = vec!["odds", "-p", pack, "--exact", "--json"];
    args.extend(cases.iter().map(|(program, _)| *program));
    let report = houserule(&args).json();
    assert_eq!(report["problems"], Json::Array(Vec::new()));
    for (index, (program, chance)) in cases.iter().enumerate() {
        let mut outcomes = report["results"][index]["outcomes"]
            .as_array()
            .unwrap()
            .iter();
        let holds = outcomes.find(|outcome| outcome["value"] == true);
        let found = holds.map_or("0", |outcome| outcome["exact"].as_str().unwrap());
        assert_eq!(found.trim_end_matches("/1"), *chance, "{program}");
    }
}

/// Every entry of a record in a pack, as a program names it.
fn entry_names(pack: &str, record: &str) -> Vec<String> {
    let text = read_to_string(root().join("rules").join(pack).join("profiles.yaml")).unwrap();
    let data: serde_yaml::Value = serde_yaml::from_str(&text).unwrap();
    let names = data[record].as_mapping().unwrap().keys();
    names
        .map(|name| format!("{record}.\"{}\"", name.as_str().unwrap()))
        .collect()
}

/// Every rule of a kind in a pack, as a program names it. `rated` gives those that need a rating.
fn rule_names(pack: &str, kind: &str, rated: &[&str]) -> Vec<String> {
    let files = entries(&root().join("rules").join(pack)).into_iter();
    let text: String = files
        .filter(|path| path.extension().is_some_and(|ending| ending == "rules"))
        .map(|path| read_to_string(path).unwrap())
        .collect();
    let heads = text
        .lines()
        .filter_map(|line| line.strip_prefix(kind)?.strip_prefix(' '));
    let names: Vec<String> = heads
        .map(|head| {
            let printed = head.split(['(', '{']).next().unwrap();
            let name: String = printed.chars().filter(|c| c.is_alphanumeric()).collect();
            let with_rating = rated
                .iter()
                .find(|rule| rule.split('(').next() == Some(&name));
            with_rating.map_or(name.clone(), |rule| rule.to_string())
        })
        .collect();
    assert!(!names.is_empty(), "{pack} has no {kind}");
    names
}

fn pairs(names: &[String]) -> impl Iterator<Item = (&String, &String)> {
    let numbered = names.iter().enumerate();
    numbered.flat_map(|(index, first)| names[index + 1..].iter().map(move |second| (first, second)))
}

//! Seeded properties of the whole pipeline.

use houserule::Draw;
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::{self, codes};

const WORKLOADS: &str = include_str!("../../benches/workloads.rules");

/// Errors that only running can find; any other from a checked program is a fault of the checker's.
const RUN_ERRORS: [&str; 7] = [
    "bad-dice",
    "divide-by-zero",
    "limit",
    "no-row",
    "none-value",
    "out-of-range",
    "overflow",
];

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

/// Sound rules with a few of their words or signs put in place of others.
fn garbled_rules() -> impl Strategy<Value = String> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let pieces: Vec<&[u8]> = WORKLOADS
        .as_bytes()
        .chunk_by(|a, b| is_word(a) && is_word(b))
        .collect();
    let words: Vec<usize> = (0..pieces.len())
        .filter(|&at| is_word(&pieces[at][0]))
        .collect();
    prop::collection::vec((any::<Index>(), any::<Index>(), 0..4), 1..3).prop_map(move |swaps| {
        let mut garbled = pieces.clone();
        for (to, from, sort) in swaps {
            let place = |index: Index| {
                if sort == 0 {
                    index.index(pieces.len())
                } else {
                    *index.get(&words)
                }
            };
            garbled[place(to)] = pieces[place(from)];
        }
        String::from_utf8(garbled.concat()).unwrap()
    })
}

#[test]
fn garbled_rules_are_refused_or_run_without_a_type_error() {
    let ran = std::cell::Cell::new(0);
    let check = |rules: String| {
        match support::load(&rules) {
            Err(problems) => prop_assert!(problems.to_string().contains("error[")),
            Ok(engine) => {
                ran.set(ran.get() + 1);
                for program in ["attack(HeavyBolter, Fighter())", "volley(3)"] {
                    let problems = engine.roll(program, Draw::Seed(1)).err();
                    // The garbling may have renamed what the program calls.
                    let of_run = problems
                        .iter()
                        .flat_map(|problems| problems.iter())
                        .filter(|problem| problem.file() != Some("program"));
                    for problem in of_run.filter(|problem| problem.is_error()) {
                        prop_assert!(
                            RUN_ERRORS.contains(&problem.code()),
                            "{}",
                            problem.message()
                        );
                    }
                }
            }
        }
        Ok(())
    };
    runner(300).run(&garbled_rules(), check).unwrap();
    assert!(ran.get() >= 10, "only {} loaded", ran.get());
}

#[test]
fn the_order_of_a_weapons_qualities_never_changes_a_run() {
    let engine = support::engine("use dark-heresy");
    let qualities = vec![
        "Tearing",
        "Proven(3)",
        "Primitive(7)",
        "Vengeful(9)",
        "RazorSharp",
        "Melta",
        "Lance",
        "Storm",
        "TwinLinked",
        "Concussive(1)",
        "Corrosive",
        "Toxic(2)",
        "Shocking",
        "Flame",
        "Graviton",
        "Unreliable",
        "Overheats",
        "Snare(1)",
    ];
    let two_orders = subsequence(qualities, 2..7)
        .prop_flat_map(|listed| (Just(listed.clone()), Just(listed).prop_shuffle()));
    let check = |((listed, shuffled), seed): ((Vec<&str>, Vec<&str>), u64)| {
        let [first, second] = [listed, shuffled].map(|order| {
            let program = format!(
                "attack(Acolyte(bs: 80), Autogun(qualities: [{}]), Guardsman, SemiAutoBurst)",
                order.join(", ")
            );
            let rolled = engine.roll(&program, Draw::Seed(seed)).unwrap();
            assert_eq!(codes(&rolled.problems()), [""; 0]);
            rolled.to_string()
        });
        prop_assert_eq!(first, second);
        Ok(())
    };
    runner(25).run(&(two_orders, any::<u64>()), check).unwrap();
}

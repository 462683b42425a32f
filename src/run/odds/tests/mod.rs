//! Optimised odds and sampling against plain enumeration of the code that `roll` runs.

mod generate;
mod plain;
mod play;
mod possible_rules;
mod rearranged;
mod sampling;

use std::collections::BTreeMap;

use dashu_int::UBig;

use self::generate::{Generator, Spelling};
use super::{Options, solve};
use crate::base::limits::ODDS_STATES;
use crate::base::{Code, Fault};
use crate::compile::lower::{Mode, Outputs, lower};
use crate::compile::opt::{Pausing, assemble};
use crate::compile::query::{Part, Query};
use crate::dice::{Faces, explore};
use crate::engine::Engine;
use crate::model::Value;
use crate::run::eval::{Machine, Warnings};
use crate::run::sim::Simulation;
use crate::run::sliced_program::as_tallied;

thread_local! {
    /// How many loops have been solved a step at a time.
    pub static STEPWISE_LOOPS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

const MOST_PATHS: usize = 400;
const RUNS: u64 = 200;

/// Within five standard errors, since thousands of counts are judged.
#[track_caller]
fn assert_count_fits(count: u64, runs: u64, p: f64, what: &str) {
    let expected = runs as f64 * p;
    assert!(
        (count as f64 - expected).abs() <= 5.0 * (expected * (1.0 - p)).sqrt() + 5.0,
        "{what}: {count} of {runs}, at {p}"
    );
}

type Enumerated = Result<BTreeMap<Value, UBig>, Code>;

/// The weight of each value, where `given` holds.
fn enumerate(query: Query<'_>) -> Result<BTreeMap<Value, UBig>, Fault> {
    let lowered = lower(query, Mode::Explained, Outputs::ForTally(Part::Whole));
    let (executable, _) = assemble(lowered.unit, true, Pausing::Never);
    let mut machine = Machine::new(
        &executable,
        Faces::default(),
        Warnings::default(),
        query.monitor,
    );
    let found = explore(0.0, MOST_PATHS, |faces| {
        machine.refuel();
        std::mem::swap(faces, &mut machine.faces);
        let outputs = machine.call(&executable.routines[0], &[]);
        std::mem::swap(faces, &mut machine.faces);
        outputs.map(|outputs| {
            (outputs[0] != 0)
                .then(|| as_tallied(query.book, machine.store.decode(&outputs[2..], &lowered.ty)))
        })
    })?;
    Ok(found
        .outcomes
        .into_iter()
        .filter_map(|(value, weight)| Some((value?, weight)))
        .collect())
}

/// Returns whether the program had few enough paths, and more than one result or an error.
fn agrees(query: Query<'_>, enumerated: &Enumerated, seed: u64, text: &str) -> bool {
    let weights = match enumerated {
        Ok(weights) => weights,
        Err(Code::StateLimit | Code::Overflow) => return false,
        Err(code) if is_refusal(*code) => return is_refused_alike(query, seed, text),
        Err(code) => panic!("seed {seed}: {code:?}\n{text}"),
    };
    let [exact, float] = [true, false].map(|exact| {
        solve(
            query,
            Part::Whole,
            Options {
                exact,
                most_states: ODDS_STATES,
            },
        )
    });
    if weights.is_empty() {
        assert_eq!(
            exact.unwrap_err().code,
            Code::ImpossibleGiven,
            "seed {seed}\n{text}"
        );
        return false;
    }
    let [exact, float] = [exact, float]
        .map(|odds| odds.unwrap_or_else(|fault| panic!("seed {seed}: {fault:?}\n{text}")));
    let whole: UBig = weights.values().sum();
    let values: Vec<&Value> = exact.outcomes.iter().map(|(value, _)| value).collect();
    assert_eq!(
        values,
        weights.keys().collect::<Vec<_>>(),
        "seed {seed}\n{text}"
    );
    assert_eq!(
        (exact.unresolved, float.outcomes.len()),
        (0.0, values.len()),
        "seed {seed}\n{text}"
    );
    assert!(
        (float
            .outcomes
            .iter()
            .map(|(_, chance)| chance.p)
            .sum::<f64>()
            - 1.0)
            .abs()
            < 1e-12,
        "seed {seed}\n{text}"
    );

    let simulation = Simulation::new(query);
    let mut sampler = simulation.sampler();
    sampler.run_chunk(seed, 0, RUNS).unwrap();
    let counts = sampler.finish().counts;
    let runs = counts.values().sum::<u64>();
    assert!(
        counts.keys().all(|value| weights.contains_key(value)),
        "seed {seed}\n{text}"
    );
    for ((value, chance), (_, rough)) in exact.outcomes.iter().zip(&float.outcomes) {
        let (numerator, denominator) = chance.exact.as_ref().unwrap();
        assert_eq!(
            numerator * &whole,
            denominator * &weights[value],
            "seed {seed}, {value:?}\n{text}"
        );
        assert!(
            (chance.p - rough.p).abs() < 1e-12,
            "seed {seed}, {value:?}\n{text}"
        );
        assert_count_fits(
            counts.get(value).copied().unwrap_or(0),
            runs,
            chance.p,
            &format!("seed {seed}, {value:?}"),
        );
    }
    weights.len() > 1
}

/// Whether a record was used after something else had taken its place.
fn is_refusal(code: Code) -> bool {
    matches!(code, Code::ListChanged | Code::RecordGone)
}

/// Slicing never removes the check that a list has changed, so `odds` must fail too, and `sim` if it gets there.
fn is_refused_alike(query: Query<'_>, seed: u64, text: &str) -> bool {
    let options = Options {
        exact: false,
        most_states: ODDS_STATES,
    };
    let solved = solve(query, Part::Whole, options).err();
    let sampled = Simulation::new(query)
        .sampler()
        .run_chunk(seed, 0, RUNS)
        .err();
    let codes = [solved, sampled].map(|fault| fault.map(|fault| fault.code));
    assert!(
        codes[0].is_some_and(is_refusal) && codes[1].is_none_or(is_refusal),
        "seed {seed}: {codes:?}\n{text}"
    );
    true
}

/// Compares the three drivers on one spelling of a seed's program, and the two spellings with each other.
fn is_telling(engine: &Engine, seed: u64) -> bool {
    let mut texts =
        [Spelling::Plain, Spelling::Roundabout].map(|spelling| Generator::program(seed, spelling));
    if !seed.is_multiple_of(4) {
        texts.reverse();
    }
    let [text, other] = &texts;
    let prepare = |text: &str| {
        let prepared = engine.prepare(text);
        prepared.unwrap_or_else(|problems| panic!("seed {seed}: {problems}\n{text}"))
    };
    let prepared = prepare(text);
    let enumerated = enumerate(prepared.query()).map_err(|fault| fault.code);
    if let (Ok(weights), true) = (&enumerated, text != other) {
        // A Rhai block takes up all its records at once, so it can be refused where rule text never gets to one.
        match enumerate(prepare(other).query()) {
            Ok(others) => assert!(
                *weights == others,
                "seed {seed}: these differ\n{text}\n-----{other}"
            ),
            Err(fault) => assert!(is_refusal(fault.code), "seed {seed}\n{other}"),
        }
    }
    agrees(prepared.query(), &enumerated, seed, text)
}

#[allow(clippy::disallowed_methods)]
fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |number| number.parse().unwrap())
}

/// `GENERATED_PROGRAMS` sets how many are tried, and `GENERATED_FIRST_SEED` where they start.
#[test]
fn generated_programs_have_the_odds_of_plain_enumeration() {
    let (first, count) = (
        setting("GENERATED_FIRST_SEED", 0),
        setting("GENERATED_PROGRAMS", 60),
    );
    let engine = Engine::loader().load().unwrap();
    let (mut telling, mut failed) = (0, Vec::new());
    for seed in first..first + count {
        // With `--nocapture`, this names the seed that a cap on time or memory stopped.
        println!("seed {seed}");
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| is_telling(&engine, seed))) {
            Ok(is_telling) => telling += u64::from(is_telling),
            Err(_) => failed.push(seed),
        }
    }
    println!("{telling} of {count} programs were worth comparing");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert!(count < 60 || telling > count / 3);
}

#[test]
fn a_seed_and_its_dice_both_replay_a_generated_program() {
    let engine = Engine::loader().load().unwrap();
    for seed in 0..40 {
        let prepared = engine
            .prepare(&Generator::program(seed, Spelling::Roundabout))
            .unwrap();
        let first =
            crate::run::roll::run(prepared.query(), Faces::seeded(seed), Default::default());
        for faces in [Faces::seeded(seed), Faces::given(first.dice.clone())] {
            let answers = crate::run::roll::Answers::new(Some(first.answers.taken.clone()));
            let again = crate::run::roll::run(prepared.query(), faces, answers);
            assert_eq!(
                (&again.value, &again.kept, &again.dice),
                (&first.value, &first.kept, &first.dice),
                "seed {seed}"
            );
        }
    }
}

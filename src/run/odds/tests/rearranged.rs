//! The passes for exact odds each fire on generated programs, and leave the odds as they were.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::generate::Generator;
use super::{STEPWISE_LOOPS, agrees, enumerate, setting};
use crate::base::limits::ODDS_STATES;
use crate::compile::opt::{Pausing, Rearranged};
use crate::compile::query::{Part, Query};
use crate::engine::Engine;
use crate::run::odds::{Odds, Options, refine};
use crate::run::sliced_program::SlicedProgram;

fn options(exact: bool) -> Options {
    Options {
        exact,
        most_states: ODDS_STATES,
    }
}

/// Calls `check` on each seed's program. It names the passes that fired, and each of `passes` must do so often.
fn for_seeds(
    usual: u64,
    passes: &[&str],
    program: impl Fn(u64) -> String,
    check: impl Fn(Query<'_>, u64, &str) -> Vec<&'static str>,
) {
    let (first, count) = (
        setting("GENERATED_FIRST_SEED", 0),
        setting("GENERATED_PROGRAMS", usual),
    );
    let engine = Engine::loader().load().unwrap();
    let (mut fired, mut failed) = (BTreeMap::<&str, u64>::new(), Vec::new());
    for seed in first..first + count {
        let text = program(seed);
        let checked = catch_unwind(AssertUnwindSafe(|| {
            let prepared = engine.prepare(&text);
            let prepared =
                prepared.unwrap_or_else(|problems| panic!("seed {seed}: {problems}\n{text}"));
            check(prepared.query(), seed, &text)
        }));
        match checked {
            Ok(names) => names
                .into_iter()
                .for_each(|name| *fired.entry(name).or_default() += 1),
            Err(_) => failed.push(seed),
        }
    }
    println!("of {count} programs: {fired:?}");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    for pass in passes.iter().filter(|_| count >= usual) {
        assert!(
            fired.get(pass).is_some_and(|&times| times >= 2),
            "{pass}: {fired:?}"
        );
    }
}

fn names(done: Rearranged) -> Vec<&'static str> {
    let dissolved = done.dissolved.unwrap_or_default();
    let counts = [
        ("dissolved", dissolved.readings),
        ("split", dissolved.pools),
        ("sorted", dissolved.sorts),
        ("regrouped", dissolved.regroupings),
        ("reordered", done.is_reordered.into()),
        ("counted down", done.counted_down),
    ];
    let fired = counts.into_iter().filter(|(_, count)| *count > 0);
    fired.map(|(name, _)| name).collect()
}

/// With no second try as written, which would hide a pass that makes a program fail.
fn solve_rearranged(query: Query<'_>, seed: u64, text: &str) -> (Option<Odds>, Rearranged) {
    let (sliced, done) = SlicedProgram::rearranged(query, Part::Whole);
    let odds = refine(query, sliced, options(false));
    if let Err(fault) = &odds {
        assert_eq!(
            fault.code,
            crate::base::Code::ImpossibleGiven,
            "seed {seed}\n{text}"
        );
    }
    (odds.ok(), done)
}

#[track_caller]
fn assert_close(ours: &Odds, theirs: &Odds, seed: u64, text: &str) {
    let mut gaps = BTreeMap::new();
    for (odds, sign) in [(ours, 1.0), (theirs, -1.0)] {
        for (value, chance) in &odds.outcomes {
            *gaps.entry(value).or_insert(0.0) += sign * chance.p;
        }
    }
    assert!(
        gaps.values().all(|gap: &f64| gap.abs() < 1e-11),
        "seed {seed}: {gaps:?}\n{text}"
    );
}

#[test]
fn lists_pools_and_squads_have_the_odds_of_plain_enumeration() {
    let passes = [
        "dissolved",
        "split",
        "sorted",
        "regrouped",
        "reordered",
        "counted down",
    ];
    let program = |seed| Generator::gathering_program(seed, false);
    for_seeds(200, &passes, program, |query, seed, text| {
        let (_, done) = solve_rearranged(query, seed, text);
        let enumerated = enumerate(query).map_err(|fault| fault.code);
        match agrees(query, &enumerated, seed, text) {
            true => names(done),
            false => Vec::new(),
        }
    });
}

/// Explosions have no last path, so the judge is the code as written, which keeps whole pools.
#[test]
fn exploding_dice_drawn_one_at_a_time_have_the_odds_of_their_pool() {
    let program = |seed| Generator::gathering_program(seed, true);
    for_seeds(20, &["split"], program, |query, seed, text| {
        let (Some(ours), done) = solve_rearranged(query, seed, text) else {
            return Vec::new();
        };
        let as_written = SlicedProgram::new(query, Part::Whole, Pausing::AtDice);
        assert_close(
            &ours,
            &refine(query, as_written, options(false)).unwrap(),
            seed,
            text,
        );
        names(done)
    });
}

/// Nor has a loop that may never end. Fractions are found from whole turns.
#[test]
fn a_loop_solved_step_by_step_has_the_odds_of_its_whole_turns() {
    for_seeds(
        10,
        &["stepwise"],
        Generator::wide_turn_program,
        |query, seed, text| {
            let as_written = SlicedProgram::new(query, Part::Whole, Pausing::AtDice);
            let exact = refine(query, as_written, options(true)).unwrap();
            STEPWISE_LOOPS.set(0);
            assert_close(
                &solve_rearranged(query, seed, text).0.unwrap(),
                &exact,
                seed,
                text,
            );
            Vec::from_iter((STEPWISE_LOOPS.get() > 0).then_some("stepwise"))
        },
    );
}

//! Best play against a plain search of the whole tree, on the code that `roll` runs.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::generate::Generator;
use super::setting;
use crate::base::limits::ODDS_STATES;
use crate::base::{Code, Fault, Problem};
use crate::compile::ir::{Note, Store, Word};
use crate::compile::lower::{Mode, Outputs, lower};
use crate::compile::opt::{Pausing, assemble};
use crate::compile::query::{Part, Query};
use crate::dice::{Die, Faces};
use crate::engine::Engine;
use crate::run::eval::{Listener, Machine, Question};
use crate::run::odds::play::{Aim, Goal, solve_as};
use crate::run::odds::{Odds, Options, solve};

const MOST_RUNS: usize = 1000;
/// The weight of the whole tree, which each die shares out evenly.
const WHOLE: i128 = 6i128.pow(30);

/// The weight of each value.
type Weights = BTreeMap<Word, i128>;

/// Gives the answers so far, and stops the run at the next question.
#[derive(Default)]
struct Script {
    answers: Vec<usize>,
    used: usize,
    lacking: Option<Question>,
}

impl Listener for Script {
    fn note(&mut self, _: &Note, _: &[Word], _: &mut Store<'_>) {}

    fn ask(&mut self, question: Question) -> Result<usize, Fault> {
        self.used += 1;
        self.answers.get(self.used - 1).copied().ok_or_else(|| {
            self.lacking = Some(question);
            Problem::error(Code::GivenAnswers, "").into()
        })
    }
}

struct Search<'a> {
    machine: Machine<'a, Script>,
    goal: &'a Goal,
    runs: usize,
}

impl Search<'_> {
    /// Runs the program afresh at each node. `None` if the tree is too large, or some branch fails.
    fn below(&mut self, faces: &[i64], answers: &[usize], weight: i128) -> Option<Weights> {
        self.runs = Some(self.runs + 1).filter(|&runs| runs <= MOST_RUNS)?;
        self.machine.refuel();
        self.machine.faces = Faces::given(faces.to_vec());
        self.machine.listener = Script {
            answers: answers.to_vec(),
            ..Script::default()
        };
        let outputs = self.machine.call(&self.machine.executable.routines[0], &[]);
        if let Some(lacking) = self.machine.faces.lacking.take() {
            let all: Vec<i64> = match lacking.die {
                Die::Sides(sides) => (1..=sides.into()).collect(),
                Die::Listed(faces) => faces.to_vec(),
                _ => return None,
            };
            let count = Some(all.len() as i128).filter(|count| weight % count == 0)?;
            let mut sum = Weights::new();
            for face in all {
                for (value, share) in
                    self.below(&[faces, &[face]].concat(), answers, weight / count)?
                {
                    *sum.entry(value).or_default() += share;
                }
            }
            return Some(sum);
        }
        let Some(question) = self.machine.listener.lacking.take() else {
            return Some(Weights::from([(outputs.ok()?[2], weight)]));
        };
        let decides = self.goal.side.is_none() || self.goal.side == question.side;
        let others =
            (0..question.options.len()).filter(|&option| decides && option != question.usual);
        let sign = if self.goal.aim == Aim::Highest { 1 } else { -1 };
        let merit = |weights: &Weights| -> i128 {
            let parts = weights
                .iter()
                .map(|(&value, weight)| i128::from(value) * weight);
            sign * parts.sum::<i128>()
        };
        let mut best = self.below(faces, &[answers, &[question.usual]].concat(), weight)?;
        for option in others {
            let other = self.below(faces, &[answers, &[option]].concat(), weight)?;
            if merit(&other) > merit(&best) {
                best = other;
            }
        }
        Some(best)
    }
}

fn search(query: Query<'_>, goal: &Goal) -> Option<Weights> {
    let lowered = lower(query, Mode::Explained, Outputs::ForTally(Part::Whole));
    let (executable, _) = assemble(lowered.unit, true, Pausing::Never);
    let machine = Machine::new(
        &executable,
        Faces::default(),
        Script::default(),
        query.monitor,
    );
    Search {
        machine,
        goal,
        runs: 0,
    }
    .below(&[], &[], WHOLE)
}

/// As shares of `WHOLE`.
fn weights(odds: &Odds) -> Weights {
    let outcomes = odds.outcomes.iter().map(|(value, chance)| {
        let (above, below) = chance.exact.as_ref().unwrap();
        let weight = above * UBig::from(WHOLE as u128) / below;
        (value.as_number().unwrap(), i128::try_from(weight).unwrap())
    });
    outcomes.collect()
}

/// Returns whether the tree was small enough, and best play differs from the usual.
fn is_telling(engine: &Engine, seed: u64) -> bool {
    let goal = Goal {
        aim: [Aim::Highest, Aim::Lowest][seed as usize % 2],
        side: seed.is_multiple_of(3).then(|| "Left".to_owned()),
    };
    let text = match goal.side {
        Some(_) => Generator::game(seed),
        None => Generator::game(seed).replace(", side: Left)", ")"),
    };
    let about = format!("seed {seed}, {goal:?}\n{text}");
    let prepared = engine.prepare(&text);
    let prepared = prepared.unwrap_or_else(|problems| panic!("{problems}\n{about}"));
    let query = prepared.query();
    let Some(expected) = search(query, &goal) else {
        return false;
    };
    let options = |exact| Options {
        exact,
        most_states: ODDS_STATES,
    };
    let play = |mode, exact| {
        let played = solve_as(mode, query, &goal, options(exact));
        played.unwrap_or_else(|fault| panic!("{fault:?}\n{about}"))
    };
    let exact = play(Mode::Optimised, true);
    assert_eq!(weights(&exact.best), expected, "{about}");
    let usual = weights(&solve(query, Part::Whole, options(true)).unwrap());
    assert_eq!(weights(&exact.usual), usual, "{about}");

    // Plain code is what lowering falls back to, and it makes a routine of every call.
    let rough = play([Mode::Optimised, Mode::Plain][seed as usize / 2 % 2], false);
    assert_eq!(rough.best.outcomes.len(), expected.len(), "{about}");
    for ((value, chance), (own, weight)) in rough.best.outcomes.iter().zip(&expected) {
        assert_eq!(value.as_number(), Some(*own), "{about}");
        assert!(
            (chance.p - *weight as f64 / WHOLE as f64).abs() < 1e-12,
            "{about}"
        );
    }
    usual != expected
}

#[test]
fn generated_games_have_the_best_play_of_a_plain_search() {
    let (first, count) = (
        setting("GENERATED_FIRST_SEED", 0),
        setting("GENERATED_PROGRAMS", 24),
    );
    let engine = Engine::loader().load().unwrap();
    let telling = (first..first + count)
        .filter(|&seed| is_telling(&engine, seed))
        .count();
    println!("{telling} of {count} games were worth comparing");
    assert!(count < 24 || telling as u64 >= count / 8);
}

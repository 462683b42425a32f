//! The driver that follows every face of every die, for exact odds.
//!
//! The machine runs each state until it needs dice. The state then forks, and equal states merge at the next
//! pause. Calls and loop bodies are solved once for each set of values that they read.

mod circle;
mod cost;
mod countdown;
mod digits;
mod draw;
mod elimination;
mod fork;
mod graph;
mod loop_chain;
mod pause_plan;
pub mod play;
mod reduce;
mod refusal;
mod solver;
mod states;
mod stepwise;
#[cfg(test)]
mod tests;
mod total_index;
mod weight;

use std::collections::BTreeMap;

use dashu_int::UBig;

use self::pause_plan::PausePlan;
use self::solver::{Bounds, Solver};
use self::states::{Loss, Summary};
use self::weight::{Arithmetic, Exact, Float};
use crate::base::limits::{CALL_DEPTH, ODDS_STATES};
use crate::base::{Code, Fault, Problem};
use crate::compile::operations::too_deep;
use crate::compile::opt::Pausing;
use crate::compile::query::{Part, Query};
use crate::model::Value;
use crate::run::sliced_program::SlicedProgram;

/// The most probability that may be cut off without a warning.
const TOLERANCE: f64 = 1e-12;
/// Many cuts add up, and `given` magnifies them, so each attempt that loses too much is followed by a finer one.
const MOST_REFINEMENTS: usize = 4;
/// A loop that passed its limit is solved again only to give a better message, so that attempt is kept small.
const SECOND_LOOK_STATES: usize = 20_000;
/// The memory allowed for planning one routine, for each state of the limit.
const PLAN_BYTES_PER_STATE: u64 = 160;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub exact: bool,
    pub most_states: usize,
}

#[derive(Clone, Debug)]
pub struct Odds {
    /// In rising order, each value once.
    pub outcomes: Vec<(Value, Chance)>,
    /// The probability that was cut off, or that never ends.
    pub unresolved: f64,
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub struct Chance {
    pub p: f64,
    /// Numerator and denominator, reduced.
    pub exact: Option<(UBig, UBig)>,
}

/// One attempt's answer, and the probability that it lost to cut-off dice or loops, and to deep recursion.
struct Attempt {
    odds: Odds,
    cut: f64,
    too_deep: f64,
    /// Its cost, with that of the attempts before it.
    cost: u64,
}

/// The program must have a value.
pub fn solve(query: Query<'_>, part: Part, options: Options) -> Result<Odds, Box<Problem>> {
    let solved = solve_rearranged(query, part, options);
    let solved = match &solved {
        // A loop without dice was run until it hit the limit. Pausing at each turn shows whether it repeats a state,
        // and so never ends.
        Err(fault) if fault.code == Code::LoopLimit => match refine(
            query,
            SlicedProgram::new(query, part, Pausing::AtDiceAndLoops),
            Options {
                most_states: options.most_states.min(SECOND_LOOK_STATES),
                ..options
            },
        ) {
            Err(fault) if fault.code == Code::StateLimit => solved,
            closer => closer,
        },
        _ => solved,
    };
    solved.map_err(|fault| refusal::with_advice_on_steps(query, part, fault))
}

/// Where rearranged code fails, the code as written has the last word: it may have fewer states after all, and its errors
/// are in the order and the words of the text.
fn solve_rearranged(query: Query<'_>, part: Part, options: Options) -> Result<Odds, Fault> {
    let (sliced, done) = SlicedProgram::rearranged(query, part);
    let first = match refine(query, sliced, options) {
        Err(fault) if done.is_far_from_text() && fault.code != Code::Interrupted => fault,
        solved => return solved,
    };
    let as_written = SlicedProgram::new(query, part, Pausing::AtDice);
    // A sum that overflows may be one that the text would never have worked out.
    let is_sure = !matches!(first.code, Code::StateLimit | Code::Overflow);
    refine(query, as_written, options).map_err(|fault| match fault.code {
        Code::StateLimit if is_sure => first,
        _ => fault,
    })
}

fn plans(sliced: &SlicedProgram<'_>, most_states: usize) -> Result<Vec<PausePlan>, Fault> {
    let routines = sliced.executable.routines.iter().zip(&sliced.pauses);
    let most_bytes = (most_states.max(ODDS_STATES) as u64).saturating_mul(PLAN_BYTES_PER_STATE);
    if routines
        .clone()
        .any(|(code, pauses)| PausePlan::bytes_needed(code, pauses) > most_bytes)
    {
        return Err(refusal::too_long());
    }
    Ok(routines
        .map(|(code, pauses)| PausePlan::new(code, pauses))
        .collect())
}

fn refine(query: Query<'_>, sliced: SlicedProgram<'_>, options: Options) -> Result<Odds, Fault> {
    let plans = plans(&sliced, options.most_states)?;
    let attempt = |bounds: Bounds| match options.exact {
        true => attempt(
            query,
            &sliced,
            Solver::new(
                &sliced.executable,
                &plans,
                Exact::default(),
                bounds,
                query.monitor,
            ),
        ),
        false => attempt(
            query,
            &sliced,
            Solver::new(&sliced.executable, &plans, Float, bounds, query.monitor),
        ),
    };
    let mut bounds = Bounds {
        cutoff: TOLERANCE / 2.0,
        depth: 32,
        most_states: options.most_states,
        spent: 0,
    };
    let (mut best, mut refinements) = (attempt(bounds)?, 0);
    while best.cut + best.too_deep > TOLERANCE && refinements < MOST_REFINEMENTS {
        if best.too_deep > TOLERANCE / 4.0 && bounds.depth < CALL_DEPTH {
            bounds.depth = (bounds.depth * 2).min(CALL_DEPTH);
        } else if best.too_deep > TOLERANCE {
            break;
        } else {
            bounds.cutoff *= if best.odds.outcomes.is_empty() {
                1e-24
            } else {
                (TOLERANCE / best.cut / 16.0).min(0.1)
            };
            refinements += 1;
        }
        bounds.spent = best.cost;
        match attempt(bounds) {
            Ok(finer) => best = finer,
            Err(fault) if fault.code == Code::StateLimit && best.cut + best.too_deep < 0.01 => {
                return Ok(refusal::with_cut_warning(best.odds));
            }
            Err(fault) => return Err(fault),
        }
    }
    match best {
        _ if best.too_deep > TOLERANCE => Err(too_deep()),
        _ if best.odds.outcomes.is_empty() => Err(refusal::impossible_given(query)),
        _ if best.cut + best.too_deep > TOLERANCE => Ok(refusal::with_cut_warning(best.odds)),
        _ => Ok(best.odds),
    }
}

fn attempt<A: Arithmetic>(
    query: Query<'_>,
    sliced: &SlicedProgram<'_>,
    mut solver: Solver<'_, A>,
) -> Result<Attempt, Fault> {
    let Summary { exits, losses } = solver.routine(0, &[])?;
    let Solver {
        machine,
        arithmetic,
        endless_loop,
        ..
    } = &mut solver;
    let (mut outcomes, mut forbidden) = (Vec::new(), BTreeMap::<String, f64>::new());
    for (words, weight) in exits.iter().flat_map(|(_, states)| states.iter()) {
        let ending = sliced.ending(&mut machine.store, words)?;
        ending.forbidden.into_iter().for_each(|reason| {
            *forbidden.entry(reason).or_default() += arithmetic.approximate(weight)
        });
        outcomes.extend(ending.value.map(|value| (value, weight.clone())));
    }
    outcomes.sort_by(|(first, _), (second, _)| first.cmp(second));
    outcomes.dedup_by(|(value, weight), (earlier, sum)| {
        (value == earlier)
            .then(|| arithmetic.add(sum, weight))
            .is_some()
    });

    let mut warnings = std::mem::take(&mut machine.listener.0);
    warnings.extend(refusal::forbidden(query, forbidden));
    if let (Some(site), Some(endless)) = (*endless_loop, losses.get(Loss::Endless)) {
        let is_certain = exits.is_empty() && losses.get(Loss::TooDeep).is_none();
        let problem = sliced.executable.locate(
            refusal::never_ends((!is_certain).then(|| arithmetic.approximate(endless))),
            site,
        );
        if is_certain {
            return Err(problem);
        }
        warnings.push(*problem);
    }

    // What was lost might have met the `given`, so it stays in the whole, and each chance is a lower bound.
    let whole = query.program.given.as_ref().and_then(|_| {
        arithmetic.sum(
            outcomes
                .iter()
                .map(|(_, weight)| weight)
                .chain(losses.iter()),
        )
    });
    let share = |arithmetic: &mut A, weight: &A::Weight| {
        let share = whole
            .as_ref()
            .map(|whole| arithmetic.quotient(weight, whole));
        arithmetic.chance(share.as_ref().unwrap_or(weight))
    };
    let [cut, too_deep, endless] = [Loss::Cut, Loss::TooDeep, Loss::Endless].map(|kind| {
        losses
            .get(kind)
            .map_or(0.0, |lost| share(arithmetic, lost).p)
    });
    let outcomes: Vec<(Value, Chance)> = outcomes
        .into_iter()
        .map(|(value, weight)| {
            solver.check_cost()?;
            Ok((value, share(&mut solver.arithmetic, &weight)))
        })
        .collect::<Result<_, Fault>>()?;
    if outcomes.iter().any(|(_, chance)| chance.p.is_nan()) {
        return Err(refusal::vanishing_given(query));
    }
    Ok(Attempt {
        odds: Odds {
            outcomes,
            unresolved: cut + too_deep + endless,
            warnings,
        },
        cut,
        too_deep,
        cost: solver.cost(),
    })
}

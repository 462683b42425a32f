//! Best play: the answers that make a program's mean as high or as low as it can be.
//!
//! `explore` turns the program into a graph of states, and `best` works back through it for the answers. Then
//! `outcomes` goes forwards for the odds under that play and under the usual one, and `advice` puts it into words.

pub mod advice;
mod best;
mod course;
mod equations;
mod explore;
mod frontier;
mod game;
mod meter;
mod number;
mod outcomes;
mod refusal;
mod sides;
mod totals;
mod visits;

use std::collections::BTreeMap;

use self::advice::Advice;
use self::best::{Best, Unbounded};
use self::explore::Explorer;
use self::game::TOO_DEEP;
use self::number::{Number, Ratio};
use self::outcomes::{Outcomes, outcomes};
use self::sides::Sides;
use super::pause_plan::PausePlan;
use super::solver::{Bounds, Solver};
use super::{Odds, Options, SECOND_LOOK_STATES, TOLERANCE};
use crate::base::limits::CALL_DEPTH;
use crate::base::{Code, Fault};
use crate::compile::lower::Mode;
use crate::compile::operations::too_deep;
use crate::compile::opt::Pausing;
use crate::compile::query::Query;
use crate::model::{Type, Value};
use crate::run::sliced_program::SlicedProgram;

/// What one roll or loop may cut off. It is far below `TOLERANCE`, since there is no second attempt.
const CUTOFF: f64 = 1e-15;
/// After this many states, and each time that they have grown fourfold, the rest are dropped if they are negligible.
const FIRST_FRONTIER: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Highest,
    Lowest,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub aim: Aim,
    /// Whose questions are answered for it. With none, all must be of one side.
    pub side: Option<String>,
}

pub struct Played {
    pub best: Odds,
    /// It has no outcomes if the usual play never ends, and no warnings.
    pub usual: Odds,
    pub advice: Vec<Advice>,
}

impl Aim {
    pub fn flag(self) -> &'static str {
        match self {
            Aim::Highest => "--highest",
            Aim::Lowest => "--lowest",
        }
    }
}

/// The program must have a value.
pub fn solve(query: Query<'_>, goal: &Goal, options: Options) -> Result<Played, Fault> {
    solve_as(Mode::Optimised, query, goal, options)
}

pub(super) fn solve_as(
    mode: Mode,
    query: Query<'_>,
    goal: &Goal,
    options: Options,
) -> Result<Played, Fault> {
    refusal::check_program(query, goal.aim)?;
    let attempt = |pausing, options: Options| {
        let sliced = SlicedProgram::for_play(mode, query, pausing);
        match options.exact {
            true => play::<Ratio>(query, &sliced, goal, options.most_states),
            false => play::<f64>(query, &sliced, goal, options.most_states),
        }
    };
    let played = attempt(Pausing::AtDice, options).or_else(|fault| {
        if fault.code != Code::LoopLimit {
            return Err(fault);
        }
        // A loop without dice may be one that never ends, and that best play keeps out of.
        let most_states = options.most_states.min(SECOND_LOOK_STATES);
        attempt(
            Pausing::AtDiceAndLoops,
            Options {
                most_states,
                ..options
            },
        )
        .map_err(|closer| {
            if closer.code == Code::StateLimit {
                fault
            } else {
                closer
            }
        })
    });
    played.map_err(|fault| refusal::reworded(fault, options))
}

fn play<N: Number>(
    query: Query<'_>,
    sliced: &SlicedProgram<'_>,
    goal: &Goal,
    most_states: usize,
) -> Result<Played, Fault> {
    let plans = super::plans(sliced, most_states)?;
    let mut explorer = explored::<N>(query, sliced, &plans, goal, most_states)?;
    let (best, usual, advice) = explorer.measured(|explorer, meter| {
        let game = &explorer.game;
        let best = Best::find(game, goal.aim, meter)?.map_err(|Unbounded(state)| {
            let fault = refusal::no_bound(goal.aim);
            sliced.executable.locate(fault, explorer.site(state))
        })?;
        Ok((
            outcomes(game, &best.answers, meter)?,
            outcomes(game, &game.usual_answers(), meter)?,
            advice::advise(explorer, &sliced.scenes, &best, meter)?,
        ))
    })?;

    let mut warnings = std::mem::take(&mut explorer.solver.machine.listener.0);
    let mut forbidden = BTreeMap::new();
    for (&state, &chance) in best
        .ended
        .iter()
        .filter(|(state, _)| explorer.reason(**state) != 0)
    {
        let reason = explorer
            .solver
            .machine
            .store
            .heap
            .text(explorer.reason(state));
        forbidden.insert(reason.to_string(), chance);
    }
    warnings.extend(super::refusal::forbidden(query, forbidden));
    warnings.extend(explorer.sides.nothing_asked());
    if let Some(&state) = best.endless.keys().next() {
        let chance = (!best.values.is_empty()).then(|| best.endless.values().sum());
        let fault = super::refusal::never_ends(chance);
        let fault = sliced.executable.locate(fault, explorer.site(state));
        if chance.is_none() {
            return Err(fault);
        }
        warnings.push(*fault);
    }
    let is_cut = best.cut > TOLERANCE;
    let best = Odds {
        warnings,
        ..as_odds(query, best)
    };
    if best.outcomes.iter().any(|(_, chance)| chance.p.is_nan()) {
        return Err(refusal::too_unlikely());
    }
    Ok(Played {
        best: if is_cut {
            super::refusal::with_cut_warning(best)
        } else {
            best
        },
        usual: as_odds(query, usual),
        advice,
    })
}

/// Follows all the states that matter.
fn explored<'a, N: Number>(
    query: Query<'a>,
    sliced: &'a SlicedProgram<'a>,
    plans: &'a [PausePlan],
    goal: &'a Goal,
    most_states: usize,
) -> Result<Explorer<'a, N>, Fault> {
    let mut bounds = Bounds {
        cutoff: CUTOFF,
        depth: 32,
        most_states,
        spent: 0,
    };
    loop {
        let solver = Solver::new(
            &sliced.executable,
            plans,
            N::weights(),
            bounds,
            query.monitor,
        );
        let sides = Sides::new(goal.aim.flag(), goal.side.as_deref());
        let mut explorer = Explorer::<N>::new(solver, plans, sides, query.monitor)?;
        let mut most = FIRST_FRONTIER;
        loop {
            let is_whole = explorer.explore(most)?;
            if is_whole && !explorer.game.targets.contains(&TOO_DEEP) {
                break;
            }
            if explorer.measured(|it, meter| frontier::is_negligible(&it.game, meter))? {
                let needed =
                    explorer.measured(|it, meter| frontier::fewest_needed(&it.game, meter))?;
                explorer.game.truncate(needed);
                break;
            }
            if is_whole {
                return Err(too_deep());
            }
            most = most.saturating_mul(4);
        }
        match explorer.too_deep {
            lost if lost > CUTOFF && bounds.depth < CALL_DEPTH => {
                bounds.depth = (bounds.depth * 2).min(CALL_DEPTH);
                bounds.spent = explorer.solver.cost();
            }
            lost if lost > TOLERANCE => return Err(too_deep()),
            _ => return Ok(explorer),
        }
    }
}

fn as_odds<N: Number>(query: Query<'_>, found: Outcomes<N>) -> Odds {
    let is_flag = (query.program.value.as_ref()).is_some_and(|value| value.ty == Type::Flag);
    let value = |total| match is_flag {
        true => Value::Flag(total != 0),
        false => Value::Number(total),
    };
    let unresolved = match found.values.is_empty() {
        true => 1.0,
        false => found.cut + found.endless.values().sum::<f64>(),
    };
    let values = found.values.into_iter();
    Odds {
        outcomes: values
            .map(|(total, chance)| (value(total), chance.into_chance()))
            .collect(),
        unresolved,
        warnings: Vec::new(),
    }
}

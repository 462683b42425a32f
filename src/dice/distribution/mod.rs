//! Exact distributions of dice.

mod budget;
mod dense;
mod group;
mod joint;
mod one_die;
mod power;
mod reroll_some;
mod sparse;
mod staged;
mod table;
#[cfg(test)]
pub(super) mod tests;
mod window;

use dashu_int::UBig;
use smallvec::SmallVec;

use self::budget::Budget;
use self::dense::Dense;
use self::group::Job;
use self::sparse::Sparse;
use self::table::{GroupWanted, Table, Weighed};
use super::explore::LEAST_CUTOFF;
use super::{Argument, Dice, Fault, Measure, Pool, fault};
use crate::base::Code;

/// Whole-number weights over one denominator. If they add up to less, the rest was cut off.
#[derive(Clone, Debug)]
pub struct Distribution<T> {
    pub outcomes: Vec<(T, UBig)>,
    pub denominator: UBig,
}

/// What is read from a roll later. The less, the faster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wanted {
    pub sum: bool,
    pub measures: Vec<(Measure, Argument)>,
    pub pool: bool,
}

/// The wanted parts of one way to fall; the others are 0 or empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome {
    /// Without the modifier.
    pub sum: i64,
    pub measures: SmallVec<[i64; 2]>,
    /// Simplified.
    pub pool: Pool,
}

/// Each outcome once, in rising order. Cuts off at most `cutoff` of the probability, and fails with `StateLimit`
/// rather than hold more than `most_states`, or take more time or memory than that limit allows.
pub fn distribution(
    dice: &Dice,
    wanted: &Wanted,
    cutoff: f64,
    most_states: usize,
) -> Result<Distribution<Outcome>, Fault> {
    distribution_with_cost(dice, wanted, cutoff, most_states).map(|(solved, _)| solved)
}

/// As [`distribution`], with about how many nanoseconds of work it counted.
pub fn distribution_with_cost(
    dice: &Dice,
    wanted: &Wanted,
    cutoff: f64,
    most_states: usize,
) -> Result<(Distribution<Outcome>, u64), Fault> {
    let budget = &mut Budget::new(most_states);
    let solved = match Dense::suits(dice, wanted) {
        _ if !dice.joint.is_empty() => joint::solve_jointly(dice, wanted, cutoff, budget),
        true => solve::<Dense>(dice, wanted, cutoff, budget),
        false => solve::<Sparse>(dice, wanted, cutoff, budget),
    };
    let solved = solved.map(|solved| (solved, budget.spent as u64));
    solved.map_err(|problem| match problem.code {
        Code::StateLimit if wanted.pool => fault::too_large_to_keep(dice),
        Code::StateLimit => fault::too_large(Some(dice)),
        _ => problem,
    })
}

/// Leaves out the joint verbs.
fn solve<T: Table>(
    dice: &Dice,
    wanted: &Wanted,
    cutoff: f64,
    budget: &mut Budget,
) -> Result<Distribution<Outcome>, Fault> {
    let suffixes = dice.groups.iter().flat_map(|group| &group.suffixes);
    let explosions = suffixes.filter(|suffix| suffix.explodes()).count();
    let mut all: Option<Weighed<T>> = None;
    for (place, group) in dice.groups.iter().enumerate() {
        let job = Job {
            count: group.count as usize,
            die: &group.die,
            suffixes: &group.suffixes,
            reading: GroupWanted::new(wanted, place, group.subtracted),
            cutoff: cutoff.max(LEAST_CUTOFF) / explosions.max(1) as f64,
        };
        if job.reading.reads_nothing() {
            continue;
        }
        let next = job.solve::<T>(budget)?;
        all = Some(match all {
            None => next,
            Some(all) => Weighed {
                table: all.table.convolve(&next.table, budget)?,
                denominator: all.denominator * next.denominator,
            },
        });
    }
    let Weighed { table, denominator } = all.unwrap_or_else(|| Weighed {
        table: T::unit(),
        denominator: UBig::ONE,
    });
    Ok(Distribution {
        outcomes: table.into_outcomes(dice, wanted)?,
        denominator,
    })
}

/// Sorts, and adds up the weights of equal items.
fn merge<T: Ord>(items: &mut Vec<(T, UBig)>) {
    items.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    merge_neighbours(items);
}

fn merge_neighbours<T: Eq>(items: &mut Vec<(T, UBig)>) {
    items.dedup_by(|(item, weight), (kept, kept_weight)| {
        let is_same = item == kept;
        if is_same {
            *kept_weight += &*weight;
        }
        is_same
    });
}

//! Where a program has no end of states, as a pot that can always grow has: how many of them matter.
//!
//! The states past a frontier are left out only if no play at all has more than a negligible chance of getting there.

use super::Aim;
use super::best::Best;
use super::game::{Game, Kind, START};
use super::meter::Meter;
use super::number::Number;
use crate::base::Fault;

/// That chance, times the largest gain.
const NEGLIGIBLE: f64 = 1e-13;
const FEWEST_STATES: usize = 64;

pub fn is_negligible<N: Number>(game: &Game<N>, meter: &mut Meter<'_>) -> Result<bool, Fault> {
    let largest = game.gains.iter().map(|gain| gain.unsigned_abs()).max();
    let most = NEGLIGIBLE / largest.unwrap_or(0).max(1) as f64;
    if chance_without_going_back(game) > most {
        return Ok(false);
    }
    let mut race = game.approximate();
    for (gain, &target) in race.gains.iter_mut().zip(&game.targets) {
        *gain = (game.kinds[target] == Kind::Frontier).into();
    }
    let best = Best::find(&race, Aim::Highest, meter)?;
    let start = game.edges(START).start;
    Ok(best.is_ok_and(|best| best.through(start).value <= most))
}

/// How few states can be followed, to within a half, with the rest still negligible. Far states make fractions long.
pub fn fewest_needed<N: Number>(game: &Game<N>, meter: &mut Meter<'_>) -> Result<usize, Fault> {
    let (mut rough, mut needed) = (game.approximate(), game.ends.len());
    while needed / 2 >= FEWEST_STATES {
        rough.truncate(needed / 2);
        if !is_negligible(&rough, meter)? {
            break;
        }
        needed /= 2;
    }
    Ok(needed)
}

/// A quick lower bound on the chance, from the edges that lead to later states.
fn chance_without_going_back<N: Number>(game: &Game<N>) -> f64 {
    let is_frontier = |kind: &Kind| f64::from(*kind == Kind::Frontier);
    let mut chances: Vec<f64> = game.kinds.iter().map(is_frontier).collect();
    for state in (0..game.ends.len()).rev() {
        let by = |edge: usize| game.chances[edge].approximate() * chances[game.targets[edge]];
        let ways = game.edges(state).map(by);
        chances[state] = match game.kinds[state] {
            Kind::Question { .. } => ways.fold(0.0, f64::max),
            Kind::Chance => ways.sum(),
            _ => continue,
        };
    }
    chances[START]
}

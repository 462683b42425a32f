//! Exact distributions of dice.

use dashu_int::UBig;
use smallvec::SmallVec;

use super::{Dice, Faces, Fault, Measure, Pool};

/// Whole-number weights over one denominator. What they leave of it was cut off.
#[derive(Clone, Debug)]
pub struct Distribution<T> {
    pub outcomes: Vec<(T, UBig)>,
    pub denominator: UBig,
}

/// What is read from a roll later. The less, the faster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wanted {
    pub sum: bool,
    pub measures: Vec<(Measure, i64)>,
    pub pool: bool,
}

/// The wanted parts of one way to fall; the others are 0 or empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Without the modifier.
    pub sum: i64,
    pub measures: SmallVec<[i64; 2]>,
    /// Simplified.
    pub pool: Pool,
}

/// Cuts off at most `cutoff` of the probability, and fails with `StateLimit` rather than hold more than `most_states`.
pub fn distribution(
    dice: &Dice,
    wanted: &Wanted,
    cutoff: f64,
    most_states: usize,
) -> Result<Distribution<Outcome>, Fault> {
    todo!()
}

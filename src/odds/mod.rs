//! The driver that follows every face of every die, for exact odds.

use dashu_int::UBig;

use crate::diag::Problem;
use crate::model::Value;
use crate::query::{Part, Query};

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

/// The program must have a value.
pub fn solve(query: Query<'_>, part: Part, options: Options) -> Result<Odds, Box<Problem>> {
    todo!()
}

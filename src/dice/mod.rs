//! Dice values, their verbs, rolling them, and their exact distributions.

mod distribution;
mod faces;
mod notation;
mod pool;

pub use distribution::{Distribution, Outcome, Wanted, distribution, explore};
pub use faces::Faces;
pub use notation::{Dice, Die, Group, Measure, Suffix, Test, Verb};
pub use pool::{Pool, Roll, Rolled, RolledGroup};

/// Why dice could not be made or rolled. The caller knows where, and adds the place.
pub type Fault = Box<crate::diag::Problem>;

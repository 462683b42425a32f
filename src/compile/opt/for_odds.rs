//! The passes that only exact odds gain from: they leave every chance as it was, and make the states fewer.

use super::access::{draws, each_op};
use super::counted_loop::tidy_loops;
use super::dissolve::{Dissolved, dissolve};
use super::schedule::schedule;
use crate::compile::ir::{Action, Unit};

/// What the passes did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rearranged {
    pub dissolved: Option<Dissolved>,
    pub is_reordered: bool,
    pub counted_down: usize,
}

impl Rearranged {
    /// Whether the code may now fail in another way than it would have, or have more states.
    pub fn is_far_from_text(&self) -> bool {
        self.dissolved.is_some() || self.is_reordered
    }
}

/// The unit must have been optimised.
pub fn rearrange(unit: &mut Unit<'_>) -> Rearranged {
    let (mut asks, mut has_draws, mut done) = (false, false, Rearranged::default());
    for routine in &unit.routines {
        each_op(&routine.body, &mut |op| {
            asks |= matches!(op.action, Action::Ask(_));
            has_draws |= draws(op);
        });
    }
    // Whoever answers a question may use all that has been rolled so far, and nothing else.
    if asks || !has_draws {
        return done;
    }
    if let Some((routines, dissolved)) = dissolve(&unit.routines, &mut unit.store) {
        (unit.routines, done.dissolved) = (routines, Some(dissolved));
    }
    for routine in &mut unit.routines {
        if done.dissolved.is_none() {
            done.is_reordered |= schedule(routine, None);
        }
        done.counted_down += tidy_loops(routine);
    }
    done
}

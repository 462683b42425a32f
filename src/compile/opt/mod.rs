//! Optimises the tree of operations, and lays it out as instructions.

mod access;
mod asking;
mod assemble;
mod between_questions;
mod counted_loop;
mod dissolve;
mod for_odds;
mod fuse;
mod order;
mod pauses;
mod sampling;
mod schedule;
mod short_cut;
mod slice;
mod slots;

pub use assemble::{assemble, assemble_callee};
pub use for_odds::{Rearranged, rearrange};
pub use pauses::{Pause, Pauses, Pausing};
pub use sampling::assemble_for_sampling;
pub use slots::SlotSet;

use crate::compile::ir::Unit;

/// Leaves only what the answer depends on. Every pass here must respect [questions](asking).
pub fn optimise(unit: &mut Unit<'_>) {
    if !slice::slice(&mut unit.routines) {
        return;
    }
    let askers = asking::Askers::new(&unit.routines);
    let mut has_fused = false;
    for routine in &mut unit.routines {
        has_fused |= fuse::fuse(routine, &mut unit.store, &askers);
    }
    if has_fused {
        slice::slice(&mut unit.routines);
    }
}

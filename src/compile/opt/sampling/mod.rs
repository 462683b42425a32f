//! Passes for `sim` alone. They draw the same dice in the same order, so a seed gives the same counts with or without them.

mod cells;
mod jumps;
mod runs;
mod special;
mod unchanged;

use super::{Pausing, assemble, slice};
use crate::compile::executable::Executable;
use crate::compile::ir::Unit;

/// Lays out optimised code. Also gives the number of its instructions that remember their results.
pub fn assemble_for_sampling(mut unit: Unit<'_>) -> (Executable<'_>, usize) {
    let has_bundles = unit.routines.iter().any(|it| !it.bundles.is_empty());
    if unchanged::pass_by(&mut unit.routines) || has_bundles {
        slice::slice_keeping_dice(&mut unit.routines);
    }
    let (mut executable, _) = assemble(unit, false, Pausing::Never);
    let mut remembering = 0;
    for code in &mut executable.routines {
        let slots = jumps::Slots::of(code);
        jumps::shorten(code, &slots);
        special::specialise(code, &slots, &mut remembering);
        runs::join(code, &slots);
        cells::lay_out(code, &slots);
    }
    special::link(&mut executable.routines);
    (executable, remembering.into())
}

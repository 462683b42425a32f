//! What each operation that draws no dice does. Folding constants and running both come here.

pub mod addresses;
mod arithmetic;
mod grants;
mod lists;
mod options;
mod origins;
mod pure;
mod timed_rules;

pub use arithmetic::{calculate, overflow};
pub use origins::{record_name, variable};
pub use pure::apply;

use crate::base::{self, Fault, Problem};

pub fn fault(code: base::Code, message: impl Into<String>, help: impl Into<String>) -> Fault {
    Box::new(Problem::error(code, message).help(help))
}

pub fn too_deep() -> Fault {
    let message = format!(
        "calls go deeper than the limit of {}",
        crate::base::limits::CALL_DEPTH
    );
    fault(
        base::Code::Limit,
        message,
        "something calls itself without end: give it a case in which it stops",
    )
}

pub fn too_many_turns() -> Fault {
    let message = format!(
        "this loop goes past the limit of {} turns",
        crate::base::wording::with_commas(crate::base::limits::LOOP_TURNS)
    );
    fault(
        base::Code::LoopLimit,
        message,
        "check that something inside the loop brings it to an end",
    )
}

//! What operations do. All three drivers run on this one machine.

mod arithmetic;
mod chain;
mod grants;
mod instruction;
mod lists;
mod machine;
mod perform;
mod pure;

pub use arithmetic::overflow;
pub use instruction::{Code, Executable, Instruction, Stored};
pub use machine::{Halt, Listener, Machine, Warnings};
pub use pure::apply;

use crate::diag::{self, Problem};

/// What ends a run. The machine adds where it happened.
pub type Fault = Box<Problem>;

fn fault(code: diag::Code, message: impl Into<String>, help: impl Into<String>) -> Fault {
    Box::new(Problem::error(code, message).help(help))
}

pub fn interrupted() -> Fault {
    Box::new(Problem::error(
        diag::Code::Interrupted,
        "stopped before the end",
    ))
}

pub fn too_deep() -> Fault {
    let message = format!(
        "calls go deeper than the limit of {}",
        crate::limits::CALL_DEPTH
    );
    fault(
        diag::Code::Limit,
        message,
        "something calls itself without end: give it a case in which it stops",
    )
}

pub fn too_many_turns() -> Fault {
    let message = format!(
        "this loop goes past the limit of {} turns",
        crate::wording::with_commas(crate::limits::LOOP_TURNS)
    );
    fault(
        diag::Code::Limit,
        message,
        "check that something inside the loop brings it to an end",
    )
}

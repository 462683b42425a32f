//! The driver that runs a program once and explains it.

pub mod trace;

use crate::diag::Problem;
use crate::dice::Faces;
use crate::model::{Rulebook, Value};
use crate::query::Query;

pub struct Run {
    /// `None` if the program has no value, or failed.
    pub value: Option<Value>,
    /// The program's `kept` variables as they ended; empty if it failed.
    pub kept: Vec<Value>,
    pub dice: Vec<i64>,
    /// As far as the run got.
    pub trace: trace::Trace,
    /// Clashes, failed `expect`s, and the error that ended it.
    pub problems: Vec<Problem>,
}

/// Fails too if given faces are left over.
pub fn run(query: Query<'_>, faces: Faces) -> Run {
    todo!()
}

/// Gives each constant its value. Call it only on a rulebook that has no errors.
pub fn evaluate_constants(book: &mut Rulebook, problems: &mut Vec<Problem>) {
    todo!()
}

/// The value of an expression that rolls nothing and reads no variable, such as a table's die.
pub fn evaluate_fixed(
    book: &Rulebook,
    locals: &[crate::model::Variable],
    expr: &crate::model::Expr,
) -> Option<Value> {
    todo!()
}

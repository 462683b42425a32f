//! Names and types: from layers of syntax to a rulebook.

mod data;
mod names;

use crate::diag::{Problem, Sources};
use crate::model::{Program, Rulebook, Variable};
use crate::pack::Layer;
use crate::syntax::ast;

pub use data::{Reader, is_blank};
pub use names::{EVERY_PACK, Names, Scope, declared_twice};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `--set NAME=VALUE`, in order.
    pub settings: Vec<(ast::Name, ast::Expr)>,
    /// Check this layer's examples and put them in the rulebook.
    pub examples_of: Option<usize>,
    /// In this layer, typed at the REPL, a second declaration replaces the first without `replace`.
    pub typed_layer: Option<usize>,
}

/// Each point's handlers are left in the order of their declarations, and constants without their values.
pub fn check(
    layers: &[Layer],
    sources: &Sources,
    options: &Options,
    problems: &mut Vec<Problem>,
) -> (Rulebook, Names) {
    todo!()
}

/// Checks the statements and `given` of a program, which sees every pack.
pub fn check_program(
    book: &Rulebook,
    names: &Names,
    program: &ast::Program,
    inputs: &[Variable],
    problems: &mut Vec<Problem>,
) -> Program {
    todo!()
}

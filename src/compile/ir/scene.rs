//! The variables around a question, from which best play words its advice.

use super::{Operand, Word};
use crate::model::Type;

/// In best play, the side of a question whose `side:` is `none`. A question without `side:` has the empty text.
pub const NO_SIDE_SET: Word = -1;

/// What the rule text has in scope at one question, outermost first. It keeps no slot alive: one that nothing
/// reads later holds no value, and the answer can't depend on it.
pub type Scene = Vec<Seen>;

#[derive(Clone, Debug)]
pub struct Seen {
    pub name: String,
    pub sight: Sight,
    /// Each word in two places, since later code may read either a variable or what it was copied from.
    pub words: Vec<[Operand; 2]>,
}

#[derive(Clone, Debug)]
pub enum Sight {
    Variable(Type),
    /// A list that is still being built, with the type of its items.
    Unfinished(Type),
    /// A position from 0.
    Position,
    /// Which of its caller's calls of a procedure or function this is, from 1.
    Call,
}

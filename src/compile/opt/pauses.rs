//! Where code hands over to exact odds: wherever dice are drawn and, for best play, at each question.

use super::asking::Askers;
use super::slots::{routines_with, walk};
use crate::compile::ir::{Action, Node, Op, Routine};

/// Why the code hands over to exact odds. A region is a stretch that draws dice and is solved on its own.
#[derive(Clone, Copy, Debug)]
pub enum Pause {
    /// The operation that follows draws dice, or asks.
    Draw,
    /// A region begins, and ends just before this position.
    Region { end: usize },
    /// Likewise, where the region is one turn of a loop that may never end.
    Turn { end: usize },
    /// The jump that follows leaves a region, or goes on to the next turn of a `Turn`. Where it leaves
    /// several, there is a pause for each: `outward` counts from 0 for the innermost.
    Exit { outward: usize },
    /// The jump that follows goes back in a loop that is counted, or that asks: states merge here.
    Again,
}

/// For each routine, its pauses with their positions, in order.
pub type Pauses = Vec<Vec<(usize, Pause)>>;

/// Where code is to pause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pausing {
    Never,
    AtDice,
    /// Also in `while` loops that draw nothing. Slow, but it shows which of them never end.
    AtDiceAndLoops,
}

/// Tells which code has pauses in it.
pub struct Pauser {
    pausing: Pausing,
    routines: Vec<bool>,
    /// Code that asks is never a region, since an answer depends on what comes after it.
    pub askers: Askers,
}

impl Pauser {
    /// For code that is explained, whose routines need not all be known.
    pub fn never() -> Self {
        Self::new(Pausing::Never, &[])
    }

    pub fn new(pausing: Pausing, routines: &[Routine]) -> Self {
        let mut pauser = Self {
            pausing,
            routines: vec![false; routines.len()],
            askers: Askers::new(routines),
        };
        pauser.routines = routines_with(routines, |body| pauser.pauses_in(body));
        pauser
    }

    pub fn pauses_at(&self, op: &Op) -> bool {
        match &op.action {
            _ if self.pausing == Pausing::Never => false,
            Action::Roll(_) | Action::Redraw(_) | Action::Ask(_) => true,
            Action::Script(script) => script.rolls,
            Action::Call { routine, .. } => self.routines[*routine],
            Action::Pure(_) | Action::Note(_) | Action::Fail(_) => false,
        }
    }

    pub fn pauses_in_loop(&self, is_bounded: bool) -> bool {
        !is_bounded && self.pausing == Pausing::AtDiceAndLoops
    }

    pub fn pauses_in(&self, block: &[Node]) -> bool {
        let mut pauses = false;
        if self.pausing != Pausing::Never {
            walk(block, &mut |node| match node {
                Node::Op(op) => pauses |= self.pauses_at(op),
                Node::Loop { is_bounded, .. } => pauses |= self.pauses_in_loop(*is_bounded),
                _ => {}
            });
        }
        pauses
    }
}

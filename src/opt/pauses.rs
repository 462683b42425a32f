//! Where code hands over to exact odds: wherever dice are drawn.

use super::slots::walk;
use crate::ir::{Action, Node, Op, Routine};

/// Why the code hands over to exact odds. A region is a stretch that draws dice and is solved on its own.
#[derive(Clone, Copy, Debug)]
pub enum Pause {
    /// The operation that follows draws dice.
    Draw,
    /// A region begins, and ends just before this position.
    Region { end: usize },
    /// Likewise, where the region is one turn of a loop that may never end.
    Turn { end: usize },
    /// The jump that follows leaves a region, or goes on to the next turn of a `Turn`. Where it leaves
    /// several, there is a pause for each: `outward` counts from 0 for the innermost.
    Exit { outward: usize },
    /// The jump that follows goes back in a counted loop: states merge here.
    Again,
}

/// For each routine, its pauses with their positions, in order.
pub type Pauses = Vec<Vec<(usize, Pause)>>;

pub fn op_draws(op: &Op, routines: &[bool]) -> bool {
    match &op.action {
        Action::Roll(_) | Action::Redraw(_) => true,
        Action::Script { script, .. } => script.rolls,
        Action::Call { routine, .. } => routines[*routine],
        Action::Pure(_) | Action::Note(_) | Action::Fail(_) => false,
    }
}

pub fn block_draws(block: &[Node], routines: &[bool]) -> bool {
    let mut draws = false;
    walk(block, &mut |node| {
        draws |= matches!(node, Node::Op(op) if op_draws(op, routines))
    });
    draws
}

pub fn drawing_routines(routines: &[Routine]) -> Vec<bool> {
    let mut draws = vec![false; routines.len()];
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (number, routine) in routines.iter().enumerate().rev() {
            if !draws[number] && block_draws(&routine.body, &draws) {
                (draws[number], has_grown) = (true, true);
            }
        }
    }
    draws
}

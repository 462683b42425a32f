//! Which code asks a question. Optimised code does so only for best play.
//!
//! Whoever answers knows every die that has fallen and none that has not, so a question is a barrier: no pass may
//! move a draw across one, in either direction, nor merge states that an answer could tell apart.

use super::slots::{routines_with, walk};
use crate::compile::ir::{Action, Node, Op, Routine};

pub struct Askers {
    routines: Vec<bool>,
    has_any: bool,
}

impl Askers {
    pub fn new(routines: &[Routine]) -> Self {
        let routines = routines_with(routines, |body| {
            has_op(body, |op| matches!(op.action, Action::Ask(_)))
        });
        Self {
            has_any: routines.contains(&true),
            routines,
        }
    }

    pub fn asks(&self, routine: usize) -> bool {
        self.has_any && self.routines[routine]
    }

    pub fn asks_in(&self, block: &[Node]) -> bool {
        self.has_any
            && has_op(block, |op| match op.action {
                Action::Ask(_) => true,
                Action::Call { routine, .. } => self.routines[routine],
                _ => false,
            })
    }
}

fn has_op(block: &[Node], fits: impl Fn(&Op) -> bool) -> bool {
    let mut is_found = false;
    walk(block, &mut |node| {
        is_found |= matches!(node, Node::Op(op) if fits(op))
    });
    is_found
}

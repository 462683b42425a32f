//! Gathers what lies between questions into regions, which best play takes as one step each.
//!
//! The states inside such a stretch then need not be kept, and it is solved once for each set of values that it reads.

use super::pauses::Pauser;
use super::slots::walk;
use crate::base::limits::deeper;
use crate::compile::ir::{Label, Node};

/// Nothing breaks out to the end of such a region, so all of them share a label.
const UNUSED: Label = Label::MAX;
/// A region costs more than it saves for one roll, unless this many operations follow it.
const FEWEST_OPERATIONS: usize = 50;

pub fn gather(block: &mut Vec<Node>, pauser: &Pauser) {
    if !pauser.askers.asks_in(block) || !pauser.pauses_in(block) {
        return;
    }
    let (mut stretch, mut draws) = (Vec::new(), 0);
    for mut node in std::mem::take(block) {
        let alone = std::slice::from_ref(&node);
        if pauser.askers.asks_in(alone) {
            block.extend(gathered(
                std::mem::take(&mut stretch),
                std::mem::take(&mut draws),
            ));
            (node.blocks_mut()).for_each(|inner| deeper(|| gather(inner, pauser)));
            block.push(node);
        } else {
            draws += usize::from(pauser.pauses_in(alone));
            if draws == 0 {
                &mut *block
            } else {
                &mut stretch
            }
            .push(node);
        }
    }
    block.extend(gathered(stretch, draws));
}

fn gathered(body: Vec<Node>, draws: usize) -> Vec<Node> {
    let mut operations = 0;
    walk(body.get(1..).unwrap_or_default(), &mut |_| operations += 1);
    if draws < 2 && operations < FEWEST_OPERATIONS {
        return body;
    }
    vec![Node::Scope {
        label: UNUSED,
        is_reusable: true,
        body,
    }]
}

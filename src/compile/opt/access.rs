//! Which slots a stretch of code reads and writes, and whether it draws dice or jumps out.

use rustc_hash::FxHashMap;

use super::slots::{count_reads, walk};
use crate::compile::ir::{Action, Label, Node, Op, Routine, Slot};

/// Visits each use of a slot in order, with whether it is a write.
pub fn each_access(block: &[Node], visit: &mut impl FnMut(Slot, bool)) {
    walk(block, &mut |node| match node {
        Node::Op(op) => {
            let read = op.inputs.iter().filter_map(|input| input.slot());
            read.for_each(|slot| visit(slot, false));
            let written = op.outputs.iter().flatten();
            written.for_each(|&slot| visit(slot, true));
        }
        Node::If { condition, .. } => condition.slot().into_iter().for_each(|s| visit(s, false)),
        _ => {}
    });
}

pub fn each_op<'n>(block: &'n [Node], visit: &mut impl FnMut(&'n Op)) {
    walk(block, &mut |node| {
        if let Node::Op(op) = node {
            visit(op);
        }
    });
}

pub fn any_op(block: &[Node], holds: impl Fn(&Op) -> bool) -> bool {
    let mut found = false;
    each_op(block, &mut |op| found = found || holds(op));
    found
}

/// Whether it may draw dice.
pub fn draws(op: &Op) -> bool {
    match &op.action {
        Action::Roll(_) | Action::Redraw(_) | Action::Call { .. } => true,
        Action::Script(script) => script.rolls,
        _ => false,
    }
}

/// The labels outside the block that it may jump to.
pub fn jumps_out(block: &[Node]) -> Vec<Label> {
    let (mut inside, mut outside) = (Vec::new(), Vec::new());
    walk(block, &mut |node| match node {
        Node::Scope { label, .. } | Node::Loop { label, .. } => inside.push(*label),
        Node::Break(label) if !inside.iter().rev().any(|own| own == label) => outside.push(*label),
        _ => {}
    });
    outside
}

/// How often each slot of a routine is read or written, by its caller too.
pub struct Accesses(Vec<u32>);

/// The slots that a block writes, in order.
#[derive(Default)]
pub struct Written {
    /// Nothing outside the block uses these. Lowering gives each variable its first value where it is declared, so
    /// they carry nothing from one run of the block to the next either.
    pub local: Vec<Slot>,
    pub shared: Vec<Slot>,
}

impl Accesses {
    pub fn of(routine: &Routine) -> Self {
        let mut counts = count_reads(routine);
        let mut count = |slot: Slot| counts[slot as usize] += 1;
        routine.inputs.iter().copied().for_each(&mut count);
        each_op(&routine.body, &mut |op| {
            op.outputs.iter().flatten().copied().for_each(&mut count)
        });
        Self(counts)
    }

    pub fn count(&self, slot: Slot) -> u32 {
        self.0[slot as usize]
    }

    pub fn written_by(&self, block: &[Node]) -> Written {
        let mut uses = FxHashMap::<Slot, (u32, bool)>::default();
        each_access(block, &mut |slot, is_write| {
            let (count, is_written) = uses.entry(slot).or_default();
            *count += 1;
            *is_written |= is_write;
        });
        let mut written = Written::default();
        for (slot, (count, is_written)) in uses {
            match (is_written, count == self.count(slot)) {
                (true, true) => written.local.push(slot),
                (true, false) => written.shared.push(slot),
                (false, _) => {}
            }
        }
        written.local.sort_unstable();
        written.shared.sort_unstable();
        written
    }
}

/// A label that the routine does not use, nor any after it.
pub fn first_free_label(routine: &Routine) -> Label {
    let mut free = 0;
    walk(&routine.body, &mut |node| {
        if let Node::Scope { label, .. } | Node::Loop { label, .. } = node {
            free = free.max(label + 1);
        }
    });
    free
}

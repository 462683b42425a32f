//! Sets and counts of slots.

use crate::compile::ir::{Action, Node, Operand, Routine, Slot};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SlotSet(Vec<u64>);

impl SlotSet {
    pub fn new(slots: usize) -> Self {
        Self(vec![0; slots.div_ceil(64)])
    }

    pub fn capacity(&self) -> usize {
        self.0.len() * 64
    }

    pub fn contains(&self, slot: Slot) -> bool {
        self.0[slot as usize / 64] >> (slot % 64) & 1 != 0
    }

    pub fn insert(&mut self, slot: Slot) {
        self.0[slot as usize / 64] |= 1 << (slot % 64);
    }

    pub fn remove(&mut self, slot: Slot) {
        self.0[slot as usize / 64] &= !(1 << (slot % 64));
    }

    /// Returns whether it grew.
    pub fn include(&mut self, other: &SlotSet) -> bool {
        let mut added = 0;
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            added |= other & !*own;
            *own |= other;
        }
        added != 0
    }

    /// The slots that are in both, in order.
    pub fn shared_with<'s>(&'s self, other: &'s SlotSet) -> impl Iterator<Item = Slot> + 's {
        (0..)
            .zip(self.0.iter().zip(&other.0))
            .flat_map(|(chunk, (own, other)): (Slot, _)| {
                let rest = std::iter::successors(Some(own & other), |bits| {
                    Some(bits & bits.wrapping_sub(1))
                });
                rest.take_while(|&bits| bits != 0)
                    .map(move |bits| chunk * 64 + bits.trailing_zeros())
            })
    }
}

/// Visits every node of a block, and of the blocks inside it.
pub fn walk<'n>(block: &'n [Node], visit: &mut impl FnMut(&'n Node)) {
    for node in block {
        visit(node);
        node.blocks()
            .for_each(|inner| crate::base::limits::deeper(|| walk(inner, visit)));
    }
}

/// How often each slot is read.
pub fn count_reads(routine: &Routine) -> Vec<u32> {
    let mut reads = vec![0; routine.slots as usize];
    let mut count = |operands: &[Operand]| {
        operands
            .iter()
            .filter_map(|operand| operand.slot())
            .for_each(|slot| reads[slot as usize] += 1)
    };
    count(&routine.outputs);
    walk(&routine.body, &mut |node| match node {
        Node::Op(op) => count(&op.inputs),
        Node::If { condition, .. } => count(&[*condition]),
        _ => {}
    });
    reads
}

/// For each routine, whether `has` holds of its body or of a routine that it calls, however deep.
pub fn routines_with(routines: &[Routine], has: impl Fn(&[Node]) -> bool) -> Vec<bool> {
    let mut callers = vec![Vec::new(); routines.len()];
    for (number, routine) in routines.iter().enumerate() {
        walk(&routine.body, &mut |node| {
            if let Node::Op(op) = node
                && let Action::Call { routine, .. } = op.action
            {
                callers[routine].push(number);
            }
        });
    }
    let mut found = vec![false; routines.len()];
    let mut pending: Vec<usize> = (0..routines.len())
        .filter(|&number| has(&routines[number].body))
        .collect();
    while let Some(number) = pending.pop() {
        found[number] = true;
        pending.append(&mut callers[number]);
    }
    found
}

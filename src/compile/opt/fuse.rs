//! Folding what is read from a roll's dice into the roll, so that the dice themselves need not be kept.
//! `20d10` can fall in ten million ways, but has only 21 counts of successes.

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::asking::Askers;
use super::slots::{count_reads, walk};
use crate::compile::ir::{Action, Func, Node, Op, Operand, Routine, Slot, Store};
use crate::compile::operations;
use crate::model::Arithmetic;

/// How far past a roll its readers are looked for, so that a long block stays cheap.
const REACH: usize = 200;

struct Fuser<'f, 'a> {
    store: &'f mut Store<'a>,
    askers: &'f Askers,
    reads: Vec<u32>,
    slots: Slot,
    has_fused: bool,
}

pub fn fuse(routine: &mut Routine, store: &mut Store<'_>, askers: &Askers) -> bool {
    let mut fuser = Fuser {
        store,
        askers,
        reads: count_reads(routine),
        slots: routine.slots,
        has_fused: false,
    };
    fuser.block(&mut routine.body);
    routine.slots = fuser.slots;
    fuser.has_fused
}

impl Fuser<'_, '_> {
    fn block(&mut self, block: &mut [Node]) {
        for at in 0..block.len() {
            let (node, later) = block[at..].split_at_mut(1);
            let reach = later.len().min(REACH);
            match &mut node[0] {
                Node::Op(
                    roll @ Op {
                        action: Action::Roll(_),
                        ..
                    },
                ) => self.roll(roll, &mut later[..reach]),
                other => other
                    .blocks_mut()
                    .for_each(|inner| crate::base::limits::deeper(|| self.block(inner))),
            }
        }
    }

    fn roll(&mut self, roll: &mut Op, later: &mut [Node]) {
        while self.absorb_verb(roll, later) {
            self.has_fused = true;
        }
        let Some(pool) = roll.outputs[1] else { return };
        let (mut readers, mut writes) = (Vec::new(), FxHashMap::<Slot, u32>::default());
        walk(later, &mut |node| {
            if let Node::Op(op) = node {
                op.outputs
                    .iter()
                    .flatten()
                    .for_each(|&slot| *writes.entry(slot).or_default() += 1);
                readers.extend(op.inputs.contains(&Operand::Slot(pool)).then_some(op));
            }
        });
        let is_steady = |operand: &Operand| {
            operand
                .slot()
                .is_none_or(|slot| !writes.contains_key(&slot))
        };
        let can_move = |op: &&Op| {
            matches!(op.action, Action::Pure(Func::Measure(_) | Func::PoolSum))
                && op.inputs.iter().all(is_steady)
        };
        if readers.len() == self.reads[pool as usize] as usize
            && readers.iter().all(can_move)
            && is_steady(&roll.inputs[0])
        {
            self.absorb_readers(roll, pool, later);
            roll.outputs[1] = None;
            self.has_fused = true;
        }
    }

    /// `(roll 4d6).keep_highest(3)` is `roll 4d6kh3`, where nothing else sees the four dice.
    fn absorb_verb(&mut self, roll: &mut Op, later: &mut [Node]) -> bool {
        let ([None, Some(pool)], Some(dice)) = (&roll.outputs[..], roll.inputs[1].constant())
        else {
            return false;
        };
        let pool = Operand::Slot(*pool);
        let reads_pool = |node: &Node| matches!(node, Node::Op(op) if op.inputs.contains(&pool));
        let reader = later.iter().position(reads_pool).unwrap_or(later.len());
        let (between, rest) = later.split_at_mut(reader);
        let Some(Node::Op(reader)) = rest.first_mut() else {
            return false;
        };
        let (
            Action::Pure(Func::PoolVerb(verb)) | Action::Redraw(verb),
            [_, Operand::Const(argument)],
        ) = (&reader.action, &reader.inputs[..])
        else {
            return false;
        };
        // Absorbing a verb that draws changes the order of `sim`'s dice, so it is kept for those that name their faces.
        if verb.draws() && (!verb.takes_faces() || *argument == 0 || self.askers.asks_in(between)) {
            return false;
        }
        let is_sole = |operand: Operand| {
            operand
                .slot()
                .is_some_and(|slot| self.reads[slot as usize] == 1)
        };
        let Some(changed) = is_sole(pool)
            .then(|| operations::apply(&Func::DiceVerb(*verb), &[dice, *argument], self.store).ok())
            .flatten()
        else {
            return false;
        };
        roll.inputs[1] = Operand::Const(changed);
        reader.action = Action::Pure(Func::Copy);
        reader.inputs = smallvec![pool];
        if let Some(result) = reader.outputs[0] {
            self.read_directly(result, pool, later);
        }
        true
    }

    /// Makes the readers of `copy` read `pool` directly, if they are all nearby and nothing else writes it.
    fn read_directly(&mut self, copy: Slot, pool: Operand, later: &mut [Node]) {
        let Some(at) = later
            .iter()
            .position(|node| matches!(node, Node::Op(op) if op.inputs[..] == [pool]))
        else {
            return;
        };
        let (mut reads, mut is_written) = (0, false);
        walk(&later[at + 1..], &mut |node| {
            if let Node::Op(op) = node {
                reads += op
                    .inputs
                    .iter()
                    .filter(|&&input| input == Operand::Slot(copy))
                    .count() as u32;
                is_written |= op.outputs.contains(&Some(copy));
            }
        });
        if let (false, true, Some(slot)) =
            (is_written, reads == self.reads[copy as usize], pool.slot())
        {
            change_ops(&mut later[at + 1..], &mut |op| {
                op.inputs
                    .iter_mut()
                    .filter(|input| **input == Operand::Slot(copy))
                    .for_each(|input| *input = pool)
            });
            if let Node::Op(unread) = &mut later[at] {
                unread.inputs[0] = Operand::ZERO;
            }
            self.reads[slot as usize] = reads;
        }
    }

    fn absorb_readers(&mut self, roll: &mut Op, pool: Slot, later: &mut [Node]) {
        let mut fresh = || {
            self.slots += 1;
            self.reads.push(1);
            self.slots - 1
        };
        change_ops(
            later,
            &mut |reader| match (&reader.action, &mut roll.action) {
                _ if reader.inputs.first() != Some(&Operand::Slot(pool)) => {}
                (Action::Pure(Func::Measure(measure)), Action::Roll(measures)) => {
                    let measured = fresh();
                    measures.push(*measure);
                    roll.inputs.push(reader.inputs[1]);
                    roll.outputs.push(Some(measured));
                    (reader.action, reader.inputs) =
                        (Action::Pure(Func::Copy), smallvec![Operand::Slot(measured)]);
                }
                _ => {
                    let total = *roll.outputs[0].get_or_insert_with(&mut fresh);
                    reader.action = Action::Pure(Func::Arithmetic(Arithmetic::Subtract));
                    reader.inputs = smallvec![Operand::Slot(total), roll.inputs[0]];
                }
            },
        );
    }
}

pub fn change_ops(block: &mut [Node], change: &mut impl FnMut(&mut Op)) {
    for node in block {
        match node {
            Node::Op(op) => change(op),
            _ => node
                .blocks_mut()
                .for_each(|inner| crate::base::limits::deeper(|| change_ops(inner, change))),
        }
    }
}

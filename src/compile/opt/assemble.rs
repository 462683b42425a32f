//! Laying the tree out as instructions.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::between_questions;
use super::pauses::{Pause, Pauser, Pauses, Pausing};
use super::short_cut::short_cut;
use super::slots::count_reads;
use crate::compile::executable::{Code, Executable, Instruction, Stored};
use crate::compile::ir::{
    Action, Func, Label, Node, Op, Operand, Routine, Slot, Store, Unit, Word,
};
use crate::model::Comparison;

/// Code that pauses is for exact odds alone.
pub fn assemble<'a>(
    unit: Unit<'a>,
    is_explained: bool,
    pausing: Pausing,
) -> (Executable<'a>, Pauses) {
    let pauser = match is_explained {
        true => Pauser::never(),
        false => Pauser::new(pausing, &unit.routines),
    };
    let assemble_one =
        |(number, routine)| assemble_routine(number, routine, &unit.store, is_explained, &pauser);
    let (routines, pauses) = unit
        .routines
        .into_iter()
        .enumerate()
        .map(assemble_one)
        .unzip();
    (
        Executable {
            routines,
            contexts: unit.contexts,
            store: unit.store,
            is_explained,
        },
        pauses,
    )
}

/// One more routine for explained code that is running already.
pub fn assemble_callee(number: usize, routine: Routine, store: &Store<'_>) -> Code {
    assemble_routine(number, routine, store, true, &Pauser::never()).0
}

fn assemble_routine(
    number: usize,
    mut routine: Routine,
    store: &Store<'_>,
    is_explained: bool,
    pauser: &Pauser,
) -> (Code, Vec<(usize, Pause)>) {
    between_questions::gather(&mut routine.body, pauser);
    let mut assembler = Assembler {
        store,
        is_explained,
        pauser,
        reads: count_reads(&routine),
        code: Code::default(),
        slots: vec![None; routine.slots as usize],
        constants: FxHashMap::default(),
        open: Vec::new(),
        pauses: Vec::new(),
    };
    assembler.block(std::mem::take(&mut routine.body));
    assembler.finish(number, routine)
}

/// A scope or loop whose end is not known yet.
struct Open {
    label: Label,
    is_region: bool,
    jumps: Vec<usize>,
}

struct Assembler<'s, 'a> {
    store: &'s Store<'a>,
    is_explained: bool,
    pauser: &'s Pauser,
    reads: Vec<u32>,
    code: Code,
    /// The frame holds only the slots that are used.
    slots: Vec<Option<Slot>>,
    constants: FxHashMap<Word, Slot>,
    open: Vec<Open>,
    pauses: Vec<(usize, Pause)>,
}

impl Assembler<'_, '_> {
    fn finish(mut self, number: usize, routine: Routine) -> (Code, Vec<(usize, Pause)>) {
        self.push(Instruction::End);
        self.code.outputs = routine
            .outputs
            .iter()
            .map(|&output| self.operand(output))
            .collect();
        self.code.inputs = routine
            .inputs
            .iter()
            .map(|&input| self.slots[input as usize])
            .collect();
        if !self.pauses.is_empty() {
            let named = routine
                .names
                .iter()
                .flat_map(|(slots, name)| slots.iter().map(move |&slot| (slot, name)));
            self.code.names = named
                .filter_map(|(slot, name)| Some((self.slots[slot as usize]?, name.clone())))
                .collect();
        }
        if self.pauser.askers.asks(number) {
            self.code.renumbered = Some(self.slots);
        }
        (self.code, self.pauses)
    }

    fn operand(&mut self, operand: Operand) -> Slot {
        let frame = &mut self.code.frame;
        let mut add = |word: Word| {
            frame.push(word);
            frame.len() as Slot - 1
        };
        match operand {
            Operand::Const(word) => *self.constants.entry(word).or_insert_with(|| add(word)),
            Operand::Slot(slot) => *self.slots[slot as usize].get_or_insert_with(|| add(0)),
        }
    }

    fn push(&mut self, instruction: Instruction) -> usize {
        self.code.instructions.push(instruction);
        self.code.ops.push(None);
        self.code.instructions.len() - 1
    }

    fn pause(&mut self, pause: Pause) -> usize {
        let at = self.push(Instruction::Pause(self.pauses.len() as u32));
        self.pauses.push((at, pause));
        self.pauses.len() - 1
    }

    /// Points a jump at the next instruction.
    fn land(&mut self, jump: usize) {
        let here = self.code.instructions.len() as u32;
        self.code.instructions[jump]
            .target()
            .into_iter()
            .for_each(|target| *target = here);
    }

    fn block(&mut self, block: Vec<Node>) {
        let mut nodes = block.into_iter().peekable();
        // A comparison that only the next branch reads becomes part of its jump.
        let mut comparison = None;
        while let Some(node) = nodes.next() {
            crate::base::limits::deeper(|| match (node, nodes.peek()) {
                (
                    Node::Op(Op {
                        action: Action::Pure(Func::Compare(kind)),
                        inputs,
                        outputs,
                        ..
                    }),
                    Some(Node::If { condition, .. }),
                ) if outputs[0].is_some_and(|flag| {
                    *condition == Operand::Slot(flag) && self.reads[flag as usize] == 1
                }) =>
                {
                    comparison = Some((kind, inputs[0], inputs[1]));
                }
                (Node::Op(op), _) => self.op(op),
                (
                    Node::If {
                        condition,
                        then,
                        otherwise,
                    },
                    _,
                ) => {
                    self.branch(
                        comparison.take().unwrap_or((
                            Comparison::NotEqual,
                            condition,
                            Operand::ZERO,
                        )),
                        then,
                        otherwise,
                    );
                }
                (
                    Node::Scope {
                        label,
                        is_reusable,
                        body,
                    },
                    _,
                ) => self.scope(label, is_reusable, body),
                (
                    Node::Loop {
                        label,
                        is_bounded,
                        site,
                        body,
                    },
                    _,
                ) => self.repeat(label, is_bounded, site, body),
                (Node::Break(label), _) => {
                    for outward in 0..self.regions_left(label) {
                        self.pause(Pause::Exit { outward });
                    }
                    let jump = self.push(Instruction::Jump(0));
                    self.aim(jump, label);
                }
            });
        }
    }

    fn regions_left(&self, label: Label) -> usize {
        let left = self
            .open
            .iter()
            .rposition(|open| open.label == label)
            .unwrap_or(0);
        self.open[left..]
            .iter()
            .filter(|open| open.is_region)
            .count()
    }

    fn aim(&mut self, jump: usize, label: Label) {
        self.open
            .iter_mut()
            .rfind(|open| open.label == label)
            .into_iter()
            .for_each(|open| open.jumps.push(jump));
    }

    fn jump_if(
        &mut self,
        (comparison, left, right): (Comparison, Operand, Operand),
        holds: bool,
    ) -> usize {
        let (left, right) = (self.operand(left), self.operand(right));
        self.push(match (comparison, holds) {
            (Comparison::Equal, true) | (Comparison::NotEqual, false) => {
                Instruction::JumpIfEqual(left, right, 0)
            }
            (Comparison::NotEqual, true) | (Comparison::Equal, false) => {
                Instruction::JumpIfNotEqual(left, right, 0)
            }
            (Comparison::Less, true) | (Comparison::GreaterOrEqual, false) => {
                Instruction::JumpIfLess(left, right, 0)
            }
            (Comparison::LessOrEqual, true) | (Comparison::Greater, false) => {
                Instruction::JumpIfLessOrEqual(left, right, 0)
            }
            (Comparison::Greater, true) | (Comparison::LessOrEqual, false) => {
                Instruction::JumpIfLess(right, left, 0)
            }
            (Comparison::GreaterOrEqual, true) | (Comparison::Less, false) => {
                Instruction::JumpIfLessOrEqual(right, left, 0)
            }
        })
    }

    fn branch(
        &mut self,
        test: (Comparison, Operand, Operand),
        then: Vec<Node>,
        otherwise: Vec<Node>,
    ) {
        let (first, second, holds) = if then.is_empty() {
            (otherwise, then, false)
        } else {
            (then, otherwise, true)
        };
        if let ([Node::Break(label)], true) = (&first[..], second.is_empty())
            && self.regions_left(*label) == 0
        {
            let jump = self.jump_if(test, holds);
            return self.aim(jump, *label);
        }
        let mut skip = self.jump_if(test, !holds);
        self.block(first);
        if !second.is_empty() {
            let past = self.push(Instruction::Jump(0));
            self.land(std::mem::replace(&mut skip, past));
            self.block(second);
        }
        self.land(skip);
    }

    fn close(&mut self) {
        self.open
            .pop()
            .into_iter()
            .flat_map(|open| open.jumps)
            .for_each(|jump| self.land(jump));
    }

    fn scope(&mut self, label: Label, is_reusable: bool, body: Vec<Node>) {
        let is_region =
            is_reusable && self.pauser.pauses_in(&body) && !self.pauser.askers.asks_in(&body);
        let start = is_region.then(|| self.pause(Pause::Region { end: 0 }));
        self.open.push(Open {
            label,
            is_region,
            jumps: Vec::new(),
        });
        self.block(body);
        if let Some(start) = start {
            self.pause(Pause::Exit { outward: 0 });
            let jump = self.push(Instruction::Jump(0));
            self.land(jump);
            self.pauses[start].1 = Pause::Region { end: jump + 1 };
        }
        self.close();
    }

    fn repeat(
        &mut self,
        label: Label,
        is_bounded: bool,
        site: crate::compile::ir::Site,
        body: Vec<Node>,
    ) {
        let pauses = self.pauser.pauses_in_loop(is_bounded) || self.pauser.pauses_in(&body);
        let is_region = pauses && !is_bounded && !self.pauser.askers.asks_in(&body);
        self.code.frame.push(0);
        let turns = self.code.frame.len() as Slot - 1;
        self.push(Instruction::StartLoop(turns));
        let start = is_region.then(|| self.pause(Pause::Turn { end: 0 }));
        let head = self.code.instructions.len();
        self.open.push(Open {
            label,
            is_region,
            jumps: Vec::new(),
        });
        self.block(body);
        let back = if pauses {
            self.pause(if is_region {
                Pause::Exit { outward: 0 }
            } else {
                Pause::Again
            });
            self.push(Instruction::Jump(head as u32))
        } else {
            // Branches skip much of a large body, so it counts for less than its length.
            let length = (self.code.instructions.len() - head) as u32;
            self.push(Instruction::Repeat {
                turns,
                head: head as u32,
                cost: 1 + length.min(16) + length / 8,
            })
        };
        self.code.loops.push((back, site));
        start
            .into_iter()
            .for_each(|start| self.pauses[start].1 = Pause::Turn { end: back + 1 });
        self.close();
    }

    fn op(&mut self, op: Op) {
        if self.pauser.pauses_at(&op) {
            self.pause(Pause::Draw);
        }
        let mut inputs = SmallVec::with_capacity(op.inputs.len());
        for &input in &op.inputs {
            inputs.push(self.operand(input));
        }
        let mut outputs = op.outputs.clone();
        for output in &mut outputs {
            *output = output
                .filter(|&slot| self.reads[slot as usize] > 0)
                .map(|slot| self.operand(Operand::Slot(slot)));
        }
        // A trace shows each die, which a roll's short cut does not keep.
        let is_shown = self.is_explained && matches!(op.action, Action::Roll(_));
        let quick = short_cut(&mut self.code, &self.store.heap, &op, &inputs, &outputs);
        let instruction = quick.filter(|_| !is_shown).unwrap_or(Instruction::Perform);
        let at = self.push(instruction);
        self.code.ops[at] = Some(Stored {
            action: op.action,
            inputs,
            outputs,
            site: op.site,
        });
    }
}

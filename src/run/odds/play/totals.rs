//! Finds the running totals that a state need not keep.
//!
//! A number that only ever goes into the program's value, as a fixed multiple and on every path, can't change which
//! answer is best. It is taken out of the state and becomes a gain. One that meets a threshold, or may be lost, stays.

use rustc_hash::FxHashMap;

use crate::compile::executable::{Code, Instruction};
use crate::compile::ir::{Slot, Word};
use crate::compile::opt::SlotSet;
use crate::run::odds::pause_plan::Stop;

/// What the rest of the program does with a word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Use {
    /// It goes into the value this many times, and into nothing else.
    Times(Word),
    Inspected,
}

/// How the words that wait at one pause are divided.
#[derive(Default)]
pub struct Split {
    pub kept: Vec<Slot>,
    /// With how many times each goes into the value.
    pub shed: Vec<(Slot, Word)>,
}

#[derive(Default)]
pub struct AtPause {
    pub before: Split,
    /// The words that outlast the operation that follows.
    pub across: Split,
    pub outputs: Vec<Use>,
}

#[derive(Clone)]
struct Uses {
    inspected: SlotSet,
    multiples: Vec<(Slot, Word)>,
}

/// For each pause of a routine, given what is done with its outputs.
pub fn find(code: &Code, stops: &[Stop], outputs: &[Use]) -> Vec<AtPause> {
    let mut variables = SlotSet::new(code.frame.len());
    let written = code.ops.iter().flatten().flat_map(|op| &op.outputs);
    (written.chain(&code.inputs).flatten()).for_each(|&slot| variables.insert(slot));
    let mut at_end = Uses {
        inspected: SlotSet::new(code.frame.len()),
        multiples: Vec::new(),
    };
    for (&slot, &used) in code.outputs.iter().zip(outputs) {
        at_end.note(slot, used);
    }
    let target = |at: usize| {
        code.instructions[at]
            .clone()
            .target()
            .map(|to| *to as usize)
    };
    // `None` is where no way to the end is known.
    let mut at_targets: FxHashMap<usize, Option<Uses>> = (0..code.instructions.len())
        .filter_map(|at| Some((target(at)?, None)))
        .collect();
    let mut found: Vec<AtPause> = stops.iter().map(|_| AtPause::default()).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        let mut uses = Some(at_end.clone());
        for (at, instruction) in code.instructions.iter().enumerate().rev() {
            match (instruction, target(at)) {
                (Instruction::Jump(_) | Instruction::Repeat { .. }, Some(to)) => {
                    uses.clone_from(&at_targets[&to])
                }
                (_, Some(to)) => drop(meet(&mut uses, &at_targets[&to])),
                (&Instruction::Pause(number), _) => {
                    found[number as usize].before = split(&stops[number as usize], &uses)
                }
                _ => {}
            }
            let outputs = code.ops[at].iter().flat_map(|op| &op.outputs);
            let take = |slot: &Option<Slot>| match (slot, &mut uses) {
                (Some(slot), Some(uses)) => uses.take(*slot),
                _ => Use::Inspected,
            };
            let outputs: Vec<Use> = outputs.map(take).collect();
            if let Some(&Instruction::Pause(number)) = code.instructions[..at].last() {
                let own = &mut found[number as usize];
                own.across = split(&stops[number as usize], &uses);
                own.outputs.clone_from(&outputs);
            }
            if let Some(uses) = &mut uses {
                uses.read(code, at, outputs.first().copied(), &variables);
            }
            if let Some(known) = at_targets.get_mut(&at) {
                has_changed |= meet(known, &uses);
            }
        }
    }
    found
}

fn split(stop: &Stop, uses: &Option<Uses>) -> Split {
    let mut split = Split::default();
    for &slot in &stop.carried {
        match uses.as_ref().map_or(Use::Inspected, |uses| uses.of(slot)) {
            Use::Times(times) => split.shed.push((slot, times)),
            Use::Inspected => split.kept.push(slot),
        }
    }
    split
}

/// Keeps what holds on both of two paths, and returns whether that is news.
fn meet(own: &mut Option<Uses>, other: &Option<Uses>) -> bool {
    let Some(other) = other else { return false };
    let Some(own) = own else {
        *own = Some(other.clone());
        return true;
    };
    let mut has_changed = own.inspected.include(&other.inspected);
    for (slot, _) in [&own.multiples[..], &other.multiples[..]].concat() {
        if own.of(slot) != other.of(slot) && !own.inspected.contains(slot) {
            own.inspected.insert(slot);
            has_changed = true;
        }
    }
    (own.multiples).retain(|(slot, _)| !own.inspected.contains(*slot));
    has_changed
}

impl Uses {
    fn of(&self, slot: Slot) -> Use {
        if self.inspected.contains(slot) {
            return Use::Inspected;
        }
        let multiple = self.multiples.iter().find(|(own, _)| *own == slot);
        Use::Times(multiple.map_or(0, |(_, times)| *times))
    }

    fn take(&mut self, slot: Slot) -> Use {
        let used = self.of(slot);
        self.inspected.remove(slot);
        self.multiples.retain(|(own, _)| *own != slot);
        used
    }

    fn note(&mut self, slot: Slot, used: Use) {
        let sum = match (self.take(slot), used) {
            (Use::Times(first), Use::Times(second)) => first.checked_add(second),
            _ => None,
        };
        match sum {
            Some(0) => {}
            Some(times) => self.multiples.push((slot, times)),
            None => self.inspected.insert(slot),
        }
    }

    /// Notes the inputs of an instruction, given the use of its first output.
    fn read(&mut self, code: &Code, at: usize, output: Option<Use>, variables: &SlotSet) {
        let constant = |slot: Slot| (!variables.contains(slot)).then(|| code.frame[slot as usize]);
        let terms = match code.instructions[at] {
            Instruction::Copy(_, from) => Some([(from, 1), (from, 0)]),
            Instruction::Add(_, left, right) => Some([(left, 1), (right, 1)]),
            Instruction::Subtract(_, left, right) => Some([(left, 1), (right, -1)]),
            Instruction::Multiply(_, left, right) => [(left, right), (right, left)]
                .into_iter()
                .find_map(|(slot, by)| Some([(slot, constant(by)?), (by, 0)])),
            _ => None,
        };
        if let (Some(terms), Some(Use::Times(times))) = (terms, output) {
            for (slot, factor) in terms
                .into_iter()
                .filter(|(slot, _)| variables.contains(*slot))
            {
                let product = times.checked_mul(factor);
                self.note(slot, product.map_or(Use::Inspected, Use::Times));
            }
            return;
        }
        let inputs = code.ops[at].iter().flat_map(|op| op.inputs.iter().copied());
        for slot in inputs.chain(code.instructions[at].compared().into_iter().flatten()) {
            self.note(slot, Use::Inspected);
        }
    }
}

//! Shortens the way through conditions. As lowered, each `and` and `or` stores a flag, and the next jump tests it.

use crate::compile::executable::{Code, Instruction};
use crate::compile::ir::{Action, Slot, Word};

/// Each round undoes about one level of nesting in a condition.
const ROUNDS: usize = 8;
/// How many instructions a jump is followed through.
const REACH: usize = 16;

/// What is known of each slot of a frame.
pub struct Slots(Vec<SlotUse>);

#[derive(Clone, Copy, Default)]
struct SlotUse {
    reads: u32,
    is_written: bool,
    /// Where the innermost loop around its first use starts, or 0.
    home: Option<usize>,
    has_other_homes: bool,
}

impl Slots {
    pub fn of(code: &Code) -> Self {
        let mut slots = vec![SlotUse::default(); code.frame.len()];
        let mut note = |slot: Slot, is_read: bool, home: usize| {
            let used = &mut slots[slot as usize];
            used.reads += u32::from(is_read);
            used.is_written |= !is_read;
            used.has_other_homes |= *used.home.get_or_insert(home) != home;
        };
        (code.inputs.iter().flatten()).for_each(|&slot| note(slot, false, 0));
        code.outputs.iter().for_each(|&slot| note(slot, true, 0));
        let mut loops = Vec::new();
        for (at, (instruction, op)) in code.instructions.iter().zip(&code.ops).enumerate() {
            let home = loops.last().copied().unwrap_or(0);
            (instruction.compared().into_iter().flatten()).for_each(|slot| note(slot, true, home));
            if let Some(op) = op {
                op.inputs.iter().for_each(|&slot| note(slot, true, home));
                (op.outputs.iter().flatten()).for_each(|&slot| note(slot, false, home));
            }
            match instruction {
                Instruction::StartLoop(_) => loops.push(at + 1),
                Instruction::Repeat { .. } => drop(loops.pop()),
                _ => {}
            }
        }
        Self(slots)
    }

    /// Whether each value that it is given is read at most once: it has one reader, and outlives no turn of a loop.
    pub fn is_passing(&self, slot: Slot) -> bool {
        let used = self.0[slot as usize];
        used.reads == 1 && used.is_written && !used.has_other_homes
    }

    pub fn constant(&self, code: &Code, slot: Slot) -> Option<Word> {
        (!self.0[slot as usize].is_written).then(|| code.frame[slot as usize])
    }
}

pub fn shorten(code: &mut Code, slots: &Slots) {
    for _ in 0..ROUNDS {
        let length = code.instructions.len();
        thread(code, slots);
        drop_idle(code);
        merge(code, slots);
        drop_idle(code);
        if code.instructions.len() == length {
            break;
        }
    }
}

fn jump_to(at: usize) -> Instruction {
    Instruction::Jump(at as u32)
}

fn replace(code: &mut Code, at: usize, instruction: Instruction) {
    (code.instructions[at], code.ops[at]) = (instruction, None);
}

fn target(mut instruction: Instruction) -> Option<usize> {
    instruction.target().map(|to| *to as usize)
}

fn is_taken(jump: Instruction, left: Word, right: Word) -> bool {
    match jump {
        Instruction::JumpIfEqual(..) => left == right,
        Instruction::JumpIfNotEqual(..) => left != right,
        Instruction::JumpIfLess(..) => left < right,
        _ => left <= right,
    }
}

/// The jump that is taken when this one is not.
fn opposite(jump: Instruction, to: u32) -> Option<Instruction> {
    Some(match jump {
        Instruction::JumpIfEqual(a, b, _) => Instruction::JumpIfNotEqual(a, b, to),
        Instruction::JumpIfNotEqual(a, b, _) => Instruction::JumpIfEqual(a, b, to),
        Instruction::JumpIfLess(a, b, _) => Instruction::JumpIfLessOrEqual(b, a, to),
        Instruction::JumpIfLessOrEqual(a, b, _) => Instruction::JumpIfLess(b, a, to),
        _ => return None,
    })
}

/// Whether a jump that compares `slot` with a constant is taken if that holds `word`.
fn decide(code: &Code, slots: &Slots, jump: Instruction, slot: Slot, word: Word) -> Option<bool> {
    let compared = jump.compared().filter(|both| both.contains(&slot))?;
    let [left, right] =
        compared.map(|it| (it == slot).then_some(word).or(slots.constant(code, it)));
    Some(is_taken(jump, left?, right?))
}

/// Points jumps past other jumps, and makes a jump of each constant that is stored only to be tested.
fn thread(code: &mut Code, slots: &Slots) {
    for at in (0..code.instructions.len()).rev() {
        if let Instruction::Copy(to, from) = code.instructions[at]
            && let Some(word) = slots.constant(code, from)
            && let Some(next) = after_test(code, slots, at + 1, to, word)
        {
            replace(code, at, jump_to(next));
        }
        let mut jump = code.instructions[at];
        if let Some(to) = jump.target().filter(|to| **to as usize > at)
            && let Instruction::Jump(onward) = code.instructions[*to as usize]
        {
            *to = onward;
            code.instructions[at] = jump;
        }
    }
}

/// Where the code leads from `at`, if all that it does with the slot's value is to test it at once.
fn after_test(
    code: &Code,
    slots: &Slots,
    mut at: usize,
    mut slot: Slot,
    word: Word,
) -> Option<usize> {
    for _ in 0..REACH {
        match code.instructions[at] {
            _ if !slots.is_passing(slot) => break,
            Instruction::Jump(to) => at = to as usize,
            Instruction::Copy(to, from) if from == slot => (at, slot) = (at + 1, to),
            jump if decide(code, slots, jump, slot, word)? => return target(jump),
            _ => return Some(at + 1),
        }
    }
    None
}

/// Makes one instruction of a few that follow each other, where nothing else leads in between.
fn merge(code: &mut Code, slots: &Slots) {
    let mut entries = vec![0u32; code.instructions.len()];
    (code.instructions.iter().filter_map(|&it| target(it))).for_each(|to| entries[to] += 1);
    let mut at = 0;
    while at + 1 < code.instructions.len() {
        let mut count = 1;
        if entries[at + 1] == 0 {
            let is_alone = entries.get(at + 2..at + 4) == Some(&[0, 1]);
            if is_alone && let Some(comparison) = flag_by_jumps(code, slots, at) {
                replace(code, at, comparison);
                count = 4;
            } else if let Some(jump) = one_jump(code, slots, at) {
                replace(code, at, jump);
                count = 2;
            } else if store_directly(code, slots, at) {
                count = 2;
            }
        }
        (at + 1..at + count).for_each(|idle| replace(code, idle, jump_to(idle + 1)));
        at += count;
    }
}

/// A comparison in place of a branch whose arms only store true and false.
fn flag_by_jumps(code: &Code, slots: &Slots, at: usize) -> Option<Instruction> {
    use Instruction::*;
    let [jump, Copy(to, unless), Jump(past), Copy(same, taken)] = code.instructions[at..at + 4]
    else {
        return None;
    };
    if to != same || target(jump) != Some(at + 3) || past as usize != at + 4 {
        return None;
    }
    let sets = match [taken, unless].map(|slot| slots.constant(code, slot)) {
        [Some(1), Some(0)] => jump,
        [Some(0), Some(1)] => opposite(jump, 0)?,
        _ => return None,
    };
    Some(match sets {
        JumpIfEqual(a, b, _) => Equal(to, a, b),
        JumpIfNotEqual(a, b, _) => NotEqual(to, a, b),
        JumpIfLess(a, b, _) => Less(to, a, b),
        JumpIfLessOrEqual(a, b, _) => LessOrEqual(to, a, b),
        _ => return None,
    })
}

/// In place of a comparison and the test of its flag, or of a jump over a jump.
fn one_jump(code: &Code, slots: &Slots, at: usize) -> Option<Instruction> {
    use Instruction::*;
    let (first, second) = (code.instructions[at], code.instructions[at + 1]);
    let to = target(second)? as u32;
    let (flag, jump) = match (first, second) {
        (_, Jump(_)) if target(first) == Some(at + 2) => return opposite(first, to),
        (Equal(flag, a, b), _) => (flag, JumpIfEqual(a, b, to)),
        (NotEqual(flag, a, b), _) => (flag, JumpIfNotEqual(a, b, to)),
        (Less(flag, a, b), _) => (flag, JumpIfLess(a, b, to)),
        (LessOrEqual(flag, a, b), _) => (flag, JumpIfLessOrEqual(a, b, to)),
        _ => return None,
    };
    match [1, 0].map(|word| decide(code, slots, second, flag, word)) {
        _ if !slots.is_passing(flag) => None,
        [Some(true), Some(false)] => Some(jump),
        [Some(false), Some(true)] => opposite(jump, to),
        _ => None,
    }
}

/// Has an instruction write straight to where the next one would copy its result. Returns whether it could.
fn store_directly(code: &mut Code, slots: &Slots, at: usize) -> bool {
    let Instruction::Copy(to, from) = code.instructions[at + 1] else {
        return false;
    };
    let stored = code.ops[at]
        .as_mut()
        .filter(|op| matches!(op.action, Action::Pure(_)));
    let stored = stored.and_then(|op| op.outputs[0].as_mut());
    let mut results = [code.instructions[at].result(), stored];
    let is_copied = results
        .iter()
        .flatten()
        .next()
        .is_some_and(|slot| **slot == from);
    let is_direct = is_copied && slots.is_passing(from);
    if is_direct {
        results.iter_mut().flatten().for_each(|slot| **slot = to);
    }
    is_direct
}

/// Removes what can't be reached, and jumps that lead only to what would come next.
fn drop_idle(code: &mut Code) {
    let length = code.instructions.len();
    // Only loops jump back, and they are entered from the front, so one pass will do.
    let mut is_kept = vec![false; length];
    (is_kept[0], is_kept[length - 1]) = (true, true);
    for (at, &instruction) in code.instructions.iter().enumerate() {
        if is_kept[at] {
            target(instruction)
                .into_iter()
                .for_each(|to| is_kept[to] = true);
            if !matches!(
                instruction,
                Instruction::Jump(_) | Instruction::Repeat { .. } | Instruction::End
            ) {
                is_kept[at + 1] = true;
            }
        }
    }
    let mut next_kept = length;
    for at in (0..length).rev() {
        is_kept[at] &=
            !matches!(code.instructions[at], Instruction::Jump(to) if to as usize <= next_kept);
        if is_kept[at] {
            next_kept = at;
        }
    }
    let (mut moved, mut count) = (Vec::with_capacity(length), 0);
    for &is_kept in &is_kept {
        moved.push(count);
        count += u32::from(is_kept);
    }
    let (mut of_instructions, mut of_ops) = (is_kept.iter(), is_kept.iter());
    code.instructions
        .retain(|_| of_instructions.next() == Some(&true));
    code.ops.retain(|_| of_ops.next() == Some(&true));
    for to in code.instructions.iter_mut().filter_map(Instruction::target) {
        *to = moved[*to as usize];
    }
    code.loops.retain(|&(repeat, _)| is_kept[repeat]);
    (code.loops.iter_mut()).for_each(|(repeat, _)| *repeat = moved[*repeat] as usize);
}

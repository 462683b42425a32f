//! Joins runs of arithmetic, and of copies, into one instruction each. Going from one to the next costs more than a sum.

use super::jumps::Slots;
use crate::compile::executable::{Code, Instruction, SmallSlot, Sum};
use crate::compile::ir::{Slot, Word};

/// Slots whose values change nothing in a sum.
#[derive(Clone, Copy)]
struct Neutral {
    zero: SmallSlot,
    lowest: SmallSlot,
    highest: SmallSlot,
}

/// As in `special`, the first of a run takes on the work, and the others stay where they are.
pub fn join(code: &mut Code, slots: &Slots) {
    let Ok(highest) = SmallSlot::try_from(code.frame.len() + 2) else {
        return;
    };
    code.frame.extend([0, Word::MIN, Word::MAX]);
    let neutral = Neutral {
        zero: highest - 2,
        lowest: highest - 1,
        highest,
    };
    for at in 0..code.instructions.len() {
        let run = &code.instructions[at..];
        if let Some(joined) = sum(run, slots, neutral).or_else(|| copies(run, neutral)) {
            code.instructions[at] = joined;
        }
    }
}

fn copies(run: &[Instruction], neutral: Neutral) -> Option<Instruction> {
    let mut found = run.iter().map_while(|instruction| match *instruction {
        Instruction::Copy(to, from) => Some([to as SmallSlot, from as SmallSlot]),
        Instruction::StartLoop(turns) => Some([turns as SmallSlot, neutral.zero]),
        _ => None,
    });
    let (mut pairs, mut skipped) = ([found.next()?; 4], 0);
    for pair in found.take(3) {
        skipped += 1;
        pairs[usize::from(skipped)..].fill(pair);
    }
    (skipped > 0).then_some(Instruction::Copies { pairs, skipped })
}

/// The parts of a `Sum`, in the order in which it does them.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Terms,
    Least,
    Most,
    Onto,
}

fn sum(run: &[Instruction], slots: &Slots, neutral: Neutral) -> Option<Instruction> {
    use Instruction::{Add, Max, Min, Subtract};
    let (Add(_, first, _) | Subtract(_, first, _) | Max(_, first, _) | Min(_, first, _)) = run[0]
    else {
        return None;
    };
    let mut sum = Sum {
        to: 0,
        plus: [first as SmallSlot, neutral.zero],
        minus: [neutral.zero; 2],
        least: neutral.lowest,
        most: neutral.highest,
        onto: neutral.zero,
        skipped: 0,
    };
    let (mut so_far, mut stage, mut count) = (first, Stage::Terms, 0);
    for &instruction in run {
        let (Add(to, a, b) | Subtract(to, a, b) | Max(to, a, b) | Min(to, a, b)) = instruction
        else {
            break;
        };
        let other: Slot = match instruction {
            _ if count > 0 && !slots.is_passing(so_far) => break,
            _ if a == so_far => b,
            Add(..) | Max(..) | Min(..) if b == so_far => a,
            _ => break,
        };
        let is_open = |part: SmallSlot| stage == Stage::Terms && part == neutral.zero;
        let (part, next) = match instruction {
            Add(..) if is_open(sum.plus[1]) => (&mut sum.plus[1], Stage::Terms),
            Subtract(..) if is_open(sum.minus[0]) => (&mut sum.minus[0], Stage::Terms),
            Subtract(..) if is_open(sum.minus[1]) => (&mut sum.minus[1], Stage::Terms),
            Max(..) if stage < Stage::Least => (&mut sum.least, Stage::Least),
            Min(..) if stage < Stage::Most => (&mut sum.most, Stage::Most),
            Add(..) if stage < Stage::Onto => (&mut sum.onto, Stage::Onto),
            _ => break,
        };
        *part = other as SmallSlot;
        (so_far, stage, count) = (to, next, count + 1);
    }
    (sum.to, sum.skipped) = (so_far as SmallSlot, count - 1);
    (count > 1).then_some(Instruction::Sum(sum))
}

//! Puts in the instructions that only `sim` uses.
//!
//! One that does the work of several takes the place of the first and skips the others, which stay where they are. So a
//! jump may still lead to those, and they can word any error.

use super::jumps::Slots;
use crate::compile::executable::{Code, Instruction, Link};
use crate::compile::ir::{Action, Func, Slot};

/// `remembering` counts the instructions that remember their results, over all routines.
pub fn specialise(code: &mut Code, slots: &Slots, remembering: &mut u16) {
    // Backwards, so that each field knows how many follow it.
    for at in (0..code.instructions.len()).rev() {
        let special = match code.instructions[at] {
            Instruction::Perform => remembered(code, at, remembering),
            Instruction::At(to, from, position) => field(code, slots, at, [to, from, position]),
            Instruction::Add(..) => next_turn(code, slots, at),
            _ => pick(code, slots, at),
        };
        if let Some(special) = special {
            code.instructions[at] = special;
        }
    }
}

fn remembered(code: &Code, at: usize, remembering: &mut u16) -> Option<Instruction> {
    let op = code.ops[at].as_ref()?;
    let inputs = match (&op.action, &op.inputs[..]) {
        // These seldom meet the same inputs twice.
        (Action::Pure(Func::Put | Func::PutBack(_)), _) => return None,
        (Action::Pure(_), &[a]) => [a, a, a],
        (Action::Pure(_), &[a, b]) => [a, b, b],
        (Action::Pure(_), &[a, b, c]) => [a, b, c],
        _ => return None,
    };
    let to = op.outputs[0]?;
    *remembering = remembering.checked_add(1)?;
    let number = *remembering;
    Some(Instruction::Remembered { to, inputs, number })
}

fn field(
    code: &Code,
    slots: &Slots,
    at: usize,
    [to, from, position]: [Slot; 3],
) -> Option<Instruction> {
    let position = slots.constant(code, position)?.try_into().ok()?;
    let more = match code.instructions[at + 1] {
        Instruction::Field {
            from: same, more, ..
        } if same == from && to != from => more + 1,
        _ => 0,
    };
    Some(Instruction::Field {
        to,
        from,
        position,
        more,
    })
}

/// The end of a counted loop, and the test at its head.
fn next_turn(code: &Code, slots: &Slots, at: usize) -> Option<Instruction> {
    use Instruction::{Add, JumpIfLess, Repeat};
    let [Add(counter, old, step), Repeat { turns, head, cost }, ..] = code.instructions[at..]
    else {
        return None;
    };
    let JumpIfLess(last, tested, _) = code.instructions[head as usize] else {
        return None;
    };
    let cost = cost.try_into().ok()?;
    let is_counted = counter == old && counter == tested && slots.constant(code, step) == Some(1);
    is_counted.then_some(Instruction::NextTurn {
        counter,
        last,
        turns,
        head,
        cost,
    })
}

/// An item of a list that is spread over slots, or a member's value in a map.
fn pick(code: &Code, slots: &Slots, at: usize) -> Option<Instruction> {
    use Instruction::{Member, Position, Select, Subtract};
    let (from_one, from_zero, length, skipped) = match code.instructions[at..] {
        [Position(to, length, position), ..] => {
            (position, to, Some(slots.constant(code, length)?), 1)
        }
        [Member(checked, member), Subtract(to, same, one), ..]
            if checked == same
                && slots.is_passing(checked)
                && slots.constant(code, one) == Some(1) =>
        {
            (member, to, None, 2)
        }
        _ => return None,
    };
    let Select {
        to,
        position,
        first,
        count,
    } = code.instructions[at + usize::from(skipped)]
    else {
        return None;
    };
    let count: u16 = count.try_into().ok()?;
    let fits = position == from_zero && length.is_none_or(|length| length == i64::from(count));
    fits.then_some(Instruction::Pick {
        to,
        from_one,
        from_zero,
        first,
        count,
        skipped,
    })
}

/// Has each call copy only the words that are used, straight from one frame to the other.
pub fn link(routines: &mut [Code]) {
    for number in 0..routines.len() {
        for at in 0..routines[number].ops.len() {
            let Some(op) = &routines[number].ops[at] else {
                continue;
            };
            let Action::Call { routine, deeper } = op.action else {
                continue;
            };
            let callee = &routines[routine];
            let inputs = callee.inputs.iter().zip(&op.inputs);
            let outputs = op.outputs.iter().zip(&callee.outputs);
            let pair = |(to, from): (&Option<Slot>, &Slot)| Some(((*to)?, *from));
            let link = Link {
                routine,
                deeper,
                inputs: inputs.filter_map(pair).collect(),
                outputs: outputs.filter_map(pair).collect(),
            };
            let code = &mut routines[number];
            code.instructions[at] = Instruction::Call(code.links.len() as u32);
            code.links.push(link);
        }
    }
}

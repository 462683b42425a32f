//! Arithmetic on whole numbers: rounding, overflow and division by zero.

use std::num::NonZeroU32;

use super::{Fault, fault};
use crate::base::Code;
use crate::compile::ir::Word;
use crate::model::{Arithmetic, Comparison};

#[inline(always)]
pub fn calculate(operator: Arithmetic, left: Word, right: Word) -> Option<Word> {
    match operator {
        Arithmetic::Add => left.checked_add(right),
        Arithmetic::Subtract => left.checked_sub(right),
        Arithmetic::Multiply => left.checked_mul(right),
        // Most numbers are small and not negative, and those need no rounding afterwards.
        Arithmetic::Divide { up: false } if let Some((left, right)) = small(left, right) => {
            Some((left / right).into())
        }
        Arithmetic::Mod if let Some((left, right)) = small(left, right) => {
            Some((left % right).into())
        }
        Arithmetic::Divide { up } => {
            let (quotient, remainder) = (left.checked_div(right)?, left % right);
            let is_negative = (remainder < 0) != (right < 0);
            Some(match (remainder != 0, up) {
                (true, true) => quotient + Word::from(!is_negative),
                (true, false) => quotient - Word::from(is_negative),
                (false, _) => quotient,
            })
        }
        Arithmetic::Percent { up } => {
            let hundredths = i128::from(left) * i128::from(right);
            Word::try_from((hundredths + if up { 99 } else { 0 }).div_euclid(100)).ok()
        }
        Arithmetic::Mod => {
            let remainder = (right != 0).then(|| left.wrapping_rem(right))?;
            Some(if remainder != 0 && (remainder < 0) != (right < 0) {
                remainder + right
            } else {
                remainder
            })
        }
    }
}

#[inline(always)]
fn small(left: Word, right: Word) -> Option<(u32, NonZeroU32)> {
    let right = NonZeroU32::new(right.try_into().ok()?)?;
    Some((left.try_into().ok()?, right))
}

pub fn calculate_or_explain(operator: Arithmetic, left: Word, right: Word) -> Result<Word, Fault> {
    calculate(operator, left, right).ok_or_else(|| match operator {
        Arithmetic::Divide { .. } | Arithmetic::Mod if right == 0 => fault(
            Code::DivideByZero,
            format!("{left} cannot be divided by zero"),
            "test for zero first, as in `if n == 0 then 0 else total / n`",
        ),
        _ => overflow(),
    })
}

pub fn overflow() -> Fault {
    fault(
        Code::Overflow,
        "this number is too large to work with",
        format!("numbers go from {} to {}", Word::MIN, Word::MAX),
    )
}

#[inline(always)]
pub fn compare(comparison: Comparison, left: Word, right: Word) -> bool {
    match comparison {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        Comparison::Less => left < right,
        Comparison::LessOrEqual => left <= right,
        Comparison::Greater => left > right,
        Comparison::GreaterOrEqual => left >= right,
    }
}

pub fn clamp(value: Word, low: Word, high: Word) -> Result<Word, Fault> {
    if low > high {
        let message = format!(
            "`clamp` cannot hold a number between {low} and {high}: the low end is above the high end"
        );
        return Err(fault(
            Code::OutOfRange,
            message,
            "write `clamp(x, low, high)`",
        ));
    }
    Ok(value.clamp(low, high))
}

//! Dice written in data or handed over by Rhai, where there are no names to look up.

use super::ast::{self, DieExpr, Expr, ExprKind, Operator};
use super::grammar::with_stack;
use crate::base::limits::LIST_ITEMS;
use crate::base::{Code, Fault, FileId, Problem};
use crate::dice::{Argument, Dice, Die, FaceSet, Verb};

/// Dice made of literals alone, as in data and Rhai: `1D10 + 2`, `3`. The problem has no place yet.
pub fn parse_dice(text: &str) -> Result<Dice, Box<Problem>> {
    parse_dice_with_warning(text).map(|(dice, _)| dice)
}

/// As `parse_dice`, with the warning for dice that other rollers read differently. It has no place yet either.
pub fn parse_dice_with_warning(text: &str) -> Result<(Dice, Option<Problem>), Box<Problem>> {
    if let Some(dice) = simple_dice(text) {
        return Ok((dice, None));
    }
    let mut problems = Vec::new();
    let value = super::parse_expression(FileId::default(), text, &mut problems);
    if let Some(dice) = value.and_then(|value| with_stack(text, || dice(&value)).transpose()) {
        let warning = problems
            .into_iter()
            .find(|problem| problem.code == Code::AmbiguousDice);
        let unplaced = |warning| Problem {
            labels: Vec::new(),
            ..warning
        };
        return Ok((dice?, warning.map(unplaced)));
    }
    let is_telling = |problem: &Problem| {
        matches!(
            problem.code,
            Code::DiceSpelling | Code::Limit | Code::BadNumber
        )
    };
    let mut problem = problems.into_iter().find(is_telling).unwrap_or_else(|| {
        let shown: String = text.trim().chars().take(60).collect();
        Problem::error(Code::BadDice, format!("`{shown}` is not dice"))
            .help("Dice are written like `2d6`, `1d10+2` or `4d6kh3`. A whole number will also do.")
    });
    problem.labels.clear();
    Err(Box::new(problem))
}

/// `2d10` or `d6+1`. Nearly all dice in data are such, and starting the grammar costs twenty times as much.
fn simple_dice(text: &str) -> Option<Dice> {
    let whole = |digits: &str| {
        let is_plain = digits.starts_with(|first| matches!(first, '1'..='9'));
        digits.parse::<i64>().ok().filter(|_| is_plain)
    };
    let (count, rest) = text.split_once('d')?;
    let count = if count.is_empty() { 1 } else { whole(count)? };
    let (sides, modifier) = match rest.split_once('+') {
        Some((sides, added)) => (whole(sides)?, whole(added)?),
        None => (whole(rest)?, 0),
    };
    let dice = Dice::new(count, Die::with_sides(sides).ok()?, &[]).ok()?;
    Some(Dice { modifier, ..dice })
}

/// `None` where the value is anything but dice.
fn dice(value: &Expr) -> Result<Option<Dice>, Fault> {
    let combined = |left: Option<Dice>, right: Option<Dice>, subtract| {
        let both = left.zip(right);
        both.map(|(left, right)| left.combine(&right, subtract))
            .transpose()
    };
    match &value.kind {
        ExprKind::Number(modifier) => Ok(Some(Dice {
            modifier: *modifier,
            ..Dice::default()
        })),
        ExprKind::Dice {
            count,
            die: sort,
            suffixes,
        } => {
            let both = number(count).zip(die(sort)?);
            both.map(|(count, die)| Dice::new(count, die, suffixes))
                .transpose()
        }
        ExprKind::Negate(inner) => combined(Some(Dice::default()), dice(inner)?, true),
        ExprKind::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
            combined(dice(left)?, dice(right)?, *operator == Operator::Subtract)
        }
        ExprKind::Call(callee, arguments) => {
            let ExprKind::Field(subject, name) = &callee.kind else {
                return Ok(None);
            };
            let verb = name.text.parse().ok();
            let verb = verb.and_then(|verb| Some((verb, argument(verb, arguments)?)));
            let both = dice(subject)?.zip(verb);
            both.map(|(dice, (verb, argument))| dice.apply(verb, argument))
                .transpose()
        }
        _ => Ok(None),
    }
}

fn argument(verb: Verb, arguments: &[ast::Argument]) -> Option<Argument> {
    let is_limit = |limit: &ast::Argument| {
        verb == Verb::Reroll
            && limit
                .name
                .as_ref()
                .is_some_and(|name| name.text == "at_most")
    };
    let (listed, limit) = match arguments {
        [] if verb == Verb::Explode => return Some(Argument::from(0)),
        [only] if !verb.takes_faces() => return number(&only.value).map(Argument::from),
        [listed] => (listed, Argument::NO_LIMIT),
        [listed, limit] if is_limit(limit) => (listed, number(&limit.value)?),
        _ => return None,
    };
    let faces = faces(&listed.value).filter(|_| listed.name.is_none())?;
    Some(Argument::with_faces(faces, limit))
}

fn faces(value: &Expr) -> Option<FaceSet> {
    match &value.kind {
        ExprKind::Number(face) => Some(FaceSet::of(&[*face])),
        ExprKind::List(items) => {
            let faces: Option<Vec<i64>> = items.iter().map(number).collect();
            faces.as_deref().map(FaceSet::of)
        }
        ExprKind::Binary(Operator::Range, low, high) => {
            let (low, high) = (number(low)?, number(high)?);
            let fits_a_list = high.saturating_sub(low) < LIST_ITEMS as i64;
            fits_a_list.then(|| FaceSet::of_runs([(low, high)]))
        }
        _ => None,
    }
}

fn die(sort: &DieExpr) -> Result<Option<Die>, Fault> {
    match sort {
        DieExpr::Sides(sides) => number(sides).map(Die::with_sides).transpose(),
        DieExpr::Fudge => Ok(Some(Die::Fudge)),
        DieExpr::Listed(faces) => {
            let faces: Option<Vec<i64>> = faces.iter().map(number).collect();
            faces.as_deref().map(Die::with_faces).transpose()
        }
    }
}

fn number(value: &Expr) -> Option<i64> {
    match value.kind {
        ExprKind::Number(number) => Some(number),
        _ => None,
    }
}

//! What can go wrong with dice, in words.

use super::{Dice, Die, Fault, Test, Verb};
use crate::base::wording::with_commas;
use crate::base::{Code, Problem, limits};

/// How many faces a message lists.
const LISTED: usize = 12;

#[cold]
fn fault(code: Code, message: impl Into<String>, help: impl Into<String>) -> Fault {
    Box::new(Problem::error(code, message).help(help))
}

/// A die's name, short enough for a message.
fn name(die: &Die) -> String {
    match die {
        Die::Listed(faces) => format!("d{{{}}}", list(faces)),
        _ => die.to_string(),
    }
}

fn list(faces: &[i64]) -> String {
    let shown: Vec<_> = faces.iter().take(LISTED).map(i64::to_string).collect();
    let more = if faces.len() > LISTED { ", …" } else { "" };
    shown.join(", ") + more
}

pub(super) fn no_sides(sides: i64) -> Fault {
    let message = format!("a die can't have {sides} sides");
    fault(Code::BadDice, message, "a die needs at least one side")
}

pub(super) fn negative_count(count: i64) -> Fault {
    let help = "`max(0, n)` keeps a count from going below 0";
    fault(Code::BadDice, format!("can't roll {count} dice"), help)
}

pub(super) fn negative_argument(verb: Verb, count: i64) -> Fault {
    let verb: &str = match verb {
        Verb::Reroll => "at_most",
        _ => verb.into(),
    };
    let message = format!("`{verb}` needs a count of 0 or more, but got {count}");
    let help = "`max(0, n)` keeps a count from going below 0";
    fault(Code::BadDice, message, help)
}

pub(super) fn explodes_for_ever(die: &Die) -> Fault {
    let die = name(die);
    let message = format!("a {die} would explode for ever, since every face is its top face");
    fault(
        Code::BadDice,
        message,
        "explode only dice with two or more different faces",
    )
}

pub(super) fn explodes_on_every_face(die: &Die) -> Fault {
    let die = name(die);
    let message = format!("a {die} would explode for ever, since every one of its faces explodes");
    fault(Code::BadDice, message, "leave a face on which it stops")
}

pub(super) fn times_after_keep(dice: &Dice) -> Fault {
    let dice = written(Some(dice));
    let message = format!("`times` can't multiply {dice}, since some are kept or dropped");
    let help = "to keep from among more dice, multiply first: `2d20.times(2).keep_highest(1)`; to roll it all twice, add the dice to themselves: `dice + dice`";
    fault(Code::BadDice, message, help)
}

pub(super) fn rerolls_for_ever(die: &Die, test: Test) -> Fault {
    let die = name(die);
    let message = format!("`rr{test}` matches every face of a {die}, so it would reroll for ever");
    let help = format!("leave a face that it doesn't match, or reroll once with `ro{test}`");
    fault(Code::BadDice, message, help)
}

pub(super) fn too_many_sides(sides: i64) -> Fault {
    let (sides, most) = (with_commas(sides), with_commas(limits::SIDES));
    let message = format!("a die of {sides} sides is past the limit of {most} sides");
    fault(Code::Limit, message, "use a smaller die")
}

pub(super) fn too_many_dice(count: i64) -> Fault {
    let (count, most) = (with_commas(count), with_commas(limits::DICE));
    let message = format!("{count} dice are past the limit of {most} dice in a roll");
    fault(
        Code::Limit,
        message,
        "roll them in several lots, and add up each one's `.total`",
    )
}

pub(super) fn too_many_exploded() -> Fault {
    let most = with_commas(limits::LIST_ITEMS);
    let message = format!("explosions took this roll past the limit of {most} dice");
    fault(
        Code::Limit,
        message,
        "roll fewer dice, or make the top face less likely",
    )
}

pub(super) fn too_many_repeats(die: &Die, happened: &str) -> Fault {
    let (die, most) = (name(die), with_commas(limits::REPEATS));
    let message = format!("one {die} {happened} more than the limit of {most} times");
    fault(Code::Limit, message, "leave more faces on which it stops")
}

pub(super) fn too_many_draws(within: &str) -> Fault {
    let most = with_commas(limits::DRAWS);
    let message = format!("more dice fell than the limit of {most} in {within}");
    fault(
        Code::Limit,
        message,
        "roll fewer dice, or reroll them less often",
    )
}

pub(super) fn too_many_suffixes() -> Fault {
    let most = with_commas(limits::OPERATORS);
    let message = format!("these dice are past the limit of {most} suffixes and verbs");
    fault(
        Code::Limit,
        message,
        "look for a loop that changes the same dice again and again",
    )
}

pub(super) fn overflow() -> Fault {
    let message = "these dice overflow: their total is too large for a number";
    let help = format!("numbers go up to {}", with_commas(i64::MAX));
    fault(Code::Limit, message, help)
}

#[inline]
pub(super) fn narrow(number: i128) -> Result<i64, Fault> {
    i64::try_from(number).map_err(|_| overflow())
}

pub(super) fn impossible_face(die: &Die, face: i64, number: usize) -> Fault {
    let (low, top) = die.bounds();
    let shows = match die {
        Die::Listed(_) => "give one of its listed faces".to_owned(),
        Die::Sides(_) if face == 0 && top % 10 == 0 => format!("write its top face as {top}"),
        _ => format!("its faces are {low} to {top}"),
    };
    let message = format!(
        "die number {number} is a {}, which can't show {face}",
        name(die)
    );
    let help = format!("{shows}; faces go in the order that the dice are rolled");
    fault(Code::GivenDice, message, help)
}

pub(super) fn too_few(die: &Die, given: usize) -> Fault {
    let die = name(die);
    let message = match given {
        0 => format!("too few dice were given: a {die} is rolled, and there is no face for it"),
        _ => format!("too few dice were given: after those {given}, a {die} is rolled"),
    };
    let message = message.replace("those 1,", "the first,");
    fault(
        Code::GivenDice,
        message,
        "give a face for each die, in the order that they are rolled",
    )
}

pub(super) fn left_over(given: &[i64], used: usize) -> Fault {
    let (count, left) = (given.len(), list(&given[used..]));
    let message = format!("too many dice were given: {used} of {count} rolled, leaving {left}");
    fault(
        Code::GivenDice,
        message,
        "give faces only for the dice that are rolled",
    )
}

/// The dice, if they are short enough for a message.
fn written(dice: Option<&Dice>) -> String {
    let text = dice.map(Dice::to_string).filter(|text| text.len() <= 60);
    text.unwrap_or_else(|| "these dice".to_owned())
}

pub(super) fn too_large(dice: Option<&Dice>) -> Fault {
    let what = written(dice);
    let message = format!("{what} can fall in too many ways for exact odds: past the state limit");
    let help = "`sim` samples it instead; `--max-states` raises the limit";
    fault(Code::StateLimit, message, help)
}

/// Where every die is wanted, and not just what is read from them.
pub(super) fn too_large_to_keep(dice: &Dice) -> Fault {
    let help = "every die of this roll is kept for later: put verbs on the dice before rolling, and only count or total its faces, by tests that do not depend on its other dice. Or use `sim` to sample it, or raise the limit with `--max-states`";
    Box::new(too_large(Some(dice)).help(help))
}

/// Ends one path of an enumeration, which never shows it.
pub(super) fn cut_off() -> Fault {
    Box::new(Problem::error(Code::StateLimit, "cut off"))
}

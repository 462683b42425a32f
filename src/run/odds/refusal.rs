//! The errors and warnings of exact odds.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Odds;
use crate::base::wording::with_commas;
use crate::base::{Code, Fault, Problem, Span};
use crate::compile::executable::{self, Stored};
use crate::compile::ir::{Action, Func, Slot, Word};
use crate::compile::query::{Part, Query};
use crate::model::Type;

/// How many states are looked at to find the widest variables, and how many variables and reasons are named.
const SAMPLE: usize = 200_000;
const MOST_NAMED: usize = 3;
/// How many copies are followed back to where a value was made.
const MOST_COPIES: usize = 8;

/// A word of the states that takes many values.
pub struct Wide {
    /// Its variable, if it has one.
    name: Option<String>,
    values: usize,
    sort: Sort,
    made_at: Option<Span>,
    /// How many other words differ too, where it is their combinations that make the states so many.
    multiplied_by: Option<usize>,
}

/// What a word stands for, as far as that changes the advice.
#[derive(Clone, Copy)]
enum Sort {
    Dice,
    List,
    Other,
}

/// What there was too much of.
#[derive(Clone, Copy, PartialEq)]
pub enum Excess {
    States,
    Work,
    Digits,
}

/// The operation that last wrote a slot before a position, and is more than a copy. In a loop it may lie after that.
fn maker(code: &executable::Code, mut at: usize, mut slot: Slot) -> Option<(&Stored, Sort)> {
    let outputs = code.ops.iter().flatten().flat_map(|op| &op.outputs);
    let written: FxHashSet<Slot> = outputs.flatten().copied().collect();
    for _ in 0..MOST_COPIES {
        let mut ops = (0..at).rev().chain((at..code.ops.len()).rev());
        let (position, op) = ops.find_map(|position| {
            let op = code.ops[position].as_ref()?;
            let is_start =
                matches!(op.action, Action::Pure(Func::Copy)) && !written.contains(&op.inputs[0]);
            (op.outputs.contains(&Some(slot)) && !is_start).then_some((position, op))
        })?;
        let sort = match &op.action {
            Action::Pure(Func::Copy) => {
                (at, slot) = (position, op.inputs[0]);
                continue;
            }
            Action::Roll(_) if op.outputs[1] == Some(slot) => Sort::Dice,
            Action::Redraw(_) | Action::Pure(Func::JoinPools { .. } | Func::PoolVerb(_)) => {
                Sort::Dice
            }
            Action::Pure(
                Func::Push | Func::Finish | Func::Concatenate | Func::Put | Func::Faces { .. },
            ) => Sort::List,
            _ => Sort::Other,
        };
        return Some((op, sort));
    }
    None
}

/// The words that differ most among the states that wait at a position, widest first.
pub fn widest(code: &executable::Code, at: usize, slots: &[Slot], states: &[&[Word]]) -> Vec<Wide> {
    let sample = || states.iter().step_by(states.len() / SAMPLE * 2 + 1);
    let count = |(column, &slot): (usize, &Slot)| {
        let values: FxHashSet<Word> = sample().map(|state| state[column]).collect();
        (values.len(), slot)
    };
    let mut columns: Vec<(usize, Slot)> = slots.iter().enumerate().map(count).collect();
    columns.sort_by_key(|(values, _)| std::cmp::Reverse(*values));
    columns.retain(|(values, _)| *values > 1);
    let mut widest: Vec<Wide> = Vec::new();
    for &(values, slot) in &columns {
        let name = code.names.iter().find(|(named, _)| *named == slot);
        let name = name.map(|(_, name)| name.clone());
        if widest.len() < MOST_NAMED && widest.iter().all(|wider| wider.name != name) {
            let maker = maker(code, at, slot);
            widest.push(Wide {
                name,
                values,
                sort: maker.map_or(Sort::Other, |(_, sort)| sort),
                made_at: maker.map(|(op, _)| op.site.span),
                multiplied_by: (columns.len() > MOST_NAMED
                    && values.saturating_mul(values) < states.len())
                .then(|| columns.len() - 1),
            });
        }
    }
    widest
}

impl Wide {
    fn called(&self) -> String {
        let noun = match self.sort {
            Sort::Dice => "this roll",
            Sort::List => "this list",
            Sort::Other => "this value",
        };
        self.name
            .as_ref()
            .map_or(noun.into(), |name| format!("`{name}`"))
    }

    fn advice(&self) -> String {
        let called = self.called();
        if let (Sort::Other, Some(others)) = (self.sort, self.multiplied_by) {
            return format!(
                "every combination of {called} with {others} other values is kept apart: count or total each one as soon as it is known, and not all at the end"
            );
        }
        match self.sort {
            Sort::Dice => format!(
                "every die of {called} is kept for later: read only its total, `highest`, `lowest`, `successes` or `showing`, straight after rolling"
            ),
            Sort::List => format!(
                "every form that {called} can take is kept apart: keep a running count or total in its place"
            ),
            Sort::Other => format!(
                "every number that {called} can be is kept apart until its last use: use it sooner, or cap it with `min` or `max`"
            ),
        }
    }
}

pub fn loop_label(states: usize) -> String {
    format!(
        "this loop starts its turns in {} different states or more",
        with_commas(states)
    )
}

/// `loop_states` is given where it is those of a `while` loop that are too many.
pub fn too_large(
    most_states: usize,
    excess: Excess,
    widest: &[Wide],
    loop_states: Option<usize>,
) -> Fault {
    let limit = with_commas(most_states);
    let mut message = match excess {
        Excess::States => {
            format!("exact odds would need more than the limit of {limit} states at once")
        }
        _ => format!("exact odds would take more work than the limit of {limit} states allows"),
    };
    let named: Vec<String> = widest
        .iter()
        .filter_map(|wide| {
            Some(format!(
                "`{}` ({} values or more)",
                wide.name.as_ref()?,
                with_commas(wide.values)
            ))
        })
        .collect();
    if !named.is_empty() {
        message = format!("{message}; the widest variables are {}", named.join(", "));
    }
    let others = "`sim` to sample it, or raise the limit with `--max-states`";
    let help = match (excess, widest.first()) {
        (Excess::Digits, _) => {
            format!("the fractions grow too long: leave out `--exact`. Or use {others}")
        }
        (
            _,
            Some(Wide {
                sort: Sort::Other, ..
            }),
        ) if loop_states.is_some() => format!(
            "every combination of the values that this loop changes is kept apart: give it fewer records or smaller numbers, or cap with `min` or `max` what only has to reach a threshold. Or use {others}"
        ),
        (_, Some(wide)) => format!("{}. Or use {others}", wide.advice()),
        (_, None) => format!("use {others}"),
    };
    let mut problem = Problem::error(Code::StateLimit, message).help(help);
    for wide in widest {
        if let Some(span) = wide
            .made_at
            .filter(|span| problem.labels.iter().all(|label| label.span != *span))
        {
            let values = with_commas(wide.values);
            problem = problem.at(
                span,
                match &wide.name {
                    Some(name) => format!("this gives `{name}` {values} values or more"),
                    None => format!("{} takes {values} values or more", wide.called()),
                },
            );
        }
    }
    problem.into()
}

/// Where a whole outcome was asked for, one step of it may still be within the limit.
pub fn with_advice_on_steps(query: Query<'_>, part: Part, mut fault: Fault) -> Fault {
    if let (Code::StateLimit, Some(Type::Outcome(id)), Some(help)) = (
        fault.code,
        query.program.value.as_ref().map(|value| &value.ty),
        &mut fault.help,
    ) && query.book[*id].steps.len() > 1
    {
        *help += &match part {
            Part::Step(step) => {
                let name = &query.book[*id].steps[step].about.name;
                format!(" This was for the step `{name}`; you can ask about another step alone.")
            }
            Part::Whole => " You can also ask about one step alone.".into(),
        };
    }
    fault
}

pub fn too_long() -> Fault {
    Problem::error(Code::StateLimit, "this is too long for exact odds: past the state limit")
        .help("use `sim` to sample it, write what repeats as a loop, or raise the limit with `--max-states`")
        .into()
}

fn percentage(p: f64) -> String {
    match p * 100.0 {
        percent if percent < 0.01 => "less than 0.01%".into(),
        percent if percent > 99.99 && p < 1.0 - 1e-12 => "over 99.99%".into(),
        percent => format!("{}%", (percent * 100.0).round() / 100.0),
    }
}

/// `p` is `None` where it is certain.
pub fn never_ends(p: Option<f64>) -> Fault {
    let help = "it reaches a point where no roll can end it, such as an attack that can do no more damage: give it a way out, or a most number of turns";
    let problem = match p {
        Some(p) => Problem::warning(
            Code::NeverEnds,
            format!(
                "this loop never ends in {} of cases, which the odds leave out",
                percentage(p)
            ),
        ),
        None => Problem::error(Code::NeverEnds, "this loop never ends"),
    };
    problem.help(help).into()
}

pub fn forbidden(query: Query<'_>, reasons: BTreeMap<String, f64>) -> Vec<Problem> {
    let mut reasons: Vec<(String, f64)> = reasons.into_iter().collect();
    reasons.sort_by(|(_, first), (_, second)| second.total_cmp(first));
    let warn = |(reason, p): (String, f64)| {
        let warning = Problem::warning(
            Code::Forbidden,
            format!("forbidden in {} of cases: {reason}", percentage(p)),
        );
        let warning = query
            .program
            .value
            .iter()
            .fold(warning, |warning, value| warning.at(value.span, ""));
        warning.help("the steps of a forbidden call count as 0, false or none; to leave those cases out, end with `given outcome.allowed`")
    };
    reasons.into_iter().take(MOST_NAMED).map(warn).collect()
}

pub fn with_cut_warning(mut odds: Odds) -> Odds {
    let message = format!(
        "a probability of {:.1e} was cut off, so each chance is a lower bound",
        odds.unresolved
    );
    odds.warnings.push(
        Problem::warning(Code::CutOff, message)
            .help("raise the limit with `--max-states`, or use `sim`"),
    );
    odds
}

fn about_given(query: Query<'_>, message: &str, help: &str) -> Fault {
    let problem = Problem::error(Code::ImpossibleGiven, message).help(help);
    query
        .program
        .given
        .iter()
        .fold(problem, |problem, given| problem.at(given.span, ""))
        .into()
}

pub fn impossible_given(query: Query<'_>) -> Fault {
    about_given(
        query,
        "the `given` never holds, so there are no odds to give",
        "ask for the odds of the condition alone to see why",
    )
}

pub fn vanishing_given(query: Query<'_>) -> Fault {
    about_given(
        query,
        "the `given` is too unlikely for floating point",
        "add `--exact`",
    )
}

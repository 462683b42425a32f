//! Why a run came out as it did, as data.

use std::collections::BTreeSet;

use crate::base::Span;
pub use crate::compile::ir::{Reason, Subject, Worded};
use crate::dice::{Dice, Roll};
use crate::model::{HandlerId, ProcedureId, RuleId, RuleValue, TableId, Value, Var};
use crate::run::eval::Question;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub events: Vec<Event>,
    /// Without the names of variables.
    pub said: Vec<String>,
    /// Each with the position in `events` of the one that it happened in.
    pub told: Vec<(usize, Told)>,
    pub changes: Vec<Change>,
    /// Every rule that fired, even after the trace grew too long to keep more events.
    pub fired: BTreeSet<RuleId>,
    /// Whether the run was so long that later events were left out.
    pub is_cut: bool,
}

impl Trace {
    /// Without the sayings in them.
    pub fn summaries(&self) -> impl Iterator<Item = String> {
        self.told.iter().filter_map(|(_, told)| {
            let Told::Summary { lines, .. } = told else {
                return None;
            };
            let own = lines.iter().filter(|line| !line.is_said);
            let own = Vec::from_iter(own.map(|line| " ".repeat(line.indent) + line.text.as_str()));
            Some(own.join("\n")).filter(|text| !text.is_empty())
        })
    }
}

/// What the table hears of a run.
#[derive(Clone, Debug)]
pub enum Told {
    /// Of a call that is inside no other with a summary. It stands before all else that the call told.
    Summary {
        lines: Vec<SummaryLine>,
        is_forbidden: bool,
        /// Whether the program itself made the call.
        is_whole: bool,
    },
    /// An `Event::Question`.
    Question(Event),
    Said {
        text: Worded,
        /// Whether a summary has it among its lines.
        is_in_summary: bool,
    },
}

#[derive(Clone, Debug)]
pub struct SummaryLine {
    pub indent: usize,
    pub text: String,
    /// Whether it is a saying that stands where the summary has `[...]`.
    pub is_said: bool,
}

impl SummaryLine {
    pub fn split(text: &str, is_said: bool) -> Vec<Self> {
        let line = |line: &str| {
            let text = if is_said {
                line
            } else {
                line.trim_start_matches(' ')
            };
            Self {
                indent: line.len() - text.len(),
                text: text.to_owned(),
                is_said,
            }
        };
        text.lines().map(line).collect()
    }

    /// Up to its first colon, or else all of it.
    pub fn opening(&self) -> &str {
        self.text
            .find(": ")
            .map_or(&self.text[..], |at| &self.text[..=at])
    }
}

#[derive(Clone, Debug)]
pub enum Event {
    /// Only the arguments that were written, each with its parameter's position. `variables` names the records
    /// among them that were given as a variable of the caller's.
    Call {
        procedure: ProcedureId,
        arguments: Vec<(usize, Value)>,
        variables: Vec<(usize, String)>,
        events: Vec<Event>,
    },
    /// Of the nearest `Call`. `working` holds what happened while its own value was worked out, and `rules` its
    /// `instead of` and `on` handlers. `value` is as they left it, and `None` if the run failed first.
    Step {
        step: usize,
        value: Option<Value>,
        working: Vec<Event>,
        rules: Vec<Event>,
    },
    /// `sets` holds the step or parameters that it changed.
    Fired {
        handler: HandlerId,
        rule: RuleValue,
        sets: Vec<Set>,
        events: Vec<Event>,
    },
    /// The rule was held, but did not fire.
    Skipped {
        handler: HandlerId,
        rule: RuleValue,
        reason: Reason,
    },
    Rolled {
        dice: Dice,
        roll: Roll,
    },
    /// A verb drew more dice for a roll.
    Rerolled {
        verb: crate::dice::Verb,
        faces: Vec<i64>,
    },
    /// `events` holds the roll of its die, if any, and what the row did.
    Lookup {
        table: TableId,
        keys: Vec<Value>,
        result: Option<Value>,
        events: Vec<Event>,
    },
    /// A statement changed part of a record: `target` is its text, such as `target.wounds`.
    Changed {
        target: Span,
        from: Value,
        to: Value,
    },
    /// `answer` is a position among its options. Unless it `was_asked`, that is the usual one.
    Question {
        question: Box<Question>,
        answer: usize,
        was_asked: bool,
        /// Whether it ends a handler's `when`, and so stands just before that handler's own event.
        is_in_when: bool,
    },
    /// A handler said `ignore`.
    Ignored(RuleId),
    Said(Worded),
    Stopped(Span),
    Forbidden(String),
    Expected {
        expectation: Span,
        held: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Set {
    pub var: Var,
    /// `None` for `instead of`.
    pub from: Option<Value>,
    pub to: Value,
}

/// A record, or a list of them, that the program's run left different.
#[derive(Clone, Debug)]
pub struct Change {
    /// The variable's name, else the entry's, else the parameter's.
    pub name: String,
    pub from: Value,
    pub to: Value,
    pub subject: Subject,
    /// Of a fresh entry: another argument of its call, and the path to a record in it that was made from that entry.
    pub twin: Option<(Span, String)>,
    /// Whether it was made to a copy that could be taken for its original. The engine fills this in.
    pub is_to_copy: bool,
}

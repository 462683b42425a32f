//! What a run tells its driver along the way: the events of a trace, and warnings.

use crate::base::{Problem, Span};
use crate::model::{Comparison, HandlerId, ProcedureId, RuleId, TableId, Type, Var};

/// Something that a run tells its driver. The operation's inputs are the words of the values named here.
#[derive(Clone, Debug)]
pub enum Note {
    /// The written arguments, by their parameters' positions.
    Call(ProcedureId, Vec<usize>),
    EndCall,
    /// For the next call, a parameter's position and the variable that is passed there.
    Argument(usize, String),
    Step(usize),
    EndStep(Type),
    /// Around a handler's `when`, whose look-ups and calls are no part of the step.
    When(HandlerId),
    EndWhen,
    /// Likewise around a summary, which ends with its text.
    Summary,
    EndSummary,
    /// The origin and the name of the first record of the call that has just begun.
    Roller,
    /// What the dice of the step that has just begun are for.
    Prompt,
    /// The rule with its ratings, then what it may set.
    Fire(HandlerId, Vec<(Var, Type)>),
    /// The same values that it may set, as it left them.
    EndFire,
    /// The rule with its ratings.
    Skip(HandlerId, Reason),
    /// The rule with its ratings, then the rule that ignored it, counting from 1.
    SkipIgnored(HandlerId),
    Ignore(RuleId),
    Lookup(TableId),
    /// The keys, then the result.
    EndLookup(TableId),
    /// The value before and after.
    Change(Span, Type),
    Say,
    Stop(Span),
    Forbid,
    /// Whether it held, then what was found and what was expected, if it compares two values.
    Expect(Span, Option<(Type, Comparison)>),
    /// A record whose changes are reported: noted as it starts, and again as it ends.
    TracedRecord {
        number: usize,
        name: String,
        subject: Subject,
        ty: Type,
    },
    /// A fresh entry that is being traced, then every other record that its call is given: where it is written,
    /// whether a variable holds it, and its type.
    FreshEntry {
        number: usize,
        ty: Type,
        others: Vec<(Span, bool, Type)>,
    },
    /// The only note that odds and sampling keep.
    Warn(Box<Problem>),
}

/// Why a rule that is held did not fire.
#[derive(Clone, Copy, Debug)]
pub enum Reason {
    When,
    /// The `may` in its `when` was answered no.
    Declined,
    Lost,
    /// It fires `once per round`, and has.
    Used,
    IgnoredBy(RuleId),
}

/// Whose changes are traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// One of the program's locals.
    Variable(usize),
    /// What is made on the spot for a call, and where it is written.
    Argument(Span),
}

//! The calls, and their steps, in which a declaration might show what it is worth.

use std::cmp::Reverse;

use super::subject::Subject;
use super::{examples, readers};
use crate::base::Span;
use crate::engine::Engine;
use crate::engine::starter::{handler_count, sample};
use crate::engine::workbench::procedure_called;
use crate::model::{Point, Procedure, Rulebook, Step, StmtKind, Type, statements};
use crate::pack::workbench::MatchUp;

/// How many of its examples' calls are tried.
const MOST_FROM_EXAMPLES: usize = 2;

impl Engine {
    /// The packs' own, or else a call of the procedure that most rules attach to.
    pub(crate) fn usual_match_up(&self) -> Option<MatchUp> {
        let book = self.book();
        let given = self.workbench().match_up.unwrap_or_default();
        let mut all: Vec<&Procedure> = book.procedures.iter().collect();
        all.retain(|it| it.steps.iter().any(is_charted));
        all.sort_by_key(|it| Reverse((handler_count(it), it.steps.len())));
        let procedure = procedure_called(book, &given.procedure).or(all.first().copied())?;
        let mut match_up = completed(book, procedure, given, None);
        let last = last_step(procedure).map(|step| step.about.name.clone());
        match_up.step = match_up.step.or(last);
        Some(match_up)
    }
}

/// The usual one, then those of the rule's examples, then a call of each procedure that the declaration acts in.
pub(super) fn to_try(
    engine: &Engine,
    subject: Option<&Subject>,
    usual: Option<&MatchUp>,
) -> Vec<MatchUp> {
    let book = engine.book();
    let mut all = Vec::from_iter(usual.cloned());
    let Some(subject) = subject else {
        return all;
    };
    let shown = subject
        .syntax(engine.sources())
        .map(|rule| examples::match_ups(&rule, book, engine.sources()));
    all.extend(shown.into_iter().flatten().take(MOST_FROM_EXAMPLES));
    for procedure in acts_in(book, subject) {
        let bare = MatchUp {
            procedure: procedure.about.name.clone(),
            ..MatchUp::default()
        };
        if usual.is_none_or(|usual| usual.procedure != bare.procedure) {
            all.push(completed(book, procedure, bare, usual));
        }
    }
    all
}

pub(super) fn acts_in<'a>(book: &'a Rulebook, subject: &Subject) -> Vec<&'a Procedure> {
    if let Some(rule) = subject.rule {
        let mut ids: Vec<_> = book[rule].handlers.iter().map(|it| it.procedure).collect();
        ids.dedup();
        return ids.into_iter().map(|id| &book[id]).collect();
    }
    let readings = readings(book, subject);
    let is_it = |procedure: &&Procedure| match subject.entry {
        Some((record, _)) => {
            let mut parameters = procedure.signature.parameters.iter();
            parameters.any(|it| it.ty == Type::Record(record))
        }
        None if subject.is_procedure() => procedure.about.own_name() == subject.title.name,
        None => procedure
            .body
            .iter()
            .any(|line| holds_any(line.span, &readings)),
    };
    book.procedures.iter().filter(is_it).collect()
}

/// Where the table, setting or function is read, if it is one.
fn readings(book: &Rulebook, subject: &Subject) -> Vec<Span> {
    match subject.rule.is_some() || subject.entry.is_some() || subject.is_procedure() {
        true => Vec::new(),
        false => readers::readings(book, &subject.title.name),
    }
}

fn holds_any(whole: Span, parts: &[Span]) -> bool {
    parts.iter().any(|&part| readers::is_inside(part, whole))
}

/// The steps whose own formulas read the table, setting or function.
fn steps_reading(book: &Rulebook, procedure: &Procedure, subject: &Subject) -> Vec<usize> {
    let readings = readings(book, subject);
    let steps = statements(&procedure.body).filter_map(|line| match &line.kind {
        StmtKind::Step(at, _) => holds_any(line.span, &readings).then_some(*at),
        _ => None,
    });
    steps.collect()
}

/// With every argument that has no default: the usual match-up's, where that has one of the type, or else a sample.
pub(super) fn completed(
    book: &Rulebook,
    procedure: &Procedure,
    mut match_up: MatchUp,
    usual: Option<&MatchUp>,
) -> MatchUp {
    match_up.procedure.clone_from(&procedure.about.name);
    match_up.arguments.retain(|_, text| !text.trim().is_empty());
    let parameters = procedure.signature.parameters.iter().enumerate();
    for (at, _) in parameters.filter(|(_, it)| it.default.is_none()) {
        fill(book, procedure, at, &mut match_up, usual);
    }
    match_up
}

/// Gives the match-up an argument for one parameter, if it has none.
pub(super) fn fill(
    book: &Rulebook,
    procedure: &Procedure,
    at: usize,
    match_up: &mut MatchUp,
    usual: Option<&MatchUp>,
) {
    let wanted = &procedure.signature.parameters[at];
    let name = &wanted.about.name;
    if match_up.arguments.contains_key(name) {
        return;
    }
    let borrowed = usual.and_then(|usual| {
        let theirs = &procedure_called(book, &usual.procedure)?
            .signature
            .parameters;
        let alike = theirs.iter().filter(|it| it.ty == wanted.ty);
        let alike = alike.filter(|it| it.about.name == *name || it.ty.has_records());
        let best = alike.min_by_key(|it| it.about.name != *name)?;
        usual.arguments.get(&best.about.name).cloned()
    });
    let text = borrowed.or_else(|| sample(book, &wanted.ty));
    match_up
        .arguments
        .extend(text.map(|text| (name.clone(), text)));
}

/// The match-up's own step or the last, then those that the declaration acts on.
pub(super) fn steps_to_try(
    book: &Rulebook,
    procedure: &Procedure,
    subject: Option<&Subject>,
    own: Option<&str>,
) -> Vec<String> {
    let mut acted_on = Vec::new();
    if let Some(subject) = subject {
        acted_on = steps_reading(book, procedure, subject);
        for handler in subject.rule.iter().flat_map(|&rule| &book[rule].handlers) {
            if let Point::On(step) | Point::InsteadOf(step) = handler.point
                && std::ptr::eq(&book[handler.procedure], procedure)
            {
                acted_on.push(step);
            }
        }
    }
    let acted_on = acted_on.into_iter().map(|at| &procedure.steps[at]);
    let acted_on = acted_on
        .filter(|step| is_charted(step))
        .map(|step| &*step.about.name);
    let first = own.or(last_step(procedure).map(|step| &*step.about.name));
    let all: indexmap::IndexSet<&str> = first.into_iter().chain(acted_on).collect();
    all.into_iter().map(str::to_owned).collect()
}

pub(super) fn is_charted(step: &Step) -> bool {
    matches!(
        step.ty,
        Type::Number | Type::Dice | Type::Roll | Type::Flag | Type::Choice(_)
    )
}

fn last_step(procedure: &Procedure) -> Option<&Step> {
    procedure.steps.iter().rfind(|step| is_charted(step))
}

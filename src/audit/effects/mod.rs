//! What each function, table and procedure does to its arguments, through all that it calls and all its handlers.

mod bodies;
mod footprint;
mod summaries;
mod updates;

use std::sync::OnceLock;

use self::footprint::FootprintWalker;
use self::summaries::carried;
use crate::base::Span;
use crate::model::effects::{Effects, Footprint};
use crate::model::{Expr, HandlerId, Rulebook, Var};

pub use bodies::waits_for_a_yes;
pub use summaries::of as of_body;

impl Effects {
    /// With nothing worked out yet.
    pub fn of(book: &Rulebook) -> Self {
        let rules = book.rules.iter();
        Self {
            summaries: (bodies::callables(book).map(|it| (it, OnceLock::new()))).collect(),
            handlers: (rules.map(|rule| vec![OnceLock::new(); rule.handlers.len()])).collect(),
            summarised_steps: OnceLock::new(),
        }
    }
}

/// Sums up every callable at once, which keeps the work linear where all of them will be asked about.
pub fn work_out_all(book: &Rulebook) {
    summaries::work_out(book, bodies::callables(book));
}

/// Adds what each callee does, marked at the call.
fn with_calls(book: &Rulebook, mut footprint: Footprint) -> Footprint {
    let calls = std::mem::take(&mut footprint.calls);
    let run = calls
        .iter()
        .flat_map(|(call, span)| bodies::run_by(call).map(move |body| (call, *span, body)));
    for (call, span, body) in run {
        let Some(summary) = of_body(book, body) else {
            continue;
        };
        footprint.rolls = footprint.rolls.or(summary.rolls.then_some(span));
        footprint.says = footprint.says.or(summary.says.then_some(span));
        footprint.asks = footprint.asks.or(summary.asks.then_some(span));
        for mut access in summary
            .accesses
            .iter()
            .flat_map(|access| carried(call, access))
        {
            access.is_lasting &= matches!(access.place.root, Var::Parameter(_));
            footprint.accesses.entry(access).or_insert(span);
        }
    }
    footprint
}

/// All that a handler does, from being asked whether it is active to its last call. Changes come first.
pub fn of_handler(book: &Rulebook, id: HandlerId) -> &Footprint {
    book.effects.handlers[id.rule.0][id.index].get_or_init(|| {
        let mut walker = FootprintWalker::new(book, Span::default());
        walker.handler(id);
        let mut footprint = with_calls(book, walker.found);
        footprint
            .accesses
            .sort_by_key(|access, _| access.kind.is_read());
        footprint
    })
}

pub fn of_expression(book: &Rulebook, expr: &Expr) -> Footprint {
    let mut walker = FootprintWalker::new(book, Span::default());
    walker.read(expr);
    with_calls(book, walker.found)
}

/// As `of_expression`, but with what it does to the locals around it too.
pub fn of_expression_with_locals(book: &Rulebook, expr: &Expr) -> Footprint {
    let mut walker = FootprintWalker::new(book, Span::default());
    walker.follow_locals_of(expr);
    walker.read(expr);
    with_calls(book, walker.found)
}

//! The error for a handler's `when` that rolls dice, changes something or says something.

use crate::audit::effects::of_expression;
use crate::base::{Code, Problem};
use crate::model::Rulebook;

pub fn check(book: &Rulebook, problems: &mut Vec<Problem>) {
    for handler in book.rules.iter().flat_map(|rule| &rule.handlers) {
        let Some(when) = &handler.when else { continue };
        let footprint = of_expression(book, when);
        let change = footprint
            .accesses
            .iter()
            .find(|(access, _)| !access.kind.is_read());
        let (what, span, label) = match (footprint.rolls, change, footprint.says) {
            (Some(span), ..) => ("roll dice", span, "this rolls dice".into()),
            (_, Some((access, span)), _) => {
                let place = access.place.describe(book, &book[handler.procedure]);
                (
                    "change anything",
                    *span,
                    format!("this {}", access.kind.describe(&place)),
                )
            }
            (.., Some(span)) => ("say anything", span, "this comes to a `say`".into()),
            _ => continue,
        };
        let problem =
            Problem::error(Code::WhenActs, format!("a `when` may not {what}")).at(span, label);
        problems.push(problem.help("Move the test between the braces: `{ if … { … } }`."));
    }
}

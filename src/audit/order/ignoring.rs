//! The error for an `ignore` of a rule that could not still fire.

use rustc_hash::FxHashMap;

use super::clash::spelling;
use crate::base::{Code, Fix, Help, Problem, has_errors};
use crate::model::{HandlerId, RuleId, Rulebook, Stacking, Type};

pub fn check(book: &Rulebook, problems: &mut Vec<Problem>) {
    // A handler with an error is left out, so its rule might only seem not to fire.
    if has_errors(problems) {
        return;
    }
    for procedure in &book.procedures {
        let in_order = || {
            let handlers = procedure.points().flat_map(|(_, handlers)| handlers);
            handlers.copied().enumerate()
        };
        let last_turns: FxHashMap<RuleId, (usize, HandlerId)> =
            in_order().map(|(turn, id)| (id.rule, (turn, id))).collect();
        for (turn, id) in in_order() {
            for &(rule, span) in &book.handler(id).ignores {
                let last = last_turns.get(&rule);
                let could_fire = last.is_some_and(|&(last, _)| {
                    last > turn || last == turn && may_fire_again(book, id)
                });
                if !could_fire && !is_changed_from_above(book, rule, id.rule) {
                    let (message, help) = why_not(book, id, rule, last.map(|&(_, last)| last));
                    let problem = Problem::error(Code::CannotIgnore, message).at(span, "");
                    problems.push(problem.help(help));
                }
            }
        }
    }
}

fn may_fire_again(book: &Rulebook, id: HandlerId) -> bool {
    book.handler(id).among.is_some()
        || book.stacking(id.rule) == Stacking::Each
        || (book[id.rule].ratings.iter()).any(|rating| rating.ty != Type::Number)
}

/// A house pack may remove or replace a rule without breaking those that ignore it.
fn is_changed_from_above(book: &Rulebook, rule: RuleId, ignorer: RuleId) -> bool {
    let last_pack = |id: RuleId| {
        let about = &book[id].about;
        about.changed_by.last().copied().unwrap_or(about.pack)
    };
    book[rule].is_removed || last_pack(rule) > last_pack(ignorer)
}

/// The message and the help. `last` is the rule's last handler in this procedure.
fn why_not(
    book: &Rulebook,
    ignorer: HandlerId,
    rule: RuleId,
    last: Option<HandlerId>,
) -> (String, Help) {
    let (own, name) = (book.handler(ignorer), &book[rule].about.name);
    let procedure = &book[own.procedure].about.name;
    let Some(other) = (last.map(|id| book.handler(id))).or(book[rule].handlers.first()) else {
        return (
            format!("{name} never acts by itself, so there is nothing to ignore"),
            "`has` still sees a rule that is ignored. To hide it, write `holder loses Rule for now`.".into(),
        );
    };
    let (theirs, line) = (&book[other.procedure], spelling(book, rule));
    let point = theirs.show_point(other.point);
    let (cause, help) = match last {
        None => (
            format!("does not fire in `{procedure}`"),
            format!(
                "It fires at `{point}`, and `ignore` does not reach into other procedures. Write `before {} {{ ignore {line} }}`.",
                theirs.about.name
            ).into(),
        ),
        Some(_) if rule == ignorer.rule => (
            format!("does nothing later in `{procedure}`"),
            "Take the line out. To keep it from firing in a call that it makes, write `holder loses Rule for now`.".into(),
        ),
        Some(_) if other.point == own.point => (
            format!("runs earlier at `{point}`"),
            Help::from(format!("Add the line `runs before {line}` inside {}.", book[ignorer.rule].about.name))
                .with([Fix::line_above(own.header, format!("runs before {line}"))]),
        ),
        Some(_) => (
            format!("has had its turn by then, at `{point}`"),
            format!("Move the `ignore` to an earlier point, such as `before {procedure}`.").into(),
        ),
    };
    (format!("{name} can't be ignored here: it {cause}"), help)
}

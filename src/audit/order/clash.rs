//! Two rules at one point whose order could change the result, where neither names the other.

use super::{exclusion, interchangeable};
use crate::audit::effects;
use crate::base::names::written_name;
use crate::base::{Code, Fix, Help, Problem, Span};
use crate::model::effects::{Access, Footprint};
use crate::model::{HandlerId, Point, RuleId, Rulebook};

/// Something that a handler does, and where. `None` is a `forbid`.
type Act<'a> = (Option<&'a Access>, Span);

/// The warning for two handlers at one point that both fire, if they clash. Cheap when they don't.
pub fn clash(book: &Rulebook, earlier: HandlerId, later: HandlerId) -> Option<Problem> {
    // Two `instead of` that both fire are an error of the run.
    if earlier.rule == later.rule || matches!(book.handler(earlier).point, Point::InsteadOf(_)) {
        return None;
    }
    let (first, second) = (
        effects::of_handler(book, earlier),
        effects::of_handler(book, later),
    );
    let procedure = book.handler(earlier).procedure;
    let conflict = |a: &Access, b: &Access| {
        a.conflicts_with(b) && !interchangeable::add_to_unordered_step(book, procedure, a, b)
    };
    let acts = interferes(first, second, conflict)
        .or_else(|| interferes(second, first, conflict).map(|[second, first]| [first, second]))?;
    let names =
        |rule: RuleId, other: RuleId| book[rule].runs.iter().any(|runs| runs.other == other);
    if names(earlier.rule, later.rule)
        || names(later.rule, earlier.rule)
        || exclusion::exclude_each_other(book, earlier, later)
        || interchangeable::are_identical(book, [earlier, later])
    {
        return None;
    }
    Some(warning(book, [earlier, later], acts))
}

/// A change by the first that the second would notice, or a lasting one that the second's `forbid` would prevent.
fn interferes<'a>(
    first: &'a Footprint,
    second: &'a Footprint,
    conflict: impl Fn(&Access, &Access) -> bool,
) -> Option<[Act<'a>; 2]> {
    let mut changes = first
        .accesses
        .iter()
        .take_while(|(access, _)| !access.kind.is_read());
    changes.find_map(|(change, span)| {
        let noticed = second
            .accesses
            .iter()
            .find(|(other, _)| conflict(change, other));
        let forbids = second
            .forbids
            .filter(|_| change.is_lasting)
            .map(|span| (None, span));
        let other = noticed
            .map(|(other, span)| (Some(other), *span))
            .or(forbids)?;
        Some([(Some(change), *span), other])
    })
}

fn warning(book: &Rulebook, handlers: [HandlerId; 2], acts: [Act<'_>; 2]) -> Problem {
    let handler = book.handler(handlers[0]);
    let procedure = &book[handler.procedure];
    let point = procedure.show_point(handler.point);
    let [first, second] = handlers.map(|id| &book[id.rule].about);
    let label = |name: &str, act: Act<'_>| match act.0 {
        Some(access) => format!(
            "{name} {}",
            access
                .kind
                .describe(&access.place.describe(book, procedure))
        ),
        None => format!("{name} forbids, which ends the procedure"),
    };
    // A pack can name only the rules of packs that it uses, so the line goes in the later pack.
    let last_pack = |id: HandlerId| {
        book[id.rule]
            .about
            .changed_by
            .last()
            .copied()
            .unwrap_or(book[id.rule].about.pack)
    };
    let is_first_home = last_pack(handlers[0]) > last_pack(handlers[1]);
    let (home, other, keeps, swaps) = if is_first_home {
        (first, handlers[1].rule, "before", "after")
    } else {
        (second, handlers[0].rule, "after", "before")
    };
    let other = spelling(book, other);
    let message = format!(
        "{} and {} clash at `{point}`: their order could change the result",
        first.name, second.name
    );
    let help = format!(
        "{} runs first now. To keep that, add the line `runs {keeps} {other}` inside {}; to swap them, add `runs {swaps} {other}`.",
        first.name, home.name
    );
    let mut warning = Problem::warning(Code::Clash, message)
        .at(acts[1].1, label(&second.name, acts[1]))
        .at(acts[0].1, label(&first.name, acts[0]));
    if is_first_home {
        warning.labels.reverse();
    }
    let header = book.handler(handlers[usize::from(!is_first_home)]).header;
    let fixes =
        [keeps, swaps].map(|order| Fix::line_above(header, format!("runs {order} {other}")));
    warning.help(Help::from(help).with(fixes))
}

/// How a `runs` line names a rule.
pub(super) fn spelling(book: &Rulebook, id: RuleId) -> String {
    let rule = &book[id];
    let kind = rule.kind.map_or("rule", |kind| &book[kind].about.name);
    let is_shared = book
        .rules
        .iter()
        .filter(|other| other.about.name == rule.about.name)
        .count()
        > 1;
    match written_name(&rule.about.name) {
        Some(name) if !is_shared => name,
        Some(name) => format!("{kind}.{name}"),
        None => format!("{kind}.{}", crate::syntax::quote(&rule.about.name)),
    }
}

//! Which shipped pack a pack builds on, where it has no `use` and counts on being loaded after `-p`.

use super::documents::Files;
use super::packs::Pack;
use crate::base::{Code, Problem};
use crate::engine::{Input, Loader};
use crate::pack::shipped;
use crate::syntax::ast::ItemKind;

/// Whether the top pack has a `use` line.
pub(super) fn has_use(input: &Input) -> bool {
    let mut items = input.layers.last().into_iter().flat_map(|top| &top.items);
    items.any(|item| matches!(item.kind, ItemKind::Use { .. }))
}

/// The shipped packs that have most of the names that it lacks, and on which it has the fewest errors.
pub(super) fn likeliest(files: &Files, alone: &Pack) -> Vec<&'static str> {
    let lacking = lacking_names(alone);
    if lacking.is_empty() {
        return Vec::new();
    }
    let errors_on = |name: &'static str| {
        let pack = Pack::read(files, &Loader::default().pack(name), &alone.root);
        let left = lacking_names(&pack);
        let left = lacking.iter().filter(|place| left.contains(place)).count();
        (left * 2 < lacking.len()).then(|| (pack.errors().count(), name))
    };
    let fitting: Vec<_> = shipped::names().into_iter().filter_map(errors_on).collect();
    let fewest = fitting.iter().map(|(errors, _)| *errors).min();
    let best = fitting.iter().filter(|(errors, _)| Some(*errors) == fewest);
    best.map(|(_, name)| *name).collect()
}

/// The path and offset of each name that is not known.
fn lacking_names(pack: &Pack) -> Vec<(&str, u32)> {
    use Code::*;
    let is_lacking = |problem: &&Problem| {
        matches!(
            problem.code,
            UnknownKind
                | UnknownType
                | UnknownSetting
                | UnknownProcedure
                | UnknownName
                | NothingToChange
        )
    };
    let lacking = pack.errors().filter(is_lacking);
    let places = lacking
        .filter_map(|problem| Some((pack.path_of(problem)?, problem.labels.first()?.span.start)));
    places.collect()
}

//! Which shipped pack a pack builds on, where it has no `use` and counts on being loaded after `-p`.

use super::documents::Files;
use super::packs::Pack;
use super::uris::inside;
use crate::base::{Code, Problem};
use crate::engine::{Input, Loader};
use crate::pack::shipped;
use crate::syntax::ast::ItemKind;

/// How many of the names that a pack lacks are looked for in the text of the shipped packs.
const MOST_SOUGHT: usize = 20;

/// Whether the top pack has a `use` line.
pub(super) fn has_use(input: &Input) -> bool {
    let mut items = input.layers.last().into_iter().flat_map(|top| &top.items);
    items.any(|item| matches!(item.kind, ItemKind::Use { .. }))
}

/// The shipped packs that have most of the names that it lacks, and on which it has the fewest errors.
pub(super) fn likeliest(files: &Files, alone: &Pack) -> Vec<&'static str> {
    let lacking = lacking_names(alone);
    // A search of a pack's text is far quicker than a check on top of it, and rules out all but a few.
    let texts = shipped::texts();
    let mentions_one = |pack: &&str| {
        let mut texts = texts
            .iter()
            .filter(|(path, _)| inside(pack, path).is_some());
        texts.any(|(_, text)| {
            lacking
                .iter()
                .take(MOST_SOUGHT)
                .any(|it| text.contains(it.name))
        })
    };
    let errors_on = |name: &'static str| {
        let pack = Pack::read(files, &Loader::default().pack(name), &alone.root);
        let left = lacking_names(&pack);
        let left = lacking.iter().filter(|place| left.contains(place)).count();
        (left * 2 < lacking.len()).then(|| (pack.errors().count(), name))
    };
    let possible = shipped::names().into_iter().filter(mentions_one);
    let fitting: Vec<_> = possible.filter_map(errors_on).collect();
    let fewest = fitting.iter().map(|(errors, _)| *errors).min();
    let best = fitting.iter().filter(|(errors, _)| Some(*errors) == fewest);
    best.map(|(_, name)| *name).collect()
}

/// A name that is not known, and where it stands.
#[derive(PartialEq)]
struct Lacking<'a> {
    name: &'a str,
    path: &'a str,
    offset: u32,
}

fn lacking_names(pack: &Pack) -> Vec<Lacking<'_>> {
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
    let sources = &pack.input.sources;
    let labels = pack
        .errors()
        .filter(is_lacking)
        .filter_map(|problem| problem.labels.first());
    let lacking = labels.map(|label| Lacking {
        name: sources.text(label.span),
        path: &sources.get(label.span.file).name,
        offset: label.span.start,
    });
    lacking.collect()
}

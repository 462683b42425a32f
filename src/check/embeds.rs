//! What each `![[name]]` in the layout of a sheet means.

use rustc_hash::FxHashMap;

use super::hints::suggester::Suggester;
use super::index::{Recorder, Symbol};
use super::names::{Meaning, Names};
use crate::base::names::name_key;
use crate::base::wording::listed;
use crate::base::{Code, Fix, Help, Problem, Sources, Span};
use crate::model::{
    Callable, Declared, Embedded, KindId, NameHome, RuleId, Rulebook, SheetLayout, SheetPiece,
    TableId, ViewId,
};
use crate::pack::Layer;
use crate::pack::sheet::Piece;
use crate::syntax::ast::Name;

/// A mistake in a layout is only a warning, so that it never stops a game.
pub fn layouts(
    book: &Rulebook,
    names: &Names,
    layers: &[Layer],
    sources: &Sources,
    recorder: Recorder,
    problems: &mut Vec<Problem>,
) -> Vec<SheetLayout> {
    let mut layouts = Vec::new();
    for (pack, layer) in layers.iter().enumerate() {
        if layer.sheet.iter().next().is_none() {
            continue;
        }
        let finder = Finder::new(book, pack);
        let mut pieces = Vec::new();
        for piece in &layer.sheet {
            match piece {
                Piece::Markdown(span) => pieces.push(SheetPiece::Markdown(*span)),
                Piece::Embed(name) => {
                    let found = finder.find(&name.text);
                    if found.is_empty() {
                        pieces.push(SheetPiece::Unknown(name.span));
                        problems
                            .extend((!names.is_broken(&name.text)).then(|| finder.unknown(name)));
                    }
                    if let Some(first) = found.first().filter(|_| recorder.is_on()) {
                        finder.record(name, first, sources, recorder);
                    }
                    problems.extend(finder.ambiguous(name, &found));
                    pieces.extend(found.iter().map(|it| SheetPiece::Embedded(it.embedded)));
                }
            }
        }
        layouts.push(SheetLayout { pack, pieces });
    }
    layouts
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    embedded: Embedded,
    about: &'a Declared,
    /// The word that declares it.
    sort: &'a str,
    /// Of a view.
    record: Option<&'a str>,
}

struct Finder<'a> {
    book: &'a Rulebook,
    pack: usize,
    by_key: FxHashMap<String, Vec<Candidate<'a>>>,
    suggester: Suggester,
}

impl<'a> Finder<'a> {
    fn new(book: &'a Rulebook, pack: usize) -> Self {
        let mut by_key = FxHashMap::<_, Vec<_>>::default();
        let mut add = |embedded, about: &'a Declared, sort: &'a str, record: Option<&'a str>| {
            if book.sees(pack, about.pack) {
                let namesakes = by_key.entry(name_key(about.own_name())).or_default();
                namesakes.push(Candidate {
                    embedded,
                    about,
                    sort,
                    record,
                });
            }
        };
        for (at, table) in book.tables.iter().enumerate() {
            add(Embedded::Table(TableId(at)), &table.about, "table", None);
        }
        for (at, view) in book.views.iter().enumerate() {
            let record = book[view.record].about.own_name();
            add(
                Embedded::View(ViewId(at)),
                &view.about,
                "view",
                Some(record),
            );
        }
        for (at, rule) in book.rules.iter().enumerate() {
            let kind = rule.kind.map_or("rule", |kind| book[kind].about.own_name());
            add(Embedded::Rule(RuleId(at)), &rule.about, kind, None);
        }
        for (at, kind) in book.kinds.iter().enumerate() {
            add(Embedded::Kind(KindId(at)), &kind.about, "kind", None);
        }
        Self {
            book,
            pack,
            by_key,
            suggester: Suggester::default(),
        }
    }

    /// By a bare name, or else by one that follows its sort, its record or its pack's prefix, and a dot.
    fn find(&self, written: &str) -> Vec<Candidate<'a>> {
        let bare = self.called(written, |_| true);
        let Some((owner, name)) = written.split_once('.').filter(|_| bare.is_empty()) else {
            return bare;
        };
        self.called(name, |it| {
            [
                Some(it.sort),
                it.record,
                Some(self.book.prefix_in(self.pack, it.about.pack)),
            ]
            .contains(&Some(owner))
        })
    }

    fn called(&self, name: &str, is_wanted: impl Fn(&Candidate) -> bool) -> Vec<Candidate<'a>> {
        let name = name.trim_matches('"');
        let mut found = self
            .by_key
            .get(&name_key(name))
            .cloned()
            .unwrap_or_default();
        found.retain(is_wanted);
        if found.iter().any(|it| it.about.own_name() == name) {
            found.retain(|it| it.about.own_name() == name);
        }
        let is_nearest = |it: &Candidate| {
            let alike = found
                .iter()
                .filter(|other| (other.sort, other.record) == (it.sort, it.record));
            let home = |other: &&Candidate| NameHome {
                pack: other.about.pack,
                is_late: false,
            };
            let nearest = self.book.nearest(self.pack, alike, home);
            nearest.iter().any(|other| other.embedded == it.embedded)
        };
        found.iter().copied().filter(is_nearest).collect()
    }

    /// Notes the name between the brackets, and the kind or record before its dot.
    fn record(&self, name: &Name, found: &Candidate, sources: &Sources, recorder: Recorder) {
        let inside = &sources.text(name.span)["![[".len()..];
        let start = name.span.range().end - inside.trim_start().len();
        let part = |from: usize, to: usize| Span::new(name.span.file, start + from..start + to);
        let (symbol, owner) = match found.embedded {
            Embedded::Table(id) => (
                Symbol::Declared(Meaning::Callable(Callable::Table(id))),
                None,
            ),
            Embedded::View(id) => (
                Symbol::View(id),
                Some(Meaning::Record(self.book[id].record)),
            ),
            Embedded::Rule(id) => (
                Symbol::Declared(Meaning::Rule(id)),
                self.book[id].kind.map(Meaning::Kind),
            ),
            Embedded::Kind(id) => (Symbol::Declared(Meaning::Kind(id)), None),
        };
        let is_bare = name_key(&name.text) == name_key(found.about.own_name());
        let Some(dot) = name.text.find('.').filter(|_| !is_bare) else {
            return recorder.symbol(part(0, name.text.len()), symbol);
        };
        recorder.symbol(part(dot + 1, name.text.len()), symbol);
        let is_written = |owner: &Meaning| {
            owner.about(self.book).map(Declared::own_name) == Some(&name.text[..dot])
        };
        if let Some(owner) = owner.filter(is_written) {
            recorder.meaning(part(0, dot), owner);
        }
    }

    fn unknown(&self, name: &Name) -> Problem {
        let bare = name.text.rsplit('.').next().unwrap_or_default();
        let suggestion = self.suggester.closest(bare, || {
            let all = self.by_key.values().flatten();
            let mut names: Vec<String> = all.map(|it| it.about.own_name().to_owned()).collect();
            names.sort();
            names
        });
        let help = match suggestion {
            Some(meant) => Help::from(format!("Did you mean `![[{meant}]]`?")).with([Fix::respell(bare, &meant)]),
            None => "`houserule show` lists them. To print the entries of a record, declare a `view` of it.".into(),
        };
        let message = format!("no table, view, rule or kind is called `{}`", name.text);
        Problem::warning(Code::BadEmbed, message)
            .at(name.span, "")
            .help(help)
    }

    /// Views that share a title are meant together.
    fn ambiguous(&self, name: &Name, found: &[Candidate]) -> Option<Problem> {
        if found.len() < 2 || found.iter().all(|it| it.record.is_some()) {
            return None;
        }
        let spelling = |it: &Candidate| {
            let owner = match found.iter().filter(|other| other.sort == it.sort).count() {
                1 => it.sort,
                _ => it
                    .record
                    .unwrap_or(self.book.prefix_in(self.pack, it.about.pack)),
            };
            format!("![[{owner}.{}]]", it.about.own_name())
        };
        let spellings: Vec<String> = found.iter().map(spelling).collect();
        let message = format!(
            "several things are called `{}`, so the sheet shows them all",
            name.text
        );
        let problem = Problem::warning(Code::BadEmbed, message).at(name.span, "");
        Some(problem.help(format!("Write {}.", listed(&spellings, "or"))))
    }
}

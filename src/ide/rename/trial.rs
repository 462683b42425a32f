//! Tries a rename out: the edited packs must load, mean what they did, and pass the examples that they passed.

use std::collections::BTreeMap;
use std::io;

use super::{Edit, place};
use crate::base::{Code, Problem, Sources, Span, has_errors};
use crate::check::{Meaning, Symbol};
use crate::engine::analysis::Analysis;
use crate::engine::{Engine, Input, Loader};
use crate::model::{Embedded, SheetPiece};
use crate::pack::{FoundPack, PackFile, PackSource};

/// One of the user's packs, with those below it. A pack on top may replace some of its text, which is then checked,
/// and so indexed, only here.
pub struct Stage {
    pub analysis: Analysis<'static>,
    engine: Engine,
}

impl Stage {
    /// Fails with the first error.
    pub fn all(input: &Input) -> Result<Vec<Self>, String> {
        let own = (0..input.layers.len()).filter(|&at| !input.layers[at].is_shipped);
        let stage = |at: usize| {
            let mut input = input.clone();
            input.layers.truncate(at + 1);
            input.options.examples_of = Some(at);
            let engine = input.clone().check().map_err(|problems| {
                let errors = problems.into_plain().into_iter().filter(Problem::is_error);
                // A clash is the cause of whatever else is wrong.
                let first = errors.min_by_key(|it| it.code != Code::Duplicate);
                first.map_or_else(String::new, |it| worded(&it, &input.sources))
            })?;
            let analysis = input.analyse_fully();
            Ok(Self { analysis, engine })
        };
        own.map(stage).collect()
    }

    /// What each name means, in reading order. A variable is known by the number of its declaration among them, since
    /// its place moves.
    fn meanings(&self) -> Vec<(Span, Result<Symbol, usize>)> {
        // A name that needs quotes gains an owner, as in `Weapon."AK-47"`. What follows the dot settles the meaning.
        let is_owner = |span: Span, symbol: Symbol| {
            let after = &self.analysis.sources.get(span.file).text[span.range().end..];
            matches!(
                symbol,
                Symbol::Declared(Meaning::Choice(_) | Meaning::Kind(_) | Meaning::Record(_))
            ) && after.starts_with('.')
        };
        let all = self
            .analysis
            .index
            .symbols
            .iter()
            .map(|(span, it)| (*span, *it));
        let names: Vec<(Span, Symbol)> = all.filter(|&(span, it)| !is_owner(span, it)).collect();
        let unplaced = |symbol: Symbol| match symbol {
            Symbol::Local(declared) => Err(names.partition_point(|it| it.0 < declared)),
            _ => Ok(symbol),
        };
        names
            .iter()
            .map(|&(span, it)| (span, unplaced(it)))
            .collect()
    }

    fn embeds(&self) -> Vec<Embedded> {
        let layouts = self.engine.book().layouts.iter();
        let embedded = |piece: &SheetPiece| match piece {
            SheetPiece::Embedded(embedded) => Some(*embedded),
            _ => None,
        };
        layouts
            .flat_map(|it| &it.pieces)
            .filter_map(embedded)
            .collect()
    }

    fn passes(&self, example: usize) -> bool {
        let example = &self.engine.book().examples[example];
        !has_errors(&self.engine.run_example(example).problems)
    }

    fn is_as_good_as(&self, old: &Stage) -> Result<(), String> {
        let sources = &self.analysis.sources;
        let (warnings, old_warnings) = (&self.engine.rules.warnings, &old.engine.rules.warnings);
        let count =
            |all: &[Problem], one: &Problem| all.iter().filter(|it| it.code == one.code).count();
        if let Some(new) =
            (warnings.iter()).rfind(|it| count(warnings, it) > count(old_warnings, it))
        {
            return Err(worded(new, sources));
        }
        let (now, then) = (self.meanings(), old.meanings());
        // A name that comes or goes shifts the numbers of the variables, so those are compared last.
        let differs =
            |at: &usize| now.get(*at).map(|it| it.1.ok()) != then.get(*at).map(|it| it.1.ok());
        let first = (0..now.len().max(then.len())).find(differs);
        if let Some(at) = first.or_else(|| (0..now.len()).find(|&at| now[at].1 != then[at].1)) {
            let place = match now.len() >= then.len() {
                true => place(sources, now[at].0),
                false => place(&old.analysis.sources, then[at].0),
            };
            return Err(format!("a name on {place} would then mean something else."));
        }
        if self.embeds() != old.embeds() {
            return Err("the sheet would then show something else.".to_owned());
        }
        let mut examples = self.engine.book().examples.iter().enumerate();
        match examples.find(|(at, _)| !self.passes(*at) && old.passes(*at)) {
            Some((_, example)) => Err(format!(
                "the example \"{}\" on {} would then fail. A text may hold the name.",
                example.title,
                place(sources, example.span)
            )),
            None => Ok(()),
        }
    }
}

/// Fails with the reason. The edits are in reading order.
pub fn confirm(
    loader: &Loader,
    source: &dyn PackSource,
    input: &Input,
    stages: &[Stage],
    edits: &[Edit],
) -> Result<(), String> {
    let mut texts = BTreeMap::new();
    for edit in edits.iter().rev() {
        let file = input.sources.get(edit.span.file);
        let mut own = input.layers.iter().filter(|layer| !layer.is_shipped);
        if !own.any(|layer| layer.files.iter().any(|it| it.0 == edit.span.file)) {
            return Err(format!(
                "a shipped pack names it, on {}.",
                place(&input.sources, edit.span)
            ));
        }
        let text = texts
            .entry(&*file.name)
            .or_insert_with(|| file.text.clone());
        text.replace_range(edit.span.range(), &edit.text);
    }
    let edited = loader.read_again(&Edited { source, texts }, input);
    let tried = Stage::all(&edited)?;
    (tried.iter().zip(stages)).try_for_each(|(new, old)| new.is_as_good_as(old))
}

fn worded(problem: &Problem, sources: &Sources) -> String {
    match problem.labels.first() {
        Some(label) => format!("{} ({}).", problem.message, place(sources, label.span)),
        None => format!("{}.", problem.message),
    }
}

/// A source with new texts for some files, by their names.
struct Edited<'a> {
    source: &'a dyn PackSource,
    texts: BTreeMap<&'a str, String>,
}

impl PackSource for Edited<'_> {
    fn find(&self, path: &str, from: Option<&FoundPack>) -> io::Result<FoundPack> {
        self.source.find(path, from)
    }

    fn list(&self, pack: &FoundPack) -> io::Result<Vec<PackFile>> {
        self.source.list(pack)
    }

    fn read(&self, pack: &FoundPack, file: &PackFile) -> io::Result<Vec<u8>> {
        match self.texts.get(&*pack.path_of(file)) {
            Some(text) => Ok(text.clone().into_bytes()),
            None => self.source.read(pack, file),
        }
    }
}

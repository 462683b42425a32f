//! Finds the places in Rhai that may name what is being renamed, but are not sure to.
//!
//! Rhai has no types. The index has the names that a block takes straight from the rule text, and any other property
//! or text could turn out to be anything.

use super::{Edit, place};
use crate::base::Span;
use crate::base::names::name_key;
use crate::check::{Meaning, Symbol};
use crate::engine::analysis::Analysis;
use crate::ide::navigate::is_in_word;
use crate::syntax::RatedName;

impl Analysis<'_> {
    pub(super) fn refuse_doubtful_rhai(
        &self,
        symbol: Symbol,
        new: &str,
        edits: &[Edit],
    ) -> Result<(), String> {
        let old = self.name_of(symbol);
        for code in self.own_rhai() {
            let is_edited = edits.iter().any(|edit| overlap(edit.span, code));
            if let Some(span) = self
                .variable_called(code, new)
                .filter(|_| is_edited && new != old)
            {
                let place = place(&self.sources, span);
                return Err(format!(
                    "The Rhai on {place} already uses the name `{new}`."
                ));
            }
            for name in [old, new] {
                let is_known =
                    |span: &Span| self.index.symbols.keys().any(|it| overlap(*it, *span));
                if let Some(span) = self
                    .lookalikes(code, symbol, name)
                    .into_iter()
                    .find(|it| !is_known(it))
                {
                    return Err(format!(
                        "The Rhai on {} has `{}`, and only a run can tell whether that means this {}. Change it there first.",
                        place(&self.sources, span),
                        self.sources.text(span).trim(),
                        self.sort_of(symbol),
                    ));
                }
            }
        }
        Ok(())
    }

    /// The blocks and files of the packs that are not shipped.
    fn own_rhai(&self) -> impl Iterator<Item = Span> {
        let files = self.layers.iter().flat_map(|layer| &layer.scripts);
        let files = files.map(|&file| Span::new(file, 0..self.sources.get(file).text.len()));
        let is_own = |code: &Span| {
            self.pack_of(code.file)
                .is_some_and(|it| !self.book.is_shipped(it))
        };
        self.index
            .scripts
            .iter()
            .copied()
            .chain(files)
            .filter(is_own)
    }

    /// Where Rhai declares a variable of this name, which would hide one from the rule text.
    fn variable_called(&self, code: Span, name: &str) -> Option<Span> {
        let is_own = |span: &Span| {
            let before = &self.sources.get(code.file).text[..span.range().start];
            self.sources.text(*span) == name && !before.ends_with(['.', '"'])
        };
        self.pieces(code, |letter| !is_in_word(letter)).find(is_own)
    }

    fn lookalikes(&self, code: Span, symbol: Symbol, name: &str) -> Vec<Span> {
        let text = &self.sources.get(code.file).text;
        let key = name_key(name);
        let words = self.pieces(code, |letter| !is_in_word(letter));
        match symbol {
            Symbol::Field(..) | Symbol::Step(..) => words
                .filter(|span| {
                    let (before, after) = (
                        text[..span.range().start].trim_end(),
                        text[span.range().end..].trim_start(),
                    );
                    let is_property =
                        before.ends_with('.') && !before.ends_with("..") && !after.starts_with('(');
                    let is_text =
                        before.ends_with(['"', '`', '“']) && after.starts_with(['"', '`', '”']);
                    self.sources.text(*span) == name
                        && (is_property || is_text || after.starts_with(':'))
                })
                .collect(),
            // An import hook is found by the name of its record.
            Symbol::Declared(Meaning::Record(_)) => words
                .filter(|span| {
                    self.sources
                        .text(*span)
                        .strip_prefix("import_")
                        .map(name_key)
                        .as_ref()
                        == Some(&key)
                })
                .collect(),
            Symbol::Declared(Meaning::Member(..) | Meaning::Rule(_) | Meaning::Constant(_))
                if self.is_thing(symbol) =>
            {
                let is_name = |written: &str| {
                    name_key(written.rsplit('.').next().unwrap_or(written)) == key
                        || name_key(written) == key
                };
                // Splitting at quotes gives the texts, and the code between them, which is seldom just a name.
                let texts = self
                    .pieces(code, |letter| "\"`“”".contains(letter))
                    .filter(|span| {
                        let written = self.sources.text(*span);
                        let is_rated = |it: RatedName| {
                            is_name(it.name) && !it.ratings.starts_with(char::is_lowercase)
                        };
                        match symbol {
                            Symbol::Declared(Meaning::Rule(_)) => {
                                RatedName::readings(written).any(is_rated)
                            }
                            _ => is_name(written),
                        }
                    });
                // A member is also a property of a map, and a rating of a rule.
                let parts = words.filter(|span| {
                    matches!(
                        symbol,
                        Symbol::Declared(Meaning::Member(..) | Meaning::Rule(_))
                    ) && self.sources.text(*span) == name
                        && (text[..span.range().start].ends_with(['.', '('])
                            || text[span.range().end..].starts_with([':', ')']))
                });
                texts.chain(parts).collect()
            }
            _ => Vec::new(),
        }
    }

    fn pieces(&self, code: Span, separates: fn(char) -> bool) -> impl Iterator<Item = Span> {
        let text = self.sources.text(code);
        text.split(separates)
            .filter(|it| !it.is_empty())
            .map(move |piece| {
                let start = code.range().start + piece.as_ptr().addr() - text.as_ptr().addr();
                Span::new(code.file, start..start + piece.len())
            })
    }
}

fn overlap(one: Span, other: Span) -> bool {
    one.file == other.file && one.start < other.end && other.start < one.end
}

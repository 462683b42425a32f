//! From a place in the text to its type, to what it names, and to that thing's definition and uses.

use std::collections::BTreeMap;

use crate::base::{FileId, Span};
use crate::check::Symbol;
use crate::engine::analysis::{Analysis, Cursor};
use crate::model::Type;
use crate::pack::FileKind;

impl Analysis<'_> {
    /// The name there, and what it stands for.
    pub(crate) fn name_at(&self, cursor: Cursor) -> Option<(Span, Symbol)> {
        let (span, symbol) = innermost(&self.index.symbols, cursor)?;
        Some((self.without_brackets(span), *symbol))
    }

    /// The smallest expression there, and its type.
    pub(crate) fn expression_at(&self, cursor: Cursor) -> Option<(Span, &Type)> {
        innermost(&self.index.types, cursor)
    }

    /// Its name in the declaration that is in force. A program's inputs are declared nowhere.
    pub(crate) fn definition(&self, symbol: Symbol) -> Option<Span> {
        match symbol {
            Symbol::Local(declared) => Some(declared),
            _ => Some(symbol.about(&self.book)?.name_span),
        }
    }

    /// Where a name, the pack of a `use` or a Rhai function is declared.
    pub(crate) fn definition_at(&self, cursor: Cursor) -> Option<Span> {
        match self.name_at(cursor) {
            Some((_, symbol)) => self.definition(symbol),
            None => self
                .used_pack(cursor)
                .or_else(|| self.rhai_function(cursor)),
        }
    }

    /// The start of its first `.rules` file, or else of any.
    fn used_pack(&self, cursor: Cursor) -> Option<Span> {
        let mut followed = self.layers.iter().flat_map(|layer| &layer.followed);
        let used = &self.layers[followed.find(|(span, _)| touches(*span, cursor))?.1];
        let first = used
            .rule_files
            .first()
            .or(used.files.first().map(|it| &it.0));
        Some(Span::new(*first?, 0..0))
    }

    fn rhai_function(&self, cursor: Cursor) -> Option<Span> {
        let pack = self
            .pack_of(cursor.file)
            .filter(|_| self.is_in_rhai(cursor))?;
        let name = self.sources.text(self.word_at(cursor));
        let mut functions = self.book.scripts.functions.get(name)?.iter();
        Some(functions.rfind(|function| function.pack <= pack)?.span)
    }

    /// Every place that names it, with its declaration, in reading order.
    pub(crate) fn uses(&self, symbol: Symbol) -> Vec<Span> {
        let found = self
            .index
            .symbols
            .iter()
            .filter(|(_, other)| **other == symbol);
        found
            .map(|(span, _)| self.without_brackets(*span))
            .collect()
    }

    pub(super) fn pack_of(&self, file: FileId) -> Option<usize> {
        (self.layers.iter()).position(|layer| layer.files.iter().any(|it| it.0 == file))
    }

    pub(super) fn kind_of(&self, file: FileId) -> Option<FileKind> {
        let mut files = self.layers.iter().flat_map(|layer| &layer.files);
        files.find(|it| it.0 == file).map(|it| it.1)
    }

    pub(super) fn is_in_rhai(&self, cursor: Cursor) -> bool {
        self.kind_of(cursor.file) == Some(FileKind::Rhai)
            || self.index.scripts.iter().any(|code| touches(*code, cursor))
    }

    /// The file up to the cursor.
    pub(super) fn text_before(&self, Cursor { file, offset }: Cursor) -> &str {
        let text = &self.sources.get(file).text;
        &text[..text.floor_char_boundary(offset)]
    }

    /// It is empty where no word touches the cursor.
    pub(super) fn word_at(&self, cursor: Cursor) -> Span {
        let (text, before) = (
            &self.sources.get(cursor.file).text,
            self.text_before(cursor),
        );
        let after = text[before.len()..].trim_start_matches(is_in_word);
        Span::new(cursor.file, word_start(before)..text.len() - after.len())
    }

    /// The span of `(name)` includes the brackets.
    pub(super) fn without_brackets(&self, span: Span) -> Span {
        let text = self.sources.text(span);
        if !text.starts_with('(') || self.kind_of(span.file) == Some(FileKind::Yaml) {
            return span;
        }
        let is_padding = |letter: char| "()".contains(letter) || letter.is_whitespace();
        let start = span.end as usize - text.trim_start_matches(is_padding).len();
        Span::new(
            span.file,
            start..start + text.trim_matches(is_padding).len(),
        )
    }
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Where the last word of a text starts.
pub fn word_start(text: &str) -> usize {
    text.trim_end_matches(is_in_word).len()
}

pub fn touches(span: Span, Cursor { file, offset }: Cursor) -> bool {
    span.file == file && (span.start as usize..=span.end as usize).contains(&offset)
}

/// What is noted for each span that holds or touches the cursor.
pub fn around<T>(
    notes: &BTreeMap<Span, T>,
    Cursor { file, offset }: Cursor,
) -> impl Iterator<Item = (&Span, &T)> {
    let earlier = notes.range(Span::new(file, 0..0)..Span::new(file, offset + 1..offset + 1));
    earlier.filter(move |(span, _)| span.end as usize >= offset)
}

fn innermost<T>(notes: &BTreeMap<Span, T>, cursor: Cursor) -> Option<(Span, &T)> {
    let (span, note) = around(notes, cursor).min_by_key(|(span, _)| span.range().len())?;
    Some((*span, note))
}

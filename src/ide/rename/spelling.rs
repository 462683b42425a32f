//! Which new names are allowed, and how each place writes one.

use super::Edit;
use crate::base::Span;
use crate::base::names::{name_key, starts_lower, written_name};
use crate::check::{Meaning, Symbol};
use crate::engine::analysis::{Analysis, Cursor};
use crate::ide::navigate::{is_in_word, touches};
use crate::ide::outline::head;
use crate::ide::yaml_candidates::yaml_name;
use crate::pack::FileKind;
use crate::syntax::ast::{self, ItemKind};
use crate::syntax::{is_made_up, is_reserved, plain_word, quote};

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

impl Analysis<'_> {
    /// The printed name that the user means by what they typed.
    pub(super) fn new_name(&self, symbol: Symbol, typed: &str) -> Result<String, String> {
        let name = plain_word(typed.trim().trim_matches(QUOTES).trim());
        let (sort, old) = (self.sort_of(symbol), self.name_of(symbol));
        if name_key(&name).is_empty() || name.contains(char::is_control) || is_made_up(&name) {
            return Err("A name needs a letter or a digit, and stays on one line.".to_owned());
        }
        if let Symbol::View(id) = symbol {
            let mut view = self.book[id].clone();
            view.about.name.clone_from(&name);
            return match view.is_status() == self.book[id].is_status() {
                true => Ok(name),
                false => Err(
                    "`:status` shows the view called Status, so this would change what it shows."
                        .to_owned(),
                ),
            };
        }
        if self.is_thing(symbol) {
            let is_meant = typed.trim().starts_with(QUOTES) || starts_lower(old);
            return match starts_lower(&name) && !is_meant {
                true => Err(format!(
                    "The name of this {sort} starts with a capital letter, or stands in quotes."
                )),
                false => Ok(name),
            };
        }
        let is_word = !name.starts_with(char::is_numeric) && name.chars().all(is_in_word);
        if !is_word || name.contains(char::is_uppercase) {
            return Err(format!(
                "The name of this {sort} is one word in small letters, such as `hit_location`."
            ));
        }
        match is_reserved(&name) && !matches!(symbol, Symbol::Field(..)) {
            true => Err(format!(
                "`{name}` is a reserved word, so no {sort} may be called that."
            )),
            false => Ok(name),
        }
    }

    /// Whether its name matches in any case and spacing, and may stand in quotes.
    pub(super) fn is_thing(&self, symbol: Symbol) -> bool {
        let mut things = self.names.things(self.name_of(symbol)).iter();
        things.any(|it| Symbol::Declared(it.meaning) == symbol)
    }

    pub(super) fn respelled(&self, symbol: Symbol, new: &str) -> Vec<Edit> {
        let old = self.name_of(symbol);
        let names = self
            .uses(symbol)
            .into_iter()
            .filter_map(|it| self.name_within(it, old));
        let mut edits: Vec<Edit> = names.map(|span| self.edit(symbol, span, new)).collect();
        // An answer is only text, so it is sure to mean this thing only if nothing else has the name.
        if self.is_thing(symbol) && self.names.things(old).len() == 1 {
            edits.extend(self.examples().flat_map(|it| self.answers(it, old, new)));
        }
        edits
    }

    fn edit(&self, symbol: Symbol, span: Span, new: &str) -> Edit {
        let cursor = Cursor {
            file: span.file,
            offset: span.start as usize,
        };
        let before = self.text_before(cursor);
        let text = match self.kind_of(span.file) {
            Some(FileKind::Yaml) => return self.yaml_edit(symbol, span, new),
            Some(FileKind::Sheet) => new.to_owned(),
            _ if matches!(symbol, Symbol::View(_)) => quote(new),
            _ if self.is_in_rhai(cursor) && before.ends_with('"') => escaped(new),
            _ if self.is_in_rhai(cursor) || !self.is_thing(symbol) => new.to_owned(),
            _ => self.thing_in_rules(symbol, span, cursor, new),
        };
        Edit { span, text }
    }

    fn thing_in_rules(&self, symbol: Symbol, span: Span, cursor: Cursor, new: &str) -> String {
        let written = written_name(new).filter(|it| !is_reserved(it));
        let was_quoted = self.sources.text(span).starts_with(QUOTES);
        let mut items = self.layers.iter().flat_map(|layer| &layer.items);
        let is_declared_here = items.any(|item| match &item.kind {
            ItemKind::Choice { .. } => touches(item.span, cursor),
            _ => head(item).is_some_and(|(name, _)| name.span == span),
        });
        let after = &self.sources.get(span.file).text[span.range().end..];
        let takes_quotes = is_declared_here
            || was_quoted
            || self.text_before(cursor).trim_end().ends_with('.')
            || after.trim_start().starts_with(':');
        // A declaration gives the printed name, so it keeps its spaces.
        match written {
            Some(written) if written == new || !(is_declared_here || was_quoted) => written,
            _ if takes_quotes => quote(new),
            _ => match self
                .pack_of(span.file)
                .and_then(|pack| self.owner_of(symbol, pack))
            {
                Some(owner) => format!("{owner}.{}", quote(new)),
                None => quote(new),
            },
        }
    }

    fn yaml_edit(&self, symbol: Symbol, span: Span, new: &str) -> Edit {
        let text = &self.sources.get(span.file).text;
        let (before, after) = (&text[..span.range().start], &text[span.range().end..]);
        let plain = yaml_name(new);
        let is_entry = matches!(symbol, Symbol::Declared(Meaning::Constant(_)));
        let is_key = after.trim_start_matches(['"', '\'', ' ']).starts_with(':');
        if !(is_entry && is_key && (plain != new || new.contains('\''))) {
            // An apostrophe would end a text in single quotes.
            let line = before.rsplit('\n').next().unwrap_or(before);
            let text = match line.contains('\'') {
                true => plain.replace('\'', ""),
                false => plain,
            };
            return Edit { span, text };
        }
        // An entry's key is its printed name, so it keeps every sign.
        let quotes = usize::from(before.ends_with(['"', '\'']));
        let span = Span::new(span.file, before.len() - quotes..span.range().end + quotes);
        let text = match new.contains('"') {
            true => format!("'{}'", new.replace('\'', "''")),
            false => format!("\"{}\"", escaped(new)),
        };
        Edit { span, text }
    }

    fn examples(&self) -> impl Iterator<Item = &ast::Example> {
        let own = self.layers.iter().filter(|layer| !layer.is_shipped);
        own.flat_map(|layer| &layer.items)
            .flat_map(|item| match &item.kind {
                ItemKind::Example(example) => std::slice::from_ref(example),
                ItemKind::Rule(rule) => &rule.examples[..],
                _ => &[],
            })
    }

    /// The edits to what follows `with answers`.
    fn answers(&self, example: &ast::Example, old: &str, new: &str) -> Vec<Edit> {
        let Span { file, end, .. } = example.title.span;
        let rest = &self.sources.get(file).text[end as usize..];
        let header = rest.split('{').next().unwrap_or(rest);
        let given = example.answers.iter().flatten();
        let naming = given.filter(|answer| name_key(answer) == name_key(old));
        let found = naming.flat_map(|answer| header.match_indices(answer.as_str()));
        let edit = |(at, answer): (usize, &str)| {
            let (before, after) = (
                header[..at].trim_end(),
                header[at + answer.len()..].trim_start(),
            );
            let starts = before.ends_with([',', '"']) || before.ends_with("answers");
            let ends =
                after.is_empty() || after.starts_with([',', '"']) || after.starts_with("with");
            let text = match before.ends_with('"') {
                true => escaped(new),
                false if new.chars().all(|it| is_in_word(it) || it == ' ') => new.to_owned(),
                false => quote(new),
            };
            let start = end as usize + at;
            let span = Span::new(file, start..start + answer.len());
            (starts && ends).then_some(Edit { span, text })
        };
        found.filter_map(edit).collect()
    }
}

/// For between double quotes.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}

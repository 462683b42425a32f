//! What a session has been told: listing it and dropping it.

use std::borrow::Cow;

use super::{Answer, Session, refusal};
use super::{Reply, remark};
use crate::base::closest;
use crate::base::names::name_key;
use crate::base::wording::{counted, did_you_mean};
use crate::engine::typed::{Title, is_whole, item_text};
use crate::engine::{Prepared, Problems, literal};
use crate::model::{Rulebook, Value, record_gone};
use crate::report::columns::{Columns, left};
use crate::report::trace::{Detail, TraceWriter};
use crate::report::{self, Markup, Tone};
use crate::syntax::ast::{Item, ItemKind};

impl Session {
    /// A line for each declaration that a program made.
    pub(super) fn declarations(&self, prepared: &Prepared) -> Markup {
        let layers = &self.engine().rules.input.layers;
        let told = |item: &Item| {
            let title = Title::of(item);
            let key = title.key();
            let exists = || {
                layers
                    .iter()
                    .flat_map(|layer| &layer.items)
                    .any(|old| Title::of(old).key() == key)
            };
            let verb = match item.kind {
                ItemKind::Remove { .. } => "removed",
                _ if !is_whole(item) => "extended",
                _ if exists() => "replaced",
                _ => "added",
            };
            remark(&format!("{verb} {title}"))
        };
        prepared.declared.iter().map(told).collect()
    }

    pub(super) fn vars(&self, name: &str) -> Result<Reply, Problems> {
        let engine = self.engine();
        let (book, variables) = (engine.book(), &engine.variables);
        let writer = TraceWriter {
            book,
            sources: engine.sources(),
            width: self.width,
            detail: Detail::Usual,
            names_variables: true,
            follows_prompts: false,
            labels: None,
        };
        if let Some((ty, value)) = variables.get(name) {
            return Ok(in_full(&writer, name, &book.without_durations(value, ty)).into());
        }
        if let Some(alias) = variables.alias(name) {
            let value = alias
                .value(book, variables)
                .map_err(|why| Problems::unplaced(record_gone(name, &why)))?;
            let heading = remark(&format!("{name} is {}", alias.stands_for.show(book)));
            return Ok((heading + in_full(&writer, name, &value)).into());
        }
        if !name.is_empty() {
            let items = engine
                .typed_items()
                .iter()
                .filter(|item| is_called(item, name));
            let texts: Vec<String> = items
                .map(|item| item_text(item, engine.sources()))
                .collect();
            let lines = texts.iter().flat_map(|text| text.lines());
            let text: Markup = lines.map(|line| Tone::Plain.line(line)).collect();
            return if text.is_empty() {
                Err(self.not_ours(name))
            } else {
                Ok(text.into())
            };
        }
        let live = || {
            variables.iter().map(|live| {
                (
                    &live.variable.name,
                    book.without_durations(&live.value, &live.variable.ty),
                )
            })
        };
        let row = |name: &str, text: String| vec![left(name).toned(Tone::Strong), left(text)];
        let mut rows: Vec<_> = live()
            .map(|(name, value)| row(name, summary(book, &value)))
            .collect();
        let aliases: Vec<_> = variables
            .aliases()
            .map(|alias| (alias, alias.value(book, variables)))
            .collect();
        rows.extend(aliases.iter().map(|(alias, value)| match value {
            Ok(_) => row(&alias.name, format!("is {}", alias.stands_for.show(book))),
            Err(why) => row(&alias.name, format!("is gone: {why}")),
        }));
        let aside = variables.aside.iter();
        rows.extend(aside.map(|(aside, why)| row(&aside.name, format!("set aside: {why}"))));
        let columns = Columns::fitting(&rows, usize::MAX);
        let mut text: Markup = rows.iter().map(|row| columns.row(0, row) + "\n").collect();
        let typed: Vec<String> = engine
            .typed_items()
            .iter()
            .map(|item| Title::of(item).to_string())
            .collect();
        if !typed.is_empty() {
            text += remark(&format!("typed: {}", typed.join(", ")));
        } else if text.is_empty() {
            text = remark("no variables yet; `let x = roll d20` makes one");
        }
        let aliases = aliases
            .iter()
            .filter_map(|(alias, value)| Some((&alias.name, Cow::Borrowed(value.as_ref().ok()?))));
        let variables = live()
            .chain(aliases)
            .map(|(name, value)| (name.clone(), report::value::json(book, &value)))
            .collect();
        Ok(Reply::from(text).with(Answer::Variables { variables, typed }))
    }

    pub(super) fn forget(&mut self, name: &str) -> Result<Reply, Problems> {
        let (mut next, mut warnings) = (self.state.clone(), Problems::default());
        if !next.engine.variables.remove(name) {
            if !self
                .engine()
                .typed_items()
                .iter()
                .any(|item| is_called(item, name))
            {
                return Err(self.not_ours(name));
            }
            (next, warnings) =
                self.rebuilt(self.state.packs.clone(), |item| !is_called(item, name))?;
        }
        self.advance(&format!(":forget {name}"), next);
        Ok(Reply {
            text: remark(&format!("forgot {name}")),
            ..warnings.into()
        })
    }

    pub(super) fn reset(&mut self) -> Result<Reply, Problems> {
        let text = remark(&format!(
            "forgot {}; `:undo` brings them back",
            self.holdings()
        ));
        let (mut next, _) = self.rebuilt(self.state.packs.clone(), |_| false)?;
        next.engine.variables = Default::default();
        next.runs.clear();
        self.advance(":reset", next);
        Ok(text.into())
    }

    /// `2 variables and 1 typed declaration`
    pub(super) fn holdings(&self) -> String {
        let variables = counted(self.engine().variables.count(), "variable");
        format!(
            "{variables} and {}",
            counted(self.engine().typed_items().len(), "typed declaration")
        )
    }

    pub(super) fn not_ours(&self, name: &str) -> Problems {
        let mut names: Vec<String> = self
            .engine()
            .typed_items()
            .iter()
            .map(|item| Title::of(item).name)
            .collect();
        names.extend(
            self.engine()
                .variables
                .iter()
                .map(|live| live.variable.name.clone()),
        );
        names.extend(
            self.engine()
                .variables
                .aliases()
                .map(|alias| alias.name.clone()),
        );
        let help = match closest(name, names.iter().map(String::as_str)) {
            Some(meant) => did_you_mean(meant),
            None => "`:vars` lists them.".into(),
        };
        refusal(
            format!("`{name}` is no variable or typed declaration"),
            help,
        )
    }
}

/// A list of records is given record by record, since their names alone don't tell them apart.
fn in_full(writer: &TraceWriter, name: &str, value: &Value) -> Markup {
    match value {
        Value::List(items) if has_records(value) => {
            let item = |(at, item)| in_full(writer, &format!("{name}[{}]", at + 1), item);
            items.iter().enumerate().map(item).collect()
        }
        _ => writer.value(&format!("{name} ="), value, &[]),
    }
}

fn has_records(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(has_records),
        _ => matches!(value, Value::Record { .. } | Value::Outcome { .. }),
    }
}

/// By its name, with or without the word that declares it.
fn is_called(item: &Item, name: &str) -> bool {
    let title = Title::of(item);
    [name_key(&title.name), name_key(&title.to_string())].contains(&name_key(name))
}

/// One line; a record shows how it differs from the entry that it started as.
pub fn summary(book: &Rulebook, value: &Value) -> String {
    match value {
        Value::List(items) => {
            let items: Vec<String> = items.iter().map(|item| summary(book, item)).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Record {
            record,
            name,
            fields,
            ..
        } => {
            let Some(start) = literal::entry_fields(book, *record, name) else {
                return book.show(value);
            };
            let parts = book[*record].fields.iter().zip(fields).zip(start);
            let changed = parts.filter(|((_, now), start)| now != start);
            let shown = changed
                .map(|((field, now), _)| format!("{}: {}", field.about.name, summary(book, now)));
            match shown.collect::<Vec<_>>().join(", ") {
                shown if shown.is_empty() => name.to_string(),
                shown => format!("{name}({shown})"),
            }
        }
        _ => book.show(value),
    }
}

//! The sheet's entries: a table for each record.

use std::collections::BTreeMap;

use super::{Sheet, title};
use crate::model::{Declared, Record, Role, Rulebook, Type, Value};

/// With more columns than fit across a page, each entry is a paragraph.
const MOST_COLUMNS: usize = 20;
/// A field that fewer than one entry in so many sets is told in their notes, and gets no column.
const RARE: usize = 25;

/// A table of no more entries than this is kept on one page.
const MOST_UNBROKEN: usize = 12;

type Entry<'a> = (&'a Declared, &'a [Value]);

impl Sheet<'_> {
    pub(super) fn entries(&mut self) {
        let book = self.catalogue.book;
        let mut by_record = BTreeMap::<_, Vec<Entry<'_>>>::new();
        for entry in book
            .constants
            .iter()
            .filter(|entry| self.includes(&entry.about))
        {
            if let (Role::Entry(record), Some(Value::Record { fields, .. })) =
                (entry.role, &entry.value)
            {
                by_record
                    .entry(record)
                    .or_default()
                    .push((&entry.about, fields));
            }
        }
        for (record, entries) in by_record {
            let record = &book[record];
            let is_told = |at: &usize| {
                let own = entries
                    .iter()
                    .filter(|entry| !is_default(book, record, *at, entry));
                own.count() * RARE >= entries.len()
            };
            let columns: Vec<usize> = (0..record.fields.len()).filter(is_told).collect();
            let is_short = entries.len() <= MOST_UNBROKEN;
            self.html.markup(if is_short {
                "<section class=\"whole\">\n"
            } else {
                "<section>\n"
            });
            self.heading(&record.about.name, &record.about.description);
            if columns.len() > MOST_COLUMNS {
                self.paragraphs(record, &entries);
            } else {
                self.table_of(record, &entries, &columns);
            }
            self.shared(record, &columns);
            self.html.markup("</section>\n");
        }
    }

    fn table_of(&mut self, record: &Record, entries: &[Entry<'_>], columns: &[usize]) {
        let book = self.catalogue.book;
        let is_short =
            |at: usize| matches!(record.fields[at].ty, Type::Number | Type::Flag | Type::Dice);
        self.html.markup(
            "<div class=\"wide\"><table class=\"entries\">\n<thead><tr><th scope=\"col\">Name</th>",
        );
        for &at in columns {
            self.html.markup(if is_short(at) {
                "<th scope=\"col\" class=\"short\">"
            } else {
                "<th scope=\"col\">"
            });
            self.html
                .text(&title(&record.fields[at].about.name))
                .markup("</th>");
        }
        let notes: Vec<String> = entries
            .iter()
            .map(|entry| notes(book, record, entry, columns))
            .collect();
        let has_notes = notes.iter().any(|note| !note.is_empty());
        if has_notes {
            self.html.markup("<th scope=\"col\">Notes</th>");
        }
        self.html.markup("</tr></thead>\n");
        for (entry, note) in entries.iter().zip(&notes) {
            self.html
                .markup("<tr><th scope=\"row\">")
                .text(&entry.0.name);
            self.mark(entry.0);
            self.html.markup("</th>");
            for &at in columns {
                self.html
                    .markup(match (is_short(at), is_default(book, record, at, entry)) {
                        (true, true) => "<td class=\"short usual\">",
                        (true, false) => "<td class=\"short\">",
                        (false, true) => "<td class=\"usual\">",
                        (false, false) => "<td>",
                    });
                self.html.text(&cell(book, &entry.1[at])).markup("</td>");
            }
            if has_notes {
                self.html
                    .markup("<td class=\"notes\">")
                    .prose(note)
                    .markup("</td>");
            }
            self.html.markup("</tr>\n");
        }
        self.html.markup("</table></div>\n");
    }

    fn paragraphs(&mut self, record: &Record, entries: &[Entry<'_>]) {
        let book = self.catalogue.book;
        self.html.markup("<div class=\"flow\">\n");
        for entry in entries {
            self.html
                .markup("<p class=\"item\"><b>")
                .text(&entry.0.name)
                .markup("</b>");
            self.mark(entry.0);
            self.html
                .markup(" ")
                .prose(&notes(book, record, entry, &[]))
                .markup("</p>\n");
        }
        self.html.markup("</div>\n");
    }

    /// The defaults that no column shows, but for those that are nothing.
    fn shared(&mut self, record: &Record, columns: &[usize]) {
        let book = self.catalogue.book;
        let hidden = (0..record.fields.len())
            .filter(|at| columns.len() > MOST_COLUMNS || !columns.contains(at));
        let defaults =
            hidden.filter_map(|at| Some((at, book[record.fields[at].default?].value.as_ref()?)));
        let text = listed(
            book,
            record,
            defaults.filter(|(_, value)| !matches!(cell(book, value).as_str(), "0" | "–" | "no")),
        );
        if !text.is_empty() {
            self.html
                .markup("<p class=\"note\">Unless an entry says otherwise: ")
                .text(&text)
                .markup("</p>\n");
        }
    }
}

fn is_default(book: &Rulebook, record: &Record, at: usize, entry: &Entry<'_>) -> bool {
    record.fields[at]
        .default
        .is_some_and(|default| book[default].value.as_ref() == Some(&entry.1[at]))
}

/// The description, and what the entry sets that no column shows.
fn notes(book: &Rulebook, record: &Record, entry: &Entry<'_>, columns: &[usize]) -> String {
    let own = (0..record.fields.len())
        .filter(|at| !columns.contains(at) && !is_default(book, record, *at, entry));
    let own = listed(book, record, own.map(|at| (at, &entry.1[at])));
    format!("{} {own}", entry.0.description).trim().to_owned()
}

fn listed<'a>(
    book: &Rulebook,
    record: &Record,
    fields: impl Iterator<Item = (usize, &'a Value)>,
) -> String {
    let fields = fields.map(|(at, value)| {
        format!(
            "{}: {}",
            title(&record.fields[at].about.name),
            cell(book, value)
        )
    });
    fields.collect::<Vec<_>>().join("; ")
}

fn cell(book: &Rulebook, value: &Value) -> String {
    let text = match value {
        Value::None => String::new(),
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::Held(grants) => {
            let mut names: Vec<String> = book
                .live_rules(grants)
                .into_iter()
                .map(|rule| book.show_rule(rule))
                .collect();
            names.sort();
            names.join(", ")
        }
        Value::List(items) => {
            let runs = items.chunk_by(|a, b| a == b && matches!(a, Value::Record { .. }));
            let counted = |run: &[Value]| match run.len() {
                1 => cell(book, &run[0]),
                count => format!("{count} × {}", cell(book, &run[0])),
            };
            runs.map(counted).collect::<Vec<_>>().join(", ")
        }
        Value::Map(choice, items) => by_member(book, &book[*choice].members, items),
        other => book.show(other),
    };
    if text.is_empty() { "–".into() } else { text }
}

/// The members that stand out, then the value of all others: `Head 3, else 7`.
fn by_member(book: &Rulebook, members: &[Declared], items: &[Value]) -> String {
    let mut counts = BTreeMap::<&Value, usize>::new();
    items
        .iter()
        .for_each(|item| *counts.entry(item).or_default() += 1);
    let usual = counts
        .into_iter()
        .rev()
        .max_by_key(|(_, count)| *count)
        .filter(|(_, count)| *count > 1)
        .map(|(usual, _)| usual);
    let own = members
        .iter()
        .zip(items)
        .filter(|(_, item)| Some(*item) != usual);
    let mut parts: Vec<String> = own
        .map(|(member, item)| format!("{} {}", member.name, cell(book, item)))
        .collect();
    let lead = if parts.is_empty() { "" } else { "else " };
    parts.extend(usual.map(|usual| format!("{lead}{}", cell(book, usual))));
    parts.join(", ")
}

//! `:status`: the session's records, each type in a table.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{Answer, Reply, Session, remark};
use crate::base::limits::deeper;
use crate::engine::variables::{Referent, Variables};
use crate::engine::{Problems, literal};
use crate::model::{RecordId, Rulebook, Value};
use crate::report::Markup;
use crate::report::view::{Named, ViewTable};

impl Session {
    pub(super) fn status(&self) -> Reply {
        let engine = self.engine();
        let book = engine.book();
        let mut roster = Roster::of(book, &engine.variables);
        let has_views = roster
            .records
            .keys()
            .any(|id| book.status_view(*id).is_some());
        roster
            .records
            .retain(|id, _| !has_views || book.status_view(*id).is_some());
        let table = |(id, records): (&RecordId, &Vec<Named>)| match book.status_view(*id) {
            Some(view) => ViewTable::of(book, view, records, &engine.monitor),
            None => ViewTable::of_fields(book, *id, &changed_fields(book, *id, records), records),
        };
        let mut tables: Vec<ViewTable> = roster.records.iter().map(table).collect();
        tables.retain(|table| !table.rows.is_empty());
        let mut text = Markup::join(tables.iter().map(|table| table.markup(self.width)), "\n");
        match (has_views, tables.is_empty()) {
            (true, false) => {}
            (true, true) => {
                text += remark("the view \"Status\" leaves out every record; `:vars` lists them")
            }
            (false, false) => {
                text += remark(
                    "these are the fields that have changed; a view titled \"Status\" chooses others",
                )
            }
            (false, true) => {
                text += remark(
                    "no variable holds a record yet; `let foe = ENTRY` makes one, and `:show` lists the entries",
                )
            }
        }
        let failures = tables
            .iter_mut()
            .flat_map(|table| std::mem::take(&mut table.failures));
        Reply {
            text,
            ..Problems::new(failures.collect::<Vec<_>>(), engine.sources()).into()
        }
        .with(Answer::Status { tables })
    }
}

/// The records of the variables, by type, each once.
pub(super) struct Roster<'a> {
    book: &'a Rulebook,
    pub records: IndexMap<RecordId, Vec<Named<'a>>>,
    names: FxHashSet<String>,
}

impl<'a> Roster<'a> {
    pub fn of(book: &'a Rulebook, variables: &'a Variables) -> Self {
        let mut roster = Self {
            book,
            records: IndexMap::new(),
            names: FxHashSet::default(),
        };
        for live in variables.iter() {
            roster.add(live.variable.name.clone(), &live.value, true);
        }
        for alias in variables.aliases() {
            roster.add_referent(&alias.stands_for, variables);
        }
        roster
    }

    /// A record with no view of its own, such as a squad, is searched for records that have one.
    fn add(&mut self, name: String, value: &'a Value, is_outermost: bool) {
        let book = self.book;
        let is_record = match value {
            Value::Record { record, .. } => {
                let has_view = book.status_view(*record).is_some();
                if (has_view || is_outermost) && self.names.insert(name.clone()) {
                    self.records
                        .entry(*record)
                        .or_default()
                        .push((name.clone(), value));
                }
                if has_view {
                    return;
                }
                true
            }
            Value::List(_) | Value::Map(..) => false,
            _ => return,
        };
        for (part, inner) in book.parts_of(value) {
            let name = format!("{name}{}", book.show_path(&[part]));
            deeper(|| self.add(name, inner, is_outermost && !is_record));
        }
    }

    /// A name made with `be` may stand for a record inside one that is listed.
    fn add_referent(&mut self, referent: &Referent, variables: &'a Variables) {
        let book = self.book;
        match referent {
            Referent::List(items) => items
                .iter()
                .for_each(|item| self.add_referent(item, variables)),
            Referent::Record { variable, path } => {
                let found = variables.get(variable).and_then(|(_, whole)| {
                    path.iter().try_fold(whole, |whole, wanted| {
                        let mut parts = book.parts_of(whole).into_iter();
                        Some(parts.find(|(part, _)| part == wanted)?.1)
                    })
                });
                if let Some(record) = found {
                    self.add(referent.show(book), record, true);
                }
            }
            Referent::Gone(_) => {}
        }
    }
}

/// Those in which some record differs from the entry that it started as, or else from the default.
pub(super) fn changed_fields(book: &Rulebook, id: RecordId, records: &[Named]) -> Vec<usize> {
    let mut is_changed = vec![false; book[id].fields.len()];
    for (_, record) in records {
        let Value::Record { name, fields, .. } = record else {
            continue;
        };
        let entry = literal::entry_fields(book, id, name);
        for (at, now) in fields.iter().enumerate() {
            let default = || book[book[id].fields[at].default?].value.as_ref();
            is_changed[at] |= entry.map(|start| &start[at]).or_else(default) != Some(now);
        }
    }
    (0..is_changed.len()).filter(|&at| is_changed[at]).collect()
}

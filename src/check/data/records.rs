//! Records: their names, their fields and `like`.

use std::sync::Arc;

use super::reader::{DataReader, SUGGESTIONS, expr};
use super::scalars::is_blank;
use crate::base::names::name_key;
use crate::base::{Code, Problem, Span, closest};
use crate::check::index::Symbol;
use crate::check::names::{Meaning, Scope};
use crate::model::{ConstantId, Expr, ExprKind, RecordId, Role, Type};
use crate::pack::yaml::{Key, Node, NodeKind};

/// The fields that some keys give.
pub(super) struct Fields {
    pub values: Vec<(usize, Expr)>,
    /// The place of each field's key.
    given: Vec<Option<Span>>,
    /// An unknown key is probably a misspelling of the missing field, so that field is not reported too.
    has_stray_key: bool,
    has_fault: bool,
}

impl DataReader<'_> {
    /// The record that a key at the top of a file names.
    pub(super) fn record_named(&mut self, key: &Key, node: &Node) -> Option<RecordId> {
        let book = self.book;
        let record = self.names.record(book, self.pack, &key.text);
        if let Some(record) = record {
            self.recorder.meaning(key.span, Meaning::Record(record));
        }
        // A key that starts with `_` or `.` only holds YAML anchors, and names no record.
        if record.is_some() || key.text.starts_with(['_', '.']) {
            return record;
        }
        let mut problem = Problem::error(
            Code::UnknownName,
            format!("no record is called `{}`", key.text),
        );
        let holds_values = matches!(&node.kind, NodeKind::Map(pairs) if pairs.iter().any(|(_, node)| matches!(node.kind, NodeKind::Text(_))));
        problem = problem.at(
            key.span,
            if holds_values {
                "an entry goes under the name of its record, indented"
            } else {
                ""
            },
        );
        self.unknown(
            problem,
            &key.text,
            "records",
            book.records.iter().map(|record| &record.about),
        )
    }

    pub(super) fn entry_named(
        &mut self,
        name: &str,
        span: Span,
        record: RecordId,
    ) -> Option<ConstantId> {
        let book = self.book;
        let found = self.names.entry(book, self.pack, record, name);
        found
            .inspect(|&id| self.recorder.meaning(span, Meaning::Constant(id)))
            .or_else(|| {
                let record_name = &book[record].about.name;
                let problem = Problem::error(
                    Code::UnknownName,
                    format!("no {record_name} is called `{name}`"),
                );
                let entries = book
                    .constants
                    .iter()
                    .filter(|entry| entry.role == Role::Entry(record));
                let seen = entries.clone().filter(|entry| self.sees(&entry.about));
                let names = seen.map(|entry| &*entry.about.name);
                let counted = without_count(name).filter(|_| self.suggestions < SUGGESTIONS);
                if let Some(one) = counted.and_then(|item| closest(item, names)) {
                    self.suggestions += 1;
                    let help = format!(
                        "A list has no counts. Write the name once for each, as in `{one}, {one}`."
                    );
                    return self.report(problem.at(span, "").help(help));
                }
                self.unknown(
                    problem.at(span, ""),
                    name,
                    &format!("{record_name} entries"),
                    entries.map(|entry| &entry.about),
                )
            })
    }

    pub(super) fn entry(
        &mut self,
        key: &Key,
        node: &Node,
        record: RecordId,
        name: &str,
    ) -> Option<Expr> {
        let pairs = match &node.kind {
            NodeKind::Map(pairs) => &pairs[..],
            NodeKind::Empty => &[],
            _ if key.text == "like" || self.field(record, &key.text).is_some() => {
                let message = format!("`{}` stands where the name of an entry belongs", key.text);
                self.refuse(
                    &message,
                    key.span,
                    "Indent it further than the name of its entry.",
                );
                return None;
            }
            _ => {
                let help = "Write `{ field: value }`, with a space after each colon. To copy another entry, write `{ like: Name }`.";
                self.refuse(&format!("`{}` needs fields", key.text), node.span, help);
                return None;
            }
        };
        self.record(pairs, key.span, record, Some(name.into()))
    }

    pub(super) fn record(
        &mut self,
        pairs: &[(Key, Node)],
        span: Span,
        record: RecordId,
        name: Option<Arc<str>>,
    ) -> Option<Expr> {
        let has_like_field = self.field(record, "like").is_some();
        let is_like =
            |(key, _): &&(Key, Node)| key.text.eq_ignore_ascii_case("like") && !has_like_field;
        let mut likes = pairs.iter().filter(is_like);
        let like = likes.next();
        if let (Some((first, _)), Some((again, _))) = (like, likes.next()) {
            return self.given_twice("like", again.span, first.span);
        }
        let base = like.map(|(_, node)| self.value(node, &Type::Record(record)));
        let fields = self.fields(pairs.iter().filter(|pair| !is_like(pair)), record);
        let base = match base {
            Some(base) => Some(Box::new(base?)),
            None => self
                .check_complete(&fields, record, span, name.as_deref())
                .map(|()| None)?,
        };
        let (is_sound, fields) = (!fields.has_fault, fields.values);
        is_sound.then(|| {
            expr(
                ExprKind::Record { base, name, fields },
                &Type::Record(record),
                span,
            )
        })
    }

    pub(super) fn fields<'n>(
        &mut self,
        pairs: impl Iterator<Item = &'n (Key, Node)>,
        record: RecordId,
    ) -> Fields {
        let declared = &self.book[record].fields;
        let mut fields = Fields {
            values: Vec::new(),
            given: vec![None; declared.len()],
            has_stray_key: false,
            has_fault: false,
        };
        for (key, node) in pairs {
            let field = self
                .field_for(record, &key.text, node)
                .inspect(|&at| self.recorder.symbol(key.span, Symbol::Field(record, at)))
                .or_else(|| self.unknown_field(key, record));
            let value = field.and_then(|field| match fields.given[field].replace(key.span) {
                Some(first) => self.given_twice(&declared[field].about.name, key.span, first),
                None => Some((field, self.value(node, &declared[field].ty)?)),
            });
            fields.has_stray_key |= field.is_none();
            fields.has_fault |= value.is_none();
            fields.values.extend(value);
        }
        fields
    }

    /// The field that takes this value. Where a field of numbers and one of entries go by the same name, the value
    /// decides: `armour: 4`, but `armour: Flak Coat`.
    fn field_for(&mut self, record: RecordId, key: &str, node: &Node) -> Option<usize> {
        let named = self.field(record, key)?;
        let fields = &self.book[record].fields;
        let is_for_numbers = match &fields[named].ty {
            Type::Map(_, item) => **item == Type::Number,
            ty => *ty == Type::Number,
        };
        let is_names = match &node.kind {
            NodeKind::Text(text) => text.starts_with(char::is_alphabetic) && !is_blank(text),
            kind => matches!(kind, NodeKind::List(_)),
        };
        if !(is_for_numbers && is_names) {
            return Some(named);
        }
        let other = self.field_also_called(record, key);
        other
            .filter(|&at| fields[at].ty.is_passed_in_place())
            .or(Some(named))
    }

    /// The field that a key names, in any case and spacing. A field's own name wins over another's other name.
    pub fn field(&mut self, record: RecordId, key: &str) -> Option<usize> {
        self.field_named(record, key)
            .or_else(|| self.field_also_called(record, key))
    }

    fn field_also_called(&self, record: RecordId, key: &str) -> Option<usize> {
        let key = name_key(key);
        self.book[record].fields.iter().rposition(|field| {
            field.other_names.iter().any(|other| name_key(other) == key) && self.sees(&field.about)
        })
    }

    fn field_named(&mut self, record: RecordId, key: &str) -> Option<usize> {
        let fields = &self.book[record].fields;
        let exact = self
            .names
            .position(self.book, self.pack, Scope::Fields(record), key);
        exact.or_else(|| {
            let keys = self.field_keys.entry(record).or_insert_with(|| {
                let keys = fields.iter().enumerate().rev();
                keys.map(|(at, field)| (name_key(field.about.own_name()), at))
                    .collect()
            });
            let (pack, key) = self.names.viewpoint(self.book, self.pack, key);
            let name = fields[*keys.get(&name_key(key))?].about.own_name();
            self.names
                .position(self.book, pack, Scope::Fields(record), name)
        })
    }

    fn unknown_field<T>(&mut self, key: &Key, record: RecordId) -> Option<T> {
        let record = &self.book[record];
        if self.names.is_broken(&record.about.name) {
            return None;
        }
        let message = format!("{} has no field `{}`", record.about.name, key.text);
        let problem = Problem::error(Code::UnknownKey, message).at(key.span, "");
        self.unknown(
            problem,
            &key.text,
            "fields",
            record.fields.iter().map(|field| &field.about),
        )
    }

    fn check_complete(
        &mut self,
        fields: &Fields,
        record: RecordId,
        span: Span,
        name: Option<&str>,
    ) -> Option<()> {
        let record = &self.book[record];
        let left_out = record
            .fields
            .iter()
            .zip(&fields.given)
            .filter(|(field, given)| given.is_none() && field.default.is_none());
        let known = left_out.filter(|(field, _)| {
            field.ty != Type::Unknown && field.about.pack == record.about.pack
        });
        let missing: Vec<_> = known
            .map(|(field, _)| format!("`{}`", field.about.name))
            .take(10)
            .collect();
        if missing.is_empty() {
            return Some(());
        }
        if fields.has_stray_key {
            return None;
        }
        let subject = name.map_or_else(
            || format!("this {}", record.about.name),
            |name| format!("`{name}`"),
        );
        let problem = Problem::error(
            Code::MissingKey,
            format!("{subject} needs {}", missing.join(", ")),
        );
        let help = "A field that has no default must be given, unless `like:` names an entry to start from.";
        self.report(problem.at(span, "").help(help))
    }

    pub(super) fn given_twice<T>(&mut self, name: &str, again: Span, first: Span) -> Option<T> {
        self.report(crate::pack::yaml::repeated_key(name, again, first))
    }
}

/// What is counted in `2 Grenades`, `2x Grenade` or `Grenade x2`.
fn without_count(text: &str) -> Option<&str> {
    let is_count = |word: &str| word.trim_matches(['x', '×']).parse::<u32>().is_ok();
    let before = text.split_once(' ').filter(|(count, _)| is_count(count));
    let after = text
        .rsplit_once(' ')
        .filter(|(_, count)| count.contains(['x', '×']) && is_count(count));
    before.map(|(_, item)| item).or(after.map(|(item, _)| item))
}

//! How a record differs from what it was, field by field.

use super::{Detail, TraceWriter};
use crate::model::{Grant, Rulebook, Term, Value};
use crate::report::style::width;
use crate::report::{Markup, Tone};
use crate::run::roll::trace::Change;

/// One part of a value that changed.
pub struct Difference<'a> {
    /// From the whole to the part: `.cover[Top]`, `[2].size`, or empty.
    pub path: String,
    pub from: &'a Value,
    pub to: &'a Value,
    /// The innermost record that it is in.
    pub holder: Option<&'a Value>,
    /// Whether it is in a field whose description begins with `Bookkeeping:`.
    is_bookkeeping: bool,
}

/// The smallest parts in which two values of one type differ.
pub fn between<'a>(book: &Rulebook, from: &'a Value, to: &'a Value) -> Vec<Difference<'a>> {
    if from == to {
        return Vec::new();
    }
    let parts = |name: &dyn Fn(usize) -> String, from: &'a [Value], to: &'a [Value]| {
        let pairs = from.iter().zip(to).enumerate();
        let inside = pairs.flat_map(|(at, (from, to))| {
            between(book, from, to)
                .into_iter()
                .map(move |part| (at, part))
        });
        let named = |(at, part): (usize, Difference<'a>)| Difference {
            path: name(at) + part.path.as_str(),
            ..part
        };
        inside.map(named).collect()
    };
    match (from, to) {
        (
            Value::Record {
                record,
                name,
                fields,
                ..
            },
            Value::Record {
                name: new_name,
                fields: new,
                ..
            },
        ) if name == new_name => {
            let (mut found, whole) = (Vec::new(), from);
            for (field, (from, to)) in book[*record].fields.iter().zip(fields.iter().zip(new)) {
                let is_bookkeeping = field.about.description.starts_with("Bookkeeping:");
                for part in between(book, from, to) {
                    found.push(Difference {
                        path: format!(".{}{}", field.about.name, part.path),
                        holder: part.holder.or(Some(whole)),
                        is_bookkeeping: is_bookkeeping || part.is_bookkeeping,
                        ..part
                    });
                }
            }
            found
        }
        (Value::Map(choice, old), Value::Map(_, new)) if !(is_uniform(old) && is_uniform(new)) => {
            parts(
                &|at| format!("[{}]", book[*choice].members[at].name),
                old,
                new,
            )
        }
        (Value::List(old), Value::List(new))
            if old.len() == new.len()
                && matches!(old[0], Value::Record { .. } | Value::List(_)) =>
        {
            parts(&|at| format!("[{}]", at + 1), old, new)
        }
        _ => vec![Difference {
            path: String::new(),
            from,
            to,
            holder: None,
            is_bookkeeping: false,
        }],
    }
}

fn is_uniform(items: &[Value]) -> bool {
    items.windows(2).all(|pair| pair[0] == pair[1])
}

impl TraceWriter<'_> {
    /// `Crate: size 0 → 8`, a line for each record.
    pub fn change(&self, change: &Change) -> Markup {
        let mut text = Markup::default();
        for (record, fields) in &self.changed_records(change, true) {
            let joined = fields.join(", ");
            text += Tone::Strong.mark(&format!("{record}:"));
            if fields.len() == 1 || width(record) + 2 + width(&joined) <= self.width {
                text += Tone::Plain.line(&format!(" {joined}"));
            } else {
                text += "\n";
                text.extend(
                    fields
                        .iter()
                        .map(|field| Tone::Plain.line(&format!("  {field}"))),
                );
            }
        }
        text
    }

    /// Each record's name, and what became of its fields.
    pub(super) fn changed_records(
        &self,
        change: &Change,
        shows_bookkeeping: bool,
    ) -> Vec<(String, Vec<String>)> {
        let Change { name, from, to, .. } = change;
        let mark = if change.is_to_copy { " (a copy)" } else { "" };
        let mut records: Vec<(String, Vec<String>)> = Vec::new();
        let parts = between(self.book, from, to).into_iter();
        for part in parts.filter(|part| shows_bookkeeping || !part.is_bookkeeping) {
            let (item, field) = part.path.split_once('.').unwrap_or((&part.path, ""));
            let record = self.changed_record(name, item) + mark;
            let told = self.told(&self.changed_field(field, &part), &part);
            match records.last_mut() {
                Some((last, fields)) if *last == record => fields.extend(told),
                _ => records.push((record, told)),
            }
        }
        records.retain(|(_, fields)| !fields.is_empty());
        records
    }

    /// Each difference in words, where `whole` is what rule text calls the value.
    pub(super) fn differences(&self, whole: &str, from: &Value, to: &Value) -> Vec<String> {
        let told = |part: Difference<'_>| {
            let path = format!("{whole}{}", part.path);
            match part.from {
                // The record is what gains a rule, where the text names only the record.
                Value::Held(_) if part.path.is_empty() => {
                    let grants = self.told("", &part).into_iter();
                    grants.map(|grant| format!("{path} {grant}")).collect()
                }
                _ => self.told(&path, &part),
            }
        };
        between(self.book, from, to)
            .into_iter()
            .flat_map(told)
            .collect()
    }

    fn told(&self, path: &str, part: &Difference<'_>) -> Vec<String> {
        let spaced = |path: &str, rest: String| format!("{path} {rest}").trim_start().to_owned();
        if let (Value::Held(from), Value::Held(to)) = (part.from, part.to) {
            let holder = path.rsplit_once('.').map_or("", |(holder, _)| holder);
            let grants = grant_changes(self.book, from, to).into_iter();
            return grants.map(|grant| spaced(holder, grant)).collect();
        }
        let [from, to] = [part.from, part.to].map(|value| match self.detail {
            Detail::Summary => self.brief(value),
            _ => self.book.show(value),
        });
        vec![spaced(path, format!("{from} → {to}"))]
    }
}

fn grant_changes<'a>(book: &Rulebook, from: &'a [Grant], to: &'a [Grant]) -> Vec<String> {
    let counting = |grants| {
        book.standings(grants)
            .into_iter()
            .map(|standing| standing.grant)
    };
    let mut gained: Vec<&Grant> = counting(to).collect();
    let mut take = |is_wanted: &dyn Fn(&Grant) -> bool| {
        let at = gained.iter().position(|grant| is_wanted(grant))?;
        Some(gained.remove(at))
    };
    let lost: Vec<&Grant> = counting(from)
        .filter(|&old| take(&|new| new == old).is_none())
        .collect();
    let mut told = Vec::new();
    for old in lost {
        let rule = book.show_rule(&old.rule);
        told.push(match take(&|new| new.rule == old.rule) {
            None => format!("loses {rule}"),
            Some(new) => match (old.suspended, new.suspended) {
                (Some(_), None) => format!("regains {}", book.show_grant(new)),
                (was, Some(until)) if was != Some(until) => format!("loses {rule} {}", term(until)),
                _ => format!("has {rule} {}", remaining(new.lasts)),
            },
        });
    }
    told.extend(
        gained
            .iter()
            .map(|grant| format!("gains {}", book.show_grant(grant))),
    );
    told
}

fn term(term: Term) -> String {
    match term {
        Term::Lasting => "for good".into(),
        Term::Rounds(1) => "for 1 round".into(),
        Term::Rounds(rounds) => format!("for {rounds} rounds"),
        Term::Now(_) => "for now".into(),
    }
}

fn remaining(lasts: Term) -> String {
    term(lasts).replace(" round", " more round")
}

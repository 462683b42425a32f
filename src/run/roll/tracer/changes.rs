//! Noting which of the program's records a run left different.

use super::{MOST_EVENTS, MOST_PARTS, Tracer, WordReader};
use crate::base::Span;
use crate::model::{Rulebook, Type, Value};
use crate::run::roll::trace::{Change, Subject};

impl Tracer {
    /// Keeps the record the first time, and compares it the second.
    pub(super) fn traced_record(
        &mut self,
        number: usize,
        name: &str,
        subject: Subject,
        ty: &Type,
        mut read: WordReader<'_, '_>,
    ) {
        let Some(before) = self.traced_records.remove(&number) else {
            self.traced_records.insert(number, read.words.to_vec());
            return;
        };
        let twin = self.twins.remove(&number);
        if before == read.words {
            return;
        }
        if self.trace.changes.len() >= MOST_EVENTS || self.parts >= 10 * MOST_PARTS {
            self.trace.is_cut = true;
            return;
        }
        let (to, from) = (
            read.next(ty),
            WordReader {
                words: &before,
                store: read.store,
            }
            .next(ty),
        );
        let name = match &from {
            Value::Record { name: entry, .. }
                if matches!(subject, Subject::Argument(_)) && !entry.is_empty() =>
            {
                entry
            }
            _ => name,
        };
        self.trace.changes.push(Change {
            name: name.into(),
            from,
            to,
            subject,
            twin,
            is_to_copy: false,
        });
    }

    pub(super) fn fresh_entry(
        &mut self,
        number: usize,
        ty: &Type,
        others: &[(Span, bool, Type)],
        mut read: WordReader<'_, '_>,
    ) {
        let book = read.store.layout.book;
        let entry = read.next(ty);
        // If the first argument to hold it is fresh too, the entry is most likely that one's own.
        let holder = others.iter().find_map(|(span, is_stored, ty)| {
            let path = path_to_twin(book, &read.next(ty), &entry)?;
            Some(is_stored.then_some((*span, path)))
        });
        self.twins
            .extend(holder.flatten().map(|twin| (number, twin)));
    }
}

/// The path from `whole` to a record inside it that was made from the same entry as `entry`.
fn path_to_twin(book: &Rulebook, whole: &Value, entry: &Value) -> Option<String> {
    let made_from = |value: &Value| match value {
        Value::Record { record, name, .. } if !name.is_empty() => Some((*record, name.clone())),
        _ => None,
    };
    let wanted = made_from(entry)?;
    let mut inner = book
        .records_in(whole)
        .into_iter()
        .filter(|(path, _)| !path.is_empty());
    let (path, _) = inner.find(|(_, record)| made_from(record).as_ref() == Some(&wanted))?;
    Some(book.show_path(&path))
}

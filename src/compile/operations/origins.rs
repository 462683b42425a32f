//! Origins, which tell what variable a record is, and texts that name records by them.
//!
//! An origin is a sequence: a variable's name and perhaps its label, or 0 and then a list of the origins of a list's items.
//! 0 is no variable.

use super::{Fault, lists};
use crate::base::names::name_key;
use crate::compile::ir::{Heap, Store, Word, Worded, as_index};
use crate::model::{Type, Value};

/// The origin of a list's item, at a position from 0.
pub fn of_item(heap: &mut Heap, list: Word, position: Word) -> Word {
    let Some(name) = variable(heap, list) else {
        let items = heap.item(list, 1).unwrap_or(0);
        return heap.item(items, as_index(position)).unwrap_or(0);
    };
    let number = position.saturating_add(1);
    let mut texts = vec![heap.add_text(&format!("{name}[{number}]"))];
    texts.extend(label(heap, list).map(|label| heap.add_text(&format!("{label} {number}"))));
    heap.add_items(&texts)
}

fn label(heap: &Heap, origin: Word) -> Option<String> {
    Some(heap.text(heap.item(origin, 1)?).to_string())
}

/// `gangers[4]`
pub fn variable(heap: &Heap, origin: Word) -> Option<String> {
    let name = heap.item(origin, 0).filter(|&name| name != 0)?;
    Some(heap.text(name).to_string())
}

/// `gangers[4] (Ganger)` for a record that was made from `entry`, unless the origin adds nothing to that.
/// A label stands for both.
pub fn record_name(heap: &Heap, origin: Word, entry: &str) -> Option<String> {
    match variable(heap, origin)? {
        _ if let Some(label) = label(heap, origin) => Some(label),
        name if entry.is_empty() => Some(name),
        name if name_key(&name) == name_key(entry) => None,
        name => Some(format!("{name} ({entry})")),
    }
}

/// A record or a list of them as a text that is [`Worded`] both ways.
pub fn show(store: &mut Store<'_>, origin: Word, words: &[Word], ty: &Type) -> Result<Word, Fault> {
    let value = store.decode_within_limits(words, ty)?;
    let text = shown(store, origin, &value);
    lists::add_text(&mut store.heap, &text)
}

fn shown(store: &mut Store<'_>, origin: Word, value: &Value) -> String {
    let book = store.layout.book;
    match value {
        Value::List(items) => {
            let show = |(item, position)| {
                let origin = of_item(&mut store.heap, origin, position);
                shown(store, origin, item)
            };
            let items: Vec<String> = items.iter().zip(0..).map(show).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Record { name, .. } if let Some(named) = record_name(&store.heap, origin, name) => {
            Worded::mark(&named, &book.show(value))
        }
        _ => book.show(value),
    }
}

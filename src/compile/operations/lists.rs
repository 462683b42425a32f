//! Operations on lists and texts.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::arithmetic::overflow;
use super::timed_rules::untimed_within;
use super::{Fault, fault};
use crate::base::Code;
use crate::base::limits::{LIST_ITEMS, TEXT_BYTES};
use crate::base::wording::with_commas;
use crate::compile::ir::{Heap, Store, Word};
use crate::model::{Builtin, Type, Value};

fn allow_items(count: i128) -> Result<(), Fault> {
    if count > LIST_ITEMS as i128 {
        let message = format!(
            "a list of {} items is past the limit of {}",
            with_commas(count),
            with_commas(LIST_ITEMS)
        );
        return Err(fault(
            Code::Limit,
            message,
            "use a shorter list, or keep a running total instead",
        ));
    }
    Ok(())
}

pub fn position(length: Word, position: Word) -> Result<Word, Fault> {
    if (1..=length).contains(&position) {
        return Ok(position - 1);
    }
    let (message, help) = match length {
        0 => (
            format!("there is no item {position}: the list is empty"),
            "test `count(xs) > 0` first",
        ),
        _ => (
            format!("there is no item {position} in a list of {length}"),
            "the first item is `xs[1]` and the last `xs[count(xs)]`",
        ),
    };
    Err(fault(Code::OutOfRange, message, help))
}

pub fn member(word: Word) -> Result<Word, Fault> {
    if word != 0 {
        return Ok(word);
    }
    let help = "test for it first, as in `x != none and ...`; the steps after a `stop` are `none`";
    Err(fault(
        Code::NoneValue,
        "this is `none`, which has no place in an order and picks no value",
        help,
    ))
}

pub fn concatenate(heap: &mut Heap, first: Word, second: Word) -> Result<Word, Fault> {
    allow_items((heap.length(first) + heap.length(second)) as i128)?;
    let added = SmallVec::<[Word; 8]>::from_slice(&heap.items(second));
    Ok(heap.append(first, &added))
}

pub fn finish(heap: &mut Heap, pushed: Word) -> Word {
    let items = heap.pushed(pushed);
    heap.add_items(&items)
}

pub fn range(heap: &mut Heap, low: Word, high: Word) -> Result<Word, Fault> {
    allow_items(i128::from(high) - i128::from(low) + 1)?;
    Ok(heap.add_items(&(low..=high).collect::<Vec<_>>()))
}

pub fn reduce(
    store: &mut Store<'_>,
    builtin: Builtin,
    item_type: &Type,
    list: Word,
) -> Result<Word, Fault> {
    let items = store.heap.scan(list);
    match builtin {
        Builtin::Sum => items
            .iter()
            .try_fold(0, |sum: Word, &item| sum.checked_add(item))
            .ok_or_else(overflow),
        Builtin::Any => Ok(items.contains(&1).into()),
        Builtin::All => Ok((!items.contains(&0)).into()),
        Builtin::Distinct => {
            let plain = match store.layout.rule_leaves(item_type)[..] {
                [] if store.layout.all_marks(item_type).is_empty() => list,
                _ => untimed_within(store, list, &Type::list(item_type.clone())),
            };
            let mut seen = FxHashSet::default();
            let distinct: Vec<Word> = (store
                .heap
                .items(list)
                .iter()
                .zip(store.heap.items(plain).iter()))
            .filter_map(|(&item, &plain)| seen.insert(plain).then_some(item))
            .collect();
            Ok(store.heap.add_items(&distinct))
        }
        Builtin::Sorted => {
            let sorted = sorted_by(store, list, item_type, list)?;
            Ok(store.heap.add_items(&sorted))
        }
        _ => {
            let sorted = sorted_by(store, list, item_type, list)?;
            let end = if builtin == Builtin::Min {
                sorted.first()
            } else {
                sorted.last()
            };
            end.copied().ok_or_else(|| {
                let name: &str = builtin.into();
                let help = format!("test `count(xs) > 0` first, or add a value to fall back on, as in `{name}(xs + [0])`");
                fault(Code::OutOfRange, format!("an empty list has no `{name}`"), help)
            })
        }
    }
}

/// The items of a list in rising order of their keys. Equal keys keep their order.
pub fn sorted_by(
    store: &mut Store<'_>,
    list: Word,
    key_type: &Type,
    keys: Word,
) -> Result<Vec<Word>, Fault> {
    fn in_order<K: Ord>(keys: impl IntoIterator<Item = K>, items: Vec<Word>) -> Vec<Word> {
        let mut pairs: Vec<(K, Word)> = keys.into_iter().zip(items).collect();
        pairs.sort_by(|first, second| first.0.cmp(&second.0));
        pairs.into_iter().map(|(_, item)| item).collect()
    }
    let items = store.heap.items(list).to_vec();
    store.heap.work += items.len() * items.len().max(1).ilog2() as usize;
    if matches!(key_type, Type::Number | Type::Flag) {
        return Ok(in_order(store.heap.items(keys).iter().copied(), items));
    }
    Ok(match ordered(store, keys, &Type::list(key_type.clone()))? {
        Value::List(keys) => in_order(keys, items),
        _ => items,
    })
}

/// A text or list as a value that can be compared.
pub fn ordered(store: &mut Store<'_>, word: Word, ty: &Type) -> Result<Value, Fault> {
    fn has_none(value: &Value) -> bool {
        match value {
            Value::List(items) => items.iter().any(has_none),
            _ => *value == Value::None,
        }
    }
    let value = store.decode_within_limits(&[word], ty)?;
    member((!has_none(&value)).into()).map(|_| value)
}

pub fn add_text(heap: &mut Heap, text: &str) -> Result<Word, Fault> {
    allow_text(text.len())?;
    Ok(heap.add_text(text))
}

pub fn join_texts(heap: &mut Heap, texts: &[Word]) -> Result<Word, Fault> {
    allow_text(texts.iter().map(|&text| heap.text_length(text)).sum())?;
    Ok(heap.join_texts(texts))
}

fn allow_text(bytes: usize) -> Result<(), Fault> {
    if bytes > TEXT_BYTES {
        let message = format!(
            "this text is longer than the limit of {} MiB",
            TEXT_BYTES >> 20
        );
        return Err(fault(
            Code::Limit,
            message,
            "check for a loop that keeps adding to it",
        ));
    }
    Ok(())
}

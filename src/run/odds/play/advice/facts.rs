//! What differs among the situations of one question, under the names that the rule text has for it.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Put, Situation, Subject};
use crate::base::Fault;
use crate::base::limits::deeper;
use crate::compile::ir::{Operand, POOL, Scene, Sight, Store, TOTAL, Word};
use crate::model::{Rulebook, Type, Value};
use crate::run::odds::play::explore::{Explorer, Paused};
use crate::run::odds::play::meter::Meter;
use crate::run::odds::play::number::Number;

pub struct Fact {
    pub subject: Subject,
    /// In rising order.
    pub values: Vec<Value>,
    /// For each situation, the position of its value, if it has one there.
    pub of: Vec<Option<u32>>,
}

/// How one word is read.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Reading {
    Value(Type),
    Unfinished(Type),
    Faces,
    Position,
    Call,
}

/// Where the states of one scene have a word.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Fixed(Word),
    Column(usize),
}

impl Fact {
    pub fn is_number(&self) -> bool {
        matches!(self.values[0], Value::Number(_))
    }

    /// Whether its values are a word or two each.
    pub fn is_brief(&self) -> bool {
        !matches!(self.values[0], Value::List(_))
    }

    /// From the value for each of some `keys`, and each situation's key.
    fn new(subject: Subject, by_key: &[Option<Value>], keys: &[Option<usize>]) -> Option<Self> {
        let values = Vec::from_iter(BTreeSet::from_iter(by_key.iter().flatten()));
        let position =
            |value: &Option<Value>| Some(values.binary_search(&value.as_ref()?).ok()? as u32);
        let positions: Vec<Option<u32>> = by_key.iter().map(position).collect();
        (values.len() > 1).then(|| Self {
            subject,
            of: keys.iter().map(|key| positions[(*key)?]).collect(),
            values: values.into_iter().cloned().collect(),
        })
    }
}

/// The question's numbers, and then the variables in scope, outermost first.
pub fn gather<N: Number>(
    explorer: &Explorer<'_, N>,
    scenes: &[Scene],
    situations: &[Situation],
    puts: &[Put],
    meter: &mut Meter<'_>,
) -> Result<Vec<Fact>, Fault> {
    let store = &explorer.solver.machine.store;
    let mut sources = IndexMap::<(String, Reading), FxHashMap<usize, Source>>::new();
    let mut met = BTreeSet::new();
    for situation in situations.iter().filter(|it| met.insert(it.scene)) {
        let Some(paused) = explorer.paused(situation.state) else {
            continue;
        };
        for seen in &scenes[situation.scene] {
            meter.spend(200 * seen.words.len() as u64)?;
            let mut add = |name: String, reading: Reading, offset: usize| {
                if let Some(source) = seen
                    .words
                    .get(offset)
                    .and_then(|word| source(&paused, word))
                {
                    let by_scene = sources.entry((name, reading)).or_default();
                    by_scene.insert(situation.scene, source);
                }
            };
            let name = seen.name.clone();
            match &seen.sight {
                Sight::Variable(ty) => words_of(store, name, ty, 0, &mut add),
                Sight::Unfinished(ty) => add(name, Reading::Unfinished(ty.clone()), 0),
                Sight::Position => add(name, Reading::Position, 0),
                Sight::Call => add(name, Reading::Call, 0),
            }
        }
    }

    let mut facts = Vec::new();
    for ((name, reading), by_scene) in sources {
        let first = by_scene.values().next().copied();
        if matches!(first, Some(Source::Fixed(_))) && by_scene.values().all(|&it| Some(it) == first)
        {
            continue;
        }
        let mut words = indexmap::IndexSet::new();
        let key = |situation: &Situation| {
            let word = match *by_scene.get(&situation.scene)? {
                Source::Fixed(word) => word,
                Source::Column(column) => explorer.paused(situation.state)?.words[column],
            };
            Some(words.insert_full(word).0)
        };
        let keys: Vec<Option<usize>> = situations.iter().map(key).collect();
        let mut parts = IndexMap::<String, Vec<Option<Value>>>::new();
        for (key, &word) in words.iter().enumerate() {
            let mut count = 0;
            flatten(
                store.layout.book,
                name.clone(),
                read(store, &reading, word),
                &mut |name, value| {
                    let by_key = parts.entry(name).or_insert_with(|| vec![None; words.len()]);
                    by_key[key] = Some(value);
                    count += 1;
                },
            );
            meter.spend(300 * count)?;
        }
        for (name, mut by_key) in parts {
            meter.spend(30 * situations.len() as u64)?;
            if name.contains(HAS) {
                let lacking = by_key.iter_mut().filter(|held| held.is_none());
                lacking.for_each(|held| *held = Some(Value::Flag(false)));
            }
            let subject = match reading {
                Reading::Call => Subject::Call(name),
                _ => Subject::Variable(name),
            };
            facts.extend(Fact::new(subject, &by_key, &keys));
        }
    }
    let mut all = numbers_in_question(situations, puts, &facts);
    all.append(&mut facts);
    Ok(all)
}

fn numbers_in_question(situations: &[Situation], puts: &[Put], variables: &[Fact]) -> Vec<Fact> {
    let keys: Vec<Option<usize>> = (0..situations.len()).map(Some).collect();
    let fact = |position: usize| {
        let number = |it: &Situation| Some(Value::Number(puts[it.put].template.numbers[position]));
        let numbers: Vec<Option<Value>> = situations.iter().map(number).collect();
        let mut fact = Fact::new(Subject::InQuestion(position, None), &numbers, &keys)?;
        let name = variables.iter().find_map(|other| match &other.subject {
            Subject::Variable(name) if (&other.values, &other.of) == (&fact.values, &fact.of) => {
                Some(name.clone())
            }
            _ => None,
        });
        fact.subject = Subject::InQuestion(position, name);
        Some(fact)
    };
    let count = puts[situations[0].put].template.numbers.len();
    (0..count).filter_map(fact).collect()
}

fn source(paused: &Paused<'_, '_>, places: &[Operand; 2]) -> Option<Source> {
    places.iter().find_map(|place| match *place {
        Operand::Const(word) => Some(Source::Fixed(word)),
        Operand::Slot(slot) => {
            let slot = (*paused.code.renumbered.as_ref()?.get(slot as usize)?)?;
            paused.column(slot).map(Source::Column)
        }
    })
}

/// The names of a record's fields, an outcome's steps or a map's members, as they follow the name of the whole.
fn part_names(book: &Rulebook, ty: &Type) -> Vec<String> {
    match ty {
        Type::Record(id) => (book[*id].fields.iter())
            .map(|it| format!(".{}", it.about.name))
            .collect(),
        Type::Outcome(id) => (book[*id].steps.iter())
            .map(|it| format!(".{}", it.about.name))
            .collect(),
        Type::Map(id, _) => (book[*id].members.iter())
            .map(|it| format!("[{}]", it.name))
            .collect(),
        _ => Vec::new(),
    }
}

/// Names each word of a value that starts at `offset`.
fn words_of(
    store: &Store<'_>,
    name: String,
    ty: &Type,
    offset: usize,
    add: &mut dyn FnMut(String, Reading, usize),
) {
    match ty {
        Type::Record(_) | Type::Outcome(_) | Type::Map(..) => {
            if matches!(ty, Type::Record(_)) {
                add(name.clone(), Reading::Value(Type::Text), offset);
            }
            let names = part_names(store.layout.book, ty);
            for ((start, part), own) in store.layout.parts(ty).into_iter().zip(names) {
                deeper(|| words_of(store, format!("{name}{own}"), part, offset + start, add));
            }
        }
        Type::Roll => {
            add(name.clone(), Reading::Value(Type::Number), offset + TOTAL);
            add(format!("{name}.faces"), Reading::Faces, offset + POOL);
        }
        Type::Dice => {}
        _ => add(name, Reading::Value(ty.clone()), offset),
    }
}

fn read(store: &Store<'_>, reading: &Reading, word: Word) -> Value {
    match reading {
        Reading::Value(ty) => store.decode(&[word], ty),
        Reading::Call => Value::Number(word),
        Reading::Position => Value::Number(word + 1),
        Reading::Faces => Value::List(
            store
                .heap
                .pool(word)
                .faces()
                .into_iter()
                .map(Value::Number)
                .collect(),
        ),
        Reading::Unfinished(ty) => {
            let items = store.heap.pushed(word).into_iter();
            Value::List(items.map(|item| store.decode_item(item, ty)).collect())
        }
    }
}

/// What joins a field of rules and one of them in a fact's name.
const HAS: &str = " has ";

/// Takes a value apart into what a player can say in a few words.
fn flatten(book: &Rulebook, name: String, value: Value, add: &mut dyn FnMut(String, Value)) {
    let (names, parts) = match value {
        Value::Roll(roll) => return add(name, Value::Number(roll.total)),
        Value::Held(grants) => {
            for grant in grants {
                let shown = book.show(&Value::Held(vec![grant]));
                add(
                    format!("{name}{HAS}{}", &shown[1..shown.len() - 1]),
                    Value::Flag(true),
                );
            }
            return;
        }
        Value::List(items) if matches!(items.first(), Some(Value::Record { .. })) => (
            (1..=items.len()).map(|at| format!("[{at}]")).collect(),
            items,
        ),
        Value::Record { record, fields, .. } => (part_names(book, &Type::Record(record)), fields),
        _ => return add(name, value),
    };
    for (own, part) in names.into_iter().zip(parts) {
        deeper(|| flatten(book, format!("{name}{own}"), part, add));
    }
}

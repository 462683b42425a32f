//! Values as rule text that makes them again.

use rustc_hash::FxHashMap;

use crate::base::names::{name_key, written_name};
use crate::model::{Declared, Grant, RecordId, Role, RuleValue, Rulebook, Term, Type, Value};
use crate::syntax::{quote, spelled, spelled_thing};

/// The fields of the entry of that name.
pub fn entry_fields<'a>(book: &'a Rulebook, record: RecordId, name: &str) -> Option<&'a [Value]> {
    let entry = book
        .constants
        .iter()
        .find(|it| it.role == Role::Entry(record) && it.about.name == name)?;
    match entry.value.as_ref()? {
        Value::Record { fields, .. } => Some(fields),
        _ => None,
    }
}

/// Spells many names, having counted once how many things have each.
pub struct Speller<'a> {
    pub book: &'a Rulebook,
    namesakes: FxHashMap<String, usize>,
}

impl<'a> Speller<'a> {
    pub fn new(book: &'a Rulebook) -> Self {
        let mut namesakes = FxHashMap::default();
        name_keys(book).for_each(|key| *namesakes.entry(key).or_default() += 1);
        Self { book, namesakes }
    }

    /// As [`thing`].
    pub fn thing(&self, family: &str, name: &str) -> String {
        let is_unique = self.namesakes.get(&name_key(name)) == Some(&1);
        qualified(family, name, is_unique)
    }
}

/// A name, after that of its choice, kind or record where it needs quotes or is shared.
pub fn thing(book: &Rulebook, family: &str, name: &str) -> String {
    let key = name_key(name);
    let namesakes = name_keys(book).filter(|other| *other == key);
    qualified(family, name, namesakes.count() == 1)
}

fn qualified(family: &str, name: &str, is_unique: bool) -> String {
    match written_name(name).filter(|_| !name.contains('.')) {
        Some(written) if is_unique => written,
        written => format!("{family}.{}", written.unwrap_or_else(|| quote(name))),
    }
}

/// Of every thing.
fn name_keys(book: &Rulebook) -> impl Iterator<Item = String> {
    let members = book
        .choices
        .iter()
        .flat_map(|choice| choice.members.iter().chain([&choice.about]));
    let constants = book
        .constants
        .iter()
        .filter(|it| it.role != Role::FieldDefault)
        .map(|it| &it.about);
    members
        .chain(constants)
        .chain(book.rules.iter().map(|rule| &rule.about))
        .chain(book.records.iter().map(|record| &record.about))
        .map(|about| name_key(about.own_name()))
}

pub fn spelled_type(about: &Declared) -> String {
    match about.name == about.own_name() {
        true => spelled_thing(&about.name),
        false => spelled(&about.name),
    }
}

pub fn rule(book: &Rulebook, rule: &RuleValue) -> Option<String> {
    let kind = &book[book[rule.rule].kind?].about.name;
    let name = thing(book, kind, &book[rule.rule].about.name);
    match &rule.ratings[..] {
        [] => Some(name),
        ratings => Some(format!("{name}({})", all(book, ratings)?)),
    }
}

/// An expression, without the grants that have durations. `None` for rolls and outcomes, which only a run can make.
pub fn expression(book: &Rulebook, value: &Value) -> Option<String> {
    Some(match value {
        Value::None | Value::Number(_) | Value::Flag(_) => book.show(value),
        Value::Text(text) => quote(text),
        Value::Dice(dice) => dice.to_source(),
        Value::Roll(roll) if roll.pool.groups.is_empty() => roll.total.to_string(),
        Value::Roll(_) | Value::Outcome { .. } => return None,
        Value::Choice(id, at) => thing(
            book,
            &spelled_type(&book[*id].about),
            &book[*id].members[*at].name,
        ),
        Value::Rule(held) => rule(book, held)?,
        Value::Held(grants) => {
            let counting = book
                .standings(grants)
                .into_iter()
                .map(|standing| standing.grant);
            let lasting = counting.filter(|grant| grant.lasts == Term::Lasting);
            let rules: Vec<Value> = lasting
                .map(|grant| Value::Rule(grant.rule.clone()))
                .collect();
            format!("[{}]", all(book, &rules)?)
        }
        Value::List(items) => format!("[{}]", all(book, items)?),
        Value::Map(id, items) => {
            let names =
                book[*id]
                    .members
                    .iter()
                    .map(|member| match member.name == member.own_name() {
                        true => spelled_thing(&member.name),
                        false => quote(&member.name),
                    });
            format!("{{{}}}", named(book, names.zip(items))?)
        }
        Value::Record {
            record,
            name,
            fields,
            ..
        } => self::record(book, *record, name, fields)?,
    })
}

fn record(book: &Rulebook, id: RecordId, name: &str, fields: &[Value]) -> Option<String> {
    let record = &book[id];
    let entry = entry_fields(book, id, name);
    let start = |at: usize| match entry {
        Some(entry) => Some(&entry[at]),
        None => book[record.fields[at].default?].value.as_ref(),
    };
    let timed_only = |at: usize, value| {
        start(at).is_some_and(|start| expression(book, start) == expression(book, value))
    };
    let own = fields
        .iter()
        .enumerate()
        .filter(|&(at, value)| start(at) != Some(value));
    let own = own.filter(|&(at, value)| !matches!(value, Value::Held(_)) || !timed_only(at, value));
    let own = named(
        book,
        own.map(|(at, value)| (record.fields[at].about.name.clone(), value)),
    )?;
    let family = spelled_type(&record.about);
    Some(match entry {
        Some(_) if own.is_empty() => thing(book, &family, name),
        Some(_) => format!("{}({own})", thing(book, &family, name)),
        None => format!("{family}({own})"),
    })
}

fn all(book: &Rulebook, values: &[Value]) -> Option<String> {
    let texts: Option<Vec<String>> = values.iter().map(|value| expression(book, value)).collect();
    Some(texts?.join(", "))
}

fn named<'a>(book: &Rulebook, pairs: impl Iterator<Item = (String, &'a Value)>) -> Option<String> {
    let texts = pairs.map(|(name, value)| Some(format!("{name}: {}", expression(book, value)?)));
    Some(texts.collect::<Option<Vec<_>>>()?.join(", "))
}

/// The statements that make a variable again, durations included.
pub fn declaration(book: &Rulebook, name: &str, ty: &Type, value: &Value) -> Option<Vec<String>> {
    // No expression gives a list of rules their durations.
    if *book.without_durations(value, ty) != *value {
        return None;
    }
    let says_its_type = match value {
        Value::None | Value::Roll(_) | Value::Map(..) => *ty == Type::None,
        Value::Dice(dice) => !dice.groups.is_empty(),
        Value::List(items) => {
            items.iter().any(|item| *item != Value::None) || *ty == Type::list(Type::None)
        }
        Value::Held(grants) => !grants.is_empty(),
        _ => true,
    };
    let annotation = if says_its_type {
        String::new()
    } else {
        format!(": {}", book.show_type(ty))
    };
    let mut statements = vec![format!(
        "let {name}{annotation} = {}",
        expression(book, value)?
    )];
    durations(book, name, value, &mut statements)?;
    Some(statements)
}

fn durations(
    book: &Rulebook,
    path: &str,
    value: &Value,
    statements: &mut Vec<String>,
) -> Option<()> {
    match value {
        // Only a run can use up a `once per round`.
        Value::Record { used, .. } if !used.is_empty() => return None,
        Value::Record { record, fields, .. } => {
            for (field, value) in book[*record].fields.iter().zip(fields) {
                match value {
                    Value::Held(grants) => timed_grants(book, path, grants, statements)?,
                    _ => durations(
                        book,
                        &format!("{path}.{}", field.about.name),
                        value,
                        statements,
                    )?,
                }
            }
        }
        Value::List(items) => {
            for (at, item) in items.iter().enumerate() {
                durations(book, &format!("{path}[{}]", at + 1), item, statements)?;
            }
        }
        _ => {}
    }
    Some(())
}

fn timed_grants(
    book: &Rulebook,
    holder: &str,
    grants: &[Grant],
    statements: &mut Vec<String>,
) -> Option<()> {
    let gained = grants
        .iter()
        .map(|grant| ("gains", grant, Some(grant.lasts)));
    let lost = grants.iter().map(|grant| ("loses", grant, grant.suspended));
    for (verb, grant, term) in gained.chain(lost) {
        if let Some(Term::Rounds(rounds)) = term {
            let unit = if rounds == 1 { "round" } else { "rounds" };
            statements.push(format!(
                "{holder} {verb} {} for {rounds} {unit}",
                rule(book, &grant.rule)?
            ));
        }
    }
    Some(())
}

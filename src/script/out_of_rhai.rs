//! Turns Rhai's values back into ours, checking each against its type.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::{Array, Dynamic, ImmutableString, Map};

use super::errors::{describe, suggesting};
use super::into_rhai::Origins;
use super::rolls;
use super::rule_names::split_ratings;
use crate::base::names::name_key;
use crate::base::{Code, Problem, closest};
use crate::dice::Dice;
use crate::model::RuleNames;
use crate::model::{
    ChoiceId, Declared, Grant, KindId, RecordId, RuleValue, Rulebook, Term, Type, Value,
};

type Read<T> = Result<T, Box<Problem>>;

pub struct FromRhai<'a> {
    pub book: &'a Rulebook,
    pub origins: &'a Origins,
    pub rules: &'a RuleNames,
}

impl FromRhai<'_> {
    /// `place` names the value for a message, and `before` is what stood there when the block began.
    pub fn read(
        &self,
        value: &Dynamic,
        ty: &Type,
        place: &str,
        before: Option<&Value>,
    ) -> Read<Value> {
        let wrong = || self.mismatch(value, ty, place);
        let text = || {
            value
                .read_lock::<ImmutableString>()
                .map(|text| text.clone())
                .ok_or_else(wrong)
        };
        let list = || value.read_lock::<Array>().ok_or_else(wrong);
        let object = || value.read_lock::<Map>().ok_or_else(wrong);
        let roll = value.read_lock::<rolls::Shared>().map(|roll| roll.clone());
        let number = || {
            roll.as_ref()
                .map(|roll| roll.total)
                .or(value.as_int().ok())
                .ok_or_else(wrong)
        };
        Ok(match ty {
            Type::Choice(_) | Type::Rule(_) | Type::None | Type::Nothing if value.is_unit() => {
                Value::None
            }
            Type::Number => Value::Number(number()?),
            Type::Flag => Value::Flag(value.as_bool().map_err(|_| wrong())?),
            Type::Text if value.is_char() => Value::text(&value.to_string()),
            Type::Text => Value::text(&text()?),
            Type::Dice => Value::Dice(Arc::new(match number() {
                Ok(modifier) => Dice {
                    modifier,
                    ..Dice::default()
                },
                Err(_) => self.origins.dice(&text()?)?,
            })),
            Type::Roll => Value::Roll(roll.clone().unwrap_or(Arc::new(rolls::flat(number()?)))),
            Type::Choice(choice) => Value::Choice(*choice, self.member(*choice, &text()?)?),
            Type::Rule(kind) => Value::Rule(self.rule(*kind, &text()?)?),
            Type::Held(kind) => self.grants(&*list()?, *kind, place, before)?,
            Type::List(item) => {
                let items = list()?;
                let items = items.iter().enumerate();
                let items = items.map(|(index, value)| {
                    let read = self.read(
                        value,
                        item,
                        &format!("{place}[{index}]"),
                        part(before, index),
                    )?;
                    Ok(match &read {
                        Value::Rule(rule)
                            if let Some(grants) =
                                self.origins.grants_of(self.book, value, rule) =>
                        {
                            Value::Held(grants.to_vec())
                        }
                        _ => read,
                    })
                });
                Value::List(items.collect::<Read<_>>()?)
            }
            Type::Map(choice, item) => self.map(value, *choice, item, place, before)?,
            Type::Record(record) => match self.origins.record_of(value) {
                Some(other) if other != *record => return Err(wrong()),
                _ => self.record(&*object()?, *record, self.origins.of(value), None, place)?,
            },
            Type::Outcome(procedure) => {
                let allowed = ("allowed".into(), &Type::Flag, None);
                let steps = self.book[*procedure].steps.iter().enumerate();
                let parts = steps
                    .map(|(index, step)| (self.name(&step.about), &step.ty, part(before, index)));
                let mut steps =
                    self.parts(&*object()?, parts.chain([allowed]).collect(), place, |_| {
                        None
                    })?;
                let allowed = steps.pop() == Some(Value::Flag(true));
                Value::Outcome {
                    procedure: *procedure,
                    allowed,
                    steps,
                }
            }
            Type::None | Type::Nothing | Type::Unknown => return Err(wrong()),
        })
    }

    /// Where only the fields in `sent` went in, the others stay as they were.
    pub fn record(
        &self,
        object: &Map,
        record: RecordId,
        origin: Option<&Value>,
        sent: Option<&[usize]>,
        place: &str,
    ) -> Read<Value> {
        let declared = &self.book[record].fields;
        let parts = declared.iter().enumerate();
        let parts =
            parts.map(|(index, field)| (self.name(&field.about), &field.ty, part(origin, index)));
        let absent = |index: usize| match origin {
            Some(_) => part(origin, index)
                .filter(|_| sent.is_some_and(|sent| !sent.contains(&index)))
                .cloned(),
            None => self.book[declared[index].default?].value.clone(),
        };
        let fields = self.parts(object, parts.collect(), place, absent)?;
        let (name, used) = match origin {
            Some(Value::Record { name, used, .. }) => (name.clone(), used.clone()),
            _ => ("".into(), Box::default()),
        };
        Ok(Value::Record {
            record,
            name,
            fields,
            used,
        })
    }

    fn parts(
        &self,
        object: &Map,
        parts: Vec<(Cow<str>, &Type, Option<&Value>)>,
        place: &str,
        absent: impl Fn(usize) -> Option<Value>,
    ) -> Read<Vec<Value>> {
        let names = || parts.iter().map(|part| &*part.0);
        let known = names().filter(|name| object.contains_key(*name)).count();
        let mut keys = object.keys().filter(|_| known < object.len());
        if let Some(key) = keys.find(|key| !names().any(|name| name == key.as_str())) {
            let problem = Problem::error(Code::UnknownName, format!("`{place}` has no `{key}`"));
            return Err(suggesting(problem, key, closest(key, names())).into());
        }
        let read =
            |(index, &(ref name, ty, before)): (usize, &(Cow<str>, &Type, Option<&Value>))| {
                match object.get(&**name) {
                    Some(value) => self.read(value, ty, &format!("{place}.{name}"), before),
                    None => absent(index).ok_or_else(|| {
                        Problem::error(
                            Code::TypeMismatch,
                            format!("the Rhai block left `{place}` without its `{name}`"),
                        )
                        .into()
                    }),
                }
            };
        parts.iter().enumerate().map(read).collect()
    }

    fn map(
        &self,
        value: &Dynamic,
        choice: ChoiceId,
        item: &Type,
        place: &str,
        before: Option<&Value>,
    ) -> Read<Value> {
        let members = &self.book[choice].members;
        let Some(object) = value
            .read_lock::<Map>()
            .filter(|_| self.origins.of(value).is_none())
        else {
            return Ok(Value::Map(
                choice,
                vec![self.read(value, item, place, None)?; members.len()],
            ));
        };
        let parts = members.iter().enumerate();
        let parts = parts.map(|(index, member)| (self.name(member), item, part(before, index)));
        Ok(Value::Map(
            choice,
            self.parts(&object, parts.collect(), place, |_| None)?,
        ))
    }

    fn name<'d>(&self, about: &'d Declared) -> Cow<'d, str> {
        self.book.name_in(self.origins.pack, about)
    }

    fn member(&self, choice: ChoiceId, name: &str) -> Read<usize> {
        let choice = &self.book[choice];
        let members: Vec<_> = choice.members.iter().map(|it| self.name(it)).collect();
        let names = || members.iter().map(|member| &**member);
        let loosely = || {
            let key = name_key(name);
            names().position(|member| name_key(member) == key)
        };
        names()
            .position(|member| member == name)
            .or_else(loosely)
            .ok_or_else(|| {
                let problem = Problem::error(
                    Code::UnknownName,
                    format!("`{name}` is no member of {}", choice.about.name),
                );
                suggesting(problem, name, closest(name, names())).into()
            })
    }

    fn rule(&self, kind: KindId, text: &str) -> Read<RuleValue> {
        let mut sent = self.origins.rules(text).iter();
        if let Some(rule) = sent.find(|rule| self.book[rule.rule].kind == Some(kind)) {
            return Ok(rule.clone());
        }
        let refuse = |message: String| Box::new(Problem::error(Code::TypeMismatch, message));
        let (named, ratings) = self.rules.find(text)?;
        let named = named.iter().find(|rule| rule.kind == kind);
        let named = named
            .ok_or_else(|| refuse(format!("`{text}` is no {}", self.book[kind].about.name)))?;
        let (declared, ratings) = (&self.book[named.id].ratings, split_ratings(ratings));
        if declared.len() != ratings.len() {
            let names: Vec<&str> = declared.iter().map(|rating| rating.name.as_str()).collect();
            return Err(refuse(match names[..] {
                [] => format!("`{}` takes no rating", named.printed),
                _ => format!(
                    "`{0}` is written with its rating: \"{0} ({1})\"",
                    named.printed,
                    names.join(", ")
                ),
            }));
        }
        if text.matches('(').count() > crate::base::limits::NESTING {
            return Err(super::errors::too_deep().into());
        }
        let ratings = declared.iter().zip(ratings).map(|(rating, text)| {
            let value = match rating.ty {
                Type::Number => text.parse().ok().map(Dynamic::from_int),
                Type::Flag => text.parse().ok().map(Dynamic::from_bool),
                _ => None,
            };
            self.read(
                &value.unwrap_or_else(|| text.into()),
                &rating.ty,
                &rating.name,
                None,
            )
        });
        Ok(RuleValue {
            rule: named.id,
            ratings: ratings.collect::<Read<_>>()?,
        })
    }

    /// Rules that are still listed keep their grants. New ones bring theirs along, or else are lasting.
    fn grants(
        &self,
        names: &Array,
        kind: KindId,
        place: &str,
        before: Option<&Value>,
    ) -> Read<Value> {
        let is_stacked = |rule: &RuleValue| self.book.stacking(rule.rule).keeps_every_grant();
        let (mut listed, mut stacked) = (BTreeMap::new(), Vec::new());
        for (index, name) in names.iter().enumerate() {
            if let Value::Rule(rule) =
                self.read(name, &Type::Rule(kind), &format!("{place}[{index}]"), None)?
            {
                let brought = self.origins.grants_of(self.book, name, &rule);
                if is_stacked(&rule) {
                    stacked.push((rule, brought.and_then(<[_]>::first)));
                    continue;
                }
                let brought =
                    brought.map_or_else(|| vec![Grant::lasting(rule.clone())], <[_]>::to_vec);
                listed.entry(rule).or_insert_with(Vec::new).extend(brought);
            }
        }
        let mut grants = match before {
            Some(Value::Held(grants)) => grants.clone(),
            _ => Vec::new(),
        };
        let is_shown = |it: &mut Grant| is_stacked(&it.rule) && it.suspended.is_none();
        let stacked = with_durations(stacked, grants.extract_if(.., is_shown).collect());
        let live: Vec<RuleValue> = self.book.live_rules(&grants).into_iter().cloned().collect();
        for gone in live.iter().filter(|rule| !listed.contains_key(rule)) {
            grants.retain(|grant| !grant.rule.is_same_rule(gone));
        }
        grants.extend(
            listed
                .into_iter()
                .filter(|(rule, _)| !live.contains(rule))
                .flat_map(|(_, brought)| brought),
        );
        grants.extend(stacked);
        self.book.sort_grants(&mut grants);
        Ok(Value::Held(grants))
    }

    fn mismatch(&self, value: &Dynamic, ty: &Type, place: &str) -> Box<Problem> {
        let found = match self.origins.record_of(value) {
            Some(record) => format!("a record of type `{}`", self.book[record].about.name),
            None => describe(value),
        };
        let message = format!(
            "the Rhai block set `{place}` to {found}, but its type is `{}`",
            self.book.show_type(ty)
        );
        Box::new(Problem::error(Code::TypeMismatch, message))
    }
}

/// One grant for each name, under `stacks each` and `sum`: the one that it brought, else one that was there
/// `before` and that no other name stands for, else a lasting one.
fn with_durations(names: Vec<(RuleValue, Option<&Grant>)>, before: Vec<Grant>) -> Vec<Grant> {
    let mut unclaimed = BTreeMap::<RuleValue, Vec<Grant>>::new();
    for grant in before {
        unclaimed.entry(grant.rule.clone()).or_default().push(grant);
    }
    for brought in names.iter().filter_map(|(_, brought)| *brought) {
        if let Some(alike) = unclaimed.get_mut(&brought.rule)
            && let Some(at) = alike.iter().position(|grant| grant == brought)
        {
            alike.remove(at);
        }
    }
    // A lasting grant brings nothing along, so those are claimed first.
    for alike in unclaimed.values_mut() {
        alike.sort_by_key(|grant| grant.lasts == Term::Lasting);
    }
    let grant_for = |(rule, brought): (RuleValue, Option<&Grant>)| {
        let known = brought.cloned().or_else(|| unclaimed.get_mut(&rule)?.pop());
        known.unwrap_or_else(|| Grant::lasting(rule))
    };
    names.into_iter().map(grant_for).collect()
}

fn part(whole: Option<&Value>, index: usize) -> Option<&Value> {
    whole?.parts().get(index)
}

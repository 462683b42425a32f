//! A value taken apart, for a form to show and change.

use indexmap::IndexMap;
use serde::Serialize;

use crate::base::limits::deeper;
use crate::engine::literal::{self, Speller, spelled_type};
use crate::engine::{Draw, Problems};
use crate::model::{Grant, RuleValue, Value};
use crate::report::cell::cell;
use crate::session::{Answer, Reply, Session};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Present {
    /// What leads to it from the value that it is a part of, as rule text: `.armour` or `[2]`.
    path: String,
    label: String,
    /// As rule text, unless it has parts. For one of a record's rules, this is what `loses` takes.
    text: Option<String>,
    /// Its fields, items, members or rules.
    pub(super) parts: Vec<Present>,
}

impl Session {
    /// The value of an expression that rolls no dice. It changes nothing.
    pub(in crate::session) fn inspect(&self, text: &str) -> Result<Reply, Problems> {
        let rolled = self.engine().roll(text, Draw::Faces(Vec::new()))?;
        let value = rolled.run.value.as_ref().unwrap_or(&Value::None);
        let present = Present::of(&Speller::new(rolled.prepared.book()), value);
        Ok(Reply::default().with(Answer::Inspected { present }))
    }
}

impl Present {
    /// Without its parts.
    pub(super) fn whole(speller: &Speller, value: &Value) -> Self {
        let book = speller.book;
        let label = match value {
            Value::Record { record, name, .. } if name.is_empty() => {
                book[*record].about.name.clone()
            }
            Value::Text(text) => text.to_string(),
            _ => cell(book, value),
        };
        let text = match value {
            Value::Choice(id, at) => {
                let choice = &book[*id];
                Some(speller.thing(&spelled_type(&choice.about), &choice.members[*at].name))
            }
            Value::Record { .. } | Value::List(_) | Value::Map(..) | Value::Held(_) => None,
            _ => literal::expression(book, value),
        };
        Self {
            path: String::new(),
            label,
            text,
            parts: Vec::new(),
        }
    }

    pub(super) fn of(speller: &Speller, value: &Value) -> Self {
        let book = speller.book;
        let path = |at: usize| match value {
            Value::Record { record, .. } => format!(".{}", book[*record].fields[at].about.name),
            Value::Outcome { procedure, .. } => {
                format!(".{}", book[*procedure].steps[at].about.name)
            }
            Value::Map(id, _) => {
                let (choice, member) = (&book[*id].about, &book[*id].members[at]);
                format!("[{}]", speller.thing(&spelled_type(choice), &member.name))
            }
            _ => format!("[{}]", at + 1),
        };
        let part = |(at, part)| Self {
            path: path(at),
            ..deeper(|| Self::of(speller, part))
        };
        Self {
            parts: match value {
                Value::Held(grants) => held_rules(speller, grants),
                _ => value.parts().iter().enumerate().map(part).collect(),
            },
            ..Self::whole(speller, value)
        }
    }
}

/// One for each rule that `loses` can take away by itself.
fn held_rules(speller: &Speller, grants: &[Grant]) -> Vec<Present> {
    let book = speller.book;
    let pattern = |held: &RuleValue| {
        let rule = &book[held.rule];
        match held.ratings.iter().all(|it| matches!(it, Value::Number(_))) {
            true => Some(speller.thing(&book[rule.kind?].about.name, &rule.about.name)),
            false => literal::rule(book, held),
        }
    };
    let mut by_rule: IndexMap<Option<String>, Vec<Grant>> = IndexMap::new();
    for grant in grants.iter().filter(|grant| grant.suspended.is_none()) {
        let alike = by_rule.entry(pattern(&grant.rule)).or_default();
        alike.push(grant.clone());
    }
    let present = |(text, alike)| Present {
        text,
        ..Present::whole(speller, &Value::Held(alike))
    };
    by_rule.into_iter().map(present).collect()
}

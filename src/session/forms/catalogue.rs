//! The procedures, and all that can be picked as their arguments.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde::Serialize;

use super::label;
use super::slots::{FormSlot, FormStep};
use crate::engine::Engine;
use crate::engine::literal::{Speller, spelled_type};
use crate::model::{Declared, KindId, Procedure, RecordId, RuleId};
use crate::report::view::entries_of;
use crate::session::{Answer, Reply, Session};
use crate::syntax::{quote, spelled};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormCatalogue {
    procedures: Vec<FormProcedure>,
    records: Vec<FormRecord>,
    choices: Vec<FormChoice>,
    kinds: Vec<FormKind>,
    /// How to write each letter that can't stand as it is between a text's quotes.
    escapes: BTreeMap<String, String>,
}

/// Something that can be picked.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Offer {
    label: String,
    /// As rule text.
    text: String,
    description: String,
    /// Whether a pack of the user's own added or changed it.
    house: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FormProcedure {
    #[serde(flatten)]
    offer: Offer,
    parameters: Vec<FormSlot>,
    steps: Vec<FormStep>,
}

/// Its `text` is a record with every field at its default, once brackets follow.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FormRecord {
    #[serde(flatten)]
    offer: Offer,
    has_status: bool,
    fields: Vec<FormSlot>,
    entries: Vec<Offer>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FormChoice {
    label: String,
    members: Vec<Offer>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FormKind {
    label: String,
    rules: Vec<FormRule>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FormRule {
    #[serde(flatten)]
    offer: Offer,
    ratings: Vec<FormSlot>,
    /// The places in the catalogue of the procedures that it has handlers for.
    acts_on: Vec<usize>,
}

impl Session {
    pub(in crate::session) fn form_catalogue(&self) -> Reply {
        let engine = self.engine();
        let book = engine.book();
        let lister = Lister {
            engine,
            speller: Speller::new(book),
        };
        let choices = book.choices.iter().map(|choice| {
            let family = spelled_type(&choice.about);
            let members = choice.members.iter();
            FormChoice {
                label: choice.about.name.clone(),
                members: members.map(|it| lister.thing(&family, it)).collect(),
            }
        });
        let procedures = book.procedures.iter().map(|it| lister.procedure(it));
        let records = (0..book.records.len()).map(|at| lister.record(RecordId(at)));
        let kinds = (0..book.kinds.len()).map(|at| lister.kind(KindId(at)));
        let catalogue = FormCatalogue {
            procedures: procedures.collect(),
            records: records.collect(),
            choices: choices.collect(),
            kinds: kinds.collect(),
            escapes: ('\0'..='\x7f').filter_map(escape).collect(),
        };
        Reply::default().with(Answer::Catalogue { catalogue })
    }
}

fn escape(letter: char) -> Option<(String, String)> {
    let (letter, quoted) = (letter.to_string(), quote(&letter.to_string()));
    let spelt = quoted.strip_prefix('"')?.strip_suffix('"')?;
    (spelt != letter).then(|| (letter, spelt.to_owned()))
}

struct Lister<'a> {
    engine: &'a Engine,
    speller: Speller<'a>,
}

impl Lister<'_> {
    fn offer(&self, about: &Declared, label: String, text: String) -> Offer {
        Offer {
            label,
            text,
            description: about.description.clone(),
            house: self.engine.book().is_house(about),
        }
    }

    fn thing(&self, family: &str, about: &Declared) -> Offer {
        let text = self.speller.thing(family, &about.name);
        self.offer(about, about.name.clone(), text)
    }

    fn procedure(&self, procedure: &Procedure) -> FormProcedure {
        let (about, signature) = (&procedure.about, &procedure.signature);
        let parameters = signature.parameters.iter();
        FormProcedure {
            offer: self.offer(about, label(&about.name), spelled(&about.name)),
            parameters: parameters
                .map(|parameter| FormSlot::parameter(&self.speller, parameter))
                .collect(),
            steps: FormStep::all_of(procedure),
        }
    }

    fn record(&self, id: RecordId) -> FormRecord {
        let book = self.engine.book();
        let (about, fields) = (&book[id].about, book[id].fields.iter());
        let family = spelled_type(about);
        let entries = entries_of(book, id).map(|(entry, _)| self.thing(&family, &entry.about));
        FormRecord {
            entries: entries.collect(),
            offer: self.offer(about, about.name.clone(), family),
            has_status: book.status_view(id).is_some(),
            fields: fields
                .map(|field| FormSlot::field(&self.speller, field))
                .collect(),
        }
    }

    fn kind(&self, id: KindId) -> FormKind {
        let book = self.engine.book();
        let name = &book[id].about.name;
        let rules = (0..book.rules.len()).map(RuleId);
        let rules = rules.filter(|&rule| book[rule].kind == Some(id) && !book[rule].is_removed);
        FormKind {
            label: label(name),
            rules: rules.map(|rule| self.rule(name, rule)).collect(),
        }
    }

    fn rule(&self, kind: &str, id: RuleId) -> FormRule {
        let rule = &self.engine.book()[id];
        let ratings = rule.ratings.iter().enumerate().map(|(at, rating)| {
            let default = self.engine.rules.names.rating_default(id, at);
            FormSlot::rating(&self.speller, rating, default)
        });
        let acts_on: IndexSet<usize> = rule.handlers.iter().map(|it| it.procedure.0).collect();
        FormRule {
            offer: self.thing(kind, &rule.about),
            ratings: ratings.collect(),
            acts_on: acts_on.into_iter().collect(),
        }
    }
}

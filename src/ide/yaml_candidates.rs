//! The names that suit a place in YAML.

use super::candidates::{Candidate, Candidates, Offer, as_keys, words};
use super::yaml_place::YamlPlace;
use crate::check::{DataReader, Meaning, Scope};
use crate::engine::analysis::Analysis;
use crate::model::Type;

impl Candidates<'_> {
    pub fn in_yaml(&self, place: &YamlPlace) -> Option<Vec<Candidate>> {
        let (record, keys) = match &place.keys[..] {
            [] => {
                let records = self.declared(|it| matches!(it, Meaning::Record(_)));
                let mut records = self.printed(records, yaml_name);
                records.iter_mut().for_each(|it| it.text += ":");
                return Some(records);
            }
            // The name of an entry is new, and its value is its fields.
            [_] => return None,
            [_, _] if !place.may_be_key => return None,
            [record, _, keys @ ..] => (record, keys),
        };
        let Analysis {
            book,
            names,
            sources,
            ..
        } = self.analysis;
        let mut reader = DataReader::new(book, names, sources, self.pack);
        let mut ty = Type::Record(names.record(book, self.pack, record)?);
        for key in keys {
            ty = under(&mut reader, self.analysis, &ty, key)?;
        }
        let mut found = Vec::new();
        if place.may_be_key {
            found.extend(self.yaml_keys(&ty, keys.is_empty()));
        }
        if place.may_be_value && !keys.is_empty() {
            found.extend(self.yaml_values(&ty));
        }
        Some(found)
    }

    fn yaml_keys(&self, ty: &Type, is_entry: bool) -> Vec<Candidate> {
        let (scope, keywords): (Scope, &[&str]) = match *ty {
            Type::List(ref item) => return self.yaml_keys(item, false),
            Type::Record(id) if is_entry => (Scope::Fields(id), &["like", "change"]),
            Type::Record(id) => (Scope::Fields(id), &["like"]),
            Type::Map(choice, _) => (Scope::Members(choice), &["else"]),
            _ => return Vec::new(),
        };
        let names = self.printed(self.names_in(scope), yaml_name);
        as_keys([names, words(keywords, Offer::Keyword)].concat())
    }

    fn yaml_values(&self, ty: &Type) -> Vec<Candidate> {
        let scope = match *ty {
            Type::List(ref item) | Type::Map(_, ref item) => return self.yaml_values(item),
            Type::Flag => return words(&["yes", "no"], Offer::Keyword),
            Type::Choice(id) => Scope::Members(id),
            Type::Rule(kind) | Type::Held(kind) => Scope::Rules(Some(kind)),
            Type::Record(id) => Scope::Entries(id),
            _ => return Vec::new(),
        };
        self.printed(self.names_in(scope), yaml_name)
    }
}

/// The type of the value under a key, in a value of this type.
fn under(reader: &mut DataReader, analysis: &Analysis, ty: &Type, key: &str) -> Option<Type> {
    match ty {
        Type::List(item) => under(reader, analysis, item, key),
        Type::Map(_, item) => Some(Type::clone(item)),
        Type::Record(id) => match reader.field(*id, key) {
            Some(at) => Some(analysis.book[*id].fields[at].ty.clone()),
            None => ["like", "change"]
                .contains(&&*key.to_lowercase())
                .then(|| ty.clone()),
        },
        _ => None,
    }
}

/// A spelling that YAML takes without quotes. The signs that it leaves out don't count when names are matched.
pub fn yaml_name(printed: &str) -> String {
    let is_plain = |letter: &char| !letter.is_ascii_punctuation() || "_-+'.()/".contains(*letter);
    let plain: String = printed.chars().filter(is_plain).collect();
    plain.trim_start_matches(['\'', ' ']).trim_end().to_owned()
}

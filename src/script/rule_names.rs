//! Rules by their printed names, as scripts write them: `Keen`, `Burst (3)`, `Inflict (Dazed)`.

use crate::base::names::name_key;
use crate::base::{Code, Problem, closest};
use crate::model::{NamedRule, RuleNames};
use crate::syntax::{BracketDepth, RatedName, RatingBrackets};

impl RuleNames {
    /// The rules that a text names, and the text of its ratings. Rules of different kinds may share a name.
    pub fn find<'a>(&self, text: &'a str) -> Result<(&[NamedRule], &'a str), Box<Problem>> {
        let text = text.trim();
        // Without brackets only a number is a rating, so that `Keen Egde` is an unknown name and not `Keen`.
        let is_clear = |reading: &RatedName| {
            reading.brackets != RatingBrackets::None
                || reading.ratings.is_empty()
                || reading.ratings.parse::<i64>().is_ok()
        };
        let found = RatedName::readings(text)
            .filter(is_clear)
            .find_map(|reading| {
                Some((
                    &self.by_key.get(&name_key(reading.name))?[..],
                    reading.ratings,
                ))
            });
        found.ok_or_else(|| {
            let name = text.split('(').next().unwrap_or(text).trim();
            let known = self
                .by_key
                .values()
                .flatten()
                .map(|rule| rule.printed.as_str());
            let problem = Problem::error(
                Code::UnknownName,
                format!("there is no rule called `{name}`"),
            );
            Box::new(super::errors::suggesting(
                problem,
                name,
                closest(name, known),
            ))
        })
    }
}

/// Splits at the commas that stand outside brackets.
pub fn split_ratings(ratings: &str) -> Vec<&str> {
    let mut depth = BracketDepth::default();
    let parts = ratings.split(|letter| depth.after(letter) == 0 && letter == ',');
    parts
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect()
}

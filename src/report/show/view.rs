//! One thing in full, as data.

use serde::Serialize;
use serde_json::Value as Json;

use super::TableView;
use super::contents::Listed;

/// What doesn't apply to a sort of thing is empty, and left out of the JSON.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Thing"))]
pub struct View<'a> {
    #[serde(flatten)]
    pub listed: Listed<'a>,
    pub origin: Origin<'a>,
    #[serde(flatten)]
    pub detail: Detail<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Origin<'a> {
    pub pack: &'a str,
    pub file: &'a str,
    pub line: usize,
    pub changed_by: Vec<&'a str>,
    pub removed: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Detail<'a> {
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ty: Option<String>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub value: Option<Shown>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub parameters: Vec<Slot<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub fields: Vec<Slot<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub before: Option<Vec<Attached<'a>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub steps: Vec<StepView<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub after: Option<Vec<Attached<'a>>>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub table: Option<TableView>,
    /// Of a choice, or the rules of a kind.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub members: Vec<Listed<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub source: Option<&'a str>,
    /// Of a rule, the text of each `extend`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub extensions: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub held_by: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub entries: Vec<&'a str>,
}

/// A value for scripts, and for people.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shown {
    pub value: Json,
    #[serde(skip)]
    pub text: String,
}

/// A parameter or a field. An entry's fields have values; the others may have defaults.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Slot<'a> {
    pub name: &'a str,
    #[serde(rename = "type")]
    pub ty: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub default: Option<String>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub value: Option<Shown>,
    pub description: &'a str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepView<'a> {
    pub name: &'a str,
    #[serde(rename = "type")]
    pub ty: String,
    pub description: &'a str,
    pub instead: Vec<Attached<'a>>,
    pub on: Vec<Attached<'a>>,
}

/// One handler. Lists of them are in running order.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Attached<'a> {
    pub rule: &'a str,
    /// What must hold the rule, as it would follow `as`; none for a plain rule.
    pub holder: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub once_per_round: bool,
    pub when: Option<String>,
}

impl Attached<'_> {
    /// How and when it runs, in words.
    pub fn terms(&self, is_instead: bool) -> String {
        let words = [
            is_instead.then(|| "instead of the step".to_owned()),
            self.holder.as_ref().map(|holder| format!("as {holder}")),
            self.once_per_round.then(|| "once per round".to_owned()),
            self.when.as_ref().map(|when| format!("when {when}")),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

//! Names as they are told to those who never see rule text.

use super::changes::Difference;
use super::{Detail, TraceWriter};
use crate::model::Value;
use crate::run::roll::trace::{Event, Trace};

impl TraceWriter<'_> {
    /// The full trace quotes rule text, so it keeps to the names in that.
    fn is_plain(&self) -> bool {
        self.labels.is_some() && self.detail != Detail::Full
    }

    /// A procedure's, a step's or a table's name.
    pub(super) fn name(&self, name: &str) -> String {
        match self.is_plain() {
            true => spaced(name),
            false => name.to_owned(),
        }
    }

    pub(super) fn label(&self, variable: &str) -> Option<&str> {
        Some(self.labels?.get(variable)?)
    }

    /// `gang[2]`, or `Gang 2`.
    pub(super) fn changed_record(&self, name: &str, item: &str) -> String {
        match self.is_plain() {
            true => format!("  {}{}", self.label(name).unwrap_or(name), spaced(item)),
            false => format!("{name}{item}"),
        }
    }

    /// `carried[1].spent`, or `Autogun spent`.
    pub(super) fn changed_field(&self, path: &str, part: &Difference<'_>) -> String {
        if !self.is_plain() {
            return path.to_owned();
        }
        let Some((outer, field)) = path.rsplit_once('.') else {
            return spaced(path);
        };
        let holder = match part.holder {
            Some(Value::Record { name, .. }) if !name.is_empty() => name.to_string(),
            _ => spaced(outer),
        };
        match part.from {
            // A record gains a rule, and its field goes unnamed.
            Value::Held(_) => format!("{holder}.{field}"),
            _ => format!("{holder} {}", spaced(field)),
        }
    }

    /// Whether the value would only repeat a table's line.
    pub(super) fn repeats_table(&self, trace: &Trace, value: &Value) -> bool {
        self.is_plain()
            && matches!(&trace.events[..], [Event::Lookup { result: Some(result), .. }] if result == value)
    }
}

fn spaced(path: &str) -> String {
    path.replace(['_', '.', '['], " ").replace(']', "")
}

//! Arguments and results.

use super::Page;
use super::layout::{Line, Lines};
use crate::model::{Procedure, Value};
use crate::report::Tone;
use crate::report::style::shortened;
use crate::roll::trace::Event;

/// Of a value that is mentioned in passing.
const BRIEF_LETTERS: usize = 32;

impl Page<'_> {
    pub(super) fn brief(&self, value: &Value) -> String {
        let whole = self.book.show(value);
        let brief = shortened(&whole, BRIEF_LETTERS);
        match whole.chars().next_back() {
            Some(close @ (')' | ']' | '}')) if brief != whole => format!("{brief}{close}"),
            _ => brief,
        }
    }

    /// Things speak for themselves; numbers and the like get their parameter's name.
    pub(super) fn arguments(
        &self,
        procedure: &Procedure,
        arguments: &[(usize, Value)],
        is_nested: bool,
    ) -> String {
        let argument = |(written, (position, value)): (usize, &(usize, Value))| {
            let shown = if is_nested {
                self.brief(value)
            } else {
                self.book.show(value)
            };
            let name = &procedure.signature.parameters[*position].about.name;
            match value {
                Value::List(items) if items.is_empty() && is_nested => None,
                Value::Record { .. } | Value::Rule(_) | Value::Choice(..)
                    if written == *position =>
                {
                    Some(shown)
                }
                _ => Some(format!("{name}: {shown}")),
            }
        };
        let shown: Vec<String> = arguments.iter().enumerate().filter_map(argument).collect();
        shown.join(", ")
    }

    /// A value in full after `lead`, with a line for each part of a record or outcome.
    pub fn value(&self, lead: &str, value: &Value, events: &[Event]) -> String {
        if let Value::Text(text) = value
            && text.contains('\n')
        {
            let lines = text.lines().map(|line| self.line(Tone::Strong, line));
            return self.line(Tone::Faint, lead) + lines.collect::<String>().as_str();
        }
        let (heading, parts) = self.parts(value);
        let mut text = self.style.paint(Tone::Faint, lead) + " ";
        text += &self.style.paint(Tone::Strong, &heading);
        // Verbs may have kept or changed dice since they fell.
        if let (Value::Roll(ended), [Event::Rolled { roll, .. }, ..]) = (value, events)
            && ended.pool != roll.pool
            && ended.pool.groups.len() == roll.pool.groups.len()
        {
            text += &format!("  {}", self.style.paint(Tone::Dice, &ended.explain()));
        }
        let mut lines = Lines::default();
        let place = lines.place(1);
        for (name, part) in parts {
            lines.push(place, Line::new(Tone::Plain, name).value(Tone::Plain, part));
        }
        text + "\n" + lines.draw(self.style).as_str()
    }

    fn parts(&self, value: &Value) -> (String, Vec<(String, String)>) {
        let book = self.book;
        match value {
            Value::Record {
                record,
                name,
                fields,
            } => {
                let record = &book[*record];
                let heading = if name.is_empty() {
                    &record.about.name[..]
                } else {
                    name
                };
                let names = record.fields.iter().map(|field| field.about.name.clone());
                let parts = names.zip(fields.iter().map(|field| book.show(field)));
                (heading.to_owned(), parts.collect())
            }
            Value::Outcome {
                procedure,
                allowed,
                steps,
            } => {
                let procedure = &book[*procedure];
                let forbidden = if *allowed { "" } else { " (forbidden)" };
                let names = procedure.steps.iter().map(|step| step.about.name.clone());
                let parts = names.zip(steps.iter().map(|step| book.show(step)));
                (
                    format!("{}{forbidden}", procedure.about.name),
                    parts.collect(),
                )
            }
            _ => (book.show(value), Vec::new()),
        }
    }
}

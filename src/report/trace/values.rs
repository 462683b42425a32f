//! Arguments and results.

use super::events::Call;
use super::layout::{Line, Lines};
use super::{TraceWriter, notes};
use crate::base::names::name_key;
use crate::base::wording::clipped_at_word;
use crate::model::{Expr, ExprKind, Value};
use crate::report::{Markup, Tone};
use crate::run::roll::trace::Event;
use crate::syntax::BracketDepth;

/// Of a value that is mentioned in passing.
const BRIEF_LETTERS: usize = 32;
/// A map with more members than this is too long to read in full.
const MEMBERS_IN_FULL: usize = 8;

impl TraceWriter<'_> {
    /// A long map gives its commonest value once: `{Fire: 2d6, else: 0}`.
    pub(super) fn step_value(&self, value: &Value) -> String {
        let book = self.book;
        if let Value::Map(choice, items) = value
            && items.len() > MEMBERS_IN_FULL
            && let Some(usual) = majority(items)
            && items.iter().any(|item| item != usual)
        {
            let members = book[*choice].members.iter().zip(items);
            let others: Vec<String> = members
                .filter(|(_, item)| *item != usual)
                .map(|(member, item)| format!("{}: {}", member.name, book.show(item)))
                .collect();
            return format!("{{{}, else: {}}}", others.join(", "), book.show(usual));
        }
        book.show(value)
    }

    /// A long record or list ends after the last of its parts that fits.
    pub(super) fn brief(&self, value: &Value) -> String {
        let whole = self.book.show(value);
        let (mut brackets, mut end) = (BracketDepth::default(), None);
        let mut letters = whole.char_indices();
        for (at, letter) in letters.by_ref().take(BRIEF_LETTERS) {
            let depth = brackets.after(letter);
            match letter {
                '(' | '[' | '{' if depth == 1 => end = Some((at + 1, "")),
                ',' if depth == 1 => end = Some((at + 1, " ")),
                _ => {}
            }
        }
        match (end, letters.next_back()) {
            (Some((end, gap)), Some((_, close @ (')' | ']' | '}')))) => {
                format!("{}{gap}…{close}", &whole[..end])
            }
            _ => clipped_at_word(&whole, BRIEF_LETTERS),
        }
    }

    /// Things that a call must be given speak for themselves; all else gets its parameter's name.
    pub(super) fn arguments(
        &self,
        (procedure, arguments): Call<'_>,
        variables: &[(usize, String)],
        outer: Option<Call<'_>>,
    ) -> String {
        let argument = |(at, value): &(usize, Value)| {
            let parameter = &procedure.signature.parameters[*at];
            let is_leading = *at < procedure.signature.leading().len();
            let is_default = parameter
                .default
                .as_ref()
                .is_some_and(|default| self.is_value_of(default, value));
            let variable = variables.iter().find(|(position, _)| position == at);
            let shown = match (outer, variable) {
                (Some(_), _) if is_default => return None,
                (Some(outer), Some((_, name))) if is_spelled_out(outer, value) => name.clone(),
                (Some(_), _) => self.brief(value),
                (None, Some((_, name))) if is_leading || *name != parameter.about.name => {
                    self.variable(name, value, arguments)
                }
                (None, _) => self.book.show(value),
            };
            let is_thing = matches!(
                value,
                Value::Record { .. } | Value::Rule(_) | Value::Choice(..)
            );
            match is_thing && is_leading {
                true => Some(shown),
                false => Some(format!("{}: {shown}", self.name(&parameter.about.name))),
            }
        };
        let mut arguments: Vec<_> = arguments.iter().collect();
        arguments.sort_by_key(|(at, _)| *at);
        arguments
            .into_iter()
            .filter_map(argument)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// `guard (Sentry)`, where the variable's name tells more than the record's does.
    fn variable(&self, name: &str, value: &Value, arguments: &[(usize, Value)]) -> String {
        if let Some(label) = self.label(name) {
            return label.to_owned();
        }
        let shown = self.book.show(value);
        let alike = arguments
            .iter()
            .filter(|(_, other)| self.book.show(other) == shown);
        match (self.names_variables && name_key(name) != name_key(&shown)) || alike.count() > 1 {
            true => format!("{name} ({shown})"),
            false => shown,
        }
    }

    /// Whether the expression is a plain spelling of the value.
    fn is_value_of(&self, expression: &Expr, value: &Value) -> bool {
        match (&expression.kind, value) {
            (ExprKind::Value(fixed), _) => fixed == value,
            (ExprKind::Constant(id), _) => self.book[*id].value.as_ref() == Some(value),
            (ExprKind::Convert(inner), _) => self.is_value_of(inner, value),
            (ExprKind::Rule(id, ratings), Value::Rule(rule)) => {
                *id == rule.rule && ratings.is_empty()
            }
            (ExprKind::List(written), Value::List(items)) => written.is_empty() && items.is_empty(),
            _ => false,
        }
    }

    /// A value in full after `lead`, with a line for each part of a record or outcome.
    pub fn value(&self, lead: &str, value: &Value, events: &[Event]) -> Markup {
        if let Value::Text(text) = value
            && text.contains('\n')
        {
            let lines = text.lines().map(|line| Tone::Strong.line(line));
            return Tone::Faint.line(lead) + lines.collect::<Markup>();
        }
        let (heading, parts) = self.parts(value);
        let mut text = Tone::Faint.mark(lead) + " ";
        text += Tone::Strong.mark(&heading);
        // Verbs may have kept or changed dice since they fell.
        if let (Value::Roll(ended), [Event::Rolled { roll, .. }, ..]) = (value, events)
            && notes::are_other_dice(ended, roll)
            && ended.pool.groups.len() == roll.pool.groups.len()
        {
            text = text + "  " + Tone::Dice.mark(&ended.explain());
        }
        let mut lines = Lines::default();
        let place = lines.place(1);
        for (name, part) in parts {
            lines.push(place, Line::new(Tone::Plain, name).value(Tone::Plain, part));
        }
        text + "\n" + lines.draw()
    }

    fn parts(&self, value: &Value) -> (String, Vec<(String, String)>) {
        let book = self.book;
        match value {
            Value::Record {
                record,
                name,
                fields,
                ..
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

/// Whether the caller's heading has just spelled out this record, which has no name of its own, exactly once.
fn is_spelled_out((_, arguments): Call<'_>, value: &Value) -> bool {
    matches!(value, Value::Record { name, .. } if name.is_empty())
        && arguments.iter().filter(|(_, outer)| outer == value).count() == 1
}

/// The value that more than half of the items have.
fn majority(items: &[Value]) -> Option<&Value> {
    let mut sorted: Vec<&Value> = items.iter().collect();
    sorted.sort();
    let middle = *sorted.get(items.len() / 2)?;
    (2 * items.iter().filter(|item| *item == middle).count() > items.len()).then_some(middle)
}

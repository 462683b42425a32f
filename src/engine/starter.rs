//! A first house rule for any pack, with an example that passes, worked out from what the pack holds.

use std::cmp::Reverse;

use super::examples::example_heading;
use super::{Draw, Engine, literal};
use crate::base::names::name_key;
use crate::model::{KindId, Procedure, Role, Rulebook, Type, Value};
use crate::run::roll::trace::Event;
use crate::syntax::spelled_thing;

/// Rolls to try of each call, in search of one that reaches the step.
const SEEDS: u64 = 30;
const MOST_PROCEDURES: usize = 8;
const MOST_STEPS: usize = 4;

pub struct Starter {
    pub text: String,
    /// A program that fires the rule.
    pub call: String,
    pub procedure: String,
}

impl Engine {
    /// A rule that adds 1 to a step of the procedure that most rules attach to, or else a small game of its own.
    pub(crate) fn starter(&self) -> Starter {
        let book = self.book();
        let name = self.free_name("House Edge", " ");
        let mut procedures: Vec<&Procedure> = book.procedures.iter().collect();
        procedures.sort_by_key(|it| Reverse(handler_count(it)));
        let found = procedures
            .into_iter()
            .take(MOST_PROCEDURES)
            .find_map(|procedure| {
                let is_number =
                    |at: &usize| matches!(procedure.steps[*at].ty, Type::Number | Type::Roll);
                let mut steps: Vec<usize> = (0..procedure.steps.len()).filter(is_number).collect();
                steps.sort_by_key(|&at| Reverse(procedure.steps[at].on.len()));
                steps
                    .into_iter()
                    .take(MOST_STEPS)
                    .find_map(|step| self.starter_on(&name, procedure, step))
            });
        found.unwrap_or_else(|| own_game(&name, &self.free_name("attempt", "_")))
    }

    fn free_name(&self, wanted: &str, gap: &str) -> String {
        let items = self
            .rules
            .input
            .layers
            .iter()
            .flat_map(|layer| &layer.items);
        let taken: Vec<String> = items
            .map(|item| name_key(&super::typed::Title::of(item).name))
            .collect();
        let mut names = (1..).map(|n| {
            if n == 1 {
                wanted.to_owned()
            } else {
                format!("{wanted}{gap}{n}")
            }
        });
        names
            .find(|name| !taken.contains(&name_key(name)))
            .unwrap_or_default()
    }

    fn starter_on(&self, name: &str, procedure: &Procedure, step: usize) -> Option<Starter> {
        let book = self.book();
        let holder = holder(book, procedure);
        let mut arguments = Vec::new();
        for (at, parameter) in procedure.signature.leading().iter().enumerate() {
            let mut argument = sample(book, &parameter.ty)?;
            if holder.is_some_and(|(holder, _)| holder == at) {
                argument += &format!(" + {}", spelled_thing(name));
            }
            arguments.push(argument);
        }
        let (called, changed) = (&procedure.about.name, &procedure.steps[step].about.name);
        let call = format!("{called}({})", arguments.join(", "));
        let kind = holder.map_or("rule", |(_, kind)| &book[kind].about.name);
        let held =
            holder.map(|(at, _)| format!(" as {}", procedure.signature.parameters[at].about.name));
        let rule = format!(
            "## Adds 1 to `{changed}`. Rename it and make it your own.\n{kind} \"{name}\" {{\n  on {called}.{changed}{} {{ {changed} += 1 }}\n",
            held.unwrap_or_default()
        );
        let prepared = self.prepare(&format!("{rule}}}\n{call}.{changed}")).ok()?;
        let ours = prepared.book().rules.len() - 1;
        let runs = (0..SEEDS).map(|seed| prepared.clone().roll(Draw::Seed(seed)));
        let shown = runs
            .filter(|rolled| rolled.problems().is_empty())
            .filter_map(|rolled| {
                let before = value_before(&rolled.run.trace.events, step, ours)?;
                (rolled.number()? == before + 1).then_some((rolled.run.dice, before))
            });
        let (dice, before) = shown.min_by_key(|(dice, _)| dice.len())?;
        let heading = example_heading(&format!("turns {before} into {}", before + 1), &dice);
        let text = format!(
            "{rule}\n  {heading} {{\n    expect {call}.{changed} == {}\n  }}\n}}\n",
            before + 1
        );
        Some(Starter {
            text,
            call,
            procedure: called.clone(),
        })
    }
}

pub(super) fn handler_count(procedure: &Procedure) -> usize {
    procedure.points().map(|(_, handlers)| handlers.len()).sum()
}

/// The parameter and kind by which most of a procedure's rules are held.
fn holder(book: &Rulebook, procedure: &Procedure) -> Option<(usize, KindId)> {
    let mut holders = Vec::new();
    for (at, parameter) in procedure.signature.leading().iter().enumerate() {
        if let Type::Record(record) = &parameter.ty {
            holders.extend(
                book[*record]
                    .fields
                    .iter()
                    .filter_map(|field| match field.ty {
                        Type::Held(kind) => Some((at, kind)),
                        _ => None,
                    }),
            );
        }
    }
    let handlers = || procedure.points().flat_map(|(_, handlers)| handlers);
    holders.into_iter().min_by_key(|&(_, kind)| {
        Reverse(
            handlers()
                .filter(|it| book[it.rule].kind == Some(kind))
                .count(),
        )
    })
}

/// Some value of a type, as text: the plainest entry of a record, or one made of defaults.
pub(super) fn sample(book: &Rulebook, ty: &Type) -> Option<String> {
    Some(match ty {
        Type::Number | Type::Roll | Type::Map(..) => "3".into(),
        Type::Flag => "false".into(),
        Type::Text => "\"\"".into(),
        Type::Dice => "1d6".into(),
        Type::Rule(_) => "none".into(),
        Type::Choice(id) => literal::expression(
            book,
            &Value::Choice(*id, book[*id].members.len().checked_sub(1)?),
        )?,
        Type::List(item) if matches!(**item, Type::Record(_)) => {
            format!("[{}]", sample(book, item)?)
        }
        Type::List(_) | Type::Held(_) => "[]".into(),
        Type::Record(id) => {
            let entries = book
                .constants
                .iter()
                .filter(|it| it.role == Role::Entry(*id));
            if let Some(entry) = entries
                .filter_map(|entry| entry.value.as_ref())
                .min_by_key(|entry| rules_held(entry))
            {
                return literal::expression(book, entry);
            }
            let needed = book[*id]
                .fields
                .iter()
                .filter(|field| field.default.is_none());
            let fields = needed.map(|field| match &field.ty {
                Type::List(_) => Some(format!("{}: []", field.about.name)),
                ty => Some(format!("{}: {}", field.about.name, sample(book, ty)?)),
            });
            format!(
                "{}({})",
                spelled_thing(&book[*id].about.name),
                fields.collect::<Option<Vec<_>>>()?.join(", ")
            )
        }
        _ => return None,
    })
}

fn rules_held(value: &Value) -> usize {
    match value {
        Value::Record { fields, .. } => fields.iter().map(rules_held).sum(),
        Value::Held(grants) => grants.len(),
        _ => 0,
    }
}

/// What the rule at `ours` found in a step of the outermost call.
fn value_before(events: &[Event], wanted: usize, ours: usize) -> Option<i64> {
    events.iter().find_map(|event| match event {
        Event::Call { events, .. } => value_before(events, wanted, ours),
        Event::Step { step, rules, .. } if *step == wanted => value_before(rules, wanted, ours),
        Event::Fired { rule, sets, .. } if rule.rule.0 == ours => {
            sets.first()?.from.as_ref()?.as_number()
        }
        _ => None,
    })
}

fn own_game(name: &str, procedure: &str) -> Starter {
    let text = format!(
        "## Roll two dice and meet the target.
procedure {procedure}(target = 8) {{
  step rolled  = roll 2d6
  step success = rolled >= target
}}

## Doubles add 1. Rename it and make it your own.
rule \"{name}\" {{
  on {procedure}.rolled when rolled.highest == rolled.lowest {{ rolled += 1 }}

  example \"turns two threes into 7\" with dice 3, 3 {{
    expect {procedure}().rolled == 7
  }}
}}
"
    );
    Starter {
        text,
        call: format!("{procedure}()"),
        procedure: procedure.to_owned(),
    }
}

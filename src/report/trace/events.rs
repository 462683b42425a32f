//! The lines that a run's events make.

use super::layout::{Indent, Line, Lines};
use super::{Detail, TraceWriter, notes};
use crate::model::{Procedure, Value, Var};
use crate::report::{self, Tone};
use crate::run::roll::trace::Event;

/// A procedure, and the arguments that were written.
pub type Call<'a> = (&'a Procedure, &'a [(usize, Value)]);

/// What an event happened inside of.
#[derive(Clone, Copy)]
pub struct Within<'a> {
    call: Option<Call<'a>>,
    pub place: Indent,
    /// In a rule or a table's row, whose every effect is shown.
    is_effect: bool,
}

impl TraceWriter<'_> {
    pub(super) fn top_level(&self, events: &[Event], lines: &mut Lines) {
        let within = Within {
            call: None,
            place: lines.place(0),
            is_effect: false,
        };
        self.events(events, within, lines);
    }

    pub(super) fn events<'e>(
        &self,
        events: impl IntoIterator<Item = &'e Event>,
        within: Within<'_>,
        lines: &mut Lines,
    ) {
        for event in events {
            self.event(event, within, lines);
        }
    }

    fn event(&self, event: &Event, within: Within<'_>, lines: &mut Lines) {
        let shows_all = within.is_effect || self.detail == Detail::Full;
        match event {
            Event::Question { .. } if self.hides_question(event) => {}
            Event::Question {
                question, answer, ..
            } => {
                let plain = (!self.names_variables).then(|| question.without_names());
                let question = plain.as_ref().unwrap_or(question);
                let line = Line::new(Tone::Said, report::question::heading(question));
                let line = line.value(Tone::Strong, report::question::answer(question, *answer));
                lines.push(within.place.alone(), line);
            }
            Event::Call {
                procedure,
                arguments,
                variables,
                events,
            } => self.call(
                (&self.book[*procedure], arguments),
                variables,
                events,
                within,
                lines,
            ),
            Event::Fired {
                handler,
                rule,
                sets,
                events,
            } => self.fired(*handler, rule, sets, events, within, lines),
            Event::Skipped {
                handler,
                rule,
                reason,
            } if self.explains(*handler) => {
                lines.push(within.place, self.skipped(*handler, rule, *reason));
            }
            Event::Rolled { .. } if notes::is_empty_roll(event) => {}
            Event::Rolled { dice, roll } => {
                let line = Line::new(Tone::Dice, notes::dice_name(dice));
                let line = line.value(Tone::Plain, roll.total.to_string());
                lines.push(within.place, line.note(notes::faces(roll)));
            }
            Event::Rerolled { .. } => {
                let line = Line::new(Tone::Dice, self.notes(&[event]));
                lines.push(within.place.alone(), line);
            }
            Event::Lookup { .. } if notes::is_plain_lookup(event) && !shows_all => {}
            Event::Lookup { .. } => self.table(event, within, lines),
            Event::Changed { .. } | Event::Said(_) if shows_all => {
                for effect in self.effects(event) {
                    lines.push(within.place.alone(), Line::new(Tone::Plain, effect));
                }
            }
            Event::Ignored(_) => {
                let line = Line::new(Tone::Plain, self.effects(event).concat());
                lines.push(within.place.alone(), line);
            }
            Event::Stopped(statement) => {
                let line = Line::new(Tone::Faint, self.quoted(*statement));
                lines.push(within.place.alone(), line);
            }
            Event::Forbidden(why) => {
                let line = Line::new(Tone::Bad, format!("forbidden: {why}"));
                lines.push(within.place.alone(), line);
            }
            Event::Expected { expectation, held } => {
                let (tone, mark) = if *held {
                    (Tone::Good, '✓')
                } else {
                    (Tone::Bad, '✗')
                };
                let text = self.quoted(*expectation);
                let text = text.strip_prefix("expect ").unwrap_or(&text);
                lines.push(
                    within.place.alone(),
                    Line::new(tone, format!("{mark} {text}")),
                );
            }
            Event::Step { .. } | Event::Skipped { .. } | Event::Changed { .. } | Event::Said(_) => {
            }
        }
    }

    /// Whether it is a question that nobody was asked, and that did not come to a yes.
    pub(super) fn hides_question(&self, event: &Event) -> bool {
        self.detail != Detail::Full
            && matches!(event, Event::Question { question, answer, was_asked: false, .. } if !question.is_yes(*answer))
    }

    fn call(
        &self,
        call: Call<'_>,
        variables: &[(usize, String)],
        events: &[Event],
        outside: Within<'_>,
        lines: &mut Lines,
    ) {
        let procedure = call.0;
        let arguments = self.arguments(call, variables, outside.call);
        let heading =
            Line::new(Tone::Strong, self.name(&procedure.about.name)).value(Tone::Plain, arguments);
        lines.push(outside.place.alone(), heading);
        let depth = outside.place.depth + 1;
        let [steps, rules, others] = [depth, depth + 1, depth].map(|depth| Within {
            call: Some(call),
            place: lines.place(depth),
            is_effect: false,
        });
        let is_aside = outside.call.is_some() && self.detail != Detail::Full;
        let (mut above, mut steps_run) = (None, 0);
        for event in events {
            // A helper's `stop` after its last step would read as if something shown had been stopped.
            if is_aside && matches!(event, Event::Stopped(_)) && steps_run == procedure.steps.len()
            {
                continue;
            }
            let Event::Step {
                step,
                value,
                working,
                rules: handlers,
            } = event
            else {
                self.event(event, others, lines);
                continue;
            };
            let (notes, before) = notes::split(working);
            self.events(before, others, lines);
            let value = value.as_ref();
            let own = first_value(*step, handlers).unwrap_or(value);
            let shown = value.map_or_else(|| "?".into(), |value| self.step_value(value));
            let line = Line::new(Tone::Plain, self.name(&procedure.steps[*step].about.name))
                .value(Tone::Strong, shown)
                .note(self.step_note(&notes, own, value, above));
            lines.push(steps.place, line);
            self.events(handlers, rules, lines);
            (above, steps_run) = (value, step + 1);
        }
    }

    fn table(&self, event: &Event, within: Within<'_>, lines: &mut Lines) {
        let Event::Lookup {
            table,
            keys,
            result,
            events,
        } = event
        else {
            return;
        };
        let is_own_die =
            |total| self.book[*table].die.is_some() && keys[..] == [Value::Number(total)];
        let (line, effects) = match events.split_first() {
            Some((Event::Rolled { dice, roll }, rest)) if is_own_die(roll.total) => {
                let line = Line::new(Tone::Plain, self.name(&self.book[*table].about.name));
                (line.note(notes::rolled(dice, roll)), rest)
            }
            _ => (
                Line::new(Tone::Plain, self.lookup(*table, keys)),
                &events[..],
            ),
        };
        let result = result.as_ref().map(|result| self.book.show(result));
        lines.push(
            within.place,
            line.value(Tone::Strong, result.unwrap_or_default()),
        );
        self.events(effects, within.effect(lines), lines);
    }
}

impl Within<'_> {
    pub fn effect(self, lines: &mut Lines) -> Self {
        Self {
            place: lines.place(self.place.depth + 1),
            is_effect: true,
            ..self
        }
    }
}

/// What the first rule to set a step found there, if any rule set it.
fn first_value(step: usize, handlers: &[Event]) -> Option<Option<&Value>> {
    let sets = handlers.iter().flat_map(|event| match event {
        Event::Fired { sets, .. } => &sets[..],
        _ => &[],
    });
    let mut sets = sets.filter(|set| set.var == Var::Step(step));
    sets.next().map(|set| set.from.as_ref())
}

//! The lines that a run's events make.

use super::layout::{Line, Lines, Place};
use super::{Detail, Page, notes, one_line};
use crate::model::{HandlerId, Point, Procedure, ProcedureId, RuleValue, Value, Var};
use crate::report::Tone;
use crate::report::style::shortened;
use crate::roll::trace::{Event, Reason, Set};

/// What was said is printed in full after the trace; here it only shows who said it.
const SAID_LETTERS: usize = 40;

/// What an event happened inside of.
#[derive(Clone, Copy)]
struct Within<'a> {
    procedure: Option<&'a Procedure>,
    place: Place,
    /// In a rule or a table's row, whose every effect is shown.
    is_effect: bool,
}

impl Page<'_> {
    pub(super) fn top_level(&self, events: &[Event], lines: &mut Lines) {
        let within = Within {
            procedure: None,
            place: lines.place(0),
            is_effect: false,
        };
        self.events(events, within, lines);
    }

    fn events<'e>(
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
            Event::Call {
                procedure,
                arguments,
                events,
            } => self.call(*procedure, arguments, events, within, lines),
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

    fn call(
        &self,
        procedure: ProcedureId,
        arguments: &[(usize, Value)],
        events: &[Event],
        outside: Within<'_>,
        lines: &mut Lines,
    ) {
        let procedure = &self.book[procedure];
        let arguments = self.arguments(procedure, arguments, outside.procedure.is_some());
        let heading = Line::new(Tone::Strong, &procedure.about.name).value(Tone::Plain, arguments);
        lines.push(outside.place.alone(), heading);
        let depth = outside.place.depth + 1;
        let [steps, rules, others] = [depth, depth + 1, depth].map(|depth| Within {
            procedure: Some(procedure),
            place: lines.place(depth),
            is_effect: false,
        });
        let mut above = None;
        for event in events {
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
            let shown = value.map_or_else(|| "?".into(), |value| self.book.show(value));
            let line = Line::new(Tone::Plain, &procedure.steps[*step].about.name)
                .value(Tone::Strong, shown)
                .note(self.step_note(&notes, own, value, above));
            lines.push(steps.place, line);
            self.events(handlers, rules, lines);
            above = value;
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
                let line = Line::new(Tone::Plain, &self.book[*table].about.name);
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

    fn fired(
        &self,
        handler: HandlerId,
        rule: &RuleValue,
        sets: &[Set],
        events: &[Event],
        within: Within<'_>,
        lines: &mut Lines,
    ) {
        let mut effects: Vec<String> = sets.iter().map(|set| self.set(handler, set)).collect();
        // Dice stand beside what they set; otherwise everything keeps its order.
        let (notes, mut rest) = match sets {
            [] => (Vec::new(), events.iter().collect()),
            _ => notes::split(events),
        };
        if effects.is_empty()
            && let Some(first @ (Event::Changed { .. } | Event::Said(_))) = rest.first()
        {
            effects = self.effects(first);
            rest.remove(0);
        }
        let is_idle = effects.is_empty() && rest.is_empty();
        if is_idle && self.book[rule.rule].kind.is_none() && !self.explains(handler) {
            return;
        }
        let mut effects = effects.into_iter();
        let line = Line::new(Tone::Rule, self.book.show_rule(rule));
        let line = match effects.next() {
            None if is_idle => line.value(Tone::Faint, "no change"),
            first => line.value(Tone::Plain, first.unwrap_or_default()),
        };
        let mut note: Vec<String> = sets.iter().filter_map(earlier_dice).collect();
        note.extend((!notes.is_empty()).then(|| self.notes(&notes)));
        lines.push(
            within.place,
            line.note(note.join("; ")).origin(self.origin(handler)),
        );
        let inside = within.effect(lines);
        for effect in effects {
            lines.push(inside.place.alone(), Line::new(Tone::Plain, effect));
        }
        self.events(rest, inside, lines);
    }

    fn skipped(&self, handler: HandlerId, rule: &RuleValue, reason: Reason) -> Line {
        let reason = format!("did not fire: {}", self.reason(handler, reason));
        Line::new(Tone::Faint, self.book.show_rule(rule))
            .value(Tone::Faint, reason)
            .origin(self.origin(handler))
    }

    pub(super) fn reason(&self, handler: HandlerId, reason: Reason) -> String {
        match (reason, &self.book.handler(handler).when) {
            (Reason::When, Some(when)) => format!("needs {}", self.quoted(when.span)),
            _ => "it is lost for a time".into(),
        }
    }

    fn set(&self, handler: HandlerId, set: &Set) -> String {
        let handler = self.book.handler(handler);
        let to = self.book.show(&set.to);
        match (set.var, &set.from) {
            (Var::Parameter(at), Some(from)) => {
                let parameter = &self.book[handler.procedure].signature.parameters[at];
                let changes = self.differences(&parameter.about.name, from, &set.to);
                changes.join(", ")
            }
            (_, Some(from)) => format!("{} → {to}", self.book.show(from)),
            (_, None) if matches!(handler.point, Point::InsteadOf(_)) => format!("{to} instead"),
            (_, None) => to,
        }
    }

    fn effects(&self, event: &Event) -> Vec<String> {
        match event {
            Event::Changed { target, from, to } => {
                self.differences(&self.quoted(*target), from, to)
            }
            Event::Said(text) => vec![format!(
                "says \"{}\"",
                shortened(&one_line(text), SAID_LETTERS)
            )],
            _ => Vec::new(),
        }
    }

    fn explains(&self, handler: HandlerId) -> bool {
        self.detail == Detail::Full || self.detail == Detail::Rule(handler.rule)
    }

    fn origin(&self, handler: HandlerId) -> String {
        if self.detail != Detail::Full {
            return String::new();
        }
        let header = self.book.handler(handler).header;
        let file = &self.sources.get(header.file).name;
        format!("{file}:{}", self.sources.position(header).line)
    }
}

impl Within<'_> {
    fn effect(self, lines: &mut Lines) -> Self {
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

/// A step's line shows its dice as they ended, so a rule that changed them shows them as it found them.
fn earlier_dice(set: &Set) -> Option<String> {
    match (&set.from, &set.to) {
        (Some(Value::Roll(from)), Value::Roll(to)) if from.pool != to.pool => {
            Some(format!("was {}", from.explain()))
        }
        _ => None,
    }
}

//! Listening to a run, and nesting its events into a trace.

mod changes;
mod inner_summaries;
mod notes;
mod telling;

use rustc_hash::FxHashMap;

use super::Answers;
use super::purpose::Activities;
use super::trace::{Event, Told, Trace, Worded};
use crate::base::{Fault, Problem, Span};
use crate::compile::ir::{Note, Store, Word};
use crate::dice::{Dice, Roll, Verb};
use crate::model::{Type, Value, Var};
use crate::run::eval::{Listener, Question, Warnings};

/// A trace ends after this many events, or parts of the values in them. The run goes on.
const MOST_EVENTS: usize = 20_000;
const MOST_PARTS: usize = 200_000;
/// A die is written out with its face, its natural face and its marks.
const DIE_PARTS: usize = 4;

/// An event that has begun. `event` is `None` if it began after the cut.
struct Open {
    event: Option<Event>,
    is_call: bool,
    /// How much had been told when it began.
    told: usize,
    /// What a handler may set, as it was.
    settable: Vec<(Var, Type, Value)>,
}

#[derive(Default)]
pub struct Tracer {
    trace: Trace,
    open: Vec<Open>,
    pub activities: Activities,
    /// How many `when`s and summaries are being worked out.
    whens: usize,
    /// Whether the latest `when` ended in a no.
    is_declined: bool,
    pub answers: Answers,
    events: usize,
    parts: usize,
    said_bytes: usize,
    summary_bytes: usize,
    /// How each watched record began.
    traced_records: FxHashMap<usize, Vec<Word>>,
    /// For each watched entry, where another argument holds one like it.
    twins: FxHashMap<usize, (Span, String)>,
    /// The variables that the next call is given.
    variables: Vec<(usize, String)>,
    warnings: Warnings,
    failures: Vec<Problem>,
}

/// Reads values one after another from a note's words.
struct WordReader<'r, 'a> {
    words: &'r [Word],
    store: &'r mut Store<'a>,
}

impl WordReader<'_, '_> {
    fn next(&mut self, ty: &Type) -> Value {
        let (own, rest) = self.words.split_at(self.store.layout.width(ty));
        self.words = rest;
        self.store
            .decode_within_limits(own, ty)
            .unwrap_or_else(|_| Value::text("(too large to show)"))
    }
}

impl Tracer {
    pub fn new(answers: Answers) -> Self {
        Self {
            answers,
            ..Self::default()
        }
    }

    pub fn finish(&mut self) -> (Trace, Vec<Problem>) {
        while !self.open.is_empty() {
            self.close();
        }
        let mut problems = std::mem::take(&mut self.warnings.0);
        problems.append(&mut self.failures);
        (std::mem::take(&mut self.trace), problems)
    }

    /// Makes an event, unless the trace has been cut.
    fn make(&mut self, event: impl FnOnce() -> Option<Event>) -> Option<Event> {
        if self.whens > 0 {
            return None;
        }
        self.trace.is_cut |= self.events >= MOST_EVENTS || self.parts >= MOST_PARTS;
        self.events += 1;
        (!self.trace.is_cut).then(event).flatten()
    }

    fn add(&mut self, event: impl FnOnce() -> Option<Event>) {
        self.make(event)
            .into_iter()
            .for_each(|event| self.attach(event));
    }

    fn begin(&mut self, is_call: bool, event: impl FnOnce() -> Option<Event>) {
        let event = self.make(event);
        self.open.push(Open {
            event,
            is_call,
            told: self.trace.told.len(),
            settable: Vec::new(),
        });
    }

    fn close(&mut self) {
        self.open
            .pop()
            .and_then(|open| open.event)
            .into_iter()
            .for_each(|event| self.attach(event));
    }

    fn innermost(&mut self) -> Option<&mut Event> {
        self.open.last_mut()?.event.as_mut()
    }

    fn attach(&mut self, event: Event) {
        let is_rule = matches!(
            event,
            Event::Fired { .. }
                | Event::Skipped { .. }
                | Event::Question {
                    is_in_when: true,
                    ..
                }
        );
        match self.innermost() {
            Some(Event::Step { rules, .. }) if is_rule => rules.push(event),
            Some(
                Event::Step {
                    working: events, ..
                }
                | Event::Call { events, .. }
                | Event::Fired { events, .. }
                | Event::Lookup { events, .. },
            ) => events.push(event),
            _ => self.trace.events.push(event),
        }
    }
}

impl Listener for Tracer {
    fn note(&mut self, note: &Note, words: &[Word], store: &mut Store<'_>) {
        self.warnings.note(note, words, store);
        self.activities.follow(note, words);
        let work = store.heap.work;
        self.follow(note, WordReader { words, store });
        self.parts += store.heap.work - work;
    }

    fn rolled(&mut self, rolled: impl FnOnce() -> (Dice, Roll)) {
        let mut parts = 0;
        self.add(|| {
            let (dice, roll) = rolled();
            parts = roll.pool.groups.iter().map(|group| group.dice.len()).sum();
            Some(Event::Rolled { dice, roll })
        });
        self.parts += DIE_PARTS * parts;
    }

    fn redrew(&mut self, verb: Verb, faces: &[i64]) {
        self.add(|| {
            (!faces.is_empty()).then(|| Event::Rerolled {
                verb,
                faces: faces.to_vec(),
            })
        });
        self.parts += faces.len();
    }

    fn ask(&mut self, question: Question) -> Result<usize, Fault> {
        let (answer, was_asked) = (self.answers.next(&question)?, self.answers.are_given());
        // Of all that happens in a `when`, only its question is shown.
        let (whens, size) = (std::mem::take(&mut self.whens), question.size());
        self.is_declined = whens > 0 && !question.is_yes(answer);
        let event = self.make(|| {
            Some(Event::Question {
                question: Box::new(question),
                answer,
                was_asked,
                is_in_when: whens > 0,
            })
        });
        if let Some(event) = event {
            self.tell(Told::Question(event.clone()));
            self.attach(event);
        }
        (self.whens, self.parts) = (whens, self.parts + size);
        Ok(answer)
    }

    fn said(&mut self, text: &str) {
        if self.may_say(text.len()) {
            self.say(Worded {
                named: text.into(),
                plain: text.into(),
            });
        }
    }
}

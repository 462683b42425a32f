//! Building a trace from the notes of a run.

use rustc_hash::FxHashMap;

use super::Answers;
use super::inner_summaries;
use super::purpose::Activities;
use super::trace::{Change, Event, Reason, Set, Subject, Told, Trace, Worded};
use crate::base::{Code, Fault, Problem, Span};
use crate::compile::ir::{Note, Store, Word};
use crate::dice::{Dice, Roll, Verb};
use crate::model::{Comparison, Point, RuleId, Rulebook, Type, Value, Var};
use crate::run::eval::{Listener, Question, Warnings};

/// A trace ends after this many events, or parts of the values in them. The run goes on.
const MOST_EVENTS: usize = 20_000;
const MOST_PARTS: usize = 200_000;
/// A die is written out with its face, its natural face and its marks.
const DIE_PARTS: usize = 4;
const MOST_SAID_BYTES: usize = 8 << 20;
/// The bytes that each `say` counts for, besides its text.
const SAYING_OVERHEAD: usize = 24;
const MOST_FAILURES: usize = 100;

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

    fn follow(&mut self, note: &Note, mut read: WordReader<'_, '_>) {
        let (book, first) = (
            read.store.layout.book,
            read.words.first().copied().unwrap_or(0),
        );
        match note {
            Note::Call(procedure, written) => {
                let variables = std::mem::take(&mut self.variables);
                self.begin(true, || {
                    let parameters = &book[*procedure].signature.parameters;
                    let arguments = written
                        .iter()
                        .map(|&at| (at, read.next(&parameters[at].ty)))
                        .collect();
                    Some(Event::Call {
                        procedure: *procedure,
                        arguments,
                        variables,
                        events: Vec::new(),
                    })
                })
            }
            Note::EndCall => {
                // A `forbid` leaves its handler open.
                while self.open.last().is_some_and(|open| !open.is_call) {
                    self.close();
                }
                self.close();
            }
            Note::Step(step) => self.begin(false, || {
                Some(Event::Step {
                    step: *step,
                    value: None,
                    working: Vec::new(),
                    rules: Vec::new(),
                })
            }),
            Note::EndStep(ty) => {
                if let Some(Event::Step { value, .. }) = self.innermost() {
                    *value = Some(read.next(ty));
                }
                self.close();
            }
            Note::When(_) => (self.whens, self.is_declined) = (self.whens + 1, false),
            Note::EndWhen => self.whens -= 1,
            Note::Summary => self.whens += 1,
            Note::EndSummary => {
                self.whens -= 1;
                self.summarise(Worded::read(&read.store.heap.text(first)).named, false);
            }
            Note::Fire(handler, settable) => {
                self.trace.fired.insert(handler.rule);
                self.begin(false, || {
                    Some(Event::Fired {
                        handler: *handler,
                        rule: read.store.decode_rule(first)?,
                        sets: Vec::new(),
                        events: Vec::new(),
                    })
                });
                read.words = &read.words[1..];
                if let Some(open) = self.open.last_mut().filter(|open| open.event.is_some()) {
                    open.settable = settable
                        .iter()
                        .map(|(var, ty)| (*var, ty.clone(), read.next(ty)))
                        .collect();
                }
            }
            Note::EndFire => self.end_fire(read),
            Note::Skip(handler, reason) => {
                let reason = match reason {
                    Reason::When if self.is_declined => Reason::Declined,
                    other => *other,
                };
                self.add(|| {
                    Some(Event::Skipped {
                        handler: *handler,
                        rule: read.store.decode_rule(first)?,
                        reason,
                    })
                })
            }
            Note::SkipIgnored(handler) => self.add(|| {
                Some(Event::Skipped {
                    handler: *handler,
                    rule: read.store.decode_rule(first)?,
                    reason: Reason::IgnoredBy(RuleId(*read.words.get(1)? as usize - 1)),
                })
            }),
            Note::Ignore(rule) => self.add(|| Some(Event::Ignored(*rule))),
            Note::Lookup(table) => self.begin(false, || {
                Some(Event::Lookup {
                    table: *table,
                    keys: Vec::new(),
                    result: None,
                    events: Vec::new(),
                })
            }),
            Note::EndLookup(table) => {
                if let Some(Event::Lookup { keys, result, .. }) = self.innermost() {
                    *keys = book[*table].keys.iter().map(|ty| read.next(ty)).collect();
                    *result = Some(read.next(&book[*table].result))
                        .filter(|_| book[*table].result != Type::Nothing);
                }
                self.close();
            }
            Note::Change(target, ty) => self.add(|| {
                let (from, to) = (read.next(ty), read.next(ty));
                (from != to).then_some(Event::Changed {
                    target: *target,
                    from,
                    to,
                })
            }),
            Note::Say => {
                if self.may_say(read.store.heap.text_length(first)) {
                    self.say(Worded::read(&read.store.heap.text(first)));
                }
            }
            Note::Stop(span) => self.add(|| Some(Event::Stopped(*span))),
            Note::Forbid => {
                let Worded { named, plain } = Worded::read(&read.store.heap.text(first));
                self.add(|| Some(Event::Forbidden(plain)));
                self.summarise(named, true);
            }
            Note::Expect(span, sides) => self.expect(*span, sides.as_ref(), read),
            Note::Argument(parameter, name) => self.variables.push((*parameter, name.clone())),
            Note::TracedRecord {
                number,
                name,
                subject,
                ty,
            } => self.traced_record(*number, name, *subject, ty, read),
            Note::FreshEntry { number, ty, others } => {
                let entry = read.next(ty);
                // If the first argument to hold it is fresh too, the entry is most likely that one's own.
                let holder = others.iter().find_map(|(span, is_stored, ty)| {
                    let path = path_to_twin(book, &read.next(ty), &entry)?;
                    Some(is_stored.then_some((*span, path)))
                });
                self.twins
                    .extend(holder.flatten().map(|twin| (*number, twin)));
            }
            Note::Warn(_) | Note::Roller | Note::Prompt => {}
        }
    }

    fn end_fire(&mut self, mut read: WordReader<'_, '_>) {
        if let Some(Open {
            event: Some(Event::Fired { handler, sets, .. }),
            settable,
            ..
        }) = self.open.last_mut()
        {
            let replaces = matches!(
                read.store.layout.book.handler(*handler).point,
                Point::InsteadOf(_)
            );
            for (var, ty, from) in settable.drain(..) {
                let to = read.next(&ty);
                sets.extend((replaces || from != to).then(|| Set {
                    var,
                    from: (!replaces).then_some(from),
                    to,
                }));
            }
        }
        self.close();
    }

    /// Counts a text of so many bytes, and cuts the trace if there is no room for it.
    fn may_say(&mut self, bytes: usize) -> bool {
        self.said_bytes = self.said_bytes.saturating_add(bytes + SAYING_OVERHEAD);
        self.trace.is_cut |= self.said_bytes > MOST_SAID_BYTES;
        self.said_bytes <= MOST_SAID_BYTES
    }

    fn say(&mut self, text: Worded) {
        self.tell(Told::Said(text.clone()));
        self.trace.said.push(text.plain.clone());
        self.add(|| Some(Event::Said(text)));
    }

    fn tell(&mut self, told: Told) {
        self.trace.told.push((self.trace.events.len(), told));
    }

    /// Puts the summary of the innermost call in place of those inside it.
    fn summarise(&mut self, text: String, is_forbidden: bool) {
        let call = self.open.iter().rposition(|open| open.is_call);
        let Some(call) = call.filter(|_| self.whens == 0) else {
            return;
        };
        let mut within = self.trace.told.split_off(self.open[call].told);
        let mut inner = Vec::new();
        within.retain_mut(|(_, told)| match told {
            Told::Summary { text, .. } => {
                self.summary_bytes -= text.len() + SAYING_OVERHEAD;
                inner.push(std::mem::take(text));
                false
            }
            _ => true,
        });
        let text = inner_summaries::embed(text, &inner);
        if self.summary_bytes < MOST_SAID_BYTES {
            self.summary_bytes += text.len() + SAYING_OVERHEAD;
            self.tell(Told::Summary {
                text,
                is_forbidden,
                is_whole: call == 0,
            });
        } else {
            self.trace.is_cut = true;
        }
        self.trace.told.append(&mut within);
    }

    fn expect(
        &mut self,
        expectation: Span,
        sides: Option<&(Type, Comparison)>,
        mut read: WordReader<'_, '_>,
    ) {
        let held = read.next(&Type::Flag) == Value::Flag(true);
        self.add(|| Some(Event::Expected { expectation, held }));
        if !held && self.failures.len() < MOST_FAILURES {
            let book = read.store.layout.book;
            let found = sides.map_or("this is false".into(), |(ty, comparison)| {
                let [left, right] = [read.next(ty), read.next(ty)].map(|side| book.show(&side));
                let wanted = match comparison {
                    Comparison::Equal => "",
                    Comparison::NotEqual => "anything but ",
                    Comparison::Less => "less than ",
                    Comparison::LessOrEqual => "at most ",
                    Comparison::Greater => "more than ",
                    Comparison::GreaterOrEqual => "at least ",
                };
                format!("it came to {left}, but {wanted}{right} was expected")
            });
            let help = "work the value out by hand from the rule, then mend whichever is wrong: the rule or the example";
            self.failures.push(
                Problem::error(Code::ExampleFailed, "this is not what happened")
                    .at(expectation, found)
                    .help(help),
            );
        }
    }

    fn traced_record(
        &mut self,
        number: usize,
        name: &str,
        subject: Subject,
        ty: &Type,
        mut read: WordReader<'_, '_>,
    ) {
        let Some(before) = self.traced_records.remove(&number) else {
            self.traced_records.insert(number, read.words.to_vec());
            return;
        };
        let twin = self.twins.remove(&number);
        if before == read.words {
            return;
        }
        if self.trace.changes.len() >= MOST_EVENTS || self.parts >= 10 * MOST_PARTS {
            self.trace.is_cut = true;
            return;
        }
        let (to, from) = (
            read.next(ty),
            WordReader {
                words: &before,
                store: read.store,
            }
            .next(ty),
        );
        let name = match &from {
            Value::Record { name: entry, .. }
                if matches!(subject, Subject::Argument(_)) && !entry.is_empty() =>
            {
                entry
            }
            _ => name,
        };
        self.trace.changes.push(Change {
            name: name.into(),
            from,
            to,
            subject,
            twin,
            is_to_copy: false,
        });
    }
}

/// The path from `whole` to a record inside it that was made from the same entry as `entry`.
fn path_to_twin(book: &Rulebook, whole: &Value, entry: &Value) -> Option<String> {
    let made_from = |value: &Value| match value {
        Value::Record { record, name, .. } if !name.is_empty() => Some((*record, name.clone())),
        _ => None,
    };
    let wanted = made_from(entry)?;
    let mut inner = book
        .records_in(whole)
        .into_iter()
        .filter(|(path, _)| !path.is_empty());
    let (path, _) = inner.find(|(_, record)| made_from(record).as_ref() == Some(&wanted))?;
    Some(book.show_path(&path))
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

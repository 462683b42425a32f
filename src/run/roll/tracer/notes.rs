//! What each note of a run adds to its trace.

use super::{Open, Tracer, WordReader};
use crate::base::{Code, Problem, Span};
use crate::compile::ir::Note;
use crate::model::{Comparison, Point, RuleId, Type, Value};
use crate::run::roll::trace::{Event, Reason, Set, Worded};

const MOST_FAILURES: usize = 100;

impl Tracer {
    pub(super) fn follow(&mut self, note: &Note, mut read: WordReader<'_, '_>) {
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
            Note::FreshEntry { number, ty, others } => self.fresh_entry(*number, ty, others, read),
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
}

//! A run as data, by name: what `roll --json` prints.

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::{TraceWriter, changes};
use crate::dice::Roll;
use crate::model::{HandlerId, Procedure, RuleValue, Value, Var};
use crate::report::question::{self, QuestionData};
use crate::report::value;
use crate::run::roll::Run;
use crate::run::roll::trace::{Change, Event, Set, Subject};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Rolled"))]
pub struct RunData<'a> {
    value: Json,
    dice: &'a [i64],
    seed: Option<u64>,
    answers: &'a [String],
    trace: Vec<EventData<'a>>,
    cut: bool,
    summary: Vec<String>,
    said: &'a [String],
    changes: Vec<ChangeData<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TraceEvent"))]
#[serde(tag = "kind", rename_all = "lowercase")]
enum EventData<'a> {
    Call {
        procedure: &'a str,
        arguments: Map<String, Json>,
        events: Vec<Self>,
    },
    Step {
        step: Option<&'a str>,
        value: Json,
        events: Vec<Self>,
        rules: Vec<Self>,
    },
    Fired {
        #[serde(flatten)]
        rule: RuleData<'a>,
        sets: Vec<SetData<'a>>,
        events: Vec<Self>,
    },
    Skipped {
        #[serde(flatten)]
        rule: RuleData<'a>,
        reason: String,
    },
    Roll {
        dice: String,
        total: i64,
        faces: Vec<FaceData>,
    },
    Reroll {
        verb: &'a str,
        faces: &'a [i64],
    },
    Lookup {
        table: &'a str,
        keys: Vec<Json>,
        value: Json,
        events: Vec<Self>,
    },
    Change {
        target: String,
        from: Json,
        to: Json,
    },
    Question {
        #[serde(flatten)]
        question: QuestionData<'a>,
        answer: String,
        asked: bool,
    },
    Ignore {
        rule: &'a str,
    },
    Say {
        text: &'a str,
    },
    Stop {
        text: String,
    },
    Forbid {
        text: &'a str,
    },
    Expect {
        text: String,
        held: bool,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RuleData<'a> {
    rule: String,
    file: &'a str,
    line: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TraceSet"))]
struct SetData<'a> {
    name: &'a str,
    from: Json,
    to: Json,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Change"))]
struct ChangeData<'a> {
    name: &'a str,
    field: String,
    from: Json,
    to: Json,
    copy: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Face"))]
struct FaceData {
    face: i64,
    natural: i64,
    dropped: bool,
    subtracted: bool,
}

impl<'a> TraceWriter<'a> {
    pub fn data(&self, run: &'a Run, seed: Option<u64>) -> RunData<'a> {
        let changes = run.trace.changes.iter();
        RunData {
            value: self.json(&run.value),
            dice: &run.dice,
            seed,
            answers: &run.answers.taken,
            trace: self.events_data(&run.trace.events, None),
            cut: run.trace.is_cut,
            summary: run.trace.summaries().collect(),
            said: &run.trace.said,
            changes: changes
                .flat_map(|change| self.change_data(change))
                .collect(),
        }
    }

    fn events_data(
        &self,
        events: &'a [Event],
        within: Option<&'a Procedure>,
    ) -> Vec<EventData<'a>> {
        events
            .iter()
            .map(|event| self.event_data(event, within))
            .collect()
    }

    /// One for each field that changed.
    fn change_data(&self, change: &'a Change) -> impl Iterator<Item = ChangeData<'a>> {
        let parts = changes::between(self.book, &change.from, &change.to).into_iter();
        parts.map(|part| ChangeData {
            name: &change.name,
            field: part.path.trim_start_matches('.').to_owned(),
            from: self.json(part.from),
            to: self.json(part.to),
            copy: change.is_to_copy || matches!(change.subject, Subject::Argument(_)),
        })
    }

    fn json<'v>(&self, value: impl Into<Option<&'v Value>>) -> Json {
        value
            .into()
            .map_or(Json::Null, |value| value::json(self.book, value))
    }

    fn event_data(&self, event: &'a Event, within: Option<&'a Procedure>) -> EventData<'a> {
        let inner = |events| self.events_data(events, within);
        match event {
            Event::Call {
                procedure,
                arguments,
                events,
                ..
            } => {
                let procedure = &self.book[*procedure];
                let named = |(at, value): &(usize, Value)| {
                    let parameter = &procedure.signature.parameters[*at];
                    (parameter.about.name.clone(), self.json(value))
                };
                EventData::Call {
                    procedure: &procedure.about.name,
                    arguments: arguments.iter().map(named).collect(),
                    events: self.events_data(events, Some(procedure)),
                }
            }
            Event::Step {
                step,
                value,
                working,
                rules,
            } => EventData::Step {
                step: within.map(|procedure| &*procedure.steps[*step].about.name),
                value: self.json(value),
                events: inner(working),
                rules: inner(rules),
            },
            Event::Fired {
                handler,
                rule,
                sets,
                events,
            } => EventData::Fired {
                rule: self.rule_data(*handler, rule),
                sets: sets
                    .iter()
                    .map(|set| self.set_data(*handler, set))
                    .collect(),
                events: inner(events),
            },
            Event::Skipped {
                handler,
                rule,
                reason,
            } => EventData::Skipped {
                rule: self.rule_data(*handler, rule),
                reason: self.reason(*handler, *reason),
            },
            Event::Rolled { dice, roll } => EventData::Roll {
                dice: dice.to_string(),
                total: roll.total,
                faces: faces_data(roll),
            },
            Event::Rerolled { verb, faces } => EventData::Reroll {
                verb: verb.into(),
                faces,
            },
            Event::Lookup {
                table,
                keys,
                result,
                events,
            } => EventData::Lookup {
                table: &self.book[*table].about.name,
                keys: keys.iter().map(|key| self.json(key)).collect(),
                value: self.json(result),
                events: inner(events),
            },
            Event::Changed { target, from, to } => EventData::Change {
                target: self.quoted(*target),
                from: self.json(from),
                to: self.json(to),
            },
            Event::Question {
                question,
                answer,
                was_asked,
                ..
            } => EventData::Question {
                question: question::data(question),
                answer: question.answer_for(*answer),
                asked: *was_asked,
            },
            Event::Ignored(rule) => EventData::Ignore {
                rule: &self.book[*rule].about.name,
            },
            Event::Said(text) => EventData::Say { text: &text.plain },
            Event::Stopped(statement) => EventData::Stop {
                text: self.quoted(*statement),
            },
            Event::Forbidden(text) => EventData::Forbid { text },
            Event::Expected { expectation, held } => EventData::Expect {
                text: self.quoted(*expectation),
                held: *held,
            },
        }
    }

    fn rule_data(&self, handler: HandlerId, rule: &RuleValue) -> RuleData<'a> {
        let header = self.book.handler(handler).header;
        RuleData {
            rule: self.book.show_rule(rule),
            file: &self.sources.get(header.file).name,
            line: self.sources.position(header).line,
        }
    }

    fn set_data(&self, handler: HandlerId, set: &Set) -> SetData<'a> {
        let handler = self.book.handler(handler);
        let procedure = &self.book[handler.procedure];
        let name = match set.var {
            Var::Parameter(at) => &procedure.signature.parameters[at].about.name,
            Var::Step(at) => &procedure.steps[at].about.name,
            Var::Local(at) => &handler.locals[at].name,
        };
        SetData {
            name,
            from: self.json(&set.from),
            to: self.json(&set.to),
        }
    }
}

fn faces_data(roll: &Roll) -> Vec<FaceData> {
    let dice = roll.pool.groups.iter().flat_map(|group| {
        group.dice.iter().map(|die| FaceData {
            face: die.face,
            natural: die.natural,
            dropped: die.dropped,
            subtracted: group.subtracted,
        })
    });
    dice.collect()
}

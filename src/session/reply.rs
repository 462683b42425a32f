//! What a session answers: typed data, markup for people, and problems.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json};

use super::commands::{Games, OddsAnswer, ShowAnswer, TestAnswer};
use super::forms::{FormCatalogue, Present, RosterTable};
use crate::base::Code;
use crate::dice::Die;
use crate::engine::worth::Worth;
use crate::engine::{Problems, Rolled};
use crate::import::ImportPreview;
use crate::pack::workbench::{MatchUp, Workbench};
use crate::report::{self, Markup};
use crate::run::eval::Question;

#[derive(Default)]
pub struct Reply {
    pub answer: Answer,
    /// Odds can be very long, so their text is not here: [`Reply::markup`] makes it when it is wanted.
    pub(super) text: Markup,
    pub problems: Problems,
    /// Nothing has changed. The front asks for this and sends the request again with it, or else shows the reply.
    pub needs: Option<Needed>,
    /// Of an import, even one that failed.
    pub(super) preview: Option<Box<ImportPreview>>,
    /// Of a run that is told in plain words: its trace.
    pub(super) working: Option<Box<Markup>>,
}

/// A reply's data. It serializes as the fields that `--json` prints.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Answer {
    /// The text says it all.
    #[default]
    Nothing,
    Quit,
    #[serde(serialize_with = "run_data")]
    #[cfg_attr(test, ts(as = "report::trace::data::RunData<'static>"))]
    Rolled(Arc<Rolled>),
    #[cfg_attr(test, ts(as = "report::odds::data::ReportData<'static>"))]
    Odds(OddsAnswer),
    Tested(TestAnswer),
    #[cfg_attr(test, ts(as = "report::show::Contents<'static>"))]
    Shown(ShowAnswer),
    Games(Box<Games>),
    Workbench(Box<Workbench>),
    Worth(Box<Worth>),
    Calls {
        calls: BTreeMap<String, Option<MatchUp>>,
    },
    Variables {
        variables: Map<String, Json>,
        typed: Vec<String>,
    },
    Status {
        tables: Vec<report::view::ViewTable>,
    },
    Catalogue {
        catalogue: FormCatalogue,
    },
    Roster {
        roster: Vec<RosterTable>,
    },
    Inspected {
        present: Present,
    },
    Names {
        unused: Vec<String>,
    },
    Completions {
        /// The end of the line, which each would take the place of.
        word: String,
        completions: Vec<String>,
    },
    Sheet {
        html: String,
    },
    Written {
        file: String,
    },
    Imported {
        text: String,
        names: Vec<String>,
        file: Option<String>,
    },
    NewPack {
        file: String,
        program: String,
    },
}

/// What a run lacked.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Needs"))]
#[serde(untagged)]
pub enum Needed {
    Face(NeededFace),
    #[serde(serialize_with = "question_data")]
    #[cfg_attr(test, ts(as = "report::question::QuestionData<'static>"))]
    Answer(Question),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NeededFace {
    #[serde(serialize_with = "written")]
    #[cfg_attr(test, ts(as = "String"))]
    pub die: Die,
    /// A face rolled for a user who would rather not roll this one.
    pub rolled: i64,
    /// What to ask: `Dask, to hit, 62 or less: d100?`
    pub text: String,
    /// The variable that rolls it, or its item: the first record given to the innermost procedure that has one.
    pub roller: Option<String>,
}

fn run_data<S: Serializer>(rolled: &Arc<Rolled>, serializer: S) -> Result<S::Ok, S::Error> {
    rolled.data().serialize(serializer)
}

fn question_data<S: Serializer>(question: &Question, serializer: S) -> Result<S::Ok, S::Error> {
    report::question::data(question).serialize(serializer)
}

fn written<S: Serializer>(die: &Die, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(die)
}

impl From<Problems> for Reply {
    fn from(problems: Problems) -> Self {
        Self {
            problems,
            ..Self::default()
        }
    }
}

impl From<Markup> for Reply {
    fn from(text: Markup) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl Reply {
    pub(super) fn with(self, answer: Answer) -> Self {
        Self { answer, ..self }
    }

    /// Follows it with another. Test results add up; any other answer gives way to the later one.
    pub fn append(&mut self, more: Reply) {
        self.text += more.text;
        self.problems.append(more.problems);
        match (&mut self.answer, more.answer) {
            (_, Answer::Nothing) => {}
            (Answer::Tested(so_far), Answer::Tested(more)) => so_far.add(more),
            (answer, later) => *answer = later,
        }
    }

    /// Puts what became of edits to the packs' files before the reply's own text and problems.
    pub fn after_edits(self, mut edits: Reply) -> Self {
        edits.problems.append(self.problems);
        Self {
            text: edits.text + self.text,
            problems: edits.problems,
            ..self
        }
    }

    /// Puts the warnings of the packs before the reply's own problems.
    pub fn after_warnings(mut self, warnings: Problems) -> Self {
        let own = std::mem::replace(&mut self.problems, warnings);
        self.problems.append_new(own);
        self
    }

    /// The answer for people, without the problems.
    pub fn markup(&self) -> Cow<'_, Markup> {
        match &self.answer {
            Answer::Odds(odds) => Cow::Owned(self.text.clone() + odds.markup()),
            _ => Cow::Borrowed(&self.text),
        }
    }

    /// Whether the fault is in the request itself, rather than in the rules or the run.
    pub fn is_wrong_call(&self) -> bool {
        let mut problems = self.problems.iter();
        problems.any(|problem| problem.code() == Code::WrongCall.as_str())
    }

    /// The object that a command prints for `--json`.
    pub fn to_json(&self) -> String {
        self.problems.to_json_after(&self.answer)
    }

    /// As `to_json`, with the text that a person would have seen.
    pub fn to_json_with_text(&self) -> String {
        self.to_json_with(|_| ())
    }

    /// As `to_json_with_text`, with more fields made from that text.
    pub(super) fn to_json_with<T: Serialize>(&self, more: impl FnOnce(&Markup) -> T) -> String {
        #[derive(Serialize)]
        struct Fields<'a, T> {
            #[serde(flatten)]
            answer: &'a Answer,
            #[serde(skip_serializing_if = "Option::is_none")]
            text: Option<&'a str>,
            #[serde(flatten)]
            more: T,
        }
        let markup = self.markup();
        let has_own_text = matches!(self.answer, Answer::Imported { .. });
        self.problems.to_json_after(Fields {
            answer: &self.answer,
            text: (!has_own_text).then(|| markup.as_str()),
            more: more(&markup),
        })
    }
}

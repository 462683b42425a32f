//! One run of a program, explained.

use std::fmt;

use super::{Engine, Prepared, Problems};
use crate::base::{Code, Problem};
use crate::dice::Faces;
use crate::model::Value;
use crate::report::trace::data::RunData;
use crate::report::trace::{Detail, TraceWriter};
use crate::report::{Markup, Tone, USUAL_WIDTH};
use crate::run::roll::{self, Answers, Run};

/// Where the faces of a run's dice come from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// A generator. With the same rules, a seed gives the same run everywhere.
    Seed(u64),
    /// The faces in the order rolled. Too few, too many or an impossible one is an error.
    Faces(Vec<i64>),
}

/// A run: its value, and why it came out so. It displays as the `roll` command prints it.
pub struct Rolled {
    pub(crate) prepared: Prepared,
    pub(crate) run: Run,
    pub(crate) seed: Option<u64>,
}

impl Engine {
    /// Runs a program once.
    pub fn roll(&self, program: &str, draw: Draw) -> Result<Rolled, Problems> {
        let rolled = self.prepare(program)?.without_given()?.roll(draw);
        let problems = rolled.problems();
        if problems.has_errors() {
            return Err(problems);
        }
        Ok(rolled)
    }
}

impl Prepared {
    /// Refuses a condition, which one run could only ignore.
    pub fn without_given(self) -> Result<Self, Problems> {
        let Some(given) = &self.program.given else {
            return Ok(self);
        };
        let problem = Problem::error(
            Code::GivenInRoll,
            "`given` picks among many runs, and a roll is only one",
        )
        .at(given.span, "")
        .help("Leave it out, or ask `odds` or `sim` instead.");
        Err(self.problems([problem]))
    }

    /// A run that fails still has its trace, as far as it got.
    pub fn roll(self, draw: Draw) -> Rolled {
        self.roll_answering(draw, Answers::default())
    }

    pub fn roll_answering(self, draw: Draw, answers: Answers) -> Rolled {
        match draw {
            Draw::Seed(seed) => self.roll_with(Faces::seeded(seed), Some(seed), answers),
            Draw::Faces(faces) => self.roll_with(Faces::given(faces), None, answers),
        }
    }

    pub fn roll_with(self, faces: Faces, seed: Option<u64>, answers: Answers) -> Rolled {
        let mut run = roll::run(self.query(), faces, answers);
        self.mark_copies(&mut run);
        Rolled {
            run,
            prepared: self,
            seed,
        }
    }
}

impl Rolled {
    /// The value, where it is a number or a roll.
    pub fn number(&self) -> Option<i64> {
        let value = self.run.value.as_ref()?;
        value.as_number().filter(|_| self.flag().is_none())
    }

    /// The value, where it is true or false.
    pub fn flag(&self) -> Option<bool> {
        match self.run.value {
            Some(Value::Flag(flag)) => Some(flag),
            _ => None,
        }
    }

    /// The value on one line, if the program has one.
    pub fn value(&self) -> Option<String> {
        Some(self.prepared.book().show(self.run.value.as_ref()?))
    }

    /// Every face drawn, in order. As [`Draw::Faces`] they replay the run.
    pub fn dice(&self) -> &[i64] {
        &self.run.dice
    }

    /// The lines that the rules gave with `say`.
    pub fn said(&self) -> &[String] {
        &self.run.trace.said
    }

    /// Warnings about the program and its run.
    pub fn problems(&self) -> Problems {
        self.prepared.problems(self.run.problems.iter().cloned())
    }

    /// The object that `roll --json` prints.
    pub fn to_json(&self) -> String {
        self.problems().to_json_after(self.data())
    }

    pub(crate) fn data(&self) -> RunData<'_> {
        self.writer(USUAL_WIDTH, Detail::Full)
            .data(&self.run, self.seed)
    }

    /// The trace, the value, and the answers and the seed that replay the run.
    pub(crate) fn markup(&self, width: usize, detail: Detail) -> Markup {
        let (mut text, answers) = (self.writer(width, detail).run(&self.run), &self.run.answers);
        if answers.are_given() && !answers.taken.is_empty() {
            text += Tone::Faint.line(&format!("answers {}", answers.taken.join(", ")));
        }
        if let Some(seed) = self.seed {
            text += Tone::Faint.line(&format!("seed {seed}"));
        }
        text
    }

    pub(crate) fn writer(&self, width: usize, detail: Detail) -> TraceWriter<'_> {
        TraceWriter {
            book: self.prepared.book(),
            sources: &self.prepared.sources,
            width,
            detail,
            names_variables: true,
            follows_prompts: false,
            labels: self.prepared.program.labels.as_ref(),
        }
    }
}

impl fmt::Display for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.markup(USUAL_WIDTH, Detail::Usual).as_str())
    }
}

impl fmt::Debug for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

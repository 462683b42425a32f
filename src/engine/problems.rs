//! Problems together with the texts that they point into.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::base::{self, Position, Sources};
use crate::report::problem::ProblemData;
use crate::report::{self, Markup};

/// An error or a warning about the rules, the data or a run.
#[derive(Clone)]
pub struct Problem {
    data: base::Problem,
    sources: Arc<Sources>,
}

impl Problem {
    /// Whether it is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.data.is_error()
    }

    /// What kind of problem it is, such as `table-gap`. Codes are never renamed.
    pub fn code(&self) -> &str {
        self.data.code.as_str()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.data.message
    }

    /// What to try.
    pub fn help(&self) -> Option<&str> {
        self.data.help.as_deref()
    }

    /// The file that it is in, if it has a place.
    pub fn file(&self) -> Option<&str> {
        let label = self.data.labels.first()?;
        Some(&self.sources.get(label.span.file).name)
    }

    /// Its line, counting from 1.
    pub fn line(&self) -> Option<usize> {
        Some(self.position()?.line)
    }

    /// Its column, counting characters from 1.
    pub fn column(&self) -> Option<usize> {
        Some(self.position()?.column)
    }

    fn position(&self) -> Option<Position> {
        Some(self.sources.position(self.data.labels.first()?.span))
    }

    fn markup(&self) -> Markup {
        report::problem::render(&self.data, &self.sources)
    }
}

/// The message, the marked text and what to try.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.markup().as_str())
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Problem {}

/// Errors and warnings, in the order found.
#[derive(Clone, Default)]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub(crate) fn new(
        problems: impl IntoIterator<Item = base::Problem>,
        sources: &Arc<Sources>,
    ) -> Self {
        let with_sources = |data| Problem {
            data,
            sources: sources.clone(),
        };
        Self(problems.into_iter().map(with_sources).collect())
    }

    /// One problem that marks no text.
    pub(crate) fn unplaced(problem: base::Problem) -> Self {
        Self::new([problem], &Arc::default())
    }

    /// Something wrong with what was asked, rather than with the rules. The command line exits with 2 for it.
    pub(crate) fn wrong_call(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::unplaced(base::Problem::error(base::Code::WrongCall, message).help(help))
    }

    /// Without the texts that they point into.
    pub(crate) fn into_plain(self) -> Vec<base::Problem> {
        self.0.into_iter().map(|problem| problem.data).collect()
    }

    pub(crate) fn append(&mut self, more: Problems) {
        self.0.extend(more.0);
    }

    /// As `append`, but without the warnings that mark the very places of one that is here.
    pub(crate) fn append_new(&mut self, mut more: Problems) {
        let key = |problem: &Problem| (problem.data.code, problem.data.labels.clone());
        let placed = self
            .iter()
            .filter(|problem| !problem.data.labels.is_empty());
        let known: FxHashSet<_> = placed.map(key).collect();
        more.0
            .retain(|problem| problem.is_error() || !known.contains(&key(problem)));
        self.append(more);
    }

    /// Leaves out the clashes that have been told, and notes the others.
    pub(crate) fn drop_told_clashes(&mut self, told: &mut FxHashSet<String>) {
        self.0.retain(|problem| {
            problem.data.code != base::Code::Clash || told.insert(problem.message().to_owned())
        });
    }

    /// Each problem in turn.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }

    /// Whether there is neither an error nor a warning.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any is an error.
    pub fn has_errors(&self) -> bool {
        self.iter().any(Problem::is_error)
    }

    /// The list that `--json` prints as `problems`.
    pub fn to_json(&self) -> String {
        to_json(&self.data())
    }

    /// A JSON object of these fields, with the problems as its last.
    pub(crate) fn to_json_after(&self, fields: impl Serialize) -> String {
        #[derive(Serialize)]
        struct Object<'a, T> {
            #[serde(flatten)]
            fields: T,
            problems: Vec<ProblemData<'a>>,
        }
        let problems = self.data();
        to_json(&Object { fields, problems })
    }

    fn data(&self) -> Vec<ProblemData<'_>> {
        self.iter()
            .map(|problem| report::problem::data(&problem.data, &problem.sources))
            .collect()
    }

    pub(crate) fn markup(&self) -> Markup {
        Markup::join(self.iter().map(Problem::markup), "\n")
    }
}

fn to_json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("our data has no map whose keys are not text")
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.markup().as_str())
    }
}

/// As `Display`, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Problems {}

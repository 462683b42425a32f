//! An error or a warning, with the places that it marks.

use super::{Code, Fix, Help, Span, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// Something wrong with the rules, the data or a run, in a homebrewer's words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    /// The first is where the problem is; the others are places that bear on it.
    pub labels: Vec<Label>,
    /// What to try.
    pub help: Option<String>,
    /// The edits that do what the help says.
    pub fixes: Box<[Fix]>,
    /// The procedures and rules that led to a run error, outermost first.
    pub chain: Vec<Label>,
}

/// An error that ends the work at hand. It is boxed to keep a `Result` small.
pub type Fault = Box<Problem>;

impl Problem {
    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            labels: Vec::new(),
            help: None,
            fixes: Box::default(),
            chain: Vec::new(),
        }
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, message)
        }
    }

    /// Marks a place; `text` may be empty.
    pub fn at(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label {
            span,
            text: text.into(),
        });
        self
    }

    /// Says what to try, as a sentence.
    pub fn help(mut self, help: impl Into<Help>) -> Self {
        self.set_help(help);
        self
    }

    pub fn maybe_help(mut self, help: Option<impl Into<Help>>) -> Self {
        help.into_iter().for_each(|help| self.set_help(help));
        self
    }

    /// In place of any earlier help, and of its fixes.
    pub fn set_help(&mut self, help: impl Into<Help>) {
        let Help { mut text, fixes } = help.into();
        if text.ends_with(|last: char| last.is_alphanumeric() || last == '`') {
            text.push('.');
        }
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        (self.help, self.fixes) = (Some(text), fixes.into());
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

pub fn has_errors(problems: &[Problem]) -> bool {
    problems.iter().any(Problem::is_error)
}

/// Cuts the problems after the first `earlier` down to the limit, warnings before errors, and says so.
pub fn keep_first_problems(problems: &mut Vec<Problem>, earlier: usize) {
    if problems.len() - earlier <= limits::PROBLEMS {
        return;
    }
    let mut kept = problems.split_off(earlier);
    kept.sort_by_key(|problem| !problem.is_error());
    let message = format!(
        "there are more problems than the limit of {} that are shown",
        limits::PROBLEMS
    );
    let note = Problem {
        severity: kept[limits::PROBLEMS].severity,
        ..Problem::error(Code::Limit, message).help("Mend these, and check again.")
    };
    kept.truncate(limits::PROBLEMS);
    problems.extend(kept);
    problems.push(note);
}

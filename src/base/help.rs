//! What to try about a problem: a sentence for people, and the edits that do what it says.

use super::wording::did_you_mean;
use super::{Problem, Sources, Span};

pub struct Help {
    pub text: String,
    pub fixes: Vec<Fix>,
}

/// One way to mend a problem, which an editor can offer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    pub title: String,
    place: Place,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Place {
    InPlaceOf(Span),
    /// In place of this name, in what the problem marks first.
    Typed {
        name: String,
        with_quotes: bool,
    },
    /// On a line of its own, above this and its comments.
    LineAbove(Span),
    /// In no text: this field of the request is to be set.
    Request(&'static str),
}

impl<T: Into<String>> From<T> for Help {
    fn from(text: T) -> Self {
        Self {
            text: text.into(),
            fixes: Vec::new(),
        }
    }
}

impl Help {
    pub fn with(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    /// For rule text, where `meant` has its own quotes if it needs any.
    pub fn did_you_mean(typed: &str, meant: &str) -> Self {
        Self::from(did_you_mean(meant)).with([Fix::respell(typed, meant)])
    }

    /// For YAML, Rhai and paths, where any quotes around the name stay.
    pub fn did_you_mean_inside_quotes(typed: &str, meant: &str) -> Self {
        let place = Place::Typed {
            name: typed.into(),
            with_quotes: false,
        };
        let fix = Fix::respell(typed, meant);
        Self::from(did_you_mean(meant)).with([Fix { place, ..fix }])
    }
}

impl Fix {
    pub fn replace(title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            place: Place::InPlaceOf(span),
            text: text.into(),
        }
    }

    pub fn respell(typed: &str, meant: &str) -> Self {
        Self {
            title: format!("Change to `{meant}`"),
            place: Place::Typed {
                name: typed.into(),
                with_quotes: true,
            },
            text: meant.into(),
        }
    }

    pub fn word_before(span: Span, word: &str) -> Self {
        let (end, text) = (span.start, format!("{word} "));
        Self::replace(format!("Add `{word}`"), Span { end, ..span }, text)
    }

    pub fn line_above(span: Span, line: String) -> Self {
        Self {
            title: format!("Add `{line}`"),
            place: Place::LineAbove(span),
            text: line,
        }
    }

    /// `value` is empty for a field that is only on or off.
    pub fn retry_with(field: &'static str, value: &str) -> Self {
        Self {
            title: String::new(),
            place: Place::Request(field),
            text: value.into(),
        }
    }

    pub fn request_field(&self) -> Option<&'static str> {
        match self.place {
            Place::Request(field) => Some(field),
            _ => None,
        }
    }

    /// What to take out, and what to put there. `None` if the problem doesn't mark the name that is to change.
    pub fn edit(&self, problem: &Problem, sources: &Sources) -> Option<(Span, String)> {
        match &self.place {
            Place::Request(_) => None,
            Place::InPlaceOf(span) => Some((*span, self.text.clone())),
            Place::Typed { name, with_quotes } => {
                let marked = problem.labels.first()?.span;
                let quoted = with_quotes.then(|| format!("\"{name}\""));
                let mut spellings = quoted.iter().chain([name]);
                let typed = spellings.find_map(|it| sources.text(marked).match_indices(it).next());
                let (at, typed) = typed?;
                let start = marked.start as usize + at;
                let span = Span::new(marked.file, start..start + typed.len());
                Some((span, self.text.clone()))
            }
            Place::LineAbove(span) => {
                let before = sources.get(span.file).text.get(..span.start as usize)?;
                let (above, indent) = before.rsplit_once('\n').unwrap_or(("", before));
                if !indent.trim().is_empty() {
                    let end = span.start;
                    return Some((Span { end, ..*span }, format!("{}; ", self.text)));
                }
                let comments = above
                    .rsplit('\n')
                    .take_while(|it| it.trim().starts_with('#'));
                let passed = indent.len() + comments.map(|it| it.len() + 1).sum::<usize>();
                let at = before.len() - passed;
                Some((
                    Span::new(span.file, at..at),
                    format!("{indent}{}\n", self.text),
                ))
            }
        }
    }
}

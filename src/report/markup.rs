//! Text whose pieces say what they are. Each front decides how to draw them.

use std::fmt;
use std::ops::{Add, AddAssign, Range};

use serde::{Serialize, Serializer};

use super::style::printable;

/// What a piece of text is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Rule,
    Dice,
    Said,
    Good,
    Bad,
    Error,
    Warning,
}

/// It displays as its bare text, and serializes as its pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "Vec<Piece<'static>>"))]
pub struct Markup {
    text: String,
    /// Where each piece ends, and its tone.
    ends: Vec<(usize, Tone)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Piece<'a> {
    pub tone: Tone,
    pub text: &'a str,
}

impl Tone {
    /// The text in this tone. It stays on one line, and nothing in it can steer a terminal.
    pub fn mark(self, text: &str) -> Markup {
        let mut markup = Markup::default();
        markup.push(self, &printable(text));
        markup
    }

    /// As `mark`, with a line end.
    pub fn line(self, text: &str) -> Markup {
        self.mark(text) + "\n"
    }
}

impl Markup {
    /// A file's contents, which must reach the user unchanged.
    pub fn verbatim(text: String) -> Self {
        let ends = vec![(text.len(), Tone::Plain)];
        Self { text, ends }
    }

    pub fn spaces(count: usize) -> Self {
        Self::verbatim(" ".repeat(count))
    }

    pub fn join(parts: impl IntoIterator<Item = Markup>, separator: &'static str) -> Self {
        let mut joined = Self::default();
        for (at, part) in parts.into_iter().enumerate() {
            joined += if at == 0 { "" } else { separator };
            joined += part;
        }
        joined
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let mut start = 0;
        let pieces = self.ends.iter().map(move |&(end, tone)| {
            let text = &self.text[std::mem::replace(&mut start, end)..end];
            Piece { tone, text }
        });
        pieces.filter(|piece| !piece.text.is_empty())
    }

    /// These bytes of the text, in their tones.
    pub fn slice(&self, bytes: Range<usize>) -> Self {
        let (mut part, mut start) = (Self::default(), bytes.start);
        let first = self.ends.partition_point(|(end, _)| *end <= start);
        for &(end, tone) in &self.ends[first..] {
            if start >= bytes.end {
                break;
            }
            part.push(tone, &self.text[start..end.min(bytes.end)]);
            start = end;
        }
        part
    }

    pub fn trim_end(mut self) -> Self {
        let length = self.text.trim_end().len();
        self.text.truncate(length);
        for (end, _) in &mut self.ends {
            *end = length.min(*end);
        }
        self
    }

    fn push(&mut self, tone: Tone, text: &str) {
        self.text += text;
        match self.ends.last_mut() {
            Some((end, last)) if *last == tone => *end = self.text.len(),
            _ if text.is_empty() => {}
            _ => self.ends.push((self.text.len(), tone)),
        }
    }
}

impl AddAssign for Markup {
    fn add_assign(&mut self, more: Markup) {
        for piece in more.pieces() {
            self.push(piece.tone, piece.text);
        }
    }
}

/// Only our own literals are taken as they are. Users' text goes through [`Tone::mark`].
impl AddAssign<&'static str> for Markup {
    fn add_assign(&mut self, text: &'static str) {
        self.push(Tone::Plain, text);
    }
}

impl<T> Add<T> for Markup
where
    Markup: AddAssign<T>,
{
    type Output = Markup;

    fn add(mut self, more: T) -> Markup {
        self += more;
        self
    }
}

impl Extend<Markup> for Markup {
    fn extend<I: IntoIterator<Item = Markup>>(&mut self, parts: I) {
        parts.into_iter().for_each(|part| *self += part);
    }
}

impl FromIterator<Markup> for Markup {
    fn from_iter<I: IntoIterator<Item = Markup>>(parts: I) -> Self {
        Self::join(parts, "")
    }
}

impl fmt::Display for Markup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Serialize for Markup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.pieces())
    }
}

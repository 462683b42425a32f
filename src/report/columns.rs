//! Setting text in aligned columns, and wrapping it.

use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;

use super::style::width;
use super::{Markup, Tone};

const GAP: usize = 2;
/// How much further in a wrapped line goes on.
const HANG: usize = 2;
/// A clause that is no longer than this is not broken.
const SHORT_CLAUSE: usize = 34;

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub tone: Tone,
    is_left: bool,
}

pub fn left(text: impl Into<String>) -> Cell {
    Cell {
        text: text.into(),
        tone: Tone::Plain,
        is_left: true,
    }
}

pub fn right(text: impl Into<String>) -> Cell {
    Cell {
        is_left: false,
        ..left(text)
    }
}

impl Cell {
    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }
}

/// The width of each column. One of no width takes no gap either.
#[derive(Clone, Default)]
pub struct Columns(Vec<usize>);

impl Columns {
    /// Columns that fit these rows, but are no wider than `widest`.
    pub fn fitting<'a>(rows: impl IntoIterator<Item = &'a Vec<Cell>>, widest: usize) -> Self {
        let mut columns = Self::default();
        for (column, cell) in rows.into_iter().flat_map(|row| row.iter().enumerate()) {
            columns.widen(column, width(&cell.text).min(widest));
        }
        columns
    }

    pub fn widen(&mut self, column: usize, width: usize) {
        self.0.resize(self.0.len().max(column + 1), 0);
        self.0[column] = self.0[column].max(width);
    }

    pub fn width(&self, column: usize) -> usize {
        self.0.get(column).copied().unwrap_or(0)
    }

    /// How far in a column starts.
    pub fn start(&self, column: usize) -> usize {
        let before = self.0.iter().take(column).filter(|&&width| width > 0);
        before.map(|width| width + GAP).sum()
    }

    /// One row, without a line end. A cell that is too wide pushes the rest of its row along.
    pub fn row(&self, indent: usize, cells: &[Cell]) -> Markup {
        let (mut row, mut gap) = (Markup::default(), indent);
        for (column, cell) in cells.iter().enumerate() {
            let spare = self.width(column).saturating_sub(width(&cell.text));
            if !cell.text.is_empty() {
                let (before, after) = if cell.is_left { (0, spare) } else { (spare, 0) };
                row += Markup::spaces(gap + before) + cell.tone.mark(&cell.text);
                gap = after + GAP;
            } else if spare > 0 {
                gap += spare + GAP;
            }
        }
        row
    }
}

/// Lines of at most `room` columns, with a space between each two words. No word is broken.
pub fn wrap<'a>(words: impl IntoIterator<Item = &'a str>, room: usize) -> Vec<String> {
    let spaced: Vec<String> = words.into_iter().map(|word| format!("{word} ")).collect();
    let words: Vec<Word> = spaced.iter().map(|word| Word::from(word)).collect();
    let lines = wrap_first_fit(&words, &[room as f64]).into_iter();
    let joined = |line: &[Word]| Vec::from_iter(line.iter().map(|word| word.word)).join(" ");
    lines.filter(|line| !line.is_empty()).map(joined).collect()
}

/// Breaks each line that is longer than `room` between words, and indents the rest of it. The lines of a frame around
/// quoted text, whose marks must stay in line, are left whole.
pub fn wrap_lines(text: &Markup, room: usize) -> Markup {
    break_lines(text, room, SHORT_CLAUSE.min(room / 2))
}

/// As `wrap_lines`, but it breaks short clauses too.
pub fn fill_lines(text: &Markup, room: usize) -> Markup {
    break_lines(text, room, 0)
}

fn break_lines(text: &Markup, room: usize, short_clause: usize) -> Markup {
    let (mut wrapped, mut start) = (Markup::default(), 0);
    for whole in text.as_str().split_inclusive('\n') {
        let (line, end) = (whole.trim_end(), start + whole.len());
        if width(line) > room && !line.contains(is_box_drawing) {
            let body = line.trim_start_matches(' ');
            let indent = line.len() - body.len();
            let rooms = [indent, indent + HANG].map(|taken| room.saturating_sub(taken) as f64);
            let words = unbroken_parts(body, short_clause);
            let mut at = start + indent;
            let rows = wrap_first_fit(&words, &rooms);
            for row in &rows[..rows.len().saturating_sub(1)] {
                at += row
                    .iter()
                    .map(|it| it.word.len() + it.whitespace.len())
                    .sum::<usize>();
                wrapped += text.slice(start..at).trim_end() + "\n" + Markup::spaces(indent + HANG);
                start = at;
            }
        }
        wrapped += text.slice(start..end);
        start = end;
    }
    wrapped
}

fn is_box_drawing(letter: char) -> bool {
    ('─'..='╿').contains(&letter)
}

/// Words and short clauses, each with the spaces after it.
fn unbroken_parts(line: &str, short_clause: usize) -> Vec<Word<'_>> {
    let mut parts = Vec::new();
    for clause in split_after_spaces(line, |before| before.ends_with([',', ';', '·'])) {
        match width(clause) <= short_clause {
            true => parts.push(clause),
            false => parts.extend(split_after_spaces(clause, |_| true)),
        }
    }
    parts.into_iter().map(Word::from).collect()
}

/// Splits where a run of spaces ends, if the text before those spaces passes.
fn split_after_spaces(text: &str, passes: impl Fn(&str) -> bool) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (space, _) in text.match_indices(' ') {
        let next = text[space + 1..].chars().next();
        if next.is_some_and(|next| next != ' ') && passes(text[start..space].trim_end()) {
            parts.push(&text[start..=space]);
            start = space + 1;
        }
    }
    parts.push(&text[start..]);
    parts
}

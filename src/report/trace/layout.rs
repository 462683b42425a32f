//! Lines of a label, a value and a note, set in columns.

use crate::report::style::width;
use crate::report::{Style, Tone};

/// A longer label or value pushes its own line along, and not its whole column.
const WIDEST_LABEL: usize = 28;
const WIDEST_VALUE: usize = 16;

/// Where a line stands: how far in, and which lines it shares its columns with.
#[derive(Clone, Copy)]
pub struct Place {
    pub depth: usize,
    columns: Option<usize>,
}

impl Place {
    /// At the same depth, in no column.
    pub fn alone(self) -> Self {
        Self {
            columns: None,
            ..self
        }
    }
}

pub struct Line {
    label: (Tone, String),
    value: (Tone, String),
    note: String,
    origin: String,
}

impl Line {
    pub fn new(tone: Tone, label: impl Into<String>) -> Self {
        Self {
            label: (tone, label.into()),
            value: (Tone::Plain, String::new()),
            note: String::new(),
            origin: String::new(),
        }
    }

    pub fn value(self, tone: Tone, value: impl Into<String>) -> Self {
        let value = (tone, value.into());
        Self { value, ..self }
    }

    /// The dice behind the value.
    pub fn note(self, note: String) -> Self {
        Self { note, ..self }
    }

    /// A file and line.
    pub fn origin(self, origin: String) -> Self {
        Self { origin, ..self }
    }
}

#[derive(Default)]
pub struct Lines {
    lines: Vec<(Place, Line)>,
    /// Of the label and the value, for each set of columns.
    widths: Vec<(usize, usize)>,
}

impl Lines {
    /// A new set of columns.
    pub fn place(&mut self, depth: usize) -> Place {
        self.widths.push((0, 0));
        let columns = Some(self.widths.len() - 1);
        Place { depth, columns }
    }

    pub fn push(&mut self, place: Place, line: Line) {
        if let Some(columns) = place.columns {
            let fitting = |text, widest| Some(width(text)).filter(|&width| width <= widest);
            let (label, value) = &mut self.widths[columns];
            *label = fitting(&line.label.1, WIDEST_LABEL)
                .unwrap_or(0)
                .max(*label);
            *value = fitting(&line.value.1, WIDEST_VALUE)
                .unwrap_or(0)
                .max(*value);
        }
        self.lines.push((place, line));
    }

    pub fn draw(&self, style: Style) -> String {
        let mut text = String::new();
        for (place, line) in &self.lines {
            let (label, value) = place.columns.map_or((0, 0), |at| self.widths[at]);
            let cells = [
                (line.label.0, &line.label.1, label),
                (line.value.0, &line.value.1, value),
                (Tone::Dice, &line.note, 0),
                (Tone::Faint, &line.origin, 0),
            ];
            let mut gap = 2 * place.depth;
            for (tone, cell, column) in cells {
                if !cell.is_empty() {
                    text.extend(std::iter::repeat_n(' ', gap));
                    text += &style.paint(tone, cell);
                    gap = column.saturating_sub(width(cell)) + 2;
                } else if column > 0 {
                    gap += column + 2;
                }
            }
            text.push('\n');
        }
        text
    }
}

//! Text in aligned columns.

use crate::report::style::width;
use crate::report::{Style, Tone};

/// A cell wider than this runs on, rather than push every row apart.
const WIDEST: usize = 90;

#[derive(Clone)]
pub struct Cell {
    text: String,
    tone: Tone,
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

/// Headings, then rows. A column that is empty in every row is left out.
pub fn draw(headings: Vec<Vec<Cell>>, rows: Vec<Vec<Cell>>, style: Style) -> String {
    let mut widths = vec![
        0;
        headings
            .iter()
            .chain(&rows)
            .map(Vec::len)
            .max()
            .unwrap_or(0)
    ];
    let mut is_used = vec![false; widths.len()];
    for (line, cells) in headings.iter().chain(&rows).enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            widths[column] = widths[column].max(width(&cell.text).min(WIDEST));
            is_used[column] |= line >= headings.len() && !cell.text.is_empty();
        }
    }
    let faint = |cells: Vec<Cell>| {
        cells
            .into_iter()
            .map(|cell| cell.toned(Tone::Faint))
            .collect()
    };
    let mut text = String::new();
    for cells in headings.into_iter().map(faint).chain(rows) {
        let mut line = String::new();
        for (column, cell) in cells
            .iter()
            .enumerate()
            .filter(|(column, _)| is_used[*column])
        {
            let padding = " ".repeat(widths[column].saturating_sub(width(&cell.text)));
            let painted = style.paint(cell.tone, &cell.text);
            line += &match cell.is_left {
                true => format!("{painted}{padding}  "),
                false => format!("{padding}{painted}  "),
            };
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

//! Indented, wrapped and aligned lines for a terminal.

use crate::report::style::width;
use crate::report::{Style, Tone};

/// One long cell doesn't push a whole column out beyond this.
const WIDEST_COLUMN: usize = 36;
const NARROWEST_TEXT: usize = 30;

pub type Cell = (Tone, String);

pub struct Page {
    style: Style,
    pub text: String,
}

impl Page {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            text: String::new(),
        }
    }

    /// The pieces, with a space between each two.
    pub fn line(&mut self, indent: usize, pieces: &[(Tone, &str)]) {
        let pieces = pieces.iter().filter(|(_, text)| !text.is_empty());
        let painted: Vec<String> = pieces
            .map(|(tone, text)| self.style.paint(*tone, text))
            .collect();
        self.push(&format!("{:indent$}{}", "", painted.join(" ")));
    }

    pub fn gap(&mut self) {
        self.text.push('\n');
    }

    pub fn heading(&mut self, title: &str) {
        self.gap();
        self.line(0, &[(Tone::Strong, title)]);
    }

    pub fn paragraph(&mut self, indent: usize, tone: Tone, text: &str) {
        for (at, paragraph) in text.split("\n\n").enumerate() {
            if at > 0 {
                self.gap();
            }
            for line in self.wrap(indent, paragraph.split_whitespace()) {
                self.line(indent, &[(tone, &line)]);
            }
        }
    }

    /// Names with commas between them, each kept on one line.
    pub fn names(&mut self, names: &[&str]) {
        let last = names.len().saturating_sub(1);
        let names: Vec<String> = names
            .iter()
            .enumerate()
            .map(|(at, name)| format!("{name}{}", if at < last { "," } else { "" }))
            .collect();
        for line in self.wrap(2, names.iter().map(String::as_str)) {
            self.line(2, &[(Tone::Plain, &line)]);
        }
    }

    /// Aligned columns, of which the last is wrapped. Columns that are empty throughout are left out.
    pub fn columns(&mut self, indent: usize, rows: &[Vec<Cell>]) {
        let count = rows.iter().map(Vec::len).max().unwrap_or(0);
        let widest = |column: usize| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .map(|cell| width(&cell.1).min(WIDEST_COLUMN))
                .max()
        };
        let widths: Vec<usize> = (0..count)
            .map(|column| widest(column).unwrap_or(0))
            .collect();
        for row in rows {
            let Some(((tone, last), leading)) = row.split_last() else {
                continue;
            };
            let (mut line, mut used, mut edge) = (" ".repeat(indent), indent, indent);
            for ((tone, text), room) in leading.iter().zip(&widths).filter(|(_, room)| **room > 0) {
                edge += room + 2;
                let padding = edge.saturating_sub(used + width(text)).max(2);
                line = format!("{line}{}{:padding$}", self.style.paint(*tone, text), "");
                used += width(text) + padding;
            }
            if used > edge && !last.is_empty() {
                self.push(&line);
                line = " ".repeat(edge);
            }
            let mut wrapped = self.wrap(edge, last.split_whitespace()).into_iter();
            self.push(&format!(
                "{line}{}",
                self.style.paint(*tone, &wrapped.next().unwrap_or_default())
            ));
            wrapped.for_each(|rest| self.line(edge, &[(*tone, &rest)]));
        }
    }

    fn wrap<'a>(&self, indent: usize, words: impl Iterator<Item = &'a str>) -> Vec<String> {
        let room = self.style.width.saturating_sub(indent).max(NARROWEST_TEXT);
        let mut lines: Vec<String> = Vec::new();
        for word in words {
            match lines
                .last_mut()
                .filter(|line| width(line) + 1 + width(word) <= room)
            {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.into()),
            }
        }
        lines
    }

    fn push(&mut self, line: &str) {
        self.text.extend([line.trim_end(), "\n"]);
    }
}

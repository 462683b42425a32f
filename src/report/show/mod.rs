//! What the packs hold: first as data, which is also the JSON, then as text.

mod contents;
mod describe;
mod layout;
mod table;
mod text;
mod things;
mod view;

use crate::base::{Sources, Span};
use crate::model::Rulebook;

pub use table::{RowView, TableView, Wording, percent};
pub use text::{contents_text, view_text};
pub use things::Thing;
pub use view::{Attached, View};
#[cfg(test)]
pub use {
    contents::Contents,
    view::{Shown, Slot},
};

/// A rulebook with the texts that it was read from.
#[derive(Clone, Copy)]
pub struct Catalogue<'a> {
    pub book: &'a Rulebook,
    pub sources: &'a Sources,
}

impl Catalogue<'_> {
    /// Rule text on one line.
    pub fn quote(self, span: Span) -> String {
        let lines = self.sources.text(span).lines().map(str::trim);
        lines
            .filter(|line| !line.starts_with('#'))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

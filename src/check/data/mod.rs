//! Entries from YAML.

use super::Names;
use crate::diag::{Problem, Sources};
use crate::model::Rulebook;
use crate::pack::Layer;

/// The entries that have their names, and wait for their values.
#[derive(Default)]
pub struct Entries<'a> {
    layers: Vec<&'a Layer>,
}

impl<'a> Entries<'a> {
    /// Names one layer's entries. Its records and rules have their names by now, but no fields, members or ratings.
    pub fn declare(
        &mut self,
        pack: usize,
        layer: &'a Layer,
        book: &mut Rulebook,
        names: &mut Names,
        sources: &Sources,
        problems: &mut Vec<Problem>,
    ) {
    }

    /// Writes each entry's definition. Every type is known by now, and every `let` has its definition.
    pub fn define(
        self,
        book: &mut Rulebook,
        names: &Names,
        sources: &Sources,
        problems: &mut Vec<Problem>,
    ) {
    }
}

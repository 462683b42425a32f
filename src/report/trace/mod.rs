//! A run's trace, for a player and for a script.

pub mod json;

use crate::diag::Sources;
use crate::model::Rulebook;
use crate::report::Style;
use crate::roll::Run;

#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub book: &'a Rulebook,
    pub sources: &'a Sources,
    pub style: Style,
    pub why: bool,
}

impl Page<'_> {
    pub fn run(&self, run: &Run) -> String {
        todo!()
    }
}

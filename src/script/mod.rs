//! The guarded bridge to Rhai.

use std::sync::Arc;

use crate::diag::{FileId, Problem, Sources, Span};
use crate::dice::Faces;
use crate::model::{Rulebook, Type, Value};
use crate::query::Cancel;

/// The functions of every `.rhai` file. Holds only what threads can share; each compiles its own copy on first use.
#[derive(Clone, Debug, Default)]
pub struct Library {}

/// A name that a block could use.
#[derive(Clone, Debug)]
pub struct InScope {
    pub ty: Type,
    pub access: Access,
}

/// What a statement in the block's place may do to a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Change the record, or the records of the list, but not replace the list.
    Change,
    Set,
}

/// A name that a block does use.
#[derive(Clone, Debug)]
pub struct Binding {
    pub name: String,
    pub ty: Type,
    pub access: Access,
    /// Of a record, the only fields that the block can reach; `None` for all. The others arrive empty.
    pub fields: Option<Vec<usize>>,
    /// Whether the block could change it, judged from its text.
    pub is_written: bool,
}

/// A checked `rhai { }` block.
#[derive(Clone, Debug)]
pub struct Script {
    pub bindings: Vec<Binding>,
    /// Whether it, or a function that it calls, could roll dice.
    pub rolls: bool,
    pub says: bool,
    pub span: Span,
}

/// What a block can reach besides its bindings.
pub struct Host<'a> {
    pub book: &'a Rulebook,
    pub faces: &'a mut Faces,
    pub said: &'a mut Vec<String>,
    /// Each roll that the block made, for the trace.
    pub rolled: &'a mut Vec<(crate::dice::Dice, crate::dice::Roll)>,
    pub cancel: &'a Cancel,
}

impl Library {
    /// Adds one pack's files; its functions shadow those of earlier packs, for it and later packs.
    pub fn add(
        &mut self,
        pack: usize,
        files: &[FileId],
        sources: &Sources,
        problems: &mut Vec<Problem>,
    ) {
    }
}

impl Script {
    /// Needs the book's scripts, and the fields of its records.
    pub fn check(
        book: &Rulebook,
        pack: usize,
        code: &str,
        span: Span,
        scope: &mut dyn FnMut(&str) -> Option<InScope>,
        problems: &mut Vec<Problem>,
    ) -> Option<Script> {
        todo!()
    }

    /// Runs the block on one value for each binding, and returns how many operations it took.
    /// `same_as[i]` is an earlier binding that is the very same record as binding `i`.
    pub fn run(
        &self,
        values: &mut [Value],
        same_as: &[Option<usize>],
        host: Host<'_>,
    ) -> Result<u64, Box<Problem>> {
        todo!()
    }
}

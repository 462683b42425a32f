//! What each piece of code reads and changes, as plain data. `audit::effects` works it out.

mod access;
mod fingerprint;
mod path;

use std::sync::OnceLock;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use self::access::{Access, AccessKind};
pub use self::fingerprint::Fingerprint;
pub use self::path::{PathStep, VarPath};
use super::{Callable, ProcedureId};
use crate::base::Span;

#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// Those of each callable's bodies, worked out when first needed.
    pub summaries: FxHashMap<Callable, OnceLock<Summaries>>,
    /// By rule, then by handler. Each is worked out when it is first needed.
    pub handlers: Vec<Vec<OnceLock<Footprint>>>,
    /// The steps that are read, but never for the order of their items. Worked out when first needed.
    pub summarised_steps: OnceLock<FxHashSet<(ProcedureId, usize)>>,
}

pub type Summaries = FxHashMap<Option<usize>, Summary>;

/// The effects of a call that its caller could notice.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub accesses: IndexSet<Access, FxBuildHasher>,
    /// What a function changes in its own copies of the arguments.
    pub on_copies: FxHashSet<Access>,
    pub rolls: bool,
    pub says: bool,
    pub asks: bool,
}

/// A function, table or procedure. With a parameter's position, it is only those handlers of the procedure that
/// cannot fire unless the call gives that parameter.
pub type Body = (Callable, Option<usize>);

/// What some code reads, changes and calls. Each comes with the first place in the text that does it.
#[derive(Clone, Debug, Default)]
pub struct Footprint {
    pub accesses: IndexMap<Access, Span, FxBuildHasher>,
    pub calls: IndexMap<CallSite, Span, FxBuildHasher>,
    /// How many calls of procedures are written, alike or not.
    pub procedure_calls: usize,
    pub rolls: Option<Span>,
    pub says: Option<Span>,
    pub asks: Option<Span>,
    pub forbids: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CallSite {
    pub callee: Callable,
    /// The parameters that it doesn't leave to their defaults, but for lists of rules that have no handlers.
    pub given: Vec<usize>,
    /// By the position of the parameter.
    pub arguments: Vec<(usize, Alias)>,
}

/// Says that a value is a part of a variable, or a copy of one. Making an alias reads nothing: only the parts of it
/// that are used later count as read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Alias {
    pub place: VarPath,
    /// How many lists have been written around it: `[a, b]`.
    pub wraps: usize,
    /// Whether changing the value changes the place.
    pub is_itself: bool,
}

impl Alias {
    /// The alias for a part of the value. `None` for the length of a list that was written around it.
    pub fn part(mut self, part: PathStep) -> Option<Self> {
        match (self.wraps, part) {
            (0, _) => self.place.push(part),
            (_, PathStep::Length) => return None,
            _ => self.wraps -= 1,
        }
        Some(self)
    }

    /// Translates a callee's access to its parameter into an access by the caller that passed this value.
    pub fn carry(&self, access: &Access) -> Option<Access> {
        let alias = access
            .place
            .path
            .iter()
            .try_fold(self.clone(), |alias, part| alias.part(*part))?;
        (alias.is_itself || access.kind.is_read()).then_some(Access {
            place: alias.place,
            ..*access
        })
    }
}

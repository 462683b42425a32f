//! Checks and runs the Rhai in packs, within limits on time and memory.

mod cheap_uses;
mod check;
mod engine;
mod errors;
mod guard;
mod home;
mod hook;
mod host;
mod into_rhai;
mod library;
mod mentions;
mod names;
mod out_of_rhai;
mod pasted;
mod paths;
mod replacements;
mod rolls;
mod rule_names;
mod run;
mod sure_sets;
mod text;
mod this_in_loops;
mod twins;

use std::sync::atomic::{AtomicU64, Ordering};

use crate::base::Monitor;
use crate::dice::Faces;
pub use crate::model::script::{Access, Binding, Script};
use crate::model::script::{Library, Use};
use crate::model::{Rulebook, Type};

pub use home::Home;
pub use hook::call_hook;
pub use names::{Word, names};
use text::Text;

/// A name that a block could use.
#[derive(Clone, Debug)]
pub struct InScope {
    pub ty: Type,
    pub access: Access,
}

/// What a block can reach besides its bindings.
pub struct Host<'a> {
    pub book: &'a Rulebook,
    pub faces: &'a mut Faces,
    pub said: &'a mut Vec<String>,
    /// Each roll that the block made, for the trace.
    pub rolled: &'a mut Vec<(crate::dice::Dice, crate::dice::Roll)>,
    pub monitor: &'a Monitor,
}

fn fresh_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

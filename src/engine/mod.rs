//! Loading packs and running programs on them: the stages joined up, and the library's `Engine`.

pub(crate) mod analysis;
mod blame;
mod calls;
mod comparison;
mod copies;
mod estimate;
pub(crate) mod examples;
mod import;
pub(crate) mod literal;
mod load;
mod odds;
mod play;
mod prepare;
mod problems;
mod roll;
mod sim;
mod starter;
mod sweep;
pub(crate) mod typed;
pub(crate) mod variables;
mod workbench;
pub(crate) mod worth;

use std::sync::Arc;

use crate::base::{Monitor, Sources};
use crate::check::Names;
use crate::model::{Rulebook, Type, Value};
use crate::report::show::Catalogue;

pub(crate) use comparison::Comparison;
pub(crate) use examples::snapshot_format;
pub(crate) use load::Input;
pub use load::Loader;
pub use odds::Odds;
pub(crate) use prepare::Prepared;
pub use problems::{Problem, Problems};
pub use roll::{Draw, Rolled};
pub(crate) use sim::Sampling;
pub(crate) use sweep::Sweep;

/// Checked rules, ready to run programs. Clones are cheap, and threads can share one.
#[derive(Clone)]
pub struct Engine {
    pub(crate) rules: Arc<Rules>,
    /// Names that every program can read: the REPL's variables, or a swept name.
    pub(crate) variables: variables::Variables,
    pub(crate) monitor: Monitor,
}

/// What the checker made of some packs.
pub(crate) struct Rules {
    pub(crate) input: load::Input,
    pub(crate) book: Rulebook,
    pub(crate) names: Names,
    pub(crate) warnings: Vec<crate::base::Problem>,
}

impl Engine {
    /// Starts with no pack, which is enough for plain dice and expressions.
    pub fn loader() -> Loader {
        Loader::default()
    }

    /// What is doubtful in the loaded packs.
    pub fn warnings(&self) -> Problems {
        Problems::new(self.rules.warnings.clone(), self.sources())
    }

    pub(crate) fn book(&self) -> &Rulebook {
        &self.rules.book
    }

    pub(crate) fn sources(&self) -> &Arc<Sources> {
        &self.rules.input.sources
    }

    pub(crate) fn catalogue(&self) -> Catalogue<'_> {
        Catalogue {
            book: self.book(),
            sources: self.sources(),
        }
    }

    /// The same rules, with one more name that programs can read.
    pub(crate) fn with_variable(mut self, name: &str, ty: Type, value: Value) -> Self {
        self.variables.set(name, ty, value);
        self
    }

    /// The same rules, whose runs end early when `monitor` says so.
    pub(crate) fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let packs: Vec<&str> = self.book().packs.iter().map(|pack| &*pack.name).collect();
        f.debug_struct("Engine").field("packs", &packs).finish()
    }
}

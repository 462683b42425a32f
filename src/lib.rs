//! A language for the rules of tabletop games.
#![allow(dead_code, unused_variables, unused_imports)]

mod audit;
mod check;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods)]
mod cli;
mod counted;
mod diag;
mod dice;
mod engine;
mod eval;
mod import;
mod ir;
mod lower;
mod model;
mod odds;
mod opt;
mod pack;
mod query;
mod report;
mod roll;
mod script;
mod sim;
mod syntax;

mod limits;

#[cfg(feature = "cli")]
pub use cli::Disk;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use engine::{Draw, Engine, Loader, Odds, Problem, Problems, Rolled};
pub use pack::{FoundPack, MemoryPacks, PackFile, PackSource};

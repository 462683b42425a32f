//! A language for the rules of tabletop games: explained rolls, exact odds and fast simulation from one text.
//!
//! ```
//! use houserule::{Draw, Engine, MemoryPacks};
//!
//! let files = MemoryPacks::new().with("game.rules", "procedure attempt() { step total = roll 2d6 }");
//! let engine = Engine::loader().pack("game.rules").load_from(&files)?;
//!
//! let rolled = engine.roll("attempt().total", Draw::Faces(vec![3, 5]))?;
//! assert_eq!(rolled.number(), Some(8));
//! assert_eq!(engine.odds("attempt().total")?.outcomes().count(), 11);
//! # Ok::<(), houserule::Problems>(())
//! ```

// Parts of the core serve only the command line. The full build finds what is really unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod audit;
mod base;
mod check;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods)]
mod cli;
mod compile;
mod dice;
mod engine;
mod ide;
mod import;
mod model;
mod pack;
mod report;
mod run;
mod script;
mod session;
mod syntax;

#[cfg(feature = "cli")]
pub use cli::Disk;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use engine::{Draw, Engine, Loader, Odds, Problem, Problems, Rolled};
pub use ide::lsp::LanguageServer;
pub use pack::{FoundPack, MemoryPacks, PackFile, PackSource};
pub use session::JsonSession as Session;

impl Session {
    /// A session with no pack and no files. Every seed that it picks follows from `seed`.
    pub fn new(seed: u64) -> Self {
        Self::with_completer(seed, Engine::complete)
    }
}

/// Runs the manual's Rust with the tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Embedding;

//! The commands and their options, as clap reads them.

mod files;
mod order;
mod packs;
mod programs;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::{completions, lsp};
use files::{Import, New, Sheet};
pub use packs::Packs;
use packs::{PackArgs, Test};
use programs::{Odds, Roll, Sim};

/// Explained rolls, exact odds and fast simulation from the rules of a tabletop game.
///
/// With no command, it starts the REPL.
#[derive(Parser)]
#[command(name = "houserule", version)]
pub struct Call {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub packs: Packs,
    /// Print one JSON object, on failure too
    #[arg(long, global = true, display_order = 102)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a program once and explain it
    Roll(Roll),
    /// Work out the exact odds of a program, or compare several
    Odds(Odds),
    /// Run a program many times, for odds with confidence intervals
    Sim(Sim),
    /// Report every problem in a pack
    Check(PackArgs),
    /// Run a pack's examples and compare their traces with its snapshots
    Test(Test),
    /// Turn a list of entries into YAML, or a roll table into rule text
    Import(Import),
    /// List what the packs hold, or show one thing in full
    Show(Show),
    /// Write the rules as a printable reference sheet, in HTML
    Sheet(Sheet),
    /// Make a homebrew pack to start from
    New(New),
    /// Type rules and rolls line by line; this is what no command does
    Repl(Repl),
    /// Serve an editor: problems, completion and colours as you type
    Lsp(lsp::Args),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
}

#[derive(clap::Args)]
pub struct Show {
    /// A procedure, rule, table, entry or the like, in any case and spacing; KIND.NAME picks one of two
    #[arg(value_name = "NAME")]
    pub words: Vec<String>,
}

#[derive(clap::Args)]
pub struct Repl {
    /// Start from this seed, so that the same lines give the same rolls
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Go on from the recovery copy of the latest session, however that ended
    #[arg(long, conflicts_with = "load")]
    pub resume: bool,
    /// Open a session that `:save` wrote
    #[arg(long, value_name = "FILE")]
    pub load: Option<String>,
}

pub fn parse(words: impl IntoIterator<Item = OsString>) -> Result<Call, clap::Error> {
    let root = Call::command();
    let words = order::arrange(&root, words);
    Call::from_arg_matches(&root.try_get_matches_from(words).map_err(order::with_tip)?)
}

//! Requests in, replies out: all that a command or a line of the REPL can do.
//!
//! A front turns what the user did into a [`Request`], and draws the [`Reply`]. Files and threads come from its
//! [`Platform`].

mod answer_source;
mod commands;
mod dice_source;
mod dispatch;
mod example;
mod files;
mod forms;
mod json;
mod keep;
pub mod line;
mod reload;
mod reply;
pub mod request;
mod run;
mod save;
mod status;
#[cfg(test)]
mod typescript;
mod undo;
mod vars;

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::base::{Clock, Code, Problem};
use crate::engine::{Engine, Input, Loader, Problems, Rolled};
use crate::report::{Markup, Tone, USUAL_WIDTH};
pub use answer_source::parse_answers;
pub use dice_source::parse_faces;
use dice_source::{DiceSource, Seeds};
pub use files::watch::Watch;
pub use files::{Entry, Platform, cannot_write};
pub use json::JsonSession;
pub use line::Command;
pub use reply::{Answer, Needed, NeededFace, Reply};
pub use request::Request;

pub struct Session {
    platform: Box<dyn Platform>,
    state: State,
    earlier: VecDeque<undo::UndoStep>,
    /// How many times the state has changed.
    changes: u64,
    /// Tells whether the loaded packs' files have been edited.
    watch: Watch,
    /// The same for each pack of the latest `check` or `test`, with what was read of it.
    checked: Vec<(Watch, Input)>,
    /// An edit that could not be taken in, because it has errors or doesn't fit the typed declarations.
    refused: Option<Arc<Input>>,
    /// The file last saved or loaded.
    file: Option<String>,
    saves: save::KnownSaves,
    seeds: Seeds,
    /// After `:ask on`.
    asks_questions: bool,
    /// After `:brief on`.
    is_brief: bool,
    /// Whether a person types the lines, and so has seen each prompt.
    pub is_at_terminal: bool,
    /// The messages of the clashes that runs have warned of there.
    told_clashes: FxHashSet<String>,
    /// How many columns a reply's text should fit into.
    pub width: usize,
    /// Without one, `or_sim` gives up only at a limit, and makes a fixed number of runs.
    pub clock: Option<Clock>,
    completer: Completer,
}

/// Gives where a line's last word starts, and what it could become. That is the work of `ide`, which builds on this module.
pub type Completer = fn(&Engine, &str) -> (usize, Vec<String>);

/// All that `:undo` takes back.
#[derive(Clone)]
struct State {
    loader: Loader,
    /// The packs that the engine was built from, without what was typed.
    packs: Arc<Input>,
    engine: Engine,
    dice: DiceSource,
    /// The latest programs that rolled or changed anything.
    runs: VecDeque<Arc<Rolled>>,
}

impl Session {
    /// A session with no pack. Every seed that it picks follows from `seed`.
    pub fn new(platform: Box<dyn Platform>, seed: u64) -> Self {
        let mut seeds = Seeds::new(seed);
        let engine = Input::default().check();
        let state = State {
            loader: Loader::default(),
            packs: Arc::default(),
            engine: engine.expect("where there are no rules, none is wrong"),
            dice: DiceSource::new(seeds.fresh()),
            runs: VecDeque::new(),
        };
        Self {
            platform,
            state,
            earlier: VecDeque::new(),
            watch: Watch::default(),
            checked: Vec::new(),
            refused: None,
            file: None,
            saves: Default::default(),
            changes: 0,
            seeds,
            asks_questions: false,
            is_brief: false,
            is_at_terminal: false,
            told_clashes: FxHashSet::default(),
            width: USUAL_WIDTH,
            clock: None,
            completer: |_, text| (text.len(), Vec::new()),
        }
    }

    /// The rules, with what was typed and the variables.
    pub fn engine(&self) -> &Engine {
        &self.state.engine
    }

    fn loader(&self) -> &Loader {
        &self.state.loader
    }

    /// Reads packs from the platform, reusing what is unchanged.
    fn read(&self, loader: &Loader) -> (Watch, Input) {
        Watch::read(&*self.platform, loader, &self.state.packs)
    }
}

/// A line about the session rather than the game.
fn remark(text: &str) -> Markup {
    Tone::Faint.line(text)
}

/// Why a command cannot be done as it was typed.
fn refusal(message: impl Into<String>, help: impl Into<String>) -> Problems {
    Problems::unplaced(Problem::error(Code::BadCommand, message).help(help))
}

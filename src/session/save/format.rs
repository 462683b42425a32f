//! A session as a file.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::base::{Code, Problem};
use crate::engine::Problems;
use crate::engine::variables::{Alias, Portable};
use crate::model::Labels;
use crate::pack;

/// Rises when older releases could no longer read the file rightly. Every earlier version stays readable.
pub const VERSION: u64 = 2;
const MARK: &str = "houserule_session";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    pub houserule_session: u64,
    pub packs: Vec<SavedPack>,
    pub settings: Vec<(String, String)>,
    /// The lines of each declaration.
    pub typed: Vec<Vec<String>>,
    pub variables: Vec<Portable>,
    /// Since version 2. A file without any is written as version 1, which older releases can read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Alias>,
    /// Since version 2: what people call the variables.
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    pub labels: Labels,
    /// Since version 2, and only in a recovery copy.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modes: Vec<Mode>,
}

/// A way of playing that a command has turned on.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Brief,
    AskDice,
    AskQuestions,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SavedPack {
    Shipped(String),
    /// From the folder of the saved file.
    Path(String),
}

impl Saved {
    /// Reads the file that the user calls `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problems> {
        let text = &pack::decode(name, bytes).map_err(|problem| Problems::unplaced(*problem))?;
        let refuse = |why: String, help: &str| {
            Problems::unplaced(
                Problem::error(Code::SavedSession, format!("{name} {why}")).help(help),
            )
        };
        let damaged = |error| {
            refuse(
                format!("is damaged: {error}"),
                "Mend it in an editor; it is JSON.",
            )
        };
        let json: Json = match serde_json::from_str(text) {
            Err(error) if text.trim_start().starts_with('{') && text.contains(MARK) => {
                return Err(damaged(error));
            }
            read => read.unwrap_or_default(),
        };
        match json[MARK].as_u64() {
            Some(1..=VERSION) => serde_json::from_str(text).map_err(damaged),
            Some(version @ 3..) => Err(refuse(
                format!(
                    "was saved by a newer houserule: it is version {version}, and this one reads up to {VERSION}"
                ),
                "Update houserule to read it.",
            )),
            _ => Err(refuse(
                "is not a saved session".into(),
                "`:save` and `:load` touch only files that `:save` wrote. A file of rules is loaded with `:use`.",
            )),
        }
    }
}

//! What a front can ask of a session. As JSON, the field `request` names the variant.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::PathBuf;

use serde::Deserialize;

use crate::engine::Sweep;
use crate::pack::workbench::MatchUp;

/// How many runs `sim` makes unless it is told.
pub const USUAL_RUNS: u64 = 100_000;

#[derive(Debug, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "request", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// Starts afresh with these packs.
    Open(Packs),
    /// Only takes in edits to the packs' files, as every request that uses the rules does first.
    Reload,
    /// One entry of the REPL: rule text, or a command with its colon.
    Line(Line),
    /// Statements and declarations, whose effects last.
    Run {
        program: String,
        /// The faces that the replies have asked for so far.
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<_>", optional))]
        faces: Vec<i64>,
        /// Likewise the answers. Unless the session asks, these must be all of them.
        answers: Option<Vec<String>>,
    },

    Roll(Roll),
    Odds(Odds),
    Check(Check),
    Test(Test),
    Show {
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<_>", optional))]
        name: String,
    },
    Sheet(Sheet),
    Import(Import),
    New(New),
    /// What each shipped pack says to the workbench. Nothing need be loaded.
    Games,
    /// What the loaded packs say to it.
    Workbench,
    Worth(Worth),
    /// Takes apart those of these that are one call of a procedure.
    Calls {
        programs: Vec<String>,
    },

    /// Loads a pack on top, or lists those loaded.
    Use {
        pack: Option<String>,
    },
    Vars {
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<_>", optional))]
        name: String,
    },
    Status,
    /// The procedures and types, for forms.
    Catalogue,
    /// The session's records, for a front that lets them be changed in place.
    Roster(TurnFormulas),
    /// The parts of an expression's value.
    Inspect {
        text: String,
    },
    /// Unused names for variables.
    NewNames {
        wanted: String,
        count: Option<usize>,
    },
    /// Says what people call a variable.
    Label {
        name: String,
        text: String,
    },
    /// What the last word of a line could become.
    Complete {
        text: String,
    },
    Why,
    Seed {
        seed: Option<u64>,
    },
    Dice {
        mode: Option<DiceMode>,
    },
    Ask {
        on: Option<bool>,
    },
    Brief {
        on: Option<bool>,
    },
    Example {
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<_>", optional))]
        title: String,
    },
    /// Runs the typed examples and those of the user's own packs, or those of one pack.
    TestLoaded {
        pack: Option<String>,
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<_>", optional))]
        accept: bool,
    },
    Undo,
    Forget {
        name: String,
    },
    Reset,
    Save {
        file: Option<String>,
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<_>", optional))]
        force: bool,
    },
    /// Writes a recovery copy, if anything has changed.
    KeepCopy {
        path: PathBuf,
    },
    /// Loads a recovery copy.
    Resume {
        file: String,
        /// Stands in for the packs of the user's own that the copy names.
        pack: Option<String>,
    },
    Load {
        file: String,
    },
    Help,
    Quit,

    PutFile {
        path: PathBuf,
        text: String,
    },
    /// The text of a file's bytes, read as a pack's would be.
    Decode {
        file: String,
        bytes: Vec<u8>,
    },
    GetFile {
        path: String,
    },
    RemoveFile {
        path: PathBuf,
    },
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PacksRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Packs {
    /// Each builds on those before it.
    pub packs: Vec<String>,
    /// Names, and their values as rule text.
    pub settings: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LineRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Line {
    pub text: String,
    /// As in [`Request::Run`].
    pub faces: Vec<i64>,
    pub answers: Option<Vec<String>>,
    /// As in [`Odds`], for `:odds` and `:sim`.
    pub whole_outcomes: bool,
    /// Tell the run to those who never see rule text: records go by their labels, and the reply has its `working`.
    pub plain_words: bool,
}

/// Expressions of `it`, a record.
#[derive(Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct TurnFormulas {
    /// The lowest goes first.
    pub order: Option<String>,
    pub acting: Option<String>,
    pub fallen: Option<String>,
}

#[derive(Debug, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum DiceMode {
    Ask,
    Auto,
    Faces(Vec<i64>),
}

/// One run, which changes no variable.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RollRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Roll {
    pub program: String,
    pub seed: Option<u64>,
    pub dice: Option<Vec<i64>>,
    pub answers: Option<Vec<String>>,
    /// Have the reply ask for any answer that is lacking.
    pub ask: bool,
    pub why: bool,
    pub brief: bool,
}

/// Exact odds or, with `sim`, sampled ones.
#[derive(Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "OddsRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Odds {
    pub programs: Vec<String>,
    #[serde(rename = "for")]
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    pub sweeps: Vec<Sweep>,
    /// Count each combination of an outcome's steps, rather than each step by itself.
    pub whole_outcomes: bool,
    pub all: bool,
    pub svg: Option<PathBuf>,
    /// Give a table for a spreadsheet. It goes to a file if one of the `programs` is a name that ends in `.csv`.
    pub csv: bool,
    /// Write over a chart or a table that we did not make.
    pub force: bool,
    pub exact: bool,
    pub max_states: Option<u64>,
    /// Give an estimate if exact odds are not soon found. `exact` overrules it.
    pub or_sim: bool,
    pub sim: Option<Sim>,
    /// Answer questions so that the mean is as high as it can be.
    pub highest: Whose,
    /// Likewise as low.
    pub lowest: Whose,
}

/// Whose questions best play answers: `true` if all are of one side, or else a side's name.
#[derive(Debug, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged, expecting = "true, false or the name of a side")]
pub enum Whose {
    Anyone(bool),
    Side(String),
}

impl Default for Whose {
    fn default() -> Self {
        Self::Anyone(false)
    }
}

impl Whose {
    /// For an option that was given, with or without a side.
    pub fn given(side: Option<impl Into<String>>) -> Self {
        side.map_or(Self::Anyone(true), |side| Self::Side(side.into()))
    }
}

#[derive(Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SimRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Sim {
    pub runs: Option<u64>,
    pub seed: Option<u64>,
    pub threads: Option<NonZero<usize>>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CheckRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    /// Each is loaded by itself, on top of `base`. With none, the last of `base` is meant.
    pub packs: Vec<String>,
    pub base: Packs,
}

#[derive(Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TestRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Test {
    /// As in [`Check`].
    pub packs: Vec<String>,
    pub base: Packs,
    pub accept: bool,
}

#[derive(Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SheetRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub output: Option<PathBuf>,
    pub force: bool,
    pub house_only: bool,
    /// List everything, whatever layouts the packs have.
    pub all: bool,
    /// What to call the last pack, in place of its folder's name.
    pub name: Option<String>,
}

#[derive(Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ImportRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Import {
    /// Its ending tells the format.
    pub file: PathBuf,
    /// The file's contents, where the front has read them itself.
    pub bytes: Option<Vec<u8>>,
    #[serde(rename = "as")]
    pub record: Option<String>,
    #[serde(rename = "map")]
    pub columns: Vec<(String, String)>,
    pub change: bool,
    pub section: Option<String>,
    pub name: Option<String>,
    pub die: Option<String>,
    pub anyway: bool,
    #[serde(rename = "default")]
    pub default_ratings: Vec<String>,
    pub empty_rules: bool,
    pub output: Option<PathBuf>,
    pub force: bool,
}

#[derive(Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "NewRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct New {
    pub folder: String,
    pub from: Vec<String>,
}

/// The odds of a match-up with and without the rule at a place in a file.
#[derive(Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WorthRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Worth {
    /// As problems name it.
    pub file: String,
    /// In UTF-16 units, as editors count.
    pub offset: usize,
    /// Without it, one is looked for in which the rule makes a difference.
    pub match_up: Option<MatchUp>,
    /// The argument that gets the rule.
    pub holder: Option<String>,
    /// Rule text, by the rating's name.
    pub ratings: BTreeMap<String, String>,
    /// The rule that those three were chosen for. For any other, only the match-up counts, as the first to try.
    pub chosen_for: Option<String>,
    pub max_states: Option<u64>,
    pub sim: Option<Sim>,
}

/// A count of 1 or more, as people write large ones: `1,000,000`, `1_000_000`, `1e6`, `250k` or `2m`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let plain = text.to_lowercase().replace([',', '_'], "");
    let plain = plain.replace('k', "e3").replace('m', "e6");
    let is_whole = |count: &f64| count.fract() == 0.0 && *count < u64::MAX as f64;
    let scaled = || {
        plain
            .parse()
            .ok()
            .filter(is_whole)
            .map(|count| count as u64)
    };
    let count = plain
        .parse()
        .ok()
        .or_else(scaled)
        .filter(|&count| count > 0);
    count.ok_or_else(|| "give a whole number of 1 or more, such as 5000 or 1e6".to_owned())
}

//! The arguments of `roll`, `odds` and `sim`.

use std::num::NonZero;
use std::path::PathBuf;

use crate::base::limits;
use crate::engine::Sweep;
use crate::session::parse_answers;
use crate::session::request::{self, USUAL_RUNS, Whose, parse_count};

#[derive(clap::Args)]
pub struct Roll {
    /// One or more statements, such as '4d6kh3'; the last one gives the value
    program: String,
    /// Replay the run that printed this seed
    #[arg(long, value_name = "N", conflicts_with = "dice")]
    seed: Option<u64>,
    /// Use these faces, in the order rolled: 23,3,9
    #[arg(long, value_name = "FACES", value_parser = parse_faces)]
    dice: Option<GivenFaces>,
    /// Give these answers, in the order asked: yes,Head
    #[arg(long, value_name = "ANSWERS", allow_hyphen_values = true)]
    answers: Option<String>,
    /// Put each question to you; Enter takes its usual answer
    #[arg(long)]
    ask: bool,
    /// Add each rule's file and line, and the rules that were held but did not fire
    #[arg(long)]
    why: bool,
    /// Print only the summaries, the questions, what was said and what changed
    #[arg(long, conflicts_with = "why")]
    brief: bool,
}

#[derive(Clone)]
struct GivenFaces(Vec<i64>);

fn parse_faces(text: &str) -> Result<GivenFaces, String> {
    crate::session::parse_faces(text).map(GivenFaces)
}

impl Roll {
    pub fn request(self) -> request::Roll {
        request::Roll {
            program: self.program,
            seed: self.seed,
            dice: self.dice.map(|faces| faces.0),
            answers: self.answers.as_deref().map(parse_answers),
            ask: self.ask,
            why: self.why,
            brief: self.brief,
        }
    }
}

#[derive(clap::Args)]
struct Comparison {
    /// One or more statements, such as '4d6kh3', which may end in `given CONDITION`; several are compared
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<String>,
    /// Answer for each value of a name or a setting: n=0..8, or die=d6,d8. Repeats
    #[arg(long = "for", value_name = "NAME=VALUES")]
    sweeps: Vec<Sweep>,
    /// List every value, without folding any into one row
    #[arg(long)]
    all: bool,
    /// Also draw a chart in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print a table for a spreadsheet, or write it to the FILE.csv that follows
    #[arg(long)]
    csv: bool,
    /// Write over the chart's or the table's file even if houserule did not make it
    #[arg(long)]
    force: bool,
}

impl Comparison {
    fn request(self, is_json: bool) -> request::Odds {
        request::Odds {
            programs: self.programs,
            sweeps: self.sweeps,
            whole_outcomes: is_json,
            all: self.all,
            svg: self.svg,
            csv: self.csv,
            force: self.force,
            ..Default::default()
        }
    }
}

#[derive(clap::Args)]
pub struct Odds {
    /// Give each chance as a reduced fraction too
    #[arg(long)]
    exact: bool,
    /// If exact odds take over two seconds or so, give an estimate by sampling
    #[arg(long)]
    or_sim: bool,
    /// Answer the questions, or those of one side, so that the mean is as high as it can be
    #[arg(long, value_name = "SIDE", require_equals = true)]
    highest: Option<Option<String>>,
    /// Likewise, so that it is as low as it can be
    #[arg(long, value_name = "SIDE", require_equals = true)]
    lowest: Option<Option<String>>,
    #[command(flatten)]
    comparison: Comparison,
    /// Give up past this many states at once
    #[arg(long, value_name = "N", default_value_t = limits::ODDS_STATES as u64, value_parser = parse_count)]
    max_states: u64,
}

impl Odds {
    pub fn request(self, is_json: bool) -> request::Odds {
        request::Odds {
            exact: self.exact,
            or_sim: self.or_sim,
            highest: self.highest.map(Whose::given).unwrap_or_default(),
            lowest: self.lowest.map(Whose::given).unwrap_or_default(),
            max_states: Some(self.max_states),
            ..self.comparison.request(is_json)
        }
    }
}

#[derive(clap::Args)]
pub struct Sim {
    /// How many times to run it
    #[arg(short = 'n', long, value_name = "RUNS", default_value_t = USUAL_RUNS, value_parser = parse_count)]
    runs: u64,
    /// Repeat the simulation that printed this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    comparison: Comparison,
}

impl Sim {
    pub fn request(self, is_json: bool) -> request::Odds {
        let sim = request::Sim {
            runs: Some(self.runs),
            seed: self.seed,
            threads: self.threads,
        };
        request::Odds {
            sim: Some(sim),
            ..self.comparison.request(is_json)
        }
    }
}

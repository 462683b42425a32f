//! `houserule odds`

use super::{Answer, survey};
use crate::engine::{Engine, Problems};
use crate::limits;
use crate::odds::Options;
use crate::report::Style;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Give each chance as a reduced fraction too
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    survey: survey::Args,
    /// Give up past this many states at once
    #[arg(long, value_name = "N", default_value_t = limits::ODDS_STATES as u64, value_parser = survey::parse_count)]
    max_states: u64,
}

pub fn run(args: Args, engine: &Engine, style: Style, is_json: bool) -> Result<Answer, Problems> {
    let options = Options {
        exact: args.exact,
        most_states: usize::try_from(args.max_states).unwrap_or(usize::MAX),
    };
    args.survey
        .answer(style, is_json, |survey| engine.solve(survey, options))
}

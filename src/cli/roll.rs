//! `houserule roll`

use super::output::wrong_call;
use super::{Answer, seed};
use crate::engine::{Draw, Engine, Problems};
use crate::report::Style;
use crate::report::trace::Detail;

#[derive(clap::Args)]
pub struct Args {
    /// One or more statements, such as '4d6kh3'; the last one gives the value
    program: String,
    /// Replay the run that printed this seed
    #[arg(long, value_name = "N", conflicts_with = "dice")]
    seed: Option<u64>,
    /// Use these faces, in the order rolled: 23,3,9
    #[arg(long, value_name = "FACES", value_parser = parse_faces)]
    dice: Option<GivenFaces>,
    /// Add each rule's file and line, and the rules that were held but did not fire
    #[arg(long)]
    why: bool,
}

#[derive(Clone)]
struct GivenFaces(Vec<i64>);

fn parse_faces(text: &str) -> Result<GivenFaces, String> {
    crate::engine::parse_faces(text).map(GivenFaces)
}

pub fn run(args: Args, engine: &Engine, style: Style) -> Result<Answer, Problems> {
    if args.program.trim().is_empty() {
        return Err(wrong_call(
            "the program is empty",
            "Give something to roll, such as '2d6 + 1'.",
        ));
    }
    let draw = match args.dice {
        Some(GivenFaces(faces)) => Draw::Faces(faces),
        None => Draw::Seed(args.seed.unwrap_or_else(seed::fresh)),
    };
    let rolled = engine.prepare(&args.program)?.without_given()?.roll(draw);
    let detail = if args.why {
        Detail::Full
    } else {
        Detail::Brief
    };
    Ok(Answer {
        text: rolled.text(style, detail) + rolled.seed_line(style).as_str(),
        json: rolled.json(),
        problems: rolled.problems(),
    })
}

//! `houserule show`

use super::Answer;
use crate::engine::{Engine, Problems};
use crate::report::Style;

#[derive(clap::Args)]
pub struct Args {
    /// A procedure, rule, table, entry or the like, in any case and spacing; KIND.NAME picks one of two
    #[arg(value_name = "NAME")]
    pub words: Vec<String>,
}

pub fn run(args: Args, engine: &Engine, style: Style) -> Result<Answer, Problems> {
    let (text, json) = match args.words.join(" ").trim() {
        "" => engine.show_all(style),
        name => engine.show(name, style)?,
    };
    Ok(Answer {
        text,
        json,
        ..Answer::default()
    })
}

//! `houserule completions`

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::{Answer, Call};

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write them for
    shell: Shell,
}

pub fn run(args: &Args) -> Answer {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Call::command(), "houserule", &mut script);
    let text = String::from_utf8_lossy(&script).into_owned();
    Answer {
        json: json!({ "text": text }),
        ..text.into()
    }
}

//! What `check` and `test` share: the packs that they look at, once or on every save.

use std::process::ExitCode;
use std::time::Duration;

use super::files::Disk;
use super::output::{self, wrong_call};
use super::watch::Watch;
use super::{Answer, Output, Packs};
use crate::engine::Input;

const POLL: Duration = Duration::from_millis(200);
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

#[derive(clap::Args)]
pub struct Subjects {
    /// A shipped pack, a folder or a .rules file. Each is loaded by itself, on top of any -p
    #[arg(value_name = "PACK")]
    names: Vec<String>,
    /// Run again whenever a file is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

/// Answers for each pack in turn, with its examples read in.
pub fn each(
    subjects: &Subjects,
    packs: &Packs,
    output: Output,
    command: impl Fn(&str, Input) -> Answer,
) -> ExitCode {
    let mut base = packs.clone();
    let names = match &subjects.names[..] {
        [] => Vec::from_iter(base.packs.pop()),
        names => names.to_vec(),
    };
    if names.is_empty() {
        let help = "Name a shipped pack, a folder or a .rules file; `.` is this folder.";
        return output.answer(wrong_call("no pack was given", help));
    }
    loop {
        let mut all = Answer::default();
        let mut watches = Vec::new();
        for name in &names {
            let loader = base.loader().pack(name);
            let input = match subjects.watch {
                true => {
                    let (watch, input) = Watch::start(loader);
                    watches.push(watch);
                    input
                }
                false => loader.read(&Disk),
            };
            all.append(command(name, input.for_examples()));
        }
        if subjects.watch && output.style.colour && !output.is_json {
            output::print(CLEAR_SCREEN);
        }
        let code = output.answer(all);
        if !subjects.watch || output::is_closed() {
            return code;
        }
        output::note("Watching for changes; Ctrl-C stops.\n");
        while !watches.iter().any(Watch::has_changed) {
            std::thread::sleep(POLL);
        }
        // An editor may take more than one write to save.
        std::thread::sleep(POLL / 4);
    }
}

//! From what is typed at the REPL to a request.

mod command;
mod entries;
mod odds_options;

use std::path::Path;

use super::request::{DiceMode, Line};
use super::{Request, parse_faces, refusal};
use crate::engine::Problems;
pub use command::{Command, help};
pub use entries::{entries, is_command, is_unfinished};

/// The request of an entry that is a command, or plainly means one. `None` for rule text.
pub fn command(line: &Line, home: Option<&Path>) -> Option<Result<Request, Problems>> {
    let entry = line.text.trim();
    let is_use = entry
        .strip_prefix("use ")
        .is_some_and(|pack| !pack.contains(['\n', ';', '=']));
    let is_meant = is_command(entry) || is_use || matches!(entry, "help" | "quit" | "exit");
    is_meant.then(|| request(line, home))
}

fn request(line: &Line, home: Option<&Path>) -> Result<Request, Problems> {
    let (command, rest) = Command::parse(&line.text)?;
    let name = unquoted(rest).to_owned();
    let path = |text: &str| Some(path(text, home)).filter(|path| !path.is_empty());
    Ok(match command {
        Command::Help if rest.is_empty() || rest.starts_with(':') => Request::Help,
        Command::Show | Command::Help => Request::Show { name },
        Command::Use => Request::Use { pack: path(rest) },
        Command::Odds | Command::Sim => {
            let mut odds = odds_options::parse(rest, command == Command::Sim)?;
            odds.whole_outcomes = line.whole_outcomes;
            Request::Odds(odds)
        }
        Command::Vars => Request::Vars { name },
        Command::Status => Request::Status,
        Command::Why => Request::Why,
        Command::Seed => Request::Seed { seed: seed(rest)? },
        Command::Dice => Request::Dice {
            mode: dice_mode(rest)?,
        },
        Command::Ask => Request::Ask {
            on: switch(command, rest)?,
        },
        Command::Brief => Request::Brief {
            on: switch(command, rest)?,
        },
        Command::Example => Request::Example { title: rest.into() },
        Command::Test => {
            let (pack, accept) = without_flag(rest, "--accept");
            Request::TestLoaded {
                pack: path(pack),
                accept,
            }
        }
        Command::Undo => Request::Undo,
        Command::Forget => Request::Forget { name },
        Command::Reset => Request::Reset,
        Command::Save => {
            let (file, force) = without_flag(rest, "--force");
            Request::Save {
                file: path(file),
                force,
            }
        }
        Command::Load => Request::Load {
            file: path(rest).unwrap_or_default(),
        },
        Command::Quit => Request::Quit,
    })
}

/// The text without a flag that stands before or after it, and whether it was there.
fn without_flag<'a>(text: &'a str, flag: &str) -> (&'a str, bool) {
    let rest = text.strip_suffix(flag).or_else(|| text.strip_prefix(flag));
    (rest.unwrap_or(text).trim(), rest.is_some())
}

fn seed(text: &str) -> Result<Option<u64>, Problems> {
    let help = "Give a whole number: `:seed 42`.";
    let seed = (!text.is_empty()).then(|| text.parse()).transpose();
    seed.map_err(|_| refusal(format!("`{text}` is not a seed"), help))
}

fn switch(command: Command, text: &str) -> Result<Option<bool>, Problems> {
    let help = format!("Write `:{0} on` or `:{0} off`.", command.name());
    match &*text.to_lowercase() {
        "" => Ok(None),
        "on" => Ok(Some(true)),
        "off" => Ok(Some(false)),
        _ => Err(refusal(format!("`{text}` is neither on nor off"), help)),
    }
}

fn dice_mode(text: &str) -> Result<Option<DiceMode>, Problems> {
    let help = "Write `:dice 23, 3, 9`, `:dice ask` or `:dice auto`.";
    Ok(Some(match &*text.to_lowercase() {
        "" => return Ok(None),
        "ask" => DiceMode::Ask,
        "auto" | "off" => DiceMode::Auto,
        faces => DiceMode::Faces(parse_faces(faces).map_err(|why| refusal(why, help))?),
    }))
}

/// The error for an entry that is no rule text, if it looks like a command that lacks its colon.
pub fn without_colon(entry: &str) -> Option<Problems> {
    let entry = entry.trim();
    let (word, rest) = entry.split_once(' ').unwrap_or((entry, ""));
    let is_operator = rest.starts_with(|first: char| !first.is_alphanumeric());
    let may_be_rule_text =
        is_operator || entry.contains(['\n', '{']) || word.starts_with(char::is_uppercase);
    let command: Command = word.parse().ok().filter(|_| !may_be_rule_text)?;
    let message = format!(
        "`{}` is a command, so it starts with a colon",
        command.name()
    );
    Some(refusal(message, format!("Write `:{entry}`.")))
}

fn unquoted(text: &str) -> &str {
    let pairs = [('"', '"'), ('\'', '\''), ('“', '”')];
    let inside = pairs
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    inside.unwrap_or(text)
}

/// A path with or without quotes, in which `~` is the home folder.
fn path(text: &str, home: Option<&Path>) -> String {
    let path = unquoted(text).replace("\\ ", " ");
    match (path.strip_prefix("~/"), home) {
        (Some(rest), Some(home)) => home.join(rest).display().to_string(),
        _ => path,
    }
}

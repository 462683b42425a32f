//! The REPL's commands, and its help.

use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use crate::base::{Code, Problem, closest};
use crate::engine::Problems;
use crate::report::columns::{Columns, left};
use crate::report::{Markup, Tone};
use crate::session::refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Command {
    Use,
    Show,
    Vars,
    Status,
    Why,
    Odds,
    Sim,
    Seed,
    Dice,
    Ask,
    Brief,
    Example,
    Test,
    Undo,
    Forget,
    Reset,
    Save,
    Load,
    Help,
    Quit,
}

impl Command {
    /// The command of a line that begins with a colon, and the rest of the line.
    pub fn parse(line: &str) -> Result<(Self, &str), Problems> {
        let line = line.trim().trim_start_matches(':');
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let command = match word {
            "q" | "exit" => Self::Quit,
            "h" | "?" => Self::Help,
            _ => word.parse().map_err(|_| unknown(word))?,
        };
        let rest = rest.trim();
        let (argument, _) = command.manual();
        let is_needed = !argument.is_empty() && !argument.starts_with('[');
        if rest.is_empty() && is_needed || !rest.is_empty() && argument.is_empty() {
            let takes = if is_needed {
                "needs something after it"
            } else {
                "takes nothing after it"
            };
            let message = format!("`:{}` {takes}", command.name());
            return Err(refusal(message, format!("Write `{}`.", command.usage())));
        }
        Ok((command, rest))
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    fn usage(self) -> String {
        format!(":{} {}", self.name(), self.manual().0)
            .trim_end()
            .to_owned()
    }

    /// What it takes, in brackets if that may be left out, and what it does.
    fn manual(self) -> (&'static str, &'static str) {
        match self {
            Self::Use => ("[PACK]", "Load a shipped pack, a folder or a file on top"),
            Self::Show => ("[NAME]", "What the packs hold, or one thing in full"),
            Self::Vars => ("[NAME]", "The variables and typed rules, or one in full"),
            Self::Status => ("", "How everyone stands: a table of the variables' records"),
            Self::Why => (
                "",
                "The last roll in full, with the rules that did not fire",
            ),
            Self::Odds => (
                "PROGRAM",
                "Odds, exact if quick; compare with `:odds 2d6 vs 1d12`",
            ),
            Self::Sim => ("PROGRAM", "Sampled odds; add `-n RUNS` for more"),
            Self::Seed => ("[N]", "Replay from a seed, or show the next one"),
            Self::Dice => (
                "[FACES|ask|auto]",
                "Give the next faces, be asked for each, or neither",
            ),
            Self::Ask => (
                "[on|off]",
                "Be asked each question, or take its usual answer",
            ),
            Self::Brief => (
                "[on|off]",
                "Print only summaries and changes, or whole traces",
            ),
            Self::Example => (
                "[TITLE]",
                "The last roll as an example block, ready to paste",
            ),
            Self::Test => (
                "[PACK]",
                "Run the examples that you typed and those of your packs",
            ),
            Self::Undo => ("", "Take back the last line"),
            Self::Forget => ("NAME", "Drop a variable or a typed declaration"),
            Self::Reset => ("", "Drop all of them, and keep the packs"),
            Self::Save => ("[FILE]", "Write the variables and typed rules to a file"),
            Self::Load => ("FILE", "Bring them back, with their packs"),
            Self::Help => ("[NAME]", "This list, or what `:show` says of a name"),
            Self::Quit => ("", "Leave; Ctrl-D does too"),
        }
    }
}

fn unknown(word: &str) -> Problems {
    let help = match closest(word, Command::iter().map(Command::name)) {
        Some(meant) => format!("Did you mean `:{meant}`?"),
        None => "`:help` lists the commands.".into(),
    };
    let problem = Problem::error(
        Code::UnknownCommand,
        format!("there is no command `:{word}`"),
    );
    Problems::unplaced(problem.help(help))
}

pub fn help() -> Markup {
    let opening = Markup::default()
        + "Type dice (4d6kh3), a statement (let x = roll d20) or a declaration.\n"
        + "In a terminal, Tab completes, an open bracket goes on, and Ctrl-C stops a line.\n\n";
    let row = |command: Command| {
        vec![
            left(command.usage()).toned(Tone::Strong),
            left(command.manual().1),
        ]
    };
    let rows: Vec<_> = Command::iter().map(row).collect();
    let columns = Columns::fitting(&rows, usize::MAX);
    opening + Markup::from_iter(rows.iter().map(|row| columns.row(0, row) + "\n"))
}

//! Puts the words of a call in the order that clap needs.
//!
//! Options may stand on either side of the command, and a program may begin with a minus sign.

use std::ffi::{OsStr, OsString};

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command};

/// The command, then its options, then `--` and the other words. Without a command, the REPL.
pub fn arrange(root: &Command, words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let (mut options, mut plain) = (Vec::new(), Vec::new());
    let mut words = words.into_iter();
    while let Some(mut word) = words.next() {
        if word == "--" {
            plain.extend(words.by_ref());
        } else if !is_option(root, &word) {
            plain.push(word);
        } else {
            if takes_value(root, &word)
                && let Some(value) = words.next()
            {
                word.push("=");
                word.push(value);
            }
            options.push(word);
        }
    }
    let asks_about_us = |word: &OsString| {
        let asks = ["-h", "--help", "-V", "--version"];
        asks.iter().any(|asked| word == asked)
    };
    let mut arranged = vec![OsString::from(root.get_name())];
    if !plain.is_empty() {
        arranged.push(plain.remove(0));
    } else if !options.iter().any(asks_about_us) {
        arranged.push("repl".into());
    }
    if arranged.last().is_some_and(|command| command != "help") {
        arranged.extend(options);
        arranged.extend((!plain.is_empty()).then(|| "--".into()));
    }
    arranged.extend(plain);
    arranged
}

/// Adds what to try to the two mistakes that newcomers make most.
pub fn with_tip(mut error: clap::Error) -> clap::Error {
    let word = |kind| error.get(kind).map(ToString::to_string);
    let tip = match (
        word(ContextKind::InvalidSubcommand),
        word(ContextKind::InvalidArg),
    ) {
        (Some(word), _) if word.to_lowercase().ends_with(".json") => {
            &format!("a saved session is opened with `houserule --load {word}`")
        }
        (Some(word), _) if !word.chars().all(char::is_alphabetic) => {
            "a program is run with `houserule roll PROGRAM`, and a pack is opened with `houserule -p PACK`"
        }
        (_, Some(word)) if error.kind() == ErrorKind::UnknownArgument && !word.starts_with('-') => {
            "name a pack with `-p PACK`, and put a program or a path that has spaces in quotes: '2d6 + 1'"
        }
        _ => return error,
    };
    error.insert(
        ContextKind::Suggested,
        ContextValue::StyledStrs(vec![tip.to_owned().into()]),
    );
    error
}

fn all_options(root: &Command) -> impl Iterator<Item = &Arg> {
    let of_commands = root.get_subcommands().flat_map(Command::get_arguments);
    root.get_arguments().chain(of_commands)
}

/// `-p` and `-n500` are options; `-d6` and `-7 / 2` are programs.
fn is_option(root: &Command, word: &OsStr) -> bool {
    let word = word.to_string_lossy();
    let mut letters = word.chars();
    match (letters.next(), letters.next(), letters.next()) {
        (Some('-'), Some('-'), Some(third)) => third.is_alphabetic(),
        (Some('-'), Some(short), None) => short.is_alphabetic(),
        (Some('-'), Some(short), Some(_)) => {
            !word.contains(['(', ' '])
                && all_options(root).any(|option| option.get_short() == Some(short))
        }
        _ => false,
    }
}

fn takes_value(root: &Command, word: &OsStr) -> bool {
    let word = word.to_string_lossy();
    all_options(root)
        .filter(|option| option.get_action().takes_values() && !option.is_require_equals_set())
        .any(|option| {
            let long = option.get_long().map(|long| format!("--{long}"));
            let short = option.get_short().map(|short| format!("-{short}"));
            long.into_iter().chain(short).any(|name| name == word)
        })
}

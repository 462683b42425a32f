//! What the word before the cursor could become, at a prompt.

use strum::IntoEnumIterator;

use super::candidates::{Candidate, Candidates};
use super::navigate::word_start;
use crate::check::EVERY_PACK;
use crate::engine::Engine;
use crate::engine::analysis::Analysis;
use crate::session::Command;
use crate::syntax::{self, TokenClass};

impl Engine {
    /// Completes a REPL line that ends at the cursor: where its last word starts, and what that could become.
    pub(crate) fn complete(&self, text: &str) -> (usize, Vec<String>) {
        let start = word_start(text);
        let words = match text[..start].trim_start() {
            ":" => Command::iter()
                .map(|command| command.name().to_owned())
                .collect(),
            ":ask " | ":brief " => vec!["off".into(), "on".into()],
            ":dice " => vec!["ask".into(), "auto".into()],
            _ => {
                let program = match text.trim_start().strip_prefix(':') {
                    Some(command) => command.trim_start_matches(char::is_alphabetic),
                    None => text,
                };
                let analysis = self.analyse_program(program, Some(program.len()));
                return (start, analysis.completions().1);
            }
        };
        (start, starting_with(&text[start..], words))
    }
}

impl Analysis<'_> {
    /// Where the word before the cursor starts, and what it could become.
    pub(crate) fn completions(&self) -> (usize, Vec<String>) {
        let Some(cursor) = self.cursor else {
            return (0, Vec::new());
        };
        let before = self.text_before(cursor);
        let start = word_start(before);
        let matching = |found: Vec<Candidate>| {
            // A prompt goes by the start of a word, which for `Weapon."AK-47"` is not that of its name.
            let words = found.into_iter().map(|it| it.text);
            let words = words.filter(|word| word.starts_with('"') || !word.contains(".\""));
            starting_with(&before[start..], words.collect())
        };
        let candidates = |pack| Candidates {
            analysis: self,
            pack,
        };
        let found = match &self.index.cursor {
            Some(cursor) => {
                let candidates = candidates(cursor.pack);
                let likely = matching(candidates.likely(cursor));
                match likely.is_empty() {
                    true => matching(candidates.possible(cursor)),
                    false => likely,
                }
            }
            None if ends_in_prose(before) => Vec::new(),
            None => matching(candidates(EVERY_PACK).any_word()),
        };
        (start, found)
    }
}

/// Whether the text ends inside a comment or quotes.
pub fn ends_in_prose(text: &str) -> bool {
    syntax::highlight(text)
        .last()
        .is_some_and(|(range, class)| {
            range.end == text.len() && matches!(class, TokenClass::Comment | TokenClass::Text)
        })
}

/// Sorted. Case is ignored only if no word starts exactly as typed.
fn starting_with(typed: &str, mut words: Vec<String>) -> Vec<String> {
    let is_exact = |word: &String| word.trim_start_matches('"').starts_with(typed);
    if words.iter().any(is_exact) {
        words.retain(is_exact);
    } else {
        let typed = typed.to_lowercase();
        words.retain(|word| {
            word.trim_start_matches('"')
                .to_lowercase()
                .starts_with(&typed)
        });
    }

    words.sort();
    words.dedup();
    words
}

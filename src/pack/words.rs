//! Measures code without parsing it, so that more than can be checked is refused at once.

use std::sync::Arc;

use super::file_kind::FileKind;
use crate::base::wording::with_commas;
use crate::base::{Code, Problem, Source, limits};

/// The words of a load so far. Files are counted only once their bytes alone would pass the limit.
#[derive(Default)]
pub(super) struct Tally {
    words: usize,
    uncounted: Vec<(FileKind, Arc<Source>)>,
    uncounted_bytes: usize,
}

impl Tally {
    pub fn add(&mut self, kind: FileKind, file: &Arc<Source>) -> Result<(), Box<Problem>> {
        self.uncounted.push((kind, file.clone()));
        self.uncounted_bytes += file.text.len();
        if self.words + self.uncounted_bytes > limits::CODE_WORDS {
            let files = self.uncounted.drain(..);
            let counts = files.map(|(kind, file)| count(kind, &file.text));
            self.words += counts.sum::<usize>();
            self.uncounted_bytes = 0;
        }
        match self.is_past_limit() {
            true => Err(Box::new(too_many(&file.name))),
            false => Ok(()),
        }
    }

    pub fn is_past_limit(&self) -> bool {
        self.words > limits::CODE_WORDS
    }
}

/// About how many names, numbers, texts and signs a file has. Comments are free, and YAML has limits of its own.
fn count(kind: FileKind, text: &str) -> usize {
    let comment = match kind {
        FileKind::Rules => "#",
        FileKind::Rhai => "//",
        FileKind::Yaml | FileKind::Sheet | FileKind::Workbench => return 0,
    };
    text.split(['\n', '\r'])
        .map(|line| count_in_line(line, comment))
        .sum()
}

fn count_in_line(line: &str, comment: &str) -> usize {
    let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut rest, mut count, mut counts_all) = (line.trim_start(), 0, false);
    while let Some(first) = rest.chars().next() {
        // `#{` starts an object in a Rhai block.
        if rest.starts_with(comment) && !rest.starts_with("#{") && !counts_all {
            break;
        }
        rest = &rest[first.len_utf8()..];
        if in_word(first) {
            rest = rest.trim_start_matches(in_word);
        } else if first == '"' && !counts_all {
            // After a brace or an escape only the grammar can tell where the text ends, so all the line counts.
            let end = rest.find(['"', '{', '\\']).unwrap_or(rest.len());
            counts_all = !rest[end..].starts_with('"');
            rest = rest.get(end + 1..).unwrap_or("");
        }
        rest = rest.trim_start();
        count += 1;
    }
    count
}

fn too_many(file: &str) -> Problem {
    let message = format!(
        "with {file}, the packs hold more than the limit of {} words and signs of rule text and Rhai",
        with_commas(limits::CODE_WORDS)
    );
    Problem::error(Code::Limit, message)
        .help("Load fewer packs at once, or move long lists of entries to YAML, which does not count here.")
}

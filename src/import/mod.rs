//! From the lists and tables that GMs keep to YAML and rule text. It never drops a row silently.

mod entries;
mod grouping;
mod preview;
mod read;
mod table;

use crate::base::{Code, FileId, Problem, Sources, Span};
use crate::check::Names;
use crate::model::Rulebook;

pub use preview::ImportPreview;
pub use read::{Document, open};

/// The header must be within this many rows of the top.
const MOST_TITLE_ROWS: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Read a list of entries of this record, and not a roll table.
    pub record: Option<String>,
    /// Columns and the fields that they fill. An empty field leaves the column out.
    pub columns: Vec<(String, String)>,
    /// An entry that a pack has already becomes a `change` to it.
    pub changes: bool,
    /// Read only the tables under this heading.
    pub section: Option<String>,
    pub table_name: Option<String>,
    pub die: Option<String>,
    /// Gaps and overlaps are warnings, and entries that can't be read become comments.
    pub allows_faults: bool,
    /// Rules with the ratings that they take where a cell gives none, such as `Primitive (7)`.
    pub default_ratings: Vec<String>,
    /// In place of the entries, write an empty rule for each one that they name and no pack has.
    pub writes_empty_rules: bool,
    /// A loaded file that the result will overwrite. The names that it declares don't count as duplicates.
    pub replaces: Option<FileId>,
}

impl Options {
    /// Otherwise the result is rule text.
    pub fn writes_yaml(&self) -> bool {
        self.record.is_some() && !self.writes_empty_rules
    }
}

/// What is being imported, and into what.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub file: FileId,
    pub options: &'a Options,
    pub book: &'a Rulebook,
    pub names: &'a Names,
    pub sources: &'a Sources,
}

/// The YAML or rule text that an import wrote. It is incomplete if an error was reported.
#[derive(Default)]
pub struct Draft {
    pub text: String,
    /// The names of its entries, tables or rules.
    pub names: Vec<String>,
    /// Whether it was written with its gaps and overlaps, and so can't load.
    pub needs_mending: bool,
}

pub fn import(
    job: Job,
    document: Document,
    preview: &mut ImportPreview,
    problems: &mut Vec<Problem>,
) -> Draft {
    preview.show_sections(&document);
    let document = document.select(job.options.section.as_deref(), problems);
    let document = document.inspect(|document| preview.show_rows(document));
    let draft = document.map(|document| match &job.options.record {
        Some(record) => entries::import(job, record, document, preview, problems),
        None => table::import(job, document, problems),
    });
    draft.unwrap_or_else(|problem| {
        problems.push(*problem);
        Draft::default()
    })
}

fn error(message: impl Into<String>, span: Span, help: impl Into<String>) -> Problem {
    Problem::error(Code::Import, message)
        .at(span, "")
        .help(help)
}

fn left_out(message: impl Into<String>, span: Span, help: impl Into<String>) -> Problem {
    Problem::warning(Code::LeftOut, message)
        .at(span, "")
        .help(help)
}

/// `Rate of Fire` as `rate_of_fire`.
fn snake_case(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    use unicode_normalization::char::is_combining_mark;
    let text: String = text
        .to_lowercase()
        .nfc()
        .filter(|letter| !"'’".contains(*letter))
        .collect();
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !is_combining_mark(letter));
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Options;
    use crate::{Engine, MemoryPacks};

    const PIECES: &str = r#"(name|size|tags|d6|Keen|é|1|00|-|–|\+|,|;|\t|\||\n|\n\|-\|\n| |"|\*|_|\[|\]|\(|\)|\{|\}|<|>|&|#|: |\\|`|†|m){0,30}"#;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, cases: 300, ..Default::default() })]

        #[test]
        fn what_is_written_always_loads(start in "(|name,note,size,tags\n|name,note\nA,|d2;x\n1-2;)", rest in PIECES) {
            let rules = "kind tag\ntag Keen(x = 1) {}\nrecord Item { note = \"\"; size = 0; tags: [tag] = [] }";
            let packs = MemoryPacks::new().with("a.rules", rules);
            let engine = Engine::loader().pack("a.rules").load_from(&packs).unwrap();
            for record in [None, Some("Item".into())] {
                let options = Options { record, ..Options::default() };
                if let Err(problems) = engine.import("a.txt", format!("{start}{rest}").as_bytes(), &options, &mut Default::default()) {
                    prop_assert!(problems.iter().all(|problem| problem.file().is_none_or(|file| file == "a.txt")), "{problems}");
                    prop_assert!(!problems.to_string().is_empty());
                }
            }
        }
    }
}

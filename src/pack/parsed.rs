//! Decoding and parsing one file, unless an earlier load has done so already.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::file_kind::FileKind;
use super::{Layer, decode, sheet, words, workbench, yaml};
use crate::base::{FileId, Problem, Source, Sources, limits};
use crate::syntax::{self, ast};

/// The files that one load has parsed, for the next load to reuse.
#[derive(Default)]
pub struct ParsedFiles(FxHashMap<FileId, Arc<ParsedFile>>);

struct ParsedFile {
    bytes: Vec<u8>,
    source: Arc<Source>,
    contents: Contents,
    problems: Vec<Problem>,
    /// What this file alone counts towards its pack's limits on YAML.
    yaml_size: yaml::Size,
    words: usize,
}

enum Contents {
    Rules(Arc<[ast::Item]>),
    Yaml(Arc<[yaml::Node]>),
    /// Compiled by the checker, together with the scripts of the packs below.
    Rhai,
    Sheet(Arc<[sheet::Piece]>),
    Workbench(Arc<[workbench::Workbench]>),
}

/// Parses the files of one load, and gathers their texts and problems.
pub(super) struct FileParser<'a> {
    pub sources: &'a mut Sources,
    pub problems: &'a mut Vec<Problem>,
    pub earlier: &'a ParsedFiles,
    pub parsed: ParsedFiles,
    /// Of the files so far.
    pub words: usize,
    pub errors: usize,
}

impl FileParser<'_> {
    /// Whether the load has passed a limit, and so will fail whatever the other files hold.
    pub fn has_given_up(&self) -> bool {
        self.words > limits::CODE_WORDS || self.errors > limits::PROBLEMS
    }

    fn count_words(&mut self, name: &str, count: usize) -> Result<(), Box<Problem>> {
        self.words += count;
        if self.words > limits::CODE_WORDS {
            return Err(Box::new(words::too_many(name)));
        }
        Ok(())
    }

    /// Adds a file to `layer`. `pack_yaml` is the size of the pack's YAML so far.
    pub fn add(
        &mut self,
        (name, kind): (String, FileKind),
        bytes: Vec<u8>,
        layer: &mut Layer,
        pack_yaml: &mut yaml::Size,
    ) -> Result<(), Box<Problem>> {
        // Every span holds its file's id, so a parsed file can be reused only under the same id.
        let id = self.sources.next_id();
        let unchanged = self.earlier.0.get(&id).filter(|file| {
            file.source.name == name
                && file.bytes == bytes
                && (*pack_yaml + file.yaml_size).fits_pack()
        });
        let file = match unchanged.cloned() {
            Some(file) => {
                self.count_words(&name, file.words)?;
                file
            }
            None => {
                let text = decode(&name, &bytes)?;
                let words = words::count(kind, &text);
                self.count_words(&name, words)?;
                Arc::new(parse(
                    id,
                    kind,
                    Source::new(name, text),
                    bytes,
                    *pack_yaml,
                    words,
                ))
            }
        };
        self.sources.add_shared(file.source.clone());
        self.problems.extend_from_slice(&file.problems);
        self.errors += file
            .problems
            .iter()
            .filter(|problem| problem.is_error())
            .count();
        match &file.contents {
            Contents::Rules(items) => {
                layer.rule_files.push(id);
                layer.items.push_file(items.clone());
            }
            Contents::Yaml(documents) => layer.data.push_file(documents.clone()),
            Contents::Sheet(pieces) => layer.sheet.push_file(pieces.clone()),
            Contents::Workbench(said) => layer.workbench.push_file(said.clone()),
            Contents::Rhai => layer.scripts.push(id),
        }
        *pack_yaml = *pack_yaml + file.yaml_size;
        // Past the pack's limit, the result depends on the other files too.
        if pack_yaml.fits_pack() {
            self.parsed.0.insert(id, file);
        }
        Ok(())
    }
}

fn parse(
    id: FileId,
    kind: FileKind,
    source: Source,
    bytes: Vec<u8>,
    yaml_before: yaml::Size,
    words: usize,
) -> ParsedFile {
    let (text, mut problems, mut yaml_after) = (&source.text, Vec::new(), yaml_before);
    let contents = match kind {
        FileKind::Rules => Contents::Rules(syntax::parse_file(id, text, &mut problems).into()),
        FileKind::Yaml => {
            Contents::Yaml(yaml::parse(id, text, &mut yaml_after, &mut problems).into())
        }
        FileKind::Rhai => Contents::Rhai,
        FileKind::Workbench => {
            Contents::Workbench(workbench::parse(id, text, &mut problems).into())
        }
        FileKind::Sheet => Contents::Sheet(sheet::parse(id, text, &mut problems).into()),
    };
    ParsedFile {
        bytes,
        source: Arc::new(source),
        contents,
        problems,
        yaml_size: yaml_after - yaml_before,
        words,
    }
}

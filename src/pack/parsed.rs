//! Decoding and parsing one file, unless an earlier load has done so already.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::file_kind::FileKind;
#[cfg(feature = "cli")]
use super::preparsed;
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
    is_shipped: bool,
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
    pub words: words::Tally,
    pub errors: usize,
}

impl FileParser<'_> {
    /// Whether the load has passed a limit, and so will fail whatever the other files hold.
    pub fn has_given_up(&self) -> bool {
        self.words.is_past_limit() || self.errors > limits::PROBLEMS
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
                && file.is_shipped == layer.is_shipped
                && file.bytes == bytes
                && (*pack_yaml + file.yaml_size).fits_pack()
        });
        let file = match unchanged.cloned() {
            Some(file) => {
                self.words.add(kind, &file.source)?;
                file
            }
            None => {
                let text = decode(&name, &bytes)?;
                let source = Arc::new(Source::new(name, text));
                self.words.add(kind, &source)?;
                Arc::new(parse(id, kind, source, bytes, *pack_yaml, layer.is_shipped))
            }
        };
        self.sources.add_shared(file.source.clone());
        self.problems.extend_from_slice(&file.problems);
        self.errors += file
            .problems
            .iter()
            .filter(|problem| problem.is_error())
            .count();
        layer.files.push((id, kind));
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
    source: Arc<Source>,
    bytes: Vec<u8>,
    yaml_before: yaml::Size,
    is_shipped: bool,
) -> ParsedFile {
    let (text, mut problems, mut yaml_after) = (&source.text, Vec::new(), yaml_before);
    let contents = match kind {
        #[cfg(feature = "cli")]
        FileKind::Rules
            if is_shipped && let Some(items) = preparsed::contents(&source.name, id) =>
        {
            Contents::Rules(Vec::into(items))
        }
        #[cfg(feature = "cli")]
        FileKind::Yaml
            if is_shipped
                && let Some((documents, size)) = preparsed::contents(&source.name, id) =>
        {
            yaml_after = yaml_before + size;
            Contents::Yaml(Vec::into(documents))
        }
        FileKind::Rules if is_shipped => {
            Contents::Rules(syntax::parse_without_examples(id, text, &mut problems).into())
        }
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
        source,
        contents,
        problems,
        yaml_size: yaml_after - yaml_before,
        is_shipped,
    }
}

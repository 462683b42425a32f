//! What a request starts from: one file of a pack as it now is, with conversions between spans and the protocol's places.

use std::cell::RefCell;
use std::sync::Arc;

use gen_lsp_types::{Location, Position, Range, TextDocumentPositionParams, Uri};
use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use rustc_hash::FxHashMap;

use super::Server;
use super::packs::Pack;
use super::workspace::Workspace;
use crate::base::{FileId, Sources, Span};
use crate::engine::analysis::{Analysis, Cursor};

/// One file of a pack.
pub(super) struct View<'a> {
    pub file: FileId,
    pub pack: &'a Pack,
    pub places: Places<'a>,
}

/// A place in a file, and what the text means.
pub(super) struct At<'a> {
    pub analysis: Arc<Analysis<'static>>,
    pub cursor: Cursor,
    pub view: View<'a>,
}

impl Server {
    /// `None` if the file is in no pack.
    pub(super) fn view(&mut self, uri: &Uri) -> Option<View<'_>> {
        let (root, file) = self.locate(uri)?;
        Some(self.view_in(&root, file))
    }

    /// For a request about what is written at a place.
    pub(super) fn at(&mut self, place: &TextDocumentPositionParams) -> Option<At<'_>> {
        let view = self.view(&place.text_document.uri)?;
        Some(At {
            analysis: view.pack.full_analysis(),
            cursor: view.cursor(place.position),
            view,
        })
    }

    /// For a request about what could be written there: the analysis has a cursor.
    pub(super) fn typing_at(&mut self, place: &TextDocumentPositionParams) -> Option<At<'_>> {
        let (root, file) = self.locate(&place.text_document.uri)?;
        let cursor = self.view_in(&root, file).cursor(place.position);
        Some(At {
            analysis: self.workspace.packs.get_mut(&root)?.analysis_at(cursor),
            cursor,
            view: self.view_in(&root, file),
        })
    }

    pub(super) fn locate(&mut self, uri: &Uri) -> Option<(String, FileId)> {
        let path = self.workspace.uris.path(&uri.0);
        let root = self.workspace.root_of(&path)?;
        let file = self.workspace.packs[&root].input.sources.find(&path)?;
        Some((root, file))
    }

    fn view_in(&self, root: &str, file: FileId) -> View<'_> {
        let pack = &self.workspace.packs[root];
        View {
            file,
            pack,
            places: Places::new(&self.workspace, pack),
        }
    }
}

impl View<'_> {
    pub fn text(&self) -> &str {
        &self.places.sources.get(self.file).text
    }

    pub fn is_rule_text(&self) -> bool {
        let mut layers = self.pack.input.layers.iter();
        layers.any(|layer| layer.rule_files.contains(&self.file))
    }

    pub fn cursor(&self, position: Position) -> Cursor {
        let offset = |lines: &LineIndex| offset_of(self.text(), lines, position);
        Cursor {
            file: self.file,
            offset: self.places.with_lines(self.file, offset),
        }
    }
}

/// Turns the spans of one pack into ranges, whose columns count UTF-16.
pub(super) struct Places<'a> {
    workspace: &'a Workspace,
    sources: &'a Sources,
    lines: RefCell<FxHashMap<FileId, LineIndex>>,
}

impl<'a> Places<'a> {
    pub fn new(workspace: &'a Workspace, pack: &'a Pack) -> Self {
        Self {
            workspace,
            sources: &pack.input.sources,
            lines: RefCell::default(),
        }
    }

    /// `None` for a text that is no file, such as that of `--set`.
    pub fn location(&self, span: Span) -> Option<Location> {
        let uri = self.workspace.uri_of(&self.sources.get(span.file).name)?;
        Some(Location {
            uri: uri.into(),
            range: self.range(span),
        })
    }

    pub fn range(&self, span: Span) -> Range {
        let text = &self.sources.get(span.file).text;
        let [start, end] = [span.start, span.end].map(|offset| {
            let offset = TextSize::new(text.floor_char_boundary(offset as usize) as u32);
            let wide = self.with_lines(span.file, |lines| {
                lines.to_wide(WideEncoding::Utf16, lines.try_line_col(offset)?)
            });
            wide.map_or_else(Position::default, |wide| Position {
                line: wide.line,
                character: wide.col,
            })
        });
        Range { start, end }
    }

    fn with_lines<T>(&self, file: FileId, work: impl FnOnce(&LineIndex) -> T) -> T {
        let index = || LineIndex::new(&self.sources.get(file).text);
        work(self.lines.borrow_mut().entry(file).or_insert_with(index))
    }
}

/// A position past the end of its line, or of the text, stands for that end.
pub(super) fn offset_of(text: &str, lines: &LineIndex, position: Position) -> usize {
    let Some(line) = lines.line(position.line) else {
        return text.len();
    };
    let wide = WideLineCol {
        line: position.line,
        col: position.character,
    };
    let column = lines.to_utf8(WideEncoding::Utf16, wide);
    let column = column.map_or(usize::MAX, |at| at.col as usize);
    usize::from(line.start())
        + text[line]
            .trim_end_matches('\n')
            .floor_char_boundary(column)
}

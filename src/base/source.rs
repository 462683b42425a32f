//! The texts that were loaded, and places in them.

use std::cell::Cell;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

thread_local! {
    static UNPACKING: Cell<FileId> = const { Cell::new(FileId(0)) };
}

impl FileId {
    /// Stored spans have no file, since its id depends on what was loaded first. Those that `read` unpacks get this one.
    #[cfg(feature = "cli")]
    pub fn unpacking<T>(self, read: impl FnOnce() -> T) -> T {
        UNPACKING.set(self);
        read()
    }

    fn of_unpacked() -> Self {
        UNPACKING.get()
    }
}

/// A stretch of one source, in bytes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Span {
    #[serde(skip, default = "FileId::of_unpacked")]
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self {
            file,
            start: range.start as u32,
            end: range.end as u32,
        }
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Span) -> Self {
        Self {
            end: last.end.max(self.start),
            ..self
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column, both counting characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Debug)]
pub struct Source {
    /// What the user calls it: a path, or a word such as `program`.
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset);
        let column = self.text[starts[line - 1]..offset].chars().count() + 1;
        Position { line, column }
    }

    /// Where a line is, without its line end.
    pub fn line(&self, number: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts[number - 1];
        let end = starts.get(number).copied().unwrap_or(self.text.len());
        start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len()
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let ends = self.text.match_indices(['\r', '\n']).map(|(at, _)| at);
            let ends = ends.filter(|&at| !self.text[at..].starts_with("\r\n"));
            std::iter::once(0).chain(ends.map(|at| at + 1)).collect()
        })
    }
}

/// Every text that a span may point into. Cloning shares the texts.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Option<Arc<Source>>>);

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        self.add_shared(Arc::new(Source::new(name, text)))
    }

    pub fn add_shared(&mut self, source: Arc<Source>) -> FileId {
        let id = self.next_id();
        self.0.push(Some(source));
        id
    }

    pub fn next_id(&self) -> FileId {
        FileId(self.0.len() as u32)
    }

    /// Skips to a round id. The files added next then get the same ids in a later load that has a few more or fewer
    /// files before them, so what was parsed from them can be reused.
    pub fn leave_gap(&mut self) {
        self.0.resize(self.0.len().next_multiple_of(64), None);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.0.iter().flatten().map(Arc::as_ref)
    }

    pub fn find(&self, name: &str) -> Option<FileId> {
        let is_it =
            |source: &Option<Arc<Source>>| source.as_ref().is_some_and(|it| it.name == name);
        Some(FileId(self.0.iter().position(is_it)? as u32))
    }

    pub fn get(&self, file: FileId) -> &Source {
        self.0[file.0 as usize]
            .as_ref()
            .expect("a skipped id is never given out")
    }

    pub fn text(&self, span: Span) -> &str {
        self.get(span.file).text.get(span.range()).unwrap_or("")
    }

    pub fn position(&self, span: Span) -> Position {
        self.get(span.file).position(span.start as usize)
    }
}

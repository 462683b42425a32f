//! How the core is handed the files of packs.

use std::io;

/// Where packs are kept: a disk, memory, an editor's buffers. The shipped packs need no source.
pub trait PackSource {
    /// The folder or file at `path`. For a `use` line, `from` is the pack that has it, and `path` is relative to that.
    /// An error of kind [`io::ErrorKind::NotFound`] says that nothing is there.
    fn find(&self, path: &str, from: Option<&FoundPack>) -> io::Result<FoundPack>;

    /// The files of a folder and its subfolders, in any order. Files that a pack never loads may be left out.
    fn list(&self, pack: &FoundPack) -> io::Result<Vec<PackFile>>;

    /// The bytes of one of the listed files.
    fn read(&self, pack: &FoundPack, file: &PackFile) -> io::Result<Vec<u8>>;
}

/// A pack that a [`PackSource`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundPack {
    /// A full path that is the same however the pack is reached, so that it loads once. Its last part names the pack.
    pub id: String,
    /// The path that messages show.
    pub path: String,
    /// Whether it is a single file, which then lists itself with an empty path.
    pub is_file: bool,
}

/// A file of a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackFile {
    /// From the pack's folder, with `/` between its parts.
    pub path: String,
    /// Its length in bytes.
    pub size: u64,
}

impl FoundPack {
    pub(super) fn name(&self) -> &str {
        let last = self.id.rsplit(['/', '\\']).next().unwrap_or(&self.id);
        match last.rsplit_once('.') {
            Some((stem, _)) if self.is_file && !stem.is_empty() => stem,
            _ => last,
        }
    }

    /// What messages call one of its files.
    pub(crate) fn path_of(&self, file: &PackFile) -> String {
        match self.path.trim_end_matches(['/', '\\']) {
            _ if self.is_file => self.path.clone(),
            "." => file.path.clone(),
            folder => format!("{folder}/{}", file.path),
        }
    }

    /// The path, as messages show it, that a `use` in this pack leads to.
    pub fn path_to(&self, path: &str) -> String {
        match self.is_file {
            _ if path.starts_with('/') => tidy_path(path),
            true => tidy_path(&format!("{}/../{path}", self.path)),
            false => tidy_path(&format!("{}/{path}", self.path)),
        }
    }
}

/// A path with `/` between its parts, and without the `.` and `..` that it doesn't need.
pub fn tidy_path(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    match path.starts_with('/') {
        true => format!("/{}", parts.join("/")),
        false if parts.is_empty() => ".".into(),
        false => parts.join("/"),
    }
}

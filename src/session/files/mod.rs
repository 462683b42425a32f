//! The files that a session reads and writes, wherever its front keeps them.

mod memory;
pub mod paths;
pub mod watch;

use std::io::{self, ErrorKind};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::{Reply, Session};
use crate::base::wording::plain_reason;
use crate::base::{Code, Problem};
use crate::engine::Problems;
use crate::pack::{self, FoundPack, PackSource};
use crate::report::Markup;

/// What the core cannot do by itself: keep files, and start threads.
pub trait Platform: PackSource + Send {
    fn entry(&self, path: &Path) -> Option<Entry>;

    /// The one path of something that exists, however it is reached: the same as a pack's `id`.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// The names of what is directly in a folder; none if there is no such folder.
    fn names_in(&self, folder: &Path) -> Vec<String>;

    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Writes the whole file or leaves what was there. Without `overwrite`, a file in the way is `AlreadyExists`.
    fn write_file(&mut self, path: &Path, bytes: &[u8], overwrite: bool) -> io::Result<()>;

    fn remove_file(&mut self, path: &Path) -> io::Result<()>;

    fn create_folder(&mut self, path: &Path) -> io::Result<()>;

    /// Changes when a file of the pack is added, removed or saved.
    fn fingerprint(&self, pack: &FoundPack) -> u64;

    /// What `~` stands for in a path.
    fn home(&self) -> Option<PathBuf> {
        None
    }

    /// Runs the same work on up to `most` threads at once, and returns when all are done.
    fn on_threads(&self, _wanted: Option<NonZero<usize>>, _most: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}

/// What is at a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    File {
        is_empty: bool,
    },
    /// A folder, a pipe or a device.
    Other,
}

impl dyn Platform {
    pub fn is_file(&self, path: &Path) -> bool {
        matches!(self.entry(path), Some(Entry::File { .. }))
    }

    /// Whether writing there loses nothing of the user's: there is no file, or an empty one, or one of our own.
    pub fn is_replaceable(&self, path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> bool {
        self.entry(path) != Some(Entry::File { is_empty: false })
            || self.read_file(path).is_ok_and(|bytes| is_ours(&bytes))
    }

    /// Refuses to make a file whose name promises another format than `endings`, of which the first is the usual one.
    pub fn check_ending(&self, path: &Path, what: &str, endings: &[&str]) -> Result<(), Problems> {
        let fits = endings.iter().any(|ending| paths::has_ending(path, ending));
        if fits || path.extension().is_none() || self.entry(path).is_some() {
            return Ok(());
        }
        let message = format!("`{}` is the wrong name for {what}", path.display());
        let help = format!("Name it `{}`.", path.with_extension(endings[0]).display());
        Err(Problems::wrong_call(message, help))
    }

    /// Writes a file, or else gives `in_the_way` if one is there and may not be written over.
    pub fn write_unless(
        &mut self,
        path: &Path,
        text: &str,
        in_the_way: Option<Problem>,
    ) -> Result<(), Problems> {
        let written = self.write_file(path, text.as_bytes(), in_the_way.is_none());
        written.map_err(|error| {
            let in_the_way = in_the_way.filter(|_| error.kind() == ErrorKind::AlreadyExists);
            Problems::unplaced(in_the_way.unwrap_or_else(|| cannot_write(path, &error)))
        })
    }
}

impl Session {
    pub(super) fn put_file(&mut self, path: &Path, text: &str) -> Result<Reply, Problems> {
        self.platform.write_unless(path, text, None)?;
        Ok(Reply::default())
    }

    pub(super) fn get_file(&self, path: &str) -> Result<Reply, Problems> {
        let bytes = self.platform.read_file(Path::new(path));
        let bytes = bytes.map_err(|error| Problems::unplaced(*pack::unreadable(path, &error)))?;
        decoded(path, &bytes)
    }

    pub(super) fn remove_file(&mut self, path: &Path) -> Result<Reply, Problems> {
        let removed = self.platform.remove_file(path);
        removed.map_err(|error| {
            Problems::unplaced(*pack::unreadable(&path.to_string_lossy(), &error))
        })?;
        Ok(Reply::default())
    }
}

pub(super) fn decoded(name: &str, bytes: &[u8]) -> Result<Reply, Problems> {
    let text = pack::decode(name, bytes).map_err(|problem| Problems::unplaced(*problem))?;
    Ok(Markup::verbatim(text).into())
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    let why = match error.kind() {
        ErrorKind::NotFound => "its folder doesn't exist".to_owned(),
        _ => plain_reason(error),
    };
    let message = format!("{} can't be written: {why}", path.display());
    Problem::error(Code::CannotWrite, message)
}

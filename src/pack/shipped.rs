//! The packs that are embedded in the program.

use std::io;

use include_dir::{Dir, File, include_dir};

use super::file_kind::FileKind;
use super::workbench::{self, Workbench};
use super::{FoundPack, PackFile, PackSource};
use crate::base::FileId;

static RULES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rules");

const SNAPSHOTS: &str = "snapshots";
const RELEASED: &str = "released.txt";

/// Their names, in alphabetical order.
pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = RULES.dirs().filter_map(|dir| dir.path().to_str()).collect();
    names.sort_unstable();
    names
}

/// The file name and text of each of a pack's snapshots.
pub fn snapshots(pack: &str) -> Vec<(&'static str, &'static str)> {
    let folder = folder(pack).and_then(|dir| dir.get_dir(dir.path().join(SNAPSHOTS)));
    let files = folder.into_iter().flat_map(Dir::files);
    files
        .filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents_utf8()?)))
        .filter(|(name, _)| name.ends_with(".snap"))
        .collect()
}

/// The text of a file, by a path that starts with its pack's name.
pub fn text(path: &str) -> Option<&'static str> {
    RULES.get_file(path)?.contents_utf8()
}

/// That path and the text of every file but the snapshots.
pub fn texts() -> Vec<(&'static str, &'static str)> {
    let files = names().into_iter().flat_map(files);
    files
        .filter_map(|(_, file)| Some((file.path().to_str()?, file.contents_utf8()?)))
        .collect()
}

/// What a pack says to the workbench, without loading it.
pub fn workbench(pack: &str) -> Workbench {
    let files = files(pack).into_iter();
    let texts = files
        .filter(|(path, _)| FileKind::of(path) == Some(FileKind::Workbench))
        .filter_map(|(_, file)| file.contents_utf8());
    let said = texts.flat_map(|text| workbench::parse(FileId::default(), text, &mut Vec::new()));
    said.fold(Workbench::default(), |all, more| all.under(&more))
}

/// The list of the names that a pack had in the first release.
pub(super) fn released(pack: &str) -> Option<&'static str> {
    let folder = folder(pack)?;
    folder
        .get_file(folder.path().join(RELEASED))?
        .contents_utf8()
}

fn folder(pack: &str) -> Option<&'static Dir<'static>> {
    RULES.dirs().find(|dir| dir.path().as_os_str() == pack)
}

/// Each file with its path inside the pack. Snapshots are left out, since loading does not need them.
fn files(pack: &str) -> Vec<(&'static str, &'static File<'static>)> {
    let mut files = Vec::new();
    let mut waiting: Vec<_> = folder(pack).into_iter().collect();
    while let Some(dir) = waiting.pop() {
        let inside =
            |file: &'static File| Some((file.path().to_str()?.get(pack.len() + 1..)?, file));
        files.extend(dir.files().filter_map(inside));
        waiting.extend(dir.dirs().filter(|dir| !dir.path().ends_with(SNAPSHOTS)));
    }
    files
}

pub(super) struct Shipped;

impl PackSource for Shipped {
    fn find(&self, path: &str, from: Option<&FoundPack>) -> io::Result<FoundPack> {
        let name = from.map_or_else(|| path.into(), |from| from.path_to(path));
        folder(&name).ok_or(io::ErrorKind::NotFound)?;
        Ok(FoundPack {
            id: name.clone(),
            path: name,
            is_file: false,
        })
    }

    fn list(&self, pack: &FoundPack) -> io::Result<Vec<PackFile>> {
        let listed = files(&pack.id).into_iter().map(|(path, file)| PackFile {
            path: path.into(),
            size: file.contents().len() as u64,
        });
        Ok(listed.collect())
    }

    fn read(&self, pack: &FoundPack, file: &PackFile) -> io::Result<Vec<u8>> {
        let mut files = files(&pack.id).into_iter();
        let (_, found) = files
            .find(|(path, _)| *path == file.path)
            .ok_or(io::ErrorKind::NotFound)?;
        Ok(found.contents().into())
    }
}

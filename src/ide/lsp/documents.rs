//! The texts that are open in the editor, which stand in for their files on disk.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use super::uris::inside;
use crate::pack::{FoundPack, PackFile, PackSource};
use crate::session::Platform;

pub(super) struct Document {
    /// As the editor spells it.
    pub uri: String,
    pub version: Option<i32>,
    /// With `\n` for every line end, which moves no line or column.
    pub text: String,
    /// The path or shipped name of its pack, if it is in one.
    pub pack: Option<String>,
    /// Whether its problems have not been sent since it was opened or edited.
    pub is_fresh: bool,
}

pub(super) struct Files {
    pub disk: Box<dyn Platform>,
    /// By their paths.
    pub open: BTreeMap<String, Document>,
    /// Each pack that has been listed since this was last emptied, with its fingerprint on disk just before.
    pub listed: RefCell<Vec<(FoundPack, u64)>>,
}

impl Files {
    /// The names of what is directly in a folder, saved or not.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let open = self.open_inside(folder).map(|(path, _)| path);
        let mut names = self.disk.names_in(Path::new(&format!("{folder}/")));
        names.extend(open.filter(|path| !path.contains('/')).map(str::to_owned));
        names
    }

    fn open_inside(&self, folder: &str) -> impl Iterator<Item = (&str, &Document)> {
        let open = self.open.iter();
        open.filter_map(move |(path, document)| Some((inside(folder, path)?, document)))
    }
}

impl PackSource for Files {
    fn find(&self, path: &str, from: Option<&FoundPack>) -> io::Result<FoundPack> {
        self.disk.find(path, from).or_else(|error| {
            let path = from.map_or_else(|| path.into(), |from| from.path_to(path));
            let is_file = self.open.contains_key(&path);
            if !is_file && self.open_inside(&path).next().is_none() {
                return Err(error);
            }
            Ok(FoundPack {
                id: path.clone(),
                path,
                is_file,
            })
        })
    }

    fn list(&self, pack: &FoundPack) -> io::Result<Vec<PackFile>> {
        let fingerprint = self.disk.fingerprint(pack);
        self.listed.borrow_mut().push((pack.clone(), fingerprint));
        let listed = |(path, document): (&str, &Document)| PackFile {
            path: path.into(),
            size: document.text.len() as u64,
        };
        if let Some(document) = self.open.get(&pack.path) {
            return Ok(vec![listed(("", document))]);
        }
        let mut files = self.disk.list(pack)?;
        files.retain(|file| !self.open.contains_key(&pack.path_of(file)));
        files.extend(self.open_inside(&pack.path).map(listed));
        Ok(files)
    }

    fn read(&self, pack: &FoundPack, file: &PackFile) -> io::Result<Vec<u8>> {
        match self.open.get(&pack.path_of(file)) {
            Some(document) => Ok(document.text.clone().into()),
            None => self.disk.read(pack, file),
        }
    }
}

//! The open files and their packs, kept in step with the editor and the disk.

use std::collections::BTreeMap;

use gen_lsp_types::Range;
use line_index::LineIndex;

use super::Front;
use super::documents::{Document, Files};
use super::find_pack::Finder;
use super::packs::Pack;
use super::uris::{Uris, inside, shipped_pack};
use super::view::offset_of;
use crate::engine::Loader;
use crate::pack::belongs_to_pack;

pub(super) struct Workspace {
    pub files: Files,
    pub uris: Uris,
    /// By their roots.
    pub packs: BTreeMap<String, Pack>,
    /// Whether a pack has been let go since problems were last sent.
    pub has_lost_pack: bool,
    pub base: Loader,
    project: Option<String>,
    pub roots: Vec<String>,
    /// The paths of the open files whose packs are still to be looked for.
    unplaced: Vec<String>,
}

impl Workspace {
    pub fn new(front: Front) -> Self {
        Self {
            files: Files {
                disk: front.disk,
                open: BTreeMap::new(),
                listed: Default::default(),
            },
            uris: Uris::new(front.shipped_copies),
            packs: BTreeMap::new(),
            has_lost_pack: false,
            base: front.base,
            project: front.project,
            roots: Vec::new(),
            unplaced: Vec::new(),
        }
    }

    pub fn add_root(&mut self, uri: &str) {
        self.roots.push(self.uris.path(uri.trim_end_matches('/')));
    }

    pub fn open(&mut self, uri: String, version: Option<i32>, text: &str) {
        let path = self.uris.path(&uri);
        // The text of a shipped pack is built in, whatever has been done to its copy.
        if shipped_pack(&path).is_some() {
            return;
        }
        let document = Document {
            uri,
            version,
            text: with_plain_line_ends(text),
            pack: None,
            is_fresh: true,
        };
        self.files.open.insert(path.clone(), document);
        self.touch(&path);
        self.doubt_bases(&path);
        self.unplaced.push(path);
    }

    pub fn edit(&mut self, uri: &str, version: Option<i32>, range: Option<Range>, text: &str) {
        let path = self.uris.path(uri);
        let Some(document) = self.files.open.get_mut(&path) else {
            return;
        };
        let old = &mut document.text;
        let replaced = range.map_or(0..old.len(), |range| {
            let lines = LineIndex::new(old);
            let [start, end] = [range.start, range.end].map(|at| offset_of(old, &lines, at));
            start..end.max(start)
        });
        old.replace_range(replaced, &with_plain_line_ends(text));
        (document.version, document.is_fresh) = (version, true);
        self.touch(&path);
    }

    /// What a file needs from others may have changed, so one that stands alone looks for its pack again.
    pub fn saved(&mut self, uri: &str) {
        let path = self.uris.path(uri);
        self.doubt_bases(&path);
        let document = self.files.open.get(&path);
        if document.is_some_and(|it| it.pack.as_ref().is_none_or(|root| *root == path)) {
            self.unplaced.push(path);
        }
    }

    pub fn close(&mut self, uri: &str) {
        let path = self.uris.path(uri);
        self.files.open.remove(&path);
        self.touch(&path);
    }

    pub fn look_at_disk(&mut self) {
        for pack in self.packs.values_mut() {
            pack.is_stale |= pack.may_have_changed_on_disk(&self.files);
        }
    }

    fn touch(&mut self, path: &str) {
        for pack in self.packs.values_mut().filter(|it| it.may_read(path)) {
            pack.is_stale = true;
        }
    }

    fn doubt_bases(&mut self, path: &str) {
        for pack in self.packs.values_mut().filter(|it| it.may_read(path)) {
            pack.is_base_in_doubt = true;
        }
    }

    /// Gives each open file its pack, and lets go of the packs that have none.
    pub fn place_files(&mut self) {
        for path in std::mem::take(&mut self.unplaced) {
            let Some(root) = self.find_root(&path) else {
                continue;
            };
            for (other, document) in &mut self.files.open {
                let is_part = inside(&root, other).is_some_and(belongs_to_pack);
                if is_part || *other == path {
                    document.pack = Some(root.clone());
                }
            }
        }
        let (count, open) = (self.packs.len(), &self.files.open);
        self.packs.retain(|root, pack| {
            pack.is_shipped() || open.values().any(|it| it.pack.as_ref() == Some(root))
        });
        self.has_lost_pack |= self.packs.len() < count;
    }

    fn find_root(&mut self, path: &str) -> Option<String> {
        self.files.open.get(path)?;
        let holds = |root: &&String| inside(root, path).is_some_and(belongs_to_pack);
        if let Some(root) = self.packs.keys().find(holds) {
            return Some(root.clone());
        }
        let finder = Finder {
            files: &self.files,
            base: &self.base,
            roots: &self.roots,
        };
        let pack = match self.project.iter().find(holds) {
            Some(project) => Pack::read(&self.files, &self.base, project),
            None => finder.pack_of(path)?,
        };
        let root = pack.root.clone();
        self.packs.entry(root.clone()).or_insert(pack);
        Some(root)
    }

    /// The root of the pack through which a file is seen, with that pack brought up to date.
    pub fn root_of(&mut self, path: &str) -> Option<String> {
        self.place_files();
        let root = match (shipped_pack(path), self.files.open.get(path)) {
            (Some(name), _) => name.to_owned(),
            (None, Some(document)) => document.pack.clone()?,
            (None, None) => {
                let mut packs = self.packs.values();
                packs.find(|pack| pack.may_read(path))?.root.clone()
            }
        };
        let read = || Pack::read(&self.files, &self.base, &root);
        let pack = self.packs.entry(root.clone()).or_insert_with(read);
        pack.update(&self.files);
        Some(root)
    }

    pub fn uri_of(&self, path: &str) -> Option<String> {
        match self.files.open.get(path) {
            Some(document) => Some(document.uri.clone()),
            None => self.uris.uri(path),
        }
    }
}

fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

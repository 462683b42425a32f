//! Which pack a file belongs to. No file declares a pack, so this goes by how the files around it fit together.

use std::collections::BTreeSet;

use super::documents::Files;
use super::packs::Pack;
use super::uris::{inside, is_at_or_inside};
use crate::base::names::name_key;
use crate::base::{Code, Problem};
use crate::engine::Loader;
use crate::pack::yaml::{Node, NodeKind};
use crate::pack::{self, FileKind, PackSource};
use crate::syntax::ast::ItemKind;

/// How many folders above a file are looked at.
const MOST_LEVELS: usize = 5;
/// A folder with more files than this is taken for a pack only if it has snapshots.
const MOST_FILES: usize = 1_000;

pub(super) struct Finder<'a> {
    pub files: &'a Files,
    pub base: &'a Loader,
    /// The folders that the editor has open.
    pub roots: &'a [String],
}

impl Finder<'_> {
    /// The nearest folder with snapshots. Failing that, the widest folder that holds together, or the file alone.
    pub fn pack_of(&self, path: &str) -> Option<Pack> {
        let kind = FileKind::of(path)?;
        let folders = self.folders_above(path);
        let tested = folders.iter().find(|folder| self.has_snapshots(folder));
        if let Some(pack) = tested.map(|folder| self.read(folder)).filter(has_rules) {
            return Some(pack);
        }
        let mut best = (kind == FileKind::Rules).then(|| self.read(path));
        for folder in folders {
            let is_lacking = || best.as_ref().is_none_or(|it| it.errors().next().is_some());
            let is_open = self.roots.iter().any(|root| is_at_or_inside(root, folder));
            let holds_rules = self.files.names_in(folder).iter().any(|it| is_rules(it));
            if (holds_rules || is_open && is_lacking()) && self.could_be_pack(folder) {
                let wider = self.read(folder);
                let fits = match &best {
                    Some(best) => is_better(&wider, best, holds_rules),
                    None => !foreign_files(&wider).contains(path) && !uses_own_part(&wider),
                };
                best = if fits { Some(wider) } else { best };
            }
        }
        best.or_else(|| (kind == FileKind::Yaml).then(|| self.lone_entries(path))?)
    }

    /// Nearest first, as far as a pack there would load the file. Nobody's home folder is a pack.
    fn folders_above<'p>(&self, path: &'p str) -> Vec<&'p str> {
        let home = self.files.disk.home();
        let home = home.map(|home| home.to_string_lossy().replace('\\', "/"));
        let folders = path.rmatch_indices('/').map(|(at, _)| &path[..at]);
        let is_fit = |folder: &&str| {
            folder.contains('/')
                && !home
                    .as_ref()
                    .is_some_and(|it| it.eq_ignore_ascii_case(folder))
                && inside(folder, path).is_some_and(pack::belongs_to_pack)
        };
        folders.take(MOST_LEVELS).take_while(is_fit).collect()
    }

    fn read(&self, root: &str) -> Pack {
        Pack::read(self.files, self.base, root)
    }

    /// `houserule new` and `houserule test` write them. Those of a lone file are one folder further down.
    fn has_snapshots(&self, folder: &str) -> bool {
        let names = self.files.names_in(&format!("{folder}/snapshots"));
        names.iter().any(|name| name.ends_with(".snap"))
    }

    /// Whether it has rule text, and no other pack inside it. This reads no file.
    fn could_be_pack(&self, folder: &str) -> bool {
        let found = self.files.find(folder, None);
        let listed = found.and_then(|found| self.files.list(&found));
        let files = listed.unwrap_or_default();
        let rules = files.iter().filter(|file| is_rules(&file.path));
        let paths: Vec<&str> = rules.map(|file| file.path.as_str()).collect();
        let inner: BTreeSet<&str> = paths
            .iter()
            .flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..at]))
            .collect();
        let is_pack = |inner: &&str| self.has_snapshots(&format!("{folder}/{inner}"));
        !paths.is_empty() && files.len() <= MOST_FILES && !inner.iter().any(is_pack)
    }

    /// YAML with no rule text near it is a pack if it is for a pack given with `-p`, or fits a shipped one exactly.
    fn lone_entries(&self, path: &str) -> Option<Pack> {
        let mut pack = self.read(path);
        if !foreign_files(&pack).is_empty() {
            return None;
        }
        pack.update(self.files);
        let fits = pack.beneath.len() == 1 && pack.errors().next().is_none();
        (fits || !self.base.packs.is_empty()).then_some(pack)
    }
}

fn is_rules(path: &str) -> bool {
    FileKind::of(path) == Some(FileKind::Rules)
}

fn has_rules(pack: &Pack) -> bool {
    let top = pack.input.layers.last();
    top.is_some_and(|top| !top.is_shipped && !top.rule_files.is_empty())
}

/// Whether a folder mends errors of the part inside it, or else has rule text of its own that gets on with that part.
fn is_better(wider: &Pack, part: &Pack, holds_rules: bool) -> bool {
    if uses_own_part(wider) {
        return false;
    }
    let errors_in_part = |pack: &Pack| {
        let paths = pack.errors().filter_map(|problem| pack.path_of(problem));
        paths
            .filter(|path| is_at_or_inside(&part.root, path))
            .count()
    };
    let (before, after) = (errors_in_part(part), errors_in_part(wider));
    let was_checked = !pack::is_missing_parts(&wider.input.problems);
    let is_clash = |problem: &Problem| {
        let mut files = problem.labels.iter().map(|label| label.span.file);
        let first = files.next();
        problem.code == Code::Duplicate && files.any(|file| Some(file) != first)
    };
    let gets_on = || !wider.errors().any(is_clash) && foreign_files(wider).is_empty();
    was_checked && after < before || holds_rules && after <= before && gets_on()
}

/// Then the folder holds several packs, one of which uses another.
fn uses_own_part(pack: &Pack) -> bool {
    let mut problems = pack.input.problems.iter();
    problems.any(|problem| problem.code == Code::UseCircle)
}

/// The paths of the YAML files that are for some other program: none of their headings could be a record's name.
fn foreign_files(pack: &Pack) -> BTreeSet<&str> {
    let items = pack.input.layers.iter().flat_map(|layer| &layer.items);
    let records: BTreeSet<String> = items
        .filter_map(|item| match &item.kind {
            ItemKind::Record { name, .. } => Some(name_key(&name.text)),
            _ => None,
        })
        .collect();
    let is_heading =
        |key: &str| key.starts_with(char::is_uppercase) || records.contains(&name_key(key));
    let is_ours = |document: &Node| match &document.kind {
        NodeKind::Empty => true,
        NodeKind::Map(pairs) => pairs.iter().any(|(key, _)| is_heading(&key.text)),
        NodeKind::Broken(keys) => keys.iter().any(|key| is_heading(key)),
        NodeKind::Text(_) | NodeKind::List(_) => false,
    };
    let documents = pack.input.layers.last().into_iter().flat_map(|it| &it.data);
    let foreign = documents.filter(|document| !is_ours(document));
    foreign
        .map(|document| pack.input.sources.get(document.span.file).name.as_str())
        .collect()
}

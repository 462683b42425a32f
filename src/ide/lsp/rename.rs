//! Renaming, in a file's pack and in every pack of the editor's folders that builds on it.

use std::collections::{BTreeMap, VecDeque};

use gen_lsp_types::TextDocumentPositionParams;
use serde::Deserialize;
use serde_json::{Value, json};

use super::find_pack::Finder;
use super::packs::Pack;
use super::view::Places;
use super::workspace::Workspace;
use super::{Refusal, Server};
use crate::engine::analysis::Cursor;
use crate::ide::rename::{Edit, rename};
use crate::pack::{FileKind, PackFile, PackSource, is_passed_over};

/// How many files and folders are looked at in the search for packs, nearest to the top first.
const MOST_SEARCHED: usize = 20_000;
const NO_PACK: &str = "This file is in no pack, so nothing in it can be renamed.";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Rename {
    #[serde(flatten)]
    place: TextDocumentPositionParams,
    new_name: String,
}

impl Server {
    pub(super) fn prepare_rename(
        &mut self,
        place: TextDocumentPositionParams,
    ) -> Result<Value, Refusal> {
        let at = self.at(&place).ok_or_else(|| Refusal::new(NO_PACK))?;
        let (span, name) = at.analysis.renamable(at.cursor).map_err(Refusal::new)?;
        Ok(json!({"range": at.view.places.range(span), "placeholder": name}))
    }

    pub(super) fn rename(&mut self, asked: Rename) -> Result<Value, Refusal> {
        let view = self.view(&asked.place.text_document.uri);
        let view = view.ok_or_else(|| Refusal::new(NO_PACK))?;
        let (root, cursor) = (view.pack.root.clone(), view.cursor(asked.place.position));
        let workspace = &self.workspace;
        let own = &workspace.packs[&root];
        // By URI and offset, since several packs may give the same edit.
        let mut changes = BTreeMap::<String, BTreeMap<u32, Value>>::new();
        let mut rename_in = |pack: &Pack, cursor: Cursor| -> Result<Vec<Edit>, String> {
            let edits = rename(
                &pack.loader(),
                &workspace.files,
                &pack.input,
                cursor,
                &asked.new_name,
            )?;
            let places = Places::new(workspace, pack);
            for Edit { span, text } in &edits {
                let place = places
                    .location(*span)
                    .ok_or("A `--set` names it, and that is in no file.")?;
                let edit = json!({"range": place.range, "newText": text});
                changes
                    .entry(place.uri.0)
                    .or_default()
                    .insert(span.start, edit);
            }
            Ok(edits)
        };
        let edits = rename_in(own, cursor).map_err(Refusal::new)?;
        for other in workspace.packs_besides(own) {
            let shared = edits.iter().find_map(|edit| {
                let file = other
                    .input
                    .sources
                    .find(&own.input.sources.get(edit.span.file).name)?;
                let offset = edit.span.start as usize + 1;
                Some(Cursor { file, offset })
            });
            if let Some(cursor) = shared {
                let name = other.root.rsplit('/').next().unwrap_or_default();
                let refused =
                    |why| Refusal::new(format!("The pack `{name}` builds on this too. {why}"));
                rename_in(&other, cursor).map_err(refused)?;
            }
        }
        let in_order = |(uri, edits): (String, BTreeMap<u32, Value>)| {
            (uri, edits.into_values().collect::<Value>())
        };
        Ok(json!({"changes": changes.into_iter().map(in_order).collect::<BTreeMap<_, _>>()}))
    }
}

impl Workspace {
    /// The packs of the open files, and those in the editor's folders that use another by its path.
    fn packs_besides(&self, own: &Pack) -> Vec<Pack> {
        let finder = Finder {
            files: &self.files,
            base: &self.base,
            roots: &self.roots,
        };
        let mut found: Vec<Pack> = Vec::new();
        for path in self.files.open.keys().cloned().chain(self.files_with_use()) {
            let has_it = |pack: &Pack| pack.input.sources.find(&path).is_some();
            if !found.iter().chain([own]).any(has_it)
                && let Some(mut pack) = finder.pack_of(&path)
            {
                pack.update(&self.files);
                found.push(pack);
            }
        }
        found
    }

    fn files_with_use(&self) -> Vec<String> {
        let (mut waiting, mut found) = (VecDeque::from(self.roots.clone()), Vec::new());
        for _ in 0..MOST_SEARCHED {
            let Some(path) = waiting.pop_front() else {
                break;
            };
            if FileKind::of(&path) != Some(FileKind::Rules) {
                let names = self.files.names_in(&path).into_iter();
                let names = names.filter(|name| !is_passed_over(name));
                waiting.extend(names.map(|name| format!("{path}/{}", name.trim_end_matches('/'))));
            } else if self
                .text_of(&path)
                .is_some_and(|text| text.lines().any(uses_path))
            {
                found.push(path);
            }
        }
        found
    }

    fn text_of(&self, path: &str) -> Option<String> {
        let pack = self.files.find(path, None).ok()?;
        let file: PackFile = self.files.list(&pack).ok()?.pop()?;
        crate::pack::check_size(path, file.size).ok()?;
        crate::pack::decode(path, &self.files.read(&pack, &file).ok()?).ok()
    }
}

fn uses_path(line: &str) -> bool {
    let target = line.trim_start().strip_prefix("use");
    target.is_some_and(|it| it.trim_start().starts_with(['"', '“', '”', '„']))
}

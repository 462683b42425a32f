//! Sends each file's problems, and clears those that have been mended.

use std::collections::BTreeMap;

use gen_lsp_types::Range;
use serde_json::{Value, json};

use super::Server;
use super::packs::Pack;
use super::uris::shipped_pack;
use super::view::Places;
use crate::base::wording::listed;
use crate::base::{Label, Problem};

/// The diagnostics of each file that has any, by its path.
type ByFile = BTreeMap<String, Vec<Value>>;

/// For each file whose problems the client now shows, by its path: the URI that they were sent for, and they.
#[derive(Default)]
pub(super) struct Published(BTreeMap<String, (String, Vec<Value>)>);

const ERROR: u8 = 1;
const WARNING: u8 = 2;
const INFORMATION: u8 = 3;

impl Server {
    /// False if nothing has changed.
    pub(super) fn publish_problems(&mut self) -> bool {
        let workspace = &mut self.workspace;
        workspace.place_files();
        let mut has_news = false;
        for pack in workspace.packs.values_mut().filter(|it| !it.is_shipped()) {
            pack.update(&workspace.files);
            has_news |= std::mem::take(&mut pack.has_news);
        }
        let mut fresh = Vec::new();
        let mut has_others = false;
        for (path, document) in &mut workspace.files.open {
            match (&document.pack, std::mem::take(&mut document.is_fresh)) {
                (Some(_), true) => fresh.push(path.clone()),
                (Some(_), false) => has_others = true,
                (None, _) => {}
            }
        }
        if !(std::mem::take(&mut workspace.has_lost_pack) || has_news || !fresh.is_empty()) {
            return false;
        }
        let mut found = ByFile::new();
        for pack in self.workspace.packs.values().filter(|it| !it.is_shipped()) {
            self.gather(pack, &mut found);
        }
        for path in fresh.iter().chain(self.published.0.keys()) {
            found.entry(path.clone()).or_default();
        }
        for (path, diagnostics) in found {
            let is_fresh = fresh.contains(&path);
            self.send(path, diagnostics, is_fresh);
        }
        if has_news && has_others {
            self.refresh();
        }
        true
    }

    /// A file that was edited hears even that its problems are the same, since the client has moved their marks.
    fn send(&mut self, path: String, diagnostics: Vec<Value>, is_fresh: bool) {
        let old = self.published.0.remove(&path);
        let old_uri = old.as_ref().map(|(uri, _)| uri.clone());
        let Some(uri) = self.workspace.uri_of(&path).or(old_uri) else {
            return;
        };
        if is_fresh || old.is_none_or(|(_, old)| old != diagnostics) {
            let mut params = json!({"uri": uri, "diagnostics": diagnostics});
            let document = self.workspace.files.open.get(&path);
            if let Some(version) = document.and_then(|document| document.version) {
                params["version"] = version.into();
            }
            self.notify("textDocument/publishDiagnostics", params);
        }
        if !diagnostics.is_empty() {
            self.published.0.insert(path, (uri, diagnostics));
        }
    }

    fn gather(&self, pack: &Pack, found: &mut ByFile) {
        let places = Places::new(&self.workspace, pack);
        let open = self.workspace.files.open.iter();
        let open = open.filter(|(_, document)| document.pack.as_ref() == Some(&pack.root));
        let open: Vec<&str> = open.map(|(path, _)| path.as_str()).collect();
        // A pack that two others use gives its problems twice.
        let mut add = |path: &str, diagnostic: Value| {
            let diagnostics = found.entry(path.to_owned()).or_default();
            if !diagnostics.contains(&diagnostic) {
                diagnostics.push(diagnostic);
            }
        };
        for problem in &pack.checked().problems {
            let is_own =
                |path: &&str| shipped_pack(path).is_none() && self.workspace.uri_of(path).is_some();
            match pack.path_of(problem).filter(is_own) {
                Some(path) => add(path, diagnostic(problem, &places, true)),
                // With no place in the user's files, it goes to the top of those that are open.
                None => open
                    .iter()
                    .for_each(|path| add(path, diagnostic(problem, &places, false))),
            }
        }
        for path in open {
            if let Some(advice) = missing_use(pack) {
                add(path, advice);
            }
        }
    }
}

pub(super) fn diagnostic(problem: &Problem, places: &Places, is_placed: bool) -> Value {
    let (first, others) = problem.labels.split_at(usize::from(is_placed));
    let said_there = first.iter().map(|label| &label.text);
    let said_there = said_there.filter(|text| !matches!(text.as_str(), "" | "here"));
    let lines = [&problem.message].into_iter().chain(said_there);
    let lines: Vec<&str> = lines.chain(&problem.help).map(String::as_str).collect();
    let related = |label: &Label| {
        let message = if label.text.is_empty() {
            "here"
        } else {
            &label.text
        };
        Some(json!({"location": places.location(label.span)?, "message": message}))
    };
    json!({
        "range": first.first().map_or_else(Range::default, |label| places.range(label.span)),
        "severity": if problem.is_error() { ERROR } else { WARNING },
        "code": problem.code.as_str(),
        "source": "houserule",
        "message": lines.join("\n"),
        "relatedInformation": Vec::from_iter(others.iter().chain(&problem.chain).filter_map(related)),
    })
}

/// Advice for a pack that seems to build on a shipped one without saying so.
pub(super) fn missing_use(pack: &Pack) -> Option<Value> {
    let first = pack.beneath.first()?;
    let how = match pack.beneath.len() {
        1 => format!("It is checked here on top of {first}. "),
        _ => String::new(),
    };
    let message = format!(
        "this pack takes names from {}, but has no `use`\n\
         {how}Write `use {first}` at the top of a .rules file in it, and it will load by itself.",
        listed(&pack.beneath, "or")
    );
    Some(json!({
        "range": Range::default(),
        "severity": INFORMATION,
        "source": "houserule",
        "message": message,
    }))
}

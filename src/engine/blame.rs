//! Moves a problem that shows in a shipped pack to its cause. Such a pack is sound by itself, so the cause is the user's.

use rustc_hash::FxHashMap;

use super::Input;
use crate::base::names::name_key;
use crate::base::{FileId, Label, Problem, Span};
use crate::pack::Layer;
use crate::pack::yaml::{Key, Node, NodeKind};
use crate::syntax::ast::{Item, ItemKind, Mode};

/// How many changes are marked where none of them is the plain cause.
const MOST_SUSPECTS: usize = 3;

/// A declaration, entry or `--set` of the user's that can affect a shipped pack.
struct Change {
    /// Those of the thing and of the members and fields that it gets, as keys.
    names: Vec<String>,
    span: Span,
}

impl Input {
    pub(super) fn blame_causes(&self, problems: &mut Vec<Problem>) {
        if problems.is_empty() {
            return;
        }
        let shipped = self.shipped_files();
        let is_users = |label: &Label| !shipped.contains_key(&label.span.file);
        for problem in problems.iter_mut() {
            if let Some(own) = problem.labels.iter().position(is_users) {
                problem.labels[..=own].rotate_right(1);
            }
        }
        let pack_of = |problem: &Problem| shipped.get(&problem.labels.first()?.span.file).copied();
        if problems
            .iter()
            .any(|problem| problem.is_error() && pack_of(problem).is_none())
        {
            // These may only follow from the user's errors. Any that do not will show once those are mended.
            return problems.retain(|problem| pack_of(problem).is_none());
        }
        let changes = self.changes();
        for problem in problems {
            if let Some(pack) = pack_of(problem) {
                self.blame(problem, pack, &changes);
            }
        }
    }

    fn shipped_files(&self) -> FxHashMap<FileId, &Layer> {
        let mut files = FxHashMap::default();
        for layer in self.layers.iter().filter(|layer| layer.is_shipped) {
            let data = layer.data.iter().map(|document| &document.span.file);
            let all = layer.rule_files.iter().chain(&layer.scripts).chain(data);
            files.extend(all.map(|&file| (file, layer)));
        }
        files
    }

    fn changes(&self) -> Vec<Change> {
        let named = |name: &str, span| Change {
            names: vec![name_key(name)],
            span,
        };
        let settings = self.options.settings.iter();
        let mut changes: Vec<Change> = settings
            .map(|(name, value)| named(&name.text, name.span.to(value.span)))
            .collect();
        let last_shipped = self.layers.iter().rposition(|layer| layer.is_shipped);
        for (at, layer) in self
            .layers
            .iter()
            .enumerate()
            .filter(|(_, layer)| !layer.is_shipped)
        {
            // A pack sees all that was loaded before it, and a typed declaration replaces without saying so.
            let all_count = Some(at) < last_shipped || Some(at) == self.options.typed_layer;
            let items = layer.items.iter().filter(|item| {
                all_count
                    || item.mode != Mode::Declare
                    || matches!(item.kind, ItemKind::Remove { .. })
            });
            changes.extend(items.filter_map(change_of));
            let entries = layer
                .data
                .iter()
                .flat_map(pairs)
                .flat_map(|(_, entries)| pairs(entries));
            let changed = entries.filter(|(_, entry)| {
                pairs(entry)
                    .iter()
                    .any(|(key, _)| key.text.eq_ignore_ascii_case("change"))
            });
            changes.extend(changed.map(|(key, _)| named(&key.text, key.span)));
        }
        changes
    }

    fn blame(&self, problem: &mut Problem, pack: &Layer, changes: &[Change]) {
        let place = problem.labels[0].span;
        let around =
            pack.items.iter().map(|item| item.span).find(|item| {
                item.file == place.file && (item.start..item.end).contains(&place.start)
            });
        let around = around.map_or("", |span| self.sources.text(span));
        let named_in = |text: &str| {
            let words = text
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| !word.is_empty());
            let keys: Vec<String> = words.map(name_key).collect();
            changes
                .iter()
                .rfind(|change| change.names.iter().any(|name| keys.contains(name)))
        };
        let clues = [self.sources.text(place), &problem.message, around];
        let (suspects, text) = match clues.into_iter().find_map(named_in) {
            Some(cause) => (std::slice::from_ref(cause), "this change does not fit"),
            None => (
                &changes[..changes.len().min(MOST_SUSPECTS)],
                "this change may be the cause",
            ),
        };
        if suspects.is_empty() {
            return;
        }
        if problem.labels[0].text.is_empty() {
            problem.labels[0].text = "it shows here".into();
        }
        let label = |change: &Change| Label {
            span: change.span,
            text: text.into(),
        };
        problem.labels.splice(0..0, suspects.iter().map(label));
        let advice = format!(
            "The pack `{}` relies on what you changed. Make your version fit, or `replace` or `extend` that part of the pack too.",
            pack.name
        );
        problem.fixes = Box::default();
        problem.help = Some(match problem.help.take() {
            Some(help) => format!("{advice}\nAs for that part: {help}"),
            None => advice,
        });
    }
}

fn change_of(item: &Item) -> Option<Change> {
    let (name, parts) = match &item.kind {
        ItemKind::Use { .. } | ItemKind::Example(_) | ItemKind::View(_) => return None,
        ItemKind::Choice { name, members } => (name, members.iter().collect()),
        ItemKind::Record { name, fields } => {
            (name, fields.iter().map(|field| &field.name).collect())
        }
        ItemKind::Table(table) => (&table.name, Vec::new()),
        ItemKind::Rule(rule) => (&rule.name, Vec::new()),
        ItemKind::Kind(name)
        | ItemKind::Function { name, .. }
        | ItemKind::Procedure { name, .. }
        | ItemKind::Constant { name, .. }
        | ItemKind::Remove { name, .. }
        | ItemKind::Broken { name, .. } => (name, Vec::new()),
    };
    let names = parts.into_iter().chain([name]);
    Some(Change {
        names: names.map(|name| name_key(&name.text)).collect(),
        span: name.span,
    })
}

fn pairs(node: &Node) -> &[(Key, Node)] {
    match &node.kind {
        NodeKind::Map(pairs) => pairs,
        _ => &[],
    }
}

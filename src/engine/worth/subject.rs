//! Which declaration the cursor means.

use super::readers;
use crate::base::names::name_key;
use crate::base::{Sources, Span};
use crate::engine::typed::Title;
use crate::engine::{Engine, Input};
use crate::model::{ConstantId, RecordId, Role, RuleId};
use crate::pack::yaml::{Key, Node, NodeKind};
use crate::syntax::ast::{self, Item, ItemKind, Mode};
use crate::syntax::parse_file;

/// A declaration whose worth can be told.
pub(super) struct Subject<'a> {
    pub title: Title,
    pub span: Span,
    /// The rule that it declares or changes.
    pub rule: Option<RuleId>,
    /// The entry that it declares or changes.
    pub entry: Option<(RecordId, ConstantId)>,
    pub change: Change<'a>,
    /// What the cursor is in, if this stands in for it as the one that reads it.
    pub reads: Option<String>,
}

/// What "with" and "without" mean.
#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    /// An argument holds the rule, or doesn't.
    Held(&'a ast::Rule),
    /// This item of this layer is in the rules, or isn't.
    Declared(usize, &'a Item),
    /// The YAML `change` under this key of this layer is made, or isn't.
    Edited(usize, Span),
    /// The entry is an argument, or the usual one is.
    Entry,
    /// There is no "without": whatever uses a new procedure, table, function or setting can't do without it.
    Needed,
}

impl<'a> Subject<'a> {
    /// The one at the cursor, or else the nearest in its file, or else the first of the user's own packs.
    pub fn at(engine: &'a Engine, file: &str, utf16_offset: usize) -> Option<Self> {
        let sources = engine.sources();
        let mut all = all(engine, file);
        let is_in_file = |it: &Subject| sources.get(it.span.file).name == file;
        let first = all.iter().find(|it| is_in_file(it));
        let text = first.map_or("", |it| &sources.get(it.span.file).text);
        let cursor = byte_offset(text, utf16_offset);
        let distance = |it: &Subject| {
            let span = it.span.range();
            // A file often opens with a comment, and then it is the first rule that should be weighed.
            let start = match it.is_needed() {
                true => span.start,
                false => start_with_comments(text, span.start),
            };
            start.saturating_sub(cursor) + cursor.saturating_sub(span.end)
        };
        let ranked = all.iter().enumerate().filter_map(|(at, it)| {
            let distance = is_in_file(it).then(|| distance(it));
            (distance == Some(0) || !it.is_needed()).then(|| (distance.unwrap_or(usize::MAX), at))
        });
        let (_, at) = ranked.min()?;
        let found = all.remove(at);
        if !found.is_needed() || found.is_procedure() {
            return Some(found);
        }
        let readings = readers::readings(engine.book(), &found.title.name);
        let is_reader = |it: &Subject| {
            !it.is_needed() && readings.iter().any(|&at| readers::is_inside(at, it.span))
        };
        Some(match all.into_iter().find(is_reader) {
            Some(reader) => Subject {
                reads: Some(found.title.name),
                ..reader
            },
            None => found,
        })
    }

    pub fn is_needed(&self) -> bool {
        matches!(self.change, Change::Needed)
    }

    pub fn is_procedure(&self) -> bool {
        self.title.keyword == "procedure"
    }

    /// The rule's text, if this is one. Examples that a load left out, as it does of shipped packs, are put back.
    pub fn syntax(&self, sources: &Sources) -> Option<ast::Rule> {
        let rule = match self.change {
            Change::Held(rule) => rule,
            Change::Declared(
                _,
                Item {
                    kind: ItemKind::Rule(rule),
                    ..
                },
            ) => rule,
            _ => return None,
        };
        if !rule.examples.is_empty() {
            return Some(rule.clone());
        }
        let file = self.span.file;
        let items = parse_file(file, &sources.get(file).text, &mut Vec::new());
        let in_full = items.into_iter().find_map(|item| match item.kind {
            ItemKind::Rule(rule) if item.span == self.span => Some(rule),
            _ => None,
        });
        in_full.or_else(|| Some(rule.clone()))
    }
}

/// Those of the user's own packs, top one first, and of one file of any pack. Entries come last.
fn all<'a>(engine: &'a Engine, file: &str) -> Vec<Subject<'a>> {
    let (book, layers) = (engine.book(), &engine.rules.input.layers);
    let is_wanted = |layer: usize, span: Span| {
        !layers[layer].is_shipped || engine.sources().get(span.file).name == file
    };
    let mut all = Vec::new();
    for (at, layer) in layers.iter().enumerate().rev() {
        let items = layer.items.iter().filter(|item| is_wanted(at, item.span));
        all.extend(items.filter_map(|item| of_item(engine, at, item)));
        let documents = layer.data.iter().filter(|it| is_wanted(at, it.span));
        for (heading, entries) in documents.flat_map(pairs) {
            let changes = pairs(entries).iter();
            all.extend(changes.filter_map(|(key, node)| of_change(engine, at, heading, key, node)));
        }
    }
    for (at, constant) in book.constants.iter().enumerate() {
        let about = &constant.about;
        if let Role::Entry(record) = constant.role
            && about.changed_by.is_empty()
            && is_wanted(about.pack, about.span)
        {
            all.push(Subject {
                title: Title {
                    keyword: book[record].about.name.clone(),
                    name: about.name.clone(),
                },
                span: about.span,
                rule: None,
                entry: Some((record, ConstantId(at))),
                change: Change::Entry,
                reads: None,
            });
        }
    }
    all
}

fn of_item<'a>(engine: &'a Engine, layer: usize, item: &'a Item) -> Option<Subject<'a>> {
    let (book, title) = (engine.book(), Title::of(item));
    let key = name_key(title.name.rsplit('.').next()?);
    let is_constant = matches!(item.kind, ItemKind::Constant { .. });
    let entry = is_constant.then(|| entries_called(engine, layer, &key).pop());
    let (entry, is_new) = (entry.flatten(), item.mode == Mode::Declare);
    let change = match &item.kind {
        ItemKind::Rule(rule) if is_new && rule.kind.text != "rule" => Change::Held(rule),
        ItemKind::View(_) => return None,
        ItemKind::Remove { keyword, .. } if keyword.text == "view" => return None,
        ItemKind::Rule(_) | ItemKind::Remove { .. } => Change::Declared(layer, item),
        _ if !is_new => Change::Declared(layer, item),
        ItemKind::Constant { .. } if entry.is_none() => Change::Needed,
        ItemKind::Procedure { .. } | ItemKind::Table(_) | ItemKind::Function { .. } => {
            Change::Needed
        }
        _ => return None,
    };
    let rule = book.rules.iter().rposition(|rule| {
        let kind = rule.kind.map_or("rule", |kind| book[kind].about.own_name());
        let is_touched = rule.about.pack == layer || rule.about.changed_by.contains(&layer);
        is_touched && title.keyword.ends_with(kind) && name_key(rule.about.own_name()) == key
    });
    Some(Subject {
        span: item.span,
        rule: rule.map(RuleId),
        title,
        entry,
        change,
        reads: None,
    })
}

/// An entry of a YAML file, if it changes one of another pack.
fn of_change<'a>(
    engine: &Engine,
    layer: usize,
    heading: &Key,
    key: &Key,
    node: &Node,
) -> Option<Subject<'a>> {
    let book = engine.book();
    pairs(node)
        .iter()
        .find(|(key, _)| key.text.eq_ignore_ascii_case("change"))?;
    let mut changed = entries_called(engine, layer, &name_key(&key.text));
    changed.retain(|&(_, id)| book[id].about.pack != layer);
    // Records may share the name of an entry.
    let is_headed = |record: RecordId| {
        name_key(&heading.text).contains(&name_key(book[record].about.own_name()))
    };
    let (record, id) = changed
        .into_iter()
        .max_by_key(|&(record, _)| is_headed(record))?;
    Some(Subject {
        title: Title {
            keyword: book[record].about.name.clone(),
            name: book[id].about.name.clone(),
        },
        span: key.span.to(node.span),
        rule: None,
        entry: Some((record, id)),
        change: Change::Edited(layer, key.span),
        reads: None,
    })
}

/// Of those that a layer declares or changes.
fn entries_called(engine: &Engine, layer: usize, key: &str) -> Vec<(RecordId, ConstantId)> {
    let constants = engine.book().constants.iter().enumerate();
    let entries = constants.filter_map(|(at, constant)| {
        let (Role::Entry(record), about) = (&constant.role, &constant.about) else {
            return None;
        };
        let is_touched = about.pack == layer || about.changed_by.contains(&layer);
        (is_touched && name_key(about.own_name()) == key).then_some((*record, ConstantId(at)))
    });
    entries.collect()
}

fn pairs(node: &Node) -> &[(Key, Node)] {
    match &node.kind {
        NodeKind::Map(pairs) => pairs,
        _ => &[],
    }
}

/// The packs as they would be without the YAML entry that has this key.
pub(super) fn without_entry(mut input: Input, layer: usize, key: Span) -> Input {
    let without = |mut document: Node| {
        if let NodeKind::Map(records) = &mut document.kind {
            for (_, node) in records {
                if let NodeKind::Map(entries) = &mut node.kind {
                    entries.retain(|(other, _)| other.span != key);
                }
            }
        }
        document
    };
    let documents = input.layers[layer].data.iter().cloned();
    input.layers[layer].data = documents.map(without).collect();
    input.options.examples_of = None;
    input
}

/// The packs as they would be without one item.
pub(super) fn without(mut input: Input, layer: usize, item: &Item) -> Input {
    let items = input.layers[layer].items.iter().cloned();
    let kept = items.filter_map(|mut other| {
        if other.span == item.span {
            // Other rules may name a plain rule, so it stays, and does nothing.
            let (Mode::Declare, ItemKind::Rule(rule)) = (other.mode, &mut other.kind) else {
                return None;
            };
            rule.handlers.clear();
            rule.runs.clear();
        }
        Some(other)
    });
    input.layers[layer].items = kept.collect();
    input.options.examples_of = None;
    input
}

fn byte_offset(text: &str, utf16_offset: usize) -> usize {
    let mut passed = 0;
    let mut letters = text.char_indices();
    let found = letters.find(|(_, letter)| {
        passed += letter.len_utf16();
        passed > utf16_offset
    });
    found.map_or(text.len(), |(at, _)| at)
}

/// Where the comment lines right above a declaration begin.
fn start_with_comments(text: &str, start: usize) -> usize {
    let above = text.get(..start).unwrap_or_default();
    let lines = above.split_inclusive('\n').rev();
    let comments = lines.take_while(|line| line.trim_start().starts_with('#'));
    start - comments.map(str::len).sum::<usize>()
}

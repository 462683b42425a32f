//! Which declaration the cursor means.

use crate::base::names::name_key;
use crate::base::{Sources, Span};
use crate::engine::typed::Title;
use crate::engine::{Engine, Input};
use crate::model::{ConstantId, RecordId, Role, RuleId};
use crate::syntax::ast::{self, Item, ItemKind, Mode};
use crate::syntax::parse_file;

/// A declaration whose worth can be told.
pub(super) struct Subject<'a> {
    pub title: Title,
    pub span: Span,
    /// The rule that it declares or changes.
    pub rule: Option<RuleId>,
    pub change: Change<'a>,
}

/// What "with" and "without" mean.
#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    /// An argument holds the rule, or doesn't.
    Held(&'a ast::Rule),
    /// This item of this layer is in the rules, or isn't.
    Declared(usize, &'a Item),
    /// The entry is an argument, or the usual one is.
    Entry(RecordId, ConstantId),
}

impl<'a> Subject<'a> {
    /// The one at the cursor, or else the nearest in its file, or else the first of the user's own packs.
    pub fn at(engine: &'a Engine, file: &str, utf16_offset: usize) -> Option<Self> {
        let sources = engine.sources();
        let mut all = all(engine, file);
        let is_in_file = |it: &Subject| sources.get(it.span.file).name == file;
        let Some(first) = all.iter().find(|it| is_in_file(it)) else {
            return all.into_iter().next();
        };
        let text = &sources.get(first.span.file).text;
        let cursor = byte_offset(text, utf16_offset);
        let distance = |it: &Subject| {
            let span = it.span.range();
            let start = start_with_comments(text, span.start);
            start.saturating_sub(cursor) + cursor.saturating_sub(span.end)
        };
        all.retain(is_in_file);
        all.into_iter().min_by_key(distance)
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
                change: Change::Entry(record, ConstantId(at)),
            });
        }
    }
    all
}

fn of_item<'a>(engine: &'a Engine, layer: usize, item: &'a Item) -> Option<Subject<'a>> {
    let is_new = item.mode == Mode::Declare;
    let change = match &item.kind {
        ItemKind::Rule(rule) if is_new && rule.kind.text != "rule" => Change::Held(rule),
        ItemKind::View(_) => return None,
        ItemKind::Remove { keyword, .. } if keyword.text == "view" => return None,
        ItemKind::Rule(_) | ItemKind::Remove { .. } => Change::Declared(layer, item),
        // Whatever uses a new table or function can't do without it.
        _ if is_new => return None,
        _ => Change::Declared(layer, item),
    };
    let (book, title) = (engine.book(), Title::of(item));
    let key = name_key(title.name.rsplit('.').next()?);
    let rule = book.rules.iter().rposition(|rule| {
        let kind = rule.kind.map_or("rule", |kind| book[kind].about.own_name());
        let is_touched = rule.about.pack == layer || rule.about.changed_by.contains(&layer);
        is_touched && title.keyword.ends_with(kind) && name_key(rule.about.own_name()) == key
    });
    Some(Subject {
        span: item.span,
        rule: rule.map(RuleId),
        title,
        change,
    })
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

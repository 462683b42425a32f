//! What a file declares, as a tree.

use super::describe::Sort;
use crate::base::{FileId, Span};
use crate::engine::analysis::Analysis;
use crate::pack::yaml::{Key, Node, NodeKind};
use crate::syntax::ast::{self, Item, ItemKind, Mode, Name, StmtKind, Timing};
use crate::syntax::is_made_up;

pub struct Outlined {
    pub name: String,
    pub sort: Sort,
    /// The words before the name, such as `replace quality`.
    pub detail: String,
    /// It holds `name_span`, and the spans of its parts.
    pub span: Span,
    pub name_span: Span,
    pub parts: Vec<Outlined>,
}

impl Analysis<'_> {
    pub(crate) fn outline(&self, file: FileId) -> Vec<Outlined> {
        let items = self.layers.iter().flat_map(|layer| &layer.items);
        let items = items.filter(|item| item.span.file == file);
        let documents = self.layers.iter().flat_map(|layer| &layer.data);
        let records = documents.filter(|it| it.span.file == file).flat_map(pairs);
        let records = records.filter_map(|(key, node)| {
            let entries =
                pairs(node).filter_map(|(key, node)| keyed(key, node, Sort::Entry, Vec::new()));
            keyed(key, node, Sort::Record, entries.collect())
        });
        items.filter_map(declaration).chain(records).collect()
    }
}

/// The name that a declaration gives or changes, and its sort.
pub fn head(item: &Item) -> Option<(&Name, Sort)> {
    Some(match &item.kind {
        ItemKind::Use { .. } | ItemKind::Broken { .. } => return None,
        ItemKind::Kind(name) => (name, Sort::Kind),
        ItemKind::Choice { name, .. } => (name, Sort::Choice),
        ItemKind::Record { name, .. } => (name, Sort::Record),
        ItemKind::Function { name, .. } => (name, Sort::Function),
        ItemKind::Procedure { name, .. } => (name, Sort::Procedure),
        ItemKind::Table(table) => (&table.name, Sort::Table),
        ItemKind::Rule(ast::Rule { name, .. }) | ItemKind::Remove { name, .. } => {
            (name, Sort::Rule)
        }
        ItemKind::Constant {
            name,
            is_setting: true,
            ..
        } => (name, Sort::Setting),
        ItemKind::Constant { name, .. } => (name, Sort::Constant),
        ItemKind::Example(example) => (&example.title, Sort::Example),
        ItemKind::View(view) => (&view.title, Sort::View),
    })
}

fn declaration(item: &Item) -> Option<Outlined> {
    let (name, sort) = head(item)?;
    let leaf = |name: &Name, sort, span| outlined(name, sort, span, Vec::new());
    let mut parts: Vec<Outlined> = match &item.kind {
        ItemKind::Choice { members, .. } => (members.iter())
            .filter_map(|it| leaf(it, Sort::Member, it.span))
            .collect(),
        ItemKind::Record { fields, .. } => (fields.iter())
            .filter_map(|it| leaf(&it.name, Sort::Field, it.name.span))
            .collect(),
        ItemKind::Procedure { body, .. } => (body.iter())
            .filter_map(|line| match &line.kind {
                StmtKind::Step { name, .. } => leaf(name, Sort::Step, line.span),
                _ => None,
            })
            .collect(),
        ItemKind::Rule(rule) => {
            let examples =
                (rule.examples.iter()).filter_map(|it| leaf(&it.title, Sort::Example, it.span));
            rule.handlers
                .iter()
                .filter_map(handler)
                .chain(examples)
                .collect()
        }
        _ => Vec::new(),
    };
    parts.sort_by_key(|part| part.span);
    let mode = match item.mode {
        Mode::Declare => "",
        Mode::Replace => "replace ",
        Mode::Extend => "extend ",
    };
    let detail = match &item.kind {
        ItemKind::Rule(rule) => format!("{mode}{}", rule.kind.text),
        ItemKind::Remove { keyword, .. } => format!("remove {}", keyword.text),
        _ => format!("{mode}{sort}"),
    };
    Some(Outlined {
        detail,
        ..outlined(name, sort, item.span, parts)?
    })
}

fn handler(handler: &ast::Handler) -> Option<Outlined> {
    let procedure = &handler.procedure.text;
    let text = match &handler.timing {
        Timing::Before => format!("before {procedure}"),
        Timing::InsteadOf(step) => format!("instead of {procedure}.{}", step.text),
        Timing::On(step) => format!("on {procedure}.{}", step.text),
        Timing::After => format!("after {procedure}"),
    };
    let span = handler.header;
    let whole = handler.body.last().map_or(span, |last| span.to(last.span));
    outlined(&Name { text, span }, Sort::Handler, whole, Vec::new())
}

fn pairs(node: &Node) -> impl Iterator<Item = &(Key, Node)> {
    match &node.kind {
        NodeKind::Map(pairs) => pairs.iter(),
        _ => [].iter(),
    }
}

fn keyed(key: &Key, node: &Node, sort: Sort, parts: Vec<Outlined>) -> Option<Outlined> {
    let name = Name {
        text: key.text.clone(),
        span: key.span,
    };
    outlined(&name, sort, key.span.to(node.span), parts)
}

/// `None` for a name that has not been typed yet.
fn outlined(name: &Name, sort: Sort, span: Span, parts: Vec<Outlined>) -> Option<Outlined> {
    if name.text.trim().is_empty() || is_made_up(&name.text) {
        return None;
    }
    let inner = parts.iter().map(|part| part.span).chain([name.span]);
    let span = inner.fold(span, |whole, part| Span {
        start: whole.start.min(part.start),
        end: whole.end.max(part.end),
        ..whole
    });
    Some(Outlined {
        name: name.text.clone(),
        sort,
        detail: String::new(),
        span,
        name_span: name.span,
        parts,
    })
}

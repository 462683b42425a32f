//! Reading a YAML value by the type that it must have.

use rustc_hash::FxHashMap;

use super::written::Written;
use crate::base::names::name_key;
use crate::base::wording::listed;
use crate::base::{Code, Help, Problem, Sources, Span, closest, has_all_words, limits};
use crate::check::Names;
use crate::check::index::Recorder;
use crate::check::names::{sees, tie};
use crate::model::{Declared, Expr, ExprKind, RecordId, Rulebook, Type};
use crate::pack::yaml::{Key, Node, NodeKind, as_typed, dashed_text, with_outer_spaces};

/// Each suggestion compares a name with all others, so only the first faults get one.
pub(super) const SUGGESTIONS: usize = 50;
/// Up to this many names are listed where none is close.
const MOST_LISTED: usize = 30;
const MOST_OFFERED: usize = 6;

/// Turns YAML values into typed expressions. A method that gives `None` has reported why, unless an earlier error is
/// the cause.
pub struct DataReader<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) names: &'a Names,
    pub(super) sources: &'a Sources,
    /// The pack whose YAML is being read.
    pub(super) pack: usize,
    pub problems: Vec<Problem>,
    /// Whether the nodes' spans are in a YAML file, and not in imported cells.
    pub is_yaml: bool,
    pub(super) recorder: Recorder<'a>,
    /// For each record that was met, its fields by their keys.
    pub(super) field_keys: FxHashMap<RecordId, FxHashMap<String, usize>>,
    /// How many list items were split out of texts such as `a, b`. The limit on YAML nodes does not count them.
    pub(super) listed: usize,
    pub(super) suggestions: usize,
    depth: usize,
}

impl<'a> DataReader<'a> {
    pub fn new(book: &'a Rulebook, names: &'a Names, sources: &'a Sources, pack: usize) -> Self {
        Self {
            book,
            names,
            sources,
            pack,
            problems: Vec::new(),
            recorder: Recorder::default(),
            field_keys: FxHashMap::default(),
            listed: 0,
            suggestions: 0,
            depth: 0,
            is_yaml: true,
        }
    }

    /// The expression has exactly this type.
    pub fn value(&mut self, node: &Node, ty: &Type) -> Option<Expr> {
        let span = node.span;
        match (&node.kind, ty) {
            (NodeKind::Broken(_), _) | (_, Type::Unknown) => None,
            (NodeKind::Empty, _) => self.text(Written::new("", span, self.sources), ty),
            (NodeKind::Text(text), Type::Text) if self.is_yaml => {
                self.plain_text(with_outer_spaces(text, span, self.sources), span)
            }
            (NodeKind::Text(text), Type::Text) => self.plain_text(text, span),
            (NodeKind::Text(_), Type::Map(choice, item)) => self.map(node, *choice, item, ty),
            (NodeKind::Text(text), _) => {
                self.text(Written::new(&as_typed(text), span, self.sources), ty)
            }
            (NodeKind::List(lines), Type::Text)
                if let Some(text) = dashed_text(lines, self.sources) =>
            {
                self.plain_text(&text, span)
            }
            (_, Type::Held(_) | Type::List(_)) => self.list(node, ty),
            (_, Type::Map(choice, item)) => self.map(node, *choice, item, ty),
            (NodeKind::Map(pairs), Type::Record(record)) => self.record(pairs, span, *record, None),
            (NodeKind::Map(pairs), Type::Rule(kind)) if pairs.len() == 1 => {
                self.rule_from_pair(&pairs[0], *kind)
            }
            (NodeKind::List(_), _) => self.mismatch("a list", span, ty),
            (NodeKind::Map(_), _) => self.mismatch("`name: value`", span, ty),
        }
    }

    pub(super) fn text(&mut self, written: Written, ty: &Type) -> Option<Expr> {
        if self.depth >= limits::NESTING {
            let message = format!(
                "this is nested deeper than the limit of {}",
                limits::NESTING
            );
            return self.report(Problem::error(Code::Limit, message).at(written.span, ""));
        }
        self.depth += 1;
        let value = match ty {
            Type::Held(_) | Type::List(_) => self.list_from_text(written, ty),
            Type::Map(choice, item) => self
                .text(written, item)
                .map(|value| self.filled(*choice, value, ty)),
            Type::Rule(kind) => self.rule(written, *kind),
            Type::Record(record) if !written.text.is_empty() => self
                .entry_named(written.text, written.span, *record)
                .map(|entry| expr(ExprKind::Constant(entry), ty, written.span)),
            Type::Unknown => None,
            _ => self.scalar(written, ty),
        };
        self.depth -= 1;
        value
    }

    /// The keys and values of what must be a map, or nothing at all.
    pub(super) fn pairs<'n>(&mut self, node: &'n Node, otherwise: &str) -> &'n [(Key, Node)] {
        match &node.kind {
            NodeKind::Map(pairs) => return pairs,
            NodeKind::Empty | NodeKind::Broken(_) => {}
            NodeKind::List(items) if items.is_empty() => {}
            NodeKind::List(items) => self.refuse(otherwise, items[0].span, "This is a list. Write `Name: { field: value }` for each entry, with no `-` before it, indented under `Record:`."),
            NodeKind::Text(_) => self.refuse(otherwise, node.span, "Write `Name: { field: value }` for each entry, indented under `Record:`. A colon needs a space after it."),
        }
        &[]
    }

    pub(super) fn report<T>(&mut self, problem: Problem) -> Option<T> {
        self.problems.push(problem);
        None
    }

    /// Reports text that is laid out wrongly.
    pub(super) fn refuse(&mut self, message: &str, span: Span, help: &str) {
        self.problems
            .push(Problem::error(Code::Yaml, message).at(span, "").help(help));
    }

    pub(super) fn mismatch<T>(&mut self, found: &str, span: Span, ty: &Type) -> Option<T> {
        let name = self.book.show_type(ty);
        let (wanted, help) = match ty {
            Type::Number | Type::Roll => (
                "a whole number".into(),
                "Write digits alone, such as `3`, `-10` or `1200`.".into(),
            ),
            Type::Flag => (
                "yes or no".into(),
                "Write `yes`, `no`, `true` or `false`.".into(),
            ),
            Type::Text => (
                "text".into(),
                "Put text that holds brackets or a colon in quotes.".into(),
            ),
            Type::Dice => (
                "dice".into(),
                "Write dice such as `2d6+1`, or a number.".into(),
            ),
            Type::Choice(_) | Type::Rule(_) => {
                (format!("one {name}"), "Write one name, or `none`.".into())
            }
            Type::Record(_) => (
                format!("one {name}"),
                "Write the name of an entry, or `{ field: value }`.".into(),
            ),
            _ => (
                name.clone(),
                format!("YAML can't give {name}; declare this entry with `let` in a .rules file."),
            ),
        };
        let problem = Problem::error(
            Code::TypeMismatch,
            format!("this needs {wanted}, but has {found}"),
        );
        self.report(problem.at(span, "").help(help))
    }

    /// Reports a name that is none of the candidates, which are `plural`.
    /// Any help that `problem` has is kept, unless one name was clearly meant.
    pub(super) fn unknown<T>(
        &mut self,
        problem: Problem,
        typed: &str,
        plural: &str,
        candidates: impl Iterator<Item = &'a Declared>,
    ) -> Option<T> {
        if self.names.is_broken(typed) {
            return None;
        }
        let visible: Vec<&Declared> = candidates.filter(|about| self.sees(about)).collect();
        let key = name_key(typed);
        let shared = visible
            .iter()
            .filter_map(|about| Some((*about, about.shared.as_deref()?)));
        let shared = shared.filter(|(_, shared)| name_key(&shared.name) == key);
        let tied = self
            .book
            .nearest(self.pack, shared, |(_, shared)| shared.home);
        if let ([_, _, ..], Some(label)) = (&tied[..], problem.labels.first()) {
            let tied = tied.iter().map(|(about, _)| *about);
            return self.report(tie(self.book, self.pack, typed, label.span, tied));
        }
        self.suggestions += 1;
        if self.suggestions > SUGGESTIONS {
            return self.report(problem);
        }
        let names: Vec<_> = visible.iter().map(|about| &*about.name).collect();
        if let Some(name) = closest(typed, names.iter().copied()) {
            return self.report(problem.help(Help::did_you_mean_inside_quotes(typed, name)));
        }
        let longer = names.iter().filter(|name| has_all_words(name, typed));
        let help = match &longer.collect::<Vec<_>>()[..] {
            [name] => {
                return self.report(problem.help(Help::did_you_mean_inside_quotes(typed, name)));
            }
            few @ [_, ..] if few.len() <= MOST_OFFERED => {
                format!("Did you mean {}?", listed(few, "or"))
            }
            _ if names.is_empty() => {
                format!("This pack has no {plural}. Is a `use` or a `-p` missing?")
            }
            _ if names.len() <= MOST_LISTED => format!("The {plural} are {}.", names.join(", ")),
            _ => format!("`houserule show` lists the {plural}."),
        };
        let help = match &problem.help {
            Some(advice) => format!("{help} {advice}"),
            None => help,
        };
        self.report(problem.help(help))
    }

    pub(super) fn sees(&self, about: &Declared) -> bool {
        sees(self.book, self.pack, about.pack)
    }
}

pub(super) fn expr(kind: ExprKind, ty: &Type, span: Span) -> Expr {
    Expr {
        kind,
        ty: ty.clone(),
        span,
    }
}

pub(super) fn converted(value: Expr, ty: &Type) -> Expr {
    let span = value.span;
    expr(ExprKind::Convert(Box::new(value)), ty, span)
}

/// The empty value of a type: no member, no rule, 0.
pub(super) fn nothing(ty: &Type, span: Span) -> Expr {
    converted(
        expr(
            ExprKind::Value(crate::model::Value::None),
            &Type::None,
            span,
        ),
        ty,
    )
}

//! Lists, and maps by the members of a choice.

use super::reader::{DataReader, converted, expr, nothing};
use super::scalars::is_blank;
use super::written::Written;
use crate::base::wording::with_commas;
use crate::base::{Code, Problem, Span, limits};
use crate::check::names::Scope;
use crate::model::{ChoiceId, Expr, ExprKind, Type};
use crate::pack::yaml::{Key, Node, NodeKind, as_typed, split_items};

impl DataReader<'_> {
    /// `ty` is a list, or the rules that a record holds.
    pub(super) fn list(&mut self, node: &Node, ty: &Type) -> Option<Expr> {
        let item = item_type(ty);
        let mut items = Vec::new();
        let nodes = match &node.kind {
            NodeKind::List(nodes) => nodes,
            _ => std::slice::from_ref(node),
        };
        for node in nodes {
            match (&node.kind, &item) {
                (NodeKind::Empty, Type::Rule(_) | Type::Record(_)) => {}
                (NodeKind::Text(text), Type::Rule(_) | Type::Record(_)) => {
                    items.extend(self.items(
                        Written::new(&as_typed(text), node.span, self.sources),
                        &item,
                    ));
                }
                (NodeKind::Text(text), Type::Text)
                    if self.is_yaml
                        && let Some(parts) = split_items(text, node.span, self.sources) =>
                {
                    let message = format!(
                        "YAML reads this as {} items, since a comma ends each",
                        parts.len()
                    );
                    let help = "If it is one item, put straight quotes around it. If not, put them around each.";
                    self.problems.push(
                        Problem::warning(Code::Yaml, message)
                            .at(node.span, "")
                            .help(help),
                    );
                    items.extend(
                        parts
                            .into_iter()
                            .map(|part| self.plain_text(part, node.span)),
                    );
                }
                (NodeKind::Map(pairs), Type::Rule(kind)) => {
                    items.extend(pairs.iter().map(|pair| self.rule_from_pair(pair, *kind)));
                }
                _ => items.push(self.value(node, &item)),
            }
        }
        list_of(items, ty, node.span)
    }

    pub(super) fn list_from_text(&mut self, written: Written, ty: &Type) -> Option<Expr> {
        let inside = written.inside('[', ']').unwrap_or(written);
        list_of(self.items(inside, &item_type(ty)), ty, written.span)
    }

    fn items(&mut self, written: Written, ty: &Type) -> Vec<Option<Expr>> {
        let (book, pack, text) = (self.book, self.pack, written.text);
        // A name may hold a comma, or be `None`.
        let declared = match *ty {
            Type::Record(record) => self
                .names
                .entry(book, pack, record, text)
                .map(|id| &book[id].about),
            Type::Rule(kind) => self.find_rule(text, kind).map(|id| &book[id].about),
            _ => None,
        };
        let parts = match declared {
            Some(about) if about.name.contains([',', ';']) || is_blank(text) => vec![written],
            _ if is_blank(text) => Vec::new(),
            _ => written.items(),
        };
        self.listed += parts.len();
        if parts.len() > limits::LIST_ITEMS || self.listed > limits::PACK_YAML_NODES {
            let (one, all) = (
                with_commas(limits::LIST_ITEMS),
                with_commas(limits::PACK_YAML_NODES),
            );
            let message =
                format!("this goes past the limit of {one} items in a list, or {all} in all YAML");
            return vec![self.report(Problem::error(Code::Limit, message).at(written.span, ""))];
        }
        let is_hole = |part: &Written| {
            declared.is_none() && matches!(ty, Type::Rule(_)) && is_blank(part.text)
        };
        parts
            .into_iter()
            .filter(|part| !is_hole(part))
            .map(|part| self.text(part, ty))
            .collect()
    }

    pub(super) fn map(
        &mut self,
        node: &Node,
        choice: ChoiceId,
        item: &Type,
        ty: &Type,
    ) -> Option<Expr> {
        let pairs = match &node.kind {
            NodeKind::Map(pairs) if self.is_by_member(pairs, choice, item) => pairs,
            _ => {
                return self
                    .value(node, item)
                    .map(|value| self.filled(choice, value, ty));
            }
        };
        let mut given = vec![None; self.book[choice].members.len()];
        let (mut parts, mut otherwise) = (Vec::new(), None);
        for (key, node) in pairs {
            let value = self.value(node, item);
            match is_else(key) {
                true => otherwise = Some(value),
                false => parts.push(self.members(key, choice, &mut given).zip(value)),
            }
        }
        let mut parts: Vec<_> = parts.into_iter().collect::<Option<_>>()?;
        let rest: Vec<_> = (0..given.len())
            .filter(|&member| given[member].is_none())
            .collect();
        let is_late = |&member: &usize| {
            self.names
                .is_late_for(self.book, self.pack, Scope::Members(choice), member)
        };
        match otherwise {
            Some(value) => parts.push((rest, value?)),
            None if rest.is_empty() => {}
            None if rest.iter().all(is_late) => parts.push((rest, nothing(item, node.span))),
            None => return self.left_out(&rest, choice, node.span),
        }
        parts.retain(|(members, _)| !members.is_empty());
        Some(expr(ExprKind::Map(parts), ty, node.span))
    }

    /// A map with one value for every member.
    pub(super) fn filled(&self, choice: ChoiceId, value: Expr, ty: &Type) -> Expr {
        let (members, span) = (0..self.book[choice].members.len(), value.span);
        expr(ExprKind::Map(vec![(members.collect(), value)]), ty, span)
    }

    /// Whether the keys are members of the choice. If the values are records or maps, the keys may be those of one
    /// value for every member.
    fn is_by_member(&self, pairs: &[(Key, Node)], choice: ChoiceId, item: &Type) -> bool {
        let is_member = |key: &Key| {
            key.text.split(',').any(|name| {
                self.names
                    .member(self.book, self.pack, choice, name)
                    .is_some()
            })
        };
        !matches!(item, Type::Record(_) | Type::Map(..))
            || pairs.iter().any(|(key, _)| is_else(key) || is_member(key))
    }

    /// The members that a key names, as in `Head` or `Head, Body`. `given` has the place of each so far.
    fn members(
        &mut self,
        key: &Key,
        choice: ChoiceId,
        given: &mut [Option<Span>],
    ) -> Option<Vec<usize>> {
        let written = Written::new(&key.text, key.span, self.sources);
        let names = match self
            .names
            .member(self.book, self.pack, choice, written.text)
        {
            None if written.text.contains(',') => written.items(),
            _ => vec![written],
        };
        let member = |name: Written| {
            let member = self.member(name, choice)?;
            match given[member].replace(name.span) {
                Some(first) => self.given_twice(name.text, name.span, first),
                None => Some(member),
            }
        };
        names.into_iter().map(member).collect()
    }

    fn left_out<T>(&mut self, members: &[usize], choice: ChoiceId, span: Span) -> Option<T> {
        let members = members
            .iter()
            .map(|&member| &self.book[choice].members[member]);
        let names: Vec<_> = members.clone().map(|about| &*about.name).take(10).collect();
        let message = format!("there is no value for {}", names.join(", "));
        let mut problem = Problem::error(Code::MissingMember, message).at(span, "");
        if let Some(added) = members.clone().find(|about| !self.sees(about)) {
            problem = problem.at(added.name_span, "another pack adds this");
        }
        self.report(
            problem.help("Give each its value, or add `else:` with one value for all the rest."),
        )
    }
}

fn is_else(key: &Key) -> bool {
    key.text.eq_ignore_ascii_case("else")
}

fn item_type(list: &Type) -> Type {
    match list {
        Type::Held(kind) => Type::Rule(*kind),
        Type::List(item) => Type::clone(item),
        _ => Type::Unknown,
    }
}

fn list_of(items: Vec<Option<Expr>>, ty: &Type, span: Span) -> Option<Expr> {
    let items = ExprKind::List(items.into_iter().collect::<Option<_>>()?);
    Some(match ty {
        Type::Held(_) => converted(expr(items, &Type::list(item_type(ty)), span), ty),
        _ => expr(items, ty, span),
    })
}

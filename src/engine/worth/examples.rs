//! What a rule's own examples show of how it is used: its ratings, and calls that fire it.

use crate::base::Sources;
use crate::base::names::name_key;
use crate::engine::workbench::procedure_called;
use crate::model::Rulebook;
use crate::pack::workbench::MatchUp;
use crate::syntax::ast::{self, Argument, Example, Expr, ExprKind, Operator, StmtKind};

/// The text of each rating, as the first example to give any does.
pub(super) fn ratings(rule: &ast::Rule, sources: &Sources) -> Vec<Option<String>> {
    let mut calls = rule.examples.iter().flat_map(calls);
    let found = calls.find(|(callee, _)| is_named(callee, rule));
    let arguments = found.map_or(&[][..], |(_, arguments)| arguments);
    let text = |(at, rating): (usize, &ast::Parameter)| {
        let given = argument(arguments, at, &rating.name.text).or(rating.default.as_ref());
        Some(sources.text(given?.span).to_owned())
    };
    rule.ratings.iter().enumerate().map(text).collect()
}

/// Their calls of procedures, with the rule taken out of the arguments where that is plain.
pub(super) fn match_ups(rule: &ast::Rule, book: &Rulebook, sources: &Sources) -> Vec<MatchUp> {
    let mut found = Vec::new();
    for example in &rule.examples {
        for (callee, arguments) in calls(example) {
            let Some(procedure) = name_of(callee).and_then(|name| procedure_called(book, name))
            else {
                continue;
            };
            let parameters = procedure.signature.parameters.iter().enumerate();
            let given = parameters.filter_map(|(at, parameter)| {
                let name = &parameter.about.name;
                let mut value = argument(arguments, at, name)?;
                value = value_of_variable(example, value).unwrap_or(value);
                if let ExprKind::Binary(Operator::Add, holder, added) = &value.kind
                    && is_named(added, rule)
                {
                    value = holder;
                }
                let is_only_rule = match &value.kind {
                    ExprKind::List(items) => matches!(&items[..], [only] if is_named(only, rule)),
                    _ => is_named(value, rule),
                };
                (!is_only_rule).then(|| (name.clone(), sources.text(value.span).to_owned()))
            });
            found.push(MatchUp {
                procedure: procedure.about.name.clone(),
                arguments: given.collect(),
                step: None,
            });
        }
    }
    found
}

fn argument<'a>(arguments: &'a [Argument], position: usize, name: &str) -> Option<&'a Expr> {
    let is_it = |(at, it): &(usize, &Argument)| match &it.name {
        Some(given) => given.text == name,
        None => *at == position,
    };
    let (_, found) = arguments.iter().enumerate().find(is_it)?;
    Some(&found.value)
}

fn value_of_variable<'a>(example: &'a Example, variable: &Expr) -> Option<&'a Expr> {
    example
        .body
        .iter()
        .find_map(|line| match (&line.kind, &variable.kind) {
            (StmtKind::Let { name, value, .. }, ExprKind::Name(wanted)) if name.text == *wanted => {
                Some(value)
            }
            _ => None,
        })
}

fn name_of(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Name(name) => Some(name),
        ExprKind::Field(_, name) => Some(&name.text),
        ExprKind::Call(callee, _) => name_of(callee),
        _ => None,
    }
}

fn is_named(expr: &Expr, rule: &ast::Rule) -> bool {
    let is_it = |name: &str| {
        !crate::base::names::starts_lower(name) && name_key(name) == name_key(&rule.name.text)
    };
    name_of(expr).is_some_and(is_it)
}

/// The callee and the arguments of each call in an example's own statements, outermost first.
fn calls(example: &Example) -> Vec<(&Expr, &[Argument])> {
    let roots = example.body.iter().filter_map(|line| match &line.kind {
        StmtKind::Let { value, .. }
        | StmtKind::Grant { rule: value, .. }
        | StmtKind::Expect(value)
        | StmtKind::Expr(value) => Some(value),
        _ => None,
    });
    let (mut waiting, mut calls) = (roots.rev().collect::<Vec<_>>(), Vec::new());
    while let Some(expr) = waiting.pop() {
        match &expr.kind {
            ExprKind::Call(callee, arguments) => {
                calls.push((&**callee, &arguments[..]));
                waiting.extend(arguments.iter().rev().map(|it| &it.value));
            }
            ExprKind::Field(inner, _) | ExprKind::Not(inner) | ExprKind::Index(inner, _) => {
                waiting.push(inner)
            }
            ExprKind::Binary(_, left, right) => waiting.extend([&**right, &**left]),
            ExprKind::List(items) => waiting.extend(items.iter().rev()),
            _ => {}
        }
    }
    calls
}

//! Rule text taken apart for a form: a call into its arguments, and a list into its items.

use std::collections::BTreeMap;

use super::Engine;
use super::workbench::procedure_called;
use crate::base::Sources;
use crate::pack::workbench::MatchUp;
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::parse_expression;

impl Engine {
    /// If the text is just `procedure(arguments)`, perhaps with `.step`. Each argument stays as it was typed.
    pub(crate) fn call_in(&self, text: &str) -> Option<MatchUp> {
        let whole = parsed(text)?;
        let (call, step) = match &whole.kind {
            ExprKind::Field(call, step) => (&**call, Some(step.text.clone())),
            _ => (&whole, None),
        };
        let ExprKind::Call(callee, given) = &call.kind else {
            return None;
        };
        let procedure = procedure_called(self.book(), text.get(callee.span.range())?)?;
        let names = || {
            procedure
                .signature
                .parameters
                .iter()
                .map(|it| &it.about.name)
        };
        let (mut arguments, mut are_named) = (BTreeMap::new(), false);
        for (at, argument) in given.iter().enumerate() {
            are_named |= argument.name.is_some();
            let name = match are_named {
                true => {
                    names().find(|it| argument.name.as_ref().is_some_and(|name| name.text == **it))
                }
                false => names().nth(at),
            };
            let value = whole_text(text, &argument.value)?;
            if arguments.insert(name?.clone(), value).is_some() {
                return None;
            }
        }
        Some(MatchUp {
            procedure: procedure.about.name.clone(),
            arguments,
            step,
        })
    }
}

/// If the text is a list that is written out.
pub(super) fn list_items(text: &str) -> Option<Vec<String>> {
    let whole = parsed(text)?;
    let ExprKind::List(items) = &whole.kind else {
        return None;
    };
    items.iter().map(|item| whole_text(text, item)).collect()
}

/// `None` if a part's text would not stand by itself, as that of a bare `x for x in xs` doesn't.
fn whole_text(text: &str, part: &Expr) -> Option<String> {
    let own = text.get(part.span.range())?;
    parsed(own).map(|_| own.to_owned())
}

fn parsed(text: &str) -> Option<Expr> {
    let file = Sources::default().add("", text);
    parse_expression(file, text, &mut Vec::new())
}

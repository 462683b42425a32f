//! What to try, for type errors that come from a habit of speech or of another language.

use crate::base::wording::listed;
use crate::base::{Code, Fix, Help, Problem};
use crate::check::checker::Checker;
use crate::check::code::arguments::Given;
use crate::model::{Expr, ExprKind, Type};
use crate::syntax::ast::{self, Operator};

impl Checker<'_> {
    /// Rewrites the help of the one problem that was reported after the first `earlier`, if it has this code.
    pub fn advise(
        &mut self,
        earlier: usize,
        code: Code,
        help: impl FnOnce(Option<String>) -> String,
    ) {
        if let [problem] = &mut self.body.findings.problems[earlier..]
            && problem.code == code
        {
            problem.help = Some(help(problem.help.take()));
            problem.fixes = Box::default();
        }
    }

    pub fn advise_on_operator(
        &mut self,
        earlier: usize,
        operator: Operator,
        left: &ast::Expr,
        value: &Expr,
    ) {
        let is_equality = matches!(left.kind, ast::ExprKind::Binary(Operator::Equal, ..));
        let left_is_rolled_table = || matches!(&value.kind, ExprKind::Join { left, .. } if matches!(&left.kind, ExprKind::Lookup { keys, .. } if keys.is_empty()));
        match operator {
            Operator::Or if is_equality => self.advise(earlier, Code::TypeMismatch, |_| {
                "To ask for any of several values, write `x in [a, b]`.".to_owned()
            }),
            Operator::Multiply => self.advise(earlier, Code::NotRolled, |help| {
                let help = help.unwrap_or_default();
                format!("{help} That multiplies the total; for more dice, use `.extra(n)`.")
            }),
            Operator::Add if left_is_rolled_table() => {
                self.advise(earlier, Code::TypeMismatch, |_| {
                    "To add to the roll on a table, look the sum up: `table[d10 + 2]`.".to_owned()
                })
            }
            _ => {}
        }
    }

    /// Advice for a faulty argument given by position. `others` are the later parameters that it may be meant for.
    pub fn advise_on_argument(
        &mut self,
        earlier: usize,
        argument: &Given,
        found: &Type,
        others: &[(String, Type)],
    ) {
        if let ast::ExprKind::Name(name) = &argument.value.kind
            && let Some((_, ty)) = others.iter().find(|(other, _)| other == name)
        {
            let value = if *ty == Type::Flag { "true" } else { "..." };
            self.advise(earlier, Code::UnknownName, |_| {
                format!("Give it a value: `{name}: {value}`.")
            });
        }
        let form = |(name, ty): &(String, Type)| match ty {
            _ if ty == found => Some(format!("{name}: ...")),
            Type::List(item) if **item == *found => Some(format!("{name}: [...]")),
            _ => None,
        };
        let forms: Vec<String> = others.iter().filter_map(form).collect();
        if !forms.is_empty() {
            self.advise(earlier, Code::TypeMismatch, |help| {
                let naming = format!(
                    "If it is meant for a later place, name that: {}.",
                    listed(&forms, "or")
                );
                help.map_or(naming.clone(), |help| format!("{help} {naming}"))
            });
        }
    }
}

/// `x has not R`.
pub fn negated_rule(rule: &ast::Expr) -> Option<Problem> {
    matches!(rule.kind, ast::ExprKind::Not(_)).then(|| {
        Problem::error(Code::Syntax, "`not` goes before the whole test")
            .at(rule.span, "")
            .help("Write `not x has R`.")
    })
}

/// Advice for an unknown name that is a common misspelling, such as `yes` for `true`. `is_variable` tells which names
/// are in scope.
pub fn meant_spelling(name: &str, is_variable: impl Fn(&str) -> bool) -> Option<Help> {
    let write = |word| Help::from(format!("Write `{word}`.")).with([Fix::respell(name, word)]);
    let counted_dice = name.rsplit_once('d').filter(|(count, sides)| {
        is_variable(count) && !sides.is_empty() && sides.bytes().all(|digit| digit.is_ascii_digit())
    });
    match (name.to_lowercase().as_str(), counted_dice) {
        ("yes" | "true", _) => Some(write("true")),
        ("no" | "false", _) => Some(write("false")),
        ("floor" | "ceil" | "ceiling" | "sqrt", _) => Some(
            "Numbers are whole, and have no roots. `a / b` rounds down, and `a / b rounded up` rounds up.".into(),
        ),
        (_, Some((count, sides))) => {
            let dice = format!("({count})d{sides}");
            let help = Help::from(format!("Put the count in brackets: `{dice}`."));
            Some(help.with([Fix::respell(name, &dice)]))
        }
        _ => None,
    }
}

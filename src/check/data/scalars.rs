//! Numbers, flags, text, dice and members of choices, as people write them.

use std::sync::Arc;

use super::reader::{DataReader, converted, expr, nothing};
use super::written::Written;
use crate::base::{Code, Problem, Span, limits};
use crate::check::names::Meaning;
use crate::model::{ChoiceId, Expr, ExprKind, Type, Value};
use crate::syntax;

const MINUS_SIGNS: [char; 6] = ['-', '−', '–', '—', '‑', '‒'];

/// Whether the text is one of the ways to say that there is nothing: a dash, `none`, or no text.
pub fn is_blank(text: &str) -> bool {
    text.trim_matches(MINUS_SIGNS).is_empty() || text.eq_ignore_ascii_case("none")
}

impl DataReader<'_> {
    pub(super) fn scalar(&mut self, written: Written, ty: &Type) -> Option<Expr> {
        let Written { text, span, .. } = written;
        let value = match ty {
            Type::Text => return self.plain_text(text, span),
            Type::Choice(choice) => return self.member_or_none(written, *choice),
            _ if text.is_empty() => return self.mismatch("nothing", span, ty),
            Type::Roll => return Some(converted(self.scalar(written, &Type::Number)?, ty)),
            Type::Dice => return self.dice(written),
            Type::Number => match digits(text).map(|digits| digits.parse()) {
                Some(Err(_)) => {
                    return self.mismatch(
                        &format!("{}, which is too large", written.quoted()),
                        span,
                        ty,
                    );
                }
                number => number.and_then(Result::ok).map(Value::Number),
            },
            Type::Flag => flag(text).map(Value::Flag),
            _ => None,
        };
        match value {
            Some(value) => Some(expr(ExprKind::Value(value), ty, span)),
            None => self.mismatch(&written.quoted(), span, ty),
        }
    }

    pub(super) fn plain_text(&mut self, text: &str, span: Span) -> Option<Expr> {
        if text.len() > limits::TEXT_BYTES {
            let message = format!(
                "this text is longer than the limit of {} MiB",
                limits::TEXT_BYTES >> 20
            );
            return self.report(Problem::error(Code::Limit, message).at(span, ""));
        }
        Some(expr(ExprKind::Value(Value::text(text)), &Type::Text, span))
    }

    fn dice(&mut self, written: Written) -> Option<Expr> {
        self.recorder.ty(written.span, &Type::Dice);
        match syntax::parse_dice_with_warning(written.text) {
            Ok((dice, warning)) => {
                self.problems
                    .extend(warning.map(|warning| warning.at(written.span, "")));
                let value = ExprKind::Value(Value::Dice(Arc::new(dice)));
                Some(expr(value, &Type::Dice, written.span))
            }
            Err(mut problem) => {
                problem.labels.clear();
                self.report(problem.at(written.span, ""))
            }
        }
    }

    fn member_or_none(&mut self, written: Written, choice: ChoiceId) -> Option<Expr> {
        let ty = Type::Choice(choice);
        // A choice may have a member that is called `None`.
        if is_blank(written.text)
            && self
                .names
                .member(self.book, self.pack, choice, written.text)
                .is_none()
        {
            return Some(nothing(&ty, written.span));
        }
        let member = Value::Choice(choice, self.member(written, choice)?);
        Some(expr(ExprKind::Value(member), &ty, written.span))
    }

    pub(super) fn member(&mut self, written: Written, choice: ChoiceId) -> Option<usize> {
        let book = self.book;
        self.names
            .member(book, self.pack, choice, written.text)
            .inspect(|&at| {
                self.recorder
                    .meaning(written.span, Meaning::Member(choice, at))
            })
            .or_else(|| {
                let message = format!(
                    "{} has no member {}",
                    book[choice].about.name,
                    written.quoted()
                );
                let problem = Problem::error(Code::UnknownName, message).at(written.span, "");
                self.unknown(
                    problem,
                    written.text,
                    "members",
                    book[choice].members.iter(),
                )
            })
    }
}

/// A whole number with its sign, from `007`, `+3`, `−10`, `1,200` or the target number `4+`.
fn digits(text: &str) -> Option<String> {
    let (sign, text) = match text.strip_prefix(MINUS_SIGNS) {
        Some(rest) => ("-", rest),
        None => (
            "",
            text.strip_prefix('+')
                .or(text.strip_suffix('+'))
                .unwrap_or(text),
        ),
    };
    let groups: Vec<_> = text.split([',', ' ', '\u{a0}', '\u{202f}']).collect();
    let are_digits = groups
        .iter()
        .all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()));
    // `1,5` and `0,500` are fractions in many countries.
    let are_thousands = groups[0].len() <= 3
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    (are_digits && (groups.len() == 1 || are_thousands))
        .then(|| sign.to_owned() + groups.concat().as_str())
}

fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "yes" | "true" | "on" | "y" | "1" | "✓" | "✔" => Some(true),
        "no" | "false" | "off" | "n" | "0" => Some(false),
        _ => None,
    }
}

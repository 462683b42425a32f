//! Checks literals, and passes every other expression to its own file.

use super::resolve::Want;
use crate::base::limits::{apart, deeper};
use crate::base::{Code, Problem, Span};
use crate::check::checker::Checker;
use crate::check::types::convert::rolled;
use crate::check::types::{
    ANY, is_informative, is_numeric, is_unknown, join, negated, none, number, typed, unknown,
};
use crate::model::{DieExpr, Expr, ExprKind, Type, Value};
use crate::syntax::ast::{self, Operator};

impl Checker<'_> {
    /// `hint` is the expected type. It only picks among things that share a name: the result may be of any type.
    pub fn expr(&mut self, written: &ast::Expr, hint: &Type) -> Expr {
        let value = self.value_or_action(written, hint);
        if value.ty != Type::Nothing {
            return value;
        }
        apart(|| {
            let problem =
                Problem::error(Code::NotAValue, "this does something, but gives no value")
                    .at(value.span, "a value is needed here")
                    .help("Put it on a line of its own.");
            self.fail(problem)
        })
    }

    pub fn value_or_action(&mut self, written: &ast::Expr, hint: &Type) -> Expr {
        let value = deeper(|| self.dispatch(written, hint));
        self.recorder.ty(written.span, &value.ty);
        value
    }

    fn dispatch(&mut self, written: &ast::Expr, hint: &Type) -> Expr {
        use ast::ExprKind as Written;
        let span = written.span;
        if let Some(value) = self.named_value(written, Want::Value(hint)) {
            return value;
        }
        match &written.kind {
            Written::Number(value) => number(*value, span),
            Written::Flag(flag) => typed(ExprKind::Value(Value::Flag(*flag)), Type::Flag, span),
            Written::None | Written::Name(_) => none(span),
            Written::Text(parts) => apart(|| self.text(parts, span)),
            Written::Dice {
                count,
                die,
                suffixes,
            } => apart(|| {
                let (count, die) = (Box::new(self.number(count)), self.die(die));
                let suffixes = suffixes.clone();
                typed(
                    ExprKind::Dice {
                        count,
                        die,
                        suffixes,
                    },
                    Type::Dice,
                    span,
                )
            }),
            Written::Field(whole, name) => apart(|| self.field(whole, name, span)),
            Written::Call(callee, arguments) => apart(|| self.call(callee, arguments, hint, span)),
            Written::Index(whole, keys) => apart(|| self.index(whole, keys, span)),
            Written::List(items) => apart(|| self.list(items, hint, span)),
            Written::Each { value, head } => apart(|| self.each(value, head, hint, span)),
            Written::Map(entries) => apart(|| self.map(entries, hint, span)),
            Written::Roll(operand) => apart(|| self.roll(operand, span)),
            Written::Negate(operand) => {
                let operand = self.expr(operand, &Type::Number);
                apart(|| self.add_numbers(true, number(0, span), operand, span))
            }
            Written::Not(operand) => negated(self.flag(operand), span),
            Written::Binary(operator, left, right) => {
                let earlier = self.body.findings.problems.len();
                let value = self.binary(*operator, left, right, hint, span);
                apart(|| self.advise_on_operator(earlier, *operator, left, &value));
                value
            }
            Written::If(condition, then, otherwise) => {
                let condition = Box::new(self.flag(condition));
                let (mut branches, ty) =
                    apart(|| self.alike(&[then, otherwise], hint, "the two branches"));
                let (otherwise, then) = (branches.remove(1), branches.remove(0));
                typed(
                    ExprKind::If(condition, Box::new(then), Box::new(otherwise)),
                    ty,
                    span,
                )
            }
        }
    }

    /// Its value, if it is a name.
    #[inline(never)]
    pub fn named_value(&mut self, written: &ast::Expr, want: Want<'_>) -> Option<Expr> {
        let named = self.named(written, want)?;
        Some(self.value_of(named, written.span))
    }

    pub fn number(&mut self, written: &ast::Expr) -> Expr {
        self.expect(written, &Type::Number)
    }

    pub fn flag(&mut self, written: &ast::Expr) -> Expr {
        self.expect(written, &Type::Flag)
    }

    fn text(&mut self, parts: &[ast::TextPart], span: Span) -> Expr {
        let literal = |text: &str| typed(ExprKind::Value(Value::text(text)), Type::Text, span);
        match parts {
            [] => return literal(""),
            [ast::TextPart::Literal(text)] => return literal(text),
            _ => {}
        }
        let parts = parts.iter().map(|part| match part {
            ast::TextPart::Literal(text) => literal(text),
            ast::TextPart::Value(value) => self.expr(value, ANY),
        });
        typed(ExprKind::Text(parts.collect()), Type::Text, span)
    }

    fn die(&mut self, die: &ast::DieExpr) -> DieExpr {
        match die {
            ast::DieExpr::Sides(sides) => DieExpr::Sides(Box::new(self.number(sides))),
            ast::DieExpr::Fudge => DieExpr::Fudge,
            ast::DieExpr::Listed(faces) => {
                DieExpr::Listed(faces.iter().map(|face| self.number(face)).collect())
            }
        }
    }

    fn roll(&mut self, operand: &ast::Expr, span: Span) -> Expr {
        if let Some(table) = self.table_use(operand, |ty| *ty == Type::Dice) {
            return self.lookup(table, None, span);
        }
        let mut rolls = false;
        let earlier = self.body.findings.problems.len();
        let value = self.rolled_terms(operand, &mut rolls);
        if let ast::ExprKind::Field(whole, name) = &operand.kind
            && let [problem] = &mut self.body.findings.problems[earlier..]
            && problem.labels[0].span == whole.span
            && (problem.code == Code::NotRolled
                || problem
                    .help
                    .as_ref()
                    .is_some_and(|help| help.contains("`roll ")))
        {
            let part = &name.text;
            problem.set_help(format!(
                "`.{part}` is read before `roll`. To roll first, add brackets: `(roll ...).{part}`."
            ));
        }
        if !rolls && value.ty == Type::Roll {
            let problem = Problem::error(Code::TypeMismatch, "this has been rolled already")
                .at(operand.span, "a roll never changes by being read")
                .help("Leave out `roll` to use its result, or roll the dice that it came from.");
            self.report(problem);
        }
        Expr { span, ..value }
    }

    /// Rolls the terms of a sum one by one. `rolls` becomes true unless all were rolled before.
    fn rolled_terms(&mut self, written: &ast::Expr, rolls: &mut bool) -> Expr {
        if let ast::ExprKind::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) =
            &written.kind
        {
            let left = Box::new(deeper(|| self.rolled_terms(left, rolls)));
            let right = Box::new(deeper(|| self.rolled_terms(right, rolls)));
            let subtract = *operator == Operator::Subtract;
            self.recorder.ty(written.span, &Type::Roll);
            return typed(
                ExprKind::Join {
                    subtract,
                    left,
                    right,
                },
                Type::Roll,
                written.span,
            );
        }
        let value = self.expr(written, &Type::Dice);
        *rolls |= value.ty != Type::Roll;
        match value.ty {
            Type::Dice => rolled(value),
            Type::Number | Type::Roll => self.convert(value, &Type::Roll),
            _ => Expr {
                ty: Type::Roll,
                ..self.unfit(&value, "dice or a table")
            },
        }
    }

    /// Checks values that must share a type, and converts them to it. `what` is "the two branches", say.
    pub fn alike(&mut self, written: &[&ast::Expr], hint: &Type, what: &str) -> (Vec<Expr>, Type) {
        let values = self.hinting_each_other(written, hint, Self::expr);
        let ty = self.common_type(&values, hint, what);
        (
            values
                .into_iter()
                .map(|value| self.convert(value, &ty))
                .collect(),
            ty,
        )
    }

    /// Checks the unambiguous values first, and uses their type as the hint for the others.
    pub fn hinting_each_other(
        &mut self,
        written: &[&ast::Expr],
        hint: &Type,
        check: fn(&mut Self, &ast::Expr, &Type) -> Expr,
    ) -> Vec<Expr> {
        let mut hint = hint.clone();
        let mut order: Vec<usize> = (0..written.len()).collect();
        if !is_informative(&hint) {
            order.sort_by_cached_key(|&at| self.needs_hint(written[at]));
        }
        let mut values: Vec<Expr> = written.iter().map(|value| unknown(value.span)).collect();
        for at in order {
            values[at] = check(self, written[at], &hint);
            if !is_informative(&hint) {
                hint = values[at].ty.clone();
            }
        }
        values
    }

    /// The type that all the values fit. If there is none, it reports an error and gives `Unknown`.
    pub fn common_type(&mut self, values: &[Expr], hint: &Type, what: &str) -> Type {
        let Some(mut leader) = values.first() else {
            return Type::None;
        };
        let mut common = leader.ty.clone();
        for value in &values[1..] {
            match join(&common, &value.ty) {
                Some(joined) => {
                    if joined != common {
                        leader = value;
                    }
                    common = joined;
                }
                // Give the expected type, so that converting to it reports the value that doesn't fit.
                None if [&common, &value.ty]
                    .iter()
                    .any(|ty| join(ty, hint).is_some())
                    && is_informative(hint) =>
                {
                    return hint.clone();
                }
                None => {
                    self.differ(leader, value, what);
                    return Type::Unknown;
                }
            }
        }
        common
    }

    fn differ(&mut self, first: &Expr, second: &Expr, what: &str) {
        if is_unknown(&first.ty) || is_unknown(&second.ty) {
            return;
        }
        let mut problem = Problem::error(Code::TypeMismatch, format!("{what} must be of one type"))
            .at(
                second.span,
                format!("this is {}", self.describe(&second.ty)),
            )
            .at(
                first.span,
                format!("but this is {}", self.describe(&first.ty)),
            );
        let types = [&first.ty, &second.ty];
        if types.contains(&&Type::None) {
            let instead = if types.into_iter().any(is_numeric) {
                " For no number, write 0."
            } else {
                ""
            };
            problem.help = Some(format!("Only a choice or a rule can be `none`.{instead}"));
        }
        self.report(problem);
    }
}

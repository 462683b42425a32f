//! Arithmetic, and the sums of dice, rolls, lists and texts.

use super::resolve::Want;
use crate::base::limits::apart;
use crate::base::{Code, Problem, Span};
use crate::check::checker::Checker;
use crate::check::types::{as_list, is_informative, is_numeric, is_unknown, join, typed, unknown};
use crate::model::{Arithmetic, Comparison, Expr, ExprKind, Type};
use crate::syntax::ast::{self, Operator};

impl Checker<'_> {
    pub fn binary(
        &mut self,
        operator: Operator,
        left: &ast::Expr,
        right: &ast::Expr,
        hint: &Type,
        span: Span,
    ) -> Expr {
        let mut both = |ty: Type| {
            (
                Box::new(self.expect(left, &ty)),
                Box::new(self.expect(right, &ty)),
            )
        };
        let mut arithmetic = |arithmetic| {
            let (left, right) = both(Type::Number);
            typed(
                ExprKind::Arithmetic(arithmetic, left, right),
                Type::Number,
                span,
            )
        };
        match operator {
            Operator::Multiply => arithmetic(Arithmetic::Multiply),
            Operator::Divide { up } => arithmetic(Arithmetic::Divide { up }),
            Operator::Percent { up } => arithmetic(Arithmetic::Percent { up }),
            Operator::Mod => arithmetic(Arithmetic::Mod),
            Operator::Range => {
                let (first, last) = both(Type::Number);
                typed(ExprKind::Range(first, last), Type::list(Type::Number), span)
            }
            Operator::And | Operator::Or => {
                let (left, right) = both(Type::Flag);
                let kind = if operator == Operator::And {
                    ExprKind::And
                } else {
                    ExprKind::Or
                };
                typed(kind(left, right), Type::Flag, span)
            }
            Operator::Add => self.sum(false, left, right, hint, span),
            Operator::Subtract => self.sum(true, left, right, hint, span),
            Operator::Equal => apart(|| self.compare(Comparison::Equal, left, right, span)),
            Operator::NotEqual => apart(|| self.compare(Comparison::NotEqual, left, right, span)),
            Operator::Less => apart(|| self.compare(Comparison::Less, left, right, span)),
            Operator::LessOrEqual => {
                apart(|| self.compare(Comparison::LessOrEqual, left, right, span))
            }
            Operator::Greater => apart(|| self.compare(Comparison::Greater, left, right, span)),
            Operator::GreaterOrEqual => {
                apart(|| self.compare(Comparison::GreaterOrEqual, left, right, span))
            }
            Operator::In => apart(|| self.is_in(left, right, span)),
            Operator::NotIn => {
                apart(|| crate::check::types::negated(self.is_in(left, right, span), span))
            }
            Operator::Has => apart(|| self.has(left, right, span)),
        }
    }

    fn sum(
        &mut self,
        subtract: bool,
        left: &ast::Expr,
        right: &ast::Expr,
        hint: &Type,
        span: Span,
    ) -> Expr {
        let want = if is_informative(hint) {
            Want::Value(hint)
        } else {
            Want::Record
        };
        let left = match self.named_value(left, want) {
            Some(value) => value,
            None => self.expr(left, hint),
        };
        apart(|| self.add_to(subtract, left, right, hint, span))
    }

    pub fn add_to(
        &mut self,
        subtract: bool,
        left: Expr,
        right: &ast::Expr,
        hint: &Type,
        span: Span,
    ) -> Expr {
        match &left.ty {
            Type::Record(_) => self.with_rules(left, !subtract, right, span),
            Type::Held(_) | Type::List(_) if left.ty.held_kind().is_some() => {
                self.with_rules(left, !subtract, right, span)
            }
            Type::List(_) if !subtract => {
                let right = self.expr(
                    right,
                    if is_informative(&left.ty) {
                        &left.ty
                    } else {
                        hint
                    },
                );
                self.add_lists(left, right, span)
            }
            Type::Text if !subtract => {
                let right = self.expect(right, &Type::Text);
                joined(false, left, right, Type::Text, span)
            }
            ty if is_numeric(ty) => {
                let right = self.expr(right, &Type::Number);
                self.add_numbers(subtract, left, right, span)
            }
            _ => {
                let right = self.rule_or_value(right, &[], true);
                match (&left.ty, &right.ty) {
                    // The left side is a recursive call whose type is not known yet, so take the type of the right
                    // side.
                    (Type::Unknown, Type::List(_) | Type::Text) => Expr { span, ..right },
                    (Type::List(_), _) if !is_unknown(&left.ty) => {
                        let problem = Problem::error(
                            Code::TypeMismatch,
                            "only rules can be taken out of a list with `-`",
                        )
                        .at(span, "")
                        .help("Build the list that you want: `[x for x in xs if x != unwanted]`.");
                        self.fail(problem)
                    }
                    (
                        Type::Outcome(_) | Type::Map(..) | Type::Flag,
                        Type::Number | Type::Dice | Type::Roll,
                    ) => {
                        self.report(self.mismatch(&left, &Type::Number));
                        unknown(span)
                    }
                    _ => Expr {
                        span,
                        ..self.unfit(
                            &left,
                            if subtract {
                                "something to subtract from"
                            } else {
                                "something to add to"
                            },
                        )
                    },
                }
            }
        }
    }

    pub fn add_numbers(&mut self, subtract: bool, left: Expr, right: Expr, span: Span) -> Expr {
        if !is_numeric(&right.ty) {
            self.convert(right, &Type::Number);
            return unknown(span);
        }
        let ty = join(&left.ty, &right.ty).unwrap_or(Type::Number);
        let (left, right) = (self.convert(left, &ty), self.convert(right, &ty));
        if ty != Type::Number {
            return joined(subtract, left, right, ty, span);
        }
        let arithmetic = if subtract {
            Arithmetic::Subtract
        } else {
            Arithmetic::Add
        };
        typed(
            ExprKind::Arithmetic(arithmetic, Box::new(left), Box::new(right)),
            ty,
            span,
        )
    }

    pub fn add_lists(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        if let Type::Rule(kind) = right.ty
            && left.ty == Type::list(Type::None)
        {
            let list = self.convert(left, &Type::list(Type::Rule(kind)));
            return super::held_rules::with(list, None, true, right, span);
        }
        let own = as_list(&left.ty);
        let ty = match join(&own, &as_list(&right.ty)) {
            Some(ty @ (Type::List(_) | Type::Unknown)) => ty,
            _ if is_informative(&own) => own,
            _ => Type::list(right.ty.clone()),
        };
        let (left, right) = (self.convert(left, &ty), self.convert(right, &ty));
        joined(false, left, right, ty, span)
    }
}

fn joined(subtract: bool, left: Expr, right: Expr, ty: Type, span: Span) -> Expr {
    let (left, right) = (Box::new(left), Box::new(right));
    typed(
        ExprKind::Join {
            subtract,
            left,
            right,
        },
        ty,
        span,
    )
}

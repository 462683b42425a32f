//! Lowers calls of the built-in functions.

use super::Lowering;
use super::place::{Place, item_type};
use crate::compile::ir::{Func, Operand, POOL};
use crate::model::{Arithmetic, Builtin, Expr, ExprKind, Type};

/// Whether the list is made where it is written, so that its items can be used as they come.
fn is_made_here(list: &Expr) -> bool {
    match &list.kind {
        ExprKind::Convert(inner) => is_made_here(inner),
        ExprKind::Join { left, right, .. } => is_made_here(right) || is_made_here(left),
        kind => matches!(kind, ExprKind::List(_) | ExprKind::Each { .. }),
    }
}

impl Lowering<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Operand {
        let first = &arguments[0];
        match builtin {
            Builtin::Abs | Builtin::Clamp => {
                let inputs: Vec<Operand> = arguments
                    .iter()
                    .map(|argument| self.word(argument))
                    .collect();
                self.pure(
                    if builtin == Builtin::Abs {
                        Func::Abs
                    } else {
                        Func::Clamp
                    },
                    &inputs,
                )
            }
            Builtin::Rating => {
                let held = self.look_for(Func::Find, first, &arguments[1]);
                self.pure(Func::Rating, &[held])
            }
            Builtin::PassRound => {
                let place = self.refer(first);
                self.noting_change(first.span, &place, &first.ty, |this| {
                    this.change_grants(&place, &first.ty, Func::PassRound, &[]);
                    this.clear_marks(&place, &first.ty);
                });
                Operand::ZERO
            }
            Builtin::Faces | Builtin::Natural => {
                let pool = self.value(first)[POOL];
                self.pure(
                    Func::Faces {
                        natural: builtin == Builtin::Natural,
                    },
                    &[pool],
                )
            }
            Builtin::Count if let Some(count) = self.count_faces(first) => count,
            Builtin::Count if is_made_here(first) => self.accumulate(first, 0, |this, count, _| {
                this.calculate(Arithmetic::Add, count, Operand::ONE)
            }),
            Builtin::Count => {
                let list = self.locate(first);
                self.length(&list)
            }
            Builtin::Sum if is_made_here(first) => self.accumulate(first, 0, |this, sum, item| {
                this.calculate(Arithmetic::Add, sum, item)
            }),
            Builtin::Any if is_made_here(first) => self.accumulate(first, 0, |this, any, item| {
                this.pure(Func::Max, &[any, item])
            }),
            Builtin::All if is_made_here(first) => self.accumulate(first, 1, |this, all, item| {
                this.pure(Func::Min, &[all, item])
            }),
            Builtin::Min | Builtin::Max
                if is_made_here(first)
                    && matches!(item_type(&first.ty), Type::Number | Type::Choice(_)) =>
            {
                self.extreme(builtin, first)
            }
            _ => {
                let list = self.word(first);
                self.pure(Func::Reduce(builtin, item_type(&first.ty).clone()), &[list])
            }
        }
    }

    fn accumulate(
        &mut self,
        list: &Expr,
        start: i64,
        mut combine: impl FnMut(&mut Self, Operand, Operand) -> Operand,
    ) -> Operand {
        let result = self.variable(Operand::Const(start));
        let in_scope = self.draft.in_scope.len();
        self.see_variable(
            "the tally so far",
            &Place::Slots(result..result + 1),
            &Type::Number,
        );
        self.stream(list, &mut |this, words| {
            let so_far = this.get(result);
            let combined = combine(
                this,
                so_far,
                words.first().copied().unwrap_or(Operand::ZERO),
            );
            this.set(result, combined);
        });
        self.draft.in_scope.truncate(in_scope);
        self.get(result)
    }

    fn extreme(&mut self, builtin: Builtin, list: &Expr) -> Operand {
        let (func, start) = if builtin == Builtin::Min {
            (Func::Min, i64::MAX)
        } else {
            (Func::Max, i64::MIN)
        };
        let (item, has_items) = (item_type(&list.ty), self.variable(Operand::ZERO));
        let extreme = self.accumulate(list, start, |this, so_far, word| {
            this.set(has_items, Operand::ONE);
            let word = if *item == Type::Number {
                word
            } else {
                this.pure(Func::Member, &[word])
            };
            if so_far == Operand::Const(start) {
                word
            } else {
                this.pure(func.clone(), &[so_far, word])
            }
        });
        let (result, has_items) = (self.variable(extreme), self.get(has_items));
        self.unless(has_items, |this| {
            let refused = this.pure(Func::Reduce(builtin, item.clone()), &[Operand::ZERO]);
            this.set(result, refused);
        });
        self.get(result)
    }
}

//! Finds where the value of an expression, such as `squad[2].wounds`, is stored.

use std::rc::Rc;

use super::assigned::may_change_records;
use super::place::Place;
use super::{Lowering, Parameter};
use crate::compile::ir::{Func, Operand};
use crate::model::{Arithmetic, Expr, ExprKind, Type, Var};

impl Lowering<'_> {
    /// Where the expression's value lives; a new place if it has none.
    pub(super) fn locate(&mut self, expr: &Expr) -> Place {
        self.at(expr.span, |this| match &expr.kind {
            ExprKind::Var(var) => this.use_var(*var, &expr.ty),
            ExprKind::Field(whole, field) => {
                let place = this.locate(whole);
                this.field(&place, &whole.ty, *field, &expr.ty)
            }
            ExprKind::Allowed(outcome) => this.locate(outcome).part(0, 1),
            ExprKind::Index(whole, index) => {
                let place = match may_change_records(whole) {
                    true => this.locate(whole),
                    false => this.refer(whole),
                };
                this.index(&place, whole, index, &expr.ty)
            }
            ExprKind::Call(callable, arguments) => this.call(*callable, arguments, &[]),
            ExprKind::Lookup {
                table,
                arguments,
                keys,
            } => this.call(crate::model::Callable::Table(*table), arguments, keys),
            _ => {
                let words = this.value(expr);
                this.keep(words, &expr.ty)
            }
        })
    }

    /// Like `locate`, for a record or list of records that is to be changed in place: `[a, b]` means `a` and `b` themselves.
    pub(super) fn refer(&mut self, expr: &Expr) -> Place {
        let place = crate::base::limits::deeper(|| match &expr.kind {
            _ if !expr.ty.is_passed_in_place() => self.locate(expr),
            ExprKind::List(items) => Place::Gathered(self.refer_all(items)),
            ExprKind::Join { left, right, .. } => {
                let mut both = self.refer_all([&**left, &**right]);
                match (both.remove(0), both.remove(0)) {
                    (Place::Gathered(first), Place::Gathered(second)) if self.is_for_sampling => {
                        Place::Gathered([first, second].concat())
                    }
                    (first, second) => Place::Joined(Rc::new(first), Rc::new(second)),
                }
            }
            ExprKind::If(condition, then, otherwise) => {
                let condition = self.word(condition);
                let mut options = vec![Place::Fixed(self.zeros(&expr.ty)); 2];
                self.branch(condition, |this, holds| {
                    options[usize::from(holds)] = this.refer(if holds { then } else { otherwise })
                });
                self.either(condition, options)
            }
            ExprKind::Each {
                item,
                list,
                filter,
                value,
            } if matches!(value.kind, ExprKind::Var(Var::Local(own)) if own == *item) => {
                self.pick(*item, list, filter.as_deref())
            }
            ExprKind::Ordered {
                item,
                list,
                filter,
                key,
            } => self.ordered(*item, list, filter.as_deref(), key),
            ExprKind::Index(whole, index) if is_part_of_picked(expr) => {
                self.at(expr.span, |this| {
                    let place = this.refer(whole);
                    this.index(&place, whole, index, &expr.ty)
                })
            }
            ExprKind::Field(whole, field) if is_part_of_picked(expr) => {
                let place = self.refer(whole);
                self.field(&place, &whole.ty, *field, &expr.ty)
            }
            _ => match self.locate(expr) {
                Place::Fixed(words) => self.new_place(&words, &expr.ty),
                place
                    if expr.root().is_none()
                        && matches!(expr.ty, Type::List(_))
                        && matches!(place, Place::Slots(_)) =>
                {
                    let words = self.read(&place, &expr.ty);
                    self.spread(&words, &expr.ty).unwrap_or(place)
                }
                place => place,
            },
        });
        self.compact_if_wasteful(place, &expr.ty)
    }

    fn pick(&mut self, local: usize, list: &Expr, filter: Option<&Expr>) -> Place {
        let source = self.refer(list);
        let Some(filter) = filter else { return source };
        let positions = self.variable(Operand::ZERO);
        self.picking(local, &list.ty, |this| {
            this.each_item(&source, &list.ty, &mut |this, item, position| {
                this.bind(local, item);
                let is_picked = this.word(filter);
                this.when(is_picked, |this| this.append(positions, &[position]));
            });
            Place::Picked {
                source: Rc::new(source),
                may_repeat: false,
                positions: this.finish_list(positions),
            }
        })
    }

    pub(super) fn bind(&mut self, local: usize, place: Place) {
        let locals = &mut self.frame.locals;
        locals.resize(locals.len().max(local + 1), None);
        locals[local] = Some(place);
    }

    pub(super) fn var(&mut self, var: Var, ty: &Type) -> Place {
        let place = match var {
            Var::Step(step) => self.frame.steps.get(step).cloned(),
            Var::Local(local) => self.frame.locals.get(local).cloned().flatten(),
            Var::Parameter(parameter) => match self.frame.parameters.get(parameter) {
                Some(Parameter::Reassignable {
                    passed,
                    own,
                    is_own,
                }) => {
                    let options = vec![passed.clone(), own.clone()];
                    let is_own = self.get(*is_own);
                    Some(self.either(is_own, options))
                }
                Some(Parameter::At(place)) => Some(place.clone()),
                None => None,
            },
        };
        // Only code that can't be reached meets a variable that has no place yet.
        place.unwrap_or_else(|| Place::Fixed(self.zeros(ty)))
    }

    /// An item of `whole`, which lives at `place`.
    fn index(&mut self, place: &Place, whole: &Expr, index: &Expr, ty: &Type) -> Place {
        let key = match &index.kind {
            ExprKind::Chosen(question) => {
                let position = self.chosen(question, place, &whole.ty);
                return self.item(place, &whole.ty, position);
            }
            ExprKind::LastPosition => {
                let length = self.length(place);
                self.pure(Func::Max, &[length, Operand::ONE])
            }
            _ => self.holding(place, &whole.ty, |this| this.word(index)),
        };
        let Type::Map(choice, _) = &whole.ty else {
            let length = self.length(place);
            let position = self.pure(Func::Position, &[length, key]);
            return self.item(place, &whole.ty, position);
        };
        let member = self.at(index.span, |this| this.pure(Func::Member, &[key]));
        let position = self.calculate(Arithmetic::Subtract, member, Operand::ONE);
        let width = self.store.layout.width(ty);
        let options = (0..self.book[*choice].members.len())
            .map(|member| place.part(member * width, width))
            .collect();
        self.either(position, options)
    }
}

/// Whether it is a field or an item of stored records that are picked on the spot, as in `[a, b][n].weapon`.
fn is_part_of_picked(part: &Expr) -> bool {
    part.root().is_none() && part.holders().iter().any(|holder| holder.root().is_some())
}

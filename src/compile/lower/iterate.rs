//! Going through lists, and building them.

use smallvec::smallvec;

use super::Lowering;
use super::known_values::Known;
use super::place::{Place, item_type};
use crate::compile::ir::{Func, Operand, Operands, Sight, Slot};
use crate::model::{Comparison, Expr, ExprKind, Type, Var};

/// Loops of a known length up to these are written out turn by turn, which keeps each item's values known.
pub const UNROLLED_NUMBERS: i64 = 2;
const UNROLLED_ITEMS: i64 = 32;
/// For `sim`, where each turn is a formula of at most so many parts.
const UNROLLED_FORMULAS: (i64, usize) = (12, 48);

type Visit<'v, L, T> = &'v mut dyn FnMut(&mut L, T);

/// `[Soldier for n in 1..10]` is how a squad is written, and its members should stay known.
fn unrolled_for(item: &Type) -> i64 {
    if item.is_passed_in_place() {
        UNROLLED_ITEMS
    } else {
        UNROLLED_NUMBERS
    }
}

/// Whether all that it does is to read and calculate.
fn is_formula(part: &Expr) -> bool {
    use ExprKind::*;
    matches!(
        part.kind,
        Value(_)
            | Constant(_)
            | Var(_)
            | Field(..)
            | Index(..)
            | Arithmetic(..)
            | Compare(..)
            | And(..)
            | Or(..)
            | Not(_)
            | If(..)
    )
}

impl Lowering<'_> {
    /// How many turns of `value for … if filter` are written out, if it goes through numbers.
    fn most_unrolled(&self, value: &Expr, filter: Option<&Expr>) -> i64 {
        let (turns, most_parts) = UNROLLED_FORMULAS;
        let mut parts = value
            .walk()
            .chain(filter.into_iter().flat_map(Expr::walk))
            .zip(1..);
        let is_small = self.is_for_sampling
            && parts.all(|(part, count)| count <= most_parts && is_formula(part));
        unrolled_for(&value.ty).max(if is_small { turns } else { 0 })
    }

    /// A short, known list of records as one place for each, so that a change to one leaves the rest known.
    /// The list must keep its length afterwards.
    pub(super) fn spread(&mut self, words: &[Operand], ty: &Type) -> Option<Place> {
        let is_list_of_records = matches!(item_type(ty), Type::Record(_));
        let list = words
            .first()?
            .constant()
            .filter(|_| is_list_of_records && self.may_expand())?;
        if self.store.heap.length(list) > UNROLLED_ITEMS as usize {
            return None;
        }
        let mut items = Vec::new();
        for position in 0..self.store.heap.length(list) {
            let item = self.item(&Place::word(words[0]), ty, Operand::Const(position as i64));
            let item = self.read(&item, item_type(ty));
            items.push(self.new_place(&item, item_type(ty)));
        }
        Some(Place::Gathered(items))
    }

    /// Visits each number from `low` to `high`.
    fn count(
        &mut self,
        low: Operand,
        high: Operand,
        most_unrolled: i64,
        visit: Visit<'_, Self, Operand>,
    ) {
        let known_values = &self.draft.known_values;
        if let (Some(low), Some(high)) = (
            known_values.resolve(low).constant(),
            known_values.resolve(high).constant(),
        ) && high.saturating_sub(low) < most_unrolled
            && (self.may_expand() || high <= low)
        {
            return (low..=high).for_each(|number| {
                self.scope(true, |this, _| visit(this, Operand::Const(number)))
            });
        }
        let counter = self.variable(low);
        self.draft.known_values.set(counter, Known::Nothing, None);
        self.repeat(true, |this, done| {
            let number = this.get(counter);
            let is_past = this.compare(Comparison::Greater, number, high);
            this.when(is_past, |this| this.leave(done));
            this.scope(true, |this, _| visit(this, number));
            this.increase(counter, Operand::ONE);
        });
    }

    /// Visits the place of each item, with its position from 0.
    pub(super) fn each_item(
        &mut self,
        list: &Place,
        ty: &Type,
        visit: &mut dyn FnMut(&mut Self, Place, Operand),
    ) {
        let last = match self.length(list) {
            Operand::Const(length) => Operand::Const(length - 1),
            length => self.calculate(crate::model::Arithmetic::Subtract, length, Operand::ONE),
        };
        self.count(
            Operand::ZERO,
            last,
            UNROLLED_ITEMS,
            &mut |this, position| {
                let item = this.item(list, ty, position);
                this.see("the position in the list", &Place::word(position), || {
                    Sight::Position
                });
                visit(this, item, position);
            },
        );
    }

    /// Visits each item of a `for`. Records are the list's own; other items come from the list as it was at the start.
    pub(super) fn each_of(
        &mut self,
        local: usize,
        list: &Expr,
        most_unrolled: i64,
        visit: Visit<'_, Self, Place>,
    ) {
        let mut visit = |this: &mut Self, item: Place| {
            this.see_local(local, &item, item_type(&list.ty));
            visit(this, item)
        };
        if let ExprKind::Range(low, high) = &list.kind {
            let (low, high) = (self.word(low), self.word(high));
            return self.count(low, high, most_unrolled, &mut |this, number| {
                visit(this, Place::word(number))
            });
        }
        if list.ty.is_passed_in_place() {
            let place = self.refer(list);
            let hold = self.hold_any();
            self.frame.holds.insert(Var::Local(local), hold);
            self.each_item(&place, &list.ty, &mut |this, item, _| {
                this.at(list.span, |this| {
                    this.with_length_fixed(&place, |this| visit(this, item))
                });
            });
            self.frame.holds.remove(&Var::Local(local));
            return self.end_hold(hold);
        }
        let handle = self.word(list);
        self.each_word(handle, &list.ty, &mut |this, words| {
            let item = this.keep(words, item_type(&list.ty));
            visit(this, item);
        });
    }

    /// Visits the words of each item of a list's value.
    pub(super) fn each_word(&mut self, list: Operand, ty: &Type, visit: Visit<'_, Self, Operands>) {
        self.each_item(&Place::word(list), ty, &mut |this, item, _| {
            let words = this.read(&item, item_type(ty));
            visit(this, words);
        });
    }

    /// Visits each item's value as it is made, without building the list. Odds then need not tell lists apart
    /// that have the same sum. The visitor must do nothing that the list's own expressions could notice.
    pub(super) fn stream(&mut self, list: &Expr, visit: Visit<'_, Self, Operands>) {
        match &list.kind {
            ExprKind::List(items) => items.iter().for_each(|item| {
                let words = self.value(item);
                visit(self, words);
            }),
            ExprKind::Each {
                item,
                list,
                filter,
                value,
            } => self.each_of(
                *item,
                list,
                self.most_unrolled(value, filter.as_deref()),
                &mut |this, place| {
                    this.bind(*item, place);
                    let is_wanted = filter
                        .as_ref()
                        .map_or(Operand::ONE, |filter| this.word(filter));
                    this.when(is_wanted, |this| {
                        let words = this.value(value);
                        visit(this, words);
                    });
                },
            ),
            ExprKind::Convert(inner) if matches!(inner.ty, Type::List(_)) => {
                self.stream(inner, &mut |this, words| {
                    let words = this.convert(words, item_type(&inner.ty), item_type(&list.ty));
                    visit(this, words);
                })
            }
            ExprKind::Join { left, right, .. } => [left, right]
                .into_iter()
                .for_each(|part| crate::base::limits::deeper(|| self.stream(part, visit))),
            _ => {
                let handle = self.word(list);
                self.each_word(handle, &list.ty, visit);
            }
        }
    }

    /// The one word that stands for an item in a list.
    pub(super) fn pack(&mut self, words: &[Operand]) -> Operand {
        match words {
            [only] => *only,
            _ => self.pure(Func::Pack, words),
        }
    }

    /// Adds an item to an unfinished list, which starts as a variable of 0.
    pub(super) fn append(&mut self, list: Slot, words: &[Operand]) {
        let (item, earlier) = (self.pack(words), self.get(list));
        let pushed = self.pure(Func::Push, &[earlier, item]);
        self.set(list, pushed);
    }

    pub(super) fn finish_list(&mut self, list: Slot) -> Operand {
        let pushed = self.get(list);
        self.pure(Func::Finish, &[pushed])
    }

    pub(super) fn collect(&mut self, expr: &Expr) -> Operands {
        let list = self.variable(Operand::ZERO);
        let in_scope = self.draft.in_scope.len();
        self.see("the list so far", &Place::Slots(list..list + 1), || {
            Sight::Unfinished(item_type(&expr.ty).clone())
        });
        self.stream(expr, &mut |this, words| this.append(list, &words));
        self.draft.in_scope.truncate(in_scope);
        smallvec![self.finish_list(list)]
    }
}

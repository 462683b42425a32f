//! Texts for people, in which a record that is one of the program's variables is shown by that name too.
//!
//! Each record and list that could be such a variable has an [origin](crate::compile::operations::origins), which
//! calls hand on beside its words.

use super::Lowering;
use super::assigned::may_change_records;
use super::place::{Place, item_type};
use crate::compile::ir::{Func, Operand, Operands};
use crate::model::{Expr, Type};

impl Lowering<'_> {
    pub(super) fn has_origin(&self, ty: &Type) -> bool {
        self.has_named_records && ty.is_passed_in_place()
    }

    /// Lowers something in which texts do or don't name variables.
    pub(super) fn naming<T>(&mut self, is_on: bool, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_naming, is_on && self.has_named_records);
        let lowered = lower(self);
        self.is_naming = outer;
        lowered
    }

    /// A text that only `Worded` may read.
    pub(super) fn text_for_people(&mut self, text: &Expr) -> Operand {
        self.naming(true, |this| this.text(text))
    }

    /// Likewise for the value at a place.
    pub(super) fn show_for_people(&mut self, place: &Place, ty: &Type) -> Operand {
        let words = self.read_to_show(place, ty);
        if !self.has_origin(ty) {
            return self.pure(Func::Show(ty.clone()), &words);
        }
        let origin = self.origin(place, ty);
        self.pure(
            Func::ShowNamed(ty.clone()),
            &[&[origin], &words[..]].concat(),
        )
    }

    /// Where the records of a value that is about to be read are.
    pub(super) fn records_of(&mut self, expr: &Expr) -> Place {
        self.naming(false, |this| match may_change_records(expr) {
            true => this.locate(expr),
            false => this.at(expr.span, |this| this.refer(expr)),
        })
    }

    /// The words of a value, and its origin if it could have one.
    pub(super) fn value_with_origin(&mut self, expr: &Expr) -> (Operands, Option<Operand>) {
        if !self.has_origin(&expr.ty) {
            return (self.value(expr), None);
        }
        let place = self.records_of(expr);
        let origin = self.origin(&place, &expr.ty);
        (self.read(&place, &expr.ty), Some(origin))
    }

    /// Makes a local that the program keeps the origin of its records.
    pub(super) fn name_variable(&mut self, local: usize, place: &Place, ty: &Type) {
        let is_kept = self.frame.is_program && self.program.kept.binary_search(&local).is_ok();
        if is_kept && self.has_origin(ty) {
            let name = &self.frame.local_names[local];
            let label = self
                .program
                .labels
                .as_ref()
                .and_then(|all| all.get(&name[..]));
            let heap = &mut self.store.heap;
            let mut texts = vec![heap.add_text(name)];
            texts.extend(label.map(|label| heap.add_text(label)));
            let origin = heap.add_items(&texts);
            self.set_origin(place, Operand::Const(origin));
        }
    }

    pub(super) fn set_origin(&mut self, place: &Place, origin: Operand) {
        let Place::Slots(slots) = place else { return };
        match self.draft.origins.get(&slots.start) {
            Some(&variable) => self.set(variable, origin),
            None => {
                let variable = self.variable(origin);
                self.draft.origins.insert(slots.start, variable);
            }
        }
    }

    /// A record's field has none: `dask.weapon (Autogun)` would tell the table no more than `Autogun`.
    pub(super) fn origin(&mut self, place: &Place, ty: &Type) -> Operand {
        match place {
            Place::Fixed(_) => Operand::ZERO,
            Place::Slots(slots) => match self.draft.origins.get(&slots.start) {
                Some(&variable) => self.get(variable),
                None => Operand::ZERO,
            },
            Place::Item {
                words: Some(words), ..
            } if words.start > 0 => Operand::ZERO,
            Place::Item { list, position, .. } => {
                match self.origin(list, &Type::list(ty.clone())) {
                    Operand::ZERO => Operand::ZERO,
                    list => self.pure(Func::ItemOrigin, &[list, *position]),
                }
            }
            Place::Either { selector, options } => {
                let mut inputs = vec![*selector];
                inputs.extend(options.iter().map(|option| self.origin(option, ty)));
                self.pure(Func::Select, &inputs)
            }
            Place::Gathered(_) | Place::Picked { .. } | Place::Joined(..) => {
                let items = self.variable(Operand::ZERO);
                self.each_item(place, ty, &mut |this, item, _| {
                    let origin = this.origin(&item, item_type(ty));
                    this.append(items, &[origin]);
                });
                let items = self.finish_list(items);
                self.pure(Func::Pack, &[Operand::ZERO, items])
            }
        }
    }
}

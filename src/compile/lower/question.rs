//! Lowers `may` and `choose`. Each works out the position of its usual answer, and `answer` does the rest.

use super::Lowering;
use super::place::{Place, item_type};
use crate::compile::ir::{Action, Asking, Func, NO_SIDE_SET, Operand};
use crate::model::{Comparison, Expr, Question, Type};

const NOT_FOUND: Operand = Operand::Const(-1);

impl Lowering<'_> {
    pub(super) fn may(&mut self, question: &Question) -> Operand {
        let usually = question.usually.as_ref();
        let is_usual = usually.map_or(Operand::ONE, |usually| self.word(usually));
        self.answer(question, None, is_usual)
    }

    /// The position, from 0, of the option that is picked.
    pub(super) fn chosen(&mut self, question: &Question, options: &Place, ty: &Type) -> Operand {
        let usual = match &question.usually {
            Some(usually) => self.position_of(usually, options, ty),
            None => {
                let count = self.length(options);
                self.pure(Func::FirstOption, &[count])
            }
        };
        self.answer(question, Some((options, ty)), usual)
    }

    /// Where a question becomes either its usual answer, which costs nothing, or an operation that asks.
    /// An answer is a flag or, with options, a position.
    fn answer(
        &mut self,
        question: &Question,
        options: Option<(&Place, &Type)>,
        usual: Operand,
    ) -> Operand {
        if !self.explains() && !self.is_for_play() {
            return usual;
        }
        let Some((options, ty)) = options else {
            let usual = self.is_zero(usual);
            let position = self.ask(Asking::YesOrNo, question, usual, Operand::ZERO);
            return self.is_zero(position);
        };
        let asking = match item_type(ty) {
            Type::Number | Type::Flag | Type::Text | Type::Choice(_) | Type::Dice => Asking::Value,
            _ => Asking::Individual,
        };
        let (position, count) = (self.variable(usual), self.length(options));
        let are_several = self.compare(Comparison::Greater, count, Operand::ONE);
        self.when(are_several, |this| {
            let texts = this.option_texts(options, ty);
            let picked = this.ask(asking, question, usual, texts);
            this.set(position, picked);
        });
        self.get(position)
    }

    fn ask(
        &mut self,
        asking: Asking,
        question: &Question,
        usual: Operand,
        options: Operand,
    ) -> Operand {
        let text = self.text_for_people(&question.text);
        let side = question.side.as_ref().map_or(Operand::ZERO, |side| {
            self.naming(false, |this| this.side_text(side))
        });
        let mut inputs = vec![usual, text, side, options];
        inputs.extend(self.scene());
        self.emit(Action::Ask(asking), &inputs, 1)[0]
    }

    /// Empty for `none`, except in best play, which refuses that.
    fn side_text(&mut self, side: &Expr) -> Operand {
        if !matches!(side.ty, Type::Choice(_)) {
            return self.text(side);
        }
        let unset = Operand::Const(if self.is_for_play() { NO_SIDE_SET } else { 0 });
        let (member, text) = (self.word(side), self.variable(unset));
        self.when(member, |this| {
            let name = this.pure(Func::Show(side.ty.clone()), &[member]);
            this.set(text, name);
        });
        self.get(text)
    }

    fn option_texts(&mut self, options: &Place, ty: &Type) -> Operand {
        let texts = self.variable(Operand::ZERO);
        self.each_item(options, ty, &mut |this, option, _| {
            let text = this.show_for_people(&option, item_type(ty));
            this.append(texts, &[text]);
        });
        self.finish_list(texts)
    }

    /// A record is looked for as itself first, since its twin may come before it in the list.
    fn position_of(&mut self, usually: &Expr, options: &Place, ty: &Type) -> Operand {
        let (usual, found) = (self.refer(usually), self.variable(NOT_FOUND));
        let is_missing = |this: &mut Self| {
            let so_far = this.get(found);
            this.compare(Comparison::Equal, so_far, NOT_FOUND)
        };
        let home = match ty.is_passed_in_place() {
            true => self.address(&usual),
            false => Operand::ZERO,
        };
        self.when(home, |this| {
            this.each_item(options, ty, &mut |this, option, position| {
                let address = this.address(&option);
                let is_it = [
                    is_missing(this),
                    this.compare(Comparison::Equal, address, home),
                ];
                let is_it = this.pure(Func::Min, &is_it);
                this.when(is_it, |this| this.set(found, position));
            });
        });
        let needs_value = is_missing(self);
        self.when(needs_value, |this| {
            let (list, words) = (this.read(options, ty)[0], this.read(&usual, item_type(ty)));
            let inputs = [list, this.pack(&words)];
            let position = this.pure(Func::FindOption(item_type(ty).clone()), &inputs);
            this.set(found, position);
        });
        self.get(found)
    }
}

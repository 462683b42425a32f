//! Constant folding: works out an operation while lowering, if enough of its inputs are known.

use smallvec::SmallVec;

use super::Lowering;
use super::known_values::Known;
use crate::compile::ir::{Func, Operand, Word, as_index};
use crate::compile::operations;
use crate::model::{Arithmetic, RuleId, Type};

/// Past this many words handled, large constants are left to the run, which has limits of its own.
const FOLDING_BUDGET: usize = 4_000_000;

impl Lowering<'_> {
    /// The result, where it needs no operation.
    pub(super) fn fold(&mut self, func: &Func, inputs: &[Operand]) -> Option<Operand> {
        if let Some(word) = self.work_out(func, inputs) {
            return Some(Operand::Const(word));
        }
        let constant = |at: usize| self.draft.known_values.resolve(inputs[at]).constant();
        match func {
            Func::Arithmetic(Arithmetic::Add | Arithmetic::Subtract)
            | Func::JoinDice { .. }
            | Func::JoinPools { .. }
                if constant(1) == Some(0) =>
            {
                Some(inputs[0])
            }
            Func::Arithmetic(Arithmetic::Add)
            | Func::JoinDice { subtract: false }
            | Func::JoinPools { subtract: false }
                if constant(0) == Some(0) =>
            {
                Some(inputs[1])
            }
            Func::Arithmetic(Arithmetic::Multiply | Arithmetic::Divide { .. })
                if constant(1) == Some(1) =>
            {
                Some(inputs[0])
            }
            Func::Arithmetic(Arithmetic::Multiply)
                if constant(0) == Some(0) || constant(1) == Some(0) =>
            {
                Some(Operand::ZERO)
            }
            // An entry prints as its name, so its fields need not be kept for this.
            Func::Show(Type::Record(_)) if constant(0).is_some_and(|name| name != 0) => {
                Some(inputs[0])
            }
            Func::Union if constant(0) == Some(0) => Some(inputs[1]),
            Func::Union if constant(1) == Some(0) => Some(inputs[0]),
            Func::Select => match constant(0) {
                Some(position) => inputs[1..].get(as_index(position)).copied(),
                None => inputs
                    .get(1)
                    .copied()
                    .filter(|first| inputs[1..].iter().all(|other| other == first)),
            },
            Func::KeepsEveryGrant => {
                let stacking = self.book.stacking(self.known_rule(inputs[0])?);
                Some(Operand::Const(stacking.keeps_every_grant().into()))
            }
            Func::Find | Func::Has | Func::FindLost | Func::FindAll => {
                let (held, rule) = (
                    self.draft.known_values.known(inputs[0]),
                    self.known_rule(inputs[1])?,
                );
                if !self.possible_rules.contains(rule) {
                    return Some(Operand::ZERO);
                }
                let (base, _) = held
                    .as_grants()
                    .filter(|(_, unsure)| !unsure.contains(&rule))?;
                self.work_out(func, &[Operand::Const(base), inputs[1]])
                    .map(Operand::Const)
            }
            _ => None,
        }
    }

    /// What can be known of a result that does need its operation.
    pub(super) fn foresee(&mut self, func: &Func, inputs: &[Operand]) -> Known {
        if !matches!(
            func,
            Func::Gain(_) | Func::Lose(_) | Func::PassRound(_) | Func::Expire(_)
        ) {
            return Known::Nothing;
        }
        let held = self.draft.known_values.known(inputs[0]);
        let Some((base, unsure)) = held.as_grants() else {
            return Known::Nothing;
        };
        let on_base: SmallVec<[Operand; 3]> = [Operand::Const(base)]
            .into_iter()
            .chain(inputs[1..].iter().copied())
            .collect();
        match (self.work_out(func, &on_base), func) {
            (Some(base), _) => Known::grants(base, unsure.iter().copied()),
            (None, Func::Gain(_) | Func::Lose(_)) => {
                self.known_rule(inputs[1]).map_or(Known::Nothing, |rule| {
                    Known::grants(base, unsure.iter().copied().chain([rule]))
                })
            }
            (None, _) => Known::Nothing,
        }
    }

    fn known_rule(&self, rule: Operand) -> Option<RuleId> {
        match self.draft.known_values.known(rule) {
            Known::Const(word) => self.store.rule_of(word),
            Known::Rule(rule) => Some(rule),
            _ => None,
        }
    }

    /// An operation that would fail is left to fail in the run, if the run gets there.
    fn work_out(&mut self, func: &Func, inputs: &[Operand]) -> Option<Word> {
        let words: SmallVec<[Word; 8]> = inputs
            .iter()
            .map(|&input| self.draft.known_values.resolve(input).constant())
            .collect::<Option<_>>()?;
        (self.store.heap.work < FOLDING_BUDGET)
            .then(|| operations::apply(func, &words, &mut self.store).ok())?
    }
}

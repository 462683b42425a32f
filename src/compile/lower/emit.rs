//! Writing operations.
//!
//! An operand that lowering hands around is a constant or a temporary, so it keeps its value whatever is
//! assigned later. Reading a variable copies it; the copy is bypassed while it is fresh, and then sliced away.

use smallvec::{SmallVec, smallvec};

use super::Lowering;
use super::known_values::{Known, Role};
use crate::compile::ir::{Action, Func, Node, Note, Op, Operand, Operands, Slot, bundle_of};
use crate::model::{Arithmetic, Comparison, Type};

impl Lowering<'_> {
    pub(super) fn push(&mut self, node: Node) {
        self.emitted += 1;
        if self.draft.is_reachable {
            self.draft.block.push(node);
        }
    }

    fn push_op(
        &mut self,
        action: Action,
        inputs: &[Operand],
        outputs: SmallVec<[Option<Slot>; 2]>,
    ) {
        let inputs = inputs
            .iter()
            .map(|&input| self.draft.known_values.resolve(input))
            .collect();
        self.push(Node::Op(Op {
            action,
            inputs,
            outputs,
            site: self.site,
        }));
    }

    /// Writes an operation with `count` new temporaries as its outputs.
    pub(super) fn emit(&mut self, action: Action, inputs: &[Operand], count: usize) -> Operands {
        let slots: SmallVec<[Slot; 3]> = (0..count)
            .map(|_| self.draft.known_values.add(Role::Temporary, Known::Nothing))
            .collect();
        self.push_op(action, inputs, slots.iter().copied().map(Some).collect());
        slots.into_iter().map(Operand::Slot).collect()
    }

    pub(super) fn emit_into(&mut self, action: Action, inputs: &[Operand], variables: &[Slot]) {
        self.push_op(
            action,
            inputs,
            variables.iter().copied().map(Some).collect(),
        );
        if self.optimises() {
            variables
                .iter()
                .for_each(|&variable| self.draft.known_values.set(variable, Known::Nothing, None));
        }
    }

    pub(super) fn pure(&mut self, func: Func, inputs: &[Operand]) -> Operand {
        let mut known = Known::Nothing;
        if self.optimises() {
            if let Some(folded) = self.fold(&func, inputs) {
                return folded;
            }
            known = self.foresee(&func, inputs);
        }
        let slot = self.draft.known_values.add(Role::Temporary, known);
        self.push_op(Action::Pure(func), inputs, smallvec![Some(slot)]);
        Operand::Slot(slot)
    }

    pub(super) fn calculate(
        &mut self,
        operator: Arithmetic,
        left: Operand,
        right: Operand,
    ) -> Operand {
        self.pure(Func::Arithmetic(operator), &[left, right])
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: Operand,
        right: Operand,
    ) -> Operand {
        self.pure(Func::Compare(comparison), &[left, right])
    }

    pub(super) fn is_zero(&mut self, word: Operand) -> Operand {
        self.compare(Comparison::Equal, word, Operand::ZERO)
    }

    pub(super) fn note(&mut self, note: Note, inputs: &[Operand]) {
        if self.explains() || matches!(note, Note::Warn(_)) {
            self.emit(Action::Note(Box::new(note)), inputs, 0);
        }
    }

    /// Slots for a value of a type, not yet written.
    pub(super) fn allocate(&mut self, ty: &Type) -> Slot {
        let start = self.draft.known_values.slots();
        let grants = if self.optimises() {
            self.store.layout.held_offsets(ty)
        } else {
            Vec::new()
        };
        for offset in 0..self.store.layout.width(ty) {
            let role = if grants.binary_search(&offset).is_ok() {
                Role::GrantsVariable
            } else {
                Role::Variable
            };
            self.draft.known_values.add(role, Known::Nothing);
        }
        start
    }

    /// A variable of one plain word.
    pub(super) fn variable(&mut self, value: Operand) -> Slot {
        let slot = self.draft.known_values.add(Role::Variable, Known::Nothing);
        self.set(slot, value);
        slot
    }

    pub(super) fn get(&mut self, variable: Slot) -> Operand {
        match self.draft.known_values.resolve(Operand::Slot(variable)) {
            Operand::Slot(source) if !self.draft.known_values.is_temporary(source) => {
                let copy = self.draft.known_values.add(Role::Temporary, Known::Nothing);
                self.copy(copy, Operand::Slot(source));
                Operand::Slot(copy)
            }
            lasting => lasting,
        }
    }

    pub(super) fn set(&mut self, variable: Slot, value: Operand) {
        let source = self.draft.known_values.resolve(value);
        if source == Operand::Slot(variable) {
            return;
        }
        // Has the last operation write straight to the variable, which keeps `x += n` recognisable as such.
        if let (true, Operand::Slot(result)) = (self.optimises() && self.draft.is_reachable, source)
            && self.draft.known_values.is_temporary(result)
            && let Some(Node::Op(op)) = self.draft.block.last_mut()
            && matches!(op.action, Action::Pure(_))
            && op.outputs[..] == [Some(result)]
        {
            op.outputs[0] = Some(variable);
            self.draft
                .known_values
                .set(variable, self.draft.known_values.known(source), None);
            return self.copy(result, Operand::Slot(variable));
        }
        self.copy(variable, source);
    }

    fn copy(&mut self, to: Slot, from: Operand) {
        self.push_op(Action::Pure(Func::Copy), &[from], smallvec![Some(to)]);
        if self.optimises() {
            // Slicing must see each read of a bundle.
            let is_bundled = bundle_of(&self.draft.routine.bundles, to).is_some();
            let known_values = &mut self.draft.known_values;
            known_values.set(
                to,
                known_values.known(from),
                from.slot().filter(|_| !is_bundled),
            );
        }
    }

    /// `variable += amount`
    pub(super) fn increase(&mut self, variable: Slot, amount: Operand) {
        let old = self.get(variable);
        let new = self.calculate(Arithmetic::Add, old, amount);
        self.set(variable, new);
    }
}

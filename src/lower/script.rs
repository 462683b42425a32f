//! Rhai blocks: handing them only the words that they can reach.

use std::sync::Arc;

use super::Lowering;
use super::place::Place;
use crate::ir::{Action, Operand};
use crate::model::{Comparison, Expr, Type};
use crate::script::{Binding, Script};

impl Lowering<'_> {
    pub(super) fn script(&mut self, script: &Arc<Script>, bindings: &[Expr]) {
        let places: Vec<Place> = bindings
            .iter()
            .map(|binding| self.locate(binding))
            .collect();
        let same_as: Vec<Option<usize>> = (0..places.len())
            .map(|at| {
                places[..at].iter().position(|earlier| {
                    *earlier == places[at] && bindings[at].ty.is_passed_in_place()
                })
            })
            .collect();
        let is_shared = |at: usize| same_as[at].is_some() || same_as.contains(&Some(at));
        let parts: Vec<_> = script
            .bindings
            .iter()
            .enumerate()
            .map(|(at, binding)| self.reachable(binding, is_shared(at)))
            .collect();

        let (mut inputs, mut outputs) = (Vec::new(), 0);
        for ((binding, place), parts) in script.bindings.iter().zip(&places).zip(&parts) {
            let mut words = self.zeros(&binding.ty);
            for (offset, ty) in parts {
                let part = self.read(&place.part(*offset, self.store.layout.width(ty)), ty);
                words[*offset..][..part.len()].copy_from_slice(&part);
            }
            outputs += if binding.is_written { words.len() } else { 0 };
            inputs.extend(words);
        }
        let outputs = self.emit(
            Action::Script {
                script: script.clone(),
                same_as,
            },
            &inputs,
            outputs,
        );

        let mut outputs: &[Operand] = &outputs;
        for at in (0..places.len()).filter(|&at| script.bindings[at].is_written) {
            let (own, rest) = outputs.split_at(self.store.layout.width(&bindings[at].ty));
            self.noting_change(
                script.bindings[at].span,
                &places[at],
                &bindings[at].ty,
                |this| this.write_back(&bindings[at], &places[at], &parts[at], own),
            );
            outputs = rest;
        }
    }

    fn write_back(
        &mut self,
        target: &Expr,
        place: &Place,
        parts: &[(usize, Type)],
        words: &[Operand],
    ) {
        // A list that comes back with another length was assigned whole, which does not reach a caller.
        let mut is_replaced = Operand::ZERO;
        if matches!(target.ty, Type::List(_)) {
            let (old, new) = (self.length(place), self.length(&Place::word(words[0])));
            is_replaced = self.compare(Comparison::NotEqual, old, new);
        }
        self.branch(is_replaced, |this, is_replaced| {
            if is_replaced {
                return this.assign(target, place, words);
            }
            for (offset, ty) in parts {
                let width = this.store.layout.width(ty);
                this.write(&place.part(*offset, width), ty, &words[*offset..][..width]);
            }
        });
    }

    /// The parts of a binding that the block can reach, each with where it starts.
    fn reachable(&self, binding: &Binding, is_shared: bool) -> Vec<(usize, Type)> {
        match (&binding.fields, &binding.ty) {
            (Some(fields), Type::Record(_) | Type::Outcome(_)) if !is_shared => {
                let parts = self.store.layout.parts(&binding.ty);
                let first = if matches!(binding.ty, Type::Record(_)) {
                    Type::Text
                } else {
                    Type::Flag
                };
                [(0, first)]
                    .into_iter()
                    .chain(
                        fields
                            .iter()
                            .map(|&field| (parts[field].0, parts[field].1.clone())),
                    )
                    .collect()
            }
            _ => vec![(0, binding.ty.clone())],
        }
    }
}

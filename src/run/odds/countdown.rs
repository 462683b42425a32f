//! In a loop that counts down, the states with the most turns left go first, so that they catch up with the rest and merge.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::pause_plan::{Kind, Stop};
use super::states::{States, Waiting};
use super::weight::Arithmetic;
use crate::compile::ir::Word;

/// The states that wait for others to catch up, by their pause and the turns that they have left.
pub struct HeldBack<W>(BTreeMap<(usize, Reverse<Word>), States<W>>);

impl<W: Clone> HeldBack<W> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn size(&self) -> usize {
        self.0.values().map(States::size).sum()
    }

    /// Takes the states that are to go on next: those at the earliest pause that is no exit.
    pub fn next<A: Arithmetic<Weight = W>>(
        &mut self,
        waiting: &mut Waiting<W>,
        stops: &[Stop],
        arithmetic: &mut A,
    ) -> Option<(usize, States<W>)> {
        let held_at = self.0.keys().next().map(|(stop, _)| *stop);
        let is_due = |(stop, _): &(usize, _)| {
            !matches!(stops[*stop].kind, Kind::Exit) && held_at.is_none_or(|held| *stop <= held)
        };
        if let Some(position) = waiting.0.iter().position(is_due) {
            let (stop, states) = waiting.0.remove(position);
            let Some(column) = stops[stop].turns_left else {
                return Some((stop, states));
            };
            for (words, weight) in states.iter() {
                let alike = self.0.entry((stop, Reverse(words[column]))).or_default();
                alike.add(words, weight.clone(), arithmetic);
            }
        }
        let ((stop, _), states) = self.0.pop_first()?;
        Some((stop, states))
    }
}

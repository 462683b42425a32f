//! A program as a graph: its states, and the edges by which dice and answers lead from one to the next.
//!
//! The program's value is the sum of the gains along the way.

use std::ops::Range;

use super::number::Number;
use crate::compile::ir::Word;

pub const START: usize = 0;
/// Where the far end of an explosion or a loop is cut off. That does not count as a way out of a circle.
pub const CUT: usize = 1;
/// A loop without questions that never ends.
pub const ENDLESS: usize = 2;
/// A call past the limit on depth.
pub const TOO_DEEP: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Chance,
    /// It has an edge for each option, in order.
    Question {
        usual: u32,
    },
    End,
    Cut,
    /// What follows is not known.
    Frontier,
}

#[derive(Clone)]
pub struct Game<N> {
    pub kinds: Vec<Kind>,
    /// Where the edges of each state end, for the states that have been followed.
    pub ends: Vec<usize>,
    pub targets: Vec<usize>,
    pub gains: Vec<Word>,
    pub chances: Vec<N>,
}

impl Kind {
    pub fn is_final(self) -> bool {
        matches!(self, Kind::End | Kind::Cut | Kind::Frontier)
    }
}

impl<N: Number> Game<N> {
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    #[inline]
    pub fn edges(&self, state: usize) -> Range<usize> {
        match self.ends.get(state) {
            None => 0..0,
            Some(&end) if state == START => 0..end,
            Some(&end) => self.ends[state - 1]..end,
        }
    }

    /// The edges that are taken when each question has its answer.
    #[inline]
    pub fn played(&self, state: usize, answers: &[u32]) -> Range<usize> {
        let edges = self.edges(state);
        match self.kinds[state] {
            Kind::Question { .. } => {
                let edge = edges.start + answers[state] as usize;
                edge..edge + 1
            }
            _ => edges,
        }
    }

    pub fn usual_answers(&self) -> Vec<u32> {
        let usual = |kind: &Kind| match kind {
            Kind::Question { usual } => *usual,
            _ => 0,
        };
        self.kinds.iter().map(usual).collect()
    }

    /// Roughly the memory in use, in words, with room for solving it.
    pub fn size(&self) -> usize {
        6 * self.len() + (1 + size_of::<N>().div_ceil(8) + 1) * self.targets.len()
    }

    pub fn approximate(&self) -> Game<f64> {
        Game {
            kinds: self.kinds.clone(),
            ends: self.ends.clone(),
            targets: self.targets.clone(),
            gains: self.gains.clone(),
            chances: self.chances.iter().map(N::approximate).collect(),
        }
    }

    /// Forgets what follows all but the first `count` states.
    pub fn truncate(&mut self, count: usize) {
        self.ends.truncate(count);
        let edges = self.ends.last().copied().unwrap_or(0);
        self.targets.truncate(edges);
        self.gains.truncate(edges);
        self.chances.truncate(edges);
        for kind in self.kinds[count..].iter_mut() {
            if !kind.is_final() {
                *kind = Kind::Frontier;
            }
        }
    }
}

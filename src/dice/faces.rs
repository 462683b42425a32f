//! Where faces come from.

use super::{Die, Fault};

/// A seeded generator, a list given in advance, a person who is asked, or one path of an enumeration.
#[derive(Default)]
pub struct Faces {}

impl Faces {
    pub fn seeded(seed: u64) -> Self {
        todo!()
    }

    /// One of a seed's independent streams, for sampling in chunks.
    pub fn stream(seed: u64, index: u64) -> Self {
        todo!()
    }

    pub fn given(faces: Vec<i64>) -> Self {
        todo!()
    }

    /// Asks for each face; `None` gives up.
    pub fn asked(ask: Box<dyn FnMut(&Die) -> Option<i64>>) -> Self {
        todo!()
    }

    /// Remembers every face from now on.
    pub fn recorded(self) -> Self {
        todo!()
    }

    pub fn drawn(&self) -> &[i64] {
        todo!()
    }

    /// How many faces have been drawn, recorded or not; the evaluator counts them as operations.
    pub fn count(&self) -> u64 {
        todo!()
    }

    /// Fails if given faces are left over.
    pub fn finish(&self) -> Result<(), Fault> {
        todo!()
    }

    /// One plain die with faces 1 to `sides`. The hot path of sampling.
    #[inline]
    pub fn plain(&mut self, sides: u32) -> Result<i64, Fault> {
        todo!()
    }
}

//! Storage for lists, texts, dice and rolls, which do not fit in a fixed number of words.
//!
//! A short value is stored whole. A long one is stored in pieces, which it shares with the value that it was made
//! from, so a change costs little however long the value is. The pieces depend only on the value and never on its
//! history, so equal values still have equal handles. The handle of a long value is negative.

mod lists;
mod pools;
#[cfg(test)]
mod tests;
mod texts;

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Sequences, Word};
use crate::dice::{Argument, Dice, FaceSet, Measure, Pool, Verb};

/// What a stored text, dice or pool costs besides its contents, in words.
const OVERHEAD: usize = 16;

/// Values that have no fixed size, each stored once and never changed. Handle 0 is the empty one of each sort.
#[derive(Clone, Debug)]
pub struct Heap {
    /// Lists, items of several words, rules with their ratings, and grants.
    sequences: Sequences,
    texts: IndexSet<Arc<str>, FxBuildHasher>,
    dice: IndexSet<Dice, FxBuildHasher>,
    pools: IndexSet<Pool, FxBuildHasher>,
    other_size: usize,
    /// Words handled so far, which count as operations.
    pub work: usize,
}

impl Default for Heap {
    fn default() -> Self {
        let mut sequences = Sequences::default();
        sequences.insert(&[]);
        Self {
            sequences,
            texts: IndexSet::from_iter([Arc::from("")]),
            dice: IndexSet::from_iter([Dice::default()]),
            pools: IndexSet::from_iter([Pool::default()]),
            other_size: 0,
            work: 0,
        }
    }
}

impl Heap {
    /// Stores words in one piece however many they are, for what is only ever read with `whole`.
    #[inline]
    pub fn add_whole(&mut self, words: &[Word]) -> Word {
        self.work += words.len();
        self.sequences.insert(words) as Word
    }

    #[inline]
    pub fn whole(&self, handle: Word) -> &[Word] {
        self.sequences.get(handle as usize)
    }

    /// Whether any word at all, as a handle, is one that `whole` can read.
    pub fn is_whole(&self, handle: Word) -> bool {
        super::as_index(handle) < self.sequences.len()
    }

    /// Stores the words that describe a long value, and returns that value's handle.
    fn add_root(&mut self, words: &[Word]) -> Word {
        -(self.sequences.insert(words) as Word)
    }

    #[inline]
    fn root<const N: usize>(&self, handle: Word) -> [Word; N] {
        let words = self.whole(-handle);
        std::array::from_fn(|at| words[at])
    }

    /// Stores the groups; the modifier is a word of its own.
    pub fn add_dice(&mut self, dice: Dice) -> Word {
        let size = OVERHEAD * dice.groups.len() + dice.size_of_verbs();
        let (handle, is_new) = self.dice.insert_full(Dice {
            modifier: 0,
            ..dice
        });
        self.count(size, is_new);
        handle as Word
    }

    pub fn dice(&self, handle: Word) -> &Dice {
        &self.dice[handle as usize]
    }

    /// A verb that takes faces is given one list: the faces, and then its number. An empty one is no argument.
    pub fn verb_argument(&mut self, verb: Verb, word: Word) -> Argument {
        if !verb.takes_faces() {
            return word.into();
        }
        match self.scan(word).split_last() {
            Some((&number, faces)) => Argument::with_faces(FaceSet::of(faces), number),
            None => word.into(),
        }
    }

    #[inline]
    pub fn measure_argument(&mut self, measure: Measure, word: Word) -> Argument {
        match measure {
            Measure::Showing {
                takes_list: true, ..
            } => Argument::with_faces(FaceSet::of(&self.scan(word)), 0),
            _ => word.into(),
        }
    }

    /// Roughly the memory in use, in words.
    pub fn size(&self) -> usize {
        self.sequences.size() + self.other_size
    }

    fn count(&mut self, size: usize, is_new: bool) {
        self.work += size / 4;
        if is_new {
            self.other_size += OVERHEAD + size;
        }
    }
}

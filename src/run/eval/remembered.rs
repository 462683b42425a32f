//! The latest results of operations. Nothing on the heap ever changes, so the same words always give the same result.

use crate::compile::ir::Word;

const ENTRIES_FOR_EACH_INSTRUCTION: usize = 64;
const MOST_ENTRIES: usize = 1 << 13;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// Of the instruction, from 1.
    pub number: u16,
    pub inputs: [Word; 3],
    pub result: Word,
    /// A run is charged as if it had done the work, so that its limit does not depend on earlier runs.
    pub cost: i32,
}

/// Each key has one place, and takes it from whatever was there.
#[derive(Default)]
pub struct Remembered(Vec<Entry>);

impl Remembered {
    pub fn for_instructions(count: usize) -> Self {
        let entries = (count * ENTRIES_FOR_EACH_INSTRUCTION).next_power_of_two();
        Self(vec![Entry::default(); entries.min(MOST_ENTRIES)])
    }

    #[inline(always)]
    pub(super) fn place(&mut self, number: u16, [a, b, c]: [Word; 3]) -> &mut Entry {
        let mixed = a ^ b.rotate_left(17) ^ c.rotate_left(34) ^ (Word::from(number) << 24);
        let hash =
            (mixed as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MOST_ENTRIES.ilog2());
        let mask = self.0.len() - 1;
        &mut self.0[hash as usize & mask]
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(Entry::default());
    }
}

//! The words that a routine works on.

use crate::compile::ir::{Slot, Word};

pub trait Frame {
    fn word(&mut self, slot: Slot) -> &mut Word;
    fn words(&mut self) -> &mut [Word];
}

impl Frame for [Word] {
    #[inline(always)]
    fn word(&mut self, slot: Slot) -> &mut Word {
        &mut self[slot as usize]
    }

    fn words(&mut self) -> &mut [Word] {
        self
    }
}

/// Has a word for every 16-bit number, so no slot needs checking. Only for a routine that has no more slots than that.
pub type RoomyFrame = [Word; 1 << u16::BITS];

impl Frame for RoomyFrame {
    #[inline(always)]
    fn word(&mut self, slot: Slot) -> &mut Word {
        &mut self[usize::from(slot as u16)]
    }

    fn words(&mut self) -> &mut [Word] {
        self
    }
}

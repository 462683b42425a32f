//! From a seed to sides. What a seed gives is promised for ever, so nothing here may change.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) struct Generator(Xoshiro256PlusPlus);

impl Generator {
    /// The state is the seed's first four SplitMix64 outputs.
    pub fn new(seed: u64) -> Self {
        let mut state = [0; 32];
        for (step, word) in (1..).zip(state.chunks_exact_mut(8)) {
            let counter = seed.wrapping_add(GOLDEN_GAMMA.wrapping_mul(step));
            word.copy_from_slice(&mix(counter).to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    pub fn stream(seed: u64, index: u64) -> Self {
        Self::new(mix(mix(seed.wrapping_add(GOLDEN_GAMMA)).wrapping_add(index)))
    }

    /// One of `0..sides`, by Lemire's multiplication, drawing again in the rare case that would be biased.
    #[inline]
    pub fn below(&mut self, sides: u32) -> u32 {
        let sides = u64::from(sides);
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(sides);
            let low = product as u64;
            if low >= sides || low >= sides.wrapping_neg() % sides {
                return (product >> 64) as u32;
            }
        }
    }
}

/// SplitMix64's output function.
fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

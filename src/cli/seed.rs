//! Seeds for runs that were given none.

use std::hash::{BuildHasher, RandomState};

/// Nine digits at most: quick to type again, and exact in JSON.
const SEEDS: u64 = 1_000_000_000;

pub fn fresh() -> u64 {
    // The standard library keys each of these from the system's randomness.
    RandomState::new().hash_one(()) % SEEDS
}

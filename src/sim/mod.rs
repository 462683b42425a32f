//! The driver that runs a program many times and counts. Threads are its caller's business.

use std::collections::BTreeMap;

use crate::diag::Problem;
use crate::model::Value;
use crate::query::{Part, Query};

/// Runs that share one stream of the seed. Changing it changes what every seed gives.
pub const CHUNK_RUNS: u64 = 4096;

/// A program made ready to sample; threads can share it.
pub struct Plan<'a> {
    query: Query<'a>,
}

/// One thread's machine and its counts so far.
pub struct Sampler<'a> {
    plan: &'a Plan<'a>,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub runs: u64,
    /// Only of the runs in which `given` held.
    pub counts: BTreeMap<Value, u64>,
    /// How many runs were forbidden, by reason.
    pub forbidden: BTreeMap<String, u64>,
    pub warnings: Vec<Problem>,
}

impl<'a> Plan<'a> {
    /// The program must have a value.
    pub fn new(query: Query<'a>, part: Part) -> Result<Self, Box<Problem>> {
        todo!()
    }

    pub fn sampler(&'a self) -> Sampler<'a> {
        todo!()
    }
}

impl Sampler<'_> {
    /// Adds the first `runs` runs of a seed's chunk. When cancelled it returns early, keeping the finished runs.
    pub fn run_chunk(&mut self, seed: u64, chunk: u64, runs: u64) -> Result<(), Box<Problem>> {
        todo!()
    }

    pub fn finish(self) -> Tally {
        todo!()
    }
}

impl Tally {
    pub fn merge(&mut self, other: Tally) {
        todo!()
    }
}

//! What every driver is asked.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::model::{Program, Rulebook, Value};

/// Stops a long run from another thread or a signal handler.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self, cancelled: bool) {
        self.0.store(cancelled, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A program to run against a rulebook that has no errors.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub book: &'a Rulebook,
    pub program: &'a Program,
    /// One value for each of the program's inputs.
    pub inputs: &'a [Value],
    pub cancel: &'a Cancel,
}

/// Which part of a program's value `odds` and `sim` count. Rolls in it become their totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    /// One step of an outcome.
    Step(usize),
}

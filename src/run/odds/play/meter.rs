//! Counts the work on a finished graph, against the same limits as the states that made it.

use crate::base::limits::ODDS_STATES;
use crate::base::{Fault, Monitor, Progress};
use crate::run::odds::cost;
use crate::run::odds::refusal::{Excess, too_large};

/// The limits are checked, and progress reported, after about this many nanoseconds of work.
const COST_BETWEEN_CHECKS: u64 = 500_000;
/// Words of memory allowed for each state of the limit, besides the graph.
const WORDS_PER_STATE: u64 = 8;

pub struct Meter<'m> {
    /// In nanoseconds, as in `cost`.
    pub spent: u64,
    /// The words of memory that the present step holds.
    pub held: usize,
    next_check: u64,
    states: usize,
    most_states: usize,
    monitor: &'m Monitor,
}

impl<'m> Meter<'m> {
    pub fn new(spent: u64, states: usize, most_states: usize, monitor: &'m Monitor) -> Self {
        Self {
            spent,
            held: 0,
            next_check: spent,
            states,
            most_states,
            monitor,
        }
    }

    #[inline]
    pub fn spend(&mut self, cost: u64) -> Result<(), Fault> {
        self.spent += cost;
        match self.spent < self.next_check {
            true => Ok(()),
            false => self.check(),
        }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Fault> {
        self.next_check = self.spent + COST_BETWEEN_CHECKS;
        let allowed = |each: u64| (self.most_states.max(ODDS_STATES) as u64).saturating_mul(each);
        if self.spent > allowed(cost::PER_STATE) || self.held as u64 > allowed(WORDS_PER_STATE) {
            return Err(too_large(self.most_states, Excess::Work, &[], None));
        }
        let states = self.states as u64;
        self.monitor.report(Progress::Solving { states })
    }
}

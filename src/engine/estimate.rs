//! Odds that always come soon: exact ones if they are quick, and otherwise as many runs as there is time for.
//!
//! The runs are made in rounds, each from the start and larger than the last. So every case gets the same number, and
//! `sim` with that number and the seed gives the same counts.

use std::cell::Cell;
use std::time::Duration;

use super::{Comparison, Engine, Odds, Problems, Sampling};
use crate::base::{Clock, Code};
use crate::run::odds::Options;

const SOLVING_TIME: Duration = Duration::from_secs(2);
const SAMPLING_TIME: Duration = Duration::from_secs(2);
/// A shorter round says too little about the speed to plan the last one by.
const TELLING_TIME: Duration = Duration::from_millis(50);
const FIRST_RUNS: u64 = 10;
const GROWTH: u64 = 30;
const MOST_RUNS: u64 = 1_000_000;
const RUNS_WITHOUT_CLOCK: u64 = 10_000;

/// As [`Sampling::on_threads`], for this many runs.
pub type ThreadsFor<'a> = &'a dyn Fn(u64, &(dyn Fn() + Sync));

impl Engine {
    /// `None` if the odds are past a limit, or take too long.
    pub(crate) fn solve_soon(
        &self,
        comparison: Comparison,
        options: Options,
        clock: Option<&Clock>,
    ) -> Option<Result<Odds, Problems>> {
        let hurried = clock.map_or_else(|| self.clone(), |clock| self.hurried(clock, SOLVING_TIME));
        let solved = hurried.solve(comparison, options);
        let gave_up = hurried.monitor.is_stopped() || failed_with(&solved, Code::StateLimit);
        (self.monitor.is_stopped() || !gave_up).then_some(solved)
    }

    pub(crate) fn estimate(
        &self,
        comparison: Comparison,
        seed: u64,
        threads: ThreadsFor,
        clock: Option<&Clock>,
    ) -> Result<Odds, Problems> {
        let mut odds = match clock {
            Some(clock) => self.sample_in_rounds(comparison, seed, threads, clock)?,
            None => {
                let runs = RUNS_WITHOUT_CLOCK;
                self.sample(
                    comparison,
                    Sampling {
                        runs,
                        seed,
                        on_threads: &|work| threads(runs, work),
                    },
                )?
            }
        };
        odds.report.is_estimate = true;
        odds.report.is_interrupted = self.monitor.is_stopped();
        Ok(odds)
    }

    fn sample_in_rounds(
        &self,
        comparison: Comparison,
        seed: u64,
        threads: ThreadsFor,
        clock: &Clock,
    ) -> Result<Odds, Problems> {
        let since = |start: Duration| clock().saturating_sub(start);
        // The time of the runs is kept apart from that of compiling each case, which more runs don't add to.
        let round = |engine: &Engine, runs: u64| {
            let running = Cell::new(Duration::ZERO);
            let on_threads = |work: &(dyn Fn() + Sync)| {
                let start = clock();
                threads(runs, work);
                running.set(running.get() + since(start));
            };
            let odds = engine.sample(
                comparison,
                Sampling {
                    runs,
                    seed,
                    on_threads: &on_threads,
                },
            );
            (odds, running.get())
        };
        let (start, mut runs) = (clock(), FIRST_RUNS);
        let (mut best, mut took) = round(self, runs);
        let (compiling, mut left) = (since(start).saturating_sub(took), SAMPLING_TIME);
        // A rare `given` may yet hold in a larger round.
        while (best.is_ok() || failed_with(&best, Code::ImpossibleGiven))
            && !self.monitor.is_stopped()
        {
            left = left.saturating_sub(took);
            let affordable = (runs as f64 * left.div_duration_f64(took)) as u64;
            let is_late = since(start) + compiling > SAMPLING_TIME;
            // If there is time to compile only once more, a rougher measure has to do.
            let is_telling = took >= TELLING_TIME / if is_late { 20 } else { 1 };
            let most = if is_telling {
                MOST_RUNS
            } else {
                MOST_RUNS.min(runs * GROWTH)
            };
            let more = round_figure(affordable.min(most));
            if more <= runs + runs / 2 {
                break;
            }
            let hurried = self.hurried(clock, 2 * (left + compiling));
            let (odds, time) = round(&hurried, more);
            // What a round has made when it is cut short is uneven, and could not be repeated.
            if hurried.monitor.is_stopped() {
                break;
            }
            (best, took, runs) = (odds, time, more);
            if is_late {
                break;
            }
        }
        best
    }

    fn hurried(&self, clock: &Clock, time: Duration) -> Self {
        self.clone()
            .with_monitor(self.monitor.for_at_most(time, clock))
    }
}

fn failed_with(result: &Result<Odds, Problems>, code: Code) -> bool {
    let has_it = |problems: &Problems| {
        problems
            .iter()
            .any(|problem| problem.code() == code.as_str())
    };
    result.as_ref().is_err_and(has_it)
}

/// Rounded down to its first two digits.
fn round_figure(runs: u64) -> u64 {
    let unit = 10u64.pow(runs.max(10).ilog10() - 1);
    runs / unit * unit
}

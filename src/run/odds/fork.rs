//! Splits each state at a pause by the outcomes of its dice, and runs each on to the next pause.

use smallvec::SmallVec;

use super::cost;
use super::pause_plan::{Effect, Kind, Stop};
use super::solver::{Activation, Solver};
use super::states::{Losses, States, Waiting};
use super::total_index::TotalIndexes;
use super::weight::Arithmetic;
use crate::base::Fault;
use crate::compile::ir::Word;
use crate::compile::operations::overflow;
use crate::run::eval::Halt;

/// The limits are checked after about this much work.
const WORK_BETWEEN_CHECKS: usize = 128;
/// With fewer outcomes than this, finding a `TotalIndex` costs more than it saves.
const FEWEST_FOR_LANE: usize = 3;

/// A state, and the outcomes that it goes on with from an exit.
struct Fork<'f, W> {
    from: &'f Stop,
    state: &'f [Word],
    weight: &'f W,
    exit: &'f Stop,
    outcomes: &'f States<W>,
}

impl<'a, A: Arithmetic> Solver<'a, A> {
    pub fn take_up(
        &mut self,
        active: &mut Activation<'a>,
        number: usize,
        states: &States<A::Weight>,
        waiting: &mut Waiting<A::Weight>,
        losses: &mut Losses<A::Weight>,
    ) -> Result<(), Fault> {
        let (stops, from) = (active.stops, &active.stops[number]);
        let (mut indexes, mut work) = (TotalIndexes::default(), 0);
        for (at, (state, weight)) in (1..).zip(states.iter()) {
            active.unpack(&from.carried, state);
            work += 1;
            if let Kind::Again = from.kind {
                self.advance(active, from.resume(), weight.clone(), waiting)?;
            } else {
                let summary = match self.summary(active, number) {
                    Err(fault) if self.deserves_blame(&fault, states.len()) => {
                        let all = states.iter().map(|(words, _)| words);
                        return Err(self.too_large(active, number, (number, &from.carried), all));
                    }
                    summary => summary?,
                };
                losses.include(&summary.losses, weight, &mut self.arithmetic);
                for (exit, outcomes) in &summary.exits {
                    self.fork(
                        active,
                        Fork {
                            from,
                            state,
                            weight,
                            exit: &stops[*exit],
                            outcomes,
                        },
                        waiting,
                        &mut indexes,
                    )?;
                    self.other_cost += cost::WORD * (outcomes.len() * state.len()) as u64;
                    work += outcomes.len()
                        * outcomes
                            .weights
                            .first()
                            .map_or(1, |chance| Self::effort(weight, chance));
                }
            }
            let is_due = work >= WORK_BETWEEN_CHECKS
                || at == states.len()
                || self.is_report_due()
                || self.machine.fuel < crate::base::limits::OPERATIONS / 2;
            if is_due && self.is_past_limits(std::mem::take(&mut work), waiting.extent())? {
                let all = waiting.0.iter().map(|(stop, states)| (*stop, states));
                let (widest, states) = all
                    .chain([(number, states)])
                    .max_by_key(|(_, states)| states.len())
                    .unwrap_or((number, states));
                return Err(self.too_large(
                    active,
                    number,
                    (widest, &stops[widest].carried),
                    states.iter().map(|(words, _)| words),
                ));
            }
        }
        Ok(())
    }

    #[inline]
    fn fork(
        &mut self,
        active: &mut Activation<'a>,
        fork: Fork<'_, A::Weight>,
        waiting: &mut Waiting<A::Weight>,
        indexes: &mut TotalIndexes,
    ) -> Result<(), Fault> {
        let Fork {
            from,
            state,
            weight,
            exit,
            outcomes,
        } = fork;
        let Some(effects) = &exit.passed_on else {
            for (written, chance) in outcomes.iter() {
                active.unpack(&from.carried, state);
                Effect::apply_all(&exit.effects, written, &mut active.frame)?;
                let next = self.run(active, exit.resume())?;
                waiting
                    .at(next)
                    .add_product(&self.words, weight, chance, &mut self.arithmetic);
            }
            return Ok(());
        };
        active.unpack(&from.carried, state);
        let stop = self.run(active, exit.resume())?;
        let next = waiting.at(stop);

        // The usual case, and most of the work: every outcome adds to one total.
        if let ([Effect::Add(column)], true) = (&effects[..], outcomes.len() >= FEWEST_FOR_LANE)
            && let Some(index) = indexes.of(stop, *column as usize, &mut self.words)
        {
            let start = self.words[*column as usize];
            for (gain, chance) in outcomes.all_words().iter().zip(&outcomes.weights) {
                let total = start.checked_add(*gain).ok_or_else(overflow)?;
                if let Some(known) = index.get(total) {
                    self.arithmetic
                        .add_product(&mut next.weights[known], weight, chance);
                } else {
                    self.words[*column as usize] = total;
                    index.set(
                        total,
                        next.add_product(&self.words, weight, chance, &mut self.arithmetic),
                    );
                }
            }
            return Ok(());
        }

        let unchanged: SmallVec<[Word; 8]> = SmallVec::from_slice(&self.words);
        for (written, chance) in outcomes.iter() {
            self.words.copy_from_slice(&unchanged);
            Effect::apply_all(effects, written, &mut self.words)?;
            next.add_product(&self.words, weight, chance, &mut self.arithmetic);
        }
        Ok(())
    }

    /// Runs the state in the frame to its next pause, and leaves it waiting there.
    #[inline]
    pub fn advance(
        &mut self,
        active: &mut Activation<'a>,
        from: usize,
        weight: A::Weight,
        waiting: &mut Waiting<A::Weight>,
    ) -> Result<(), Fault> {
        let next = self.run(active, from)?;
        waiting
            .at(next)
            .add(&self.words, weight, &mut self.arithmetic);
        Ok(())
    }

    /// Returns the next pause, with the state's words there in `self.words`.
    #[inline(always)]
    pub fn run(&mut self, active: &mut Activation<'a>, from: usize) -> Result<usize, Fault> {
        let stop = match self.machine.run(active.code, &mut active.frame, from)? {
            Halt::Paused(stop) => stop as usize,
            Halt::Ended => active.stops.len() - 1,
        };
        self.words.clear();
        active.pack(&active.stops[stop].carried, &mut self.words);
        Ok(stop)
    }
}

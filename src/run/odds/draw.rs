//! Every way in which one operation that draws dice can come out.

use dashu_int::UBig;

use super::solver::{Activation, Solver};
use super::states::{Loss, Losses, States, Summary};
use super::weight::Arithmetic;
use crate::base::Fault;
use crate::compile::executable::Stored;
use crate::compile::ir::{Action, Word};
use crate::compile::operations::overflow;
use crate::dice::{Distribution, Measure, Wanted, distribution_with_cost, explore};

/// Following one path through a verb or a Rhai block costs this many times as much as a step between states.
const PATH_WORK: usize = 32;
/// A recursion that is cut anyway drops outcomes this much smaller than the cutoff, or they would double with each level.
const NEGLIGIBLE: f64 = 1e-5;

impl<'a, A: Arithmetic> Solver<'a, A> {
    pub fn draw(
        &mut self,
        active: &Activation<'a>,
        stop: usize,
        inputs: &[Word],
    ) -> Result<Summary<A::Weight>, Fault> {
        let executable = self.machine.executable;
        let Some(op) = &active.code.ops[active.stops[stop].at + 1] else {
            return Ok(Summary {
                exits: Vec::new(),
                losses: Losses::default(),
            });
        };
        let outputs = match &op.action {
            Action::Call { routine, deeper } => {
                return self
                    .call(*routine, *deeper, stop, inputs)
                    .map_err(|fault| executable.led_from(fault, op.site));
            }
            Action::Roll(measures) => self.roll(op, measures, inputs).map_err(|fault| {
                self.blamed = usize::MAX;
                executable.locate(fault, op.site)
            })?,
            _ => self.replay(op, inputs).map_err(|fault| {
                self.blamed = usize::MAX;
                if fault.labels.is_empty() {
                    executable.locate(fault, op.site)
                } else {
                    fault
                }
            })?,
        };

        let Distribution {
            outcomes,
            denominator,
        } = outputs;
        let cut = outcomes
            .iter()
            .fold(denominator.clone(), |left, (_, weight)| left - weight);
        let (words, weights): (Vec<Vec<Word>>, Vec<UBig>) = outcomes.into_iter().unzip();
        let (mut states, mut losses) = (States::default(), Losses::default());
        let mut weights = self
            .arithmetic
            .fractions(
                weights.into_iter().chain((!cut.is_zero()).then_some(cut)),
                &denominator,
            )
            .into_iter();
        words
            .iter()
            .zip(&mut weights)
            .for_each(|(words, weight)| states.add(words, weight, &mut self.arithmetic));
        weights.for_each(|cut| losses.add(Loss::Cut, cut, &mut self.arithmetic));
        self.work += states.size() as u64;
        Ok(Summary {
            exits: vec![(stop, states)],
            losses,
        })
    }

    fn roll(
        &mut self,
        op: &Stored,
        measures: &[Measure],
        inputs: &[Word],
    ) -> Result<Distribution<Vec<Word>>, Fault> {
        let heap = &mut self.machine.store.heap;
        let wanted = Wanted {
            sum: op.outputs[0].is_some(),
            pool: op.outputs[1].is_some(),
            measures: measures
                .iter()
                .zip(&inputs[2..])
                .map(|(&measure, &word)| (measure, heap.measure_argument(measure, word)))
                .collect(),
        };
        let (
            Distribution {
                outcomes,
                denominator,
            },
            cost,
        ) = distribution_with_cost(
            heap.dice(inputs[1]),
            &wanted,
            self.bounds.cutoff,
            self.bounds.most_states,
        )?;
        self.other_cost += cost;
        let mut as_words = |(outcome, weight): (crate::dice::Outcome, UBig)| {
            let total = outcome.sum.checked_add(inputs[0]).ok_or_else(overflow)?;
            let pool = if wanted.pool {
                heap.add_pool(&outcome.pool)
            } else {
                0
            };
            Ok((
                [total, pool].into_iter().chain(outcome.measures).collect(),
                weight,
            ))
        };
        Ok(Distribution {
            outcomes: outcomes
                .into_iter()
                .map(&mut as_words)
                .collect::<Result<_, Fault>>()?,
            denominator,
        })
    }

    /// Runs the operation itself once for each path of faces.
    fn replay(
        &mut self,
        op: &'a Stored,
        inputs: &[Word],
    ) -> Result<Distribution<Vec<Word>>, Fault> {
        let most_paths = usize::try_from(self.most_work().saturating_sub(self.work))
            .unwrap_or(usize::MAX)
            / PATH_WORK
            / if matches!(op.action, Action::Script(_)) {
                16
            } else {
                1
            };
        explore(self.bounds.cutoff, most_paths.max(1000), |faces| {
            self.check_work(PATH_WORK)?;
            std::mem::swap(faces, &mut self.machine.faces);
            let outputs = self.machine.perform(op, inputs);
            std::mem::swap(faces, &mut self.machine.faces);
            Ok(outputs?
                .into_iter()
                .zip(&op.outputs)
                .map(|(word, slot)| slot.map_or(0, |_| word))
                .collect())
        })
    }

    fn call(
        &mut self,
        routine: usize,
        deeper: i64,
        stop: usize,
        inputs: &[Word],
    ) -> Result<Summary<A::Weight>, Fault> {
        let (mut states, mut losses) = (States::default(), Losses::default());
        if self.machine.depth + deeper > self.bounds.depth {
            losses.add(Loss::TooDeep, self.arithmetic.one(), &mut self.arithmetic);
            return Ok(Summary {
                exits: Vec::new(),
                losses,
            });
        }
        self.machine.depth += deeper;
        let solved = self.routine(routine, inputs);
        self.machine.depth -= deeper;
        let Summary { exits, mut losses } = solved?;
        let floor = losses
            .get(Loss::TooDeep)
            .map_or(0.0, |_| self.bounds.cutoff * NEGLIGIBLE);
        for (words, weight) in exits.iter().flat_map(|(_, outcomes)| outcomes.iter()) {
            match floor > 0.0 && self.arithmetic.approximate(weight) < floor {
                true => losses.add(Loss::Cut, weight.clone(), &mut self.arithmetic),
                false => states.add(words, weight.clone(), &mut self.arithmetic),
            }
        }
        Ok(Summary {
            exits: vec![(stop, states)],
            losses,
        })
    }
}

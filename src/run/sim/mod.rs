//! The driver that runs a program many times and counts. The caller supplies any threads.

use std::collections::BTreeMap;

use crate::base::{Monitor, Problem};
use crate::compile::ir::{Sequences, Slot, Word, as_index};
use crate::compile::query::Query;
use crate::dice::Faces;
use crate::model::Value;
use crate::run::eval::{Machine, Remembered, RoomyFrame, Warnings};
use crate::run::sliced_program::SlicedProgram;

/// Runs that share one stream of the seed. Changing it changes what every seed gives.
pub const CHUNK_RUNS: u64 = 4096;

/// The heap and the counts are emptied when they have grown by this many words, which keeps memory constant.
const SCRATCH_WORDS: usize = 1 << 19;

const SMALL_VALUES: usize = 256;

/// A program made ready to sample; threads can share it.
pub struct Simulation<'a> {
    sliced: SlicedProgram<'a>,
    /// How many of its instructions remember their results.
    remembering: usize,
    monitor: &'a Monitor,
}

/// One thread's machine and its counts so far.
pub struct Sampler<'a> {
    simulation: &'a Simulation<'a>,
    machine: Machine<'a, Warnings>,
    frame: Vec<Word>,
    /// Counts by the words of the answer, not yet in the tally.
    answers: Sequences,
    counts: Vec<u64>,
    /// A quicker count for the usual answer: one small number, from a run that was allowed and met its `given`.
    small_counts: [u64; SMALL_VALUES],
    tally: Tally,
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

impl<'a> Simulation<'a> {
    /// The program must have a value.
    pub fn new(query: Query<'a>) -> Self {
        let (sliced, remembering) = SlicedProgram::for_sampling(query);
        Self {
            sliced,
            remembering,
            monitor: query.monitor,
        }
    }

    pub fn sampler(&'a self) -> Sampler<'a> {
        let executable = &self.sliced.executable;
        let mut machine = Machine::new(
            executable,
            Faces::default(),
            Warnings::default(),
            self.monitor,
        );
        machine.remembered = Remembered::for_instructions(self.remembering);
        let start = &executable.routines[0].frame;
        // Zeros cost nothing until they are touched.
        let mut frame = vec![0; start.len().max(size_of::<RoomyFrame>() / size_of::<Word>())];
        frame[..start.len()].copy_from_slice(start);
        Sampler {
            simulation: self,
            machine,
            frame,
            answers: Sequences::default(),
            counts: Vec::new(),
            small_counts: [0; SMALL_VALUES],
            tally: Tally::default(),
        }
    }
}

impl Sampler<'_> {
    /// Adds the first `runs` runs of a seed's chunk. When cancelled it returns early, keeping the finished runs.
    pub fn run_chunk(&mut self, seed: u64, chunk: u64, runs: u64) -> Result<(), Box<Problem>> {
        let executable = &self.simulation.sliced.executable;
        let (code, most_words) = (
            &executable.routines[0],
            executable.store.heap.size() + SCRATCH_WORDS,
        );
        let mut answer = vec![0; code.outputs.len()];
        self.machine.faces = Faces::stream(seed, chunk);
        for _ in 0..runs {
            self.machine.refuel();
            let ran = match <&mut RoomyFrame>::try_from(&mut self.frame[..]) {
                Ok(frame) => self.machine.run_on(code, frame, 0),
                Err(_) => self.machine.run(code, &mut self.frame, 0),
            };
            match ran {
                Err(_) if self.simulation.monitor.is_stopped() => break,
                ran => ran?,
            };
            self.count(&code.outputs, &mut answer);
            if self.machine.store.heap.size() + self.answers.size() > most_words {
                self.flush()?;
                self.machine.forget();
                self.frame[..code.frame.len()].copy_from_slice(&code.frame);
            }
        }
        self.flush()
    }

    #[inline]
    fn count(&mut self, outputs: &[Slot], answer: &mut [Word]) {
        let word = |slot: &Slot| self.frame[*slot as usize];
        if let [holds, forbidden, value] = outputs
            && (word(holds), word(forbidden)) == (1, 0)
            && let Some(count) = self.small_counts.get_mut(as_index(word(value)))
        {
            *count += 1;
            return;
        }
        answer
            .iter_mut()
            .zip(outputs)
            .for_each(|(own, slot)| *own = word(slot));
        self.add(answer, 1);
    }

    fn add(&mut self, answer: &[Word], runs: u64) {
        let number = self.answers.insert(answer);
        match self.counts.get_mut(number) {
            Some(count) => *count += runs,
            None => self.counts.push(runs),
        }
    }

    fn flush(&mut self) -> Result<(), Box<Problem>> {
        let small_counts = std::mem::replace(&mut self.small_counts, [0; SMALL_VALUES]);
        for (value, runs) in (0..).zip(small_counts).filter(|(_, runs)| *runs > 0) {
            self.add(&[1, 0, value], runs);
        }
        for (number, count) in self.counts.drain(..).enumerate() {
            let ending = self
                .simulation
                .sliced
                .ending(&mut self.machine.store, self.answers.get(number))?;
            self.tally.runs += count;
            ending
                .value
                .into_iter()
                .for_each(|value| *self.tally.counts.entry(value).or_default() += count);
            ending
                .forbidden
                .into_iter()
                .for_each(|reason| *self.tally.forbidden.entry(reason).or_default() += count);
        }
        self.answers.clear();
        self.machine.store.heap.work = 0;
        Ok(())
    }

    pub fn finish(self) -> Tally {
        Tally {
            warnings: self.machine.listener.0,
            ..self.tally
        }
    }
}

impl Tally {
    pub fn merge(&mut self, other: Tally) {
        self.runs += other.runs;
        other
            .counts
            .into_iter()
            .for_each(|(value, count)| *self.counts.entry(value).or_default() += count);
        other
            .forbidden
            .into_iter()
            .for_each(|(reason, count)| *self.forbidden.entry(reason).or_default() += count);
        self.warnings.extend(other.warnings);
        // Which thread met a warning first must not show.
        self.warnings.sort_by_key(|warning| {
            warning
                .labels
                .iter()
                .map(|label| label.span)
                .collect::<Vec<_>>()
        });
        self.warnings.dedup();
    }
}

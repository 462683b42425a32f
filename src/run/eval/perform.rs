//! Runs the operations that have no instruction of their own: most rolls, Rhai blocks, calls, questions and notes.

use std::sync::Arc;

use smallvec::SmallVec;

use super::homes::homes;
use super::machine::DIE_COST;
use super::{Listener, Machine, Question};
use crate::base::Fault;
use crate::base::limits::{CALL_DEPTH, deeper};
use crate::compile::executable::{Code, Stored};
use crate::compile::ir::{Action, Word};
use crate::compile::operations::{addresses, apply, overflow, too_deep};
use crate::dice::{Dice, Measure, Roll, Verb};
use crate::script::{Host, Script};

pub type Words = SmallVec<[Word; 8]>;

/// How many results of Rhai blocks are remembered.
const SCRIPT_RESULTS: usize = 100_000;
/// What starting a Rhai block counts as, and each of its own operations.
const SCRIPT_COST: (i64, i64) = (40, 4);
const PERFORM_COST: i64 = 2;
/// Handing over this many words counts as one more operation.
const WORDS_PER_OPERATION: usize = 64;
const CALL_COST: i64 = 12;

/// A call may skip most of its instructions, so they count for less than those of a loop.
fn cost_of_call(code: &Code) -> i64 {
    CALL_COST + (code.instructions.len() + code.frame.len() - code.table_words) as i64 / 8
}

impl<L: Listener> Machine<'_, L> {
    /// Runs the stored operation at a position on the frame.
    #[inline(never)]
    pub(super) fn perform_in(
        &mut self,
        code: &Code,
        at: usize,
        frame: &mut [Word],
    ) -> Result<(), Fault> {
        let Some(op) = &code.ops[at] else {
            return Ok(());
        };
        let mut inputs = std::mem::take(&mut self.inputs);
        inputs.clear();
        inputs.extend(op.inputs.iter().map(|&slot| frame[slot as usize]));
        if let (Action::Pure(func), &[Some(to)]) = (&op.action, &op.outputs[..]) {
            let result = apply(func, &inputs, &mut self.store);
            frame[to as usize] = result.map_err(|fault| self.locate(fault, op.site))?;
        } else {
            let outputs = self.perform(op, &inputs)?;
            for (slot, &word) in op.outputs.iter().zip(&outputs) {
                if let Some(slot) = slot {
                    frame[*slot as usize] = word;
                }
            }
        }
        self.inputs = inputs;
        self.check_memory(op.site)?;
        let work = std::mem::take(&mut self.store.heap.work);
        self.spend(
            (work + op.inputs.len() / WORDS_PER_OPERATION) as i64 + PERFORM_COST,
            code,
            at,
        )
    }

    pub fn perform(&mut self, op: &Stored, inputs: &[Word]) -> Result<Words, Fault> {
        let result = match &op.action {
            Action::Pure(func) => {
                apply(func, inputs, &mut self.store).map(|word| Words::from_slice(&[word]))
            }
            Action::Roll(measures) => self.roll(measures, inputs, op.outputs[1].is_some()),
            Action::Fail(problem) => Err(problem.clone()),
            Action::Redraw(verb) => self.redraw(*verb, inputs),
            Action::Ask(asking) => {
                let question = Question::read(*asking, inputs, &self.store.heap);
                self.store.heap.work += question.size();
                let position = self.listener.ask(question);
                position.map(|position| Words::from_slice(&[position as Word]))
            }
            Action::Note(note) => {
                self.listener.note(note, inputs, &mut self.store);
                Ok(Words::new())
            }
            Action::Script(script) => {
                return self.script(script, inputs).map_err(|fault| {
                    match fault.labels.is_empty() {
                        true => self.locate(fault, op.site),
                        false => self.led_from(fault, op.site),
                    }
                });
            }
            Action::Call { deeper, .. } if self.depth + deeper > CALL_DEPTH => Err(too_deep()),
            Action::Call { routine, deeper } => {
                self.depth += deeper;
                let outputs = match &mut self.on_demand {
                    Some(routines) => {
                        let code = routines.routine(*routine, &mut self.store);
                        self.call(&code, inputs)
                    }
                    None => self.call(&self.executable.routines[*routine], inputs),
                };
                self.depth -= deeper;
                return outputs.map_err(|fault| self.led_from(fault, op.site));
            }
        };
        result.map_err(|fault| self.locate(fault, op.site))
    }

    /// Runs a whole routine that has no pauses.
    pub fn call(&mut self, code: &Code, inputs: &[Word]) -> Result<Words, Fault> {
        let mut frame = code.frame_with(inputs);
        self.fuel -= cost_of_call(code);
        deeper(|| self.run(code, &mut frame, 0))?;
        Ok(code
            .outputs
            .iter()
            .map(|&slot| frame[slot as usize])
            .collect())
    }

    /// Makes the call at a position, on a frame that an earlier call may have left: no routine reads a slot unwritten.
    #[inline(never)]
    pub(super) fn call_linked(
        &mut self,
        code: &Code,
        at: usize,
        link: u32,
        frame: &mut [Word],
    ) -> Result<(), Fault> {
        let (link, routines) = (&code.links[link as usize], &self.executable.routines);
        if self.depth + link.deeper > CALL_DEPTH {
            return Err(self.locate(too_deep(), code.site(at)));
        }
        let callee = &routines[link.routine];
        if self.spare_frames.is_empty() {
            self.spare_frames.resize(routines.len(), Vec::new());
        }
        let spare = self.spare_frames[link.routine].pop();
        let mut own = spare.unwrap_or_else(|| callee.frame.clone());
        for &(to, from) in &link.inputs {
            own[to as usize] = frame[from as usize];
        }
        self.spend(cost_of_call(callee) + PERFORM_COST, code, at)?;
        self.depth += link.deeper;
        let ran = deeper(|| self.run(callee, &mut own, 0));
        self.depth -= link.deeper;
        ran.map_err(|fault| self.led_from(fault, code.site(at)))?;
        for &(to, from) in &link.outputs {
            frame[to as usize] = own[from as usize];
        }
        self.spare_frames[link.routine].push(own);
        Ok(())
    }

    fn roll(
        &mut self,
        measures: &[Measure],
        inputs: &[Word],
        keeps_pool: bool,
    ) -> Result<Words, Fault> {
        let (modifier, dice, drawn) = (
            inputs[0],
            self.store.heap.dice(inputs[1]),
            self.faces.count(),
        );
        let total = dice
            .roll_into(&mut self.pool, &mut self.faces)?
            .checked_add(modifier)
            .ok_or_else(overflow)?;
        self.fuel -= DIE_COST * (self.faces.count() - drawn) as i64;
        self.listener.rolled(|| {
            (
                Dice {
                    modifier,
                    ..dice.clone()
                },
                Roll {
                    total,
                    pool: self.pool.clone(),
                },
            )
        });
        let mut outputs =
            Words::from_slice(&[total, if keeps_pool { self.keep_pool() } else { 0 }]);
        outputs.extend(measures.iter().zip(&inputs[2..]).map(|(&measure, &word)| {
            self.pool
                .measure(measure, self.store.heap.measure_argument(measure, word))
        }));
        Ok(outputs)
    }

    fn redraw(&mut self, verb: Verb, inputs: &[Word]) -> Result<Words, Fault> {
        let (drawn, recorded) = (self.faces.count(), self.faces.drawn().len());
        self.pool.clone_from(&self.store.heap.pool(inputs[0]));
        let argument = self.store.heap.verb_argument(verb, inputs[1]);
        self.pool.apply(verb, argument, &mut self.faces)?;
        self.fuel -= DIE_COST * (self.faces.count() - drawn) as i64;
        self.listener.redrew(verb, &self.faces.drawn()[recorded..]);
        Ok(Words::from_slice(&[self.keep_pool()]))
    }

    fn keep_pool(&mut self) -> Word {
        if !self.executable.is_explained {
            self.pool.simplify();
        }
        self.store.heap.add_pool(&self.pool)
    }

    fn script(&mut self, script: &Arc<Script>, inputs: &[Word]) -> Result<Words, Fault> {
        if script.rolls || self.executable.is_explained {
            return self.run_script(script, inputs);
        }
        let key: Vec<Word> = [Arc::as_ptr(script) as Word]
            .into_iter()
            .chain(inputs.iter().copied())
            .collect();
        if let Some(outputs) = self.script_results.get(&key) {
            return Ok(Words::from_slice(outputs));
        }
        let outputs = self.run_script(script, inputs)?;
        if self.script_results.len() < SCRIPT_RESULTS {
            self.script_results.insert(key, outputs.to_vec());
        }
        Ok(outputs)
    }

    fn run_script(&mut self, script: &Script, mut inputs: &[Word]) -> Result<Words, Fault> {
        let mut values = Vec::with_capacity(script.bindings.len());
        for binding in &script.bindings {
            let mut value = self.store.decode_within_limits(inputs, &binding.ty)?;
            if let Some(&first) = inputs.first() {
                self.store.reveal_grants(&mut value, first, &binding.ty);
            }
            values.push(value);
            inputs = &inputs[self.store.layout.width(&binding.ty)..];
        }
        let homes = homes(&self.store, &script.bindings, &values, inputs);
        let (mut said, mut rolled, drawn) = (Vec::new(), Vec::new(), self.faces.count());
        let host = Host {
            book: self.store.layout.book,
            faces: &mut self.faces,
            said: &mut said,
            rolled: &mut rolled,
            monitor: self.monitor,
        };
        let ran = script.run(&mut values, &homes, host);
        rolled
            .into_iter()
            .for_each(|rolled| self.listener.rolled(|| rolled));
        said.iter().for_each(|text| self.listener.said(text));
        let ran = ran?;
        self.fuel -= SCRIPT_COST.0
            + SCRIPT_COST.1 * ran.operations as i64
            + DIE_COST * (self.faces.count() - drawn) as i64;
        let written = script
            .bindings
            .iter()
            .zip(&values)
            .filter(|(binding, _)| binding.is_written);
        let mut outputs: Words = written
            .flat_map(|(binding, value)| self.store.encode(value, &binding.ty))
            .collect();
        let sets = ran.displaced.into_iter();
        outputs.extend(sets.map(|set| addresses::set_of(&mut self.store.heap, set)));
        Ok(outputs)
    }
}

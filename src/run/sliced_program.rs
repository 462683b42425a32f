//! What exact odds and sampling share: a program cut down to the one value that they count.

use crate::base::Problem;
use crate::compile::executable::Executable;
use crate::compile::ir::{Scene, Store, Word};
use crate::compile::lower::{Lowered, Mode, Outputs, lower};
use crate::compile::opt::{
    Pauses, Pausing, Rearranged, assemble, assemble_for_sampling, optimise, rearrange,
};
use crate::compile::query::{Part, Query};
use crate::model::{Grant, Rulebook, Type, Value};

pub struct SlicedProgram<'a> {
    pub executable: Executable<'a>,
    pub pauses: Pauses,
    /// Of the questions, for best play.
    pub scenes: Vec<Scene>,
    ty: Type,
}

/// How one run ended.
pub struct Ending {
    /// `None` where `given` did not hold.
    pub value: Option<Value>,
    /// Why a call that the program made was forbidden.
    pub forbidden: Option<String>,
}

impl<'a> SlicedProgram<'a> {
    pub fn new(query: Query<'a>, part: Part, pausing: Pausing) -> Self {
        Self::lowered_as(Mode::Optimised, query, part, pausing)
    }

    pub fn lowered_as(mode: Mode, query: Query<'a>, part: Part, pausing: Pausing) -> Self {
        Self::of(lower(query, mode, Outputs::ForTally(part)), pausing)
    }

    /// Also gives the number of instructions that remember their results.
    pub fn for_sampling(query: Query<'a>) -> (Self, usize) {
        let mut lowered = lower(query, Mode::Optimised, Outputs::ForSampling);
        optimise(&mut lowered.unit);
        let (executable, remembering) = assemble_for_sampling(lowered.unit);
        let sliced = Self {
            executable,
            pauses: Vec::new(),
            scenes: Vec::new(),
            ty: lowered.ty,
        };
        (sliced, remembering)
    }

    /// With a pause at each question too.
    pub fn for_play(mode: Mode, query: Query<'a>, pausing: Pausing) -> Self {
        Self::of(lower(query, mode, Outputs::ForPlay), pausing)
    }

    fn of(mut lowered: Lowered<'a>, pausing: Pausing) -> Self {
        optimise(&mut lowered.unit);
        Self::assembled(lowered, pausing)
    }

    /// With the passes for exact odds too, and what they did.
    pub fn rearranged(query: Query<'a>, part: Part) -> (Self, Rearranged) {
        let mut lowered = lower(query, Mode::Optimised, Outputs::ForTally(part));
        optimise(&mut lowered.unit);
        let done = rearrange(&mut lowered.unit);
        (Self::assembled(lowered, Pausing::AtDice), done)
    }

    fn assembled(lowered: Lowered<'a>, pausing: Pausing) -> Self {
        let (executable, pauses) = assemble(lowered.unit, false, pausing);
        Self {
            executable,
            pauses,
            scenes: lowered.scenes,
            ty: lowered.ty,
        }
    }

    /// Reads the outputs of the program's routine.
    pub fn ending(&self, store: &mut Store<'_>, outputs: &[Word]) -> Result<Ending, Box<Problem>> {
        let (holds, reason) = (outputs[0] != 0, outputs[1]);
        let value = holds
            .then(|| store.decode_within_limits(&outputs[2..], &self.ty))
            .transpose()?;
        Ok(Ending {
            value: value.map(|value| as_tallied(store.layout.book, value)),
            forbidden: (reason != 0).then(|| store.heap.text(reason).to_string()),
        })
    }
}

/// The value with each roll as its total and held rules without their durations, so that what a program
/// could not tell apart counts as one result.
pub fn as_tallied(book: &Rulebook, mut value: Value) -> Value {
    if let Value::Record { used, .. } = &mut value {
        *used = Box::default();
    }
    match &mut value {
        Value::Held(grants) => {
            *grants = book
                .live_rules(grants)
                .into_iter()
                .cloned()
                .map(Grant::lasting)
                .collect()
        }
        Value::Roll(roll) => return Value::Number(roll.total),
        Value::List(parts)
        | Value::Map(_, parts)
        | Value::Record { fields: parts, .. }
        | Value::Outcome { steps: parts, .. } => {
            *parts = std::mem::take(parts)
                .into_iter()
                .map(|part| as_tallied(book, part))
                .collect();
        }
        _ => {}
    }
    value
}

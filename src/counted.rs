//! What exact odds and sampling share: a program cut down to the one value that they count.

use crate::diag::Problem;
use crate::eval::Executable;
use crate::ir::{Store, Word};
use crate::lower::{Answer, Mode, lower};
use crate::model::{Type, Value};
use crate::opt::{Pauses, assemble, optimise};
use crate::query::{Part, Query};

pub struct Counted<'a> {
    pub executable: Executable<'a>,
    pub pauses: Pauses,
    ty: Type,
}

/// How one run ended.
pub struct Ending {
    /// `None` where `given` did not hold.
    pub value: Option<Value>,
    /// Why a call that the program made was forbidden.
    pub forbidden: Option<String>,
}

impl<'a> Counted<'a> {
    pub fn new(query: Query<'a>, part: Part, pauses: bool) -> Self {
        let mut lowered = lower(query, Mode::Optimised, Answer::Counted(part));
        optimise(&mut lowered.unit);
        let (executable, pauses) = assemble(lowered.unit, false, pauses);
        Self {
            executable,
            pauses,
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
            value: value.map(with_totals),
            forbidden: (reason != 0).then(|| store.heap.text(reason).to_string()),
        })
    }
}

/// The value with each roll as its total, so that equal totals count as one result.
pub fn with_totals(mut value: Value) -> Value {
    match &mut value {
        Value::Roll(roll) => return Value::Number(roll.total),
        Value::List(parts)
        | Value::Map(_, parts)
        | Value::Record { fields: parts, .. }
        | Value::Outcome { steps: parts, .. } => {
            *parts = std::mem::take(parts).into_iter().map(with_totals).collect();
        }
        _ => {}
    }
    value
}

//! The driver that runs a program once and explains it.

mod answers;
mod cells;
mod constants;
mod purpose;
pub mod trace;
mod tracer;

pub use answers::Answers;
pub use cells::evaluate_cell;
pub use constants::{evaluate_constants, evaluate_fixed};

use self::purpose::Purpose;
use self::tracer::Tracer;
use crate::base::{Fault, Problem};
use crate::compile::lower::lower_on_demand;
use crate::compile::opt::{Pausing, assemble};
use crate::compile::query::Query;
use crate::dice::{Faces, LackingDie};
use crate::model::{Program, Type, Value};
use crate::run::eval::{Listener, Machine, OnDemand};

pub struct Run {
    /// `None` if the program has no value, or failed.
    pub value: Option<Value>,
    /// The program's `kept` variables as they ended; empty if it failed. A list of rules has its durations.
    pub kept: Vec<Value>,
    /// For each of the program's `aliases`, `None` if its records are gone. Of one that the program made itself, each
    /// record has a `Label` in place of its name.
    pub aliases: Vec<Option<Value>>,
    pub dice: Vec<i64>,
    /// The die for which the given faces ran out, which ended the run, and who rolls it for what.
    pub lacking: Option<(LackingDie, Purpose)>,
    pub answers: Answers,
    /// As far as the run got.
    pub trace: trace::Trace,
    /// Clashes, failed `expect`s, and the error that ended it.
    pub problems: Vec<Problem>,
}

/// Fails too if given faces or answers are left over.
pub fn run(query: Query<'_>, faces: Faces, answers: Answers) -> Run {
    let (unit, ty, callees) = lower_on_demand(query);
    let (executable, _) = assemble(unit, true, Pausing::Never);
    let mut machine = Machine::new(
        &executable,
        faces.recorded(),
        Tracer::new(answers),
        query.monitor,
    );
    machine.on_demand = Some(OnDemand::new(callees));
    let ended = run_to_end(&mut machine, query.program, &ty)
        .and_then(|ended| machine.listener.answers.finish().map(|()| ended))
        .and_then(|ended| machine.faces.finish().map(|()| ended));
    let (trace, mut problems) = machine.listener.finish();
    let Ending {
        value,
        kept,
        aliases,
    } = ended
        .map_err(|fault| problems.push(*fault))
        .unwrap_or_default();
    Run {
        value,
        kept,
        aliases,
        dice: machine.faces.drawn().to_vec(),
        lacking: (machine.faces.lacking)
            .map(|die| (die, machine.listener.activities.purpose(&machine.store))),
        answers: machine.listener.answers,
        trace,
        problems,
    }
}

/// What a program left, as in [`Run`].
#[derive(Default)]
pub struct Ending {
    pub value: Option<Value>,
    kept: Vec<Value>,
    aliases: Vec<Option<Value>>,
}

pub fn run_to_end<L: Listener>(
    machine: &mut Machine<'_, L>,
    program: &Program,
    ty: &Type,
) -> Result<Ending, Fault> {
    let outputs = machine.call(&machine.executable.routines[0], &[])?;
    let mut rest = &outputs[..];
    let mut next = |ty: &Type, with_durations: bool| {
        let (words, later) = rest.split_at(machine.store.layout.width(ty));
        rest = later;
        let mut value = machine.store.decode_within_limits(words, ty)?;
        if let (true, [list]) = (with_durations, words) {
            machine.store.reveal_grants(&mut value, *list, ty);
        }
        Ok::<_, Fault>(value)
    };
    let value = next(ty, false)?;
    let kept = program
        .kept
        .iter()
        .map(|&local| next(&program.locals[local].ty, true))
        .collect::<Result<_, _>>()?;
    let mut aliases = Vec::new();
    for &local in &program.aliases {
        let (is_gone, records) = (
            next(&Type::Flag, false)?,
            next(&program.locals[local].ty, false)?,
        );
        aliases.push((is_gone == Value::Flag(false)).then_some(records));
    }
    let value = (*ty != Type::Nothing).then_some(value);
    Ok(Ending {
        value,
        kept,
        aliases,
    })
}

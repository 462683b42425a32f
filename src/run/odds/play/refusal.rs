//! The errors of best play, but for those about sides.

use super::Aim;
use crate::base::{Code, Fault, Problem};
use crate::compile::query::Query;
use crate::model::Type;
use crate::run::odds::Options;

/// Fails unless the program has a mean to aim at.
pub fn check_program(query: Query<'_>, aim: Aim) -> Result<(), Fault> {
    let flag = aim.flag();
    if let Some(given) = &query.program.given {
        let message = format!("`given` can't be used with `{flag}`");
        let help = "best play would steer towards the cases that are left out: set up the situation before the question instead, as with `let natural = 20`";
        let problem = Problem::error(Code::CannotPlay, message).at(given.span, "");
        return Err(problem.help(help).into());
    }
    let has_mean = |ty: &Type| matches!(ty, Type::Number | Type::Roll | Type::Flag);
    let Some(value) = (query.program.value.as_ref()).filter(|value| !has_mean(&value.ty)) else {
        return Ok(());
    };
    let step = match value.ty {
        Type::Outcome(id) => query.book[id].steps.iter().rfind(|step| has_mean(&step.ty)),
        _ => None,
    };
    let help = match step {
        Some(step) => format!("pick one step, as by ending with `.{}`", step.about.name),
        None if matches!(value.ty, Type::Choice(_)) => format!(
            "end with a number or a comparison. A side is named with `=`, as in `{flag}=Players`"
        ),
        None => "end with a number, or with a comparison whose chance is to be changed".into(),
    };
    let message = format!("`{flag}` needs a value that is a number or a flag");
    let label = format!("this is of the type `{}`", query.book.show_type(&value.ty));
    let problem = Problem::error(Code::CannotPlay, message).at(value.span, label);
    Err(problem.help(help).into())
}

pub fn no_bound(aim: Aim) -> Fault {
    let way = match aim {
        Aim::Highest => "higher",
        Aim::Lowest => "lower",
    };
    let message = format!("there is no best play: going on for longer always makes the mean {way}");
    let help = "this question can be answered so that a loop goes round for ever: give the loop a cost, a risk or a most number of turns";
    Problem::error(Code::NoBound, message).help(help).into()
}

pub fn too_unlikely() -> Fault {
    let message = "the way out of a loop is too unlikely for floating point";
    Problem::error(Code::CannotPlay, message)
        .help("add `--exact`")
        .into()
}

/// The solver's advice is to sample, which can't find best play.
pub fn reworded(mut fault: Fault, options: Options) -> Fault {
    if fault.code == Code::StateLimit {
        fault.message = fault.message.replacen("exact odds", "best play", 1);
        let first = if options.exact {
            "leave out `--exact`, "
        } else {
            ""
        };
        *fault = fault.help(format!(
            "best play keeps every situation that any answers can lead to: {first}ask about fewer rounds or fewer combatants, cap what can grow with `min`, or raise the limit with `--max-states`"
        ));
    }
    fault
}

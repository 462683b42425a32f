//! What `odds` and `sim` share: some programs, asked once for each case of a sweep.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Engine, Odds, Prepared, Problems, Rules, Sweep};
use crate::base::{Code, Problem, Sources, Span};
use crate::compile::query::Part;
use crate::model::{Rulebook, Type};
use crate::report::odds::{Binding, Case, Report, Series, Sort};

/// What is asked.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub programs: &'a [String],
    pub sweeps: &'a [Sweep],
    /// Whether a whole outcome is wanted step by step, rather than all its steps together.
    pub by_steps: bool,
}

/// The series of one program in one case, and the warnings met on the way.
pub type Found = (Vec<Series>, Vec<Problem>);

impl AsRef<Rulebook> for Rules {
    fn as_ref(&self) -> &Rulebook {
        &self.book
    }
}

impl Engine {
    /// `find` gets the parts that are wanted, each with an empty series to fill.
    pub(crate) fn compare(
        &self,
        comparison: Comparison,
        mut find: impl FnMut(&Prepared, Vec<(Part, Series)>) -> Result<Found, Box<Problem>>,
    ) -> Result<Odds, Problems> {
        let mut cases = Vec::new();
        let (mut problems, mut warnings) = (Problems::default(), Warnings::default());
        self.each_case(
            comparison.sweeps,
            comparison.programs,
            &mut |engine, bindings| {
                if self.monitor.is_stopped() && !cases.is_empty() {
                    return Ok(());
                }
                // A mistake in the last program should not wait for the first one's answer.
                let all = comparison.programs.iter().map(|text| engine.prepare(text));
                let mut answers = Vec::new();
                for (program, prepared) in all.collect::<Result<Vec<_>, _>>()?.iter().enumerate() {
                    let found = prepared
                        .parts(comparison.by_steps)
                        .and_then(|parts| find(prepared, parts));
                    let fail =
                        |problem: Box<Problem>| prepared.problems([in_case(*problem, bindings)]);
                    let (answer, found) = found.map_err(fail)?;
                    if cases.is_empty() {
                        problems.append(prepared.problems([]));
                    }
                    warnings.add(program, prepared, bindings, found);
                    answers.push(answer);
                }
                cases.push(Case {
                    bindings: bindings.to_vec(),
                    answers,
                });
                Ok(())
            },
        )?;
        problems.append(warnings.into_problems(cases.len()));
        Ok(Odds {
            problems,
            report: Report {
                programs: comparison.programs.to_vec(),
                cases,
                ..Report::default()
            },
        })
    }
}

impl Prepared {
    fn parts(&self, by_steps: bool) -> Result<Vec<(Part, Series)>, Box<Problem>> {
        let series = |step, ty| Series {
            book: self.engine.rules.clone(),
            step,
            sort: Sort::of(ty),
            entries: Vec::new(),
            unresolved: 0.0,
            sample: None,
            play: None,
        };
        match self.program.value.as_ref().map(|value| &value.ty) {
            None | Some(Type::Nothing) => Err(self.no_value()),
            Some(Type::Outcome(procedure))
                if by_steps && !self.book()[*procedure].steps.is_empty() =>
            {
                let steps = self.book()[*procedure].steps.iter().enumerate();
                let parts = steps.map(|(place, step)| {
                    (
                        Part::Step(place),
                        series(Some(step.about.name.clone()), &step.ty),
                    )
                });
                Ok(parts.collect())
            }
            Some(ty) => Ok(vec![(Part::Whole, series(None, ty))]),
        }
    }

    fn no_value(&self) -> Box<Problem> {
        let problem = Problem::error(Code::NoAnswer, "this has no value to count")
            .help("end it with what you want the odds of, as in `let x = roll d6; x > 4`");
        let last: Option<Span> = self.program.value.as_ref().map(|value| value.span);
        Box::new(
            match last.or(self.program.body.last().map(|statement| statement.span)) {
                Some(span) => problem.at(span, "this gives none"),
                None => problem,
            },
        )
    }
}

fn in_case(mut problem: Problem, bindings: &[Binding]) -> Problem {
    if !bindings.is_empty() {
        let bindings: Vec<_> = bindings.iter().map(Binding::to_string).collect();
        problem.message = format!("with {}: {}", bindings.join(", "), problem.message);
    }
    problem
}

/// Each warning of a program's runs once, with the first case that gave each and how many did.
#[derive(Default)]
struct Warnings(IndexMap<(usize, Problem), Sighting>);

struct Sighting {
    sources: Arc<Sources>,
    first: Vec<Binding>,
    cases: usize,
}

impl Warnings {
    fn add(
        &mut self,
        program: usize,
        prepared: &Prepared,
        bindings: &[Binding],
        found: Vec<Problem>,
    ) {
        let all: indexmap::IndexSet<_> = found.into_iter().collect();
        for warning in all {
            let sighting = self
                .0
                .entry((program, warning))
                .or_insert_with(|| Sighting {
                    sources: prepared.sources.clone(),
                    first: bindings.to_vec(),
                    cases: 0,
                });
            sighting.cases += 1;
        }
    }

    fn into_problems(self, all_cases: usize) -> Problems {
        let mut problems = Problems::default();
        for (
            (_, warning),
            Sighting {
                sources,
                first,
                cases,
            },
        ) in self.0
        {
            let mut warning = in_case(warning, if cases < all_cases { &first } else { &[] });
            if (2..all_cases).contains(&cases) {
                warning.message += &format!(" (so it is in {cases} of the {all_cases} cases)");
            }
            problems.append(Problems::new([warning], &sources));
        }
        problems
    }
}

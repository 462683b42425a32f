//! Exact odds, and the answer that they share with sampling.

use std::fmt;

use super::{Comparison, Engine, Problems};
use crate::base::{Code, Problem, limits};
use crate::report::USUAL_WIDTH;
use crate::report::odds::{Entry, Report, Series};
use crate::run::odds::{self, Options};

/// The chance of each value of a program, exact or sampled. It displays as the `odds` and `sim` commands print it.
pub struct Odds {
    pub(crate) report: Report,
    pub(crate) problems: Problems,
}

impl Engine {
    /// Works out the chance of each value of a program, in floating point.
    pub fn odds(&self, program: &str) -> Result<Odds, Problems> {
        self.odds_of(program, false)
    }

    /// As [`Engine::odds`], with reduced fractions in the text and the JSON too.
    pub fn exact_odds(&self, program: &str) -> Result<Odds, Problems> {
        self.odds_of(program, true)
    }

    fn odds_of(&self, program: &str, exact: bool) -> Result<Odds, Problems> {
        let comparison = Comparison {
            programs: &[program.to_owned()],
            sweeps: &[],
            by_steps: false,
        };
        let most_states = limits::ODDS_STATES;
        self.solve(comparison, Options { exact, most_states })
    }

    pub(crate) fn solve(&self, comparison: Comparison, options: Options) -> Result<Odds, Problems> {
        let mut held = 0;
        self.compare(comparison, |prepared, parts| {
            let (mut answer, mut warnings) = (Vec::new(), Vec::new());
            for (part, series) in parts {
                if held > options.most_states {
                    return Err(too_many_values());
                }
                let mut solved = odds::solve(prepared.query(), part, options)?;
                held += solved.outcomes.len();
                warnings.append(&mut solved.warnings);
                answer.push(filled(series, solved));
            }
            Ok((answer, warnings))
        })
    }
}

pub(super) fn filled(empty: Series, solved: odds::Odds) -> Series {
    let entry = |(value, chance): (_, odds::Chance)| Entry {
        value,
        p: chance.p,
        exact: chance.exact,
        count: 0,
    };
    Series {
        entries: solved.outcomes.into_iter().map(entry).collect(),
        unresolved: solved.unresolved,
        ..empty
    }
}

pub(super) fn too_many_values() -> Box<Problem> {
    let message = "together these answers have more values than the state limit";
    let help = "ask for fewer at once; `--max-states` raises the limit";
    Box::new(Problem::error(Code::StateLimit, message).help(help))
}

impl Odds {
    /// Each value on one line, in rising order, with its chance.
    pub fn outcomes(&self) -> impl Iterator<Item = (String, f64)> {
        let series = self.series();
        series
            .entries
            .iter()
            .map(|entry| (series.show(entry), entry.p))
    }

    /// The mean of a number, or the chance that a flag is true.
    pub fn mean(&self) -> Option<f64> {
        Some(self.series().statistics()?.mean)
    }

    /// The chance that was left where an endless explosion or loop was cut off.
    pub fn unresolved(&self) -> f64 {
        self.series().unresolved
    }

    /// Warnings about the program and its runs.
    pub fn problems(&self) -> Problems {
        self.problems.clone()
    }

    /// The object that `--json` prints.
    pub fn to_json(&self) -> String {
        self.problems.to_json_after(&self.report)
    }

    /// The chart that `--svg` writes.
    pub fn to_svg(&self) -> String {
        self.report.by_steps().svg()
    }

    fn series(&self) -> &Series {
        &self.report.cases[0].answers[0][0]
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report.by_steps().text(USUAL_WIDTH, false).fmt(f)
    }
}

impl fmt::Debug for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

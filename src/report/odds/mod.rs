//! What `odds` and `sim` found: as text, JSON, CSV and SVG.

mod advice;
mod chart;
mod csv;
pub mod data;
mod figure;
mod grid;
mod notes;
mod number;
mod play;
mod rows;
mod series;
mod summary;
mod svg;
mod text;

use std::borrow::Cow;

use serde_json::Value as Json;

pub use csv::is_our_csv;
pub use play::Play;
pub use series::{Entry, Sample, Series, Sort};
pub use svg::is_our_svg;

/// The answers of some programs, for each setting of the swept names.
#[derive(Clone, Default)]
pub struct Report {
    pub programs: Vec<String>,
    /// One, where nothing is swept.
    pub cases: Vec<Case>,
    /// Of a simulation.
    pub seed: Option<u64>,
    pub is_interrupted: bool,
    /// Whether it was sampled in place of exact odds.
    pub is_estimate: bool,
}

#[derive(Clone)]
pub struct Case {
    pub bindings: Vec<Binding>,
    /// For each program: one series, or one for each step of its outcome.
    pub answers: Vec<Vec<Series>>,
}

/// One value of a swept name.
#[derive(Clone)]
pub struct Binding {
    pub name: String,
    /// As it was written.
    pub text: String,
    pub json: Json,
}

impl Report {
    /// With each whole outcome taken apart into its steps.
    pub fn by_steps(&self) -> Cow<'_, Self> {
        let mut report = Cow::Borrowed(self);
        for (case, Case { answers, .. }) in self.cases.iter().enumerate() {
            for (program, answer) in answers.iter().enumerate() {
                if let [whole] = &answer[..]
                    && let Some(steps) = whole.steps()
                {
                    report.to_mut().cases[case].answers[program] = steps;
                }
            }
        }
        report
    }

    fn all_series(&self) -> impl Iterator<Item = &Series> {
        self.cases.iter().flat_map(|case| &case.answers).flatten()
    }

    /// Of any case of a simulation.
    fn fewest_runs(&self) -> u64 {
        let runs = self
            .all_series()
            .filter_map(|series| Some(series.sample?.runs));
        runs.min().unwrap_or(0)
    }

    fn swept_names(&self) -> Vec<&str> {
        let bindings = self.cases.first().map_or(&[][..], |case| &case.bindings);
        bindings.iter().map(|binding| &*binding.name).collect()
    }

    fn has_steps(&self) -> bool {
        self.all_series().any(|series| series.step.is_some())
    }
}

impl std::fmt::Display for Binding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} = {}", self.name, self.text)
    }
}

/// What a program is called in a table: A, B, C and so on.
fn letter(program: usize) -> String {
    match u8::try_from(program) {
        Ok(place @ ..26) => char::from(b'A' + place).to_string(),
        _ => format!("#{}", program + 1),
    }
}

/// Each item once, in the order first met.
fn distinct<T: Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let set: indexmap::IndexSet<T> = items.into_iter().collect();
    set.into_iter().collect()
}

//! What a reader must know to trust the figures.

use super::number::{CONFIDENCE_Z, decimal, one_in, percent};
use super::{Report, letter};
use crate::base::wording::with_commas;

/// The most that cutting off an explosion or a loop leaves, with room for rounding.
const NEGLIGIBLE: f64 = 1.001e-12;

impl Report {
    pub(super) fn notes(&self) -> Vec<String> {
        let programs = 0..self.programs.len();
        let mut notes: Vec<_> = programs
            .filter_map(|program| self.cut_note(program))
            .collect();
        notes.extend(
            self.seed
                .into_iter()
                .flat_map(|seed| self.sample_notes(seed)),
        );
        notes
    }

    fn cut_note(&self, program: usize) -> Option<String> {
        let all = self
            .cases
            .iter()
            .filter_map(|case| case.answers.get(program))
            .flatten();
        let most = all.map(|series| series.unresolved).fold(0.0, f64::max);
        let whose = match self.programs.len() {
            1 => String::new(),
            _ => format!("{}: ", letter(program)),
        };
        let up_to = if self.cases.len() > 1 { "up to " } else { "" };
        let chance = if most < 1e-4 {
            one_in(most)
        } else {
            percent(most)
        };
        match most {
            0.0 => None,
            ..NEGLIGIBLE => Some(format!(
                "{whose}Endless explosions or loops were cut off, leaving out at most 1 in a trillion."
            )),
            1.0.. => Some(format!(
                "{whose}{up_to}100% is unresolved: it never ends, or was cut off."
            )),
            _ => Some(format!(
                "{whose}{up_to}{chance} is unresolved: it never ends, or was cut off. Means are of the rest."
            )),
        }
    }

    fn sample_notes(&self, seed: u64) -> Vec<String> {
        let samples = || self.all_series().filter_map(|series| series.sample);
        let runs = span(samples().map(|sample| sample.runs));
        let stopped = if self.is_interrupted {
            "Stopped after "
        } else {
            ""
        };
        let unit = if runs == "1" { "run" } else { "runs" };
        let each = if self.cases.len() * self.programs.len() > 1 {
            " each"
        } else {
            ""
        };
        let mut notes = vec![format!("{stopped}{runs} {unit}{each}, seed {seed}.")];
        if self.is_estimate {
            notes.insert(0, "This is an estimate, as exact odds were not soon found. `--exact` insists on them.".into());
            notes.push(format!(
                "`sim` with `-n {} --seed {seed}` repeats it.",
                self.fewest_runs()
            ));
        }
        if samples().any(|sample| sample.counted < sample.runs) {
            let counted = span(samples().map(|sample| sample.counted));
            notes.push(format!(
                "`given` held in {counted} of them, and only those are counted."
            ));
        }
        if let Some(fewest) = samples()
            .map(|sample| sample.counted)
            .filter(|&counted| counted > 0)
            .min()
        {
            // Wilson's interval is widest for an even chance.
            let widest = 50.0 * CONFIDENCE_Z / (fewest as f64 + CONFIDENCE_Z.powi(2)).sqrt();
            let widest = decimal(widest, widest);
            notes.push(format!(
                "Intervals are 95%; that of any one percentage is at most ± {widest} points."
            ));
        }
        notes
    }
}

fn span(counts: impl Iterator<Item = u64>) -> String {
    match counts.fold((u64::MAX, 0), |(low, high), count| {
        (low.min(count), high.max(count))
    }) {
        (low, high) if low >= high => with_commas(high),
        (low, high) => format!("{} to {}", with_commas(low), with_commas(high)),
    }
}

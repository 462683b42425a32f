//! One distribution, and its statistics.

use std::collections::BTreeMap;
use std::sync::Arc;

use dashu_int::UBig;

use super::Play;
use super::number::{CONFIDENCE_Z, Share};
use crate::model::{Rulebook, Type, Value};

/// The rules that give a series' values their names.
type Book = Arc<dyn AsRef<Rulebook> + Send + Sync>;

#[derive(Clone)]
pub struct Series {
    pub book: Book,
    /// Which step of an outcome it is.
    pub step: Option<String>,
    pub sort: Sort,
    /// In rising order.
    pub entries: Vec<Entry>,
    pub unresolved: f64,
    pub sample: Option<Sample>,
    pub play: Option<Arc<Play>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Number,
    Flag,
    Other,
}

#[derive(Clone)]
pub struct Entry {
    pub value: Value,
    pub p: f64,
    /// Numerator and denominator, reduced.
    pub exact: Option<(UBig, UBig)>,
    /// In a simulation.
    pub count: u64,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub runs: u64,
    /// The runs in which `given` held.
    pub counted: u64,
}

/// Of the part that was resolved.
#[derive(Clone, Copy)]
pub struct Statistics {
    pub mean: f64,
    /// Half the width of a sampled mean's interval.
    pub margin: Option<f64>,
    /// The standard deviation.
    pub spread: f64,
    pub median: i64,
    pub lowest: i64,
    pub highest: i64,
}

impl Sort {
    pub fn of(ty: &Type) -> Self {
        match ty {
            Type::Number | Type::Roll => Sort::Number,
            Type::Flag => Sort::Flag,
            _ => Sort::Other,
        }
    }
}

impl Entry {
    pub(super) fn number(&self) -> i64 {
        self.value.as_number().unwrap_or_default()
    }
}

impl Series {
    pub fn book(&self) -> &Rulebook {
        (*self.book).as_ref()
    }

    pub fn show(&self, entry: &Entry) -> String {
        self.book().show(&entry.value)
    }

    /// For numbers and flags.
    pub fn statistics(&self) -> Option<Statistics> {
        let (first, last) = (self.entries.first()?, self.entries.last()?);
        if self.sort == Sort::Other {
            return None;
        }
        let total: f64 = self.entries.iter().map(|entry| entry.p).sum();
        let mut reached = 0.0;
        let is_past_half = |entry: &&Entry| {
            reached += entry.p;
            // Rounding must not move the median of an even die.
            reached >= total * (0.5 - 1e-10)
        };
        let median = self
            .entries
            .iter()
            .find(is_past_half)
            .unwrap_or(last)
            .number();
        // Measuring from the median keeps large values from drowning small differences.
        let average = |of: &dyn Fn(f64) -> f64| {
            let offset = |entry: &Entry| (i128::from(entry.number()) - i128::from(median)) as f64;
            let sum: f64 = self
                .entries
                .iter()
                .map(|entry| entry.p * of(offset(entry)))
                .sum();
            sum / total.max(f64::MIN_POSITIVE)
        };
        let shift = average(&|offset| offset);
        let spread = average(&|offset| (offset - shift).powi(2)).sqrt();
        let sample = self.sample.filter(|sample| sample.counted > 1);
        Some(Statistics {
            mean: median as f64 + shift,
            margin: sample
                .map(|sample| CONFIDENCE_Z * spread / ((sample.counted - 1) as f64).sqrt()),
            spread,
            median,
            lowest: first.number(),
            highest: last.number(),
        })
    }

    /// The chance of any of these entries.
    pub(super) fn share<'a>(&self, entries: impl IntoIterator<Item = &'a Entry>) -> Share {
        let (p, taken) = entries
            .into_iter()
            .fold((0.0, 0), |(p, taken), entry| (p + entry.p, taken + 1));
        Share {
            p,
            is_possible: taken > 0,
            is_certain: taken > 0 && taken == self.entries.len() && self.unresolved == 0.0,
            trials: self.sample.map(|sample| sample.counted),
        }
    }

    pub(super) fn share_of_true(&self) -> Share {
        self.share(self.entries.iter().filter(|entry| entry.number() == 1))
    }

    /// The likeliest first.
    pub(super) fn by_chance(&self) -> Vec<&Entry> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by(|a, b| b.p.total_cmp(&a.p));
        entries
    }

    /// One series for each step, if this one is of whole outcomes.
    pub(super) fn steps(&self) -> Option<Vec<Series>> {
        let (None, Value::Outcome { procedure, .. }) = (&self.step, &self.entries.first()?.value)
        else {
            return None;
        };
        let steps = self.book()[*procedure].steps.iter().enumerate();
        let series = steps.map(|(place, step)| Series {
            book: self.book.clone(),
            step: Some(step.about.name.clone()),
            sort: Sort::of(&step.ty),
            entries: self.entries_of_step(place),
            play: None,
            ..*self
        });
        Some(series.collect()).filter(|steps: &Vec<_>| !steps.is_empty())
    }

    fn entries_of_step(&self, step: usize) -> Vec<Entry> {
        let mut by_value: BTreeMap<&Value, (f64, u64)> = BTreeMap::new();
        for entry in &self.entries {
            if let Value::Outcome { steps, .. } = &entry.value {
                let (p, count) = by_value.entry(&steps[step]).or_default();
                (*p, *count) = (*p + entry.p, *count + entry.count);
            }
        }
        let entry = |(value, (p, count)): (&Value, _)| Entry {
            value: value.clone(),
            p,
            exact: None,
            count,
        };
        by_value.into_iter().map(entry).collect()
    }
}

//! The few numbers that stand for a series where there is no room for all of it.

use super::number::{Share, decimal, difference, points};
use super::series::Statistics;
use super::{Report, Series, Sort, distinct};

/// How many values of a series that is not a number get a figure each.
const MOST_VALUES: usize = 12;

#[derive(Clone, Copy)]
pub enum Figure {
    Mean(Statistics),
    Chance(Share),
}

/// Which figure: of which step, and of which value unless it is a mean.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Topic {
    pub step: Option<String>,
    pub value: Option<String>,
}

impl Figure {
    pub fn number(self) -> f64 {
        match self {
            Figure::Mean(statistics) => statistics.mean,
            Figure::Chance(share) => share.p,
        }
    }

    pub fn text(self) -> String {
        match self {
            Figure::Mean(Statistics {
                mean, margin: None, ..
            }) => decimal(mean, mean),
            Figure::Mean(Statistics {
                mean,
                margin: Some(margin),
                ..
            }) => {
                format!(
                    "{} ± {}",
                    decimal(mean, margin * 10.0),
                    decimal(margin, margin * 10.0)
                )
            }
            Figure::Chance(share) => share.percent(),
        }
    }

    pub fn minus(self, base: Figure) -> String {
        let change = self.number() - base.number();
        match self {
            Figure::Mean(_) => difference(change),
            Figure::Chance(_) => points(change),
        }
    }
}

impl Topic {
    /// `mean`, `true`, `total` or `spot: Top`.
    pub fn name(&self) -> String {
        match (&self.step, &self.value) {
            (None, None) => "mean".to_owned(),
            (Some(name), None) | (None, Some(name)) => name.clone(),
            (Some(step), Some(value)) if value == "true" => step.clone(),
            (Some(step), Some(value)) if value.is_empty() => format!("{step}: \"\""),
            (Some(step), Some(value)) => format!("{step}: {value}"),
        }
    }

    pub fn figure(&self, answer: &[Series]) -> Option<Figure> {
        let series = answer.iter().find(|series| series.step == self.step)?;
        match (&self.value, series.sort) {
            (None, Sort::Number) => series.statistics().map(Figure::Mean),
            (Some(value), Sort::Flag | Sort::Other) if !series.entries.is_empty() => {
                let entries = series
                    .entries
                    .iter()
                    .filter(|entry| series.show(entry) == *value);
                Some(Figure::Chance(series.share(entries)))
            }
            _ => None,
        }
    }
}

impl Report {
    /// Step by step: a number's mean, a flag's chance, and the chances of anything else's likeliest values.
    pub(super) fn topics(&self) -> Vec<Topic> {
        let mut topics = Vec::new();
        for step in distinct(self.all_series().map(|series| &series.step)) {
            let of_step = || self.all_series().filter(|series| series.step == *step);
            let has = |sort| of_step().any(|series| series.sort == sort);
            let mut values = Vec::new();
            values.extend(has(Sort::Number).then_some(None));
            values.extend(has(Sort::Flag).then(|| Some("true".to_owned())));
            let others = of_step().filter(|series| series.sort == Sort::Other);
            values.extend(likeliest_values(others).into_iter().map(Some));
            topics.extend(values.into_iter().map(|value| Topic {
                step: step.clone(),
                value,
            }));
        }
        distinct(topics)
    }
}

/// In rising order.
fn likeliest_values<'a>(all: impl Iterator<Item = &'a Series>) -> Vec<String> {
    let mut found = Vec::new();
    for series in all {
        let likeliest = series.by_chance().into_iter().take(MOST_VALUES);
        found.extend(likeliest.map(|entry| (entry, series.show(entry))));
    }
    found.sort_by(|(a, _), (b, _)| b.p.total_cmp(&a.p));
    let mut kept: Vec<_> = distinct(found.iter().map(|(entry, name)| (&entry.value, name)));
    kept.truncate(MOST_VALUES);
    kept.sort();
    kept.into_iter().map(|(_, name)| name.clone()).collect()
}

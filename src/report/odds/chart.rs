//! What a chart of the report shows, before it is drawn.

use indexmap::IndexMap;

use super::figure::{Figure, Topic};
use super::rows::{Cell, Rows};
use super::{Report, Series, distinct, letter};

/// More than this many can't be told apart.
pub const MOST_PLOTS: usize = 24;
const MOST_PANELS: usize = 40;

/// The answer for each value of the first swept name.
type Line<'a> = IndexMap<&'a str, &'a [Series]>;

pub struct Chart {
    pub title: String,
    pub legend: Vec<String>,
    pub panels: Vec<Panel>,
    pub notes: Vec<String>,
}

pub struct Panel {
    pub title: String,
    pub x_label: String,
    pub y_label: &'static str,
    pub is_percent: bool,
    pub is_lines: bool,
    /// Bars that are taller are broken off, and labelled.
    pub ceiling: f64,
    pub categories: Vec<String>,
    pub plots: Vec<Plot>,
}

pub struct Plot {
    /// Its place in the legend.
    pub key: usize,
    /// For each category: a height, and that height in words.
    pub points: Vec<Option<(f64, String)>>,
}

impl Report {
    pub(super) fn chart(&self) -> Chart {
        let mut chart = match self.swept_names().first() {
            Some(name) => self.sweep_chart(name),
            None => self.distribution_chart(),
        };
        chart.notes.extend(self.notes());
        for (shown, most, what) in [
            (chart.legend.len(), MOST_PLOTS, "series"),
            (chart.panels.len(), MOST_PANELS, "charts"),
        ] {
            chart.notes.extend(
                (shown > most)
                    .then(|| format!("Only the first {most} of {shown} {what} are drawn.")),
            );
        }
        chart.legend.truncate(MOST_PLOTS);
        chart.panels.truncate(MOST_PANELS);
        chart
            .panels
            .iter_mut()
            .for_each(|panel| panel.plots.retain(|plot| plot.key < MOST_PLOTS));
        chart
    }

    /// Notes call programs by their letters.
    fn lettered(&self, program: usize) -> String {
        match &self.programs[..] {
            [only] => only.clone(),
            all => format!("{}: {}", letter(program), all[program]),
        }
    }

    fn distribution_chart(&self) -> Chart {
        let mut chart = Chart {
            title: if self.is_estimate {
                "Estimated odds"
            } else if self.seed.is_some() {
                "Sampled odds"
            } else {
                "Exact odds"
            }
            .to_owned(),
            legend: (0..self.programs.len())
                .map(|program| self.lettered(program))
                .collect(),
            panels: Vec::new(),
            notes: Vec::new(),
        };
        let answers = || {
            self.cases
                .iter()
                .flat_map(|case| case.answers.iter().enumerate())
        };
        for step in distinct(self.all_series().map(|series| &series.step)) {
            let of_step = answers().filter_map(|(key, answer)| {
                Some((key, answer.iter().find(|series| series.step == *step)?))
            });
            let (keys, all): (Vec<usize>, Vec<&Series>) = of_step.unzip();
            let rows = Rows::new(&all, true).without_gaps();
            let name = step.as_deref().unwrap_or("value");
            chart.panels.push(rows_panel(&rows, &keys, name, false));
            if rows.is_numeric && step.is_none() {
                chart.panels.push(rows_panel(&rows, &keys, name, true));
                for (key, series) in keys.into_iter().zip(all) {
                    let mean = series.statistics().map(|found| Figure::Mean(found).text());
                    chart.legend[key].extend(mean.map(|mean| format!(" — mean {mean}")));
                }
            }
        }
        chart
    }

    /// The first swept name runs along the bottom. Each program, with each value of the other names, is a line.
    fn sweep_chart(&self, name: &str) -> Chart {
        let categories = distinct(self.cases.iter().map(|case| case.bindings[0].text.clone()));
        let mut lines: IndexMap<(usize, Vec<String>), Line> = IndexMap::new();
        for case in &self.cases {
            let others: Vec<_> = case.bindings[1..].iter().map(ToString::to_string).collect();
            for (program, answer) in case.answers.iter().enumerate() {
                lines
                    .entry((program, others.clone()))
                    .or_default()
                    .insert(&case.bindings[0].text, answer);
            }
        }
        let panel = |topic: Topic| {
            let plot = |(key, line): (usize, &Line)| {
                let figure = |category: &String| topic.figure(line.get(&**category)?);
                let points = categories
                    .iter()
                    .map(|category| figure(category).map(|found| (found.number(), found.text())));
                Plot {
                    key,
                    points: points.collect(),
                }
            };
            Panel {
                title: format!("{} by {name}", topic.name()),
                x_label: name.to_owned(),
                y_label: if topic.value.is_some() {
                    "chance"
                } else {
                    "mean"
                },
                is_percent: topic.value.is_some(),
                is_lines: are_evenly_spaced(&categories),
                ceiling: f64::INFINITY,
                categories: categories.clone(),
                plots: lines
                    .values()
                    .enumerate()
                    .take(MOST_PLOTS)
                    .map(plot)
                    .collect(),
            }
        };
        let label =
            |(program, others): &(usize, Vec<String>)| match (&others[..], self.programs.len()) {
                ([], _) => self.lettered(*program),
                (_, 1) => others.join(", "),
                _ => format!(
                    "{}, {}:  {}",
                    letter(*program),
                    others.join(", "),
                    self.programs[*program]
                ),
            };
        Chart {
            title: match (&self.programs[..], self.swept_names().len()) {
                ([only], 2..) => only.clone(),
                _ => format!("Odds by {name}"),
            },
            legend: lines.keys().map(label).collect(),
            panels: self.topics().into_iter().map(panel).collect(),
            notes: Vec::new(),
        }
    }
}

/// Only then does the slope of a line through them tell the truth.
fn are_evenly_spaced(categories: &[String]) -> bool {
    let numbers: Result<Vec<i128>, _> = categories.iter().map(|text| text.parse()).collect();
    numbers.is_ok_and(|numbers| {
        numbers
            .windows(3)
            .all(|three| three[1] - three[0] == three[2] - three[1])
    })
}

fn rows_panel(rows: &Rows, keys: &[usize], name: &str, is_at_least: bool) -> Panel {
    let point = |cell: &Cell| {
        let share = if is_at_least {
            cell.at_least
        } else {
            cell.exactly
        };
        Some((share.p, share.percent()))
    };
    let plot = |(place, &key): (usize, &usize)| Plot {
        key,
        points: rows
            .rows
            .iter()
            .map(|row| point(&row.cells[place]))
            .collect(),
    };
    Panel {
        title: match is_at_least {
            true => format!("Chance of at least each {name}"),
            false if name == "value" => "Chance of each value".to_owned(),
            false => name.to_owned(),
        },
        x_label: name.to_owned(),
        y_label: "chance",
        is_percent: true,
        is_lines: is_at_least,
        ceiling: if is_at_least { 1.0 } else { rows.full_bar() },
        categories: rows
            .rows
            .iter()
            .map(|row| row.shown_label().to_owned())
            .collect(),
        plots: keys.iter().enumerate().map(plot).collect(),
    }
}

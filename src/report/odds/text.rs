//! The report as text, with bars.

use dashu_int::ops::BitTest;

use super::figure::Figure;
use super::grid;
use super::number::{decimal, difference, exact_sum, one_in, points};
use super::rows::{Row, Rows};
use super::series::Statistics;
use super::summary::{change_cell, compared, difference_heading, program_headings};
use super::{Entry, Report, Series, Sort, letter};
use crate::report::columns::{Cell, left, right};
use crate::report::style;
use crate::report::{Markup, Tone};

/// Fractions with a longer denominator than this, about 30 digits, don't fit a row.
const LONGEST_FRACTION_BITS: usize = 100;
const LONGEST_BAR: usize = 40;
const SHORTEST_BAR: usize = 6;
/// A flag with less than this chance either way is also given as `1 in 500`.
const RARE: f64 = 0.01;

impl Report {
    /// With `lists_all`, nothing is folded or left out for being long.
    pub fn text(&self, width: usize, lists_all: bool) -> Markup {
        let mut notes = Vec::new();
        let mut parts = vec![self.title()];
        if self.is_estimate {
            parts[0] += Tone::Plain.line("(an estimate)");
        }
        let is_swept = !self.swept_names().is_empty();
        match (&self.cases[..], self.programs.len()) {
            ([], _) => {}
            ([_], _) if !is_swept && !self.has_steps() => {
                let all: Vec<_> = self.all_series().collect();
                parts.extend(in_full(&all, width, lists_all, &mut notes));
            }
            ([only], 1) if !is_swept => parts.push(Self::step_table(&only.answers[0])),
            (_, 1) => parts.push(self.sweep_table()),
            _ => parts.push(self.comparison_table()),
        }
        if (is_swept || self.has_steps()) && self.all_series().any(has_fractions) {
            notes.push("A summary has no fractions; --json lists them.".to_owned());
        }
        parts.extend(self.advice_text(lists_all, &mut notes));
        notes.extend(self.notes());
        parts.push(notes.iter().map(|note| Tone::Faint.line(note)).collect());
        parts.retain(|part| !part.is_empty());
        Markup::join(parts, "\n")
    }

    fn title(&self) -> Markup {
        let line = |(place, program): (usize, &String)| {
            let program = Tone::Strong.line(program.trim());
            match self.programs.len() {
                1 => program,
                _ => Tone::Plain.mark(&letter(place)) + "  " + program,
            }
        };
        self.programs.iter().enumerate().map(line).collect()
    }
}

fn has_fractions(series: &Series) -> bool {
    series
        .entries
        .first()
        .is_some_and(|entry| entry.exact.is_some())
}

/// The bar chart and the statistics.
fn in_full(all: &[&Series], width: usize, lists_all: bool, notes: &mut Vec<String>) -> [Markup; 2] {
    let rows = Rows::new(all, !lists_all);
    if rows.is_folded {
        notes.push("Some rows hold several values; --all lists each one.".to_owned());
    }
    let entries = all.iter().flat_map(|series| &series.entries);
    let longest = entries
        .filter_map(|entry| Some(entry.exact.as_ref()?.1.bit_len()))
        .max();
    let is_short = longest.is_some_and(|bits| bits <= LONGEST_FRACTION_BITS);
    let shows_fractions = is_short || (lists_all && longest.is_some());
    if longest.is_some() && !shows_fractions {
        notes.push("The fractions are too long for a row; --all lists them.".to_owned());
    }
    let chart = Bars {
        rows,
        programs: all.len(),
        shows_fractions,
    };
    let statistics = match all {
        [only] => statistics_line(only, is_short),
        _ => statistics_table(all),
    };
    [chart.draw(width), statistics]
}

struct Bars<'a> {
    rows: Rows<'a>,
    programs: usize,
    shows_fractions: bool,
}

impl Bars<'_> {
    fn draw(&self, width: usize) -> Markup {
        if self.rows.rows.is_empty() {
            return Markup::default();
        }
        let bare = self.draw_with(0);
        let taken = bare.as_str().lines().map(style::width).max().unwrap_or(0);
        let room = (width.saturating_sub(taken) / self.programs).saturating_sub(2);
        self.draw_with(room.clamp(SHORTEST_BAR, LONGEST_BAR))
    }

    fn draw_with(&self, bar_width: usize) -> Markup {
        let full = self.rows.full_bar();
        let rows = self
            .rows
            .rows
            .iter()
            .map(|row| self.cells(row, full, bar_width));
        grid::draw(self.headings(), rows.collect())
    }

    fn label(&self, text: &str) -> Cell {
        if self.rows.is_numeric {
            right(text)
        } else {
            left(text)
        }
    }

    fn headings(&self) -> Vec<Vec<Cell>> {
        let (mut above, mut below) = (vec![left("")], vec![self.label("value")]);
        for program in 0..self.programs {
            above.extend(
                [
                    letter(program),
                    String::new(),
                    String::new(),
                    String::new(),
                    String::new(),
                ]
                .map(right),
            );
            below.extend(["exactly", "95% interval", "at least", "fraction", ""].map(right));
        }
        for program in 1..self.programs {
            above.push(right(difference_heading(program)));
            below.push(right(if self.rows.is_numeric {
                "at least"
            } else {
                "exactly"
            }));
        }
        if self.programs == 1 {
            vec![below]
        } else {
            vec![above, below]
        }
    }

    fn cells(&self, row: &Row, full: f64, bar_width: usize) -> Vec<Cell> {
        let is_numeric = self.rows.is_numeric;
        let mut cells = vec![self.label(row.shown_label())];
        for cell in &row.cells {
            let texts = [
                Some(cell.exactly.percent()),
                cell.exactly.interval_text().filter(|_| self.programs == 1),
                is_numeric.then(|| cell.at_least.percent()),
                self.fraction(&cell.entries),
            ];
            cells.extend(texts.map(|text| right(text.unwrap_or_default())));
            cells.push(left(bar(cell.exactly.p / full, bar_width)).toned(Tone::Dice));
        }
        let compared = |place: usize| match is_numeric {
            true => row.cells[place].at_least.p,
            false => row.cells[place].exactly.p,
        };
        cells.extend(
            (1..self.programs).map(|place| change_cell(points(compared(place) - compared(0)))),
        );
        cells
    }

    fn fraction(&self, entries: &[&Entry]) -> Option<String> {
        match entries {
            _ if !self.shows_fractions => None,
            [] => Some("0".to_owned()),
            [only] => only
                .exact
                .as_ref()
                .map(|(above, below)| format!("{above}/{below}")),
            _ => exact_sum(entries.iter().copied(), |_| 1),
        }
    }
}

/// One that is too long ends in an arrow.
fn bar(share: f64, width: usize) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    if share > 1.0 && width > 0 {
        return "█".repeat(width - 1) + "▶";
    }
    let eighths = (share * width as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

fn statistics_line(series: &Series, has_short_fractions: bool) -> Markup {
    let Some(found) = series.statistics() else {
        return Markup::default();
    };
    if series.sort == Sort::Flag {
        let is_rare = |entry: &&Entry| entry.p < RARE && series.sample.is_none();
        let line = |entry: &Entry| {
            Tone::Plain.line(&format!("{} is {}", series.show(entry), one_in(entry.p)))
        };
        return series.entries.iter().filter(is_rare).map(line).collect();
    }
    let mut mean = Figure::Mean(found).text();
    if has_short_fractions && series.unresolved == 0.0 {
        let exact =
            exact_sum(&series.entries, Entry::number).filter(|exact| !exact.ends_with("/1"));
        mean.extend(exact.map(|exact| format!(" ({exact})")));
    }
    let spread = decimal(found.spread, found.spread);
    let range = match series.unresolved {
        0.0 => format!("   range {} to {}", found.lowest, found.highest),
        _ => String::new(),
    };
    let rest = format!("   spread {spread}   median {}{range}", found.median);
    Tone::Plain.mark("mean ") + Tone::Strong.mark(&mean) + Tone::Plain.line(&rest)
}

fn statistics_table(all: &[&Series]) -> Markup {
    let of_number = |series: &&Series| series.statistics().filter(|_| series.sort == Sort::Number);
    let found: Vec<_> = all.iter().map(of_number).collect();
    if found.iter().all(Option::is_none) {
        return Markup::default();
    }
    let mean_change = |own: Statistics, base: Statistics| {
        let change = difference(own.mean - base.mean);
        match base.mean > 0.0 && base.lowest >= 0 && change != "0" {
            true => format!("{change} ({:+.1}%)", (own.mean / base.mean - 1.0) * 100.0),
            false => change,
        }
    };
    let median_change = |own: Statistics, base: Statistics| match i128::from(own.median)
        - i128::from(base.median)
    {
        0 => "0".to_owned(),
        change => format!("{change:+}"),
    };
    let spread = |own: Statistics| decimal(own.spread, own.spread);
    let rows = [
        (
            "mean",
            compared(&found, |own| Figure::Mean(own).text(), mean_change),
        ),
        (
            "spread",
            compared(&found, spread, |own, base| {
                difference(own.spread - base.spread)
            }),
        ),
        (
            "median",
            compared(&found, |own| own.median.to_string(), median_change),
        ),
    ];
    let headings = [left("")]
        .into_iter()
        .chain(program_headings(all.len()))
        .collect();
    let rows = rows.map(|(name, cells)| [vec![left(name)], cells].concat());
    grid::draw(vec![headings], rows.into())
}

//! Lines up the values of several series, and folds them into few enough rows to read.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::number::Share;
use super::{Entry, Series, Sort};
use crate::model::Value;

/// Up to this many values, each has a row however unlikely it is.
const FEW_VALUES: usize = 32;
const MOST_ROWS: usize = 60;
/// How many rows a long run of numbers is shared among, at most.
const MOST_BINS: i128 = 40;
/// A tail that is folded has less than this chance.
const TAIL: f64 = 0.000_5;
/// A row is a spike if it is this many times as likely as any other, and the others together are too.
const SPIKE: f64 = 5.0;

pub struct Rows<'a> {
    pub rows: Vec<Row<'a>>,
    pub is_numeric: bool,
    /// Whether any row holds more than one value.
    pub is_folded: bool,
}

pub struct Row<'a> {
    pub label: String,
    /// One for each series.
    pub cells: Vec<Cell<'a>>,
}

pub struct Cell<'a> {
    pub entries: Vec<&'a Entry>,
    pub exactly: Share,
    /// This row or a later one.
    pub at_least: Share,
}

/// A label, and the entries of each series that it stands for.
type Gathered<'a> = (String, Vec<Vec<&'a Entry>>);

impl<'a> Rows<'a> {
    pub fn new(all: &[&'a Series], may_fold: bool) -> Self {
        let is_numeric = all.iter().all(|series| series.sort == Sort::Number);
        let (gathered, is_folded) = match is_numeric {
            true => by_number(all, may_fold),
            false => by_name(all, may_fold),
        };
        let mut later: Vec<_> = all
            .iter()
            .map(|series| (0.0, series.entries.len()))
            .collect();
        let mut rows = Vec::new();
        for (label, cells) in gathered.into_iter().rev() {
            let cell = |((entries, series), (p, left)): (
                (Vec<&'a Entry>, &&Series),
                &mut (f64, usize),
            )| {
                let exactly = series.share(entries.iter().copied());
                (*p, *left) = (*p + exactly.p, *left - entries.len());
                let is_possible = *left < series.entries.len();
                let at_least = Share {
                    p: *p,
                    is_possible,
                    is_certain: is_possible && *left == 0 && series.unresolved == 0.0,
                    ..exactly
                };
                Cell {
                    entries,
                    exactly,
                    at_least,
                }
            };
            let cells = cells
                .into_iter()
                .zip(all)
                .zip(&mut later)
                .map(cell)
                .collect();
            rows.push(Row { label, cells });
        }
        rows.reverse();
        Self {
            rows,
            is_numeric,
            is_folded,
        }
    }

    /// The chance that a full bar stands for. One row that would flatten all the others is left to run over.
    pub fn full_bar(&self) -> f64 {
        let tallest = |row: &Row| {
            row.cells
                .iter()
                .map(|cell| cell.exactly.p)
                .fold(0.0, f64::max)
        };
        let mut heights: Vec<_> = self.rows.iter().map(tallest).collect();
        heights.sort_by(|a, b| b.total_cmp(a));
        match heights[..] {
            [first, second, ..]
                if first > SPIKE * second && heights[1..].iter().sum::<f64>() > SPIKE * second =>
            {
                second * 1.2
            }
            _ => heights
                .first()
                .map_or(1.0, |first| first.max(f64::MIN_POSITIVE)),
        }
    }

    /// Adds rows for the few numbers that can't come up between those that can, so that an axis is even.
    pub fn without_gaps(self) -> Self {
        let numbers: Vec<_> = self
            .rows
            .iter()
            .map(|row| row.number().filter(|_| self.is_numeric))
            .collect();
        let gap = |pair: &[Option<i64>]| Some(pair[0]? + 1..pair[1]?);
        let gaps: Vec<_> = numbers
            .windows(2)
            .map(|pair| gap(pair).unwrap_or(0..0))
            .collect();
        if gaps.iter().cloned().flatten().nth(MOST_ROWS).is_some() {
            return self;
        }
        let mut rows = Vec::new();
        for (gap, row) in std::iter::once(0..0).chain(gaps).zip(self.rows) {
            rows.extend(gap.map(|number| row.gap_before(number)));
            rows.push(row);
        }
        Self { rows, ..self }
    }
}

impl Row<'_> {
    pub fn shown_label(&self) -> &str {
        if self.label.is_empty() {
            "\"\""
        } else {
            &self.label
        }
    }

    /// Where it holds just one.
    fn number(&self) -> Option<i64> {
        let mut numbers = self
            .cells
            .iter()
            .flat_map(|cell| &cell.entries)
            .map(|entry| entry.number());
        numbers
            .next()
            .filter(|&first| numbers.all(|other| other == first))
    }

    fn gap_before(&self, number: i64) -> Self {
        let cell = |cell: &Cell| Cell {
            entries: Vec::new(),
            exactly: Share {
                p: 0.0,
                is_possible: false,
                is_certain: false,
                ..cell.exactly
            },
            at_least: cell.at_least,
        };
        Row {
            label: number.to_string(),
            cells: self.cells.iter().map(cell).collect(),
        }
    }
}

fn by_number<'a>(all: &[&'a Series], may_fold: bool) -> (Vec<Gathered<'a>>, bool) {
    let mut numbers: Vec<i64> = all
        .iter()
        .flat_map(|series| &series.entries)
        .map(Entry::number)
        .collect();
    numbers.sort();
    numbers.dedup();
    let bins = match may_fold && numbers.len() > FEW_VALUES {
        true => Bins::new(all, &numbers),
        false => Bins::SINGLE,
    };
    let mut gathered = Vec::new();
    for run in numbers.chunk_by(|&a, &b| bins.place(a) == bins.place(b)) {
        let (low, high) = (run[0], run[run.len() - 1]);
        let label = match bins.place(low) {
            _ if low == high => low.to_string(),
            i128::MIN => format!("{high} or less"),
            i128::MAX => format!("{low}+"),
            _ if low < 0 => format!("{low} to {high}"),
            _ => format!("{low}-{high}"),
        };
        let within = |series: &&'a Series| {
            let start = series.entries.partition_point(|entry| entry.number() < low);
            series.entries[start..]
                .iter()
                .take_while(|entry| entry.number() <= high)
                .collect()
        };
        gathered.push((label, all.iter().map(within).collect()));
    }
    let is_folded = gathered.len() < numbers.len();
    (gathered, is_folded)
}

/// Equal bins that end on round numbers, so that 0 stands alone where nothing is below it; and two tails.
struct Bins {
    width: i128,
    low: i64,
    high: i64,
}

impl Bins {
    const SINGLE: Bins = Bins {
        width: 1,
        low: i64::MIN,
        high: i64::MAX,
    };

    fn new(all: &[&Series], numbers: &[i64]) -> Self {
        let lows = all
            .iter()
            .filter_map(|series| past_tail(series.entries.iter()));
        let highs = all
            .iter()
            .filter_map(|series| past_tail(series.entries.iter().rev()));
        let low = lows.min().unwrap_or(numbers[0]);
        let high = highs.max().unwrap_or(numbers[numbers.len() - 1]);
        let within = numbers
            .iter()
            .filter(|number| (low..=high).contains(number));
        let span = i128::from(high) - i128::from(low) + 1;
        let mut widths =
            (0..20).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10_i128.pow(zeros)));
        let width = match within.count() {
            ..=MOST_ROWS => 1,
            _ => widths
                .find(|width| width * MOST_BINS >= span)
                .unwrap_or(span),
        };
        Self { width, low, high }
    }

    fn place(&self, number: i64) -> i128 {
        let bin = |number: i64| (i128::from(number) - 1).div_euclid(self.width);
        match bin(number) {
            place if place < bin(self.low) => i128::MIN,
            place if place > bin(self.high) => i128::MAX,
            place => place,
        }
    }
}

fn past_tail<'a>(mut entries: impl Iterator<Item = &'a Entry>) -> Option<i64> {
    let mut passed = 0.0;
    let found = entries.find(|entry| {
        passed += entry.p;
        passed >= TAIL
    });
    found.map(Entry::number)
}

/// Programs may declare things of their own, so values are matched by how they are shown.
fn by_name<'a>(all: &[&'a Series], may_fold: bool) -> (Vec<Gathered<'a>>, bool) {
    let mut by_value: BTreeMap<&Value, Vec<(usize, &Entry)>> = BTreeMap::new();
    for (place, series) in all.iter().enumerate() {
        for entry in &series.entries {
            by_value
                .entry(&entry.value)
                .or_default()
                .push((place, entry));
        }
    }
    let empty = || vec![Vec::new(); all.len()];
    let mut named: IndexMap<String, Vec<Vec<&Entry>>> = IndexMap::new();
    if all.iter().any(|series| series.sort == Sort::Flag) {
        named.extend(["false", "true"].map(|flag| (flag.to_owned(), empty())));
    }
    for (place, entry) in by_value.into_values().flatten() {
        named.entry(all[place].show(entry)).or_insert_with(empty)[place].push(entry);
    }
    let mut gathered: Vec<Gathered> = named.into_iter().collect();
    if !may_fold || gathered.len() <= MOST_ROWS {
        return (gathered, false);
    }
    let chance = |(_, cells): &Gathered| cells.iter().flatten().map(|entry| entry.p).sum::<f64>();
    gathered.sort_by(|a, b| chance(b).total_cmp(&chance(a)));
    let (rest, mut others) = (gathered.split_off(FEW_VALUES), empty());
    for (_, cells) in &rest {
        others
            .iter_mut()
            .zip(cells)
            .for_each(|(all, own)| all.extend(own));
    }
    gathered.push((format!("{} others", rest.len()), others));
    (gathered, true)
}

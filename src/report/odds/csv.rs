//! The report for a spreadsheet: a line for each value or, in a sweep, for each series of numbers.

use super::rows::Rows;
use super::{Entry, Report, Series, Sort};
use crate::model::Value;
use crate::report::style::printable;

/// Columns after those that say which series a line is of. Those that no line fills are left out.
const COLUMNS: [&str; 18] = [
    "value",
    "p",
    "at_least",
    "exact",
    "count",
    "low",
    "high",
    "mean",
    "margin",
    "spread",
    "median",
    "lowest",
    "highest",
    "unresolved",
    "fraction",
    "estimate",
    "runs",
    "seed",
];

/// Excel takes no longer text in a formula, and none so long looks like a date.
const LONGEST_FORMULA_TEXT: usize = 255;

type Line = Vec<(&'static str, String)>;

/// Whether the file has our headings and no column of the user's after them.
pub fn is_our_csv(bytes: &[u8]) -> bool {
    let mut reader = ::csv::Reader::from_reader(bytes);
    reader.headers().is_ok_and(|headings| {
        let has = |name| headings.iter().any(|heading| heading == name);
        headings.get(0) == Some("program")
            && ["p", "spread", "unresolved"].into_iter().any(has)
            && headings
                .iter()
                .next_back()
                .is_some_and(|last| COLUMNS.contains(&last))
    })
}

impl Report {
    pub fn csv(&self) -> String {
        let (names, has_steps) = (self.swept_names(), self.has_steps());
        let mut sections = Vec::new();
        for case in &self.cases {
            for (program, answer) in self.programs.iter().zip(&case.answers) {
                for series in answer {
                    let mut keys = vec![as_text(program)];
                    keys.extend(case.bindings.iter().map(|binding| as_text(&binding.text)));
                    keys.extend(has_steps.then(|| as_text(series.step.as_deref().unwrap_or(""))));
                    let mut lines = lines(series, !names.is_empty());
                    if let (true, Some(seed), Some(sample)) =
                        (self.is_estimate, self.seed, series.sample)
                    {
                        let marks = [
                            ("estimate", "true".into()),
                            ("runs", sample.runs.to_string()),
                            ("seed", seed.to_string()),
                        ];
                        lines.iter_mut().for_each(|line| line.extend(marks.clone()));
                    }
                    sections.push((keys, lines));
                }
            }
        }
        let cells = || sections.iter().flat_map(|(_, lines)| lines).flatten();
        let columns: Vec<_> = COLUMNS
            .into_iter()
            .filter(|column| cells().any(|(name, _)| name == column))
            .collect();
        let mut writer = ::csv::Writer::from_writer(Vec::new());
        let headings = ["program"]
            .into_iter()
            .chain(names)
            .chain(has_steps.then_some("step"));
        // Writing to memory can't fail.
        let _ = writer.write_record(headings.chain(columns.iter().copied()));
        for (keys, lines) in &sections {
            for line in lines {
                let cell = |column: &&str| {
                    line.iter()
                        .find(|(name, _)| name == column)
                        .map_or("", |(_, cell)| cell)
                };
                let _ = writer.write_record(
                    keys.iter()
                        .map(String::as_str)
                        .chain(columns.iter().map(cell)),
                );
            }
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

fn lines(series: &Series, is_swept: bool) -> Vec<Line> {
    let mut lines = match series.statistics() {
        Some(found) if is_swept && series.sort == Sort::Number => {
            let mut line = vec![
                ("mean", number(found.mean)),
                ("spread", number(found.spread)),
                ("median", found.median.to_string()),
                ("lowest", found.lowest.to_string()),
                ("highest", found.highest.to_string()),
            ];
            line.extend(found.margin.map(|margin| ("margin", number(margin))));
            vec![line]
        }
        _ => value_lines(series),
    };
    if series.unresolved > 0.0 {
        lines.resize(lines.len().max(1), Line::new());
        lines
            .iter_mut()
            .for_each(|line| line.push(("unresolved", number(series.unresolved))));
    }
    lines
}

fn value_lines(series: &Series) -> Vec<Line> {
    let rows = Rows::new(&[series], false);
    let mut lines = Vec::new();
    for cell in rows.rows.iter().flat_map(|row| &row.cells) {
        for &entry in &cell.entries {
            let mut line = value_line(series, entry);
            let at_least = if cell.at_least.is_certain {
                1.0
            } else {
                cell.at_least.p
            };
            line.extend(rows.is_numeric.then(|| ("at_least", number(at_least))));
            lines.push(line);
        }
    }
    lines
}

fn value_line(series: &Series, entry: &Entry) -> Line {
    let value = match entry.value {
        Value::Number(number) => number.to_string(),
        _ => as_text(&series.show(entry)),
    };
    let mut line = vec![("value", value), ("p", number(entry.p))];
    if let Some((above, below)) = &entry.exact {
        let exact = format!("{above}/{below}");
        line.extend([("fraction", not_a_date(&exact)), ("exact", exact)]);
    }
    if let Some((low, high)) = series.share([entry]).interval() {
        line.extend([
            ("count", entry.count.to_string()),
            ("low", number(low)),
            ("high", number(high)),
        ]);
    }
    line
}

/// A spreadsheet reads `1/4` as a date, but shows the formula `="1/4"` as that text.
fn not_a_date(fraction: &str) -> String {
    match fraction.len() <= LONGEST_FORMULA_TEXT {
        true => format!("=\"{fraction}\""),
        false => fraction.to_owned(),
    }
}

/// With an exponent where it is tiny.
fn number(number: f64) -> String {
    format!("{number:?}")
}

/// A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text.
fn as_text(text: &str) -> String {
    let text = printable(text);
    match text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err() {
        true => format!("'{text}"),
        false => text.into_owned(),
    }
}

//! A view worked out for some records: as data, which is also the JSON, and as text.

use serde::Serialize;
use serde_json::Value as Json;

use super::cell::cell;
use super::columns::{self, Columns, left, right};
use super::style::width;
use super::{Markup, Tone, value};
use crate::base::names::name_key;
use crate::base::{Monitor, Problem};
use crate::model::{Constant, RecordId, Role, Rulebook, Value, View};
use crate::run::roll::evaluate_cell;

/// One long cell doesn't push a whole column out beyond this.
const WIDEST_COLUMN: usize = 40;
/// The last column is wrapped to fit, but to no less than this.
const NARROWEST_WRAP: usize = 10;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ViewTable {
    pub title: String,
    pub record: String,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    /// A warning for each place in the rules at which a cell failed.
    #[serde(skip)]
    pub failures: Vec<Problem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ViewRow"))]
pub struct Row {
    /// Of the variable, or of the entry.
    pub name: String,
    /// The entry that the record started as.
    pub entry: Option<String>,
    pub cells: Vec<Cell>,
    /// Its position among the records that were given.
    #[serde(skip)]
    pub at: usize,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ViewCell"))]
pub struct Cell {
    pub value: Json,
    pub text: String,
    /// If so, the text says why.
    pub failed: bool,
}

/// A record, and what its row is called.
pub type Named<'a> = (String, &'a Value);

pub fn entries_of(book: &Rulebook, record: RecordId) -> impl Iterator<Item = (&Constant, &Value)> {
    let entries = book
        .constants
        .iter()
        .filter(move |it| it.role == Role::Entry(record));
    entries.filter_map(|entry| Some((entry, entry.value.as_ref()?)))
}

impl ViewTable {
    /// A record for which the condition fails keeps its row, since nobody can say that it doesn't belong.
    pub fn of(book: &Rulebook, view: &View, records: &[Named], monitor: &Monitor) -> Self {
        let headings = view.columns.iter().map(|column| column.heading.clone());
        let mut table = Self::empty(book, &view.about.name, view.record, headings.collect());
        for (at, named @ (name, record)) in records.iter().enumerate() {
            let evaluate = |program| evaluate_cell(book, program, record, monitor);
            let doubt = match view.condition.as_ref().map(evaluate) {
                Some(Ok(Value::Flag(false))) => continue,
                Some(Err(fault)) => Some(table.failed(name, *fault)),
                _ => None,
            };
            let mut cells = Vec::new();
            for column in &view.columns {
                cells.push(match (&doubt, cells.is_empty()) {
                    (Some(doubt), true) => doubt.clone(),
                    _ => match evaluate(&column.cell) {
                        Ok(value) => Cell::of(book, &value),
                        Err(fault) => table.failed(name, *fault),
                    },
                });
            }
            table.rows.push(Row::new(at, named, cells));
        }
        table
    }

    pub fn of_entries(book: &Rulebook, view: &View, monitor: &Monitor) -> Self {
        let entries =
            entries_of(book, view.record).map(|(entry, value)| (entry.about.name.clone(), value));
        Self::of(book, view, &entries.collect::<Vec<_>>(), monitor)
    }

    /// A column for each of these fields.
    pub fn of_fields(
        book: &Rulebook,
        record: RecordId,
        fields: &[usize],
        records: &[Named],
    ) -> Self {
        let headings = fields
            .iter()
            .map(|&at| book[record].fields[at].about.name.clone());
        let mut table = Self::empty(book, "", record, headings.collect());
        for (at, named) in records.iter().enumerate() {
            let cells = fields
                .iter()
                .map(|&field| Cell::of(book, &named.1.parts()[field]));
            table.rows.push(Row::new(at, named, cells.collect()));
        }
        table
    }

    fn empty(book: &Rulebook, title: &str, record: RecordId, columns: Vec<String>) -> Self {
        Self {
            title: title.to_owned(),
            record: book[record].about.name.clone(),
            columns,
            rows: Vec::new(),
            failures: Vec::new(),
        }
    }

    fn failed(&mut self, row: &str, fault: Problem) -> Cell {
        let text = format!("({})", fault.message.replace('`', ""));
        let place = |problem: &Problem| problem.labels.first().map(|label| label.span);
        if self
            .failures
            .iter()
            .all(|known| place(known) != place(&fault))
        {
            let message = format!(
                "the view `{}` fails for `{row}`: {}",
                self.title, fault.message
            );
            self.failures.push(Problem {
                labels: fault.labels,
                help: fault.help,
                ..Problem::warning(fault.code, message)
            });
        }
        Cell {
            value: Json::Null,
            text,
            failed: true,
        }
    }

    /// A table that is wider than `room` loses the entries' names, and then has its last column wrapped.
    pub fn markup(&self, room: usize) -> Markup {
        let is_numbers = |at: usize| self.rows.iter().all(|row| row.cells[at].value.is_number());
        let are_numbers: Vec<bool> = (0..self.columns.len()).map(is_numbers).collect();
        let set = |at: usize, text: &str, tone| -> columns::Cell {
            if are_numbers[at] {
                right(text)
            } else {
                left(text)
            }
            .toned(tone)
        };
        let headings = self.columns.iter().enumerate();
        let mut lines = vec![vec![left(&self.record).toned(Tone::Faint), left("")]];
        lines[0].extend(headings.map(|(at, heading)| set(at, heading, Tone::Faint)));
        for row in &self.rows {
            let adds_to_name = |entry: &&String| name_key(entry) != name_key(&row.name);
            let entry = row.entry.as_ref().filter(adds_to_name);
            let entry = entry.map(|entry| format!("({entry})"));
            let mut line = vec![
                left(&row.name).toned(Tone::Strong),
                left(entry.unwrap_or_default()).toned(Tone::Faint),
            ];
            let tone = |cell: &Cell| if cell.failed { Tone::Bad } else { Tone::Plain };
            line.extend(
                row.cells
                    .iter()
                    .enumerate()
                    .map(|(at, cell)| set(at, &cell.text, tone(cell))),
            );
            lines.push(line);
        }
        let fits = |columns: &Columns, line: &[columns::Cell]| {
            width(columns.row(0, line).as_str()) <= room
        };
        let mut columns = Columns::fitting(&lines, WIDEST_COLUMN);
        if !lines.iter().all(|line| fits(&columns, line)) {
            lines.iter_mut().for_each(|line| line[1].text.clear());
            columns = Columns::fitting(&lines, WIDEST_COLUMN);
        }
        let last = self.columns.len() + 1;
        let start = columns.start(last);
        let mut text = Markup::default();
        for mut line in lines {
            let mut rest = Vec::new();
            if !fits(&columns, &line) && start + NARROWEST_WRAP <= room {
                rest = columns::wrap(line[last].text.split_whitespace(), room - start);
            }
            if !rest.is_empty() {
                line[last].text = rest.remove(0);
            }
            text += columns.row(0, &line) + "\n";
            for more in rest {
                text += Markup::spaces(start) + line[last].tone.line(&more);
            }
        }
        text
    }
}

impl Row {
    fn new(at: usize, (name, record): &Named, cells: Vec<Cell>) -> Self {
        let entry = match record {
            Value::Record { name, .. } if !name.is_empty() => Some(name.to_string()),
            _ => None,
        };
        Self {
            name: name.clone(),
            entry,
            cells,
            at,
        }
    }
}

impl Cell {
    fn of(book: &Rulebook, value: &Value) -> Self {
        Self {
            value: value::json(book, value),
            text: cell(book, value),
            failed: false,
        }
    }
}

//! Finding the header, and what each of its columns is for.

use rustc_hash::FxHashMap;

use super::EntryImporter;
use super::footnotes::without_last_marks;
use crate::base::names::name_key;
use crate::base::wording::{did_you_mean, listed, one_line};
use crate::base::{Code, Problem, Span, closest};
use crate::import::read::Row;
use crate::import::{MOST_TITLE_ROWS, error, left_out, snake_case};

pub const NAME: &str = "name";
/// The warning about left-out columns underlines, and suggests fields for, at most this many.
const MOST_MARKED: usize = 30;

pub struct Header {
    pub row: Row,
    /// Each column's key: its field, or else its heading in `lower_snake`. `None` for one that is left out.
    pub keys: Vec<Option<String>>,
    /// The column of the entries' names.
    pub name: usize,
    /// Whether no heading says which column that is.
    pub is_name_guessed: bool,
}

impl EntryImporter<'_> {
    /// The row that names the most fields, with its position.
    pub(super) fn find_header(&mut self, rows: &[Row]) -> Option<(usize, Header)> {
        let is_one_column = rows.iter().all(|row| row.lone_cell().is_some());
        let first = rows.iter().take(MOST_TITLE_ROWS).enumerate();
        let wide = first.filter(|(_, row)| is_one_column || row.lone_cell().is_none());
        let scores: Vec<_> = wide
            .map(|(at, row)| (at, self.known_headings(row)))
            .collect();
        let &(mut at, best) = scores.iter().rev().max_by_key(|(_, score)| *score)?;
        // A sheet may hold several lists. Start at the first header, even if a later one names more fields.
        if let Some(&(first, _)) = scores
            .iter()
            .find(|&&(at, score)| score >= 2 && self.has_name_column(&rows[at]))
        {
            at = at.min(first);
        }
        (best > 0).then(|| Some((at, self.header(&rows[at])?)))?
    }

    pub(super) fn is_another_header(&mut self, row: &Row, header: &Header) -> bool {
        let is_same = |(column, _)| {
            row.text(column)
                .eq_ignore_ascii_case(header.row.text(column))
        };
        header.row.filled().all(is_same)
            || (self.has_name_column(row) && self.known_headings(row) >= 2)
    }

    fn known_headings(&mut self, row: &Row) -> usize {
        let keys = row
            .filled()
            .map(|(_, cell)| self.key(&cell.text))
            .collect::<Vec<_>>();
        keys.iter()
            .flatten()
            .filter(|key| self.is_name(key) || self.reader.field(self.record, key).is_some())
            .count()
    }

    fn has_name_column(&self, row: &Row) -> bool {
        row.filled()
            .any(|(_, cell)| self.is_name(self.mapped(&cell.text).unwrap_or(&cell.text)))
    }

    /// `Name`, the record's own name, or both.
    fn is_name(&self, key: &str) -> bool {
        let (key, record) = (
            name_key(key),
            name_key(&self.job.book[self.record].about.name),
        );
        key == NAME || matches!(key.strip_prefix(&record), Some("" | "s" | NAME))
    }

    /// The field that `--map` gives this column.
    fn mapped(&self, heading: &str) -> Option<&str> {
        let mut columns = self.job.options.columns.iter().rev();
        columns
            .find(|(column, _)| is_same_heading(column, heading))
            .map(|(_, field)| &**field)
    }

    fn key(&mut self, heading: &str) -> Option<String> {
        let heading = self.mapped(heading).unwrap_or(heading).to_owned();
        let short = without_unit(&heading);
        let field = self
            .reader
            .field(self.record, &heading)
            .or_else(|| self.reader.field(self.record, short));
        let key = field.map_or_else(
            || snake_case(short),
            |field| self.job.book[self.record].fields[field].about.name.clone(),
        );
        Some(key).filter(|key| !key.is_empty())
    }

    pub(super) fn header(&mut self, row: &Row) -> Option<Header> {
        self.headings
            .extend(row.filled().map(|(_, cell)| one_line(&cell.text)));
        let mut keys: Vec<_> = row.cells.iter().map(|cell| self.key(&cell.text)).collect();
        let stated = self.stated_name_column(row, &keys);
        let name = stated.or_else(|| self.guessed_name_column(&keys))?;
        keys[name] = Some(NAME.into());
        self.drop_duplicate_columns(row, &mut keys, name);
        Some(Header {
            row: row.clone(),
            keys,
            name,
            is_name_guessed: stated.is_none(),
        })
    }

    /// The column headed `Name` or the like. If two have such a heading and `--map` leaves it out, that means the first.
    fn stated_name_column(&self, row: &Row, keys: &[Option<String>]) -> Option<usize> {
        let with_key = |is_it: &dyn Fn(usize, &str) -> bool| {
            (0..keys.len()).find(|&at| keys[at].as_deref().is_some_and(|key| is_it(at, key)))
        };
        let stated = with_key(&|at, key| key == NAME && self.mapped(row.text(at)).is_some())
            .or_else(|| with_key(&|_, key| key == NAME))
            .or_else(|| with_key(&|_, key| self.is_name(key)));
        let mut namesakes = row.filled().filter(|(_, cell)| self.is_name(&cell.text));
        stated.or_else(|| {
            namesakes
                .nth(1)
                .filter(|(at, _)| keys[*at].is_none())
                .map(|(at, _)| at)
        })
    }

    /// The first with a heading, or if that is a field, the one before.
    fn guessed_name_column(&mut self, keys: &[Option<String>]) -> Option<usize> {
        let first = keys.iter().position(Option::is_some)?;
        match self.reader.field(self.record, keys[first].as_deref()?) {
            Some(_) => first.checked_sub(1),
            None => Some(first),
        }
    }

    /// Keeps one of the columns that share a key: the one that `--map` names, or else the first.
    fn drop_duplicate_columns(&mut self, row: &Row, keys: &mut [Option<String>], name: usize) {
        let mut order: Vec<_> = (0..keys.len()).collect();
        order.sort_by_key(|&at| (at != name, self.mapped(row.text(at)).is_none()));
        let mut firsts: FxHashMap<String, usize> = FxHashMap::default();
        for at in order {
            let Some(key) = keys[at].clone() else {
                continue;
            };
            let first = *firsts.entry(key.clone()).or_insert(at);
            if first == at {
                continue;
            }
            keys[at] = None;
            let is_settled =
                self.mapped(row.text(first)).is_some() && self.mapped(row.text(at)).is_none();
            if !is_settled && (key == NAME || self.reader.field(self.record, &key).is_some()) {
                let problem = error(
                    format!("two columns give `{key}`"),
                    row.cells[at].span,
                    match row.text(first).eq_ignore_ascii_case(row.text(at)) {
                        true if key == NAME => {
                            "Rename one, or leave the first out with `--map name=`."
                        }
                        true => "Rename one, or take it out of the file.",
                        false => "Rename one, or leave it out with `--map COLUMN=`.",
                    },
                );
                self.report(problem.at(row.cells[first].span, "the other"));
            }
        }
    }

    /// A field that no column fills, and that this heading may abbreviate or misspell.
    fn free_field_like(&mut self, heading: &str) -> Option<String> {
        let key = |other: &String| self.mapped(other).unwrap_or(other).to_owned();
        let keys: Vec<String> = self.headings.iter().map(key).collect();
        let filled: Vec<usize> = keys
            .iter()
            .filter_map(|key| self.reader.field(self.record, key))
            .collect();
        let fields = self.job.book[self.record].fields.iter().enumerate();
        let free = fields
            .filter(|(at, _)| !filled.contains(at))
            .map(|(_, field)| &*field.about.name);
        let short = snake_case(heading);
        let mut longer = free
            .clone()
            .filter(|field| short.len() > 1 && field.starts_with(&short));
        longer
            .next()
            .or_else(|| closest(heading, free))
            .map(str::to_owned)
    }

    /// Says once that a column fills no field. `span` is its heading or else its first cell.
    pub(super) fn leave_out(&mut self, heading: &str, span: Span) {
        let heading = one_line(heading);
        let mapped = self.mapped(&heading).map(str::to_owned);
        if mapped.as_deref() == Some("") || !self.reported.insert(heading.clone()) {
            return;
        }
        let record = &self.job.book[self.record];
        let fields = record.fields.iter().map(|field| &*field.about.name);
        let near = closest(mapped.as_ref().unwrap_or(&heading), fields.clone());
        let problem = match mapped {
            Some(field) if self.reader.field(self.record, &field).is_none() && field != NAME => {
                let help = near.map_or_else(
                    || {
                        format!(
                            "The fields are {}.",
                            listed(&fields.collect::<Vec<_>>(), "and")
                        )
                    },
                    did_you_mean,
                );
                Problem::error(
                    Code::WrongCall,
                    format!(
                        "`--map` names `{field}`, which is no field of {}",
                        record.about.name
                    ),
                )
                .help(help)
            }
            _ if heading.is_empty() => left_out(
                "a column that has no heading is left out",
                span,
                "Give it the name of a field.",
            ),
            _ => return self.unused.push((heading, span)),
        };
        self.report(problem);
    }

    pub(super) fn report_unused_columns(&mut self) {
        let unused = std::mem::take(&mut self.unused);
        let headings: Vec<&String> = unused.iter().map(|(heading, _)| heading).collect();
        let (message, subject) = match headings[..] {
            [] => return,
            [only] => (format!("the column `{only}` is left out"), "it"),
            _ => (
                format!("the columns {} are left out", listed(&headings, "and")),
                "one",
            ),
        };
        let marked = &unused[..unused.len().min(MOST_MARKED)];
        let (mut maps, mut is_pattern_shown) = (Vec::new(), false);
        for (heading, _) in marked {
            let near = self.free_field_like(heading);
            if near.is_some() || !std::mem::replace(&mut is_pattern_shown, true) {
                let field = near.as_deref().unwrap_or("FIELD");
                maps.push(format!("--map \"{heading}={field}\""));
            }
        }
        let help = format!(
            "If {subject} is a field of {}, say which with `{}`.",
            self.job.book[self.record].about.name,
            maps.join(" ")
        );
        let problem = left_out(message, marked[0].1, help);
        let mut spans: Vec<Span> = marked.iter().map(|(_, span)| *span).collect();
        spans.dedup();
        self.report(
            spans[1..]
                .iter()
                .fold(problem, |problem, span| problem.at(*span, "")),
        );
    }

    pub(super) fn check_mapped_columns(&mut self) {
        let headings = std::mem::take(&mut self.headings);
        for (column, _) in self
            .job
            .options
            .columns
            .iter()
            .filter(|_| !headings.is_empty())
        {
            if !headings
                .iter()
                .any(|heading| is_same_heading(column, heading))
            {
                let near = closest(column, headings.iter().map(String::as_str));
                let help = near.map_or_else(
                    || format!("The columns are {}.", listed(&headings, "and")),
                    did_you_mean,
                );
                self.report(
                    Problem::error(
                        Code::WrongCall,
                        format!("`--map` names `{column}`, which is no column of the file"),
                    )
                    .help(help),
                );
            }
        }
    }
}

fn is_same_heading(typed: &str, heading: &str) -> bool {
    let key = name_key(typed);
    typed == heading
        || (!key.is_empty()
            && [heading, without_unit(heading)]
                .iter()
                .any(|heading| name_key(heading) == key))
}

/// `Range (m)` as `Range`.
fn without_unit(heading: &str) -> &str {
    let heading = without_last_marks(heading);
    heading
        .split(['(', '['])
        .next()
        .filter(|short| !short.is_empty())
        .unwrap_or(heading)
}

//! Roll tables, as rule text.

mod coverage;
mod die;
mod from_foundry;
mod from_sheet;
mod range;
mod roll_columns;

use rustc_hash::FxHashSet;

use super::read::{Cell, Document, Sheet};
use super::{Draft, Job, error, left_out, snake_case};
use crate::base::ranges::Range;
use crate::base::wording::one_line;
use crate::base::{Code, Problem, Severity, Span, has_errors};
use crate::check::Scope;
use crate::syntax;

/// A roll table, whatever its format was.
#[derive(Default)]
struct Table {
    title: Option<String>,
    /// The heading of its rolls, where one printed table has several columns of them.
    column: Option<String>,
    description: String,
    /// The dice that the file says to roll, if it does.
    formula: Option<Cell>,
    lines: Vec<TableRow>,
    /// The notes below its last row.
    comments: Vec<String>,
    /// Whether a row couldn't be read. Gaps are not reported then, since that row probably causes them.
    has_lost_rows: bool,
    span: Span,
}

struct TableRow {
    ranges: Vec<Range>,
    text: String,
    /// The table to roll on in place of the text, by its position in the file.
    inner: Option<usize>,
    /// The titles and categories just above it.
    comments: Vec<String>,
    span: Span,
}

pub fn import(job: Job, document: Document, problems: &mut Vec<Problem>) -> Draft {
    let tables = match document {
        Document::Foundry(tables) => from_foundry::tables(&tables, job.options, problems),
        Document::Sheets(sheets) => from_sheets(&sheets, problems),
    };
    let (mut draft, mut taken) = (Draft::default(), FxHashSet::default());
    let name = |table: &Table| match table.lines.is_empty() {
        true => String::new(),
        false => free_name(job, table, &mut taken, problems),
    };
    let names: Vec<_> = tables.iter().map(name).collect();
    if names.iter().any(|name| !name.is_empty()) {
        let empty = tables
            .iter()
            .filter(|table| table.lines.is_empty() && !table.has_lost_rows);
        let help = "Each row needs a roll and a result.";
        problems.extend(empty.map(|table| {
            left_out(
                "this table is left out, as it has no rows",
                table.span,
                help,
            )
        }));
    }
    for (mut table, name) in tables
        .into_iter()
        .zip(&names)
        .filter(|(_, name)| !name.is_empty())
    {
        table.lines.sort_by_key(|line| line.ranges[0]);
        let Some(die) = die::choose(job, &mut table, problems) else {
            continue;
        };
        let mut faults = coverage::faults(&table, &die, problems);
        draft.text += if draft.text.is_empty() { "" } else { "\n" };
        draft.text += &write(name, &table, &die, &faults, &names);
        draft.names.push(name.clone());
        draft.needs_mending |= !faults.is_empty();
        if job.options.allows_faults {
            faults
                .iter_mut()
                .for_each(|fault| fault.severity = Severity::Warning);
        }
        let help = match job.options.allows_faults {
            true => "Mend the table that was written: it won't load as it is.",
            false => {
                "Mend the file, or add `--anyway` to write the table as it is and mend it there."
            }
        };
        let help = match coverage::fitting_die(&table) {
            Some(die) => format!("The rows fit a {die}: to roll that, add `--die {die}`. {help}"),
            None => help.into(),
        };
        problems.extend(faults.into_iter().map(|fault| fault.help(&help)));
    }
    if draft.names.is_empty() && !has_errors(problems) {
        problems.push(error(
            "this table has no rows",
            Span::new(job.file, 0..0),
            "Each row needs a roll and a result.",
        ));
    }
    draft
}

/// A note may hold other tables beside its roll tables. They are errors only if there is nothing else.
fn from_sheets(sheets: &[Sheet], problems: &mut Vec<Problem>) -> Vec<Table> {
    let read = sheets.iter().map(|sheet| {
        let mut problems = Vec::new();
        (from_sheet::tables(sheet, &mut problems), problems)
    });
    let read: Vec<_> = read.collect();
    let is_any_sure = read
        .iter()
        .any(|(found, _)| found.as_ref().is_some_and(|found| !found.may_be_figures));
    let is_any = read.iter().any(|(found, _)| found.is_some());
    let mut tables = Vec::new();
    for (sheet, (found, mut own_problems)) in sheets.iter().zip(read) {
        let help = "A roll table has ranges such as `01-40` in its first or last column, or under a heading such as `d100`. For a list of entries, say what they are with `--as RECORD`.";
        let span = sheet.rows[0].span;
        match found.filter(|found| !(found.may_be_figures && is_any_sure)) {
            Some(found) => {
                tables.extend(found.tables);
                problems.append(&mut own_problems);
            }
            None if is_any => problems.push(left_out(
                "this table is left out, as it has no column of rolls",
                span,
                help,
            )),
            None => problems.push(error("this table has no column of rolls", span, help)),
        }
    }
    tables
}

impl Table {
    fn push(&mut self, ranges: Vec<Range>, text: String, span: Span) -> &mut TableRow {
        self.lines.push_mut(TableRow {
            ranges,
            text,
            inner: None,
            comments: Vec::new(),
            span,
        })
    }

    /// Gives the new line, unless the row has a fault.
    fn add(
        &mut self,
        roll: &str,
        text: String,
        span: Span,
        problems: &mut Vec<Problem>,
    ) -> Option<&mut TableRow> {
        let help = "Write a number or a range, such as `7`, `01-40` or `6+`. Spreadsheets turn ranges into dates unless the column is formatted as text.";
        let problem = match range::parse(roll) {
            None if roll.is_empty() => error(
                "this row has no roll",
                span,
                "Give it one. If it carries on from the row above, join the two.",
            ),
            None => error(
                format!("`{}` can't be read as a roll", one_line(roll)),
                span,
                help,
            ),
            Some(_) if text.is_empty() => error(
                "this row has no result",
                span,
                "Give it one, if only a dash.",
            ),
            Some(ranges) => return Some(self.push(ranges, text, span)),
        };
        self.has_lost_rows = true;
        problems.push(problem);
        None
    }
}

/// From `--name`, the title or the file. Later tables of one name are numbered.
fn free_name(
    job: Job,
    table: &Table,
    taken: &mut FxHashSet<String>,
    problems: &mut Vec<Problem>,
) -> String {
    let file = job
        .sources
        .get(job.file)
        .name
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or_default();
    let titles = [
        job.options.table_name.as_deref(),
        table.title.as_deref().map(bare_title),
        file.split('.').next(),
    ];
    let mut stem = titles
        .into_iter()
        .flatten()
        .map(snake_case)
        .find(|name| !name.is_empty())
        .unwrap_or("imported".into());
    if let Some(column) = table
        .column
        .as_deref()
        .map(|column| snake_case(bare_title(column)))
        .filter(|column| !column.is_empty())
    {
        stem = format!("{stem}_{column}");
    }
    if syntax::is_reserved(&stem) || !stem.starts_with(char::is_lowercase) {
        stem.insert_str(0, "table_");
    }
    let mut names = std::iter::once(stem.clone())
        .chain((taken.len() + 1..).map(|number| format!("{stem}_{number}")));
    let name = names
        .find(|name| taken.insert(name.clone()))
        .unwrap_or_default();
    let known = job.names.anywhere(Scope::Words, &name);
    if let Some(known) = known.filter(|known| Some(known.span.file) != job.options.replaces) {
        let message = format!(
            "{} has something called `{name}` already",
            job.book.packs[known.pack].name
        );
        problems.push(
            Problem::error(Code::Duplicate, message)
                .at(table.span, "")
                .help("Choose another name with `--name`."),
        );
    }
    name
}

/// `Table 2-1: Hazards (d100)` as `Hazards`.
fn bare_title(title: &str) -> &str {
    let is_number = |start: &str| {
        start.to_lowercase().starts_with("table")
            && start.contains(|letter: char| letter.is_ascii_digit())
    };
    let title = title
        .split_once(':')
        .filter(|(start, _)| is_number(start))
        .map_or(title, |(_, rest)| rest);
    let die = title
        .rsplit_once('(')
        .filter(|(_, end)| die::named_in(end).is_some());
    die.map_or(title, |(start, _)| start)
}

fn write(
    name: &str,
    table: &Table,
    die: &die::TableDie,
    faults: &[Problem],
    names: &[String],
) -> String {
    let mends = faults
        .iter()
        .map(|fault| format!("# To mend: {}.\n", fault.message));
    // A title that only spells the name would be printed twice.
    let about = table
        .title
        .iter()
        .filter(|title| snake_case(title) != name)
        .map(String::as_str)
        .chain(table.description.lines());
    let mut text: String = mends
        .chain(about.map(|line| format!("## {}\n", one_line(line))))
        .collect();
    let on = die
        .written
        .as_ref()
        .map(|die| format!(" on {die}"))
        .unwrap_or_default();
    // Tables that roll on each other leave their type open.
    let gives = if table.lines.iter().any(|line| line.inner.is_some()) {
        " -> text"
    } else {
        ""
    };
    text += &format!("table {name}{on}{gives} {{\n");
    let digits = if die.written.as_deref() == Some("d100") {
        2
    } else {
        1
    };
    let keys = table.lines.iter().map(|line| {
        line.ranges
            .iter()
            .map(|range| range::written(*range, digits))
            .collect::<Vec<_>>()
            .join(", ")
    });
    let keys: Vec<_> = keys.collect();
    let width = keys.iter().map(String::len).max().unwrap_or(0).min(20);
    for (line, key) in table.lines.iter().zip(keys) {
        text.extend(
            line.comments
                .iter()
                .map(|comment| format!("  # {}\n", one_line(comment))),
        );
        let result = line.inner.map_or_else(
            || syntax::quote(&line.text),
            |inner| format!("roll {}", names[inner]),
        );
        text += &format!("  {key:width$} => {result}\n");
    }
    text.extend(
        table
            .comments
            .iter()
            .map(|comment| format!("  # {}\n", one_line(comment))),
    );
    text + "}\n"
}

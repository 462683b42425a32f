//! A list of entries, as YAML.

mod cells;
mod columns;
mod destinations;
mod footnotes;
mod refused;
mod row;
mod rules;
mod write;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::grouping::grouped;
use super::read::{Document, Row, Sheet};
use super::{Draft, ImportPreview, Job, error, left_out, snake_case};
use crate::base::wording::{did_you_mean, listed, one_line};
use crate::base::{Code, Problem, Span, closest, has_errors};
use crate::check::{DataReader, EVERY_PACK};
use crate::model::RecordId;
use columns::Header;
use rules::{DefaultRating, UnknownRule};

pub fn import(
    job: Job,
    record: &str,
    document: Document,
    preview: &mut ImportPreview,
    problems: &mut Vec<Problem>,
) -> Draft {
    let (record, sheets) = match (find_record(job, record), document) {
        (Ok(record), Document::Sheets(sheets)) => (record, sheets),
        (Err(problem), _) => return failed(*problem, problems),
        (_, Document::Foundry(_)) => {
            let problem = Problem::error(
                Code::Import,
                "this file is a roll table, not a list of entries",
            );
            return failed(problem.help("Leave out `--as`."), problems);
        }
    };
    let record_name = &job.book[record].about.name;
    let mut importer = EntryImporter {
        job,
        record,
        hook: format!("import_{}", snake_case(record_name)),
        reader: DataReader::new(job.book, job.names, job.sources, EVERY_PACK),
        draft: Draft {
            text: format!("{}:\n", write::scalar(record_name)),
            ..Draft::default()
        },
        declared: FxHashMap::default(),
        units: FxHashMap::default(),
        reported: FxHashSet::default(),
        unused: Vec::new(),
        headings: Vec::new(),
        has_decimal_commas: false,
        default_ratings: Vec::new(),
        unknown_rules: IndexMap::new(),
        refused_rows: 0,
    };
    importer.reader.is_yaml = false;
    preview.columns = importer.destinations(&sheets);
    if let Err(problem) = importer.read_default_ratings() {
        return failed(*problem, problems);
    }
    sheets.iter().for_each(|sheet| importer.sheet(sheet));
    importer.report_unused_columns();
    importer.check_mapped_columns();
    let line = |span: Span| {
        job.sources
            .get(span.file)
            .position(span.start as usize)
            .line
    };
    let mut found = grouped(std::mem::take(&mut importer.reader.problems), line, "row");
    importer.report_refused_rows(&mut found);
    problems.append(&mut found);
    if importer.draft.names.is_empty() && importer.refused_rows == 0 && !has_errors(problems) {
        let fields: Vec<_> = job.book[record]
            .fields
            .iter()
            .map(|field| &*field.about.name)
            .collect();
        let help = format!(
            "It needs a header row with a `name` column, and rows below it. Columns find these fields by name, or by `--map COLUMN=FIELD`: {}.",
            listed(&fields, "and")
        );
        problems.push(error(
            format!("no {record_name} entries were found"),
            sheets[0].rows[0].span,
            help,
        ));
    }
    if job.options.writes_empty_rules {
        // The other problems are those of the entries, which are not written.
        problems.retain(|problem| problem.is_error());
        return importer.empty_rules(problems);
    }
    importer.draft
}

fn failed(problem: Problem, problems: &mut Vec<Problem>) -> Draft {
    problems.push(problem);
    Draft::default()
}

fn find_record(job: Job, name: &str) -> Result<RecordId, Box<Problem>> {
    job.names.record(job.book, EVERY_PACK, name).ok_or_else(|| {
        let records: Vec<_> = job
            .book
            .records
            .iter()
            .map(|record| &*record.about.name)
            .collect();
        let help = match closest(name, records.iter().copied()) {
            Some(record) => did_you_mean(record),
            None if records.is_empty() => "Name the pack that declares it, with `-p`.".into(),
            None => format!("The records are {}.", listed(&records, "and")),
        };
        Box::new(
            Problem::error(Code::UnknownName, format!("no record is called `{name}`")).help(help),
        )
    })
}

struct EntryImporter<'a> {
    job: Job<'a>,
    record: RecordId,
    /// The name of the pack's Rhai function that tidies a row, if it has one.
    hook: String,
    /// Reads cells as YAML values are read. The import's other problems go in its list too, to keep them in order.
    reader: DataReader<'a>,
    draft: Draft,
    /// Where each entry so far was named, by `name_key`.
    declared: FxHashMap<String, Span>,
    /// The first unit that each field was given in.
    units: FxHashMap<usize, (&'static str, Span)>,
    /// The columns that have been reported as left out.
    reported: FxHashSet<String>,
    /// The left-out columns that will share one warning at the end.
    unused: Vec<(String, Span)>,
    /// The headings of every header row so far.
    headings: Vec<String>,
    /// Of the sheet that is being read.
    has_decimal_commas: bool,
    default_ratings: Vec<DefaultRating>,
    /// By `name_key`.
    unknown_rules: IndexMap<String, UnknownRule>,
    /// How many rows have an error.
    refused_rows: usize,
}

impl EntryImporter<'_> {
    fn sheet(&mut self, sheet: &Sheet) {
        self.has_decimal_commas = sheet.has_decimal_commas;
        let found = self.find_header(&sheet.rows);
        let Some((at, mut header)) =
            found.filter(|(at, header)| self.fills_fields(&sheet.rows[at + 1..], header))
        else {
            let help = "If it is a list of entries, head its columns with `name` and the fields, or use `--map COLUMN=FIELD`.";
            return self.report(left_out(
                "this table is left out, as its header names no field",
                sheet.rows[0].span,
                help,
            ));
        };
        for row in &sheet.rows[..at] {
            match row.lone_cell() {
                Some((_, title)) => self.comment(&title.text),
                None => self.report(left_out(
                    "this row is left out, as it stands above the header",
                    row.span,
                    "If it is an entry, move it below the header.",
                )),
            }
        }
        for row in &sheet.rows[at + 1..] {
            if self.is_another_header(row, &header)
                && let Some(another) = self.header(row)
            {
                header = another;
            } else if !self.category(row, &header) {
                self.row_or_comment(row, &header);
            }
        }
    }

    /// Keeps a row that has only a title as a comment, and says whether it was one.
    fn category(&mut self, row: &Row, header: &Header) -> bool {
        let first = header.keys.iter().position(Option::is_some).unwrap_or(0);
        let Some((_, cell)) = row
            .lone_cell()
            .filter(|(column, _)| *column <= first || *column == header.name)
        else {
            return false;
        };
        if header.keys.iter().flatten().count() == 1 {
            return false;
        }
        if !(cell.is_emphasised
            || cell.text.ends_with(':')
            || !cell.text.starts_with(char::is_alphanumeric))
        {
            let message = format!(
                "`{}` is taken for a category, and kept as a comment",
                one_line(&cell.text)
            );
            self.report(left_out(message, cell.span, "If it is an entry, fill in one more of its cells. If it is a category, a colon at its end says so."));
        }
        self.comment(&cell.text);
        true
    }

    fn comment(&mut self, text: &str) {
        let gap = if self.draft.names.is_empty() {
            ""
        } else {
            "\n"
        };
        self.draft.text += &format!("{gap}  # {}\n", one_line(text));
    }

    fn report(&mut self, problem: Problem) {
        self.reader.problems.push(problem);
    }
}

//! From a file of any format to rows of clean cells.

mod foundry;
mod markdown;
mod markup;
mod records;
mod separated;
mod workbook;

use std::borrow::Cow;

use super::{error, left_out};
use crate::base::limits::{IMPORT_CELLS, IMPORT_COLUMNS};
use crate::base::names::name_key;
use crate::base::wording::{did_you_mean, listed, with_commas};
use crate::base::{Code, FileId, Problem, Source, Sources, Span, closest};
use crate::pack;
use markup::{Flavour, Omission};

pub use foundry::{FoundryResult, FoundryTable, TableLink};
pub use markup::is_small;

const FORMATS: &str =
    "`import` reads CSV, TSV, .xlsx, .ods, Markdown tables and Foundry VTT roll tables.";

pub enum Document {
    Sheets(Vec<Sheet>),
    Foundry(Vec<FoundryTable>),
}

/// One table of the file, with its titles and header still among its rows.
#[derive(Default)]
pub struct Sheet {
    pub heading: Option<String>,
    /// A sentence between the heading and the table, such as what to roll.
    pub caption: Option<String>,
    /// Empty rows are left out.
    pub rows: Vec<Row>,
    /// Whether `1,500` may be one and a half, as in the countries whose spreadsheets put semicolons between cells.
    pub has_decimal_commas: bool,
    pub is_hidden: bool,
    /// What is to be said if this sheet is imported.
    pub warnings: Vec<Problem>,
}

#[derive(Clone)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub span: Span,
}

#[derive(Clone)]
pub struct Cell {
    /// Without its markup.
    pub text: String,
    pub span: Span,
    /// Whether all of it was bold or in italics.
    pub is_emphasised: bool,
    omissions: Vec<Omission>,
}

impl Document {
    /// The part that is to be imported. `problems` takes the warnings about reading it.
    pub fn select(
        self,
        section: Option<&str>,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Box<Problem>> {
        let mut document = match section {
            Some(heading) => self.section(heading)?,
            None => self,
        };
        let mut warnings = Vec::new();
        match &mut document {
            Document::Sheets(sheets) => sheets.retain_mut(|sheet| {
                let is_read = !sheet.is_hidden || section.is_some();
                match (is_read, &sheet.heading, sheet.rows.first()) {
                    (false, Some(name), Some(row)) => warnings.push(left_out(
                        format!("the sheet `{name}` is left out, as it is hidden"),
                        row.span,
                        format!("To import it, add `--section \"{name}\"`."),
                    )),
                    _ => warnings.append(&mut sheet.warnings),
                }
                is_read && !sheet.rows.is_empty()
            }),
            Document::Foundry(tables) => tables
                .iter_mut()
                .for_each(|table| warnings.append(&mut table.warnings)),
        }
        problems.extend(super::grouping::grouped(
            warnings,
            |span| span.start as usize,
            "place",
        ));
        match &document {
            Document::Sheets(sheets) if sheets.is_empty() => {
                Err(no_table("what is left of the file"))
            }
            _ => Ok(document),
        }
    }

    /// Only the tables under this heading, or of this name.
    fn section(mut self, heading: &str) -> Result<Self, Box<Problem>> {
        let mut others = Vec::new();
        let mut is_it = |own: &str| {
            others.push(own.to_owned());
            name_key(own) == name_key(heading)
        };
        let left = match &mut self {
            Document::Sheets(sheets) => {
                sheets.retain(|sheet| {
                    sheet
                        .heading
                        .iter()
                        .chain(&sheet.caption)
                        .any(|own| is_it(own))
                });
                sheets.len()
            }
            Document::Foundry(tables) => {
                tables.retain(|table| is_it(&table.name));
                tables.len()
            }
        };
        if left > 0 {
            return Ok(self);
        }
        others.dedup();
        let help = match closest(heading, others.iter().map(String::as_str)) {
            Some(near) => did_you_mean(near),
            None if others.is_empty() => "This file has no headings. Leave out `--section`.".into(),
            None => format!("The headings are {}.", listed(&others, "and")),
        };
        let problem = Problem::error(Code::WrongCall, format!("no table is headed `{heading}`"));
        Err(Box::new(problem.help(help)))
    }
}

impl Cell {
    fn new(written: &str, span: Span, flavour: Flavour) -> Self {
        let written = written.trim();
        let mut omissions = Vec::new();
        let text = markup::clean_noting(written, flavour, &mut omissions);
        let is_emphasised =
            written.starts_with(['*', '_', '<']) && !text.starts_with(['*', '_', '<']);
        Self {
            text,
            span,
            is_emphasised,
            omissions,
        }
    }

    pub fn plain(text: String, span: Span) -> Self {
        Self {
            text,
            span,
            is_emphasised: false,
            omissions: Vec::new(),
        }
    }

    pub fn is_struck_out(&self) -> bool {
        self.text.is_empty() && self.omissions.contains(&Omission::StruckOut)
    }

    fn warnings(&self) -> impl Iterator<Item = Problem> {
        self.omissions.iter().map(|omission| {
            let (what, help) = match omission {
                Omission::StruckOut => (
                    "struck-out text",
                    "If it still counts, take the line off it.",
                ),
                Omission::Footnote => (
                    "a footnote",
                    "If the note changes a rule, add that by hand.",
                ),
                Omission::Picture => (
                    "a picture",
                    "If it stands for a word, write the word in its place.",
                ),
                Omission::Address => (
                    "the address of a link that has no label",
                    "Write the name of what it links to in its place.",
                ),
            };
            left_out(format!("{what} is left out"), self.span, help)
        })
    }
}

impl Row {
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// The cells that hold something, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &Cell)> {
        self.cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| !cell.text.is_empty())
    }

    /// The only filled cell, if this row is a title or a category. A merged cell may be exported as a copy in each
    /// column, which counts as one.
    pub fn lone_cell(&self) -> Option<(usize, &Cell)> {
        let (column, first) = self.filled().next()?;
        let copies = self.filled().count();
        let is_merged = copies > 2
            && first.text.contains(char::is_alphabetic)
            && self.filled().all(|(_, cell)| cell.text == first.text);
        (copies == 1 || is_merged).then_some((column, first))
    }

    /// An error if something stands to the right of the last column.
    pub fn check_width(&self, width: usize) -> Result<(), Box<Problem>> {
        let Some((_, cell)) = self.filled().find(|(column, _)| *column >= width) else {
            return Ok(());
        };
        let message = format!("this row has more cells than the table's {width} columns");
        let help = "A cell that holds the separator needs quotes around it, or in Markdown a `\\` before the `|`.";
        Err(Box::new(error(message, cell.span, help)))
    }
}

impl Sheet {
    fn push(&mut self, row: Row) {
        self.warnings
            .extend(row.cells.iter().flat_map(Cell::warnings));
        if row.filled().next().is_some() {
            self.rows.push(row);
        }
    }
}

/// Adds the file's text to `sources`, and reads it. `problems` takes the warnings that are about no one table.
pub fn open(
    name: &str,
    bytes: &[u8],
    sources: &mut Sources,
    problems: &mut Vec<Problem>,
) -> Result<(FileId, Document), Box<Problem>> {
    if workbook::is_one(bytes) {
        pack::check_size(name, bytes.len() as u64)?;
        let sheets = workbook::read(name, bytes, sources)?;
        return Ok((sources.add(name, ""), with_tables(name, sheets)?));
    }
    let text = pack::decode(name, bytes).map_err(|problem| match problem.code {
        Code::NotText => Box::new(problem.help(format!(
            "{FORMATS} Save or export it as one of these, without a password."
        ))),
        _ => problem,
    })?;
    let file = sources.add(name, text);
    Ok((file, read(file, sources.get(file), problems)?))
}

fn read(
    file: FileId,
    source: &Source,
    problems: &mut Vec<Problem>,
) -> Result<Document, Box<Problem>> {
    let (text, name) = (
        &*without_code_fence(&source.text),
        source.name.to_lowercase(),
    );
    let extension = name
        .trim_end_matches(".txt")
        .rsplit('.')
        .next()
        .unwrap_or_default();
    let start = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '[');
    let is_separated = matches!(extension, "csv" | "tsv" | "tab");
    if extension == "json"
        || (extension == "db" && (start.starts_with('{') || text.contains("\"results\"")))
        || (!is_separated && start.starts_with('{') && text.contains("\"results\""))
    {
        return foundry::read(file, records::from_json(file, text)?, problems);
    }
    let has_results = || text.lines().any(|line| line.trim_end() == "results:");
    if matches!(extension, "yml" | "yaml")
        || (!is_separated && !matches!(extension, "md" | "markdown") && has_results())
    {
        return foundry::read(file, records::from_yaml(file, text)?, problems);
    }
    let cells = |sign| text.matches(sign).count();
    if ['\n', '\t', ',', ';', '|']
        .map(cells)
        .iter()
        .any(|&cells| cells > IMPORT_CELLS)
    {
        return Err(too_many_cells(&source.name));
    }
    let sheets = match extension {
        "md" | "markdown" => markdown::read(file, text),
        _ if text.lines().any(markdown::is_header_divider) => markdown::read(file, text),
        _ => vec![separated::read(file, text)?],
    };
    with_tables(&source.name, sheets)
}

fn too_many_cells(name: &str) -> Box<Problem> {
    let message = format!(
        "{name} holds more than the limit of {} cells",
        with_commas(IMPORT_CELLS)
    );
    Box::new(
        Problem::error(Code::Limit, message)
            .help("Split it, or delete its empty rows and columns."),
    )
}

fn no_table(place: &str) -> Box<Problem> {
    Box::new(Problem::error(Code::Import, format!("there is no table in {place}")).help(FORMATS))
}

fn with_tables(name: &str, mut sheets: Vec<Sheet>) -> Result<Document, Box<Problem>> {
    sheets.retain(|sheet| !sheet.rows.is_empty() || !sheet.warnings.is_empty());
    if sheets.is_empty() {
        return Err(no_table(name));
    }
    for row in sheets.iter_mut().flat_map(|sheet| &mut sheet.rows) {
        if row.filled().any(|(column, _)| column >= IMPORT_COLUMNS) {
            let message = format!("this row is wider than the limit of {IMPORT_COLUMNS} columns");
            return Err(Box::new(
                Problem::error(Code::Limit, message).at(row.span, ""),
            ));
        }
        row.cells.truncate(IMPORT_COLUMNS);
    }
    Ok(Document::Sheets(sheets))
}

/// Whether a line above a table is a sentence, such as `Roll a d10 and add 1.`, and not its title.
pub fn is_instruction(line: &str) -> bool {
    let line = line.to_lowercase();
    let words: Vec<_> = line.split_whitespace().collect();
    let says_to_roll = matches!(
        words[..],
        ["roll", "a" | "an" | "on" | "once" | "twice", ..]
    );
    says_to_roll
        || (words.len() >= 4 && line.ends_with('.') && !line.ends_with("..") && words[0] != "table")
}

/// Text copied from a chat comes in a code fence. The opening fence becomes spaces, so that offsets stay the same.
fn without_code_fence(text: &str) -> Cow<'_, str> {
    let fenced = text
        .trim()
        .strip_prefix("```")
        .and_then(|rest| rest.split_once('\n'));
    match fenced.and_then(|(_, rest)| rest.strip_suffix("```")) {
        Some(inside) if !inside.contains("```") => {
            let start = inside.as_ptr().addr() - text.as_ptr().addr();
            format!("{}\n{inside}", " ".repeat(start - 1)).into()
        }
        _ => text.into(),
    }
}

/// The span of `part`, which is a slice of the file's `text`, without the spaces around it.
fn span_of(file: FileId, text: &str, part: &str) -> Span {
    let part = part.trim();
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    Span::new(file, start..start + part.len())
}

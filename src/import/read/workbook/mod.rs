//! The sheets of an .xlsx or .ods workbook.
//!
//! A problem needs text to point at, so each sheet is written out as a source of its own, with a line for each row.

mod archive;
mod number_format;
mod ods;
mod ods_styles;
mod shown;
mod xlsx;
mod xlsx_runs;

use std::collections::BTreeMap;

use super::markup::Flavour;
use super::{Cell, Row, Sheet, too_many_cells};
use crate::base::limits::{FILE_BYTES, IMPORT_CELLS};
use crate::base::wording::one_line;
use crate::base::{Code, Problem, Sources, Span};
use crate::pack;
use archive::Archive;
use shown::Shown;

/// No spreadsheet has more rows.
const MOST_ROWS: u32 = 1 << 20;

/// Both formats are zip archives.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub fn read(name: &str, bytes: &[u8], sources: &mut Sources) -> Result<Vec<Sheet>, Box<Problem>> {
    let mut archive = Archive::open(name, bytes)?;
    let mut book = Workbook {
        name,
        sources,
        cells: 0,
        bytes: 0,
    };
    match archive.has(ods::CONTENT) {
        true => ods::read(&mut book, &mut archive),
        false => xlsx::read(&mut book, &mut archive),
    }
}

fn damaged(name: &str) -> Box<Problem> {
    let message =
        format!("{name} is not an .xlsx or .ods workbook, or is damaged or has a password");
    Box::new(
        Problem::error(Code::NotText, message)
            .help("Open it, and save it again as .xlsx, .ods or CSV, without a password."),
    )
}

/// A row and a column, from 0.
type Place = (u32, u32);

/// The filled cells.
type Grid = BTreeMap<Place, Shown>;

struct Workbook<'a> {
    name: &'a str,
    sources: &'a mut Sources,
    /// How much has been unpacked. A small archive can hold far more than a file of text may.
    cells: usize,
    bytes: usize,
}

impl Workbook<'_> {
    fn count(&mut self, cells: usize, bytes: usize) -> Result<(), Box<Problem>> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes += bytes;
        match () {
            () if self.cells > IMPORT_CELLS => Err(too_many_cells(self.name)),
            () if self.bytes > FILE_BYTES => {
                pack::check_size(&format!("the text in {}", self.name), self.bytes as u64)
            }
            () => Ok(()),
        }
    }

    fn put(&mut self, grid: &mut Grid, at: Place, cell: Shown) -> Result<(), Box<Problem>> {
        if at.0 >= MOST_ROWS {
            return Err(damaged(self.name));
        }
        self.count(usize::from(!cell.is_blank()), cell.text.len())?;
        if !cell.is_blank() {
            grid.insert(at, cell);
        }
        Ok(())
    }

    /// A cell that is merged down a column counts for each row that has cells of its own.
    fn merge_down(
        &mut self,
        grid: &mut Grid,
        top: Place,
        last_row: u32,
    ) -> Result<(), Box<Problem>> {
        let Some(first) = grid.get(&top).cloned() else {
            return Ok(());
        };
        self.count(0, first.text.len())?;
        for row in (top.0..=last_row).skip(1) {
            self.count(1, 0)?;
            if grid.range((row, 0)..=(row, u32::MAX)).next().is_some() {
                self.put(grid, (row, top.1), first.clone())?;
            }
        }
        Ok(())
    }

    fn sheet(&mut self, name: &str, is_hidden: bool, grid: &Grid) -> Result<Sheet, Box<Problem>> {
        self.count(1, name.len())?;
        let mut sheet = Sheet {
            heading: Some(one_line(name)),
            is_hidden,
            ..Sheet::default()
        };
        let columns = grid.keys().map(|&(_, column)| column);
        let (Some(left), Some(right)) = (columns.clone().min(), columns.max()) else {
            return Ok(sheet);
        };
        let mut rows: Vec<_> = grid.keys().map(|&(row, _)| row).collect();
        rows.dedup();
        let area = rows
            .len()
            .saturating_mul(((right - left) as usize).saturating_add(1));
        let skipped_rows = rows[rows.len() - 1] as usize + 1 - rows.len();
        self.count(area - grid.len(), skipped_rows)?;
        let (file, mut text, mut line, empty) =
            (self.sources.next_id(), String::new(), 0, Shown::default());
        for row in rows {
            text += &"\n".repeat((row - line) as usize);
            line = row;
            let (start, mut cells) = (text.len(), Vec::new());
            for column in left..=right {
                let shown = grid.get(&(row, column)).unwrap_or(&empty);
                text += if column == left { "" } else { " | " };
                let start = text.len();
                text += &one_line(&shown.text);
                let mut cell = Cell::new(
                    &shown.text,
                    Span::new(file, start..text.len()),
                    Flavour::Plain,
                );
                cell.is_emphasised |= shown.is_emphasised;
                sheet
                    .warnings
                    .extend(shown.doubt.map(|doubt| doubt.warning(cell.span)));
                cells.push(cell);
            }
            sheet.push(Row {
                cells,
                span: Span::new(file, start..text.len()),
            });
        }
        self.sources
            .add(format!("{}, sheet {}", self.name, one_line(name)), text);
        Ok(sheet)
    }
}

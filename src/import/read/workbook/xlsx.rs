//! The sheets of an .xlsx, through calamine.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use calamine::{Data, Reader, SheetType, SheetVisible, Style, Xlsx, XlsxError};
use rustc_hash::FxHashMap;

use super::archive::Archive;
use super::number_format::formatted;
use super::shown::{Doubt, Look, Shown, date, iso_date, rounded};
use super::{Grid, Sheet, Workbook, damaged, xlsx_runs};
use crate::base::Problem;

/// A sheet is read three times. More than this means that many sheets share one part of the archive.
const MOST_READINGS: usize = 8;

pub fn read(book: &mut Workbook, archive: &mut Archive) -> Result<Vec<Sheet>, Box<Problem>> {
    let copy = xlsx_runs::signed_copy(book.name, archive)?;
    let metered = Metered {
        left: copy.len().saturating_mul(MOST_READINGS),
        bytes: Cursor::new(copy),
    };
    let mut xlsx = Xlsx::new(metered).map_err(|_| damaged(book.name))?;
    let mut sheets = Vec::new();
    for about in xlsx.sheets_metadata().to_vec() {
        if about.typ == SheetType::WorkSheet {
            let grid = grid(book, &mut xlsx, &about.name)?;
            sheets.push(book.sheet(&about.name, about.visible != SheetVisible::Visible, &grid)?);
        }
    }
    Ok(sheets)
}

/// Cell by cell, since calamine's own grid takes room for every empty cell between two that are far apart.
fn grid(book: &mut Workbook, xlsx: &mut Xlsx<Metered>, sheet: &str) -> Result<Grid, Box<Problem>> {
    let name = book.name;
    let failed = |_: XlsxError| damaged(name);
    let merged = xlsx.merge_cells_by_sheet_name(sheet).map_err(failed)?;
    let (mut style_ids, mut grid) = (FxHashMap::default(), Grid::new());
    let mut styled = xlsx.worksheet_cells_reader(sheet).map_err(failed)?;
    while let Some((row, column, id)) = styled.next_style_id().map_err(failed)? {
        style_ids.insert((row, column), id);
    }
    drop(styled);
    let mut cells = xlsx.worksheet_cells_reader(sheet).map_err(failed)?;
    while let Some(cell) = cells.next_cell_with_formula().map_err(failed)? {
        let style = style_ids
            .get(&cell.pos)
            .and_then(|&id| cells.styles().get(id));
        let shown = match (Data::from(cell.value), cell.formula) {
            (Data::Empty, Some(formula)) => Shown {
                text: format!("={formula}"),
                is_emphasised: false,
                doubt: Some(Doubt::NoValue),
            },
            (data, _) => shown(&data, style),
        };
        book.put(&mut grid, cell.pos, shown)?;
    }
    for area in merged {
        book.merge_down(&mut grid, area.start, area.end.0)?;
    }
    Ok(grid)
}

fn shown(data: &Data, style: Option<&Style>) -> Shown {
    let format = style.and_then(|style| style.number_format.as_ref());
    let format = format.map_or("", |format| &format.format_code);
    let font = style.and_then(|style| style.font.as_ref());
    let number = |number: f64| match formatted(number, format) {
        Some(text) => (text, None),
        None => (rounded(number).to_string(), Some(Doubt::NumberFormat)),
    };
    let day = |text: Option<String>| (text.unwrap_or_else(|| data.to_string()), Some(Doubt::Date));
    let (text, doubt) = match data {
        Data::Float(value) => number(*value),
        Data::Int(value) => number(*value as f64),
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if moment.is_duration() || moment.as_f64() < 1.0 => {
                let hours = moment.as_f64().trunc() * 24.0 + f64::from(hour);
                (format!("{hours}:{minute:02}"), None)
            }
            (year, month, number, ..) => day(date(year, month, number)),
        },
        Data::DateTimeIso(text) => day(iso_date(text)),
        Data::Error(_) => (data.to_string(), Some(Doubt::NoValue)),
        _ => (data.to_string(), None),
    };
    let look = font.and_then(|font| xlsx_runs::look_of_font(font.name.as_deref()?));
    Shown {
        text: xlsx_runs::marked(&text, look.unwrap_or(Look::Plain)),
        is_emphasised: font.is_some_and(|font| font.is_bold() || font.is_italic()),
        doubt,
    }
}

/// Bytes of which only so many can be read in all.
struct Metered {
    bytes: Cursor<Vec<u8>>,
    left: usize,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.left = self
            .left
            .checked_sub(read)
            .ok_or(io::ErrorKind::InvalidData)?;
        Ok(read)
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

//! The sheets of an .ods, from its XML. calamine sees no formatting in one, and unpacks repeated cells before they can be counted.

use quick_xml::Reader;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use super::archive::{Archive, attribute, events};
use super::ods_styles::{Style, Styles};
use super::shown::{Doubt, Shown, iso_date, rounded};
use super::{Grid, Sheet, Workbook, damaged};
use crate::base::Problem;

pub const CONTENT: &str = "content.xml";
const STYLES: &str = "styles.xml";
const CELL_FAMILY: &str = "table-cell";

pub fn read(book: &mut Workbook, archive: &mut Archive) -> Result<Vec<Sheet>, Box<Problem>> {
    let (name, mut styles) = (book.name, Styles::default());
    if archive.has(STYLES) {
        styles
            .read(&archive.text(STYLES)?)
            .ok_or_else(|| damaged(name))?;
    }
    let xml = archive.text(CONTENT)?;
    styles.read(&xml).ok_or_else(|| damaged(name))?;
    let mut content = Content {
        reader: events(&xml),
        styles,
        name,
    };
    let mut sheets = Vec::new();
    loop {
        match content.reader.read_event().map_err(|_| damaged(name))? {
            Event::Eof => return Ok(sheets),
            Event::Start(tag) if tag.name().into_inner() == "table:table" => {
                let style = content.styles.named("table", &tag, "table:style-name");
                let heading = attribute(&tag, "table:name").unwrap_or_default();
                let grid = content.grid(book)?;
                sheets.push(book.sheet(&heading, style.unwrap_or_default().is_hidden, &grid)?);
            }
            _ => {}
        }
    }
}

struct Content<'a> {
    reader: Reader<&'a [u8]>,
    styles: Styles,
    name: &'a str,
}

/// A filled cell, which may stand for several side by side.
struct RowCell {
    columns: std::ops::Range<u32>,
    /// How many rows it is merged over.
    height: u32,
    shown: Shown,
}

/// The styles of cells that name none, each with the column before which it ends.
type ColumnStyles = Vec<(u32, Option<Style>)>;

impl<'a> Content<'a> {
    /// Inside an element, where the file must not end.
    fn next(&mut self) -> Result<Event<'a>, Box<Problem>> {
        let event = self.reader.read_event().ok();
        event
            .filter(|event| !matches!(event, Event::Eof))
            .ok_or_else(|| damaged(self.name))
    }

    fn skip(&mut self, tag: &BytesStart) -> Result<(), Box<Problem>> {
        self.reader
            .read_to_end(tag.name())
            .map(drop)
            .map_err(|_| damaged(self.name))
    }

    fn default_style(&self, tag: &BytesStart) -> Option<Style> {
        self.styles
            .named(CELL_FAMILY, tag, "table:default-cell-style-name")
    }

    fn grid(&mut self, book: &mut Workbook) -> Result<Grid, Box<Problem>> {
        let (mut grid, mut columns, mut merged) = (Grid::new(), ColumnStyles::new(), Vec::new());
        let mut top = 0u32;
        loop {
            let tag = match self.next()? {
                Event::End(tag) if tag.name().into_inner() == "table:table" => break,
                Event::Start(tag) => tag,
                _ => continue,
            };
            match tag.name().into_inner() {
                "table:table-column" => {
                    let start = columns.last().map_or(0, |(end, _)| *end);
                    let end = start.saturating_add(count(&tag, "table:number-columns-repeated"));
                    columns.push((end, self.default_style(&tag)));
                }
                "table:table-row" => {
                    let repeats = count(&tag, "table:number-rows-repeated");
                    for cell in self.row(self.default_style(&tag), &columns)? {
                        for row in (0..repeats).map(|more| top.saturating_add(more)) {
                            for column in cell.columns.clone() {
                                book.put(&mut grid, (row, column), cell.shown.clone())?;
                                merged.extend((cell.height > 1).then_some((
                                    row,
                                    column,
                                    cell.height,
                                )));
                            }
                        }
                    }
                    top = top.saturating_add(repeats);
                }
                "table:shapes" | "table:table" => self.skip(&tag)?,
                _ => {}
            }
        }
        for (row, column, height) in merged {
            book.merge_down(&mut grid, (row, column), row.saturating_add(height - 1))?;
        }
        Ok(grid)
    }

    fn row(
        &mut self,
        of_row: Option<Style>,
        columns: &ColumnStyles,
    ) -> Result<Vec<RowCell>, Box<Problem>> {
        let (mut cells, mut left) = (Vec::new(), 0u32);
        loop {
            let tag = match self.next()? {
                Event::End(_) => return Ok(cells),
                Event::Start(tag) => tag,
                _ => continue,
            };
            let right = left.checked_add(count(&tag, "table:number-columns-repeated"));
            let right = right.ok_or_else(|| damaged(self.name))?;
            match tag.name().into_inner() {
                "table:table-cell" => {
                    let column = columns.get(columns.partition_point(|(end, _)| *end <= left));
                    let own = self.styles.named(CELL_FAMILY, &tag, "table:style-name");
                    let style = own.or(of_row).or(column.and_then(|(_, style)| *style));
                    let shown = self.cell(&tag, style.unwrap_or_default())?;
                    cells.extend((!shown.is_blank()).then(|| RowCell {
                        columns: left..right,
                        height: count(&tag, "table:number-rows-spanned"),
                        shown,
                    }));
                }
                // A covered cell, which a merged one hides.
                _ => self.skip(&tag)?,
            }
            left = right;
        }
    }

    fn cell(&mut self, tag: &BytesStart, style: Style) -> Result<Shown, Box<Problem>> {
        let runs = self.runs(style)?;
        let written: String = runs.iter().map(|(_, text)| &**text).collect();
        let value = attribute(tag, "office:value").and_then(|value| value.parse::<f64>().ok());
        let sort = attribute(tag, "office:value-type");
        let (text, doubt) = match (sort.as_deref(), value) {
            _ if attribute(tag, "calcext:value-type").as_deref() == Some("error") => {
                (None, Some(Doubt::NoValue))
            }
            (Some("percentage"), Some(value)) => {
                (Some(format!("{}%", rounded(value * 100.0))), None)
            }
            (Some("float"), Some(value)) if adds_meaning(written.trim(), value) => (None, None),
            (Some("float" | "currency"), Some(value)) => (Some(rounded(value).to_string()), None),
            (Some("boolean"), _) => (attribute(tag, "office:boolean-value"), None),
            (Some("date"), _) => (
                attribute(tag, "office:date-value").and_then(|text| iso_date(&text)),
                Some(Doubt::Date),
            ),
            (None, _) if runs.is_empty() => {
                let formula = attribute(tag, "table:formula")
                    .map(|text| text.trim_start_matches("of:").to_owned());
                (formula, Some(Doubt::NoValue))
            }
            _ if runs.is_empty() => (attribute(tag, "office:string-value"), None),
            _ => (None, None),
        };
        let runs = text.map_or(runs, |text| vec![(style, text)]);
        Ok(Shown {
            text: runs
                .iter()
                .map(|(style, text)| style.look().mark(text))
                .collect(),
            is_emphasised: runs
                .iter()
                .all(|(style, text)| style.is_emphasised() || text.trim().is_empty()),
            doubt,
        })
    }

    /// A cell's text, in pieces of one style each. Comments and drawings are no part of it.
    fn runs(&mut self, of_cell: Style) -> Result<Vec<(Style, String)>, Box<Problem>> {
        let (mut runs, mut open) = (Vec::<(Style, String)>::new(), Vec::new());
        loop {
            let style = open.last().copied().unwrap_or(of_cell);
            let text = match self.next()? {
                Event::Start(tag) if !tag.name().into_inner().starts_with("text:") => {
                    self.skip(&tag)?;
                    continue;
                }
                Event::Start(tag) => {
                    let own = self.styles.named("text", &tag, "text:style-name");
                    open.push(own.unwrap_or_default().inside(style));
                    match tag.name().into_inner() {
                        "text:p" | "text:h" | "text:line-break" if !runs.is_empty() => "\n".into(),
                        "text:s" | "text:tab" => " ".into(),
                        _ => continue,
                    }
                }
                Event::End(_) => match open.pop() {
                    Some(_) => continue,
                    None => return Ok(runs),
                },
                _ if open.is_empty() => continue,
                Event::Text(text) => text.xml10_content().into_owned(),
                Event::CData(text) => text.xml10_content().into_owned(),
                Event::GeneralRef(name) => {
                    let letter = name.resolve_char_ref().ok().flatten().map(String::from);
                    let text = letter.or_else(|| resolve_xml_entity(&name).map(String::from));
                    text.ok_or_else(|| damaged(self.name))?
                }
                _ => continue,
            };
            match runs.last_mut() {
                Some((last, run))
                    if (last.look(), last.is_emphasised())
                        == (style.look(), style.is_emphasised()) =>
                {
                    *run += &text
                }
                _ => runs.push((style, text)),
            }
        }
    }
}

fn count(tag: &BytesStart, name: &str) -> u32 {
    let count = attribute(tag, name).and_then(|count| count.parse::<u64>().ok());
    count.map_or(1, |count| count.clamp(1, u32::MAX.into()) as u32)
}

/// Whether a number's format shows more than its value, as in `2d6`, `4+`, `1/2` and `00`.
fn adds_meaning(shown: &str, value: f64) -> bool {
    let is_padded = shown.bytes().all(|digit| digit.is_ascii_digit()) && shown.parse() == Ok(value);
    let is_sign = |letter: char| letter.is_alphabetic() || "+-/%".contains(letter);
    let has_signs = shown.trim_start_matches('-').contains(is_sign)
        && !shown.contains("E+")
        && !shown.contains("E-");
    is_padded || (has_signs && shown.contains(|digit: char| digit.is_ascii_digit()))
}

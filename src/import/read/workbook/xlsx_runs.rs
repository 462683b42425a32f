//! Formatting of part of an .xlsx cell. calamine joins a cell's runs of text and forgets their looks, so it is handed a copy
//! of the workbook in which each run starts with a sign for its look.

use std::io::{Cursor, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesText, Event};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::archive::{Archive, attribute, events};
use super::damaged;
use super::shown::Look;
use crate::base::Problem;

/// Unicode keeps these for a program's own use. A run with no look of its own has that of its cell.
const SIGNS: [(char, Option<Look>); 5] = [
    ('\u{fdd0}', None),
    ('\u{fdd1}', Some(Look::Plain)),
    ('\u{fdd2}', Some(Look::Raised)),
    ('\u{fdd3}', Some(Look::Lowered)),
    ('\u{fdd4}', Some(Look::StruckOut)),
];
/// Well above what Excel allows. calamine keeps a copy of its font's name and its number format in each cell format.
const MOST_FORMATS: usize = 200_000;
const LONGEST_FORMAT: usize = 1000;

/// The archive's XML, not compressed.
pub fn signed_copy(name: &str, archive: &mut Archive) -> Result<Vec<u8>, Box<Problem>> {
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for part in archive.parts() {
        let path = part.to_lowercase();
        // Add-ins keep XML of their own in a workbook, and a Mac adds files to a zip.
        let is_foreign = path.starts_with("customxml") || path.starts_with("__macosx");
        if !is_foreign && (path.ends_with(".xml") || path.ends_with(".rels")) {
            let xml = signed(&archive.text(&part)?).ok_or_else(|| damaged(name))?;
            copy.start_file(&part, options).map_err(|_| damaged(name))?;
            copy.write_all(&xml).map_err(|_| damaged(name))?;
        }
    }
    Ok(copy.finish().map_err(|_| damaged(name))?.into_inner())
}

fn signed(xml: &str) -> Option<Vec<u8>> {
    let (mut reader, mut writer) = (events(xml), Writer::new(Vec::new()));
    let (mut look, mut is_in_run, mut formats) = (None, false, 0);
    loop {
        let mut event = reader.read_event().ok()?;
        match &mut event {
            Event::Eof => return Some(writer.into_inner()),
            // It may name another encoding than the copy's.
            Event::Decl(_) => continue,
            Event::End(tag) if tag.local_name().as_ref() == "r" => is_in_run = false,
            // Nor does it keep whether a cell's font is raised, so the font takes a sign for its name.
            Event::End(tag) if tag.local_name().as_ref() == "font" => {
                let name = writer.create_element("name");
                name.with_attribute(("val", &*sign(look)?))
                    .write_empty()
                    .ok()?;
            }
            Event::Start(tag) => match tag.local_name().into_inner() {
                "r" => (is_in_run, look) = (true, None),
                "rPr" => look = Some(Look::Plain),
                "strike" if !matches!(attribute(tag, "val").as_deref(), Some("0" | "false")) => {
                    look = Some(Look::StruckOut)
                }
                "vertAlign" if look != Some(Look::StruckOut) => {
                    look = Some(match attribute(tag, "val").as_deref() {
                        Some("superscript") => Look::Raised,
                        Some("subscript") => Look::Lowered,
                        _ => Look::Plain,
                    })
                }
                "t" if is_in_run => {
                    writer
                        .create_element("t")
                        .write_text_content(BytesText::new(&sign(look)?))
                        .ok()?;
                }
                // A shared formula would be worked out again for each cell of its range, and only values are wanted.
                "f" => _ = tag.clear_attributes(),
                "xf" | "font" | "fill" | "border" if formats == MOST_FORMATS => return None,
                "xf" | "font" | "fill" | "border" => (formats, look) = (formats + 1, None),
                "name" | "numFmt" if tag.len() > LONGEST_FORMAT => return None,
                _ => {}
            },
            _ => {}
        }
        writer.write_event(event).ok()?;
    }
}

fn sign(look: Option<Look>) -> Option<String> {
    Some(SIGNS.iter().find(|(_, own)| *own == look)?.0.to_string())
}

/// By the name that it has in the copy.
pub fn look_of_font(name: &str) -> Option<Look> {
    SIGNS.iter().find(|(sign, _)| name.starts_with(*sign))?.1
}

/// The text of a cell of the copy, with markup in place of its signs.
pub fn marked(mut text: &str, of_cell: Look) -> String {
    let sign = |(at, letter)| Some((at, *SIGNS.iter().find(|(sign, _)| *sign == letter)?));
    let (mut marked, mut look) = (String::new(), of_cell);
    while let Some((at, (letter, next))) = text.char_indices().find_map(sign) {
        marked += &look.mark(&text[..at]);
        (text, look) = (&text[at + letter.len_utf8()..], next.unwrap_or(of_cell));
    }
    marked + look.mark(text).as_str()
}

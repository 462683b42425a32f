//! The XML parts of a workbook's zip archive, unpacked only as far as the limit.

use std::io::{Cursor, Read};

use quick_xml::events::BytesStart;
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::damaged;
use crate::base::limits::WORKBOOK_BYTES;
use crate::base::{Code, Problem};

pub struct Archive<'a> {
    name: &'a str,
    zip: ZipArchive<Cursor<&'a [u8]>>,
    unpacked: usize,
}

impl<'a> Archive<'a> {
    pub fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self, Box<Problem>> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged(name))?;
        Ok(Self {
            name,
            zip,
            unpacked: 0,
        })
    }

    pub fn has(&self, part: &str) -> bool {
        self.zip.index_for_name(part).is_some()
    }

    pub fn parts(&self) -> Vec<String> {
        self.zip.file_names().flatten().map(String::from).collect()
    }

    /// The sizes that an archive states can be false, so the bytes are counted as they come.
    pub fn text(&mut self, part: &str) -> Result<String, Box<Problem>> {
        let (name, mut bytes) = (self.name, Vec::new());
        let file = self.zip.by_name(part).map_err(|_| damaged(name))?;
        let room = (WORKBOOK_BYTES + 1).saturating_sub(self.unpacked);
        let read = file.take(room as u64).read_to_end(&mut bytes);
        self.unpacked += read.map_err(|_| damaged(name))?;
        if self.unpacked > WORKBOOK_BYTES {
            let message = format!(
                "{name} unpacks to more than the limit of {} MiB",
                WORKBOOK_BYTES >> 20
            );
            let help =
                "Copy the sheets that you want into a workbook of their own, or save them as CSV.";
            return Err(Box::new(Problem::error(Code::Limit, message).help(help)));
        }
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(text.into_owned()),
            _ => Err(damaged(name)),
        }
    }
}

/// A reader that gives `<a/>` as a start and an end.
pub fn events(xml: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    reader
}

/// The value of an attribute, by its name with the usual prefix.
pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.try_get_attribute(name).ok()??;
    Some(
        found
            .normalized_value(XmlVersion::Implicit1_0)
            .ok()?
            .into_owned(),
    )
}

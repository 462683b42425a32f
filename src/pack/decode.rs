//! From the bytes of a file to its text, however it was saved.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::base::{Code, Problem, limits};

/// The text of a file in UTF-8, UTF-16 or Windows-1252, with `\n` for every line end. `name` is for messages.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Box<Problem>> {
    decode_as(name, bytes, encoding_of(bytes))
}

/// Decodes a stream line by line, so that each line can be answered before the next has been written.
#[derive(Clone, Copy)]
pub struct LineDecoder(&'static Encoding);

impl LineDecoder {
    /// Only the first two bytes count, since how many more have arrived is a matter of timing.
    pub fn for_start(start: &[u8]) -> Self {
        Self(encoding_of(start.get(..2).unwrap_or_default()))
    }

    /// The bytes that end a line. Every letter takes a multiple of this many.
    pub fn line_end(self) -> &'static [u8] {
        match self.0 {
            encoding if encoding == UTF_16LE => b"\n\0",
            encoding if encoding == UTF_16BE => b"\0\n",
            _ => b"\n",
        }
    }

    pub fn decode(self, name: &str, line: &[u8]) -> Result<String, Box<Problem>> {
        match self.0 == UTF_8 {
            true => decode(name, line),
            false => decode_as(name, line, self.0),
        }
    }
}

fn decode_as(
    name: &str,
    bytes: &[u8],
    encoding: &'static Encoding,
) -> Result<String, Box<Problem>> {
    check_size(name, bytes.len() as u64)?;
    let refuse = |why: &str| {
        let problem = Problem::error(Code::NotText, format!("{name} {why}"));
        Box::new(problem.help("Save it as plain text, in UTF-8."))
    };
    if let Some(format) = other_format(bytes) {
        return Err(refuse(&format!("is {format}, not plain text")));
    }
    let text = match encoding.decode_with_bom_removal(bytes) {
        (text, false) => text,
        _ if encoding == UTF_8 => utf8_or_windows(bytes).into(),
        _ => return Err(refuse("is damaged, or is not a text file")),
    };
    // DOS programs end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if text.contains('\0') {
        return Err(refuse("is not a text file"));
    }
    Ok(match text.contains('\r') {
        true => text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n"),
        false => text.to_owned(),
    })
}

pub fn check_size(name: &str, size: u64) -> Result<(), Box<Problem>> {
    if size <= limits::FILE_BYTES as u64 {
        return Ok(());
    }
    let message = format!(
        "{name} is larger than the limit of {} MiB for a file",
        limits::FILE_BYTES >> 20
    );
    Err(Box::new(
        Problem::error(Code::Limit, message).help("Split it into several files."),
    ))
}

fn other_format(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 5] = [
        (b"PK\x03\x04", "a spreadsheet, a document or a zip archive"),
        (b"\xD0\xCF\x11\xE0", "a spreadsheet or a document"),
        (b"%PDF-", "a PDF"),
        (b"{\\rtf", "rich text"),
        (b"\x1F\x8B", "compressed"),
    ];
    let found = SIGNATURES
        .iter()
        .find(|(start, _)| bytes.starts_with(start));
    found.map(|(_, format)| *format)
}

/// Without a byte order mark, no crate detects UTF-16. It has a zero byte beside each space, digit and Latin letter.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    let sample = &bytes[..bytes.len().min(4096)];
    if !sample.contains(&0) {
        return UTF_8;
    }
    let zeros = |from| {
        sample
            .iter()
            .skip(from)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let mostly = |many: usize, few: usize| many > sample.len() / 16 && few <= many / 8;
    match (zeros(0), zeros(1)) {
        (even, odd) if mostly(odd, even) => UTF_16LE,
        (even, odd) if mostly(even, odd) => UTF_16BE,
        _ => UTF_8,
    }
}

/// Reads each line that is not UTF-8 as Windows-1252. A file that two editors have saved can hold both.
fn utf8_or_windows(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines
        .map(|line| match str::from_utf8(line) {
            Ok(line) => line.into(),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
        })
        .collect()
}

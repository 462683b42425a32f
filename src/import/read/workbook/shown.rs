//! A cell as its spreadsheet shows it, with its formatting as the markup that other files would have.

use crate::base::{Problem, Span};
use crate::import::left_out;

const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];
/// An end tag is only looked for so far ahead, so longer text is marked in pieces of this many bytes.
const LONGEST_MARKED: usize = 500;

#[derive(Clone, Default)]
pub struct Shown {
    pub text: String,
    pub is_emphasised: bool,
    pub doubt: Option<Doubt>,
}

/// Formatting that changes what text means.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    Raised,
    Lowered,
    StruckOut,
}

/// Why a cell's text may not be what its writer meant.
#[derive(Clone, Copy)]
pub enum Doubt {
    /// A formula that failed, or was never worked out.
    NoValue,
    Date,
    NumberFormat,
}

impl Shown {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

impl Look {
    pub fn mark(self, mut text: &str) -> String {
        let tag = match self {
            Self::Raised => "sup",
            Self::Lowered => "sub",
            Self::StruckOut => "s",
            Self::Plain => return text.into(),
        };
        let mut marked = String::new();
        while !text.is_empty() {
            let (piece, rest) = text.split_at(text.floor_char_boundary(LONGEST_MARKED));
            // Spaces stay outside, where they still keep words apart.
            let (start, inside) = (piece.len() - piece.trim_start().len(), piece.trim());
            marked += &piece[..start];
            if !inside.is_empty() {
                marked += &format!("<{tag}>{inside}</{tag}>{}", &piece[start + inside.len()..]);
            }
            text = rest;
        }
        marked
    }
}

impl Doubt {
    pub fn warning(self, span: Span) -> Problem {
        let (message, help) = match self {
            Self::NoValue => (
                "a formula has no value",
                "Open the workbook, mend the formula if it fails, and save it again.",
            ),
            Self::Date => (
                "a cell holds a date",
                "Spreadsheets turn `1-3` and `1/2` into dates. If that is what happened, format the column as text and type it again.",
            ),
            Self::NumberFormat => (
                "a number is read without the format that the sheet shows it in",
                "If the format is part of what it means, format the cell as text and type what it should show.",
            ),
        };
        left_out(message, span, help)
    }
}

/// With the month as a word, since `2024-01-03` would be read as a sum in a field of dice.
pub fn date(year: u16, month: u8, day: u8) -> Option<String> {
    let month = MONTHS.get(usize::from(month).checked_sub(1)?)?;
    Some(format!("{day} {month} {year}"))
}

pub fn iso_date(text: &str) -> Option<String> {
    date(
        text.get(..4)?.parse().ok()?,
        text.get(5..7)?.parse().ok()?,
        text.get(8..10)?.parse().ok()?,
    )
}

/// Spreadsheets show 15 digits, which hides the error in a sum such as 0.1 + 0.2.
pub fn rounded(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

//! From text to a spanned AST. Broken text gives what was understood, and problems.

pub mod ast;

use crate::diag::{FileId, Problem};
use crate::dice::Dice;

pub fn parse_file(file: FileId, text: &str, problems: &mut Vec<Problem>) -> Vec<ast::Item> {
    todo!()
}

/// A program from the command line or the REPL.
pub fn parse_program(file: FileId, text: &str, problems: &mut Vec<Problem>) -> ast::Program {
    todo!()
}

/// One expression, such as the value of `--set`.
pub fn parse_expression(
    file: FileId,
    text: &str,
    problems: &mut Vec<Problem>,
) -> Option<ast::Expr> {
    todo!()
}

/// Dice made of literals alone, as in data and Rhai: `1D10 + 2`, `3`. The problem has no place yet.
pub fn parse_dice(text: &str) -> Result<Dice, Box<Problem>> {
    todo!()
}

/// Whether more lines could complete the text: an open bracket, or a last operator.
pub fn is_unfinished(text: &str) -> bool {
    todo!()
}

/// What a stretch of text is, for colouring it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    Keyword,
    Number,
    Dice,
    Text,
    Comment,
    /// A `Capitalised` name.
    Thing,
}

/// The stretches worth colouring, in order. Takes any text.
pub fn highlight(text: &str) -> Vec<(std::ops::Range<usize>, TokenClass)> {
    todo!()
}

/// A text literal that reads back as `text`.
pub fn quote(text: &str) -> String {
    todo!()
}

/// Whether the word can be no name but a field's: a reserved word, or one shaped like dice.
pub fn is_reserved(word: &str) -> bool {
    todo!()
}

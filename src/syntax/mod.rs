//! From text to a spanned AST. Broken text gives what was understood, and problems.

mod abridge;
pub mod ast;
mod brackets;
mod build;
mod explain;
mod grammar;
mod literal_dice;
mod mend;
mod rated_name;
mod recover;
mod split;
mod tokens;
mod words;

pub use brackets::{OpenCall, open_brackets, open_calls};
pub use build::takes_no_step;
pub use literal_dice::{parse_dice, parse_dice_with_warning};
pub use mend::{CURSOR_MARKER, is_made_up};
pub use rated_name::{RatedName, RatingBrackets};
pub use split::{BracketDepth, split_outside_brackets};
pub use tokens::{TokenClass, classify, highlight};
pub use words::{is_reserved, plain_word, quote, spelled, spelled_thing};

use crate::base::{FileId, Problem, has_errors};
use brackets::Brackets;
use grammar::{Rule, with_stack};

pub fn parse_file(file: FileId, text: &str, problems: &mut Vec<Problem>) -> Vec<ast::Item> {
    recover::parse(Rule::file, file, text, problems).items
}

/// As `parse_file`, but quicker, for a shipped pack's file. It leaves out the examples that stand on lines of their own.
pub fn parse_without_examples(
    file: FileId,
    text: &str,
    problems: &mut Vec<Problem>,
) -> Vec<ast::Item> {
    let (abridged, mut program) = (abridge::Abridged::of(text), ast::Program::default());
    let is_sound = with_stack(text, || {
        let (whole, None) = grammar::read(Rule::file, &abridged.text) else {
            return false;
        };
        let mut builder = build::Builder::new(file, text, 0, problems).abridged(&abridged);
        for part in whole {
            builder.add(part, &mut program);
        }
        true
    });
    match is_sound {
        true => program.items,
        false => parse_file(file, text, problems),
    }
}

/// A program from the command line or the REPL.
pub fn parse_program(file: FileId, text: &str, problems: &mut Vec<Problem>) -> ast::Program {
    recover::parse(Rule::program, file, text, problems)
}

/// All that can be made of a file that may be half typed, for an analysis. The cursor, in bytes, gets a marker.
pub fn mend_file(file: FileId, text: &str, cursor: Option<usize>) -> Vec<ast::Item> {
    mend::parse(Rule::file, file, text, cursor).items
}

/// As `mend_file`, for a program.
pub fn mend_program(file: FileId, text: &str, cursor: Option<usize>) -> ast::Program {
    mend::parse(Rule::program, file, text, cursor)
}

/// One expression, such as the value of `--set`.
pub fn parse_expression(
    file: FileId,
    text: &str,
    problems: &mut Vec<Problem>,
) -> Option<ast::Expr> {
    let known = problems.len();
    let mut program = recover::parse(Rule::lone_value, file, text, problems);
    match program.statements.pop()?.kind {
        ast::StmtKind::Expr(value) if !has_errors(&problems[known..]) => Some(value),
        _ => None,
    }
}

/// Whether more lines could complete the text: an open bracket, a last operator, a description.
pub fn is_unfinished(text: &str) -> bool {
    let text = format!("{text}\n");
    with_stack(&text, || {
        let tokens = tokens::scan(&text);
        let brackets = Brackets::of(&tokens);
        match grammar::read(Rule::program, &text).1 {
            // The text ended where the grammar still needed something.
            Some(stuck) if stuck.at == text.len() => true,
            // Wait for the end of a broken block, so that its remaining lines are not read as a new program.
            Some(_) => brackets.ends_inside_braces(),
            None => {
                let last_line = text.trim_end().lines().next_back();
                last_line.is_some_and(|line| line.trim_start().starts_with("##"))
            }
        }
    })
}

#[cfg(test)]
mod tests;

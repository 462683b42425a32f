//! Says what is wrong where the grammar got stuck, in a homebrewer's words.

mod any_dice;
mod detached_suffix;
mod dice;
mod dice_readings;
mod expected;
mod habits;
mod keywords;
mod unclosed;

use std::ops::Range;

pub use dice::{dice_counting, dice_spelling};
pub use dice_readings::{WrittenSuffix, other_reading};
pub use expected::expectation;
pub use keywords::{meant_declaration, reserved_name};

use super::brackets::{Brackets, is_closer};
use super::grammar::{Rule, Stuck};
use super::tokens::{Token, scan};
use crate::base::wording::clipped;
use crate::base::{Code, FileId, Problem, Span, limits};

/// A place where the grammar got stuck, and the tokens around it.
pub struct Mistake<'a> {
    stuck: &'a Stuck,
    text: &'a str,
    tokens: &'a [Token<'a>],
    brackets: &'a Brackets<'a>,
    /// The token that the grammar could not take, or one past the last.
    at: usize,
    file: FileId,
    /// Where `text` starts in its file.
    offset: usize,
}

impl<'a> Mistake<'a> {
    pub fn new(
        stuck: &'a Stuck,
        text: &'a str,
        tokens: &'a [Token<'a>],
        brackets: &'a Brackets<'a>,
        file: FileId,
        offset: usize,
    ) -> Self {
        Self {
            stuck,
            text,
            tokens,
            brackets,
            at: tokens.partition_point(|token| token.end() <= stuck.at),
            file,
            offset,
        }
    }

    /// The most specific explanation that applies.
    pub fn explain(&self) -> Problem {
        self.too_deep()
            .or_else(|| self.unclosed_text())
            .or_else(|| self.inside_text())
            .or_else(|| self.any_dice_habit())
            .or_else(|| self.misspelt_declaration())
            .or_else(|| self.detached_suffix())
            .or_else(|| self.foreign_symbol())
            .or_else(|| self.unclosed_bracket())
            .or_else(|| self.reserved_word())
            .or_else(|| self.misplaced_word())
            .or_else(|| self.misspelt_keyword())
            .or_else(|| self.misplaced_symbol())
            .unwrap_or_else(|| self.unexpected())
    }

    /// The statement, row or handler that holds the mistake, if it can be blanked without breaking those around it.
    pub fn lone_part(&self) -> Option<Range<usize>> {
        let tokens = self.tokens;
        let is_guess = self.found()?.starts_line() && !self.starts_something();
        let first = tokens[..=self.at].iter().rposition(Token::starts_line)?;
        let opener = self.brackets.around(first)?;
        let starts_part = |&at: &usize| {
            tokens[at].starts_line()
                && self.brackets.around(at) == Some(opener)
                && !tokens[at - 1].is_operator()
                && !matches!(tokens[at].text, "." | "then" | "else" | "when" | "as" | "{")
        };
        let next = (self.at + 1..self.brackets.partner(opener)? + 1).find(starts_part)?;
        let stands_alone = tokens[opener].text == "{"
            && starts_part(&first)
            && !matches!(tokens[first].text, "|" | "/*" | "}")
            && self.brackets.unclosed_brace().is_none()
            && self.misspelt_declaration().is_none();
        (stands_alone && !is_guess).then(|| tokens[first].start..tokens[next - 1].end())
    }

    fn too_deep(&self) -> Option<Problem> {
        (self.stuck.missing == Rule::too_deep).then(|| {
            let message = format!(
                "the nesting here is too deep: the limit is {}",
                limits::NESTING
            );
            let at = self
                .text
                .floor_char_boundary(self.stuck.at.saturating_sub(1));
            Problem::error(Code::Limit, message)
                .at(self.span(at..self.stuck.at), "one level too many")
                .help(self.expected().1)
        })
    }

    /// A text is one token, so a mistake between its braces is judged by the tokens in there.
    fn inside_text(&self) -> Option<Problem> {
        let text = self
            .found()
            .filter(|found| found.rule == Rule::loose_text)?;
        let before = self.text.get(text.start..self.stuck.at)?;
        let start = text.start + before.rfind('{')?;
        let inner = &self.text[start..text.end()];
        let stuck = Stuck {
            at: self.stuck.at - start,
            ..self.stuck.clone()
        };
        let tokens = scan(inner);
        let brackets = Brackets::of(&tokens);
        let mistake = Mistake::new(
            &stuck,
            inner,
            &tokens,
            &brackets,
            self.file,
            self.offset + start,
        );
        let problem = mistake
            .foreign_symbol()
            .or_else(|| mistake.unclosed_bracket());
        Some(problem.unwrap_or_else(|| mistake.unexpected()))
    }

    fn unexpected(&self) -> Problem {
        let (wanted, help) = self.expected();
        let on_this_line = |found: &&Token| !found.starts_line() || self.starts_something();
        let problem = match (self.found().filter(on_this_line), self.back(1)) {
            (Some(found), _) => {
                let message = format!("expected {wanted}, but found {}", described(found));
                self.error(found, message)
            }
            (None, Some(last)) => {
                let message = format!("expected {wanted} after {}", described(last));
                self.error(last, message)
            }
            (None, None) => Problem::error(Code::Syntax, format!("expected {wanted}"))
                .at(self.span(0..self.text.len()), ""),
        };
        problem.help(help)
    }

    /// Whether something new should start here, so that the line before is not to blame.
    fn starts_something(&self) -> bool {
        use Rule::*;
        self.at == 0
            || matches!(
                self.stuck.missing,
                no_declaration
                    | no_statement
                    | no_handler
                    | no_key
                    | no_field
                    | no_column
                    | no_member
                    | no_parameter
                    | no_map_entry
                    | no_end_after_given
            )
    }

    fn expected(&self) -> (&'static str, &'static str) {
        let line = self.tokens[self.at..]
            .iter()
            .take_while(|token| !token.starts_line());
        // Only the word after its condition tells the two sorts of `if` apart.
        let lacks_then = self.stuck.missing == Rule::no_brace
            && self.is_block_of(Rule::if_statement)
            && self.back(1).is_some_and(|last| last.text != "else")
            && line
                .take_while(|token| token.text != "{")
                .any(|token| token.text == "else");
        let missing = if lacks_then {
            Rule::no_then
        } else {
            self.stuck.missing
        };
        expectation(missing).unwrap_or_default()
    }

    fn found(&self) -> Option<&'a Token<'a>> {
        self.tokens.get(self.at)
    }

    fn back(&self, steps: usize) -> Option<&'a Token<'a>> {
        self.tokens.get(self.at.checked_sub(steps)?)
    }

    fn text_ahead(&self, steps: usize) -> &'a str {
        self.tokens
            .get(self.at + steps)
            .map_or("", |token| token.text)
    }

    /// Whether the line or the brackets end before what is missing.
    fn is_cut_short(&self) -> bool {
        self.found()
            .is_none_or(|found| found.starts_line() || is_closer(found.text))
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(
            self.file,
            self.offset + range.start..self.offset + range.end,
        )
    }

    fn error(&self, token: &Token, message: impl Into<String>) -> Problem {
        Problem::error(Code::Syntax, message).at(self.span(token.range()), "")
    }
}

fn described(token: &Token) -> String {
    match token.text.chars().next() {
        Some(odd) if token.rule == Rule::symbol && !odd.is_ascii_graphic() => {
            let code = format!("U+{:04X}", odd as u32);
            if odd.is_control() {
                format!("the control character {code}")
            } else {
                format!("`{odd}` ({code})")
            }
        }
        _ => format!("`{}`", shortened(token.text)),
    }
}

/// Users' text, cut to a length that suits a message.
pub fn shortened(text: &str) -> String {
    clipped(text, 40)
}

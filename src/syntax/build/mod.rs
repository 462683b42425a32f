//! From pest's pairs to the AST. Only pairs without a syntax error come here, so each has the shape that the grammar
//! gives it.

mod dice;
mod items;
mod literals;
mod operators;
mod statements;
mod tables;
mod values;

use std::ops::Range;

pub use items::takes_no_step;

use super::abridge::Abridged;
use super::ast::{Name, Program, Stmt, StmtKind};
use super::grammar::{Pair, Pairs, Rule};
use super::mend::without_insertions;
use super::words::{is_line_end, is_reserved, is_space, plain_word};
use crate::base::{Code, FileId, Problem, Span};

pub struct Builder<'a> {
    file: FileId,
    /// The whole source, of which the pairs cover a piece that starts at `offset`.
    text: &'a str,
    offset: usize,
    problems: &'a mut Vec<Problem>,
    /// How many operators the expressions around the present one have, which bounds the AST's depth.
    operators: usize,
    /// Likewise for `else if`.
    branches: usize,
    /// In a repaired piece, the stretches that the source does not have.
    inserted: Option<&'a [Range<usize>]>,
    abridged: Option<&'a Abridged>,
}

impl<'a> Builder<'a> {
    pub fn new(file: FileId, text: &'a str, offset: usize, problems: &'a mut Vec<Problem>) -> Self {
        Self {
            file,
            text,
            offset,
            problems,
            operators: 0,
            branches: 0,
            inserted: None,
            abridged: None,
        }
    }

    /// For pairs that were read from a repaired piece. A declaration with a mistake in it is then kept as it is.
    pub fn mended(self, inserted: &'a [Range<usize>]) -> Self {
        Self {
            inserted: Some(inserted),
            ..self
        }
    }

    /// For pairs that were read from an abridged copy of the source.
    pub fn abridged(self, copy: &'a Abridged) -> Self {
        Self {
            abridged: Some(copy),
            ..self
        }
    }

    /// Adds an outermost part of a file or a program.
    pub fn add(&mut self, part: Pair, program: &mut Program) {
        match part.as_rule() {
            Rule::item => program.items.extend(self.item(part)),
            Rule::given => program.given = Some(self.value(Parts::of(part).first())),
            Rule::wrapped => program.statements.push(Stmt {
                span: self.span(&part),
                kind: StmtKind::Expr(self.value(part)),
            }),
            _ => program.statements.push(self.statement(part)),
        }
    }

    fn span(&self, pair: &Pair) -> Span {
        let span = pair.as_span();
        let place = |at| match self.abridged {
            Some(copy) => copy.in_source(at),
            None => self.offset + without_insertions(at, self.inserted.unwrap_or_default()),
        };
        Span::new(self.file, place(span.start())..place(span.end()))
    }

    fn source(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// A bare or a quoted name.
    fn name(&mut self, pair: Pair) -> Name {
        let span = self.span(&pair);
        let text = match pair.as_rule() {
            Rule::quoted => self.quoted(pair),
            _ => plain_word(pair.as_str()),
        };
        Name { text, span }
    }

    /// `Large`, or `Size.Large`.
    fn qualified(&mut self, pair: Pair) -> (Option<Name>, Name) {
        let mut names = Parts::of(pair);
        let first = self.name(names.first());
        match names.next() {
            Some(second) => (Some(first), self.name(second)),
            None => (None, first),
        }
    }

    /// A name that is being declared, and so must be one that can be written as a value.
    fn new_name(&mut self, pair: Pair) -> Name {
        let is_bare = pair.as_rule() == Rule::word;
        let name = self.name(pair);
        if is_bare && is_reserved(&name.text) {
            self.report(super::explain::reserved_name(&name.text, name.span));
        } else if name.text.trim().is_empty() {
            let problem = Problem::error(Code::Syntax, "this name is empty");
            self.report(
                problem
                    .at(name.span, "")
                    .help("Write the name between the quotes."),
            );
        }
        name
    }

    /// The `##` lines right above something that starts its line. An empty `##` line separates paragraphs.
    fn description_lines(&self, of: Span) -> Vec<&str> {
        let mut above = self.text[..of.start as usize].trim_end_matches(is_space);
        let mut lines = Vec::new();
        while let Some(rest) = above
            .strip_suffix("\r\n")
            .or(above.strip_suffix(is_line_end))
        {
            above = rest.trim_end_matches(|letter| !is_line_end(letter));
            let line = rest[above.len()..].trim_matches(is_space);
            match line.strip_prefix("##") {
                // A row of hashes is a ruler.
                Some(words) if !words.starts_with('#') => lines.push(words.trim_matches(is_space)),
                _ if line.starts_with('#') => {}
                _ => break,
            }
        }
        lines.reverse();
        lines
    }

    /// Those lines, joined into one for each paragraph.
    fn description(&self, of: Span) -> String {
        let lines = self.description_lines(of);
        let paragraphs = lines
            .split(|line| line.is_empty())
            .filter(|lines| !lines.is_empty());
        let paragraphs: Vec<String> = paragraphs.map(|lines| lines.join(" ")).collect();
        paragraphs.join("\n")
    }
}

/// Collects with no room to spare. Most lists in a tree are short, and spare room would be most of its size.
fn compact<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut list = Vec::with_capacity(items.size_hint().0);
    list.extend(items);
    list
}

/// The children of a pair, taken in order.
struct Parts<'t>(std::iter::Peekable<Pairs<'t>>);

impl<'t> Parts<'t> {
    fn of(pair: Pair<'t>) -> Self {
        Self(pair.into_inner().peekable())
    }

    /// The next one, which the grammar demands.
    fn first(&mut self) -> Pair<'t> {
        self.0.next().expect("the grammar demands this part")
    }

    /// The next one, if it is one of these.
    fn optional(&mut self, rules: &[Rule]) -> Option<Pair<'t>> {
        self.0.next_if(|pair| rules.contains(&pair.as_rule()))
    }

    fn has(&mut self, rule: Rule) -> bool {
        self.optional(&[rule]).is_some()
    }
}

impl<'t> Iterator for Parts<'t> {
    type Item = Pair<'t>;

    fn next(&mut self) -> Option<Pair<'t>> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

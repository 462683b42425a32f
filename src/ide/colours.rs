//! What each stretch of a `.rules` file is, for an editor's colours: by its spelling, and for a name by its meaning.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::base::{FileId, Span};
use crate::check::{Meaning, Symbol, built_in_type_names};
use crate::engine::analysis::Analysis;
use crate::syntax::{self, TokenClass};

/// A text inside more holes than this gets one colour.
const DEEPEST_HOLE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Comment,
    Description,
    Keyword,
    Number,
    Dice,
    Text,
    /// A brace around a value in a text.
    Hole,
    /// A kind of rule, or a built-in type.
    Type,
    Record,
    Choice,
    Member,
    Rule,
    /// A constant, a setting or an entry.
    Constant,
    Callable,
    /// A field or a step.
    Part,
    Parameter,
    Variable,
}

impl Analysis<'_> {
    /// In order, and none overlaps another or passes the end of a line.
    pub(crate) fn colours(&self, file: FileId) -> Vec<(Range<usize>, Colour)> {
        let text = &self.sources.get(file).text;
        let noted = Span::new(file, 0..0)..Span::new(file, text.len() + 1..0);
        // A span may take in a prefix or brackets, so a name is known by where it ends.
        let end = |span: Span| {
            let name = self.sources.text(span).trim_end_matches([')', ' ']);
            (!name.is_empty()).then_some(span.start as usize + name.len())
        };
        let symbols = self.index.symbols.range(noted);
        let symbols = symbols.filter_map(|(span, symbol)| Some((end(*span)?, *symbol)));
        let mut painter = Painter {
            text,
            symbols: symbols.collect(),
            colours: Vec::new(),
        };
        painter.code(0..text.len(), 0);
        painter.colours
    }
}

struct Painter<'a> {
    text: &'a str,
    symbols: FxHashMap<usize, Symbol>,
    colours: Vec<(Range<usize>, Colour)>,
}

impl Painter<'_> {
    fn code(&mut self, whole: Range<usize>, depth: usize) {
        for (range, class) in syntax::classify(&self.text[whole.clone()]) {
            let range = whole.start + range.start..whole.start + range.end;
            match self.colour(range.clone(), class) {
                Some(Colour::Text) if depth < DEEPEST_HOLE => self.text(range, depth),
                Some(colour) => self.paint(range, colour),
                None => {}
            }
        }
    }

    fn colour(&self, range: Range<usize>, class: Option<TokenClass>) -> Option<Colour> {
        let (before, after) = (&self.text[..range.start], &self.text[range.end..]);
        let (symbol, token) = (self.symbols.get(&range.end), &self.text[range]);
        let is_word = token.chars().all(|it| it.is_alphanumeric() || it == '_');
        // The kind in `quality Tearing {` declares a rule as `table` declares a table.
        let is_declaring = || {
            let line = before.rsplit('\n').next().unwrap_or(before);
            matches!(line.trim(), "" | "replace" | "extend" | "remove") && after.starts_with(' ')
        };
        Some(match (class, symbol) {
            (Some(TokenClass::Comment), _) if token.starts_with("##") => Colour::Description,
            (Some(TokenClass::Comment), _) => Colour::Comment,
            (Some(TokenClass::Number), _) => Colour::Number,
            (Some(TokenClass::Dice), _) => Colour::Dice,
            (None, _) if !is_word => return None,
            (_, Some(Symbol::Declared(Meaning::Kind(_)))) if is_declaring() => Colour::Keyword,
            (_, Some(symbol)) => colour_of(*symbol),
            (Some(TokenClass::Keyword), _) => Colour::Keyword,
            (Some(TokenClass::Text), _) => Colour::Text,
            (Some(TokenClass::Thing), _) => Colour::Constant,
            (None, _) if after.starts_with('(') => Colour::Callable,
            (None, _) if before.ends_with('.') => Colour::Part,
            (None, _) if built_in_type_names().any(|name| name == token) => Colour::Type,
            (None, _) => return None,
        })
    }

    fn text(&mut self, whole: Range<usize>, depth: usize) {
        let mut start = whole.start;
        while let Some(open) = find_unescaped(&self.text[start..whole.end], |it| it == '{') {
            let inside = start + open + 1;
            let mut is_quoted = false;
            let is_close = |letter| {
                is_quoted ^= letter == '"';
                letter == '}' && !is_quoted
            };
            let Some(length) = find_unescaped(&self.text[inside..whole.end], is_close) else {
                break;
            };
            self.paint(start..inside - 1, Colour::Text);
            self.paint(inside - 1..inside, Colour::Hole);
            self.code(inside..inside + length, depth + 1);
            start = inside + length + 1;
            self.paint(start - 1..start, Colour::Hole);
        }
        self.paint(start..whole.end, Colour::Text);
    }

    fn paint(&mut self, range: Range<usize>, colour: Colour) {
        if !range.is_empty() {
            self.colours.push((range, colour));
        }
    }
}

/// The braces of `\u{e9}` belong to its escape.
fn find_unescaped(text: &str, mut is_it: impl FnMut(char) -> bool) -> Option<usize> {
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        if text[at..].starts_with("\\u{") {
            letters.find(|(_, letter)| *letter == '}');
        } else if letter == '\\' {
            letters.next();
        } else if is_it(letter) {
            return Some(at);
        }
    }
    None
}

fn colour_of(symbol: Symbol) -> Colour {
    match symbol {
        Symbol::Declared(Meaning::Choice(_)) => Colour::Choice,
        Symbol::Declared(Meaning::Record(_)) => Colour::Record,
        Symbol::Declared(Meaning::Member(..)) => Colour::Member,
        Symbol::Declared(Meaning::Rule(_)) => Colour::Rule,
        Symbol::Declared(Meaning::Constant(_)) | Symbol::View(_) => Colour::Constant,
        Symbol::Declared(Meaning::Kind(_)) => Colour::Type,
        Symbol::Declared(Meaning::Callable(_)) => Colour::Callable,
        Symbol::Declared(Meaning::Position(_)) | Symbol::Field(..) | Symbol::Step(..) => {
            Colour::Part
        }
        Symbol::Parameter(..) => Colour::Parameter,
        Symbol::Local(_) | Symbol::Input(_) => Colour::Variable,
    }
}

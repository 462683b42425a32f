//! Any text as a flat list of tokens: for colour, and for making sense of broken text.

use std::ops::Range;

use super::grammar::{Rule, matching, with_stack};
use super::words::{DECLARING, RESERVED, is_line_end};

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub rule: Rule,
    pub text: &'t str,
    pub start: usize,
    /// How many characters stand before it, where it is the first on its line.
    pub indent: Option<usize>,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn starts_line(&self) -> bool {
        self.indent.is_some()
    }

    /// A word that could be a name.
    pub fn is_name(&self) -> bool {
        self.rule == Rule::word && !RESERVED.contains(&self.text)
    }

    /// Whether a line that ends in it goes on.
    pub fn is_operator(&self) -> bool {
        match self.rule {
            Rule::symbol => !matches!(self.text, ")" | "]" | "}" | "{" | ";" | "|"),
            Rule::word => matches!(
                self.text,
                "and" | "or" | "not" | "in" | "has" | "mod" | "of" | "if" | "then" | "else"
            ),
            _ => false,
        }
    }
}

/// All but spacing and comments.
pub fn scan(text: &str) -> Vec<Token<'_>> {
    let code = with_comments(text).filter(|token| token.rule != Rule::remark);
    code.collect()
}

fn with_comments(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut last_end = 0;
    let pairs = matching(Rule::tokens, text).into_iter().flatten();
    pairs.map(move |pair| {
        let span = pair.as_span();
        let gap = &text[last_end..span.start()];
        let indent = gap.chars().rev().position(is_line_end);
        let indent = indent.or((last_end == 0).then_some(gap.len()));
        last_end = span.end();
        Token {
            rule: pair.as_rule(),
            text: span.as_str(),
            start: span.start(),
            indent,
        }
    })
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
pub fn highlight(text: &str) -> Vec<(Range<usize>, TokenClass)> {
    let tokens = classify(text).into_iter();
    tokens
        .filter_map(|(range, class)| Some((range, class?)))
        .collect()
}

/// As `highlight`, with the other words and signs too.
pub fn classify(text: &str) -> Vec<(Range<usize>, Option<TokenClass>)> {
    let tokens: Vec<Token> = with_stack(text, || with_comments(text).collect());
    let classed = |at: usize| (tokens[at].range(), class(&tokens, at));
    (0..tokens.len()).map(classed).collect()
}

fn class(tokens: &[Token], at: usize) -> Option<TokenClass> {
    let token = tokens[at];
    match token.rule {
        Rule::remark => Some(TokenClass::Comment),
        Rule::loose_text => Some(TokenClass::Text),
        Rule::loose_dice => Some(TokenClass::Dice),
        Rule::loose_number => Some(TokenClass::Number),
        Rule::word if token.text.starts_with(char::is_uppercase) => Some(TokenClass::Thing),
        Rule::word if is_keyword(tokens, at) => Some(TokenClass::Keyword),
        _ => None,
    }
}

/// Most keywords may also be names, so their neighbours decide.
fn is_keyword(tokens: &[Token], at: usize) -> bool {
    const LEADING: [&str; 19] = [
        "rule", "step", "before", "after", "on", "instead", "of", "runs", "as", "when", "unless",
        "with", "from", "to", "rounded", "stacks", "ignore", "view", "summary",
    ];
    let word = tokens[at].text;
    let previous = tokens[..at].last().map_or("", |token| token.text);
    let leads = tokens.get(at + 1).is_some_and(|next| {
        let is_infix = next.is_operator() && next.text != "not";
        !next.starts_line() && next.rule != Rule::symbol && !is_infix
    });
    let ends_phrase = matches!(
        (previous, word),
        ("rounded", "up" | "down")
            | ("with", "dice" | "answers")
            | ("for", "now")
            | ("or", "less" | "more")
            | ("stacks", "lowest" | "highest" | "sum" | "each")
            | ("once", "per")
            | ("per", "round")
    );
    let follows_value = at > 0 && !tokens[at].starts_line() && !tokens[at - 1].is_operator();
    let is_own_word = match word {
        "be" => at > 1 && tokens[at - 2].text == "let",
        "by" => follows_value && !RESERVED.contains(&previous) && !matches!(previous, "{" | ";"),
        "once" => tokens.get(at + 1).is_some_and(|next| next.text == "per"),
        "break" => {
            let ends = |next: &Token| next.starts_line() || matches!(next.text, "}" | ";");
            (tokens[at].starts_line() || matches!(previous, "{" | ";"))
                && tokens.get(at + 1).is_none_or(ends)
        }
        _ => false,
    };
    previous != "."
        && (RESERVED.contains(&word)
            || ends_phrase
            || is_own_word
            || (leads && (DECLARING.contains(&word) || LEADING.contains(&word))))
}

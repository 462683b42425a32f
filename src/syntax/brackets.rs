//! Which bracket closes which, in text that may be broken.

use super::grammar::{Rule, with_stack};
use super::tokens::{Token, scan};

pub const PAIRS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];

/// Brackets are named by their place among the tokens.
pub struct Brackets<'a> {
    tokens: &'a [Token<'a>],
    partner: Vec<Option<usize>>,
    /// For each token, and for the end, the innermost bracket that is open there.
    around: Vec<Option<usize>>,
}

impl<'a> Brackets<'a> {
    pub fn of(tokens: &'a [Token<'a>]) -> Self {
        let mut partner = vec![None; tokens.len()];
        let mut around = Vec::with_capacity(tokens.len() + 1);
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut open_by_shape = [0; PAIRS.len()];
        for (at, token) in tokens.iter().enumerate() {
            around.push(open.last().map(|&(opener, _)| opener));
            if let Some(shape) = opens(token) {
                open.push((at, shape));
                open_by_shape[shape] += 1;
            } else if let Some(shape) = closes(token).filter(|&shape| open_by_shape[shape] > 0) {
                // A stray `)` must not end the block that it stands in.
                let in_block = open
                    .last()
                    .is_some_and(|&(last, _)| tokens[last].text == "{");
                if in_block && token.text != "}" {
                    continue;
                }
                while let Some((opener, its_shape)) = open.pop() {
                    open_by_shape[its_shape] -= 1;
                    if its_shape == shape {
                        (partner[opener], partner[at]) = (Some(at), Some(opener));
                        break;
                    }
                }
            }
        }
        around.push(open.last().map(|&(opener, _)| opener));
        Self {
            tokens,
            partner,
            around,
        }
    }

    pub fn partner(&self, bracket: usize) -> Option<usize> {
        self.partner[bracket]
    }

    pub fn around(&self, token: usize) -> Option<usize> {
        self.around[token]
    }

    pub fn ends_inside_braces(&self) -> bool {
        let mut open = std::iter::successors(self.around(self.tokens.len()), |&at| self.around(at));
        open.any(|opener| self.tokens[opener].text == "{")
    }

    /// The `{` that lacks its `}`, and the token by which that should have come.
    ///
    /// Counting braces would always blame the outermost, so indentation is used first to find the right one.
    pub fn unclosed_brace(&self) -> Option<(usize, usize)> {
        let end = self.tokens.len();
        let is_brace = |&at: &usize| self.tokens[at].text == "{";
        let last = (0..end)
            .filter(is_brace)
            .rfind(|&at| self.partner[at].is_none())?;
        let mut indents = vec![0; end];
        let mut indent = 0;
        let is_indented = self
            .tokens
            .iter()
            .any(|token| token.indent > self.tokens[0].indent);
        for (at, token) in self.tokens.iter().enumerate() {
            let opener = self.around(at).filter(is_brace);
            indent = token.indent.unwrap_or(indent);
            // A header may take several lines. Its block is measured from the indent of the first.
            let outer = opener.map_or(0, |opener| indents[opener]);
            let is_continuation = matches!(token.text, "when" | "as" | "and" | "or");
            if token.starts_line() && is_continuation {
                indent = at.checked_sub(1).map_or(outer, |before| indents[before]);
            }
            indents[at] = indent;
            let has_left = indent < outer || (indent == outer && token.text != "}");
            if let Some(opener) = opener.filter(|_| is_indented && token.starts_line() && has_left)
            {
                return Some((opener, at));
            }
        }
        Some((last, end))
    }
}

/// How many more brackets some rule text opens than it closes, leaving out those in quotes and comments.
pub fn open_brackets(text: &str) -> isize {
    let change =
        |token: &Token| isize::from(opens(token).is_some()) - isize::from(closes(token).is_some());
    with_stack(text, || scan(text).iter().map(change).sum())
}

/// A `(` after a word that has not been closed.
pub struct OpenCall<'t> {
    pub word: &'t str,
    /// Where the bracket is.
    pub start: usize,
    /// Those directly inside it.
    pub commas: usize,
}

/// The calls that are open at the end of some rule text, innermost first.
pub fn open_calls(text: &str) -> Vec<OpenCall<'_>> {
    with_stack(text, || {
        let mut tokens = scan(text);
        // The last hole of a text that is still open is code too.
        if let Some(last) = tokens.last().copied()
            && last.rule == Rule::loose_text
            && let Some(hole) = last.text.rfind('{')
            && !last.text[hole..].contains('}')
        {
            let inside = scan(&last.text[hole + 1..]).into_iter();
            tokens.extend(inside.map(|token| Token {
                start: last.start + hole + 1 + token.start,
                ..token
            }));
        }
        let brackets = Brackets::of(&tokens);
        let open = std::iter::successors(brackets.around(tokens.len()), |&at| brackets.around(at));
        let is_call = |&at: &usize| tokens[at].text == "(" && at > 0 && tokens[at - 1].is_name();
        let call = |at: usize| OpenCall {
            word: tokens[at - 1].text,
            start: tokens[at].start,
            commas: (at..tokens.len())
                .filter(|&next| tokens[next].text == "," && brackets.around(next) == Some(at))
                .count(),
        };
        open.filter(is_call).map(call).collect()
    })
}

fn opens(token: &Token) -> Option<usize> {
    let shape = PAIRS.iter().position(|pair| pair.0 == token.text);
    shape.filter(|_| token.rule == Rule::symbol)
}

fn closes(token: &Token) -> Option<usize> {
    let shape = PAIRS.iter().position(|pair| pair.1 == token.text);
    shape.filter(|_| token.rule == Rule::symbol)
}

pub fn is_closer(text: &str) -> bool {
    PAIRS.iter().any(|pair| pair.1 == text)
}

pub fn closer_of(opener: &str) -> &'static str {
    let pair = PAIRS.iter().find(|pair| pair.0 == opener);
    pair.map_or("}", |pair| pair.1)
}

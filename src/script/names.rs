//! Where a block names things of the rule text, for an analysis.

use rhai::{ImmutableString, Position};

use super::mentions::MentionFinder;
use super::{Text, engine};
use crate::base::Span;

#[derive(Default)]
pub struct Names {
    pub paths: Vec<NamedPath>,
    /// The texts that `has` and `rating` are given.
    pub rules: Vec<Word>,
}

/// A variable from outside, and the properties and items that are taken of it.
pub struct NamedPath {
    pub root: String,
    /// `None` where a loop's item stands for it.
    pub root_span: Option<Span>,
    /// `None` for an index that is no plain text.
    pub steps: Vec<Option<Word>>,
}

/// A property, or a text without its quotes. The source holds exactly this text.
pub struct Word {
    pub text: String,
    pub span: Span,
}

/// Empty if the block has a syntax error.
pub fn names(code: &str, span: Span) -> Names {
    let text = Text::new(code, span);
    let Ok(ast) = engine::compile(&text) else {
        return Names::default();
    };
    let word = |(name, position): &(ImmutableString, Position)| {
        let token = text.locate(*position).range();
        let base = span.start as usize;
        let written = code.get(token.start - base..token.end - base)?;
        let start = token.start + usize::from(written.starts_with('"'));
        (written.trim_matches('"') == name.as_str()).then(|| Word {
            text: name.to_string(),
            span: Span::new(span.file, start..start + name.len()),
        })
    };
    let mentions = MentionFinder::new(&ast).of_block(ast.statements());
    let paths = mentions.paths.iter().map(|(path, _)| NamedPath {
        root: path.root.to_string(),
        root_span: word(&(path.root.clone(), path.position))
            .filter(|_| path.item.is_none())
            .map(|root| root.span),
        steps: path.steps.iter().map(|step| word(step.as_ref()?)).collect(),
    });
    let asking =
        (mentions.calls.iter()).filter(|call| ["has", "rating"].contains(&call.name.as_str()));
    Names {
        paths: paths.collect(),
        rules: asking
            .filter_map(|call| word(call.literal.as_ref()?))
            .collect(),
    }
}

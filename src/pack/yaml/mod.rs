//! Parses YAML into a tree whose leaves are text as it was written, each with its span.
//!
//! serde_yaml reads the structure. It is handed a tidied copy of the text, and every position in that copy is
//! mapped back to the file.

mod edited_copy;
mod errors;
mod outline;
mod pasted;
mod scalars;
mod size;
mod tidy;
mod tree;

use serde::{Deserialize, Serialize};

use crate::base::{FileId, Problem, Span};

pub use errors::repeated_key;
pub use pasted::{as_typed, dashed_text, split_items, with_outer_spaces};
pub use size::Size;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    pub kind: NodeKind,
    /// A node with no text of its own, such as `{}`, has the span of the key before it.
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum NodeKind {
    /// Nothing written, `~` or `null`.
    Empty,
    /// As written: what `007` or `no` means depends on the field that it is for.
    Text(String),
    List(Vec<Node>),
    /// Includes the keys that `<<` merges in.
    Map(Vec<(Key, Node)>),
    /// A file whose error has been reported. It holds the names that the file seems to declare, so that their uses
    /// are not reported as unknown too.
    Broken(Vec<String>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Key {
    pub text: String,
    pub span: Span,
}

/// One node for each document. The file's size is added to `pack_size`.
pub fn parse(
    file: FileId,
    text: &str,
    pack_size: &mut Size,
    problems: &mut Vec<Problem>,
) -> Vec<Node> {
    let documents = tidy::tidy(file, text).and_then(|copy| {
        let node_types = outline::node_types(&copy, pack_size)?;
        tree::build(&copy, &node_types, problems)
    });
    documents.unwrap_or_else(|problem| {
        problems.push(*problem);
        let keys = text.lines().filter_map(|line| line.split_once(':'));
        vec![Node {
            kind: NodeKind::Broken(keys.map(|(key, _)| key.into()).collect()),
            span: Span::new(file, 0..0),
        }]
    })
}

#[cfg(test)]
mod tests;

//! YAML as a tree of located text.

use crate::diag::{FileId, Problem, Span};

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum NodeKind {
    /// Nothing written, `~` or `null`.
    Empty,
    /// As written: what `007` or `no` means depends on the field that it is for.
    Text(String),
    List(Vec<Node>),
    /// With its `<<` merges made.
    Map(Vec<(Key, Node)>),
}

#[derive(Clone, Debug)]
pub struct Key {
    pub text: String,
    pub span: Span,
}

#[derive(Default)]
pub struct Allowance {}

pub fn parse(
    file: FileId,
    text: &str,
    allowance: &mut Allowance,
    problems: &mut Vec<Problem>,
) -> Vec<Node> {
    Vec::new()
}

//! YAML as a tree of located text.

#[derive(Clone, Debug)]
pub struct Node {}

//! Layers of rules, YAML and Rhai, from sources that are handed to it. It never touches a disk.

pub mod yaml;

use crate::diag::{FileId, Problem, Sources};
use crate::syntax::ast;

/// One pack, read and parsed.
#[derive(Clone, Debug)]
pub struct Layer {
    pub name: String,
    pub is_shipped: bool,
    /// Every earlier layer that it builds on, directly or not.
    pub uses: Vec<usize>,
    /// From its `.rules` files, in the order of their paths.
    pub items: Vec<ast::Item>,
    /// One node for each YAML document.
    pub data: Vec<yaml::Node>,
    pub scripts: Vec<FileId>,
}

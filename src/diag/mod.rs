//! Spans and problems, as data. Nothing here draws them.

mod code;
mod problem;
mod source;
mod suggest;

pub use code::Code;
pub use problem::{Label, Problem, Severity, has_errors};
pub use source::{FileId, Position, Source, Sources, Span};
pub use suggest::closest;

//! What every other module needs: problems and their places, limits, and the wording of messages.

mod help;
pub mod limits;
pub mod names;
mod problem;
mod problem_code;
mod progress;
pub mod ranges;
mod source;
mod typos;
pub mod wording;

pub use help::{Fix, Help};
pub use problem::{Fault, Label, Problem, Severity, has_errors, keep_first_problems};
pub use problem_code::Code;
pub use progress::{Clock, Monitor, Progress};
pub use source::{FileId, Position, Source, Sources, Span};
pub use typos::{closest, has_all_words};

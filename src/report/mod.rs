//! Text, JSON, SVG and HTML of results. It never touches the terminal.

pub mod problem;
mod snippet;
pub mod style;
pub mod trace;
pub mod value;

pub use style::{Style, Tone};

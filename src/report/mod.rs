//! Text, JSON, SVG and HTML of results. It never touches the terminal.

pub mod odds;
pub mod problem;
pub mod sheet;
pub mod show;
mod snippet;
pub mod style;
pub mod trace;
pub mod value;

pub use style::{Style, Tone};

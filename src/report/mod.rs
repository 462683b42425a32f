//! Results as typed data, and as markup, CSV, SVG and HTML. It never paints for a terminal.

pub mod cell;
pub mod columns;
mod markup;
pub mod odds;
pub mod problem;
pub mod question;
pub mod sheet;
pub mod show;
mod snippet;
pub mod style;
pub mod trace;
pub mod value;
pub mod view;

pub use markup::{Markup, Tone};

/// How many columns text is fitted into, where the front doesn't say.
pub const USUAL_WIDTH: usize = 80;

//! Text, JSON, SVG and HTML of results. It never touches the terminal.

pub mod problem;

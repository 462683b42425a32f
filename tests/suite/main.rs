//! Every integration test, in one binary so that it links once.
#![cfg(feature = "cli")]
#![allow(clippy::disallowed_methods)]

mod best_play;
mod broken;
mod command_line;
mod dark_heresy;
mod docs;
mod estimates;
mod examples;
mod faults;
mod forms;
mod games;
mod hard_questions;
mod import_entries;
mod import_shapes;
mod import_tables;
mod imports;
mod inference;
mod language;
mod layers;
mod live;
mod lsp;
mod new_pack;
mod odds;
mod order;
mod pack_files;
mod pack_odds;
mod packs;
mod properties;
mod release;
mod release_api;
mod repl;
mod repl_aliases;
mod repl_files;
mod rhai;
mod session;
mod sheet_layouts;
mod show;
mod sim;
mod solving;
mod support;
mod table_coverage;
#[cfg(target_os = "linux")]
mod terminal;
mod trace;
mod workbench;
mod yaml;

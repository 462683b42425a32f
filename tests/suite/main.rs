//! Every integration test, in one binary so that it links once.
#![cfg(feature = "cli")]
#![allow(clippy::disallowed_methods)]

mod broken;
mod docs;
mod games;
mod import_entries;
mod import_tables;
mod inference;
mod layers;
mod order;
mod pack_files;
mod packs;
mod rhai;
mod show;
mod support;
mod table_coverage;
mod yaml;

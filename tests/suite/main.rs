//! Every integration test, in one binary so that it links once.
#![cfg(feature = "cli")]
#![allow(clippy::disallowed_methods)]

mod broken;
mod docs;
mod games;
mod packs;
mod support;

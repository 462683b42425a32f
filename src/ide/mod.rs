//! What an editor or a prompt asks about text that is being typed.

mod built_ins;
mod candidates;
mod colours;
mod complete;
mod describe;
mod highlight;
mod hover;
pub mod lsp;
mod markdown;
mod navigate;
mod outline;
mod rename;
mod signature;
mod suggest;
mod yaml_candidates;
mod yaml_place;

pub use highlight::highlight;

#[cfg(test)]
mod editor_tests;
#[cfg(test)]
mod tests;

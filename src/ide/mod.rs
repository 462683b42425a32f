//! What an editor or a prompt asks about text that is being typed.

mod candidates;
mod colours;
mod complete;
mod highlight;
pub mod lsp;
#[cfg_attr(
    not(test),
    expect(dead_code, reason = "no front asks these questions yet")
)]
mod navigate;

pub use highlight::highlight;

#[cfg(test)]
mod tests;

//! The machine that runs instructions. All three drivers use it.

mod call_chain;
mod homes;
mod machine;
mod on_demand;
mod perform;
mod question;

pub use machine::{Halt, Listener, Machine, Warnings};
pub use on_demand::OnDemand;
pub use question::Question;

//! The machine that runs instructions. All three drivers use it.

mod call_chain;
mod frame;
mod homes;
mod machine;
mod on_demand;
mod perform;
mod question;
mod remembered;

pub use frame::RoomyFrame;
pub use machine::{Halt, Listener, Machine, Warnings};
pub use on_demand::OnDemand;
pub use question::Question;
pub use remembered::Remembered;

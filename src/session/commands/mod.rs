//! The requests that the command line has a command for. None of them changes a variable.

mod check;
mod compare_snapshots;
mod import;
mod new;
mod odds;
mod roll;
mod sheet;
mod show;
mod test;
mod workbench;

pub use odds::OddsAnswer;
pub use show::ShowAnswer;
pub use test::TestAnswer;
pub use workbench::Games;

//! The intermediate form: operations on flat words, in a tree of blocks.
//!
//! Every value is a fixed number of words (see [`Layout`]). What has no fixed size, such as a list, is a
//! handle into the [`Heap`], which stores each value once. Equal values are therefore equal words, so a
//! whole state can be hashed and merged without knowing its types.

mod codec;
mod heap;
mod layout;
mod note;
mod op;
mod rows;
mod scene;
mod sequences;
mod size;
mod worded;

pub use codec::{Holding, Store, mark_of};
pub use heap::Heap;
pub use layout::{Layout, MODIFIER, POOL, TOTAL};
pub use note::{Note, Reason, Subject};
pub use op::*;
pub use rows::{NO_ROW, RowFinder, Rows};
pub use scene::{NO_SIDE_SET, Scene, Seen, Sight};
pub use sequences::Sequences;
pub use worded::Worded;

/// Zero is the empty value of every type: 0, false, none, no dice, no text, no items.
pub type Word = i64;

/// A word that rule text chose, as a position in a slice. One that is negative or too large is past the end of
/// every slice, where a cast would wrap round on a 32-bit machine.
#[inline(always)]
pub fn as_index(word: Word) -> usize {
    usize::try_from(word as u64).unwrap_or(usize::MAX)
}

//! A compiled program: flat lists of instructions, ready for the machine.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::compile::ir::{Action, Context, RowFinder, Site, Slot, Store, Word};
use crate::dice::PlainDice;

pub struct Executable<'a> {
    pub routines: Vec<Code>,
    pub contexts: Vec<Context>,
    /// Holds the constants; each machine starts from a copy.
    pub store: Store<'a>,
    /// Whether rolls keep what only a trace shows.
    pub is_explained: bool,
}

#[derive(Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// The operation behind each instruction that has one.
    pub ops: Vec<Option<Stored>>,
    pub options: Vec<Slot>,
    pub finders: Vec<Arc<RowFinder>>,
    pub links: Vec<Link>,
    /// Where each loop is, by the position of its `Repeat`.
    pub loops: Vec<(usize, Site)>,
    /// A new frame: constants have slots too, so that every input is read in one way.
    pub frame: Vec<Word>,
    /// How many of its words are the tables of `Cell`s.
    pub table_words: usize,
    pub inputs: Vec<Option<Slot>>,
    pub outputs: Vec<Slot>,

    pub names: Vec<(Slot, String)>,
    /// Of a routine that may ask: where each slot of its scenes is in the frame.
    pub renumbered: Option<Vec<Option<Slot>>>,
}

impl Code {
    pub fn frame_with(&self, inputs: &[Word]) -> Vec<Word> {
        let mut frame = self.frame.clone();
        for (slot, &word) in self.inputs.iter().zip(inputs) {
            if let Some(slot) = slot {
                frame[*slot as usize] = word;
            }
        }
        frame
    }

    pub fn site(&self, at: usize) -> Site {
        let of_loop = || {
            self.loops
                .iter()
                .find(|(repeat, _)| *repeat == at)
                .map(|(_, site)| *site)
        };
        self.ops[at]
            .as_ref()
            .map(|op| op.site)
            .or_else(of_loop)
            .unwrap_or_default()
    }
}

/// A call as `sim` makes it. Each pair is the slot that is written, and then the one that is read.
pub struct Link {
    pub routine: usize,
    pub deeper: i64,
    pub inputs: Vec<(Slot, Slot)>,
    pub outputs: Vec<(Slot, Slot)>,
}

pub struct Stored {
    pub action: Action,
    pub inputs: SmallVec<[Slot; 4]>,
    pub outputs: SmallVec<[Option<Slot>; 2]>,
    pub site: Site,
}

pub type SmallSlot = u16;

/// A cell that leaves its look-up to the stored operation.
pub const NO_CELL: Word = Word::MIN;

/// `to = onto + clamp(plus[0] + plus[1] - minus[0] - minus[1], least, most)`, which most damage and modifiers fit.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    pub to: SmallSlot,
    pub plus: [SmallSlot; 2],
    pub minus: [SmallSlot; 2],
    pub least: SmallSlot,
    pub most: SmallSlot,
    pub onto: SmallSlot,
    pub skipped: u8,
}

/// Results come first. All but the jumps are short cuts for a stored operation, and leave any failure to it.
#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    Copy(Slot, Slot),
    Add(Slot, Slot, Slot),
    Subtract(Slot, Slot, Slot),
    Multiply(Slot, Slot, Slot),
    Divide(Slot, Slot, Slot),
    Mod(Slot, Slot, Slot),
    Min(Slot, Slot, Slot),
    Max(Slot, Slot, Slot),
    Equal(Slot, Slot, Slot),
    NotEqual(Slot, Slot, Slot),
    Less(Slot, Slot, Slot),
    LessOrEqual(Slot, Slot, Slot),
    Member(Slot, Slot),
    At(Slot, Slot, Slot),
    Length(Slot, Slot),
    Position(Slot, Slot, Slot),
    /// From `count` slots that start at `first` in the code's `options`.
    Select {
        to: Slot,
        position: Slot,
        first: u32,
        count: u32,
    },
    /// With the number of one of the code's `finders`.
    Row {
        to: Slot,
        key: Slot,
        column: Slot,
        finder: u32,
    },
    Plain {
        total: Slot,
        modifier: Slot,
        dice: PlainDice,
    },
    Total {
        total: Slot,
        modifier: Slot,
        dice: Slot,
    },
    Perform,

    // Those from here to `Call` are for `sim` alone.
    /// Does some additions and subtractions with the `max` and `min` around them, and then skips the rest of them.
    Sum(Sum),
    /// Each pair is the slot that is written and the one that is read. A shorter run repeats its last.
    Copies {
        pairs: [[SmallSlot; 2]; 4],
        skipped: u8,
    },
    /// A `Row`, `Select` or `Pick` whose results stand in the frame, row by row from `first`.
    Cell {
        to: SmallSlot,
        key: SmallSlot,
        column: SmallSlot,
        first: SmallSlot,
        height: u16,
        width: u16,
        skipped: u8,
    },
    /// A `Perform` that looks first for the result of the same inputs.
    Remembered {
        to: Slot,
        inputs: [Slot; 3],
        number: u16,
    },
    /// An `At` with a known position. It also does the `more` that follow, which read the same record.
    Field {
        to: Slot,
        from: Slot,
        position: u32,
        more: u32,
    },
    /// Checks a position or a member, counts it from 0, and does the `Select` that is last of the `skipped`.
    Pick {
        to: Slot,
        from_one: Slot,
        from_zero: Slot,
        first: u32,
        count: u16,
        skipped: u8,
    },
    /// Adds 1 to a counter, and does the `Repeat` that follows and the `JumpIfLess` at the loop's head.
    NextTurn {
        counter: Slot,
        last: Slot,
        turns: Slot,
        head: u32,
        cost: u16,
    },
    /// With the number of one of the code's `links`.
    Call(u32),

    Jump(u32),
    JumpIfEqual(Slot, Slot, u32),
    JumpIfNotEqual(Slot, Slot, u32),
    JumpIfLess(Slot, Slot, u32),
    JumpIfLessOrEqual(Slot, Slot, u32),
    /// Its slot counts the turns of a loop.
    StartLoop(Slot),
    /// `cost` is how many operations a turn counts as.
    Repeat {
        turns: Slot,
        head: u32,
        cost: u32,
    },
    /// Hands over to the driver, which knows what the number means.
    Pause(u32),
    End,
}

impl Instruction {
    /// Where it may jump to.
    pub fn target(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump(to)
            | Self::JumpIfEqual(_, _, to)
            | Self::JumpIfNotEqual(_, _, to)
            | Self::JumpIfLess(_, _, to)
            | Self::JumpIfLessOrEqual(_, _, to)
            | Self::Repeat { head: to, .. } => Some(to),
            _ => None,
        }
    }

    /// Where the short cut for a `Func` puts its result.
    pub fn result(&mut self) -> Option<&mut Slot> {
        match self {
            Self::Copy(to, _)
            | Self::Member(to, _)
            | Self::Length(to, _)
            | Self::Add(to, ..)
            | Self::Subtract(to, ..)
            | Self::Multiply(to, ..)
            | Self::Divide(to, ..)
            | Self::Mod(to, ..)
            | Self::Min(to, ..)
            | Self::Max(to, ..)
            | Self::Equal(to, ..)
            | Self::NotEqual(to, ..)
            | Self::Less(to, ..)
            | Self::LessOrEqual(to, ..)
            | Self::At(to, ..)
            | Self::Position(to, ..)
            | Self::Select { to, .. }
            | Self::Row { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The slots that a jump compares.
    pub fn compared(self) -> Option<[Slot; 2]> {
        match self {
            Self::JumpIfEqual(left, right, _)
            | Self::JumpIfNotEqual(left, right, _)
            | Self::JumpIfLess(left, right, _)
            | Self::JumpIfLessOrEqual(left, right, _) => Some([left, right]),
            _ => None,
        }
    }
}

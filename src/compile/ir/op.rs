//! Operations, and the tree that orders them.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Note, RowFinder, Rows, Store, Word};
use crate::base::{Problem, Span};
use crate::dice::{Measure, Suffix, Verb};
use crate::model::script::Script;
use crate::model::{
    Arithmetic, Builtin, Callable, Comparison, HandlerId, ProcedureId, TableId, Type,
};

/// One word of a routine's frame.
pub type Slot = u32;
pub type Label = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Const(Word),
    Slot(Slot),
}

pub type Operands = SmallVec<[Operand; 3]>;

impl Operand {
    pub const ZERO: Self = Operand::Const(0);
    pub const ONE: Self = Operand::Const(1);

    pub fn constant(self) -> Option<Word> {
        if let Operand::Const(word) = self {
            Some(word)
        } else {
            None
        }
    }

    pub fn slot(self) -> Option<Slot> {
        if let Operand::Slot(slot) = self {
            Some(slot)
        } else {
            None
        }
    }
}

/// A program with all that it calls. The first routine is the program's own.
pub struct Unit<'a> {
    pub routines: Vec<Routine>,
    pub contexts: Vec<Context>,
    pub store: Store<'a>,
}

#[derive(Clone, Debug, Default)]
pub struct Routine {
    pub body: Vec<Node>,
    pub slots: u32,
    pub inputs: Vec<Slot>,
    /// Read when the body ends.
    pub outputs: Vec<Operand>,
    /// The variables behind slots, for saying what makes odds too large.
    pub names: Vec<(Vec<Slot>, String)>,
    /// Slots that count as one value when slicing decides which dice are drawn, in rising order.
    pub bundles: Vec<Range<Slot>>,
}

/// The bundle that a slot is in.
pub fn bundle_of(bundles: &[Range<Slot>], slot: Slot) -> Option<Range<Slot>> {
    let bundle = bundles.get(bundles.partition_point(|bundle| bundle.end <= slot))?;
    bundle.contains(&slot).then(|| bundle.clone())
}

#[derive(Clone, Debug)]
pub enum Node {
    Op(Op),
    If {
        condition: Operand,
        then: Vec<Node>,
        otherwise: Vec<Node>,
    },
    /// A `Break` leaves it. Exact odds solve a scope that `is_reusable` once for each set of values that it reads.
    Scope {
        label: Label,
        is_reusable: bool,
        body: Vec<Node>,
    },
    /// Repeats until a `Break` leaves it. One that `is_bounded` is sure to end.
    Loop {
        label: Label,
        is_bounded: bool,
        site: Site,
        body: Vec<Node>,
    },
    Break(Label),
}

impl Node {
    pub fn blocks(&self) -> impl Iterator<Item = &Vec<Node>> {
        let blocks = match self {
            Node::If {
                then, otherwise, ..
            } => [Some(then), Some(otherwise)],
            Node::Scope { body, .. } | Node::Loop { body, .. } => [Some(body), None],
            Node::Op(_) | Node::Break(_) => [None, None],
        };
        blocks.into_iter().flatten()
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Vec<Node>> {
        let blocks = match self {
            Node::If {
                then, otherwise, ..
            } => [Some(then), Some(otherwise)],
            Node::Scope { body, .. } | Node::Loop { body, .. } => [Some(body), None],
            Node::Op(_) | Node::Break(_) => [None, None],
        };
        blocks.into_iter().flatten()
    }
}

/// Where an operation was written, and the calls and rules that were expanded around it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    pub span: Span,
    pub context: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub inside: Inside,
    pub entered_at: Site,
}

#[derive(Clone, Copy, Debug)]
pub enum Inside {
    Call(Callable),
    Handler(HandlerId),
}

#[derive(Clone, Debug)]
pub struct Op {
    pub action: Action,
    pub inputs: Operands,
    /// Slicing empties the outputs that nothing reads.
    pub outputs: SmallVec<[Option<Slot>; 2]>,
    pub site: Site,
}

impl Op {
    pub fn pure(func: Func, inputs: &[Operand], output: Slot, site: Site) -> Self {
        Self {
            action: Action::Pure(func),
            inputs: inputs.into(),
            outputs: smallvec::smallvec![Some(output)],
            site,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Action {
    Pure(Func),
    /// From a modifier, groups and an argument for each measure, to the total, the pool and the measures.
    Roll(Vec<Measure>),
    /// A verb that draws dice: from a pool and an argument to a pool.
    Redraw(Verb),
    /// From the words of every binding to those of the bindings that it may write. If it is given the addresses of each
    /// binding as well, it also gives what was displaced in each written one.
    Script(Arc<Script>),
    /// `deeper` counts the expanded calls around it too.
    Call {
        routine: usize,
        deeper: i64,
    },
    /// From the usual answer's position, the text, the side's text and a list of the options' texts, to the position
    /// of the answer. Positions count from 0. For best play, one more input is the number of its scene.
    Ask(Asking),
    Note(Box<Note>),
    Fail(Box<Problem>),
}

/// What sort of answer a question wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asking {
    /// Its options are yes and no, in that order.
    YesOrNo,
    /// Options that print alike are the same, as two 3s are.
    Value,
    /// Options that print alike may differ, as two soldiers do.
    Individual,
}

/// How long a gain or a loss lasts. Its last input is the number of rounds, or the depth of the owning procedure.
/// With `Always`, a depth asks for the durations that the rule remembers, as for `Func::Hold`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasting {
    Always,
    Rounds,
    Now,
}

/// One word from others, with no effect but perhaps an error.
#[derive(Clone, Debug)]
pub enum Func {
    Copy,
    Arithmetic(Arithmetic),
    /// Compares the words themselves, whatever they stand for.
    Compare(Comparison),
    /// Two texts or lists as -1, 0 or 1.
    Order(Type),
    Min,
    Max,
    Abs,
    Clamp,
    /// A position from 0, then the words to choose from.
    Select,
    /// A choice's member that is ordered or used as an index: itself, unless it is `none`.
    Member,

    /// The inputs as a sequence.
    Pack,
    /// A sequence and a position from 0; past its end, 0.
    At,
    /// A sequence, a position from 0 and the words that go there; past its end, unchanged.
    Put,
    /// A record in a list, and the words that a call handed back for these positions of it.
    PutBack(Vec<usize>),
    Length,
    /// A length and a position from 1: the position from 0, unless it is outside.
    Position,
    /// The number of options: 0, unless there are none.
    FirstOption,
    /// A list of options of this type, and an item: its position from 0, unless it is not there.
    FindOption(Type),
    Concatenate,
    /// Takes an unfinished list and its next item. `Finish` turns it into a list, in linear time overall.
    Push,
    Finish,
    Range,
    Contains,
    /// `min`, `max`, `sum`, `any`, `all`, `sorted` or `distinct` of a list of this type.
    Reduce(Builtin, Type),
    /// A list, and a list of its items' keys of this type: the items in rising order of their keys.
    SortBy(Type),

    /// A list's address, its old value and its new: the set of the addresses of the items that differ.
    Displaced,
    /// Such a set and an address: whether that lies in one of those items.
    IsDisplaced,
    /// The address of a record or a list: the set that says that it was assigned as a whole.
    Replaced,
    /// A set and an address: whether that is displaced, or lies in something that was assigned as a whole.
    IsReplaced,
    /// A set and two addresses: those that lie in the first, as if it were at the second.
    Readdress,
    Union,

    /// The words of a local of this type: a sequence of them, with a `Label` on each record.
    Label(usize, Type),

    Show(Type),
    /// An origin, then the words of a record or a list of them: a text that is `Worded` both ways.
    ShowNamed(Type),
    /// Such a text in its plain wording.
    WithoutNames,
    /// The origin of a list, and a position from 0: the origin of that item.
    ItemOrigin,
    JoinTexts,

    /// A count, then the sides, the listed faces or, for fudge dice, nothing.
    MakeDice {
        is_listed: bool,
        suffixes: Vec<Suffix>,
    },
    JoinDice {
        subtract: bool,
    },
    JoinPools {
        subtract: bool,
    },
    DiceVerb(Verb),
    PoolVerb(Verb),
    PoolSum,
    Measure(Measure),
    Faces {
        natural: bool,
    },

    /// From a list of rules to grants, and back. Given the depth of the procedure too, rules get back their durations.
    Hold,
    ListHeld,
    /// Grants and a rule: that rule as it is held, or 0.
    Find,
    /// A rule's first rating, or 0 if it has none.
    Rating,
    Has,
    /// Like `Find`, among the grants that are lost for a time.
    FindLost,
    /// Grants and a bare rule: a list of the rule as it fires each time.
    FindAll,
    /// Whether every grant of a rule counts, so that `+` adds one.
    KeepsEveryGrant,
    /// Grants, and the grants that they replace: the first, with those of the second that are lost for a time.
    KeepLost,
    /// A word of this type, without the durations that its rules remember.
    Untimed(Type),
    Gain(Lasting),
    Lose(Lasting),
    /// A list of rules, without one.
    Unlist,
    /// Counts down the grants in a word of this type.
    PassRound(Type),
    /// Ends what the procedure at a depth gained or lost for now, in a word of this type.
    Expire(Type),

    Row(Arc<RowFinder>),
    /// The fixed keys alone, for a table with thresholds; may give `NO_ROW`.
    FixedRow(Arc<Rows>),
    /// A row and the keys: the row, unless it is `NO_ROW`.
    Found(TableId),
    /// The `instead of` handler that fired before, or 0, and this one, counting from 1: this one, unless both fired.
    Sole(ProcedureId, usize),
}

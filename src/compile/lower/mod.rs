//! Lowers a checked program to the intermediate form, copying each rule's handlers into their procedures.
//!
//! When it optimises, lowering is also a partial evaluator: calls are expanded in place and whatever is
//! known is worked out at once, so a rule that nothing could hold leaves no code behind.

mod aliases;
mod assigned;
mod budget;
mod builtin;
mod call;
mod compact;
mod control;
mod convert;
mod emit;
mod expr;
mod face_counts;
mod fold;
mod held_back;
mod in_use;
mod iterate;
mod known_values;
mod locate;
mod loops;
mod naming;
mod place;
mod possible_rules;
mod procedure;
mod program;
mod question;
mod routines;
mod scenes;
mod script;
mod stmt;
mod table;
mod telling;
mod traced_records;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::budget::Budget;
use self::control::OpenLabel;
use self::in_use::Hold;
use self::known_values::KnownValues;
use self::loops::LoopExit;
use self::place::Place;
use self::possible_rules::PossibleRules;
pub use self::program::{Callees, Lowered, Outputs, lower, lower_on_demand};
use self::routines::Routines;
use self::scenes::{InScope, Scenes};
use crate::compile::ir::{
    Context, Label, Node, Operand, Operands, Routine, RowFinder, Site, Slot, Store,
};
use crate::model::{
    Callable, ConstantId, ProcedureId, Program, RuleId, Rulebook, TableId, Type, Var,
};

/// What the code is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Every operation as written, with notes for a trace.
    Explained,
    /// Every operation as written.
    Plain,
    Optimised,
}

struct Lowering<'a> {
    book: &'a Rulebook,
    program: &'a Program,
    /// Whether any code could replace a list of records, once that has been asked.
    replaces_lists: Option<bool>,
    /// Likewise, whether any could replace the records of a name made with `be`.
    ends_aliases: Option<bool>,
    store: Store<'a>,
    mode: Mode,
    possible_rules: PossibleRules,
    /// Whether the code is explained, and the program has a variable that is a record or a list of them.
    has_named_records: bool,
    /// Whether the text that is being lowered is for people, and so names such variables.
    is_naming: bool,
    /// Whether the code is optimised, and for `sim`.
    is_for_sampling: bool,
    /// Only for best play, whose questions are asked even in optimised code.
    scenes: Option<Scenes>,
    contexts: Vec<Context>,
    routines: Routines,
    constants: FxHashMap<ConstantId, Operands>,
    /// Constants that were needed before they had a value.
    missing: Vec<ConstantId>,
    finders: FxHashMap<TableId, Arc<RowFinder>>,
    assigned: FxHashMap<Callable, Vec<bool>>,
    emitted: usize,
    budget: Budget,
    traced_records: usize,
    clashes: usize,
    draft: Draft,
    frame: Frame,
    site: Site,
}

/// The routine that is being written.
struct Draft {
    routine: Routine,
    block: Vec<Node>,
    known_values: KnownValues,
    is_reachable: bool,
    labels: Vec<OpenLabel>,
    next_label: Label,
    open_loops: usize,
    /// The calls that are being expanded, outermost first.
    expanding: Vec<Callable>,
    /// The depth of the procedure whose end ends what is gained for now.
    owner: Operand,
    has_grants_for_now: bool,
    /// Where the reason goes if a call that the program itself makes is forbidden.
    forbidden: Option<Slot>,
    holds: Vec<Slot>,
    /// For each hold on joined lists, where they met when it began.
    seams: FxHashMap<Slot, Operand>,
    /// A hold that lasts for the whole routine, and goes back to its caller.
    displaced: Hold,
    /// For the first slot of a record or a list, the variable that holds its origin.
    origins: FxHashMap<Slot, Slot>,
    /// Whether it is making a text for people, so that its own texts may name variables.
    is_for_people: bool,
    in_scope: Vec<InScope>,
}

/// What names mean in the code that is being lowered.
#[derive(Default)]
struct Frame {
    parameters: Vec<Parameter>,
    steps: Vec<Place>,
    locals: Vec<Option<Place>>,
    local_names: Vec<String>,
    holds: FxHashMap<Var, Hold>,
    /// The holds of the locals made with `be`.
    aliases: FxHashMap<usize, Hold>,
    procedure: Option<Running>,
    /// The rule whose handler is being lowered.
    firing: Option<RuleId>,
    /// For each rule that could be ignored in this procedure, the rule that has ignored it, counting from 1.
    ignored_by: FxHashMap<RuleId, Slot>,
    /// The loops around the present statement, outermost first.
    loops: Vec<LoopExit>,
    /// The variables that the trace is following, in the order made.
    watched: Vec<(usize, Type)>,
    is_program: bool,
    /// Of a program or a procedure's body, the lists of records that are never assigned whole, and so keep their length.
    fixed_lists: Vec<usize>,
}

enum Parameter {
    At(Place),
    /// A record that is passed in place, but may be assigned whole, which must not reach the caller.
    Reassignable {
        passed: Place,
        own: Place,
        is_own: Slot,
    },
}

#[derive(Clone, Copy)]
struct Running {
    id: ProcedureId,
    allowed: Slot,
    on_stop: Label,
    on_forbid: Label,
}

impl Draft {
    fn new() -> Self {
        Self {
            routine: Routine::default(),
            block: Vec::new(),
            known_values: KnownValues::default(),
            is_reachable: true,
            labels: Vec::new(),
            next_label: 0,
            open_loops: 0,
            expanding: Vec::new(),
            owner: Operand::ONE,
            has_grants_for_now: false,
            forbidden: None,
            holds: Vec::new(),
            seams: FxHashMap::default(),
            displaced: None,
            origins: FxHashMap::default(),
            is_for_people: false,
            in_scope: Vec::new(),
        }
    }

    fn finish(self) -> Routine {
        Routine {
            body: self.block,
            slots: self.known_values.slots(),
            ..self.routine
        }
    }
}

impl Lowering<'_> {
    fn optimises(&self) -> bool {
        self.mode == Mode::Optimised
    }

    fn explains(&self) -> bool {
        self.mode == Mode::Explained
    }
}

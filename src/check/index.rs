//! What the checker notes for an analysis: the meaning of each name, the type of each expression, and what fits at
//! the cursor. An ordinary load notes nothing.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::code::arguments::Callee;
use super::names::{Meaning, Scope};
use crate::base::Span;
use crate::model::{
    Callable, Declared, KindId, ProcedureId, RecordId, Rulebook, Type, Variable, ViewId,
};
use crate::syntax::CURSOR_MARKER;

/// Anything that a name can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A declaration, an entry or a member of a choice.
    Declared(Meaning),
    Field(RecordId, usize),
    Parameter(Callable, usize),
    Step(ProcedureId, usize),
    View(ViewId),
    /// A `let`, a loop's item or a rating, known by where its name is declared.
    Local(Span),
    /// A variable that a program was given, by its position.
    Input(usize),
}

impl Symbol {
    pub(super) fn new(scope: Scope, meaning: Meaning) -> Self {
        match (scope, meaning) {
            (Scope::Fields(record), Meaning::Position(at)) => Self::Field(record, at),
            (Scope::Parameters(callable), Meaning::Position(at)) => Self::Parameter(callable, at),
            (Scope::Steps(procedure), Meaning::Position(at)) => Self::Step(procedure, at),
            _ => Self::Declared(meaning),
        }
    }

    /// `None` for a variable.
    pub fn about(self, book: &Rulebook) -> Option<&Declared> {
        Some(match self {
            Self::Declared(meaning) => meaning.about(book)?,
            Self::Field(record, at) => &book[record].fields[at].about,
            Self::Parameter(callable, at) => &book.callable(callable).1.parameters[at].about,
            Self::Step(procedure, at) => &book[procedure].steps[at].about,
            Self::View(id) => &book[id].about,
            Self::Local(_) | Self::Input(_) => return None,
        })
    }
}

/// Bodies may be checked several times. The last time is the right one, so later notes replace earlier ones.
#[derive(Debug, Default)]
pub struct Index {
    /// Both where names are declared and where they are used.
    pub symbols: BTreeMap<Span, Symbol>,
    pub types: BTreeMap<Span, Type>,
    pub calls: BTreeMap<Span, Call>,
    /// The code of each `rhai { }` block.
    pub scripts: BTreeSet<Span>,
    /// `None` without a cursor, or where the checker expects no name there.
    pub cursor: Option<AtCursor>,
}

#[derive(Debug)]
pub struct Call {
    pub callee: Callee,
    /// Where each argument is, with its name, and the position of the parameter that it fills.
    pub arguments: Vec<(Span, Option<usize>)>,
}

#[derive(Debug)]
pub struct AtCursor {
    pub expected: Expected,
    /// The pack that the text is in, which decides what it can see.
    pub pack: usize,
    /// The parameters, steps and locals that can be read there.
    pub variables: Vec<Variable>,
    /// Those of them that are parameters or steps, by their names.
    pub parts: Vec<(String, Symbol)>,
    /// What is being called, where the cursor starts an argument.
    pub callee: Option<Callee>,
    /// Whether it starts an argument where `usually:` or `side:` could stand.
    pub is_in_question: bool,
}

#[derive(Debug)]
pub enum Expected {
    /// A value, most likely of this type.
    Value(Type),
    /// A rule of one of these kinds, as after `has`.
    HeldRule(Vec<KindId>),
    /// What may follow a value of this type and a dot.
    AfterDot(Type),
    NameIn(Scope),
    /// A name after the prefix of this pack.
    InPack(usize),
    Procedure,
    AnyRule,
    /// What follows `stacks`.
    Stacking,
    TypeName,
}

/// Writes to an index, or by default does nothing.
#[derive(Clone, Copy, Default)]
pub struct Recorder<'a>(Option<&'a RefCell<Index>>);

impl<'a> Recorder<'a> {
    pub fn to(index: &'a RefCell<Index>) -> Self {
        Self(Some(index))
    }

    pub(super) fn is_on(self) -> bool {
        self.0.is_some()
    }

    pub(super) fn symbol(self, name: Span, symbol: Symbol) {
        if let Some(index) = self.0 {
            index.borrow_mut().symbols.insert(name, symbol);
        }
    }

    pub(super) fn meaning(self, name: Span, meaning: Meaning) {
        self.symbol(name, Symbol::Declared(meaning));
    }

    pub(super) fn ty(self, expression: Span, ty: &Type) {
        if let Some(index) = self.0 {
            index.borrow_mut().types.insert(expression, ty.clone());
        }
    }

    pub(super) fn call(self, whole: Span, call: Call) {
        if let Some(index) = self.0 {
            index.borrow_mut().calls.insert(whole, call);
        }
    }

    pub(super) fn script(self, code: Span) {
        if let Some(index) = self.0 {
            index.borrow_mut().scripts.insert(code);
        }
    }

    pub(super) fn is_cursor(self, name: &str) -> bool {
        self.is_on() && name.contains(CURSOR_MARKER)
    }

    /// Notes what belongs in the place of this name, if the cursor is in it.
    pub(super) fn expects(self, name: &str, pack: usize, expected: Expected) {
        if let Some(index) = self.0.filter(|_| self.is_cursor(name)) {
            index.borrow_mut().cursor = Some(AtCursor {
                expected,
                pack,
                variables: Vec::new(),
                parts: Vec::new(),
                callee: None,
                is_in_question: false,
            });
        }
    }

    pub(super) fn add_to_cursor(self, add: impl FnOnce(&mut AtCursor)) {
        if let Some(index) = self.0 {
            index.borrow_mut().cursor.as_mut().map(add);
        }
    }
}

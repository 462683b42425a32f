//! The places in a rulebook whose types may be inferred, and the work that infers them.

use crate::model::{Callable, ConstantId, Declared, ProcedureId, Rulebook, Signature, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// The defaults of fields and ratings too.
    Constant(ConstantId),
    Parameter(Callable, usize),
    /// Of a function or a table.
    Result(Callable),
    Step(ProcedureId, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Constant(ConstantId),
    Defaults(Callable),
    Body(Callable),
}

impl Slot {
    pub fn task(self) -> Task {
        match self {
            Slot::Constant(id) => Task::Constant(id),
            Slot::Parameter(callable, _) => Task::Defaults(callable),
            Slot::Result(callable) => Task::Body(callable),
            Slot::Step(procedure, _) => Task::Body(Callable::Procedure(procedure)),
        }
    }

    pub fn about(self, book: &Rulebook) -> &Declared {
        match self {
            Slot::Constant(id) => &book[id].about,
            Slot::Parameter(callable, at) => &book.callable(callable).1.parameters[at].about,
            Slot::Result(callable) => book.callable(callable).0,
            Slot::Step(procedure, at) => &book[procedure].steps[at].about,
        }
    }

    pub fn get(self, book: &Rulebook) -> Type {
        match self {
            Slot::Constant(id) => book[id].ty.clone(),
            Slot::Parameter(callable, at) => book.callable(callable).1.parameters[at].ty.clone(),
            Slot::Result(Callable::Function(id)) => book[id].body.ty.clone(),
            Slot::Result(Callable::Table(id)) => book[id].result.clone(),
            Slot::Result(Callable::Procedure(id)) => Type::Outcome(id),
            Slot::Step(procedure, at) => book[procedure].steps[at].ty.clone(),
        }
    }

    pub fn set(self, book: &mut Rulebook, ty: Type) {
        match self {
            Slot::Constant(id) => book[id].ty = ty,
            Slot::Parameter(callable, at) => signature_mut(book, callable).parameters[at].ty = ty,
            Slot::Result(Callable::Function(id)) => book[id].body.ty = ty,
            Slot::Result(Callable::Table(id)) => book[id].result = ty,
            Slot::Result(Callable::Procedure(_)) => {}
            Slot::Step(procedure, at) => book[procedure].steps[at].ty = ty,
        }
    }
}

pub fn signature_mut(book: &mut Rulebook, callable: Callable) -> &mut Signature {
    match callable {
        Callable::Function(id) => &mut book[id].signature,
        Callable::Procedure(id) => &mut book[id].signature,
        Callable::Table(id) => &mut book[id].signature,
    }
}

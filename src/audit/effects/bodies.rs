//! The pieces of code that a call can run, each with its own footprint.

use std::collections::BTreeMap;

use super::footprint::FootprintWalker;
use crate::model::effects::{Body, CallSite, Footprint};
use crate::model::{
    Callable, ExprKind, FunctionId, HandlerId, Keys, Procedure, ProcedureId, Rulebook, Table,
    TableBody, TableId, Value, Var, unconverted,
};

pub fn callables(book: &Rulebook) -> impl Iterator<Item = Callable> {
    let functions = (0..book.functions.len()).map(|at| Callable::Function(FunctionId(at)));
    let tables = (0..book.tables.len()).map(|at| Callable::Table(TableId(at)));
    let procedures = (0..book.procedures.len()).map(|at| Callable::Procedure(ProcedureId(at)));
    functions.chain(tables).chain(procedures)
}

pub fn of(book: &Rulebook, callable: Callable) -> Vec<(Body, Footprint)> {
    let mut bodies = Vec::new();
    let (about, signature) = book.callable(callable);
    let mut walker = FootprintWalker::new(book, about.name_span);
    let parameters = signature.parameters.iter();
    walker.read_all(parameters.flat_map(|parameter| &parameter.default));
    match callable {
        Callable::Function(id) => walker.read(&book[id].body),
        Callable::Table(id) => walk_table(&mut walker, &book[id]),
        Callable::Procedure(id) => {
            let optional = walk_procedure(book, &mut walker, &book[id]).into_iter();
            bodies
                .extend(optional.map(|(parameter, own)| ((callable, Some(parameter)), own.found)));
        }
    }
    bodies.push(((callable, None), walker.found));
    bodies
}

/// The bodies that a call could run. Not all of them need exist.
pub fn run_by(call: &CallSite) -> impl Iterator<Item = Body> {
    let given = call.given.iter().copied().map(Some);
    given
        .chain([None])
        .map(|parameter| (call.callee, parameter))
}

fn walk_table(walker: &mut FootprintWalker<'_>, table: &Table) {
    walker.read_all(&table.die);
    match &table.body {
        TableBody::Rows(rows) => rows.iter().for_each(|row| {
            walker.read_all(row.keys.threshold().into_iter().chain([&row.value]));
            walker.block(&row.block);
        }),
        TableBody::Grid {
            rows,
            columns,
            cells,
        } => {
            walker.read_all(rows.iter().chain(columns).filter_map(Keys::threshold));
            walker.read_all(cells.iter().flatten());
        }
    }
}

/// Returns the handlers of each parameter that holds no rule unless the caller gives it one.
fn walk_procedure<'a>(
    book: &'a Rulebook,
    walker: &mut FootprintWalker<'a>,
    procedure: &Procedure,
) -> BTreeMap<usize, FootprintWalker<'a>> {
    let handlers = || {
        procedure
            .points()
            .flat_map(|(_, handlers)| handlers)
            .copied()
            .filter(|id| !waits_for_a_yes(book, *id))
    };
    let mut all = procedure.points().flat_map(|(_, handlers)| handlers);
    if all.any(|id| waits_for_a_yes(book, *id)) {
        walker.found.asks.get_or_insert(procedure.about.name_span);
    }
    let mut optional = BTreeMap::<usize, FootprintWalker<'_>>::new();
    walker.block(&procedure.body);
    for id in handlers() {
        match empty_holder(book, procedure, id) {
            Some(at) => optional
                .entry(at)
                .or_insert_with(|| FootprintWalker::new(book, procedure.about.name_span))
                .handler(id),
            None => walker.handler(id),
        }
    }
    // A parameter that is set from inside may come to hold any rule.
    let is_set = |at: &usize| {
        let others = optional
            .iter()
            .filter(|(other, _)| *other != at)
            .map(|(_, own)| own);
        let mut accesses = others
            .chain([&*walker])
            .flat_map(|own| own.found.accesses.keys());
        accesses.any(|access| access.place.root == Var::Parameter(*at) && !access.kind.is_read())
    };
    let set: Vec<usize> = optional.keys().copied().filter(is_set).collect();
    for id in handlers()
        .filter(|id| empty_holder(book, procedure, *id).is_some_and(|at| set.contains(&at)))
    {
        walker.handler(id);
    }
    optional
}

/// The parameter that must hold a handler's rule, if by default it is `[]` or `none`.
fn empty_holder(book: &Rulebook, procedure: &Procedure, id: HandlerId) -> Option<usize> {
    let ExprKind::Var(Var::Parameter(at)) = book.handler(id).holder.as_ref()?.kind else {
        return None;
    };
    let is_empty = match &unconverted(procedure.signature.parameters[at].default.as_ref()?).kind {
        ExprKind::List(items) => items.is_empty(),
        ExprKind::Value(Value::List(items)) => items.is_empty(),
        other => matches!(other, ExprKind::Value(Value::None)),
    };
    is_empty.then_some(at)
}

/// Whether a handler fires only if somebody is asked. What it then does is held against neither its procedure's
/// callers nor other rules at load, so a pack can gain one without new warnings for the packs that are built on it.
pub fn waits_for_a_yes(book: &Rulebook, id: HandlerId) -> bool {
    let mut last = book.handler(id).when.as_ref().map(|when| &when.kind);
    while let Some(ExprKind::And(_, right)) = last {
        last = Some(&right.kind);
    }
    let Some(ExprKind::May(question)) = last else {
        return false;
    };
    let usually = question.usually.as_ref().map(|usually| &usually.kind);
    matches!(usually, Some(ExprKind::Value(Value::Flag(false))))
}

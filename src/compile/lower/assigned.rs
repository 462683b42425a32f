//! Which variables some code assigns, which decides what kind of place they need.

use rustc_hash::FxHashSet;

use crate::compile::ir::Layout;
use crate::model::script::Binding;
use crate::model::{
    Block, Callable, ChangeKind, Expr, ExprKind, Program, Rulebook, Stmt, StmtKind, TableBody,
    Type, Use, Var, Variable, statements,
};

/// For each parameter, whether the body or a rule gives it a value that the caller must not see.
pub fn assigned_parameters(book: &Rulebook, callable: Callable) -> Vec<bool> {
    let blocks = match callable {
        Callable::Procedure(id) => book[id]
            .points()
            .flat_map(|(_, handlers)| handlers)
            .map(|&id| &book.handler(id).body)
            .chain([&book[id].body])
            .collect(),
        Callable::Table(id) if let TableBody::Rows(rows) = &book[id].body => {
            rows.iter().map(|row| &row.block).collect()
        }
        _ => Vec::new(),
    };
    let parameters = &book.callable(callable).1.parameters;
    let mut assigned = vec![false; parameters.len()];
    for (var, is_replaced) in blocks.into_iter().flat_map(changed_variables) {
        if let Var::Parameter(at) = var {
            assigned[at] |= is_replaced || !parameters[at].ty.is_passed_in_place();
        }
    }
    assigned
}

pub fn sets_step(block: &Block, step: usize) -> bool {
    changed_variables(block).any(|(var, _)| var == Var::Step(step))
}

/// The locals that are lists of records, and that the block never assigns whole.
pub fn fixed_lists(locals: &[Variable], block: &Block) -> Vec<usize> {
    let is_list = |ty: &Type| matches!(ty, Type::List(item) if matches!(**item, Type::Record(_)));
    let mut lists: Vec<usize> = (0..locals.len())
        .filter(|&local| is_list(&locals[local].ty))
        .collect();
    if !lists.is_empty() {
        let changed: FxHashSet<(Var, bool)> = changed_variables(block).collect();
        lists.retain(|&local| !changed.contains(&(Var::Local(local), true)));
    }
    lists
}

/// Whether working it out could change a record. Functions get copies, so only procedures, tables and `pass_round` can.
pub fn may_change_records(expr: &Expr) -> bool {
    expr.uses().any(|found| match found {
        Use::Read(_) => false,
        Use::Change(_) => true,
        Use::Call(call) => {
            !matches!(call.callee, Callable::Function(_))
                && call
                    .arguments
                    .iter()
                    .any(|(_, argument)| argument.ty.is_passed_in_place())
        }
    })
}

/// The statements of the program, and of all that it could call.
fn all_statements<'a>(book: &'a Rulebook, program: &'a Program) -> impl Iterator<Item = &'a Stmt> {
    let procedures = book.procedures.iter().map(|procedure| &procedure.body);
    let handlers = book.rules.iter().flat_map(|rule| &rule.handlers);
    let rows = book.tables.iter().flat_map(|table| match &table.body {
        TableBody::Rows(rows) => &rows[..],
        TableBody::Grid { .. } => &[],
    });
    let lets = book
        .functions
        .iter()
        .filter_map(|function| match &function.body.kind {
            ExprKind::Lets(lets, _) => Some(lets),
            _ => None,
        });
    procedures
        .chain(handlers.map(|handler| &handler.body))
        .chain(rows.map(|row| &row.block))
        .chain(lets)
        .chain([&program.body])
        .flat_map(statements)
}

pub fn has_aliases(book: &Rulebook, program: &Program) -> bool {
    all_statements(book, program).any(|statement| matches!(statement.kind, StmtKind::Alias(..)))
}

/// Whether any code could put another record in place of one.
pub fn may_replace_records(book: &Rulebook, program: &Program) -> bool {
    let replaces = |statement: &Stmt| match &statement.kind {
        StmtKind::Assign { target, .. } => target.ty.has_records(),
        StmtKind::Rhai { script, .. } => script
            .bindings
            .iter()
            .any(|binding| may_replace_record(book, binding)),
        _ => false,
    };
    all_statements(book, program).any(replaces)
}

/// Whether a Rhai block could put another record in place of this one, or of one inside it.
pub fn may_replace_record(book: &Rulebook, binding: &Binding) -> bool {
    binding.is_written
        && match (&binding.fields, &binding.ty) {
            (Some(fields), Type::Record(id)) => fields
                .iter()
                .any(|&at| book[*id].fields[at].ty.has_records()),
            (_, ty) => ty.has_records(),
        }
}

/// Whether any code could replace a list of records, or add to one.
pub fn may_replace_lists(layout: &Layout<'_>, program: &Program) -> bool {
    all_statements(layout.book, program)
        .filter(|statement| {
            matches!(
                statement.kind,
                StmtKind::Assign { .. } | StmtKind::Update { .. } | StmtKind::Rhai { .. }
            )
        })
        .flat_map(Stmt::changes)
        .any(|change| !layout.record_lists(&change.target.ty).is_empty())
}

/// Whether the value is the list with each record made over where it stands, as in `[x(wounds: 0) for x in squad]`,
/// written out or as the body of a function.
pub fn keeps_positions(layout: &Layout<'_>, list: &Expr, value: &Expr) -> bool {
    let makes_over = |value: &Expr, is_list: &dyn Fn(&Expr) -> bool| {
        let ExprKind::Each {
            item,
            list,
            filter: None,
            value,
        } = &value.kind
        else {
            return false;
        };
        let reads = |var| value.uses().any(|found| found.variable() == var);
        is_list(list) && reads(Some(Var::Local(*item))) && !value.walk().any(is_list)
    };
    !layout.has_inner_lists(&list.ty)
        && match &value.kind {
            ExprKind::Call(Callable::Function(id), arguments) => {
                makes_over(&layout.book[*id].body, &|source| {
                    arguments.iter().any(|(at, argument)| {
                        matches!(source.kind, ExprKind::Var(var) if var == Var::Parameter(*at))
                            && is_same_target(argument, list)
                    })
                })
            }
            _ => makes_over(value, &|source| is_same_target(source, list)),
        }
}

/// Whether two expressions surely name one place.
pub fn is_same_target(one: &Expr, other: &Expr) -> bool {
    use ExprKind::{Field, Index, LastPosition, Value, Var};
    crate::base::limits::deeper(|| match (&one.kind, &other.kind) {
        (Var(one), Var(other)) => one == other,
        (LastPosition, LastPosition) => true,
        (Value(one), Value(other)) => one == other,
        (Field(one, field), Field(other, same)) => field == same && is_same_target(one, other),
        (Index(one, key), Index(other, same)) => {
            is_same_target(key, same) && is_same_target(one, other)
        }
        _ => false,
    })
}

/// Each variable that the block may change, with whether it may replace the whole of it.
fn changed_variables(block: &Block) -> impl Iterator<Item = (Var, bool)> {
    statements(block)
        .flat_map(Stmt::changes)
        .filter_map(|change| {
            let replaces = match change.kind {
                ChangeKind::Assign => true,
                ChangeKind::Script => matches!(change.target.ty, Type::List(_)),
                ChangeKind::Grant | ChangeKind::PassRound => false,
            };
            Some((change.target.root()?, replaces && change.is_of_whole()))
        })
}

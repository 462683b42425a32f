//! Where the rules read a table, a setting or a function, directly or through others of those.

use indexmap::IndexSet;

use crate::base::Span;
use crate::model::{Block, Callable, Declared, Expr, ExprKind, Rulebook, TableBody, statements};

/// The places that name it, then those that name a function, table or constant which does, and so on.
pub(super) fn readings(book: &Rulebook, name: &str) -> Vec<Span> {
    let mentions = mentions(book);
    let functions = book.functions.iter().map(|it| &it.about);
    let tables = book.tables.iter().map(|it| &it.about);
    let constants = book.constants.iter().map(|it| &it.about);
    let go_betweens: Vec<&Declared> = functions.chain(tables).chain(constants).collect();
    let (mut names, mut places, mut next) = (IndexSet::from([name]), Vec::new(), 0);
    while let Some(&name) = names.get_index(next) {
        for &(_, place) in mentions.iter().filter(|(named, _)| *named == name) {
            places.push(place);
            let around = go_betweens.iter().find(|it| is_inside(place, it.span));
            names.extend(around.map(|it| it.own_name()));
        }
        next += 1;
    }
    places
}

pub(super) fn is_inside(part: Span, whole: Span) -> bool {
    part.file == whole.file && whole.start <= part.start && part.end <= whole.end
}

/// Every use of a table, function or constant outside examples.
fn mentions(book: &Rulebook) -> Vec<(&str, Span)> {
    let (mut blocks, mut formulas): (Vec<&Block>, Vec<&Expr>) = Default::default();
    blocks.extend(book.procedures.iter().map(|it| &it.body));
    for handler in book.rules.iter().flat_map(|rule| &rule.handlers) {
        blocks.push(&handler.body);
        formulas.extend(&handler.when);
    }
    formulas.extend(book.functions.iter().map(|it| &it.body));
    formulas.extend(book.constants.iter().flat_map(|it| &it.definition.value));
    for table in &book.tables {
        formulas.extend(&table.die);
        match &table.body {
            TableBody::Rows(rows) => {
                formulas.extend(rows.iter().map(|row| &row.value));
                blocks.extend(rows.iter().map(|row| &row.block));
            }
            TableBody::Grid { cells, .. } => formulas.extend(cells.iter().flatten()),
        }
    }
    let lines = blocks.into_iter().flat_map(statements);
    formulas.extend(lines.flat_map(|line| line.children().0));
    let parts = formulas.into_iter().flat_map(Expr::walk);
    let named = parts.filter_map(|part| {
        let about = match &part.kind {
            ExprKind::Constant(id) => &book[*id].about,
            ExprKind::Call(callable, _) => book.callable(*callable).0,
            ExprKind::Lookup { table, .. } => book.callable(Callable::Table(*table)).0,
            _ => return None,
        };
        Some((about.own_name(), part.span))
    });
    named.collect()
}

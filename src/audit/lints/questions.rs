//! The errors for a question whose arguments act, or that stands where nobody could be asked.

use crate::audit::details::blocks;
use crate::audit::effects::{of_expression, of_expression_with_locals};
use crate::base::{Code, Problem};
use crate::model::{
    Block, Constant, Expr, ExprKind, Keys, Program, Rulebook, Table, TableBody, statements,
};

pub fn check(book: &Rulebook, problems: &mut Vec<Problem>) {
    let handlers = book.rules.iter().flat_map(|rule| &rule.handlers);
    let whens = handlers.filter_map(|handler| handler.when.as_ref());
    problems.extend(whens.clone().filter_map(|when| asks_too_soon(book, when)));
    problems.extend(
        book.constants
            .iter()
            .filter_map(|it| asks_at_load(book, it)),
    );

    let signatures = (book.functions.iter().map(|it| &it.signature))
        .chain(book.procedures.iter().map(|it| &it.signature))
        .chain(book.tables.iter().map(|it| &it.signature));
    let parameters = signatures.flat_map(|signature| &signature.parameters);
    let values = (parameters.flat_map(|parameter| &parameter.default))
        .chain(book.functions.iter().map(|function| &function.body))
        .chain(book.tables.iter().flat_map(values_of_table))
        .chain(whens)
        .chain(blocks(book).flat_map(|(_, block)| values_of_block(block)))
        .chain(
            book.examples
                .iter()
                .flat_map(|it| values_of_block(&it.program.body)),
        );
    problems.extend(values.flat_map(|value| acting_questions(book, value)));
}

pub fn misplaced_questions(book: &Rulebook, program: &Program) -> Vec<Problem> {
    let values = values_of_block(&program.body)
        .chain(&program.value)
        .chain(&program.given);
    values
        .flat_map(|value| acting_questions(book, value))
        .collect()
}

fn values_of_block(block: &Block) -> impl Iterator<Item = &Expr> {
    statements(block).flat_map(|statement| statement.children().0)
}

/// All but those in the blocks of its rows.
fn values_of_table(table: &Table) -> Vec<&Expr> {
    let mut values = Vec::from_iter(&table.die);
    match &table.body {
        TableBody::Rows(rows) => {
            values.extend(rows.iter().map(|row| &row.value));
            values.extend(rows.iter().filter_map(|row| row.keys.threshold()));
        }
        TableBody::Grid {
            rows,
            columns,
            cells,
        } => {
            values.extend(cells.iter().flatten());
            values.extend(rows.iter().chain(columns).filter_map(Keys::threshold));
        }
    }
    values
}

fn acting_questions<'a>(book: &'a Rulebook, value: &'a Expr) -> impl Iterator<Item = Problem> {
    let questions = value.walk().filter(|part| part.is_question());
    questions.filter_map(move |question| {
        let footprint = of_expression_with_locals(book, question);
        let mut accesses = footprint.accesses.iter();
        let change = accesses.find(|(access, _)| !access.kind.is_read());
        let (what, span, label) = match (footprint.rolls, change, footprint.says) {
            (Some(span), ..) => ("roll dice", span, "this rolls dice"),
            (_, Some((_, span)), _) => ("change anything", *span, "this changes a record"),
            (.., Some(span)) => ("say anything", span, "this comes to a `say`"),
            _ => return None,
        };
        let message = format!("a question's arguments may not {what}");
        let help = "Do that on a line before the question, keep the result with `let`, and use its name here.";
        Some(Problem::error(Code::QuestionActs, message).at(span, label).help(help))
    })
}

/// A yes must mean that the handler fires, so nothing in a `when` may come after a question.
fn asks_too_soon(book: &Rulebook, when: &Expr) -> Option<Problem> {
    let (mut others, mut last) = (Vec::new(), when);
    while let ExprKind::And(left, right) = &last.kind {
        others.push(&**left);
        last = right;
    }
    match last.kind {
        ExprKind::May(_) => others.extend(last.children()),
        _ => others.push(last),
    }
    let span = others
        .into_iter()
        .find_map(|other| of_expression(book, other).asks)?;
    let message = "in a `when`, the only question allowed is a `may` at the very end";
    let help =
        "Write `when may(…)` or `when … and may(…)`. Any other question goes between the braces.";
    Some(
        Problem::error(Code::Misplaced, message)
            .at(span, "this comes to a question")
            .help(help),
    )
}

fn asks_at_load(book: &Rulebook, constant: &Constant) -> Option<Problem> {
    let value = constant.definition.value.as_ref()?;
    let could_ask = |part: &Expr| part.is_question() || part.own_use().is_some();
    if !value.walk().any(could_ask) {
        return None;
    }
    let span = of_expression(book, value).asks?;
    let message = format!(
        "`{}` is worked out once, when the rules load, so it cannot ask a question",
        constant.about.name
    );
    let help = "Ask in a procedure, a rule or a function made with `define`.";
    Some(
        Problem::error(Code::NotConstant, message)
            .at(span, "this comes to a question")
            .help(help),
    )
}

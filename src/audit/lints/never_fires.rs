//! The warning for a rule that an entry holds in a record which none of its handlers looks at.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::audit::details::blocks;
use crate::base::wording::listed;
use crate::base::{Code, Problem};
use crate::model::{
    Builtin, Constant, Expr, ExprKind, RecordId, Role, RuleId, Rulebook, StmtKind, TableBody, Type,
    Value, statements, unconverted,
};

const MOST_WARNINGS: usize = 50;

/// A record, and the position of its field that holds rules.
type RuleField = (RecordId, usize);

pub fn check(book: &Rulebook, problems: &mut Vec<Problem>) {
    let mut idle = holdings(book);
    idle.retain(|&((record, _), rule), _| !could_fire(book, rule, record));
    if idle.is_empty() {
        return;
    }
    let read = fields_read(book);
    idle.retain(|&(field, rule), _| {
        !read.contains(&(field, None)) && !read.contains(&(field, Some(rule)))
    });
    let idle = idle.into_iter().take(MOST_WARNINGS);
    problems.extend(idle.map(|(((record, _), rule), entry)| warning(book, entry, record, rule)));
}

/// Each rule with each field that holds it, and the first entry that has such a record in it.
fn holdings(book: &Rulebook) -> IndexMap<(RuleField, RuleId), &Constant> {
    let mut holdings = IndexMap::new();
    let entries = book.constants.iter();
    for entry in entries.filter(|it| matches!(it.role, Role::Entry(_))) {
        let mut waiting = Vec::from_iter(&entry.value);
        while let Some(value) = waiting.pop() {
            waiting.extend(value.parts().iter().filter(|part| !part.parts().is_empty()));
            let Value::Record { record, fields, .. } = value else {
                continue;
            };
            for (at, field) in fields.iter().enumerate() {
                for held in field.rules_held() {
                    holdings.entry(((*record, at), held.rule)).or_insert(entry);
                }
            }
        }
    }
    holdings
}

/// A rule without handlers is only a mark. One that is an argument by itself could be taken from any record.
fn could_fire(book: &Rulebook, rule: RuleId, record: RecordId) -> bool {
    let handlers = &book[rule].handlers;
    let mut holders = handlers.iter().map(|handler| handler.holding_record());
    handlers.is_empty() || holders.any(|it| it.is_none_or(|it| it.ty == Type::Record(record)))
}

/// The fields that code asks about one rule, and with `None` those that it reads whole and so may pass on.
fn fields_read(book: &Rulebook) -> FxHashSet<(RuleField, Option<RuleId>)> {
    let field_of = |expr: &Expr| match &unconverted(expr).kind {
        ExprKind::Field(whole, at) if let Type::Record(record) = whole.ty => Some((record, *at)),
        _ => None,
    };
    let (mut read, mut waiting) = (FxHashSet::default(), Vec::new());
    for line in blocks(book).flat_map(|(_, block)| statements(block)) {
        let is_grant = matches!(line.kind, StmtKind::Grant { .. });
        waiting.extend(line.children().0.into_iter().skip(usize::from(is_grant)));
        if let StmtKind::Rhai { script, .. } = &line.kind {
            for binding in &script.bindings {
                let mut types = vec![(&binding.ty, binding.fields.as_deref())];
                while let Some((ty, fields)) = types.pop() {
                    match ty {
                        Type::List(item) | Type::Map(_, item) => types.push((item, None)),
                        Type::Record(record) => {
                            for (at, field) in book[*record].fields.iter().enumerate() {
                                let is_sent = fields.is_none_or(|fields| fields.contains(&at));
                                if is_sent && read.insert(((*record, at), None)) {
                                    types.push((&field.ty, None));
                                }
                            }
                        }
                        _ => {}
                    }
                }
            }
        }
    }
    waiting.extend(values_outside_blocks(book));
    while let Some(expr) = waiting.pop() {
        match (&expr.kind, &expr.children()[..]) {
            (ExprKind::Has(..) | ExprKind::Builtin(Builtin::Rating, _), [holder, rule])
                if let (Some(field), ExprKind::Rule(rule, _)) = (field_of(holder), &rule.kind) =>
            {
                read.insert((field, Some(*rule)));
                waiting.extend(unconverted(holder).children());
            }
            (_, children) => {
                read.extend(field_of(expr).map(|field| (field, None)));
                waiting.extend(children);
            }
        }
    }
    read
}

fn values_outside_blocks(book: &Rulebook) -> Vec<&Expr> {
    let handlers = book.rules.iter().flat_map(|rule| &rule.handlers);
    let mut values: Vec<&Expr> = handlers.flat_map(|handler| &handler.when).collect();
    values.extend(book.functions.iter().map(|function| &function.body));
    values.extend(book.constants.iter().flat_map(|it| &it.definition.value));
    let signatures = (book.procedures.iter().map(|it| &it.signature))
        .chain(book.functions.iter().map(|it| &it.signature))
        .chain(book.tables.iter().map(|it| &it.signature));
    let parameters = signatures.flat_map(|signature| &signature.parameters);
    values.extend(parameters.flat_map(|parameter| &parameter.default));
    for table in &book.tables {
        match &table.body {
            TableBody::Rows(rows) => values.extend(rows.iter().map(|row| &row.value)),
            TableBody::Grid { cells, .. } => values.extend(cells.iter().flatten()),
        }
    }
    values
}

fn warning(book: &Rulebook, entry: &Constant, record: RecordId, rule: RuleId) -> Problem {
    let (name, sort) = (&book[rule].about.name, &book[record].about.name);
    let handlers = &book[rule].handlers;
    let reachable = handlers.iter().find_map(|handler| {
        let ways = book.ways_to_holders(handler.procedure, |_| true, |found| found == record);
        (!ways.is_empty()).then_some((handler, ways))
    });
    let (handler, help) = match reachable {
        Some((handler, ways)) => {
            let point = book[handler.procedure].show_point(handler.point);
            let forms: Vec<String> = ways.iter().map(|way| format!("{point} as {way}")).collect();
            (
                handler,
                format!("For it to fire there, write {}.", listed(&forms, "or")),
            )
        }
        None => (
            &handlers[0],
            format!(
                "Give the rule to another record, or attach it to a procedure that is given this `{sort}`."
            ),
        ),
    };
    let message = format!(
        "{} holds {name} where it can never fire: nothing looks for it in any `{sort}`",
        entry.about.name
    );
    let looked_in = handler.holding_record().map(|it| book.show_type(&it.ty));
    Problem::warning(Code::NeverFires, message)
        .at(entry.about.name_span, format!("this holds {name}"))
        .at(
            handler.header,
            format!("this looks only in the `{}`", looked_in.unwrap_or_default()),
        )
        .help(help)
}

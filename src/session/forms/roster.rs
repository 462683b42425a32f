//! The session's records as `:status` shows them, with what is needed to change them and to follow the turns.

use indexmap::IndexSet;
use serde::Serialize;

use super::Present;
use super::labels::label_of;
use super::slots::field_label;
use crate::engine::literal::Speller;
use crate::engine::{Engine, Problems};
use crate::model::{
    Callable, Column, Expr, ExprKind, RecordId, Rulebook, Type, Value, Var, unconverted,
};
use crate::report::view::{Cell, Named, ViewTable};
use crate::run::roll::evaluate_cell;
use crate::session::request::TurnFormulas;
use crate::session::status::{Roster, changed_fields};
use crate::session::{Answer, Reply, Session};

/// How many fields a record with no view shows, beside those that have changed.
const USUAL_COLUMNS: usize = 5;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RosterTable {
    /// Its place in the catalogue's `records`.
    record: usize,
    columns: Vec<RosterColumn>,
    rows: Vec<RosterRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RosterColumn {
    heading: String,
    /// The places of the record's fields that it is worked out from.
    fields: Vec<usize>,
    /// Whether it is simply that one field.
    is_field: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RosterRow {
    /// As rule text: a variable, or a part of one.
    place: String,
    label: String,
    /// Whether it is a whole variable, which can be forgotten.
    is_variable: bool,
    /// The entry that it started as.
    entry: Option<String>,
    cells: Vec<Cell>,
    fields: Vec<Present>,
    /// Its place among the table's rows by `order`, from 0.
    turn: Option<usize>,
    acting: bool,
    fallen: bool,
}

impl Session {
    /// Unlike `:status` it leaves no record out: those that no view takes are shown by their fields.
    pub(in crate::session) fn roster(&self, turns: &TurnFormulas) -> Reply {
        let engine = self.engine();
        let book = engine.book();
        let speller = Speller::new(book);
        let (mut roster, mut failures) = (Vec::new(), Vec::new());
        for (id, mut records) in Roster::of(book, &engine.variables).records {
            let mut add = |columns, shown: ViewTable, records: &[Named]| {
                let rows = rows(engine, &speller, turns, id, &shown, records);
                failures.extend(shown.failures);
                roster.extend((!rows.is_empty()).then_some(RosterTable {
                    record: id.0,
                    columns,
                    rows,
                }));
            };
            if let Some(view) = book.status_view(id) {
                let shown = ViewTable::of(book, view, &records, &engine.monitor);
                let names: IndexSet<String> = shown.rows.iter().map(|it| it.name.clone()).collect();
                let columns = view.columns.iter().map(|it| view_column(book, it));
                add(columns.collect::<Vec<_>>(), shown, &records);
                records.retain(|(name, _)| !names.contains(name));
            }
            let mut fields = changed_fields(book, id, &records);
            fields.retain(|&at| at >= USUAL_COLUMNS);
            fields.splice(..0, 0..book[id].fields.len().min(USUAL_COLUMNS));
            let columns = fields.iter().map(|&at| RosterColumn {
                heading: field_label(&book[id].fields[at]),
                fields: vec![at],
                is_field: true,
            });
            let shown = ViewTable::of_fields(book, id, &fields, &records);
            add(columns.collect(), shown, &records);
        }
        Reply::from(Problems::new(failures, engine.sources())).with(Answer::Roster { roster })
    }
}

fn rows(
    engine: &Engine,
    speller: &Speller,
    turns: &TurnFormulas,
    id: RecordId,
    shown: &ViewTable,
    records: &[Named],
) -> Vec<RosterRow> {
    let records: Vec<&Value> = shown.rows.iter().map(|row| records[row.at].1).collect();
    let [keys, acting, fallen] = [&turns.order, &turns.acting, &turns.fallen]
        .map(|formula| for_each(engine, formula.as_deref(), id, &records).unwrap_or_default());
    let holds = |flags: &[Value], at: usize| flags.get(at) == Some(&Value::Flag(true));
    let turn = |at: usize| {
        let own = (keys.get(at)?, at);
        Some(keys.iter().zip(0..).filter(|other| *other < own).count())
    };
    let rows = shown.rows.iter().enumerate();
    rows.map(|(at, row)| RosterRow {
        place: row.name.clone(),
        label: label_of(&engine.variables, &row.name),
        is_variable: engine.variables.get(&row.name).is_some(),
        entry: row.entry.clone(),
        cells: row.cells.clone(),
        fields: Present::of(speller, records[at]).parts,
        turn: turn(at),
        acting: holds(&acting, at),
        fallen: holds(&fallen, at),
    })
    .collect()
}

/// A formula of `it` for each record. `None` if it doesn't suit them, as a fighter's doesn't suit a weapon.
fn for_each(
    engine: &Engine,
    formula: Option<&str>,
    id: RecordId,
    records: &[&Value],
) -> Option<Vec<Value>> {
    let mut alone = engine.clone();
    alone.variables = Default::default();
    let alone = alone.with_variable("it", Type::Record(id), (*records.first()?).clone());
    let prepared = alone
        .prepare(formula?)
        .ok()
        .filter(|it| it.inputs.len() == 1)?;
    let (book, program) = (prepared.book(), &prepared.program);
    let value = |record: &&Value| evaluate_cell(book, program, record, &engine.monitor).ok();
    records.iter().map(value).collect()
}

fn view_column(book: &Rulebook, column: &Column) -> RosterColumn {
    let (record, formula) = (Var::Local(0), column.cell.value.as_ref());
    RosterColumn {
        heading: column.heading.clone(),
        fields: formula.map_or_else(Vec::new, |it| fields_read(book, it, record)),
        is_field: formula.is_some_and(|it| field_of(unconverted(it), record).is_some()),
    }
}

/// Those that the formula names come first, then those of the functions that it hands the record to.
fn fields_read(book: &Rulebook, formula: &Expr, record: Var) -> Vec<usize> {
    let (mut fields, mut handed) = (IndexSet::new(), IndexSet::new());
    let (mut next, mut followed) = (Some((formula, record)), 0);
    while let Some((formula, record)) = next {
        for expr in formula.walk() {
            fields.extend(field_of(expr, record));
            if let ExprKind::Call(Callable::Function(id), arguments) = &expr.kind {
                let given = arguments.iter().filter(|(_, it)| is_var(it, record));
                handed.extend(given.map(|(at, _)| (*id, *at)));
            }
        }
        let function = handed.get_index(followed);
        next = function.map(|&(id, at)| (&book[id].body, Var::Parameter(at)));
        followed += 1;
    }
    fields.into_iter().collect()
}

fn field_of(expr: &Expr, record: Var) -> Option<usize> {
    match &expr.kind {
        ExprKind::Field(whole, at) if is_var(whole, record) => Some(*at),
        _ => None,
    }
}

fn is_var(expr: &Expr, wanted: Var) -> bool {
    matches!(expr.kind, ExprKind::Var(var) if var == wanted)
}

//! A table's rows as text, with their keys, results and chances.

use serde::Serialize;

use super::Catalogue;
use crate::base::Monitor;
use crate::base::ranges::{self, Range};
use crate::model::{
    Block, Expr, ExprKind, Keys, Record, StmtKind, Table, TableBody, Takes, Type, Value, View,
};
use crate::report::view::ViewTable;
use crate::run::table_chances::{LiveRow, TableChances};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableView {
    pub die: Option<String>,
    /// A grid's column headings; empty for a table of rows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub columns: Vec<String>,
    pub rows: Vec<RowView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RowView {
    pub keys: String,
    /// The row's result, or one for each column.
    pub results: Vec<String>,
    /// What its block does.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub effect: String,
    /// From 0 to 1, where the die and the keys are fixed.
    pub p: Option<f64>,
    /// Whether an `extend` wrote it.
    pub added: bool,
}

/// How the parts of a table that are worked out in a run are put into words.
pub trait Wording {
    fn value(&self, value: &Expr) -> String;
    fn block(&self, block: &Block) -> String;
    /// Keys that are no fixed ranges.
    fn written_keys(&self, keys: &Keys) -> String;
}

/// As rule text.
impl Wording for Catalogue<'_> {
    fn value(&self, value: &Expr) -> String {
        self.result(value)
    }

    fn block(&self, block: &Block) -> String {
        self.effect(block)
    }

    fn written_keys(&self, keys: &Keys) -> String {
        self.quote(keys.span)
    }
}

impl Catalogue<'_> {
    /// A view of its record's entries.
    pub(super) fn view_table(self, view: &View) -> TableView {
        let table = ViewTable::of_entries(self.book, view, &Monitor::default());
        let rows = table.rows.into_iter().map(|row| RowView {
            keys: row.name,
            results: row.cells.into_iter().map(|cell| cell.text).collect(),
            effect: String::new(),
            p: None,
            added: false,
        });
        TableView {
            die: None,
            columns: table.columns,
            rows: rows.collect(),
        }
    }

    pub fn table(self, table: &Table) -> TableView {
        self.table_in(table, &self)
    }

    pub fn table_in(self, table: &Table, wording: &dyn Wording) -> TableView {
        let chances = TableChances::of(self.book, table);
        let columns = in_reading_order(chances.columns);
        let view = |row: &LiveRow| {
            let (results, effect) = match &table.body {
                TableBody::Rows(rows) => (
                    vec![wording.value(&rows[row.at].value)],
                    wording.block(&rows[row.at].block),
                ),
                TableBody::Grid { cells, .. } => {
                    let cell = |column: &LiveRow| wording.value(&cells[row.at][column.at]);
                    (columns.iter().map(cell).collect(), String::new())
                }
            };
            RowView {
                keys: self.keys(row, &table.keys[0], wording),
                results,
                effect,
                p: row.chance,
                added: row.written.edition > 0,
            }
        };
        TableView {
            die: match &chances.die {
                Some(value) => Some(self.book.show(value)),
                None => table.die.as_ref().map(|die| wording.value(die)),
            },
            rows: in_reading_order(chances.rows).iter().map(view).collect(),
            columns: columns
                .iter()
                .map(|column| self.keys(column, &table.keys[1], wording))
                .collect(),
        }
    }

    /// Fixed keys as they now stand; thresholds and `else` as they are written.
    fn keys(self, row: &LiveRow, ty: &Type, wording: &dyn Wording) -> String {
        let (Takes::Ranges(_), Some(wins)) = (&row.written.takes, &row.keys) else {
            return wording.written_keys(row.written);
        };
        let each = wins.iter().flat_map(|&(low, high)| low..=high);
        let names: Vec<String> = match ty {
            Type::Choice(choice) => {
                let member = |number: i64| {
                    usize::try_from(number - 1)
                        .map_or(Value::None, |member| Value::Choice(*choice, member))
                };
                let members = self.book[*choice].members.len() as i64;
                each.take_while(|number| *number <= members)
                    .map(|number| self.book.show(&member(number)))
                    .collect()
            }
            Type::Flag => each
                .take(2)
                .map(|number| (number == 1).to_string())
                .collect(),
            _ => wins.iter().copied().map(numbers).collect(),
        };
        names.join(", ")
    }

    /// A fixed result is shown as its value, and one that is worked out as its rule text.
    fn result(self, value: &Expr) -> String {
        let named = |record: &Record, (field, value): &(usize, Expr)| {
            format!(
                "{} {}",
                record.fields[*field].about.name,
                self.result(value)
            )
        };
        match (&value.kind, &value.ty) {
            (_, Type::Nothing) if matches!(value.kind, ExprKind::Value(_)) => String::new(),
            (ExprKind::Value(value), _) => self.book.show(value),
            (ExprKind::Convert(inner), _) => self.result(inner),
            (ExprKind::Rule(rule, ratings), _) if ratings.is_empty() => {
                self.book[*rule].about.name.clone()
            }
            (ExprKind::Constant(id), _) => self.book[*id]
                .value
                .as_ref()
                .map_or_else(String::new, |value| self.book.show(value)),
            (
                ExprKind::Record {
                    base: None, fields, ..
                },
                Type::Record(record),
            ) if !fields.is_empty() => fields
                .iter()
                .map(|field| named(&self.book[*record], field))
                .collect::<Vec<_>>()
                .join(", "),
            (ExprKind::Lookup { table, keys, .. }, _) => {
                let is_named = matches!(
                    keys[..],
                    [Expr {
                        kind: ExprKind::Value(Value::Choice(..)),
                        ..
                    }]
                );
                let keys: Vec<String> = keys.iter().map(|key| self.result(key)).collect();
                match &self.book[*table].about.name {
                    name if keys.is_empty() => format!("roll on {name}"),
                    name if is_named => format!("{} (see {name})", keys[0]),
                    name => format!("look up {} on {name}", keys.join(", ")),
                }
            }
            _ => self.quote(value.span),
        }
    }

    fn effect(self, block: &Block) -> String {
        let statements = block.iter().map(|statement| match &statement.kind {
            StmtKind::Say(line) => self.result(line).trim_matches('"').to_owned(),
            _ => self.quote(statement.span),
        });
        statements.collect::<Vec<_>>().join("; ")
    }
}

/// Rows stay as written, but those of an extended table are sorted by their keys, so that new rows fall into place.
fn in_reading_order(mut rows: Vec<LiveRow>) -> Vec<LiveRow> {
    if rows.iter().any(|row| row.written.edition > 0) {
        rows.sort_by_key(|row| match (&row.written.takes, &row.keys) {
            (Takes::Ranges(_), Some(keys)) => keys[0].0,
            _ => i64::MAX,
        });
    }
    rows
}

fn numbers(range: Range) -> String {
    match range {
        (low, i64::MAX) if low > i64::MIN => format!("{low}+"),
        (low, high) if (0..high).contains(&low) => format!("{low}-{high}"),
        other => ranges::show(other),
    }
}

impl RowView {
    pub fn percent(&self) -> Option<String> {
        self.p.map(percent)
    }
}

/// Only an impossible row shows as 0%, and only a certain one as 100%.
pub fn percent(chance: f64) -> String {
    let percent = chance * 100.0;
    match format!("{percent:.1}").as_str() {
        "0.0" if percent > 0.0 => "<0.1%".into(),
        "100.0" if percent < 100.0 - 1e-9 => ">99.9%".into(),
        rounded => format!("{}%", rounded.strip_suffix(".0").unwrap_or(rounded)),
    }
}

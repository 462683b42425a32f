//! Looking things up in tables.

use std::sync::Arc;

use super::Lowering;
use super::place::Place;
use crate::compile::ir::{Func, NO_ROW, Note, Operand, RowFinder, Rows, TOTAL, Word};
use crate::model::{
    Arithmetic, Comparison, Expr, ExprKind, Side, Stmt, Table, TableBody, TableId, Takes,
};

fn cells(table: &Table) -> Vec<(&Expr, &[Stmt])> {
    match &table.body {
        TableBody::Rows(rows) => rows
            .iter()
            .map(|row| (&row.value, &row.block[..]))
            .collect(),
        TableBody::Grid { cells, .. } => {
            cells.iter().flatten().map(|cell| (cell, &[][..])).collect()
        }
    }
}

impl Lowering<'_> {
    /// Looks in a table whose parameters are in place.
    pub(super) fn look_up(&mut self, id: TableId, mut keys: Vec<Operand>) -> Place {
        let table = &self.book[id];
        self.note(Note::Lookup(id), &[]);
        if let (Some(die), true) = (&table.die, keys.is_empty()) {
            let dice = self.value(die);
            keys.push(self.at(die.span, |this| this.roll(&dice))[TOTAL]);
        }
        keys.iter()
            .enumerate()
            .for_each(|(local, &key)| self.bind(local, Place::word(key)));
        let result =
            match self.finder(id) {
                Some(finder) if finder.gives_results() => {
                    Place::word(self.pure(Func::Row(finder), &keys))
                }
                Some(finder) => {
                    let cell = self.pure(Func::Row(finder), &keys);
                    self.cell(table, cell)
                }
                None => {
                    let cell = table.sides().iter().zip(&keys).fold(
                        Operand::ZERO,
                        |cell, (side, &key)| {
                            let row = self.threshold_row(side, key);
                            let row = self.pure(Func::Found(id), &[&[row], &keys[..]].concat());
                            let start = self.calculate(
                                Arithmetic::Multiply,
                                cell,
                                Operand::Const(side.keys.len() as Word),
                            );
                            self.calculate(Arithmetic::Add, start, row)
                        },
                    );
                    self.cell(table, cell)
                }
            };
        if self.explains() {
            keys.extend(self.read(&result, &table.result));
            self.note(Note::EndLookup(id), &keys);
        }
        result
    }

    /// `None` for a table with thresholds.
    fn finder(&mut self, id: TableId) -> Option<Arc<RowFinder>> {
        if let Some(finder) = self.finders.get(&id) {
            return Some(finder.clone());
        }
        let table = &self.book[id];
        let sides = table.sides();
        if sides
            .iter()
            .flat_map(|side| &side.keys)
            .any(|keys| keys.threshold().is_some())
        {
            return None;
        }
        let fixed_word = |(value, block): (&Expr, &[Stmt])| match &value.kind {
            ExprKind::Value(fixed) if block.is_empty() => {
                <[Word; 1]>::try_from(self.store.encode(fixed, &value.ty))
                    .ok()
                    .map(|[word]| word)
            }
            _ => None,
        };
        let results = cells(table).into_iter().map(fixed_word).collect();
        let finder = Arc::new(RowFinder::new(id, &sides, results));
        self.finders.insert(id, finder.clone());
        Some(finder)
    }

    /// The row for a key, along a side that may have thresholds.
    fn threshold_row(&mut self, side: &Side, key: Operand) -> Operand {
        let fixed = self.pure(Func::FixedRow(Arc::new(Rows::new(side))), &[key]);
        let row = self.variable(fixed);
        let has_fixed = side
            .keys
            .iter()
            .any(|keys| matches!(keys.takes, Takes::Ranges(_)));
        let is_open = if has_fixed {
            self.compare(Comparison::Equal, fixed, Operand::Const(NO_ROW))
        } else {
            Operand::ONE
        };
        self.when(is_open, |this| {
            // Thresholds are worked out in the table's own order, since they may roll dice.
            let mut reaches = |comparison, threshold| {
                let threshold = this.word(threshold);
                Some(this.compare(comparison, key, threshold))
            };
            let reached: Vec<Option<Operand>> = side
                .keys
                .iter()
                .map(|keys| match &keys.takes {
                    Takes::From(least) => reaches(Comparison::GreaterOrEqual, least),
                    Takes::UpTo(most) => reaches(Comparison::LessOrEqual, most),
                    Takes::Ranges(_) | Takes::Else => None,
                })
                .collect();
            let mut strongest = Operand::Const(NO_ROW);
            for number in side.precedence().into_iter().rev() {
                let row = Operand::Const(number as Word);
                if let Some(holds) = reached[number] {
                    strongest = this.pure(Func::Select, &[holds, strongest, row]);
                } else if matches!(side.keys[number].takes, Takes::Else) {
                    strongest = row;
                }
            }
            this.set(row, strongest);
        });
        self.get(row)
    }

    fn cell(&mut self, table: &Table, cell: Operand) -> Place {
        let (cells, result) = (cells(table), self.empty_place(&table.result));
        self.switch(cell, 0..cells.len(), &mut |this, chosen| {
            let (value, block) = cells[chosen];
            let words = this.value(value);
            this.write(&result, &table.result, &words);
            this.block(block);
        });
        result
    }
}

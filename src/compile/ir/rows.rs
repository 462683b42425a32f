//! Finding the row of a table that takes a key.

use super::Word;
use crate::base::ranges::{self, Range};
use crate::model::{Side, TableId};

pub const NO_ROW: Word = -1;

/// Keys from 0 up to this are looked up directly.
const DIRECT: Word = 128;
const DIRECT_CELLS: usize = 256;

/// A quick index from a key to its row, along one side of a table.
#[derive(Debug)]
pub struct Rows {
    /// Where each stretch of keys begins, rising from `Word::MIN`, and its row.
    starts: Vec<Word>,
    rows: Vec<Word>,
    direct: Vec<i32>,
}

impl Rows {
    /// A key that gets as far as a threshold finds `NO_ROW`, since thresholds are worked out during the run.
    pub fn new(side: &Side) -> Self {
        let mut stretches: Vec<(Range, Word)> = Vec::new();
        for (row, keys) in (0..).zip(side.keys_by_row(|_| None)) {
            stretches.extend(keys.into_iter().flatten().map(|range| (range, row)));
        }
        let taken = ranges::merged(stretches.iter().map(|(range, _)| *range));
        stretches.extend(
            ranges::complement(&taken)
                .into_iter()
                .map(|gap| (gap, NO_ROW)),
        );
        stretches.sort_unstable();
        let (starts, rows) = stretches
            .into_iter()
            .map(|((start, _), row)| (start, row))
            .unzip();
        let mut found = Self {
            starts,
            rows,
            direct: Vec::new(),
        };
        let last = found.starts[found.starts.len() - 1].clamp(0, DIRECT);
        found.direct = (0..=last).map(|key| found.find(key) as i32).collect();
        found
    }

    #[inline(always)]
    pub fn find(&self, key: Word) -> Word {
        // Not `key as usize`, which would drop the high bits where `usize` has only 32.
        match usize::try_from(key)
            .ok()
            .and_then(|key| self.direct.get(key))
        {
            Some(&row) => row.into(),
            None => self.search(key),
        }
    }

    #[inline(never)]
    fn search(&self, key: Word) -> Word {
        self.rows[self.starts.partition_point(|&start| start <= key) - 1]
    }
}

/// From keys to the number of a row or a grid's cell or, where all results are fixed words, to the result itself.
#[derive(Debug)]
pub struct RowFinder {
    pub table: TableId,
    rows: Rows,
    /// A grid's columns, and how many there are.
    columns: Option<(Rows, Word)>,
    results: Option<Vec<Word>>,
}

impl RowFinder {
    pub fn new(table: TableId, sides: &[Side], results: Option<Vec<Word>>) -> Self {
        let columns = sides.get(1);
        Self {
            table,
            rows: Rows::new(&sides[0]),
            columns: columns.map(|side| (Rows::new(side), side.keys.len() as Word)),
            results,
        }
    }

    pub fn gives_results(&self) -> bool {
        self.results.is_some()
    }

    /// What small keys find, row by row from 0, and for a grid how many columns that has.
    pub fn direct_cells(&self) -> (Vec<Option<Word>>, Option<usize>) {
        let columns = self.columns.as_ref().map(|it| it.0.direct.len());
        let width = columns.unwrap_or(1);
        let height = self.rows.direct.len().min(DIRECT_CELLS / width);
        let cell = |at: usize| self.find((at / width) as Word, (at % width) as Word);
        ((0..height * width).map(cell).collect(), columns)
    }

    #[inline(always)]
    pub fn find(&self, key: Word, column_key: Word) -> Option<Word> {
        let found = |row: Word| (row != NO_ROW).then_some(row);
        let mut cell = found(self.rows.find(key))?;
        if let Some((columns, count)) = &self.columns {
            cell = cell * count + found(columns.find(column_key))?;
        }
        Some(
            self.results
                .as_ref()
                .map_or(cell, |results| results[cell as usize]),
        )
    }
}

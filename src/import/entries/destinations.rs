//! Which fields each column fills, for a preview.

use indexmap::{IndexMap, IndexSet};

use super::EntryImporter;
use super::columns::{Header, NAME};
use super::footnotes::without_marks;
use crate::base::wording::one_line;
use crate::import::preview::{ImportColumn, PREVIEW_ROWS};
use crate::import::read::{Row, Sheet};
use crate::script;

/// A file may have far more tables than a preview can tell of.
const MOST_SHEETS: usize = 20;

impl EntryImporter<'_> {
    /// Each heading once. It must come before the import, whose notes on headers it clears.
    pub(super) fn destinations(&mut self, sheets: &[Sheet]) -> Vec<ImportColumn> {
        let mut columns = IndexMap::new();
        for sheet in sheets.iter().take(MOST_SHEETS) {
            let Some((at, header)) = self.find_header(&sheet.rows) else {
                continue;
            };
            for (column, cell) in header.row.filled() {
                columns
                    .entry(one_line(&cell.text))
                    .or_insert_with(|| self.fields_of(column, &header, &sheet.rows[at + 1..]));
            }
        }
        if columns.is_empty() {
            let rows = sheets.iter().flat_map(|sheet| &sheet.rows);
            let header = rows.filter(|row| row.lone_cell().is_none()).take(1);
            columns.extend(
                header
                    .flat_map(Row::filled)
                    .map(|(_, cell)| (one_line(&cell.text), Vec::new())),
            );
        }
        self.headings.clear();
        self.reader.problems.clear();
        let column = |(heading, fields)| ImportColumn { heading, fields };
        columns.into_iter().map(column).collect()
    }

    fn fields_of(&mut self, column: usize, header: &Header, rows: &[Row]) -> Vec<String> {
        let Some(key) = &header.keys[column] else {
            return Vec::new();
        };
        if key == NAME || self.reader.field(self.record, key).is_some() {
            return vec![key.clone()];
        }
        // A hook doesn't say what it made of a column, so see what its result lacks without it.
        let rows = rows
            .iter()
            .filter(|row| !row.text(column).is_empty() && row.lone_cell().is_none());
        let mut fields = IndexSet::new();
        for row in rows.take(PREVIEW_ROWS) {
            let hooked = |left_out: Option<usize>| {
                let keys = header
                    .keys
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| Some(*at) != left_out);
                let cells: Vec<_> = keys
                    .filter_map(|(at, key)| Some((key.clone()?, without_marks(row.text(at)))))
                    .collect();
                script::call_hook(self.job.book, &self.hook, &cells)?.ok()
            };
            let (Some(with), without) = (hooked(None), hooked(Some(column)).unwrap_or_default())
            else {
                continue;
            };
            for (key, _) in with.iter().filter(|cell| !without.contains(cell)) {
                fields.extend(self.reader.field(self.record, key.trim_end_matches('?')));
            }
        }
        fields.sort();
        let all = &self.job.book[self.record].fields;
        fields
            .into_iter()
            .map(|field| all[field].about.name.clone())
            .collect()
    }
}

//! What a front shows of a file so that its user can choose `as`, `section` and `map`.

use indexmap::IndexSet;
use serde::Serialize;

use super::read::Document;
use crate::model::Rulebook;

pub(super) const PREVIEW_ROWS: usize = 20;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportPreview {
    /// What `section` can pick: headings, sheets or Foundry's tables.
    pub sections: Vec<String>,
    /// The first rows of the first table that is picked, with its header, as text without markup.
    pub rows: Vec<Vec<String>>,
    /// Only for entries.
    pub columns: Vec<ImportColumn>,
    /// What `as` can name.
    pub records: Vec<ImportRecord>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportColumn {
    pub heading: String,
    /// `name` for the entries' names, and none for a column that is left out. A pack's hook may fill several from one.
    pub fields: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportRecord {
    pub name: String,
    /// What `map` can name, besides `name`.
    pub fields: Vec<String>,
}

impl ImportPreview {
    pub fn new(book: &Rulebook) -> Self {
        let records = book.records.iter().map(|record| ImportRecord {
            name: record.about.name.clone(),
            fields: record
                .fields
                .iter()
                .map(|field| field.about.name.clone())
                .collect(),
        });
        Self {
            records: records.collect(),
            ..Self::default()
        }
    }

    pub(super) fn show_sections(&mut self, document: &Document) {
        let names: IndexSet<&String> = match document {
            Document::Sheets(sheets) => sheets.iter().flat_map(|sheet| &sheet.heading).collect(),
            Document::Foundry(tables) => tables.iter().map(|table| &table.name).collect(),
        };
        self.sections = names
            .into_iter()
            .filter(|name| !name.is_empty())
            .cloned()
            .collect();
    }

    pub(super) fn show_rows(&mut self, document: &Document) {
        self.rows = match document {
            Document::Sheets(sheets) => {
                let rows = sheets
                    .iter()
                    .take(1)
                    .flat_map(|sheet| &sheet.rows)
                    .take(PREVIEW_ROWS);
                rows.map(|row| row.cells.iter().map(|cell| cell.text.clone()).collect())
                    .collect()
            }
            Document::Foundry(tables) => {
                let results = tables
                    .iter()
                    .take(1)
                    .flat_map(|table| &table.results)
                    .take(PREVIEW_ROWS);
                results
                    .map(|result| vec![result.range.clone(), result.text.clone()])
                    .collect()
            }
        };
    }
}

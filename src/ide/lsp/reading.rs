//! Requests about what is written: hover, definition, references and the outline.

use gen_lsp_types::{Location, TextDocumentPositionParams};
use serde::Deserialize;
use serde_json::{Value, json};

use super::requests::InFile;
use super::view::Places;
use super::{Refusal, Server};
use crate::ide::describe::Sort;
use crate::ide::outline::Outlined;

#[derive(Deserialize)]
pub(super) struct References {
    #[serde(flatten)]
    place: TextDocumentPositionParams,
    #[serde(default)]
    context: Value,
}

impl Server {
    pub(super) fn hover(
        &mut self,
        place: TextDocumentPositionParams,
    ) -> Result<Option<Value>, Refusal> {
        Ok(self.at(&place).and_then(|at| {
            let hover = at.analysis.hover(at.cursor)?;
            Some(json!({
                "contents": {"kind": "markdown", "value": hover.markdown},
                "range": at.view.places.range(hover.span),
            }))
        }))
    }

    pub(super) fn definition(
        &mut self,
        place: TextDocumentPositionParams,
    ) -> Result<Option<Location>, Refusal> {
        let at = self.at(&place);
        Ok(at.and_then(|at| {
            at.view
                .places
                .location(at.analysis.definition_at(at.cursor)?)
        }))
    }

    pub(super) fn references(
        &mut self,
        asked: References,
    ) -> Result<Option<Vec<Location>>, Refusal> {
        Ok(self.at(&asked.place).and_then(|at| {
            let (_, symbol) = at.analysis.name_at(at.cursor)?;
            let mut uses = at.analysis.uses(symbol);
            if asked.context["includeDeclaration"] == false {
                uses.retain(|span| Some(*span) != at.analysis.definition(symbol));
            }
            Some(
                uses.into_iter()
                    .filter_map(|it| at.view.places.location(it))
                    .collect(),
            )
        }))
    }

    pub(super) fn outline(&mut self, file: InFile) -> Result<Option<Value>, Refusal> {
        let view = self.view(&file.text_document.uri);
        Ok(view.map(|view| symbols(&view.pack.analysis().outline(view.file), &view.places)))
    }
}

fn symbols(outline: &[Outlined], places: &Places) -> Value {
    let symbol = |it: &Outlined| {
        json!({
            "name": it.name,
            "detail": it.detail,
            "kind": symbol_kind(it.sort),
            "range": places.range(it.span),
            "selectionRange": places.range(it.name_span),
            "children": symbols(&it.parts, places),
        })
    };
    outline.iter().map(symbol).collect()
}

/// The nearest `SymbolKind`, which chooses an icon.
fn symbol_kind(sort: Sort) -> u8 {
    match sort {
        Sort::Pack => 2,
        Sort::Procedure | Sort::Handler => 6,
        Sort::Step => 7,
        Sort::Field => 8,
        Sort::Choice => 10,
        Sort::Kind | Sort::View => 11,
        Sort::Function => 12,
        Sort::Parameter | Sort::Variable => 13,
        Sort::Setting | Sort::Constant => 14,
        Sort::Example | Sort::Keyword => 17,
        Sort::Table => 18,
        Sort::Entry => 19,
        Sort::Member => 22,
        Sort::Record => 23,
        Sort::Rule => 24,
    }
}

//! Requests about what could be written at a place: completion and signature help.

use gen_lsp_types::TextDocumentPositionParams;
use serde_json::{Value, json};

use super::{Refusal, Server};
use crate::ide::describe::Sort;
use crate::ide::suggest::Suggestion;

const EXAMPLE: &str = "example \"${1:what it shows}\" with dice ${2:3} {\n\texpect ${3}\n}";
/// The protocol's number for that format of text.
const SNIPPET: u8 = 2;

impl Server {
    pub(super) fn completion(
        &mut self,
        place: TextDocumentPositionParams,
    ) -> Result<Value, Refusal> {
        let takes_snippets = self.takes_snippets;
        let Some(at) = self.typing_at(&place) else {
            return Ok(Value::Null);
        };
        let suggestions = at.analysis.suggestions();
        let range = json!(at.view.places.range(suggestions.replaced));
        let item = |(rank, it): (usize, &Suggestion)| {
            let mut item = json!({
                "label": it.text.trim_end(),
                "kind": item_kind(it.sort),
                "detail": it.detail,
                "sortText": format!("{rank:06}"),
                "textEdit": {"range": range, "newText": it.text},
            });
            if takes_snippets && matches!(it.sort, Sort::Keyword) && it.text == "example" {
                item["textEdit"]["newText"] = EXAMPLE.into();
                item["insertTextFormat"] = SNIPPET.into();
            }
            if !it.description.is_empty() {
                item["documentation"] = it.description.as_str().into();
            }
            item
        };
        Ok(suggestions.items.iter().enumerate().map(item).collect())
    }

    pub(super) fn signature_help(
        &mut self,
        place: TextDocumentPositionParams,
    ) -> Result<Value, Refusal> {
        let Some(signature) = self
            .typing_at(&place)
            .and_then(|at| at.analysis.signature())
        else {
            return Ok(Value::Null);
        };
        let (mut label, mut parameters) = (format!("{}(", signature.name), Vec::new());
        for slot in &signature.parameters {
            label += if parameters.is_empty() { "" } else { ", " };
            let start = label.encode_utf16().count();
            label += &slot.heading;
            parameters.push(json!({
                "label": [start, label.encode_utf16().count()],
                "documentation": slot.description,
            }));
        }
        // Editors mark no parameter when the position is past the last.
        let active = signature.active.unwrap_or(parameters.len());
        Ok(json!({
            "signatures": [{"label": label + ")", "documentation": signature.description, "parameters": parameters}],
            "activeSignature": 0,
            "activeParameter": active,
        }))
    }
}

/// The nearest `CompletionItemKind`, which chooses an icon.
fn item_kind(sort: Sort) -> u8 {
    match sort {
        Sort::Procedure | Sort::Handler => 2,
        Sort::Function | Sort::Table => 3,
        Sort::Field => 5,
        Sort::Parameter | Sort::Variable => 6,
        Sort::Kind | Sort::View => 8,
        Sort::Pack => 9,
        Sort::Step => 10,
        Sort::Entry | Sort::Example => 12,
        Sort::Choice => 13,
        Sort::Keyword => 14,
        Sort::Member => 20,
        Sort::Setting | Sort::Constant => 21,
        Sort::Record => 22,
        Sort::Rule => 23,
    }
}

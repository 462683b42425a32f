//! Quick fixes: the edits that come with the problems on some lines.

use gen_lsp_types::{Range, TextDocumentIdentifier};
use serde::Deserialize;
use serde_json::{Value, json};

use super::problems::{diagnostic, missing_use};
use super::uris::shipped_pack;
use super::view::View;
use super::{Refusal, Server};
use crate::base::Span;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct InRange {
    text_document: TextDocumentIdentifier,
    range: Range,
}

impl Server {
    pub(super) fn fixes(&mut self, asked: InRange) -> Result<Vec<Value>, Refusal> {
        let Some(view) = self.view(&asked.text_document.uri) else {
            return Ok(Vec::new());
        };
        let is_asked = |span: Span| {
            let Range { start, end } = view.places.range(span);
            start.line <= asked.range.end.line && asked.range.start.line <= end.line
        };
        let mut actions = Vec::new();
        for problem in &view.pack.checked().problems {
            let place = problem.labels.first().map(|label| label.span);
            if !place.is_some_and(|span| span.file == view.file && is_asked(span)) {
                continue;
            }
            let mended = diagnostic(problem, &view.places, true);
            actions.extend(problem.fixes.iter().filter_map(|fix| {
                let edit = fix.edit(problem, &view.pack.input.sources)?;
                action(&view, &fix.title, edit, &mended, problem.fixes.len() == 1)
            }));
        }
        let top = Span::new(view.file, 0..0);
        if let Some(advice) =
            missing_use(view.pack).filter(|_| is_asked(top) && view.is_rule_text())
        {
            let packs = &view.pack.beneath;
            actions.extend(packs.iter().filter_map(|pack| {
                let (title, edit) = (
                    format!("Add `use {pack}`"),
                    (top, format!("use {pack}\n\n")),
                );
                action(&view, &title, edit, &advice, packs.len() == 1)
            }));
        }
        Ok(actions)
    }
}

/// `None` if the edit would be in a shipped pack.
fn action(
    view: &View,
    title: &str,
    (span, text): (Span, String),
    mended: &Value,
    is_only: bool,
) -> Option<Value> {
    if shipped_pack(&view.pack.input.sources.get(span.file).name).is_some() {
        return None;
    }
    let place = view.places.location(span)?;
    Some(json!({
        "title": title,
        "kind": "quickfix",
        "diagnostics": [mended],
        "isPreferred": is_only,
        "edit": {"changes": {place.uri.0: [{"range": place.range, "newText": text}]}},
    }))
}

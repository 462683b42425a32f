//! Every request and notification that the server knows, and what it tells the client that it can do.
//!
//! A new request needs a line in `capabilities`, a line in `answer`, and a method that starts from a `View`.

use gen_lsp_types::TextDocumentIdentifier;
use lsp_server::{ErrorCode, RequestId};
use serde::Deserialize;
use serde_json::{Value, json};

use super::examples::{SHOW_TRACE, Wanted};
use super::{Refusal, Server, read, tokens};
use crate::pack::shipped;

pub(super) fn capabilities() -> Value {
    json!({
        // Each change brings the whole text.
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "semanticTokensProvider": {"legend": tokens::legend(), "full": true},
        "completionProvider": {"triggerCharacters": ["."]},
        "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentSymbolProvider": true,
        "renameProvider": {"prepareProvider": true},
        "codeLensProvider": {},
        "executeCommandProvider": {"commands": [SHOW_TRACE]},
    })
}

/// The parameters of a request about a whole file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct InFile {
    pub text_document: TextDocumentIdentifier,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Synced {
    text_document: SyncedDocument,
    #[serde(default)]
    content_changes: Vec<Change>,
}

#[derive(Deserialize)]
struct SyncedDocument {
    uri: String,
    version: Option<i32>,
    text: Option<String>,
}

#[derive(Deserialize)]
struct Change {
    range: Option<gen_lsp_types::Range>,
    text: String,
}

impl Server {
    /// `None` if the answer comes later.
    pub(super) fn answer(
        &mut self,
        id: &RequestId,
        method: &str,
        params: Value,
    ) -> Option<Result<Value, Refusal>> {
        Some(match method {
            "textDocument/codeAction" => self.call(params, Self::fixes),
            "textDocument/semanticTokens/full" => self.call(params, Self::semantic_tokens),
            "textDocument/completion" => self.call(params, Self::completion),
            "textDocument/signatureHelp" => self.call(params, Self::signature_help),
            "textDocument/hover" => self.call(params, Self::hover),
            "textDocument/definition" => self.call(params, Self::definition),
            "textDocument/references" => self.call(params, Self::references),
            "textDocument/documentSymbol" => self.call(params, Self::outline),
            "textDocument/prepareRename" => self.call(params, Self::prepare_rename),
            "textDocument/rename" => self.call(params, Self::rename),
            "textDocument/codeLens" => Err(self.defer(id, params, Wanted::Lenses).err()?),
            "houserule/examples" => Err(self.defer(id, params, Wanted::Results).err()?),
            "houserule/source" => self.call(params, Self::source),
            "workspace/executeCommand" => self.call(params, Self::show_trace),
            _ => Err(Refusal(
                ErrorCode::MethodNotFound,
                format!("there is no request called `{method}`"),
            )),
        })
    }

    pub(super) fn notice(&mut self, method: &str, mut params: Value) -> Result<(), Refusal> {
        match method {
            "textDocument/didOpen" => {
                let SyncedDocument { uri, version, text } = read::<Synced>(params)?.text_document;
                let text = text.ok_or_else(|| Refusal::new("missing field `text`"))?;
                self.workspace.open(uri, version, &text);
            }
            "textDocument/didChange" => {
                let synced: Synced = read(params)?;
                let SyncedDocument { uri, version, .. } = synced.text_document;
                for Change { range, text } in synced.content_changes {
                    self.workspace.edit(&uri, version, range, &text);
                }
            }
            "textDocument/didSave" => {
                let uri = read::<Synced>(params)?.text_document.uri;
                self.workspace.saved(&uri);
            }
            "textDocument/didClose" => {
                let uri = read::<Synced>(params)?.text_document.uri;
                self.workspace.close(&uri);
            }
            "workspace/didChangeWatchedFiles" => self.look_at_disk(),
            "$/cancelRequest" => {
                let id = params.get_mut("id").map(Value::take);
                let id: RequestId = read(id.unwrap_or_default())?;
                self.cancel(|other| *other == id);
            }
            _ => {}
        }
        Ok(())
    }

    /// The text of a shipped pack's file, for a client that has no disk to open it from.
    fn source(&mut self, file: TextDocumentIdentifier) -> Result<Value, Refusal> {
        let text = shipped::text(&self.workspace.uris.path(&file.uri.0));
        let unknown = || Refusal::new(format!("{} is no file of a shipped pack", file.uri));
        Ok(json!({"text": text.ok_or_else(unknown)?}))
    }
}

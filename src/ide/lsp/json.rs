//! The language server's public face: JSON in, JSON out, and files in memory.

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use super::{Front, Server};
use crate::engine::Loader;
use crate::pack::MemoryPacks;

/// The server behind `houserule lsp`, for an editor of your own. It reads no disk: the files that are open under
/// `file:///project` are one pack.
///
/// ```
/// let mut server = houserule::LanguageServer::new();
/// server.handle(r#"{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {}}"#);
/// let sent = server.handle(
///     r#"{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument":
///         {"uri": "file:///project/house.rules", "version": 1, "text": "let Edge = Nothing"}}}"#,
/// );
/// assert!(sent[0].contains("unknown-name"));
/// ```
pub struct LanguageServer(Server);

impl LanguageServer {
    /// A server with no files, which waits for `initialize`.
    pub fn new() -> Self {
        Self(Server::new(Front {
            disk: Box::new(MemoryPacks::new()),
            base: Loader::default(),
            shipped_copies: None,
            project: Some("/project".into()),
            waiting: Default::default(),
        }))
    }

    /// Takes one message of the protocol, without its header, and gives every message that follows from it. An array
    /// of messages is taken as a burst, after which the pack is checked once.
    pub fn handle(&mut self, message: &str) -> Vec<String> {
        let messages = match serde_json::from_str(message) {
            Ok(Value::Array(messages)) => messages,
            Ok(message) => vec![message],
            Err(error) => return vec![not_understood(&error)],
        };
        let mut sent = Vec::new();
        for message in messages {
            let id = message["id"].clone();
            match serde_json::from_value(message) {
                Ok(message) => self.0.receive(message),
                Err(_) => {
                    let why = "this is no request, response or notification";
                    sent.push(failure(id, ErrorCode::InvalidRequest, why));
                }
            }
        }
        while self.0.work() {}
        sent.extend(self.0.take_messages().iter().map(text_of));
        sent
    }
}

impl Default for LanguageServer {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for LanguageServer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LanguageServer").finish_non_exhaustive()
    }
}

fn text_of(message: &Message) -> String {
    let mut object = json!(message);
    object["jsonrpc"] = "2.0".into();
    object.to_string()
}

/// The response to a message that can't be read, and so has no id.
pub fn not_understood(why: &dyn std::fmt::Display) -> String {
    failure(Value::Null, ErrorCode::ParseError, &why.to_string())
}

fn failure(id: Value, code: ErrorCode, why: &str) -> String {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": why}}).to_string()
}

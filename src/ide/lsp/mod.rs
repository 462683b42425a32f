//! The language server: messages in, messages out. Its front brings the pipes and the disk.
//!
//! A message is answered at once, with only the work that its answer needs. The rest waits for [`Server::work`], which
//! a front calls when no message is waiting, so a burst of edits is checked once.

mod beneath;
mod documents;
mod examples;
mod find_pack;
mod fixes;
mod json;
mod packs;
mod problems;
mod reading;
mod rename;
mod requests;
mod tokens;
mod typing;
mod uris;
mod view;
mod workspace;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::engine::Loader;
use crate::session::Platform;
pub use json::{LanguageServer, not_understood};
use workspace::Workspace;

/// What a front tells the server about itself.
pub struct Front {
    pub disk: Box<dyn Platform>,
    /// What every pack is loaded on top of, as with `-p` and `--set`.
    pub base: Loader,
    /// The folder that has a copy of each shipped pack. Without one, their files get `houserule:` URIs.
    pub shipped_copies: Option<String>,
    /// A folder that is known to be one pack.
    pub project: Option<String>,
    /// How many messages wait for the server. An example that is running gives way to them.
    pub waiting: Arc<AtomicUsize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Serving,
    ShutDown,
}

pub struct Server {
    stage: Stage,
    workspace: Workspace,
    published: problems::Published,
    /// Requests whose answers wait for examples to run.
    deferred: VecDeque<examples::Deferred>,
    waiting: Arc<AtomicUsize>,
    /// The requests with which this client can be told to ask again for colours and lenses.
    refreshes: Vec<&'static str>,
    /// Whether this client lets a completion have blanks to fill in.
    takes_snippets: bool,
    last_request: i32,
    outbox: Vec<Message>,
}

/// Why a request gets no result. Editors show the message.
pub struct Refusal(ErrorCode, String);

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        Self(ErrorCode::RequestFailed, message.into())
    }
}

impl Server {
    pub fn new(front: Front) -> Self {
        Self {
            stage: Stage::Starting,
            waiting: front.waiting.clone(),
            workspace: Workspace::new(front),
            published: Default::default(),
            deferred: VecDeque::new(),
            refreshes: Vec::new(),
            takes_snippets: false,
            last_request: 0,
            outbox: Vec::new(),
        }
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Request(request) => self.request(request),
            // A notification has no answer, so one that is malformed can only be logged.
            Message::Notification(Notification { method, params }) => {
                if self.stage == Stage::Serving
                    && let Err(Refusal(_, why)) = self.notice(&method, params)
                {
                    let message = format!("{method}: {why}");
                    self.notify("window/logMessage", json!({"type": 1, "message": message}));
                }
            }
            Message::Response(_) => {}
        }
    }

    /// Does one piece of what can wait, the most pressing first. False if there was nothing to do.
    pub fn work(&mut self) -> bool {
        self.stage == Stage::Serving && (self.publish_problems() || self.run_an_example())
    }

    /// Notices files that other programs have changed.
    pub fn look_at_disk(&mut self) {
        self.workspace.look_at_disk();
    }

    /// What is to be sent to the client.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.outbox)
    }

    pub fn is_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    fn request(&mut self, Request { id, method, params }: Request) {
        let refused = |code, why: &str| Some(Err(Refusal(code, why.into())));
        let answer = match (self.stage, method.as_str()) {
            (Stage::Starting, "initialize") => Some(Ok(self.initialize(&params))),
            (Stage::Starting, _) => {
                refused(ErrorCode::ServerNotInitialized, "send `initialize` first")
            }
            (Stage::Serving, "initialize") => {
                refused(ErrorCode::InvalidRequest, "`initialize` was sent already")
            }
            (Stage::Serving, "shutdown") => {
                self.cancel(|_| true);
                self.stage = Stage::ShutDown;
                Some(Ok(Value::Null))
            }
            (Stage::Serving, _) => self.answer(&id, &method, params),
            (Stage::ShutDown, _) => refused(ErrorCode::InvalidRequest, "the server has shut down"),
        };
        if let Some(answer) = answer {
            self.respond(id, answer);
        }
    }

    /// Reads only the fields that matter: the whole of `InitializeParams` would be a large part of the wasm build.
    fn initialize(&mut self, params: &Value) -> Value {
        self.stage = Stage::Serving;
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders.map(|folder| &folder["uri"]);
        for uri in uris.chain([&params["rootUri"]]).filter_map(Value::as_str) {
            self.workspace.add_root(uri);
        }
        for (feature, request) in [
            ("semanticTokens", "workspace/semanticTokens/refresh"),
            ("codeLens", "workspace/codeLens/refresh"),
        ] {
            if params["capabilities"]["workspace"][feature]["refreshSupport"] == true {
                self.refreshes.push(request);
            }
        }
        let completion = &params["capabilities"]["textDocument"]["completion"];
        self.takes_snippets = completion["completionItem"]["snippetSupport"] == true;
        json!({
            "capabilities": requests::capabilities(),
            "serverInfo": {"name": "houserule", "version": env!("CARGO_PKG_VERSION")},
        })
    }

    fn respond(&mut self, id: RequestId, answer: Result<Value, Refusal>) {
        let response = match answer {
            Ok(result) => Response {
                id,
                response_result: Ok(result),
            },
            Err(Refusal(code, why)) => Response::new_err(id, code as i32, why),
        };
        self.outbox.push(response.into());
    }

    fn notify(&mut self, method: &str, params: Value) {
        let method = method.to_owned();
        self.outbox.push(Notification { method, params }.into());
    }

    /// Has the client ask again for colours and lenses, which an edit of another file may have changed.
    fn refresh(&mut self) {
        for method in &self.refreshes {
            self.last_request = self.last_request.wrapping_add(1);
            let request = Request {
                id: self.last_request.into(),
                method: (*method).to_owned(),
                params: Value::Null,
            };
            self.outbox.push(request.into());
        }
    }

    /// Answers with a function whose parameter and result are the request's own types.
    fn call<P: DeserializeOwned, R: Serialize>(
        &mut self,
        params: Value,
        answer: fn(&mut Self, P) -> Result<R, Refusal>,
    ) -> Result<Value, Refusal> {
        Ok(json!(answer(self, read(params)?)?))
    }
}

fn read<P: DeserializeOwned>(params: Value) -> Result<P, Refusal> {
    serde_json::from_value(params)
        .map_err(|error| Refusal(ErrorCode::InvalidParams, error.to_string()))
}

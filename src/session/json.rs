//! The session's public face: JSON in, JSON out, and files in memory.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::{Answer, Completer, Needed, Reply, Session};
use crate::base::Monitor;
use crate::engine::Problems;
use crate::import::ImportPreview;
use crate::pack::MemoryPacks;
use crate::report::Markup;

/// All that the command line and the REPL can do, for a front of your own. Variables last from request to request.
///
/// ```
/// let mut session = houserule::Session::new(42);
/// session.answer(r#"{"request": "line", "text": "let wounds = 3"}"#);
/// let reply = session.answer(r#"{"request": "roll", "program": "wounds + d6", "dice": [4]}"#);
/// assert!(reply.starts_with(r#"{"value":7,"#));
/// ```
pub struct JsonSession(Session);

/// What a front that draws replies needs beside the command line's fields.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Drawing<'a> {
    markup: Markup,
    /// Of a line told in plain words: its trace, without the rules that did not fire.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    working: Option<&'a Markup>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    needs: Option<&'a Needed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    preview: Option<&'a ImportPreview>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    quit: bool,
}

impl JsonSession {
    pub(crate) fn with_completer(seed: u64, completer: Completer) -> Self {
        Self(Session {
            completer,
            ..Session::new(Box::new(MemoryPacks::new()), seed)
        })
    }

    /// Lends it a clock, which tells the time since any fixed moment. Only the `or_sim` of `odds` reads it.
    pub fn set_clock(&mut self, clock: impl Fn() -> Duration + Send + Sync + 'static) {
        self.0.clock = Some(Arc::new(clock));
    }

    /// Answers one request. Whatever goes wrong, with the request too, is in the reply's `problems`.
    pub fn answer(&mut self, request: &str) -> String {
        self.answer_monitored(request, &Monitor::default())
    }

    /// As [`answer`](Self::answer). Long work calls `progress` many times a second with a JSON object, and stops if it
    /// breaks.
    pub fn answer_with_progress(
        &mut self,
        request: &str,
        progress: impl Fn(&str) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> String {
        let monitor = Monitor::new(move |so_far| progress(&serde_json::json!(so_far).to_string()));
        self.answer_monitored(request, &monitor)
    }

    fn answer_monitored(&mut self, request: &str, monitor: &Monitor) -> String {
        let reply = match serde_json::from_str(request) {
            Ok(request) => self.0.answer(request, monitor),
            Err(error) => Reply::from(Problems::wrong_call(
                format!("the request is not understood: {error}"),
                r#"Send a JSON object such as `{"request": "line", "text": "2d6"}`."#,
            )),
        };
        reply.to_json_with(|markup| Drawing {
            markup: markup.clone(),
            working: reply.working.as_deref(),
            needs: reply.needs.as_ref(),
            preview: reply.preview.as_deref(),
            quit: matches!(reply.answer, Answer::Quit),
        })
    }
}

impl std::fmt::Debug for JsonSession {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Session").field(self.0.engine()).finish()
    }
}

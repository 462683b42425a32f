//! Whether each example of a file passes. They run one at a time, when nothing else is waiting.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use gen_lsp_types::{Range, Uri};
use lsp_server::{ErrorCode, RequestId};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::requests::InFile;
use super::view::View;
use super::{Refusal, Server, read};
use crate::base::wording::{clipped_at_word, one_line};
use crate::base::{Code, Monitor, Problem, Sources, Span};
use crate::engine::Engine;
use crate::model::Example;
use crate::report::{Markup, Tone, USUAL_WIDTH};
use crate::syntax::ast::{self, ItemKind};

pub(super) const SHOW_TRACE: &str = "houserule.showTrace";
/// An example is stopped after this many reports of progress, which come about a millisecond apart.
const MOST_REPORTS: usize = 200;
/// In characters.
const LONGEST_LENS: usize = 120;

#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Lenses,
    Results,
}

pub(super) struct Deferred {
    id: RequestId,
    uri: Uri,
    wanted: Wanted,
}

#[derive(Clone, Serialize)]
pub(super) struct Outcome {
    /// `None` if it did not run to its end.
    passed: Option<bool>,
    /// Why it did not pass.
    reason: Option<String>,
    trace: Markup,
}

#[derive(Deserialize)]
pub(super) struct ShowTrace {
    command: String,
    arguments: (String,),
}

impl Server {
    pub(super) fn defer(
        &mut self,
        id: &RequestId,
        params: Value,
        wanted: Wanted,
    ) -> Result<(), Refusal> {
        self.deferred.push_back(Deferred {
            id: id.clone(),
            uri: read::<InFile>(params)?.text_document.uri,
            wanted,
        });
        Ok(())
    }

    pub(super) fn cancel(&mut self, is_unwanted: impl Fn(&RequestId) -> bool) {
        for deferred in std::mem::take(&mut self.deferred) {
            if is_unwanted(&deferred.id) {
                let refusal = Refusal(ErrorCode::RequestCanceled, "cancelled".into());
                self.respond(deferred.id, Err(refusal));
            } else {
                self.deferred.push_back(deferred);
            }
        }
    }

    /// Runs an example that the oldest request waits for, or else answers it. False if no request waits.
    pub(super) fn run_an_example(&mut self) -> bool {
        let Some(deferred) = self.deferred.pop_front() else {
            return false;
        };
        if self.run_next_in(&deferred.uri).is_some() {
            self.deferred.push_front(deferred);
        } else {
            let view = self.view(&deferred.uri);
            let answer = view.map_or_else(Vec::new, |view| results(&view, deferred.wanted));
            self.respond(deferred.id, Ok(answer.into()));
        }
        true
    }

    /// `None` if there is none left to run.
    fn run_next_in(&mut self, uri: &Uri) -> Option<()> {
        let (root, file) = self.locate(uri)?;
        let pack = self.workspace.packs.get_mut(&root)?;
        let engine = pack.checked().engine.clone()?;
        let outcomes = &mut pack.known.outcomes;
        let mut examples = engine.book().examples.iter();
        let example =
            examples.find(|it| it.span.file == file && !outcomes.contains_key(&it.span))?;
        outcomes.extend(run(&engine, example, &self.waiting).map(|it| (example.span, it)));
        Some(())
    }

    /// A lens carries its own trace. A client with a better place for it than a message handles the command itself.
    pub(super) fn show_trace(&mut self, asked: ShowTrace) -> Result<(), Refusal> {
        if asked.command != SHOW_TRACE {
            let why = format!("there is no command called `{}`", asked.command);
            return Err(Refusal(ErrorCode::InvalidParams, why));
        }
        let params = json!({"type": 3, "message": asked.arguments.0});
        self.notify("window/showMessage", params);
        Ok(())
    }
}

/// `None` if it gave way to a message, and is to be run again.
fn run(engine: &Engine, example: &Example, waiting: &Arc<AtomicUsize>) -> Option<Outcome> {
    let reports = Arc::new(AtomicUsize::new(0));
    let (counted, waiting) = (reports.clone(), waiting.clone());
    let monitor = Monitor::new(move |_| {
        match counted.fetch_add(1, Relaxed) >= MOST_REPORTS || waiting.load(Relaxed) > 0 {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    let run = engine
        .clone()
        .with_monitor(monitor.clone())
        .run_example(example);
    if monitor.is_stopped() {
        let why = "it takes too long to run while you type; `houserule test` runs it";
        return (reports.load(Relaxed) > MOST_REPORTS).then(|| not_run(why));
    }
    let mut trace = engine.example_trace(example, &run, USUAL_WIDTH);
    let error = run.problems.iter().find(|problem| problem.is_error());
    if let Some(error) = error {
        trace = trace + "\n" + crate::report::problem::render(error, engine.sources());
    }
    Some(Outcome {
        passed: Some(error.is_none()),
        reason: error.map(|error| reason(error, engine.sources())),
        trace,
    })
}

/// Of a failed `expect`, the message says little away from the text that it marks.
fn reason(error: &Problem, sources: &Sources) -> String {
    match (error.code, error.labels.first()) {
        (Code::ExampleFailed, Some(label)) => {
            let line = sources.position(label.span).line;
            format!("on line {line}, {}", label.text)
        }
        _ => error.message.clone(),
    }
}

fn not_run(why: &str) -> Outcome {
    Outcome {
        passed: None,
        reason: Some(why.into()),
        trace: Tone::Plain.line(&format!("Not run: {why}.")),
    }
}

fn results(view: &View, wanted: Wanted) -> Vec<Value> {
    let not_run = not_run(match view.pack.checked().engine {
        Some(_) => "its rule is removed",
        None => "the rules have errors",
    });
    let result = |(span, title): (Span, String)| {
        let outcome = view.pack.known.outcomes.get(&span).unwrap_or(&not_run);
        let range = view.places.range(span);
        match wanted {
            Wanted::Lenses => lens(range, outcome),
            Wanted::Results => json!({
                "range": range,
                "title": title,
                "passed": outcome.passed,
                "reason": outcome.reason,
                "trace": outcome.trace,
            }),
        }
    };
    written_examples(view).into_iter().map(result).collect()
}

/// The span and title of each. Those of broken text count too, so that lines don't jump about while one types.
fn written_examples(view: &View) -> Vec<(Span, String)> {
    if !view.is_rule_text() {
        return Vec::new();
    }
    let items = crate::syntax::mend_file(view.file, view.text(), None);
    let examples = items.iter().flat_map(|item| match &item.kind {
        ItemKind::Example(example) => std::slice::from_ref(example),
        ItemKind::Rule(rule) => &rule.examples[..],
        _ => &[],
    });
    let place = |example: &ast::Example| (example.span, example.title.text.clone());
    examples.map(place).collect()
}

fn lens(range: Range, outcome: &Outcome) -> Value {
    let reason = one_line(outcome.reason.as_deref().unwrap_or_default());
    let title = match outcome.passed {
        Some(true) => "✓ passed".to_owned(),
        Some(false) => format!("✗ failed: {reason}"),
        None => format!("not run: {reason}"),
    };
    json!({
        "range": {"start": range.start, "end": range.start},
        "command": {
            "title": clipped_at_word(&title, LONGEST_LENS),
            "command": SHOW_TRACE,
            "arguments": [outcome.trace.as_str()],
        },
    })
}

//! A problem as text for people and as JSON for scripts.

use crate::diag::{Problem, Sources};

pub fn render(problem: &Problem, sources: &Sources, colour: bool) -> String {
    problem.message.clone()
}

pub fn json(problem: &Problem, sources: &Sources) -> serde_json::Value {
    let place = problem.labels.first().map(|label| label.span);
    let position = place.map(|span| sources.position(span));
    serde_json::json!({
        "severity": if problem.is_error() { "error" } else { "warning" },
        "code": problem.code.as_str(),
        "message": problem.message,
        "help": problem.help,
        "file": place.map(|span| &sources.get(span.file).name),
        "line": position.map(|position| position.line),
        "column": position.map(|position| position.column),
    })
}

//! How soon the language server answers someone who types a house rule on top of dark-heresy.

use std::time::Instant;

use houserule::LanguageServer;
use serde_json::{Value, json};

use crate::measure::{heading, median, milliseconds, row};

const URI: &str = "file:///project/house.rules";
const EDITS: usize = 51;
/// What stands before the cursor, on the fourth line.
const TYPED: &str = "  on hit.damage { damage += weapon.";

fn house(rest: &str) -> String {
    format!("use dark-heresy\n\nquality HouseEdge {{\n{TYPED}{rest} }}\n}}\n")
}

fn edit(rest: &str) -> Value {
    let params = json!({"textDocument": {"uri": URI}, "contentChanges": [{"text": house(rest)}]});
    json!({"method": "textDocument/didChange", "params": params})
}

fn request(method: &str) -> Value {
    let position = json!({"line": 3, "character": TYPED.len()});
    let params = json!({"textDocument": {"uri": URI}, "position": position});
    json!({"id": 1, "method": method, "params": params})
}

/// How long the answer took. It must hold `expected`.
fn seconds(server: &mut LanguageServer, message: Value, expected: &str) -> f64 {
    let (message, start) = (message.to_string(), Instant::now());
    let sent = server.handle(&message);
    let seconds = start.elapsed().as_secs_f64();
    assert!(sent.concat().contains(expected), "{sent:?}");
    seconds
}

pub fn run() {
    let mut server = LanguageServer::new();
    seconds(&mut server, request("initialize"), "capabilities");
    let document = json!({"uri": URI, "text": house("pen")});
    let open = json!({"method": "textDocument/didOpen", "params": {"textDocument": document}});
    let no_problems = r#""diagnostics":[]"#;
    let opening = seconds(&mut server, open, no_problems);
    // No text comes twice, so nothing is answered from an earlier round.
    let round = |n: usize| {
        [
            (edit(&format!("pen + {n}")), no_problems),
            (request("textDocument/semanticTokens/full"), r#""data":[0,"#),
            (edit(&format!(" # {n}\n")), r#""severity":1"#),
            (request("textDocument/completion"), r#""pen""#),
        ]
        .map(|(message, expected)| seconds(&mut server, message, expected))
    };
    let rounds: Vec<_> = (0..EDITS).map(round).collect();
    heading(&["In an editor, on top of dark-heresy", "Time", "Target"]);
    row(&[
        "Opening a file, to its problems".into(),
        milliseconds(opening),
        String::new(),
    ]);
    for (at, what, target) in [
        (0, "An edit, to its problems", "20 ms"),
        (2, "An edit that leaves a line half typed", "20 ms"),
        (3, "Completion after an edit", "20 ms"),
        (1, "Colours after an edit", ""),
    ] {
        let time = median(rounds.iter().map(|round| round[at]));
        row(&[what.into(), milliseconds(time), target.into()]);
    }
}

//! Starting, stopping, and messages that are wrong.

use houserule::LanguageServer;
use serde_json::{Value, json};

use super::GAME;
use super::client::Editor;

#[test]
fn it_serves_only_between_initialize_and_shutdown() {
    let mut editor = Editor::started(&[], &[]);
    let code = |response: Value| response["error"]["code"].clone();
    assert_eq!(code(editor.try_ask("shutdown", Value::Null)), -32002);
    assert_eq!(editor.initialize()["serverInfo"]["name"], "houserule");
    assert_eq!(code(editor.try_ask("initialize", json!({}))), -32600);
    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    assert_eq!(code(editor.try_ask("houserule/source", json!({}))), -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn it_ends_when_the_editor_has_gone() {
    let mut editor = Editor::with(&[]);
    drop(editor.server.stdin.take());
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
}

#[test]
fn a_wrong_message_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::with(&[]);
    editor.send_text("{ not JSON");
    let response = editor.next_response();
    assert_eq!(
        (&response["id"], &response["error"]["code"]),
        (&Value::Null, &json!(-32700))
    );
    for (method, params, code) in [
        ("no/such", json!({}), -32601),
        ("textDocument/codeLens", json!([1]), -32602),
        ("textDocument/codeAction", Value::Null, -32602),
        (
            "workspace/executeCommand",
            json!({"command": "other", "arguments": [""]}),
            -32602,
        ),
        (
            "houserule/source",
            json!({"uri": "houserule:///no/such.rules"}),
            -32803,
        ),
    ] {
        assert_eq!(
            editor.try_ask(method, params)["error"]["code"],
            code,
            "{method}"
        );
    }
    editor.notify("textDocument/didOpen", json!({"textDocument": 3}));
    editor.notify("no/such", Value::Null);
    editor.change("never opened.rules", "?");
    for odd in ["file:", "file://", "file:///%FF.rules", "houserule:", "é:"] {
        editor.open_with(odd, "");
        editor.ask_about("textDocument/semanticTokens/full", odd);
        editor.tell("didClose", odd);
    }
    editor.open_with("a.rules", "let Edge = Nothing");
    assert_eq!(editor.shown(), ["a.rules: unknown-name"]);
}

fn handled(server: &mut LanguageServer, message: Value) -> Vec<Value> {
    let sent = server.handle(&message.to_string());
    sent.iter()
        .map(|text| serde_json::from_str(text).unwrap())
        .collect()
}

fn in_memory() -> LanguageServer {
    let mut server = LanguageServer::new();
    handled(
        &mut server,
        json!({"id": 0, "method": "initialize", "params": {}}),
    );
    server
}

fn opening(name: &str, text: &str) -> Value {
    let document = json!({"uri": format!("file:///project/{name}"), "version": 1, "text": text});
    json!({"method": "textDocument/didOpen", "params": {"textDocument": document}})
}

#[test]
fn in_memory_the_open_files_are_one_pack_and_a_burst_is_checked_once() {
    let mut server = in_memory();
    let burst = json!([
        opening("data/arms.yaml", "Weapon:\n  Axe: { damage: d6 }"),
        opening("game.rules", GAME),
    ]);
    let sent = handled(&mut server, burst);
    let lists: Vec<_> = sent.iter().map(|it| &it["params"]["diagnostics"]).collect();
    assert_eq!(lists, [&json!([]), &json!([])]);

    let document = json!({"uri": "file:///project/game.rules"});
    let closing = json!({"method": "textDocument/didClose", "params": {"textDocument": document}});
    let sent = handled(&mut server, closing);
    assert_eq!(sent[0]["params"]["uri"], "file:///project/data/arms.yaml");
    assert_eq!(sent[0]["params"]["diagnostics"][0]["code"], "unknown-name");
}

#[test]
fn in_memory_a_shipped_file_has_a_uri_that_gives_its_text() {
    let mut server = in_memory();
    let sent = handled(
        &mut server,
        opening("a.rules", "use dark-heresy\nquality Tearing {}"),
    );
    let related = &sent[0]["params"]["diagnostics"][0]["relatedInformation"];
    let uri = related[0]["location"]["uri"].as_str().unwrap();
    let path = uri.strip_prefix("houserule:///").unwrap();
    let asked = json!({"id": 1, "method": "houserule/source", "params": {"uri": uri}});
    let file = std::fs::read_to_string(crate::support::root().join("rules").join(path));
    assert_eq!(
        handled(&mut server, asked)[0]["result"]["text"],
        file.unwrap()
    );
}

#[test]
fn in_memory_what_is_no_message_gets_an_error() {
    let mut server = in_memory();
    assert!(server.handle("{").concat().contains("-32700"));
    for wrong in [json!(3), json!({"id": 7}), json!([[]])] {
        assert_eq!(handled(&mut server, wrong)[0]["error"]["code"], -32600);
    }
}

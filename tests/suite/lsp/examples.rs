//! The lens above each example, and the same results as data.

use serde_json::{Value, json};

use super::GAME;
use super::client::{Editor, bytes_of};

const EXAMPLES: &str = "\
quality Keen {
  on strike.damage { damage += 1 }
  example \"adds one\" with dice 4 { expect strike(Weapon(damage: d6) + Keen).damage == 5 }
}
example \"is wrong\" with dice 4 { expect strike(Weapon(damage: d6)).damage == 5 }
";

fn editor(examples: &str) -> Editor {
    let mut editor = Editor::with(&[("game.rules", GAME), ("a.rules", examples)]);
    editor.open("a.rules");
    editor
}

fn lenses(editor: &mut Editor) -> Vec<String> {
    let lenses = editor.ask_about("textDocument/codeLens", "a.rules");
    let shown = |lens: &Value| {
        let title = lens["command"]["title"].as_str().unwrap();
        format!("{} {title}", lens["range"]["start"]["line"])
    };
    lenses.as_array().unwrap().iter().map(shown).collect()
}

#[test]
fn a_lens_says_whether_its_example_passes_as_the_text_now_is() {
    let mut editor = editor(EXAMPLES);
    let shown = lenses(&mut editor);
    assert_eq!(shown[0], "2 ✓ passed");
    assert_eq!(
        shown[1],
        "4 ✗ failed: on line 5, it came to 4, but 5 was expected"
    );
    editor.open_with("game.rules", &GAME.replace("pen = 0", "pen = 1"));
    let shown = lenses(&mut editor);
    assert!(
        shown[0].starts_with("2 ✗ failed") && shown[1] == "4 ✓ passed",
        "{shown:?}"
    );
    editor.change("a.rules", &EXAMPLES.replace("+= 1", "+="));
    assert_eq!(
        lenses(&mut editor),
        [
            "2 not run: the rules have errors",
            "4 not run: the rules have errors"
        ]
    );
}

#[test]
fn its_command_shows_the_trace() {
    let mut editor = editor(EXAMPLES);
    let command = editor.ask_about("textDocument/codeLens", "a.rules")[0]["command"].take();
    editor.ask("workspace/executeCommand", command);
    let shown = editor.heard.last().unwrap();
    assert_eq!(shown["method"], "window/showMessage");
    let trace = shown["params"]["message"].as_str().unwrap();
    assert!(
        trace.starts_with("example \"adds one\" with dice 4\n") && trace.contains("Keen"),
        "{trace}"
    );
}

#[test]
fn the_results_come_as_data_too() {
    let results = editor(EXAMPLES).ask_about("houserule/examples", "a.rules");
    let (good, bad) = (&results[0], &results[1]);
    assert_eq!(
        [&good["title"], &good["passed"], &good["reason"]],
        [&json!("adds one"), &json!(true), &json!(null)]
    );
    assert_eq!(
        good["trace"][0],
        json!({"tone": "strong", "text": "example \"adds one\" with dice 4"})
    );
    assert!(bad["passed"] == false && bad["reason"].is_string());
    assert_eq!(
        &EXAMPLES[bytes_of(EXAMPLES, &bad["range"])],
        EXAMPLES.lines().last().unwrap()
    );
}

const ENDLESS: &str = "example \"goes on\" { let n = 0; for a in 1..9000 { for b in 1..9000 { n += 1 } }; expect n > 0 }\n";

#[test]
fn a_long_example_is_stopped() {
    let results = editor(ENDLESS).ask_about("houserule/examples", "a.rules");
    assert_eq!(results[0]["passed"], json!(null));
    assert!(results[0]["reason"].as_str().unwrap().contains("too long"));
}

#[test]
fn examples_give_way_to_other_requests_and_can_be_cancelled() {
    let mut editor = editor(&ENDLESS.repeat(200));
    let asked = json!({"textDocument": {"uri": editor.uri("a.rules")}});
    let id = editor.send("textDocument/codeLens", asked);
    editor.receive();
    editor.ask_about("textDocument/semanticTokens/full", "a.rules");
    editor.notify("$/cancelRequest", json!({"id": id}));
    let response = editor.next_response();
    assert_eq!([&response["id"], &response["error"]["code"]], [id, -32800]);
}

//! Completion, hover, signatures, definitions, references, the outline and renaming.

use serde_json::{Value, json};

use super::GAME;
use super::client::{Editor, bytes_of};

/// The place in a file at which `after` first ends.
fn place(editor: &Editor, name: &str, text: &str, after: &str) -> Value {
    let before = &text[..text.find(after).unwrap() + after.len()];
    let last = before.rsplit('\n').next().unwrap();
    let position =
        json!({"line": before.matches('\n').count(), "character": last.encode_utf16().count()});
    json!({"textDocument": {"uri": editor.uri(name)}, "position": position})
}

/// Opens a file beside the game, and asks about the place at which `after` ends.
fn ask(method: &str, name: &str, text: &str, after: &str) -> Value {
    let mut editor = Editor::with(&[("game/game.rules", GAME)]);
    let name = &format!("game/{name}");
    editor.open("game/game.rules");
    editor.open_with(name, text);
    let place = place(&editor, name, text, after);
    editor.ask(&format!("textDocument/{method}"), place)
}

#[test]
fn a_broken_body_is_completed_after_accents_emoji_and_crlf() {
    let text = "rule Sure {\r\n  on strike.damage { say \"é🎲\"; damage += (weapon.pe\r\n";
    let items = ask("completion", "a.rules", text, "weapon.pe");
    let items = items.as_array().unwrap();
    let labels: Vec<&Value> = items.iter().map(|it| &it["label"]).collect();
    assert_eq!(labels, ["damage", "pen", "qualities"]);
    assert_eq!(items[1]["detail"], "field of Weapon: number = 0");
    assert_eq!(&text[bytes_of(text, &items[1]["textEdit"]["range"])], "pe");
}

#[test]
fn yaml_has_completion_hover_and_definitions() {
    let text = "Weapon:\n  Épée: { damage: 2d6+1, p }\n";
    let items = ask("completion", "a.yaml", text, ", p");
    let mut items = items.as_array().unwrap().iter();
    assert!(items.any(|it| it["textEdit"]["newText"] == "pen: "));
    let text = &text.replace(", p", "");
    let hover = ask("hover", "a.yaml", text, "2d");
    assert_eq!(
        hover["contents"]["value"],
        "```houserule\n2d6+1\n```\n\nMean 8. Range 3 to 13."
    );
    assert_eq!(&text[bytes_of(text, &hover["range"])], "2d6+1");
    let found = ask("definition", "a.yaml", text, "dam");
    assert!(found["uri"].as_str().unwrap().ends_with("game.rules"));
    assert_eq!(
        bytes_of(GAME, &found["range"]).start,
        GAME.find("damage").unwrap()
    );
}

#[test]
fn a_signature_counts_its_label_in_utf_16() {
    let text = "define größer(ä: number, b = 2) = ä + b\nlet x = größer(1, ";
    let help = ask("signatureHelp", "a.rules", text, "(1, ");
    let signature = &help["signatures"][0];
    assert_eq!(signature["label"], "größer(ä: number, b: number = 2)");
    assert_eq!(help["activeParameter"], 1);
    assert_eq!(signature["parameters"][1]["label"], json!([18, 31]));
}

#[test]
fn references_and_the_outline_are_given() {
    let text = "quality Keen {\n  on strike.damage { damage += weapon.pen }\n}\n";
    let found = ask("references", "a.rules", text, "weapon.p");
    assert_eq!(found.as_array().unwrap().len(), 3, "{found}");
    let outline = ask("documentSymbol", "a.rules", text, "");
    assert_eq!(outline[0]["name"], "Keen");
    assert_eq!(outline[0]["detail"], "quality");
    assert_eq!(outline[0]["children"][0]["name"], "on strike.damage");
}

#[test]
fn a_shipped_name_leads_to_its_pack_and_keeps_its_name() {
    let text = "use focus-panic\nlet Mine = Rifle\n";
    let mut editor = Editor::with(&[("a.rules", text)]);
    editor.open("a.rules");
    for after in ["use focus", "Rif"] {
        let found = editor.ask(
            "textDocument/definition",
            place(&editor, "a.rules", text, after),
        );
        assert!(
            found["uri"].as_str().unwrap().contains("/focus-panic/"),
            "{found}"
        );
    }
    let refused = editor.try_ask(
        "textDocument/prepareRename",
        place(&editor, "a.rules", text, "Rif"),
    );
    assert_eq!(
        refused["error"]["message"],
        "`Rifle` belongs to the shipped pack `focus-panic`, so it can't be renamed."
    );
}

#[test]
fn a_rename_reaches_closed_files_and_the_packs_on_top() {
    let files = [
        ("game/game.rules", GAME),
        (
            "game/gear.yaml",
            "Weapon:\r\n  Épée 🗡: { damage: d6, pen: 1 }\r\n",
        ),
        (
            "house/a.rules",
            "use \"../game\"\ndefine deep(it: Weapon) = it.pen > 2\n",
        ),
    ];
    let mut editor = Editor::with(&files);
    editor.open("game/game.rules");
    let mut asked = place(&editor, "game/game.rules", GAME, "; p");
    let prepared = editor.ask("textDocument/prepareRename", asked.clone());
    assert_eq!(prepared["placeholder"], "pen");
    asked["newName"] = "pierce".into();
    let changes = editor.ask("textDocument/rename", asked.clone())["changes"].take();
    for (name, old) in files {
        let mut text = old.to_owned();
        for edit in changes[editor.uri(name)]
            .as_array()
            .expect(name)
            .iter()
            .rev()
        {
            text.replace_range(
                bytes_of(old, &edit["range"]),
                edit["newText"].as_str().unwrap(),
            );
        }
        assert_eq!(text, old.replace("pen", "pierce"));
    }
    asked["newName"] = "damage".into();
    let refused = editor.try_ask("textDocument/rename", asked);
    assert_eq!(
        refused["error"]["message"],
        "`pen` can't become `damage`: `damage` is declared twice (line 3 of game.rules)."
    );
}

#[test]
fn a_file_in_no_pack_gets_empty_answers() {
    let mut editor = Editor::with(&[]);
    editor.open_with("notes.txt", "words");
    let place = place(&editor, "notes.txt", "words", "wo");
    for method in [
        "completion",
        "signatureHelp",
        "hover",
        "definition",
        "references",
        "documentSymbol",
    ] {
        assert_eq!(
            editor.ask(&format!("textDocument/{method}"), place.clone()),
            Value::Null
        );
    }
}

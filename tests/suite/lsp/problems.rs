//! Problems follow what is typed and what is on disk, and mark the right letters.

use serde_json::json;

use super::GAME;
use super::client::{Editor, bytes_of};

#[test]
fn problems_come_from_unsaved_text_and_go_when_mended() {
    let mut editor = Editor::with(&[("game.rules", GAME)]);
    editor.open("game.rules");
    assert_eq!(editor.shown(), [""; 0]);
    editor.change("game.rules", &GAME.replace("weapon.pen", "weapon.pne"));
    let problems = editor.problems("game.rules");
    assert_eq!(problems[0]["severity"], 1);
    assert_eq!(
        problems[0]["message"],
        "`Weapon` has no field called `pne`\nDid you mean `pen`?"
    );
    editor.change("game.rules", GAME);
    assert_eq!(editor.shown(), [""; 0]);
}

#[test]
fn columns_count_utf16_whatever_ends_the_lines() {
    for end in ["\n", "\r\n", "\r"] {
        let mut editor = Editor::with(&[]);
        let text = format!("# é{end}{end}let Cry = \"é🎲 {{oops}}\"{end}");
        editor.open_with("my café/a.rules", &text);
        let range =
            json!({"start": {"line": 2, "character": 16}, "end": {"line": 2, "character": 20}});
        assert_eq!(editor.problems("my café/a.rules")[0]["range"], range);

        let document = json!({"uri": editor.uri("my café/a.rules"), "version": 2});
        let params =
            json!({"textDocument": document, "contentChanges": [{"range": range, "text": "1"}]});
        editor.notify("textDocument/didChange", params);
        assert_eq!(editor.shown(), [""; 0]);
    }
}

#[test]
fn files_of_every_sort_get_their_problems_though_they_are_not_open() {
    let yaml = "Weapon:\r\n  Épée: { damage: d6, pne: 1 }\r\n";
    let mut editor = Editor::with(&[
        ("pack/game.rules", GAME),
        ("pack/arms.yaml", yaml),
        ("pack/help.rhai", "fn twice(n) { m * 2 }"),
        ("pack/screen.sheet.md", "![[nothing]]"),
    ]);
    editor.open("pack/game.rules");
    assert_eq!(
        editor.shown(),
        [
            "pack/arms.yaml: unknown-key",
            "pack/help.rhai: unknown-name",
            "pack/screen.sheet.md: bad-embed"
        ]
    );
    let range = &editor.problems("pack/arms.yaml")[0]["range"];
    assert_eq!(&yaml[bytes_of(yaml, range)], "pne");

    editor.change("pack/game.rules", &GAME.replace("pen", "pne"));
    assert!(editor.problems("pack/arms.yaml").is_empty());
    editor.tell("didClose", "pack/game.rules");
    assert_eq!(editor.shown(), [""; 0]);
}

#[test]
fn a_used_pack_is_followed_in_the_editor_and_on_disk() {
    let house = "use \"../base\"\nlet Axe = Weapon(damage: d6, pen: 1)";
    let mut editor = Editor::with(&[("base/game.rules", GAME), ("house/house.rules", house)]);
    editor.open("house/house.rules");
    assert_eq!(editor.shown(), [""; 0]);

    let renamed = GAME.replace("pen", "piercing");
    editor.open_with("base/game.rules", &renamed);
    assert_eq!(editor.shown(), ["house/house.rules: unknown-field"]);
    editor.tell("didClose", "base/game.rules");
    assert_eq!(editor.shown(), [""; 0]);

    editor.folder.write("base/game.rules", renamed);
    editor.receive();
    assert_eq!(editor.shown(), ["house/house.rules: unknown-field"]);
}

#[test]
fn a_pack_that_was_missing_is_noticed_when_it_comes() {
    let mut editor = Editor::with(&[("house/house.rules", "use \"../base\"")]);
    editor.open("house/house.rules");
    assert_eq!(editor.shown(), ["house/house.rules: unknown-pack"]);
    editor.folder.write("base/game.rules", GAME);
    editor.receive();
    assert_eq!(editor.shown(), [""; 0]);
}

#[test]
fn a_problem_with_no_place_is_shown_in_the_open_file() {
    let mut editor = Editor::with(&[("pack/game.rules", GAME), ("pack/more.rules.txt", "")]);
    editor.open("pack/game.rules");
    assert_eq!(editor.shown(), ["pack/game.rules: not-loaded"]);
}

#[test]
fn a_shipped_file_is_a_read_only_copy_that_the_server_knows() {
    let mut editor = Editor::with(&[]);
    editor.open_with("a.rules", "use dark-heresy\nquality Tearing {}");
    let place = editor.problems("a.rules")[0]["relatedInformation"][0]["location"].clone();
    let uri = place["uri"].as_str().unwrap();
    let path = uri.strip_prefix("file://").unwrap();
    let text = std::fs::read_to_string(path).unwrap();
    assert_eq!(&text[bytes_of(&text, &place["range"])], "Tearing");
    assert!(std::fs::metadata(path).unwrap().permissions().readonly());

    editor.open_with(uri, &text);
    assert_ne!(
        editor.ask_about("textDocument/semanticTokens/full", uri)["data"][0],
        json!(null)
    );
    assert_eq!(editor.shown(), ["a.rules: hides"]);
}

//! How a file's pack is found.

use serde_json::json;

use super::GAME;
use super::client::Editor;
use crate::support::root;

const AXE: &str = "let Axe = Weapon(damage: d6)";
const ARMS: &str = "Weapon:\n  Club: { damage: d4 }";
const WRONG: &str = "let Wrong = 1 + true";
const COMPOSE: &str = "services:\n  web: { image: nginx }";
const HOUSE: &str = "quality Keen { on hit.damage { damage += 1 } }\nlet Issue = Lasgun + Keen";

#[track_caller]
fn assert_shown(files: &[(&str, &str)], opened: &str, shown: &[&str]) {
    let mut editor = Editor::with(files);
    editor.open(opened);
    assert_eq!(editor.shown(), shown, "{opened}");
}

#[test]
fn any_file_of_a_folder_leads_to_the_whole_pack() {
    let files = [
        ("pack/game.rules", GAME),
        ("pack/wrong.rules", WRONG),
        ("pack/gear/melee/axe.rules", AXE),
        ("pack/data/arms.yaml", ARMS),
        ("pack/code/help.rhai", "fn one() { 1 }"),
        ("other/game.rules", GAME),
    ];
    for (name, _) in &files[..5] {
        assert_shown(&files, name, &["pack/wrong.rules: type-mismatch"]);
    }
    assert_shown(&files, "other/game.rules", &[]);
}

#[test]
fn a_pack_may_have_nothing_but_subfolders() {
    let files = [
        ("pack/core/game.rules", GAME),
        ("pack/gear/axe.rules", AXE),
        ("pack/data/arms.yaml", ARMS),
    ];
    assert_shown(&files, "pack/gear/axe.rules", &[]);
}

#[test]
fn a_pack_is_found_with_no_folder_open() {
    let mut editor = Editor::started(
        &[("pack/game.rules", GAME), ("pack/gear/axe.rules", AXE)],
        &[],
    );
    editor.ask("initialize", json!({"rootUri": null}));
    editor.open("pack/gear/axe.rules");
    assert_eq!(editor.shown(), [""; 0]);
}

#[test]
fn a_file_among_strangers_stands_alone() {
    assert_shown(
        &[("game.rules", GAME), ("site/compose.yml", COMPOSE)],
        "game.rules",
        &[],
    );
    assert_shown(
        &[("game.rules", GAME), ("game (copy).rules", GAME)],
        "game.rules",
        &[],
    );
    let user = format!("use \"game.rules\"\n{AXE}");
    for opened in ["game.rules", "house.rules"] {
        assert_shown(&[("game.rules", GAME), ("house.rules", &user)], opened, &[]);
    }
}

#[test]
fn snapshots_mark_a_pack_whatever_is_wrong_with_it() {
    let files = [
        ("pack/a.rules", "let One = 1"),
        ("pack/b.rules", "let One = 2"),
        ("pack/snapshots/rule-old.snap", ""),
        ("scratch.rules", "let Two = 2"),
    ];
    assert_shown(&files, "pack/a.rules", &["pack/b.rules: duplicate"]);
    assert_shown(&files, "scratch.rules", &[]);
}

#[test]
fn a_file_of_no_pack_gets_no_noise() {
    let files = [
        ("compose.yml", COMPOSE),
        ("game.rules", GAME),
        (".github/ci.yml", "Jobs: ["),
        ("notes.md", "![[x]]"),
    ];
    let alone = [
        ("cloud.yaml", "Resources:\n  Bucket: {}"),
        ("bot.rhai", "?"),
    ];
    for files in [&files[..], &alone] {
        let mut editor = Editor::with(files);
        for (name, _) in files.iter().filter(|(name, _)| *name != "game.rules") {
            editor.open(name);
            assert_eq!(editor.ask_about("textDocument/codeLens", name), json!([]));
            assert_eq!(
                editor.ask_about("textDocument/semanticTokens/full", name),
                json!(null)
            );
        }
        assert_eq!(editor.heard, [json!(null); 0]);
    }
}

#[test]
fn a_buffer_that_is_no_file_is_a_pack_by_itself() {
    let (ours, theirs) = ("let Twice = Grudge * 2", "let Grudge = 1\n");
    let mut editor = Editor::with(&[("game.rules", theirs)]);
    editor.open_with("untitled:Untitled-1", ours);
    assert_eq!(editor.shown(), ["untitled:Untitled-1: unknown-name"]);
    editor.change("untitled:Untitled-1", &format!("{theirs}{ours}"));
    assert_eq!(editor.shown(), [""; 0]);
}

#[test]
fn a_new_file_joins_its_neighbours_before_it_is_saved() {
    let mut editor = Editor::with(&[("pack/game.rules", GAME)]);
    editor.open_with("pack/new/axe.rules", AXE);
    assert_eq!(editor.shown(), [""; 0]);
}

#[test]
fn a_shipped_pack_can_be_edited_in_its_own_folder() {
    let mut editor = Editor::with(&[]);
    editor
        .folder
        .copy(&root().join("rules/dark-heresy"), "dark-heresy");
    let name = "dark-heresy/combat/attack.rules";
    editor.open(name);
    assert_eq!(editor.shown(), [""; 0]);
    editor.change(name, &format!("{}\n{WRONG}", editor.folder.read(name)));
    assert_eq!(editor.shown(), [format!("{name}: type-mismatch")]);
}

#[test]
fn a_pack_that_counts_on_a_shipped_one_is_told_to_use_it() {
    let mut editor = Editor::with(&[("house/house.rules", HOUSE)]);
    editor.open("house/house.rules");
    assert_eq!(editor.shown(), ["house/house.rules: advice"]);
    let advice = editor.problems("house/house.rules").remove(0);
    assert!(
        advice["message"]
            .as_str()
            .unwrap()
            .contains("Write `use dark-heresy`")
    );

    let document = json!({"uri": editor.uri("house/house.rules")});
    let params = json!({"textDocument": document, "range": advice["range"]});
    let fixes = editor.ask("textDocument/codeAction", params);
    let mended = super::fixes::applied(HOUSE, &fixes[0]);
    assert_eq!(mended, format!("use dark-heresy\n\n{HOUSE}"));
    editor.change("house/house.rules", &mended);
    assert_eq!(editor.shown(), [""; 0]);
}

#[test]
fn a_pack_that_comes_to_stand_by_itself_is_no_longer_told_so() {
    let mut editor = Editor::with(&[]);
    editor.open_with("a.rules", "let Recruit = Acolyte");
    assert_eq!(editor.shown(), ["a.rules: advice"]);
    editor.change("a.rules", "let Recruit = Acolyte\nlet Acolyte = 1");
    assert_eq!(editor.shown(), [""; 0]);
}

#[test]
fn packs_given_to_the_server_lie_beneath_every_pack() {
    let files = [("base/game.rules", GAME), ("house/axe.rules", AXE)];
    let mut editor = Editor::started(&files, &["-p", "base"]);
    editor.initialize();
    editor.open("house/axe.rules");
    assert_eq!(editor.shown(), [""; 0]);
}

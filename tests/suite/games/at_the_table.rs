//! What a GM reads from astartes and fifth-edition: brief output, prompts for real dice, `:status` and the sheets.

use houserule::Session;
use serde_json::{Value as Json, json};

use crate::support::{Folder, houserule};

fn brief(pack: &str, program: &str, dice: &str) -> String {
    let mut args = vec!["roll", "-p", pack, "--brief", program];
    if !dice.is_empty() {
        args.extend(["--dice", dice]);
    }
    houserule(&args).stdout
}

/// What a player is asked once these faces have fallen.
fn prompt(pack: &str, program: &str, faces: &[i64]) -> String {
    let mut session = Session::new(1);
    session.answer(&json!({ "request": "open", "packs": [pack] }).to_string());
    session.answer(&json!({ "request": "line", "text": ":dice ask" }).to_string());
    let request = json!({ "request": "run", "program": program, "faces": faces });
    let reply: Json = serde_json::from_str(&session.answer(&request.to_string())).unwrap();
    reply["needs"]["text"].as_str().unwrap().to_owned()
}

/// The words of `:status`, one space apart, once it is known to fit a terminal.
fn status(pack: &str, lines: &str) -> String {
    let input = format!("{lines}\n:status\n");
    let printed = Folder::new().pipe(&["repl", "-p", pack], input).ok();
    let table = &printed[printed.rfind("Conditions").unwrap()..];
    let fits = |line: &str| line.chars().count() <= 80;
    assert!(table.lines().all(fits), "{table}");
    Vec::from_iter(table.split_whitespace()).join(" ")
}

/// The words of a sheet with a house rule on top, one space apart.
fn sheet(pack: &str, house_rule: &str) -> String {
    let folder = Folder::with(&[("house.rules", &format!("use {pack}\n{house_rule}\n"))]);
    let page = folder.run(&["sheet", "-p", "house.rules"]).ok();
    let pieces = page[page.find("<body").unwrap()..].split('<');
    let texts = pieces.filter_map(|piece| Some(piece.split_once('>')?.1));
    Vec::from_iter(texts.flat_map(str::split_whitespace)).join(" ")
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    for part in parts {
        assert!(words.contains(part), "no `{part}` in:\n{text}");
    }
}

#[test]
fn an_astartes_burst_is_brief_and_shows_what_decided_it() {
    let burst = "attack(Tyndarios, Bolter, OrkNob, Burst)";
    let printed = brief("astartes", burst, "1,2,2,2,2,2,3,4,4,1");
    // DR 30 less 20 leaves 90% of 23, which is half of 40 Health. 8 + 14 is short of 30.
    let parts = [
        "3 + 18 = 21 against 20",
        "Ordinary hit: 4d10+1d6+12 = 23 against PT 20, DR 10%",
        "20 damage, Serious injury, Prone after Resilience 30",
    ];
    assert_has(&printed, &parts);
    assert!(printed.lines().count() <= 8, "{printed}");
}

#[test]
fn an_astartes_spray_tells_of_each_target() {
    let spray = "spray(Auxilia, Lasgun, [Tyndarios, Tyndarios, Tyndarios])";
    let printed = brief("astartes", spray, "5,6,10,3,3,1,1,1,1,1,1");
    // Disadvantage drops the 10. 5 + 6 + 10 hits, and 3 + 3 + 4 is below PT 40. The two misses share a line.
    assert_has(
        &printed,
        &[
            "21 against 20, rolls 10, 0 damage",
            "12 against 20; 12 against 20",
        ],
    );
    assert_eq!(printed.lines().count(), 4, "{printed}");
}

#[test]
fn astartes_refusals_give_the_real_reason() {
    let lethal = "Tyndarios(fatigue: 40) + LethalInjury";
    for program in [
        format!("attack({lethal}, Bolter, OrkBoy)"),
        format!("attack({lethal} + CriticalInjury, Bolter, OrkBoy)"),
        format!("spray({lethal}, Bolter, [OrkBoy])"),
        format!("move({lethal})"),
        format!("first_aid({lethal}, Auxilia + LightInjury)"),
        format!("treat_self({lethal})"),
        "attack(Tyndarios(fatigue: 80), Bolter, OrkBoy)".to_owned(),
    ] {
        assert_has(&brief("astartes", &program, ""), &["is unconscious"]);
    }
    let stab = "attack(Auxilia, CombatKnife, OrkBoy, distance: 100)";
    assert_has(&brief("astartes", stab, ""), &["reaches 2 metres"]);
}

#[test]
fn astartes_prompts_say_who_rolls_and_what_is_needed() {
    let shot = "attack(Auxilia, Lasgun, OrkBoy)";
    let asked = |faces: &[i64]| prompt("astartes", shot, faces);
    assert_has(&asked(&[]), &["Auxilia, to hit, 10 or more: d10"]);
    assert_has(&asked(&[5, 5]), &["Auxilia, damage to Ork Boy"]);
    // 80% of 14 is a Moderate injury, and 25 less 14 is 11.
    let hurt = asked(&[5, 5, 5, 5]);
    assert_has(&hurt, &["Ork Boy, to resist, 11 or more: d10"]);
}

#[test]
fn astartes_status_shows_health_fatigue_and_rounds() {
    let lines = "let ork = OrkBoy(wounds: 30, fatigue: 5) + Prone\nlet gun = Bolter(spent: 5)";
    let parts = ["0/30 5/30 – Fallen Prone", "40/45"];
    assert_has(&status("astartes", lines), &parts);
}

#[test]
fn the_astartes_sheet_takes_its_figures_from_the_tables() {
    let page = sheet("astartes", "extend table first_aid_tn { Serious => 27 }");
    let parts = [
        "A Serious injury 30 1d6+1 1 10 27",
        "A Critical injury no check",
        "Tyndarios 10 20 30 39 20 40 80",
        "Laspistol 20 25 30 40",
    ];
    assert_has(&page, &parts);
    assert!(!page.contains("share (") && !page.contains("=>"), "{page}");
}

#[test]
fn a_fifth_edition_turn_is_brief_and_shows_each_attack() {
    let turn = "take_turn(Paladin, Ogre)";
    let printed = brief("fifth-edition", turn, "10,5,2,3,3");
    let parts = [
        "10 + 7 = 17 against AC 11; 5 + 4 + 5 extra = 14 damage",
        "Smite?",
        "misses Ogre with Longsword: 3 + 7 = 10 against AC 11",
    ];
    assert_has(&printed, &parts);
    assert!(printed.lines().count() <= 8, "{printed}");
}

#[test]
fn fifth_edition_prompts_give_the_face_that_is_needed() {
    for (program, expected) in [
        ("attack(Fighter, Ogre)", "Fighter, to hit, 4 or more: d20?"),
        ("attack(Fighter, Zombie)", "to hit, 2 or more"),
        ("attack(Fighter, Dummy(ac: 30))", "to hit, 19 or more"),
        ("attack(Fighter + Exhaustion(1), Ogre)", "to hit, 6 or more"),
        ("attack(Fighter, Ogre + Prone)", "4 or more, with Advantage"),
        ("save(Ogre, Wisdom, 13)", "Ogre, Wisdom save, 15 or more"),
        ("roll_initiative(Wolf)", "Wolf, Initiative, adding 2"),
    ] {
        assert_has(&prompt("fifth-edition", program, &[]), &[expected]);
    }
}

#[test]
fn fifth_edition_status_shows_hit_points_and_conditions() {
    let lines = "let ogre = Ogre(hp_lost: 20, temporary_hp: 5) + Prone";
    assert_has(&status("fifth-edition", lines), &["48/68 +5 11 – – Prone"]);
}

#[test]
fn the_fifth_edition_sheet_has_its_weapons_and_its_credit() {
    let page = sheet("fifth-edition", "let Cutlass = Scimitar(damage: 1d8)");
    let parts = [
        "Greatsword Martial 2d6 Slashing Heavy, Two-Handed Graze",
        "Greatclub +6, 2d8+4 Bludgeoning",
        "Cutlass",
        "Creative Commons Attribution 4.0 International License",
    ];
    assert_has(&page, &parts);
    assert!(!page.contains("Weapon(") && !page.contains("Dummy"));
}

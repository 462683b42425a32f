//! Dark Heresy as the table sees it: brief output, prompts for dice, `:status` and the sheet.

use crate::support::{Folder, houserule};

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "no {piece:?} in\n{text}");
    }
}

fn brief(program: &str, dice: &str) -> String {
    let args = ["roll", "-p", "dark-heresy", "--brief", program];
    houserule(&[&args[..], &["--dice", dice]].concat()).ok()
}

#[test]
fn a_burst_shows_each_hit() {
    // BS 40, -10 for full auto and +10 for Short range. Each hit is a die + 3, less AP 4 and TB 3.
    let burst = "attack(Acolyte, Autogun, Guardsman, FullAutoBurst, distance: 20)";
    let text = brief(burst, "23,9,6,5");
    assert!(text.lines().count() <= 8, "{text}");
    let told = [
        "23 against 40, 3 degrees",
        "Guardsman is hit: Body 12→5; Body 9→2; R Arm 8→1",
        "3 hits: 8 damage, 4 wounds left",
    ];
    assert_has(&text, &told);
}

#[test]
fn a_miss_has_degrees_of_failure_and_a_jam_is_named() {
    let shot = "attack(Acolyte, Autogun, Cultist)";
    assert_has(&brief(shot, "78"), &["78 against 50, 3 degrees of failure"]);
    assert_has(&brief(shot, "97"), &["the weapon jams"]);
}

#[test]
fn a_grenade_names_those_whom_it_reaches() {
    let throw = "let gang = [Cultist, Cultist]; \
        attack(Acolyte, FragGrenade, Guardsman, nearby: gang, nearby_at: [2, 5])";
    let text = brief(throw, "23,3,4,55,2,7");
    assert_has(
        &text,
        &["gang[1] (Cultist) is hit: Body 2+7 - 3 TB = 6 damage, 4 wounds left"],
    );
    assert!(!text.contains("gang[2]"), "{text}");
}

#[test]
fn each_critical_effect_of_a_blast_stands_below_its_victim() {
    // 8 + 8 - 3 TB is 3 past 10 wounds, in the Body. 9 + 9 - 3 TB is 5 past, and a 5 is the Head.
    let throw = "let gang = [Cultist, Cultist]; blast(Acolyte, FragGrenade, gang)";
    let told = "  gang[1] (Cultist) is hit: Body 8+8 - 3 TB = 13 damage, 3 Critical
  » Critical effect: Explosive, Body, 3 (page 236)
  gang[2] (Cultist) is hit: Head 9+9 - 3 TB = 15 damage, 5 Critical
  » Critical effect: Explosive, Head, 5 (page 236)
";
    assert_has(&brief(throw, "55,8,8,5,9,9"), &[told]);
}

#[test]
fn status_says_whose_turn_it_is() {
    let start = [
        "let pair = [Acolyte, Cultist]",
        ":dice 9, 1",
        "start_fight(pair)",
    ];
    let lines = super::table::status("dark-heresy", &start);
    assert!(
        lines[1].ends_with("Acting") && !lines[2].contains("Acting"),
        "{lines:?}"
    );
}

#[test]
fn a_plain_house_rule_clashes_with_the_armoury_only_once_that_is_in_play() {
    let rule = "use dark-heresy\nrule Gritty { on hit.damage when damage > 0 { damage += 1 } }\n";
    let warnings = |more: &str, args: &[&str]| {
        let folder = Folder::with(&[("house.rules", &format!("{rule}{more}"))]);
        let printed = folder.run(args);
        (printed.stdout + printed.stderr.as_str())
            .matches("Force and Gritty clash")
            .count()
    };
    assert_eq!(warnings("", &["check", "house.rules"]), 0);
    assert_eq!(
        warnings("let Relic = Sword + Force", &["check", "house.rules"]),
        1
    );
    let blow = "hit(Psyker, ForceSword, Cultist, options: [ChannelForce])";
    assert_eq!(
        warnings("", &["roll", "-p", "house.rules", blow, "--seed", "1"]),
        1
    );
}

#[test]
fn a_prompt_says_who_rolls_and_what_is_needed() {
    let mut session = houserule::Session::new(1);
    session.answer(r#"{"request": "open", "packs": ["dark-heresy"]}"#);
    session.answer(r#"{"request": "line", "text": ":dice ask"}"#);
    let shot = "attack(Acolyte, Autogun, Cultist, options: [Dodge])";
    let prompts: [(&[i64], &str); 3] = [
        (&[], "Acolyte, to hit, 50 or less: d100?"),
        (&[23], "Cultist, Agility to dodge, 30 or less: d100?"),
        (&[23, 90], "Acolyte, damage to Cultist, Body: d10?"),
    ];
    for (faces, prompt) in prompts {
        let request = serde_json::json!({"request": "line", "text": shot, "faces": faces});
        assert_has(&session.answer(&request.to_string()), &[prompt]);
    }
}

#[test]
fn status_fits_eighty_columns() {
    let lines =
        "let dask = Acolyte(wielding: Autogun(spent: 10), damage: 5)\ndask gains Prone\n:status\n";
    let text = Folder::new()
        .pipe(&["repl", "-p", "dark-heresy"], lines)
        .ok();
    let table = &text[text.find("Character ").unwrap()..];
    assert_has(table, &["7/12", "Autogun 20", "Prone"]);
    assert!(table.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn status_wraps_a_long_state() {
    let lines =
        "let brute = MutantBrute + Stunned + Prone + Pinned + BloodLoss + OnFire\n:status\n";
    let text = Folder::new()
        .pipe(&["repl", "-p", "dark-heresy"], lines)
        .ok();
    let table = &text[text.find("Character ").unwrap()..];
    assert_has(table, &["Stunned", "Fire"]);
    assert!(table.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn a_summary_tells_of_the_dodge_and_of_fury() {
    let shot = "attack(Acolyte, Autogun, Cultist, options: [Dodge])";
    let dodged = "Cultist passes Agility to dodge: 12 against 30";
    assert_has(&brief(shot, "23,12"), &[dodged, "no hit lands"]);
    let told = [
        "Cultist fails Agility to dodge",
        "Body 10+3 - 3 TB = 10",
        "Righteous Fury: critical effect 4, which adds no Critical damage",
    ];
    assert_has(&brief(shot, "23,90,10,4"), &told);
}

#[test]
fn turns_show_no_bookkeeping() {
    let fight = "let pair = [Acolyte, Cultist]; start_fight(pair); next_turn(pair)";
    let text = brief(fight, "9,1");
    assert!(text.lines().all(|line| !line.contains('→')), "{text}");
}

#[test]
fn the_fallen_are_announced_once() {
    let fight = "let all = [Acolyte, Cultist(damage: 11), Cultist]; start_fight(all); \
        for n in 1..5 { next_turn(all) }";
    let text = brief(fight, "9,5,1");
    assert_eq!(text.matches("has fallen").count(), 1, "{text}");
}

#[test]
fn the_offer_of_fate_for_initiative_is_a_setting() {
    let questions = |setting: &str| {
        let args = ["roll", "-p", "dark-heresy", "--why", "--dice", "3"];
        let text = houserule(&[&args[..], &["--set", setting, "initiative(Acolyte)"]].concat());
        text.ok().matches("rolls 3 for Initiative").count()
    };
    assert_eq!(questions("initiative_fate_up_to=3"), 1);
    assert_eq!(questions("initiative_fate_up_to=2"), 0);
}

#[test]
fn status_does_not_repeat_a_name() {
    let lines = "let acolyte = Acolyte\nlet orlo = Gunslinger\n:status\n";
    let text = Folder::new()
        .pipe(&["repl", "-p", "dark-heresy"], lines)
        .ok();
    let table = &text[text.find("Character ").unwrap()..];
    assert!(
        table.contains("(Gunslinger)") && !table.contains("(Acolyte)"),
        "{table}"
    );
}

#[test]
fn the_sheet_prints_figures_as_the_book_does_and_no_code() {
    let sheet = houserule(&["sheet", "-p", "dark-heresy"]).ok();
    let forms = ["S/3/–", "2 Full", "SB×3", "1d10+5 X", "96–100"];
    let parts = ["Tactical Advance", "Heavily Damaged", "Range bands"];
    assert_has(&sheet, &[&forms[..], &parts[..]].concat());
    for code in ["<code>", "Part of", "failed\">"] {
        assert!(!sheet.contains(code), "{code}");
    }
}

#[test]
fn the_sheet_follows_the_settings() {
    let args = ["sheet", "-p", "dark-heresy", "--set", "modifier_limit=30"];
    let sheet = houserule(&args).ok();
    assert!(sheet.contains("±30") && !sheet.contains("±60"));
}

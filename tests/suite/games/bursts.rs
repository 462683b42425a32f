//! In brief, a burst takes at most eight lines of a terminal, and a whole encounter stays short.

use crate::support::houserule;

const SEEDS: u32 = 12;

fn brief(pack: &str, program: &str, draw: [&str; 2]) -> String {
    let printed = houserule(&[&["roll", "-p", pack, "--brief", program], &draw[..]].concat()).ok();
    // The REPL does not print its seed after each roll.
    printed.replace(&format!("seed {}\n", draw[1]), "")
}

#[track_caller]
fn assert_fits(text: &str, lines: usize) {
    let is_narrow = text.lines().all(|line| line.chars().count() <= 80);
    assert!(is_narrow && text.lines().count() <= lines, "{text}");
}

fn assert_always_fits(pack: &str, program: &str) {
    for seed in 1..=SEEDS {
        assert_fits(&brief(pack, program, ["--seed", &seed.to_string()]), 8);
    }
}

/// A fine shot at a foe who dodges and has few wounds to lose.
fn burst(weapon: &str, action: &str) -> String {
    format!(
        "let mordecai = Acolyte(bs: 90, wielding: {weapon}); let gangers = [Cultist, Cultist]; \
        attack(mordecai, target: gangers[1], action: {action}, distance: 10, options: [HalfAim, Dodge])"
    )
}

#[test]
fn full_auto_fits() {
    assert_always_fits("dark-heresy", &burst("Autogun", "FullAutoBurst"));
}

#[test]
fn a_storm_of_tearing_bolts_fits() {
    assert_always_fits("dark-heresy", &burst("StormBolter", "FullAutoBurst"));
}

#[test]
fn suppressing_fire_fits() {
    assert_always_fits("dark-heresy", &burst("Autogun", "SuppressingFire"));
}

#[test]
fn a_spray_that_injures_three_fits() {
    let spray = "let gun = Lasgun; let brother = Tyndarios; let orks = [OrkBoy for n in 1..3]; spray(brother, gun, orks)";
    assert_always_fits("astartes", spray);
}

#[test]
fn ten_hits_fit_with_every_critical_effect_to_look_up() {
    // A 5 strikes the Body, and then the Body, an Arm, the Head, an Arm, and the Body from there on. Each hit does
    // its die, since +3 and TB 3 cancel. The first, a 10, takes all 10 wounds, and its Fury rolls a 4.
    let dice = "5,90,10,4,1,1,1,1,5,5,5,5,5";
    let text = brief(
        "dark-heresy",
        &burst("Autogun", "FullAutoBurst"),
        ["--dice", dice],
    );
    assert_fits(&text, 8);
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    for told in [
        "fails Agility to dodge",
        "Body 13→10; Fury 4;",
        "» Critical effect: Impact, Body, 4, 1, 9, 10 ×4; Arm, 2, 4; Head, 3 (page 238)",
        "10 hits: 39 damage, 29 Critical",
    ] {
        assert!(words.contains(told), "no {told:?} in\n{text}");
    }
}

#[test]
fn eight_bolts_fit_when_half_are_righteous_fury() {
    let dice = "66,77,10,1,4,7,1,10,1,1,8,1,6,1,9,1,10,1,1,10,1,3";
    let text = brief(
        "dark-heresy",
        &burst("StormBolter", "FullAutoBurst"),
        ["--dice", dice],
    );
    assert_fits(&text, 8);
    assert_eq!(text.matches("Fury").count(), 4, "{text}");
}

#[test]
fn an_encounter_counts_its_usual_answers() {
    let fight = "encounter([Acolyte, Gunslinger], [Cultist, Cultist, Guardsman])";
    let text = brief("dark-heresy", fight, ["--seed", "1"]);
    assert_fits(&text, 12);
    assert!(text.contains("? yes ×"), "{text}");
}

use serde_json::json;

use super::{assert_chances, entry_names, load, load_with, pairs, rule_names, run_clean, value};

const PACK: &str = "focus-panic";

#[test]
fn the_promised_call_works() {
    let engine = load(PACK);
    let program = "let gunner = Model(); let target = Model()
        let weapon = Weapon(damage: 2d6, range: 36, qualities: [BlindFire])
        let a = attack(gunner, weapon, target, distance: 10, blind: true)";
    let outcome = value(&engine, &format!("{program}; a"), &[4, 9, 2, 5]);
    let steps = ["focus", "panic", "critical", "success", "damage"].map(|step| &outcome[step]);
    assert_eq!(json!(steps), json!([4, 9, false, true, 7]));
    let wounds = format!("{program}; [gunner.wounds, target.wounds]");
    assert_eq!(value(&engine, &wounds, &[4, 9, 2, 5]), json!([2, 7]));
}

#[test]
fn the_paired_dice_have_their_exact_odds() {
    let shot = |condition| format!("let a = attack(Model(), Weapon(), Model()); {condition}");
    assert_chances(
        PACK,
        &[
            (&shot("a.critical"), "1/12"),
            (&shot("a.focus > a.panic"), "11/24"),
            (&shot("a.focus < a.panic"), "11/24"),
            // 78 pairs reach 13, and six matches fall short of it.
            (&shot("a.success"), "7/12"),
            // Panic is higher on the first roll, or on the one that a match earns.
            (
                "let m = Model(); attack(m, Rifle + RapidFire + Hazardous(1), Model()); m.wounds == 1",
                "143/288",
            ),
        ],
    );
}

#[test]
fn the_settings_change_the_rulings() {
    let shot = "attack(Model(), Weapon(), Model()).success";
    let plain_matches = load_with(PACK, "criticals_always_hit", "false");
    assert_eq!(value(&plain_matches, shot, &[1, 1]), false);

    let blind = "let m = Model(); attack(m, Mortar + Hazardous(2), Model(), blind: true); m.wounds";
    let adding = load_with(PACK, "hazards_add", "true");
    assert_eq!(value(&adding, blind, &[1, 2]), 5);
}

#[test]
fn every_weapon_attacks_cleanly() {
    let engine = load(PACK);
    for (seed, weapon) in (0..).zip(entry_names(PACK, "Weapon")) {
        let program = format!(
            "let gun = {weapon}
            let enemies = [Trooper + LightCover, Trooper, Captain]
            unit_attack(squad(Model(weapons: [gun]), 4), enemies, gun.range, gun has BlindFire, true, [Beast])
            attack(Trooper, gun, Beast, distance: 1).allowed"
        );
        assert_eq!(run_clean(&engine, &program, seed), true, "{weapon}");
    }
}

#[test]
fn every_pair_of_qualities_attacks_cleanly() {
    // Small Skill Dice bring up matches and both orders within a few attacks.
    let engine = load_with(PACK, "skill_die", "d2");
    let qualities = rule_names(
        PACK,
        "quality",
        &["Melta(2)", "Hazardous(1)", "Inflict(Dazed)"],
    );
    for (seed, (first, second)) in (0..).zip(pairs(&qualities)) {
        let program = format!(
            "let gun = Weapon(damage: 2d6, qualities: [{first}, {second}])
            let gunner = Model(skill: 20, health: 999, weapons: [gun])
            if gun has Pistol {{ gunner gains Engaged }}
            let enemies = [Model(health: 999) + LightCover, Model(health: 999) + LightCover + Leader]
            unit_attack(squad(gunner, 10), enemies, 1, gun has BlindFire, true, [Beast]).damage > 0"
        );
        assert_eq!(run_clean(&engine, &program, seed), true, "{program}");
    }
}

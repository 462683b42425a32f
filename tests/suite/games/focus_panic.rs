use serde_json::json;

use super::table::{assert_sheet_has, brief, prompts, status};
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

#[test]
fn brief_rolls_tell_of_a_second_attack_and_of_a_whole_unit() {
    let lines = brief(PACK, "attack(Trooper, Carbine, Beast)", "4,4,2,9,8,3");
    let told = [
        "Trooper hits Beast for 2 (Focus 4, Panic 4: 8 against 11). Critical Hit, then a",
        "  second attack. 15 health left",
        "Beast: wounds 0 → 5",
    ];
    assert_eq!(lines, told);
    let volley = "unit_attack(squad(Trooper, 3), squad(Trooper, 5))";
    let lines = brief(PACK, volley, "8,5,6,2,1,8,5,3");
    assert_eq!(lines[0], "The unit does 9 damage and slays 1: 4 of 5 left");
}

#[test]
fn prompts_say_who_rolls_and_for_what() {
    assert_eq!(
        prompts(PACK, "attack(Trooper, Rifle, Beast)", &[8, 5, 4]),
        [
            "Trooper, Focus, to hit Defence 11 before cover: d12?",
            "Trooper, Panic, to add to Focus 8: d12?",
            "Trooper, damage to Beast: d6?",
        ]
    );
}

#[test]
fn status_shows_health_and_conditions() {
    let unit = "let unit = [Captain(wounds: 5) + Engaged + Burning, Trooper(wounds: 9)]";
    let lines = status(PACK, &[unit]);
    assert_eq!(
        lines[1],
        "unit[1] (Captain) 7/12 15 no Burning, Engaged, Leader"
    );
    assert_eq!(lines[2], "unit[2] (Trooper) 0/6 13 yes –");
}

#[test]
fn the_sheet_has_the_rules_and_shows_a_house_rule() {
    let wanted = [
        "1d10 each",
        "up to 36 2",
        "Rifle 24″ 1d6",
        "Precision Can pick out",
    ];
    assert_sheet_has(PACK, "replace setting skill_die = d10", &wanted);
}

#[test]
fn a_house_rule_changes_whom_an_encounter_attacks() {
    let program = "replace define target_priority(fighter: Model, enemy: Model) = -enemy.health
        let foes = [Model(health: 5), Model(health: 1)]
        encounter([Trooper], foes); [foe.wounds for foe in foes]";
    assert_eq!(
        value(&load(PACK), program, &[1, 8, 5, 2, 8, 5, 6]),
        json!([6, 2])
    );
}

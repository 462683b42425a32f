//! Settings at a value other than their own. Those that are missing here are tried in their pack's own tests.

use houserule::Draw;
use serde_json::{Value as Json, json};

use super::{load, load_with, value};

/// The setting and its new value, a program and its dice, and what the rule then gives.
type Case = (
    &'static str,
    &'static str,
    &'static str,
    &'static [i64],
    Json,
);

/// Each case must also come out otherwise with the setting left alone, or it would show nothing.
fn assert_settings(pack: &str, cases: &[Case]) {
    let usual = load(pack);
    for (setting, to, program, dice, expected) in cases {
        let changed = load_with(pack, setting, to);
        assert_eq!(value(&changed, program, dice), *expected, "{setting}");
        if let Ok(rolled) = usual.roll(program, Draw::Faces(dice.to_vec())) {
            let rolled: Json = serde_json::from_str(&rolled.to_json()).unwrap();
            assert_ne!(rolled["value"], *expected, "{setting} made no difference");
        }
    }
}

#[test]
fn astartes_follows_its_settings() {
    #[rustfmt::skip]
    let cases: &[Case] = &[
        // 6 + 10 against 20.
        ("check_dice", "3d6", "check(Fighter(), 10, 20).margin", &[1, 2, 3], json!(-4)),
        // The best two of four make 17.
        ("most_extra_dice", "2", "check(Fighter(), 0, 10, advantage: 3).margin", &[1, 2, 8, 9], json!(7)),
        ("solid_margin", "3", "hit_grade[3]", &[], json!("Solid")),
        ("perfect_margin", "8", "hit_grade[8]", &[], json!("Perfect")),
        // 1 + 2 + 4 from the gun, and 4.
        ("solid_damage", "4", "attack(Fighter(), Lasgun, BattleBrother).rolled.total", &[10, 5, 1, 2], json!(11)),
        // 1 + 2 + 4 from the gun, and 9.
        ("perfect_damage", "9", "attack(Fighter(), Lasgun, BattleBrother).rolled.total", &[10, 10, 1, 2], json!(16)),
        ("melee_reach", "3", "attack(Fighter(), CombatKnife, Fighter(), distance: 3).allowed", &[1, 1], json!(true)),
        // One Minor action for each.
        ("aim_on_automatic", "true", "attack(Fighter(), Lasgun, Fighter(), Automatic, options: [AimedShot]).minors", &[1, 1, 1], json!(2)),
        ("disciplined_ammo", "1", "attack(Fighter() + FireDiscipline, Bolter, Fighter()).ammo", &[1, 1], json!(1)),
        // Half of 21 is now 10.
        ("fatigue_rounds_up", "false", "fatigue_level(21)[10]", &[], json!("Fatigued")),
        // A quarter of 21.
        ("rests_round_up", "true", "rest(Fighter(stamina: 21, fatigue: 20), Brief).regained", &[], json!(6)),
        // 35 - 10 - 20.
        ("injuries_add_up", "true", "turn(Fighter(initiative: 35) + LightInjury + CriticalInjury).initiative", &[], json!(5)),
        // Half of 20 Health.
        ("falls_at_percent", "50", "[Fighter(wounds: n).has_fallen() for n in [9, 10]]", &[], json!([false, true])),
        // Neither can attack.
        ("longest_encounter", "2", "encounter([Auxilia(fatigue: 20)], [OrkBoy + CriticalInjury]).rounds", &[1, 6], json!(2)),
    ];
    assert_settings("astartes", cases);
}

#[test]
fn classic_40k_follows_its_settings() {
    #[rustfmt::skip]
    let cases: &[Case] = &[
        ("equal_ap_denies_save", "false", "best_save(Squad(save: 4), 4, Squad().cover)", &[], json!(4)),
        // Both dice, and Strength 4.
        ("ordnance_dice", "2d6", "hit_vehicle(4, Vehicle(armour: 14), ordnance: true).penetration", &[3, 5], json!(12)),
        ("crew_recovery_turns", "2", "let tank = Vehicle(); damage_effect(tank)[Shaken]; end_turn(tank); let after_one = tank has CrewShaken; end_turn(tank); [after_one, tank has CrewShaken]", &[], json!([true, false])),
        // 4, 5 and 6 are hits.
        ("scatter_hit_faces", "3", "throw_wreck().flipped", &[4], json!(true)),
        // Neither can attack.
        ("longest_encounter", "2", "encounter([Squad(attacks: 0)], [Squad(attacks: 0)]).rounds", &[1], json!(2)),
    ];
    assert_settings("classic-40k", cases);
}

#[test]
fn dark_heresy_follows_its_settings() {
    #[rustfmt::skip]
    let cases: &[Case] = &[
        // 40 + 30.
        ("modifier_limit", "30", "test(Character(agility: 40), Agility, plus: 50).chance", &[50], json!(70)),
        // Only the natural 1 passes.
        ("least_degrees", "2", "test(Character(agility: 40), Agility, plus: -60).degrees", &[1], json!(2)),
        ("longest_range", "5", "[range_band(Lasgun, 100, metres) for metres in [500, 501]]", &[], json!(["Extreme", "Out of Range"])),
        ("unlisted_range", "50", "range_of(Character(), Lasgun(range: 0))", &[], json!(50)),
        ("melee_reach", "3", "range_of(Character(), Sword)", &[], json!(3)),
        // 10 - 9 would be 1.
        ("shortest_faint", "3", "add_fatigue(Character(toughness: 90, willpower: 30), 13).minutes", &[], json!(3)),
        // 12 against 50 is five degrees, and the psy rating is 3.
        ("psychic_hits_capped", "false", "psychic_attack(Psyker, Weapon(damage: 1d10), Cultist, PsychicStorm).hits", &[12, 1, 1, 1, 1, 1], json!(5)),
        // 17 + 4.
        ("initiative_die", "d20", "initiative(Character(agility: 40)).total", &[17], json!(21)),
        ("falls_at_critical", "5", "[Character(wounds: 10, damage: n).has_fallen() for n in [14, 15]]", &[], json!([false, true])),
        // The earlier in the list, with no further dice.
        ("ties_roll_off", "false", "start_fight([Cultist, Cultist]).acting", &[5, 5], json!(1)),
        // Both miss.
        ("longest_encounter", "1", "encounter([Cultist(wielding: Sword)], [Cultist(wielding: Sword)]).rounds", &[9, 1, 99, 99], json!(1)),
    ];
    assert_settings("dark-heresy", cases);
}

#[test]
fn focus_panic_follows_its_settings() {
    #[rustfmt::skip]
    let cases: &[Case] = &[
        ("advantage_die", "d10", "attack(Model(), Weapon(), Model(), advantage: true).total", &[1, 2, 9], json!(12)),
        // 13 + 4.
        ("light_cover_bonus", "4", "attack(Model(), Weapon(), Model() + LightCover).defence", &[1, 2], json!(17)),
        // Doubles roll 2d6.
        ("critical_dice", "1", "attack(Model(), Weapon(), Model()).damage", &[7, 7, 2, 3], json!(5)),
        ("half_range_counts", "false", "[within_half(Weapon(range: 12), inches) for inches in [5, 6]]", &[], json!([true, false])),
        // They stand 4 and 8 inches away.
        ("model_spacing", "4", "let unit = [Model(), Model()]; attack(Model(), Weapon() + Blast, Model(), nearby: unit); [model.wounds for model in unit]", &[8, 5, 4], json!([2, 0])),
        // Neither can attack.
        ("longest_encounter", "2", "encounter([Model()], [Model()]).rounds", &[1], json!(2)),
    ];
    assert_settings("focus-panic", cases);
}

#[test]
fn void_combat_follows_its_settings() {
    #[rustfmt::skip]
    let cases: &[Case] = &[
        // 30, less two steps.
        ("difficulty_step", "5", "sensors(Ship(), Targeting, distance: 25).chance", &[99], json!(20)),
        ("medium_mass", "9", "size_of(Ship(mass: 10))", &[], json!("Large")),
        ("shields_stop_lances", "false", "fire(Ship(), [Gun(damage: 1d10) + Lance], Ship(shields: 1)).damage", &[30, 4], json!(4)),
        // One hour.
        ("turns_per_hour", "3", "let ship = Ship(); flank_speed(ship); end_turn(ship); end_turn(ship); let after_two = ship has FlankSpeed; end_turn(ship); [after_two, ship has FlankSpeed]", &[20, 1], json!([true, false])),
        // 30 + 10.
        ("lance_aim_bonus", "10", "fire_gun(Ship() + LancesAimed, Gun() + Lance, Ship()).chance", &[99], json!(40)),
        ("torpedo_crit_on_equal", "false", "torpedo_hit(Salvo(damage: 1d10, crit: 9), Ship()).crit_reached", &[9], json!(false)),
        // 100 - 2 × 7.
        ("losses_per_hull", "2", "let ship = Ship(); damage_hull(ship, 7); [ship.crew, ship.morale]", &[], json!([86, 86])),
        // 35 against 30 + 5, with no scan.
        ("turrets_need_spotting", "false", "point_defence(Ship(turrets: 1), [Salvo()]).stopped", &[35], json!(1)),
        // The raid lands, and is beaten.
        ("failed_raid_losses", "1d10", "let raider = Ship(); hit_and_run(raider, Ship() + Scanned(3)); raider.crew", &[30, 99, 10, 8], json!(92)),
        // 40 against 30 + 10.
        ("flee_modifier", "10", "flee(Ship(), []).success", &[40], json!(true)),
        ("defender_wins_ties", "false", "boarding_action(Ship(), Ship()).success", &[30, 30], json!(true)),
        // Half of 5.
        ("wide_salvo_rounds_up", "true", "torpedo_attack(Ship(bs: 60), Salvo(torpedoes: 5, damage: 1d10) + WideSalvo, Ship()).hits", &[1, 1, 1, 1], json!(3)),
        // 1, less a degree, would be 0.
        ("shortest_repair", "2", "repair(Ship()).turns", &[10, 1], json!(2)),
        // Three degrees of failure.
        ("setbacks_per_degree", "2", "chase_effort(Ship(), Pilot).setbacks", &[60], json!(6)),
        ("falls_below_hull", "10", "[Ship(hull: n).has_fallen() for n in [10, 9]]", &[], json!([false, true])),
        // Neither can attack.
        ("longest_encounter", "2", "encounter([Ship()], [Ship()]).rounds", &[9, 1], json!(2)),
    ];
    assert_settings("void-combat", cases);
}

#[test]
fn fifth_edition_follows_its_settings() {
    #[rustfmt::skip]
    let cases: &[Case] = &[
        // Half of 68 Hit Points.
        ("falls_at_percent", "50", "[Ogre(hp_lost: n).has_fallen() for n in [33, 34]]", &[], json!([false, true])),
        // A die each, and 2.
        ("groups_share_initiative", "false", "let pack = [Wolf, Wolf]; start_fight(pack); [wolf.initiative for wolf in pack]", &[5, 9], json!([7, 11])),
        // Neither can attack.
        ("longest_encounter", "2", "encounter([Creature() + Stunned], [Ogre + Stunned]).rounds", &[1, 2, 3, 4], json!(2)),
    ];
    assert_settings("fifth-edition", cases);
}

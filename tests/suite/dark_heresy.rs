//! The `dark-heresy` pack as scripts call it. Each rule's own examples are in the pack.

use std::sync::LazyLock;

use houserule::{Draw, Engine, Problems};
use serde_json::{Value as Json, json};

use crate::support::{check_all, engine, houserule, load_files, roll_on};

static PACK: LazyLock<Engine> = LazyLock::new(|| engine("use dark-heresy"));

const SHOWPIECE: &str =
    "attack(Character(bs: 45), Boltgun, Character(toughness: 35, armour: 4, wounds: 12))";

const QUALITIES: &str = "Accurate Balanced Blast(3) Concussive(1) Corrosive Crippling(2) Defensive \
    Felling(2) Flame Flexible Force Graviton Hallucinogenic(1) Haywire(2) Inaccurate Indirect(2) Lance \
    Maximal Melta Overheats PowerField Primitive(7) Proven(3) RazorSharp Recharge Reliable Sanctified \
    Scatter Shocking Smoke(3) Snare(1) Spray Storm Tearing Toxic(1) TwinLinked Unbalanced Unreliable \
    Unwieldy Vengeful(8)";

const ACTIONS: &str = "StandardAttack, CalledShot, SemiAutoBurst, FullAutoBurst, SuppressingFire, \
    AllOutAttack, Charge, SwiftAttack, LightningAttack, PassingBlow";

fn value(program: &str, dice: &[i64]) -> Json {
    roll_on(&PACK, program, dice)["value"].take()
}

/// The value of a seeded run that must end with no error and no warning.
#[track_caller]
fn clean_run(program: &str, seed: u64) -> Json {
    let rolled = PACK.roll(program, Draw::Seed(seed)).unwrap();
    assert!(rolled.problems().is_empty(), "{}", rolled.problems());
    serde_json::from_str::<Json>(&rolled.to_json()).unwrap()["value"].take()
}

/// The entries of one of the pack's YAML files.
fn entries(yaml: &str) -> Vec<String> {
    let file: serde_yaml::Value = serde_yaml::from_str(yaml).unwrap();
    let weapons = file["Weapon"].as_mapping().unwrap().keys();
    weapons
        .map(|name| format!("Weapon.\"{}\"", name.as_str().unwrap()))
        .collect()
}

#[test]
fn an_attack_gives_the_listed_steps() {
    let attack = value(SHOWPIECE, &[23, 3, 8]);
    let expected = json!({"natural": 23, "success": true, "degrees": 4, "jammed": false,
        "hits": 1, "location": "Body", "damage": 10});
    for (step, expected) in expected.as_object().unwrap() {
        assert_eq!(&attack[step], expected, "{step}");
    }
}

#[test]
fn an_attack_takes_the_listed_arguments() {
    let fighter = "Character(ws: 30, bs: 35, strength: 30, toughness: 35, wounds: 12, armour: {Head: 1, else: 6})";
    let call = format!(
        "attack(attacker: {fighter}, weapon: Lasgun, target: {fighter}, action: StandardAttack, distance: 50, options: [HalfAim])"
    );
    // 35, and 10 each for the action, Short range and the aim. 60 reverses to 06, the Head.
    let attack = value(&call, &[60, 5]);
    assert_eq!(
        (&attack["chance"], &attack["damage"]),
        (&json!(65), &json!(4))
    );
}

#[test]
fn a_hit_gives_the_listed_steps() {
    let call =
        "hit(Character(), Bow, Character(toughness: 35, armour: 4), location: Body, degrees: 1)";
    let hit = value(call, &[10]);
    let steps = ["rolled", "pen", "fury", "damage"].map(|step| &hit[step]);
    assert_eq!(json!(steps), json!([6, 0, true, 1]));
}

#[test]
fn locations_can_be_looked_up() {
    assert_eq!(value("hit_location[37]", &[]), "Body");
    assert_eq!(value("vehicle_hit_location[37]", &[]), "Hull");
}

#[test]
fn each_setting_changes_its_ruling() {
    #[rustfmt::skip]
    let cases = [
        ("storm_doubles_after_cap=false", "attack(Gunslinger, StormBolter - Tearing, Cultist, FullAutoBurst).hits", "15,1,1,1,1", 4),
        ("degrees_replace_die=true", "attack(Acolyte, Lasgun + Storm, Cultist).damage", "5,1,1", 6 + 1),
        ("melee_hits_capped=false", "attack(Acolyte, Sword, Cultist, LightningAttack, plus: 10).hits", "5,1,1,1,1,1", 5),
        ("strength_multiplier_in_all=false", "hit(Acolyte, PowerFist, Cultist).rolled", "1,1", 2 + 9),
        ("d5_is_halved_d10=false", "hit(Acolyte, Knife, Guardsman(armour: 9)).damage", "5", 0),
        ("maximal_before_tearing=false", "hit(Acolyte, PlasmaGun + Tearing, Cultist, options: [MaximalPower]).rolled", "5,6,1", 6 + 1 + 7),
        ("ties_roll_off=false", "start_fight([Cultist, Cultist]).acting", "5,5", 1),
        ("falls_at_critical=0", "count(n for n in 9..11 if Cultist(damage: n).has_fallen())", "", 2),
        ("longest_encounter=3", "encounter([Acolyte + Stunned], [Cultist + Stunned]).rounds", "9,1", 3),
        ("armour_stacks=true", "Cultist.wearing([FlakHelmet, FlakHelmet]).armour[Head]", "", 4),
        ("pen_reduces_cover=false", "hit(Acolyte, Meltagun, Cultist(cover: 8)).damage", "1,1", 12 - 8 - 3),
        ("unarmed_fatigue_before_armour=false", "let foe = Guardsman; hit(Acolyte, Unarmed, foe); foe.fatigue", "4", 0),
        ("fatigue_penalty_per_level=true", "test(Acolyte(fatigue: 2), Agility).chance", "50", 20),
        ("fatigue_rounds_up=false", "Guardsman(fatigue: 4).score(Toughness)", "", 17),
        ("fatigue_halves_bonuses=true", "Guardsman(fatigue: 4).bonus(Toughness)", "", 1),
        ("sustaining_counts_first_power=false", "focus_power(Psyker(sustaining: 2)).phenomena_roll", "22,50", 60),
        ("unnatural_adds_degrees=true", "test(LesserDaemon, Toughness).degrees", "25", 3 + 2),
        ("unnatural_adds_degrees=true", "attack(Cultist(unnatural: 2), Lasgun, Cultist).degrees", "35,1", 2 + 1),
        ("untrained_skill=-10", "skill_test(Cultist + Awareness, Stealth).chance", "50", 20),
        ("shield_arm=RightArm", "hit(Acolyte, Lasgun, Cultist(wielding: Shield), RightArm).armour", "1", 2),
        ("armour_stacks=true", "Cultist(armour: 1, worn: [FlakHelmet, FlakHelmet]).armour_at(Head)", "", 5),
        ("repeated_modifier_times=2", "attack(Acolyte, Lasgun, Cultist + Stunned).chance", "95", 90),
    ];
    let cases = cases
        .map(|(setting, program, dice, expected)| (setting.to_owned(), (program, dice, expected)));
    check_all(cases, |setting, (program, dice, expected)| {
        let mut call = vec!["roll", "-p", "dark-heresy", "--json"];
        call.extend(["--set", setting, program]);
        if !dice.is_empty() {
            call.extend(["--dice", dice]);
        }
        assert_eq!(houserule(&call).json()["value"], expected);
    });
}

fn problems_of_qualities(qualities: &str) -> String {
    let yaml = format!("Weapon:\n  Odd Gun: {{ damage: 1d10, qualities: \"{qualities}\" }}\n");
    let files = [("odd.rules", "use dark-heresy"), ("odd.yaml", &yaml)];
    words_of(&load_files(&files).unwrap_err())
}

#[test]
fn a_slip_in_a_character_is_told_what_to_write() {
    #[rustfmt::skip]
    let cases = [
        ("armour: Guard Flak Armour", "Did you mean `Imperial Guard Flak Armour`?"),
        ("carried: 2 Frag Grenades", "`Frag Grenade, Frag Grenade`"),
        ("carried: Frag Grenade x2", "`Frag Grenade, Frag Grenade`"),
        ("talents: Quick Draw", r#"`trait "Quick Draw" {}`"#),
        ("skills: Common Lore (War) +10", r#"`skill "Common Lore (War)"(bonus = 0) {}`"#),
    ];
    for (field, help) in cases {
        let yaml = format!("Character:\n  Bob:\n    {field}\n");
        let files = [("odd.rules", "use dark-heresy"), ("odd.yaml", &yaml)];
        let words = words_of(&load_files(&files).unwrap_err());
        assert!(words.contains(help), "{words}");
    }
}

fn words_of(problems: &Problems) -> String {
    let words = problems
        .iter()
        .flat_map(|problem| [problem.message(), problem.help().unwrap_or_default()]);
    words.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_mistyped_quality_gets_a_suggestion() {
    let words = problems_of_qualities("Razer Sharp");
    assert!(words.contains("Razor Sharp"), "{words}");
}

#[test]
fn a_quality_never_borrows_its_neighbours_rating() {
    let words = problems_of_qualities("Proven, Blast (5)");
    assert!(
        words.contains("Proven") && words.contains("rating"),
        "{words}"
    );
}

#[test]
fn a_roll_past_the_end_of_a_table_is_an_error() {
    let rolled = PACK.roll("hit_location[roll d100 + 20]", Draw::Faces(vec![95]));
    let words = words_of(&rolled.err().unwrap());
    assert!(
        words.contains("hit_location") && words.contains("115"),
        "{words}"
    );
}

#[test]
fn the_trace_names_the_rule_that_changed_a_die() {
    let program = "hit(Acolyte, Lasgun + Proven(3), Cultist)";
    let trace = houserule(&["roll", "-p", "dark-heresy", program, "--dice", "1"]).ok();
    let names_it = |line: &str| line.contains("Proven") && line.contains("4 → 6");
    assert!(trace.lines().any(names_it), "{trace}");
}

#[test]
fn every_weapon_fires_with_every_action_that_it_allows() {
    let ranged = entries(include_str!(
        "../../rules/dark-heresy/equipment/ranged.yaml"
    ));
    let melee = entries(include_str!("../../rules/dark-heresy/equipment/melee.yaml"));
    let explosives = entries(include_str!(
        "../../rules/dark-heresy/equipment/explosives.yaml"
    ));
    // Melee has the Thrown Knife and Unarmed as well as the book's 25.
    assert_eq!([ranged.len(), melee.len(), explosives.len()], [38, 27, 14]);
    let payloads = explosives.iter();
    let loaded = payloads.map(|payload| format!("MissileLauncher.loaded_with({payload})"));
    let weapons = [ranged, melee, loaded.collect(), explosives].concat();

    // Each weapon's modes, and so the actions that it allows, are known from its entry.
    let program = format!(
        "let wrong: [text] = []
        for weapon in [{}] {{
          let expected = if weapon.needs_payload then 0
            else if weapon.is_melee() then (if weapon has Unwieldy then 6 else 7)
            else (if not weapon.single then 0 else if weapon has Spray then 1 else 2) +
              min(1, weapon.semi) + min(1, weapon.full) + min(1, weapon.semi + weapon.full)
          let allowed = 0
          for action in [{ACTIONS}] {{
            let fresh = weapon
            let shot = attack(Psyker(ws: 70, bs: 70), fresh, Guardsman, action, nearby: [Cultist(distance: 1)])
            if shot.allowed {{ allowed += 1 }}
          }}
          if allowed != expected {{ wrong += [\"{{weapon}} allows {{allowed}} actions\"] }}
        }}
        wrong",
        weapons.join(", ")
    );
    assert_eq!(clean_run(&program, 1), json!([]));
}

#[test]
fn every_pair_of_qualities_works_on_one_weapon() {
    let qualities: Vec<&str> = QUALITIES.split_whitespace().collect();
    assert_eq!(qualities.len(), 40);
    // The pairs take turns at a shot, a burst and a blow, with fighters and options that let each quality fire.
    let program = format!(
        "let qualities: [quality] = [{}]
        let psyker = Psyker(ws: 90, bs: 90)
        let daemon = LesserDaemon(ws: 60, armour: 2, toughness: 10)
        let made = 0
        for first in 1..40 {{
          for second in first + 1..40 {{
            let pair = [qualities[first], qualities[second]]
            let options = [HalfAim, ChannelForce, HoldOn, Parry]
            if pair has Maximal {{ options gains MaximalPower }}
            let style = 1 + (first + second) mod 3
            let weapon = if style == 3 then Sword(qualities: pair) else Autogun(pen: 2, qualities: pair)
            let action = [StandardAttack, FullAutoBurst, SwiftAttack][style]
            let fighter = psyker
            let foe = daemon(wielding: weapon)
            if attack(fighter, weapon, foe, action, 2, options, [Cultist]).allowed {{ made += 1 }}
          }}
        }}
        made",
        qualities.join(", ")
    );
    assert_eq!(clean_run(&program, 1), 40 * 39 / 2);
}

#[test]
fn all_qualities_at_once_have_their_order_settled() {
    // `check` compares every two rules that an entry holds, whether or not a roll would fire both.
    let qualities: Vec<&str> = QUALITIES.split_whitespace().collect();
    let rules = format!(
        "use dark-heresy\nlet Everything = Weapon(qualities: [{}, BareHands])",
        qualities.join(", ")
    );
    let warnings = engine(&rules).warnings();
    assert!(warnings.is_empty(), "{warnings}");
}

#[test]
fn a_house_quality_that_calls_for_a_test_does_not_clash_over_fate() {
    let house = "use dark-heresy
        quality Searing { after hit { if not test(target, Agility).success { target gains Prone } } }
        rule Steady { on test.natural when natural == 100 { natural = 99 } }
        let Brand = Flamer + Searing";
    let problems = crate::support::check(house);
    assert!(problems.is_empty(), "{problems}");
}

#[test]
fn the_table_is_told_what_scatters_and_what_has_no_effect() {
    #[rustfmt::skip]
    let cases = [
        ("FragGrenade, Cultist", "51", Some("scatters")),
        ("FragGrenade, Cultist", "96", None),
        ("Lasgun, Cultist, called: Head", "51", Some("`called:` has no effect")),
        ("Lasgun, Cultist, CalledShot, called: Head", "51", None),
        ("Lasgun, Cultist, options: [FullCover]", "45,4", Some("Full Cover has no effect")),
        ("Lasgun, Cultist, options: [FullCover, Dodge]", "45,50", None),
        ("Sword, Cultist, options: [Fog]", "51", Some("Fog has no effect")),
    ];
    for (arguments, dice, expected) in cases {
        let program = format!("attack(Acolyte, {arguments})");
        let reply = houserule(&[
            "roll",
            "-p",
            "dark-heresy",
            "--json",
            &program,
            "--dice",
            dice,
        ])
        .json();
        let said = reply["said"].to_string();
        assert!(
            expected.map_or(said == "[]", |words| said.contains(words)),
            "{program}: {said}"
        );
    }
}

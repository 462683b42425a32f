//! What packs say to the workbench, and what a rule is worth.

use houserule::Session;
use serde_json::{Value as Json, json};

const FILE: &str = "house/house.rules";

/// One hit of a d6 against armour 2. Its damage is 0, 0, 1, 2, 3 or 4: 10/6 on average.
const GAME: &str = "
kind quality
kind stance
record Shield { qualities: [quality] = [] }
record Weapon { damage: dice = 1d6, qualities: [quality] = [] }
record Fighter { armour = 2, shield: Shield = Shield(), stances: [stance] = [] }
let Club = Weapon()
let Guard = Fighter()
setting bonus = 0
table luck on d2 { 1-2 => 0 }
procedure strike(attacker: Fighter, weapon: Weapon, target: Fighter, charging = false) {
  step rolled = roll weapon.damage
  step damage = max(0, rolled + bonus - target.armour)
}
procedure climb(climber: Fighter) { step metres = roll(d4) + roll luck }
quality Sharp { on strike.rolled { rolled += 1 } }
";
const SAID: &str = "
title: Brawl
match_up:
  procedure: strike
  arguments: { attacker: Guard, weapon: Club, target: Guard }
  step: damage
first: [strike]
";

fn ask(session: &mut Session, request: Json) -> Json {
    serde_json::from_str(&session.answer(&request.to_string())).unwrap()
}

fn put(session: &mut Session, path: &str, text: &str) {
    ask(
        session,
        json!({"request": "put_file", "path": path, "text": text}),
    );
}

/// The session, and the problems of loading.
fn open(files: &[(&str, &str)]) -> (Session, Json) {
    let mut session = Session::new(1);
    for (path, text) in files {
        put(&mut session, path, text);
    }
    let reply = ask(&mut session, json!({"request": "open", "packs": ["house"]}));
    (session, reply["problems"].clone())
}

/// The worth of what is at `|` in some rules on top of the game.
fn worth(rules: &str, more: Json) -> Json {
    let text = format!("use \"../game\"\n{rules}");
    let before = text.split('|').next().unwrap();
    let (mut session, problems) = open(&[
        ("game/game.rules", GAME),
        ("game/game.workbench", SAID),
        (FILE, &text.replace('|', "")),
    ]);
    assert_eq!(problems, json!([]));
    let mut request =
        json!({"request": "worth", "file": FILE, "offset": before.encode_utf16().count()});
    request
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    ask(&mut session, request)
}

fn gain(worth: &Json) -> f64 {
    let mean = |side: &str| worth[side]["results"][0]["mean"].as_f64();
    let (with, without) = mean("with")
        .zip(mean("without"))
        .unwrap_or_else(|| panic!("{worth}"));
    with - without
}

#[track_caller]
fn assert_gain(worth: &Json, expected: f64) {
    assert!((gain(worth) - expected).abs() < 1e-9, "{worth}");
}

#[test]
fn every_example_of_the_gallery_passes_and_is_worth_something() {
    let games = ask(&mut Session::new(1), json!({"request": "games"}));
    let all = games["games"].as_array().unwrap();
    assert_eq!(all.len(), 6);
    let examples = all
        .iter()
        .flat_map(|game| game["examples"].as_array().unwrap());
    for example in examples.chain([&games["blank"]]) {
        let (mut session, problems) = open(&[(FILE, example["rules"].as_str().unwrap())]);
        assert_eq!(problems, json!([]), "{example}");
        let tested = ask(
            &mut session,
            json!({"request": "test", "packs": ["house"], "accept": true}),
        );
        assert_eq!(tested["problems"], json!([]), "{example}");
        assert!(tested["passed"].as_u64() > Some(0));
        let worth = ask(
            &mut session,
            json!({"request": "worth", "match_up": example["match_up"]}),
        );
        assert_eq!(worth["problems"], json!([]), "{example}");
        assert!(gain(&worth).abs() > 0.1, "{example}: {}", gain(&worth));
    }
}

#[test]
fn all_that_the_shipped_packs_say_is_sound() {
    let mut session = Session::new(1);
    let games = ask(&mut session, json!({"request": "games"}));
    for game in games["games"].as_array().unwrap() {
        let opened = ask(
            &mut session,
            json!({"request": "open", "packs": [game["name"]]}),
        );
        assert_eq!(opened["problems"], json!([]));
        let loaded = ask(&mut session, json!({"request": "workbench"}));
        for field in ["title", "about", "match_up", "first", "turns", "examples"] {
            assert_eq!(loaded[field], game[field]);
            assert!(field == "turns" || !game[field].is_null());
        }
        let odds = ask(
            &mut session,
            json!({"request": "odds", "programs": game["questions"]}),
        );
        assert_eq!(odds["problems"], json!([]));
        if let Some(turns) = game["turns"].as_object() {
            let fighter = game["match_up"]["arguments"]["attacker"].as_str().unwrap();
            let [order, acting, fallen] =
                ["order", "acting", "fallen"].map(|key| turns[key].as_str().unwrap());
            let program = format!(
                "count(it for it in [{fighter}] if not ({acting}) and not ({fallen}) by {order})"
            );
            let rolled = ask(&mut session, json!({"request": "roll", "program": program}));
            assert_eq!(rolled["value"], 1, "{rolled}");
        }
    }
}

#[test]
fn nearer_packs_win_field_by_field() {
    let (mut session, _) = open(&[
        ("game/game.rules", GAME),
        ("game/game.workbench", SAID),
        (FILE, "use \"../game\""),
        ("house/house.workbench", "first: [climb]"),
    ]);
    let said = ask(&mut session, json!({"request": "workbench"}));
    assert_eq!(said["first"], json!(["climb"]));
    assert_eq!(said["title"], "Brawl");
    assert_eq!(said["match_up"]["arguments"]["weapon"], "Club");
}

#[test]
fn a_pack_that_says_nothing_gets_a_match_up_and_an_example() {
    let (mut session, _) = open(&[(FILE, GAME)]);
    let said = ask(&mut session, json!({"request": "workbench"}));
    let arguments = json!({"attacker": "Guard", "weapon": "Club", "target": "Guard"});
    assert_eq!(
        said["match_up"],
        json!({"procedure": "strike", "arguments": arguments, "step": "damage"})
    );
    assert!(
        said["examples"][0]["rules"]
            .as_str()
            .unwrap()
            .contains("House Edge")
    );
}

#[test]
fn a_mistake_in_the_file_is_a_warning_with_its_place() {
    for (text, code, line) in [
        ("title: A\nfrist: [strike]", "unknown-key", 2),
        ("title: A\nfirst: [strik]", "unknown-procedure", 2),
        ("title: A\nfirst: strike", "type-mismatch", 2),
        ("title: A\nturns: { start: strike }", "missing-key", 2),
        ("title: A\ntitle: B", "repeated-key", 2),
        ("title: [A", "yaml", 1),
    ] {
        let (mut session, problems) = open(&[(FILE, GAME), ("house/a.workbench", text)]);
        let expected = json!([["warning", code, "house/a.workbench", line]]);
        let brief = |it: &Json| json!([it["severity"], it["code"], it["file"], it["line"]]);
        assert_eq!(
            problems
                .as_array()
                .unwrap()
                .iter()
                .map(brief)
                .collect::<Json>(),
            expected,
            "{text}"
        );
        assert_eq!(
            ask(&mut session, json!({"request": "workbench"}))["first"],
            json!([])
        );
    }
    let (_, problems) = open(&[(FILE, GAME), ("house/a.workbench", "\0\0\0\u{1}\0")]);
    assert!(
        problems
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["severity"] == "warning")
    );
}

#[test]
fn a_held_rule_goes_to_the_argument_that_can_hold_it() {
    let heavy = worth(
        "quality Heavy { on strike.rolled { |rolled += 2 } }",
        json!({}),
    );
    assert_eq!(
        (&heavy["holder"], &heavy["rule"]["name"]),
        (&json!("weapon"), &json!("Heavy"))
    );
    assert_eq!(heavy["steps"], json!(["rolled", "damage"]));
    assert_gain(&heavy, 11.0 / 6.0);

    let low = worth(
        "stance Low { on strike.damage as target { damage = 0 } }",
        json!({}),
    );
    assert_eq!(
        (&low["holder"], &low["holders"]),
        (&json!("target"), &json!(["target", "attacker"]))
    );
    assert_gain(&low, -10.0 / 6.0);

    let broad = worth(
        "quality Broad { on strike.damage as target.shield { damage = 0 } }",
        json!({}),
    );
    assert_eq!(broad["holder"], "target.shield");
    assert_gain(&broad, -10.0 / 6.0);
}

#[test]
fn an_argument_that_has_the_rule_already_loses_it_for_the_comparison() {
    let match_up =
        json!({"procedure": "strike", "arguments": {"weapon": "Club + Heavy"}, "step": "rolled"});
    let rules = "quality Heavy { on strike.rolled { rolled += 2 } }";
    assert_gain(&worth(rules, json!({"match_up": match_up})), 2.0);
}

#[test]
fn the_cursor_picks_the_rule() {
    let rules = |first: &str, second: &str| {
        format!(
            "# 🎲🎲🎲🎲🎲🎲 größe\nrule A {{ on strike.damage {{ damage += 1 }} }}{first}\n\n## {second}The second, with a long description.\nrule B {{ on strike.damage {{ damage += 2 }} }}\n"
        )
    };
    assert_gain(&worth(&rules("|", ""), json!({})), 1.0);
    assert_gain(&worth(&rules("", "|"), json!({})), 2.0);
    assert_gain(&worth(&rules("", ""), json!({"offset": 1_000_000})), 2.0);
    assert_gain(&worth(&rules("", ""), json!({"file": "elsewhere"})), 1.0);
}

#[test]
fn ratings_come_from_the_examples_until_they_are_chosen() {
    let rules = "quality Plus(n) {
        on strike.damage { damage += n }
        example \"adds\" with dice 1 { expect strike(Guard, Club + Plus(7), Guard).damage == 7 }
    }";
    let shown = worth(rules, json!({}));
    assert_eq!(shown["ratings"], json!([{"name": "n", "value": "7"}]));
    assert_gain(&shown, 7.0);
    assert_gain(&worth(rules, json!({"ratings": {"n": "2"}})), 2.0);
}

#[test]
fn a_change_is_weighed_against_the_rules_without_it() {
    assert_gain(&worth("replace setting bonus = 2", json!({})), 11.0 / 6.0);
    // Sharp as it was gives 15/6.
    let sharper = worth(
        "replace quality Sharp { on strike.rolled { rolled += 2 } }",
        json!({}),
    );
    assert_eq!(sharper["rule"]["sort"], "replace quality");
    assert_gain(&sharper, 1.0);
    assert_gain(&worth("remove quality Sharp", json!({})), -5.0 / 6.0);
    let lucky = worth("extend table luck { 2 => 4 }", json!({}));
    assert_eq!(lucky["match_up"]["procedure"], "climb");
    assert_gain(&lucky, 2.0);
    let named = "rule A { on strike.damage { |damage += 1 } }\nrule B { runs after A; on strike.damage { damage *= 2 } }";
    assert_gain(&worth(named, json!({})), 2.0);
}

#[test]
fn an_entry_is_weighed_against_the_usual_one() {
    assert_gain(
        &worth("let Maul = Weapon(damage: 1d6+2)", json!({})),
        11.0 / 6.0,
    );
}

#[test]
fn a_changed_entry_is_weighed_against_itself_as_it_was() {
    let changed = worth("replace let Club = |Club(damage: 1d6+2)", json!({}));
    assert_gain(&changed, 11.0 / 6.0);

    let yaml = "Weapon:\n  Maul: { damage: 1d6+1 }\n  Axe:\n    change: { damage: 1d6+2 }\n";
    let (mut session, problems) = open(&[
        ("game/game.rules", &format!("{GAME}let Axe = Weapon()")),
        ("game/game.workbench", SAID),
        (FILE, "use \"../game\""),
        ("house/a.yaml", yaml),
    ]);
    assert_eq!(problems, json!([]));
    let request =
        json!({"request": "worth", "file": "house/a.yaml", "offset": yaml.find("change")});
    let changed = ask(&mut session, request);
    assert_eq!(changed["rule"]["name"], "Axe");
    assert_eq!(changed["rule"]["is_change"], true);
    assert_gain(&changed, 11.0 / 6.0);
}

#[test]
fn a_new_table_or_setting_is_worth_what_reads_it() {
    let others = "\nrule Near { on strike.damage { damage += 9 } }
        define twice() = edge * 2
        rule Far { on strike.damage { damage += twice() } }";
    for (declared, gain) in [
        ("setting |edge = 2", 4.0),
        (
            "table |extra on d2 { 1 => 0; 2 => 3 }\nsetting edge = extra[2]",
            6.0,
        ),
    ] {
        let worth = worth(&format!("{declared}{others}"), json!({}));
        assert_eq!(worth["rule"]["name"], "Far");
        assert!(declared.contains(worth["rule"]["reads"].as_str().unwrap()));
        assert_gain(&worth, gain);
    }
}

#[test]
fn what_has_no_without_is_charted_by_itself() {
    for (rules, mean) in [
        ("table |loot on d2 { 1 => 0; 2 => 3 }", 1.5),
        ("procedure |leap() { step far = roll d8 }", 4.5),
        ("procedure |leap() { step far = d8 + 1 }", 5.5),
        (
            "setting |run = 2\nprocedure leap() { step far = roll(d8) + run }",
            6.5,
        ),
    ] {
        let worth = worth(&format!("{rules}\nrule A {{}}"), json!({}));
        assert_eq!(worth["with"]["results"][0]["mean"], mean, "{worth}");
        assert!(worth["without"].is_null() && worth["note"].is_null());
    }
    let unread = worth("setting |run = 2", json!({}));
    assert!(unread["note"].as_str().unwrap().contains("reads `run`"));
}

#[test]
fn calls_and_lists_are_taken_apart() {
    let (mut session, _) = open(&[(FILE, GAME)]);
    let call = "strike(Guard, (Club + Sharp), target: Guard(armour: min(1, 2))).damage # a, b";
    let others = [
        "2d6",
        "climb(Guard).metres + climb(Guard).metres",
        "climb(Guard, Guard)",
        "climb(Guard, climber: Guard)",
        "climb(",
    ];
    let programs = [&[call][..], &others].concat();
    let calls = &ask(
        &mut session,
        json!({"request": "calls", "programs": programs}),
    )["calls"];
    assert_eq!(calls[call]["step"], "damage");
    assert_eq!(calls[call]["arguments"]["attacker"], "Guard");
    assert_eq!(
        calls[call]["arguments"]["target"],
        "Guard(armour: min(1, 2))"
    );
    assert!(
        others
            .iter()
            .all(|text| calls.get(text) == Some(&Json::Null))
    );

    let match_up = json!({"procedure": "add", "arguments": {"all": "[1, max(2, 3)]"}});
    let rules = "procedure |add(all: [number]) { step total = sum(all) }";
    let lists = &worth(rules, json!({"match_up": match_up}))["lists"];
    assert_eq!(lists, &json!({"all": ["1", "max(2, 3)"]}));
}

#[test]
fn an_error_about_sides_says_how_to_ask_again() {
    let program =
        r#"(if may("A?", side: "Us") then 1 else 0) + (if may("B?", side: "Them") then 1 else 0)"#;
    let request = json!({"request": "odds", "programs": [program], "highest": true});
    assert_eq!(
        ask(&mut Session::new(1), request)["problems"][0]["retry_with"],
        json!([{"field": "highest", "value": "Us"}, {"field": "highest", "value": "Them"}])
    );
}

#[test]
fn a_newcomer_s_habits_get_a_hint() {
    let (mut session, _) = open(&[(FILE, GAME)]);
    for (program, hint) in [
        ("[highest 3 of 4d6]", "`4d6kh3`"),
        ("output [lowest 1 of 2d20] named \"worse\"", "`2d20kl1`"),
        ("[highest of d6 and d8]", "`max(a, b)`"),
        ("[middle 1 of 3d20]", "`3d20dl1dh1`"),
        ("weapon Tank { damage: 2d10 }", "is an entry"),
        ("[explode d6]", "`d6!`"),
        ("[count {5, 6} in 4d6]", "showing"),
        ("[absolute d6 - 3]", "`abs(x)`"),
        ("output 3d6", "Leave it out"),
        ("3d6 named \"a\"", "Leave it out"),
        ("1@3d6", "`3d6kh1`"),
        ("loop N over {1..3} { output N }", "`--for`"),
        ("function: half N { result: N / 2 }", "`define"),
        (
            "rule R { on strike.rolled { rolled += damge } }",
            "Did you mean `damage`? That step comes later",
        ),
    ] {
        let reply = ask(&mut session, json!({"request": "roll", "program": program}));
        let help = reply["problems"][0]["help"].as_str().unwrap();
        assert!(help.contains(hint), "{program}: {help}");
    }
}

#[test]
fn a_match_up_that_fires_the_rule_is_looked_for() {
    let nimble = worth(
        "stance Nimble { on climb.metres { metres += 1 } }",
        json!({}),
    );
    assert_eq!(
        nimble["match_up"],
        json!({"procedure": "climb", "arguments": {"climber": "Guard"}, "step": "metres"})
    );
    assert_gain(&nimble, 1.0);

    let lance = "quality Lance {
        on strike.damage when charging { damage += 3 }
        example \"charges\" with dice 1 { expect strike(Guard, Club + Lance, Guard, charging: true).damage == 3 }
    }";
    assert_gain(&worth(lance, json!({})), 3.0);
}

#[test]
fn a_match_up_that_was_chosen_for_another_rule_is_only_tried_first() {
    let bare = json!({"procedure": "strike", "arguments": {"target": "Guard(armour: 0)"}});
    let chosen = json!({"match_up": bare, "chosen_for": "Other"});
    let heavy = "quality Heavy { on strike.rolled { rolled += 2 } }";
    assert_gain(&worth(heavy, chosen.clone()), 2.0);
    let nimble = "stance Nimble { on climb.metres { metres += 1 } }";
    assert_gain(&worth(nimble, chosen), 1.0);
}

#[test]
fn a_match_up_that_the_rule_forbids_is_the_last_resort() {
    let lance = |example: &str| {
        let rules = format!(
            "quality Lance {{
                before strike when not charging {{ forbid \"a lance needs a charge\" }}
                on strike.damage {{ damage += 3 }}
                {example}
            }}"
        );
        worth(&rules, json!({}))
    };
    let example = "example \"charges\" with dice 1 { expect strike(Guard, Club + Lance, Guard, true).damage == 3 }";
    assert_gain(&lance(example), 3.0);
    assert_eq!(lance("")["problems"][0]["code"], "forbidden");
}

#[test]
fn no_difference_always_comes_with_its_reason() {
    let climbing = json!({"match_up": {"procedure": "climb"}});
    for (rules, more, reason) in [
        (
            "quality Lance { on strike.damage when charging { damage += 3 } }",
            json!({}),
            "acts `on strike.damage when charging`.",
        ),
        (
            "quality Loud { after strike { say \"bang\" } }",
            json!({}),
            "fires here",
        ),
        ("quality Plain {}", json!({}), "does nothing"),
        (
            "quality Heavy { on strike.rolled { rolled += 2 } }",
            climbing.clone(),
            "no place",
        ),
        ("replace setting bonus = 2", climbing, "may never reach it"),
    ] {
        let worth = worth(rules, more);
        assert_gain(&worth, 0.0);
        assert!(worth["note"].as_str().unwrap().contains(reason), "{worth}");
    }
    let needed = worth(
        "extend record Weapon { |heat = 1 }\nrule Hot { on strike.damage { damage += weapon.heat } }",
        json!({}),
    );
    assert!(needed["without"].is_null() && needed["note"].as_str().unwrap().contains("rely on"));
}

#[test]
fn a_mistake_in_the_match_up_keeps_its_form() {
    let match_up =
        json!({"procedure": "strike", "arguments": {"weapon": "Clubb"}, "step": "damage"});
    let worth = worth(
        "rule A { on strike.damage { damage += 1 } }",
        json!({"match_up": match_up}),
    );
    assert_eq!(worth["problems"][0]["code"], "unknown-name");
    assert!(worth["with"].is_null());
    assert_eq!(worth["match_up"]["arguments"]["weapon"], "Clubb");
}

#[test]
fn an_error_in_a_run_is_not_hidden() {
    let worth = worth(
        "rule A { on strike.damage { damage = 6 / damage } }",
        json!({}),
    );
    assert_eq!(worth["problems"][0]["code"], "divide-by-zero");
}

#[test]
fn worth_can_be_estimated() {
    let rules = "rule A { on strike.damage { damage += 1 } }";
    let refused = worth(rules, json!({"max_states": 1}));
    assert_eq!(refused["problems"][0]["code"], "state-limit");
    let sampled = worth(rules, json!({"sim": {"runs": 2000, "seed": 5}}));
    assert_eq!(sampled["without"]["runs"], 2000);
    assert!((gain(&sampled) - 1.0).abs() < 0.2);
}

#[test]
fn broken_rules_are_never_given_the_worth_of_older_ones() {
    let (mut session, _) = open(&[(FILE, GAME)]);
    put(&mut session, FILE, &format!("{GAME}\nrule Oops {{ on }}"));
    for _ in 0..2 {
        let worth = ask(&mut session, json!({"request": "worth"}));
        assert!(worth["with"].is_null() && worth["problems"][0]["severity"] == "error");
    }
}

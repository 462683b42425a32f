//! `odds --highest` and `--lowest`: means worked out by other ways, the advice, and each front.

use std::ops::ControlFlow;

use houserule::Session;
use serde_json::{Value as Json, json};

use crate::support::{Folder, houserule, root, run_in};

#[track_caller]
fn results(args: &[&str]) -> Json {
    let args = [&["odds", "--json"], args].concat();
    let mut reply = run_in(root(), &args, b"").json();
    assert_eq!(reply["problems"], json!([]), "{reply:#}");
    reply["results"].take()
}

#[track_caller]
fn play(args: &[&str]) -> Json {
    results(args)[0].take()
}

#[track_caller]
fn workload(program: &str, flag: &str) -> Json {
    play(&["-p", "benches/choices.rules", program, flag])
}

#[track_caller]
fn assert_near(found: &Json, expected: f64) {
    let is_near = found
        .as_f64()
        .is_some_and(|found| (found - expected).abs() < 1e-9);
    assert!(is_near, "{found} is not {expected}");
}

/// Every line of the advice.
fn lines(result: &Json) -> Vec<&str> {
    let questions = result["advice"].as_array().unwrap().iter();
    let cases = questions.flat_map(|question| question["cases"].as_array().unwrap());
    cases.map(|case| case["line"].as_str().unwrap()).collect()
}

#[track_caller]
fn refusal(args: &[&str]) -> String {
    let reply = houserule(&[&["odds", "--json"], args].concat()).json();
    reply["problems"][0]["code"].as_str().unwrap().to_owned()
}

#[test]
fn three_shots_share_a_reroll() {
    let result = workload("salvo().damage", "--highest");
    assert_near(&result["mean"], 333_064.0 / 59_049.0);
    assert_near(&result["usual_mean"], 4.0);
    let lines = lines(&result);
    assert!(lines.contains(&"Reroll the 1 or 2 for damage? Yes, when n is 1 or 2."));
    // With no shot left to save it for, any die below the mean is rerolled.
    assert!(lines.contains(&"Reroll the 1 to 3 for damage? Yes, when n is 3."));
    let args = [
        "odds",
        "-p",
        "benches/choices.rules",
        "--highest",
        "--exact",
        "salvo().damage",
    ];
    assert!(run_in(root(), &args, b"").ok().contains("333064/59049"));
}

#[test]
fn a_turn_of_pig_holds_at_twenty() {
    let result = workload("pig_turn(1000).banked", "--highest");
    assert_near(&result["mean"], 8.141_794_894);
    assert_near(&result["usual_mean"], 8.141_794_894);
    // At 20 both answers are as good, so the usual one stands.
    assert_eq!(
        lines(&result),
        ["Roll on with 2 to 19? Yes.", "Roll on with 20 to 25? No."]
    );
    // It is asked again and again, but arises at all unless the first die is a 1.
    assert_near(&result["advice"][0]["chance"], 5.0 / 6.0);
    assert_near(&result["advice"][0]["cases"][0]["chance"], 5.0 / 6.0);
}

#[test]
fn pig_takes_fewer_turns() {
    let result = workload("pig().turns", "--lowest");
    assert_near(&result["mean"], 12.545_232_352);
    assert_near(&result["usual_mean"], 12.636_769_490);
    assert!(result["unresolved"].as_f64().unwrap() < 1e-12);
}

#[test]
fn five_alike_in_three_throws() {
    let result = play(&[
        "-p",
        "benches/choices.rules",
        "five_alike().won",
        "--highest",
        "--exact",
    ]);
    assert_eq!(result["outcomes"][1]["exact"], "347897/7558272");
    assert_eq!(result["usual_outcomes"][1]["exact"], "1/1296");
}

#[test]
fn whoever_decides_knows_the_dice_that_have_fallen_and_no_others() {
    for (program, mean) in [
        (r#"let x = roll d6; choose("Guess?", 1..6) == x"#, 1.0),
        (r#"choose("Guess?", 1..6) == d6"#, 1.0 / 6.0),
        // A 2 or a 3 stands, but what a 1 becomes can only be guessed.
        (
            r#"let x = roll d3; let guess = choose("Guess?", 1..3); guess == x.reroll(1)"#,
            7.0 / 9.0,
        ),
    ] {
        assert_near(&play(&[program, "--highest"])["mean"], mean);
    }
}

#[test]
fn a_threshold_makes_the_total_so_far_matter() {
    let total =
        r#"let total = roll d4; total += if may("Gamble?") then roll d{0, 3} else roll d{1, 1}"#;
    let mean = play(&[&format!("{total}; total"), "--highest"]);
    assert_eq!(lines(&mean), ["Gamble? Yes."]);
    let options = &mean["advice"][0]["cases"][0]["options"];
    assert_near(&options[0]["mean"], 2.5 + 1.5);
    assert_near(&options[1]["mean"], 2.5 + 1.0);

    let chance = play(&[&format!("{total}; total >= 4"), "--highest"]);
    assert_near(&chance["mean"], (0.5 + 0.5 + 1.0 + 1.0) / 4.0);
    let cases = &chance["advice"][0]["cases"];
    assert_eq!(
        lines(&chance),
        [
            "Gamble? Yes, when total is 1, 2 or 4.",
            "Gamble? No, when total is 3."
        ]
    );
    assert_eq!(cases[0]["when"][0]["name"], "total");
    assert_eq!(cases[0]["when"][0]["ranges"], json!([[1, 2], [4, 4]]));
}

#[test]
fn among_equal_answers_the_usual_one_wins_and_then_the_first() {
    for (usually, line) in [(3, "Which? Choose 3."), (1, "Which? Choose 2.")] {
        let program = format!(r#"min(2, choose("Which?", [1, 2, 3, 4], usually: {usually}))"#);
        assert_eq!(lines(&play(&[&program, "--highest"])), [line]);
    }
    let idle = play(&[r#"let waves = may("Wave?"); d6"#, "--lowest"]);
    assert_eq!(lines(&idle), ["Wave? Yes (it makes no difference)."]);
}

#[test]
fn play_that_ends_is_preferred() {
    let again = play(&[
        r#"let r = roll d6; while may("Again?") { r = roll d6 }; r"#,
        "--highest",
    ]);
    assert_eq!(
        (&again["mean"], &again["usual_mean"]),
        (&json!(6.0), &Json::Null)
    );
    assert_eq!(lines(&again).len(), 2);
    assert!(lines(&again).contains(&"Again? No, when r is 6."));

    let risk =
        r#"let prize = 1; if may("Risk?") { prize = 9; if d2 == 1 { while true {} } }; prize"#;
    let risk = play(&[risk, "--highest"]);
    assert_eq!(
        (&risk["mean"], &risk["unresolved"]),
        (&json!(1.0), &json!(0))
    );
    assert_eq!(risk["advice"][0]["cases"][0]["options"][0]["ends"], 0.5);
}

#[test]
fn only_a_loop_that_gains_for_ever_has_no_bound() {
    let betting =
        |dice| format!(r#"let n = 0; while may("Bet?", usually: false) {{ n += {dice} }}; n"#);
    assert_eq!(refusal(&[&betting("d{-1, 2}"), "--highest"]), "no-bound");
    assert_eq!(refusal(&[&betting("d{-2, 1}"), "--lowest"]), "no-bound");
    assert_near(&play(&[&betting("d{-1, 2}"), "--lowest"])["mean"], 0.0);
    assert_near(&play(&[&betting("d{-2, -1, 3}"), "--highest"])["mean"], 0.0);
}

#[test]
fn a_circle_of_states_is_solved_exactly() {
    // Against a house that wins two bets in three, one bet of 1 and one of 2 is the best way from 1 to 4.
    let purse = r#"let purse = 1
        while purse > 0 and purse < 4 { purse += choose("Stake?", 1..purse) * (roll d{-1, -1, 1}) }
        purse >= 4"#;
    let result = play(&[purse, "--highest", "--exact"]);
    assert_eq!(result["outcomes"][1]["exact"], "1/9");
    // Stakes of 1 are the gambler's ruin: (2 - 1) / (2^4 - 1).
    assert_eq!(result["usual_outcomes"][1]["exact"], "1/15");
}

#[test]
fn a_pot_with_no_limit_is_followed_as_far_as_matters() {
    let pot = r#"let pot = 0
        while may("Go on?", usually: false) { let face = roll d6; if face == 1 { pot = 0; break }; pot += face }
        pot"#;
    let result = play(&[pot, "--highest"]);
    assert_near(&result["mean"], 8.141_794_894);
    assert_eq!(result["unresolved"], 0);
}

#[test]
fn explosions_and_recursion_are_cut_off() {
    // An exploding d6 has a mean of 4.2, so 1 to 4 are swapped. The rest are a 5, or 6 and another.
    let swap = r#"let a = roll d6!; if may("Swap?") { a = roll d6! }; a"#;
    assert_near(
        &play(&[swap, "--highest"])["mean"],
        (4.0 * 4.2 + 5.0 + 10.2) / 6.0,
    );
    // Going on after 4 to 6 is worth it: mean = 3.5 + (mean - 3) / 2.
    let deep = r#"procedure run() {
          let face = roll d6
          step total = face + (if face >= 4 and may("Go on?", usually: false) then run().total - 3 else 0)
        }
        run().total"#;
    assert_near(&play(&[deep, "--highest"])["mean"], 4.0);
}

const DUEL: &str = r#"choice Side { Players, Foes }
procedure swing(bonus = 0) {
  let blow = if may("Swing wildly?", usually: false, side: Players) then roll d12 else roll (d4 + bonus)
  step damage = if may("Parry?", usually: false, side: Foes) then 0 else blow.total
}"#;

#[test]
fn one_side_plays_while_the_others_answer_as_usual() {
    let program = format!("{DUEL}\nswing().damage");
    for (flag, mean) in [
        ("--highest=Players", 6.5),
        ("--lowest=players", 2.5),
        ("--lowest=Foes", 0.0),
    ] {
        assert_near(&play(&[&program, flag])["mean"], mean);
    }
    assert_eq!(refusal(&[&program, "--highest"]), "which-side");
    let unsaid = program.replace(", side: Foes", "");
    assert_eq!(refusal(&[&unsaid, "--highest"]), "which-side");
    assert_eq!(refusal(&[&program, "--highest", "--lowest"]), "wrong-call");
    assert_eq!(refusal(&[&program, "--highest="]), "wrong-call");
}

#[test]
fn sweeps_charts_and_spreadsheets_have_both_plays() {
    let folder = Folder::with(&[("duel.rules", DUEL)]);
    let call = [
        "odds",
        "-p",
        "duel.rules",
        "--highest=Players",
        "swing(n).damage",
        "--for",
        "n=0,5",
    ];
    let run = |more: &[&str]| folder.run(&[&call, more].concat());
    let swept = run(&["--json"]).json();
    for (case, [best, usual]) in [[6.5, 2.5], [7.5, 7.5]].into_iter().enumerate() {
        assert_near(&swept["results"][case]["mean"], best);
        assert_near(&swept["results"][case]["usual_mean"], usual);
    }
    assert!(
        run(&["--all"])
            .ok()
            .contains("swing(n).damage, best play, n = 5\n")
    );
    let table = run(&["--csv", "--svg", "chart.svg"]).ok();
    for drawn in [table, folder.read("chart.svg")] {
        assert!(
            drawn.contains("usual play") && drawn.contains("best play"),
            "{drawn}"
        );
    }
}

#[test]
fn a_session_plays_by_request_and_by_line() {
    let mut session = Session::new(1);
    let mut ask = |request: Json| -> Json {
        serde_json::from_str(&session.answer(&request.to_string())).unwrap()
    };
    ask(json!({ "request": "run", "program": format!("{DUEL}\nlet edge = 1") }));
    let programs = ["swing(edge).damage"];
    for (request, mean) in [
        (
            json!({ "request": "odds", "programs": programs, "highest": "Players", "or_sim": true }),
            6.5,
        ),
        (
            json!({ "request": "odds", "programs": ["choose(\"Which?\", [4, 2])"], "lowest": true }),
            2.0,
        ),
        (
            json!({ "request": "odds", "programs": programs, "highest": false }),
            3.5,
        ),
        (
            json!({ "request": "line", "text": ":odds --lowest=Foes swing(edge).damage" }),
            0.0,
        ),
        (
            json!({ "request": "line", "text": ":odds --highest choose(\"Which?\", [2, 4])" }),
            4.0,
        ),
    ] {
        assert_near(&ask(request)["results"][0]["mean"], mean);
    }
    let sampled =
        ask(json!({ "request": "odds", "programs": programs, "highest": true, "sim": {} }));
    assert_eq!(sampled["problems"][0]["code"], "wrong-call");
}

#[test]
fn best_play_reports_progress_and_can_be_stopped() {
    let walk = r#"let a = 0; for i in 1..60 { a = (a * choose("By?", [3, 7]) + d20) mod 9973 }; a"#;
    let request = json!({ "request": "odds", "programs": [walk], "highest": true });
    let reply =
        Session::new(1).answer_with_progress(&request.to_string(), |progress| {
            match progress.contains("solving") {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
    assert!(reply.contains(r#""code":"interrupted""#), "{reply}");
}

#[test]
fn the_last_fate_point_is_kept_for_the_test_that_counts() {
    let program = "let hero = Acolyte(fate: 1, side: Players)
        let leaps = test(hero, Agility, options: [DegreesNeeded(1)]).success
        let climbs = test(hero, Agility, options: [DegreesNeeded(1)]).success
        (if leaps then 3 else 0) + (if climbs then stake else 0)";
    let results = results(&[
        "-p",
        "dark-heresy",
        program,
        "--highest",
        "--for",
        "stake=4,6",
    ]);
    // Each test passes 40% of the time. The point is worth 0.4 × 3 after a failed leap, and 0.6 × 0.4 × stake if kept.
    for (result, stake) in [(&results[0], 4.0), (&results[1], 6.0)] {
        let (usual, kept): (f64, f64) = (0.4 * (3.0 + stake), 0.24 * stake);
        assert_near(&result["usual_mean"], usual);
        assert_near(&result["mean"], usual + 0.4 * kept + 0.6 * kept.max(1.2));
    }
    let asked = "Acolyte rolls 41 to 100 on Agility, needing 40 or less. Spend the last Fate point to reroll?";
    assert_eq!(lines(&results[0]), [format!("{asked} Yes.")]);
    assert_eq!(
        lines(&results[1]),
        [
            format!("{asked} No, when it is call 1 of test."),
            format!("{asked} Yes, when it is call 2 of test.")
        ]
    );
}

#[test]
fn the_last_slot_waits_for_a_critical_hit_while_turns_remain() {
    let program = "let knight = Creature(weapon: Mace, spell_slots: [1]) + DivineSmite
        sum(take_turn(knight, Dummy(ac: 11)).damage for turn in 1..6)";
    let result = play(&["-p", "fifth-edition", program, "--highest"]);
    // At +2, a 9 to 19 hits and a 20 is critical. The mace does d6 and the smite 2d8, both doubled on a 20.
    let mace = 6.0 * (0.55 * 3.5 + 0.05 * 7.0);
    let slot = |answer: fn(f64, f64) -> f64| {
        let turn = |kept: f64, _| 0.4 * kept + 0.55 * answer(9.0, kept) + 0.05 * answer(18.0, kept);
        (0..6).fold(0.0, turn)
    };
    assert_near(&result["mean"], mace + slot(f64::max));
    assert_near(&result["usual_mean"], mace + slot(|smite, _| smite));
    // With two turns still to come the slot is worth 8.19, and with three 9.13.
    assert_eq!(
        lines(&result),
        [
            "Smite? No, when turn is 1 to 3.",
            "Smite? Yes, when turn is 4 to 6.",
            "Smite on this Critical Hit? Yes."
        ]
    );
}

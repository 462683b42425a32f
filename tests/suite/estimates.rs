//! `odds --or-sim`, on a clock that moves only when it is read, or on none.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use houserule::Session;
use serde_json::{Value as Json, json};

/// Long enough to solve that the clock is read.
const SLOW: &str = "let x = 1; for i in 1..12 { x = (x * 31 + roll d100) mod 100003 }; x mod 2";

fn with_clock(step: Duration) -> Session {
    let (mut session, readings) = (Session::new(1), AtomicU64::new(0));
    session.set_clock(move || step * readings.fetch_add(1, Ordering::Relaxed) as u32);
    session
}

fn ask(session: &mut Session, request: Json) -> Json {
    serde_json::from_str(&session.answer(&request.to_string())).unwrap()
}

fn odds(program: &str) -> Json {
    json!({"request": "odds", "programs": [program], "or_sim": true})
}

#[test]
fn what_is_quick_or_wrong_is_answered_as_ever() {
    let mut session = with_clock(Duration::from_millis(1));
    for program in ["2d6", "1 / (roll d2 - 1)", "nothing_known"] {
        let plain = ask(
            &mut session,
            json!({"request": "odds", "programs": [program]}),
        );
        assert_eq!(ask(&mut session, odds(program)), plain);
    }
}

#[test]
fn every_case_gets_the_same_runs_and_sim_repeats_them() {
    let mut session = with_clock(Duration::from_millis(30));
    let mut request = odds("");
    request["programs"] = json!([format!("{SLOW} + n"), "d6 + n"]);
    request["for"] = json!(["n=1..2"]);
    let estimate = ask(&mut session, request.clone());
    assert_eq!(
        (&estimate["estimate"], &estimate["interrupted"]),
        (&json!(true), &json!(false)),
        "{estimate}"
    );
    assert!(estimate["runs"].as_u64().unwrap() > 10);
    assert_eq!(estimate["results"].as_array().unwrap().len(), 4);
    request["sim"] = json!({"runs": estimate["runs"], "seed": estimate["seed"]});
    let repeated = ask(&mut session, request);
    assert_eq!(repeated["results"], estimate["results"]);
    assert_eq!(repeated["estimate"], Json::Null);
}

#[test]
fn every_form_says_that_it_is_an_estimate() {
    let mut session = Session::new(1);
    let mut request = odds(SLOW);
    request["max_states"] = 10.into();
    request["svg"] = "a.svg".into();
    let reply = ask(&mut session, request.clone());
    let (text, seed) = (reply["text"].as_str().unwrap(), &reply["seed"]);
    assert!(
        text.contains("(an estimate)") && text.contains(&format!("-n 10000 --seed {seed}")),
        "{text}"
    );
    let chart = ask(
        &mut session,
        json!({"request": "get_file", "path": "a.svg"}),
    );
    assert!(
        chart["text"]
            .as_str()
            .unwrap()
            .contains("This is an estimate")
    );
    request["csv"] = true.into();
    let reply = ask(&mut session, request.clone());
    let lines: Vec<_> = reply["text"].as_str().unwrap().lines().collect();
    assert!(
        lines[0].ends_with(",estimate,runs,seed")
            && lines[1].ends_with(&format!(",true,10000,{}", reply["seed"]))
    );
    request["exact"] = true.into();
    assert_eq!(
        ask(&mut session, request)["problems"][0]["code"],
        "state-limit"
    );
}

#[test]
fn the_repl_estimates_unless_it_is_told_not_to() {
    let mut session = with_clock(Duration::from_secs(1));
    let mut line = |options| {
        ask(
            &mut session,
            json!({"request": "line", "text": format!(":odds {SLOW} {options}")}),
        )
    };
    assert!(
        line("")["text"]
            .as_str()
            .unwrap()
            .contains("`--exact` insists")
    );
    assert_eq!(
        line("--max-states 10")["problems"][0]["code"],
        "state-limit"
    );
}

#[test]
fn a_user_who_stops_the_solving_gets_no_estimate() {
    let mut session = with_clock(Duration::from_secs(1));
    let reply = session.answer_with_progress(&odds(SLOW).to_string(), |_| ControlFlow::Break(()));
    let reply: Json = serde_json::from_str(&reply).unwrap();
    assert_eq!(reply["problems"][0]["code"], "interrupted");
}

//! The session that fronts other than the terminal use: JSON in and out, and files in memory.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use houserule::Session;
use serde_json::{Value as Json, json};

const GAME: &str = "
kind quality
record Fighter { wounds = 0, qualities: [quality] = [] }
procedure wound(target: Fighter) {
  step damage = roll 2d6
  target.wounds += damage
}
quality Tough {
  on wound.damage { damage -= 1 }
  example \"takes one off\" with dice 3, 4 { expect wound(Fighter() + Tough).damage == 6 }
}
";

fn ask(session: &mut Session, request: Json) -> Json {
    serde_json::from_str(&session.answer(&request.to_string())).unwrap()
}

#[track_caller]
fn ok(session: &mut Session, request: Json) -> Json {
    let reply = ask(session, request);
    assert_eq!(reply["problems"], json!([]), "{reply:#}");
    reply
}

#[track_caller]
fn line(session: &mut Session, text: &str) -> Json {
    ok(session, json!({ "request": "line", "text": text }))
}

fn put(session: &mut Session, path: &str, text: &str) {
    ok(
        session,
        json!({ "request": "put_file", "path": path, "text": text }),
    );
}

fn game() -> Session {
    let mut session = Session::new(1);
    put(&mut session, "game/game.rules", GAME);
    ok(
        &mut session,
        json!({ "request": "open", "packs": ["game"] }),
    );
    session
}

#[test]
fn a_reply_has_data_and_markup_but_no_escapes() {
    let reply = ok(
        &mut game(),
        json!({ "request": "roll", "program": "wound(Fighter() + Tough).damage", "dice": [3, 4] }),
    );
    assert_eq!(reply["value"], 6);
    let pieces = reply["markup"].as_array().unwrap();
    assert!(
        pieces.contains(&json!({ "tone": "rule", "text": "Tough" })),
        "{reply:#}"
    );
    let joined: String = pieces
        .iter()
        .map(|piece| piece["text"].as_str().unwrap())
        .collect();
    assert_eq!(reply["text"], joined);
    assert!(!joined.contains('\u{1b}'));
}

#[test]
fn a_run_that_lacks_a_face_asks_for_it_and_changes_nothing() {
    let mut session = game();
    line(&mut session, "let orc = Fighter()");
    line(&mut session, ":dice ask");
    let run = |faces: &[i64]| json!({ "request": "run", "program": "orc.wounds += 1; wound(orc)", "faces": faces });
    for faces in [&[][..], &[5]] {
        let needs = ask(&mut session, run(faces))["needs"].take();
        assert_eq!(needs["die"], "d6");
        assert!((1..=6).contains(&needs["rolled"].as_i64().unwrap()));
        assert_eq!(line(&mut session, "orc.wounds")["value"], 0);
    }
    assert_eq!(ok(&mut session, run(&[5, 2]))["needs"], Json::Null);
    assert_eq!(line(&mut session, "orc.wounds")["value"], 8);
}

/// Stops at the third report, and gives the reports with the reply.
fn stopped(session: &mut Session, request: Json) -> (Vec<Json>, Json) {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let heard = reports.clone();
    let reply = session.answer_with_progress(&request.to_string(), move |progress| {
        let mut heard = heard.lock().unwrap();
        heard.push(serde_json::from_str(progress).unwrap());
        if heard.len() < 3 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    let reports = reports.lock().unwrap().clone();
    (reports, serde_json::from_str(&reply).unwrap())
}

#[test]
fn long_work_reports_progress_and_can_be_stopped() {
    let mut session = game();
    line(&mut session, "let n = 0");
    let counting = "for i in 1..900000 { n += i mod 7 }";
    let walk = "let a = 0; let b = 0; for i in 1..60 { a += roll(d20) * i; b = (b * 7 + a) mod 9973 }; a * b";
    for request in [
        json!({ "request": "line", "text": counting }),
        json!({ "request": "line", "text": "rhai { loop { n += 1; } }" }),
        json!({ "request": "odds", "programs": [walk] }),
    ] {
        let (reports, reply) = stopped(&mut session, request);
        assert_eq!(reports.len(), 3);
        assert_eq!(reply["problems"][0]["code"], "interrupted", "{reply:#}");
        assert_eq!(line(&mut session, "n")["value"], 0);
    }
}

#[test]
fn a_stopped_simulation_gives_what_it_has() {
    let request = json!({ "request": "odds", "programs": ["d6"], "sim": { "runs": 1_000_000 } });
    let (reports, reply) = stopped(&mut game(), request);
    assert_eq!(
        reports[0],
        json!({ "kind": "sampling", "done": 0, "total": 1_000_000 })
    );
    assert_eq!(reply["interrupted"], true);
    assert_eq!(reply["runs"], reports[2]["done"]);
}

#[test]
fn an_outcome_is_counted_by_steps_unless_it_is_wanted_whole() {
    let mut request = json!({ "request": "odds", "programs": ["wound(Fighter())"], "exact": true });
    let by_steps = ok(&mut game(), request.clone())["results"][0].take();
    assert_eq!(
        (&by_steps["step"], &by_steps["mean"]),
        (&json!("damage"), &json!(7.0))
    );
    request["whole_outcomes"] = json!(true);
    let whole = ok(&mut game(), request)["results"][0]["outcomes"][0].take();
    assert_eq!(whole["value"], json!({ "damage": 2, "allowed": true }));
    assert_eq!(whole["exact"], "1/36");
}

#[test]
fn an_edited_file_is_used_by_the_next_request() {
    let mut session = game();
    put(
        &mut session,
        "game/game.rules",
        &GAME.replace("-= 1", "-= 2"),
    );
    let roll =
        json!({ "request": "roll", "program": "wound(Fighter() + Tough).damage", "dice": [3, 4] });
    let reply = ok(&mut session, roll);
    assert_eq!(reply["value"], 5);
    assert!(
        reply["text"]
            .as_str()
            .unwrap()
            .contains("changed quality Tough")
    );
}

#[test]
fn a_session_saved_in_memory_opens_in_another() {
    let mut first = game();
    line(&mut first, "let orc = Fighter(wounds: 3)");
    line(&mut first, ":save saves/night.json");
    let saved = ok(
        &mut first,
        json!({ "request": "get_file", "path": "saves/night.json" }),
    );
    assert!(saved["text"].as_str().unwrap().contains("\"../game\""));

    let mut second = Session::new(2);
    put(&mut second, "game/game.rules", GAME);
    put(
        &mut second,
        "saves/night.json",
        saved["text"].as_str().unwrap(),
    );
    ok(
        &mut second,
        json!({ "request": "load", "file": "saves/night.json" }),
    );
    assert_eq!(line(&mut second, "orc.wounds")["value"], 3);
}

#[test]
fn every_command_works_without_a_disk() {
    let mut session = game();
    ok(
        &mut session,
        json!({ "request": "check", "packs": ["game"] }),
    );
    for (accept, status) in [(true, "written"), (false, "unchanged")] {
        let tested = ok(
            &mut session,
            json!({ "request": "test", "packs": ["game"], "accept": accept }),
        );
        assert_eq!(
            (&tested["passed"], &tested["snapshots"][0]["status"]),
            (&json!(1), &json!(status))
        );
    }
    let shown = ok(&mut session, json!({ "request": "show", "name": "tough" }));
    assert_eq!(shown["things"][0]["name"], "Tough");
    let sheet = ok(&mut session, json!({ "request": "sheet" }));
    assert!(sheet["html"].as_str().unwrap().contains("Tough"));

    put(&mut session, "foes.csv", "Name,Wounds\nOgre,4\n");
    let import = json!({ "request": "import", "file": "foes.csv", "as": "Fighter", "output": "game/foes.yaml" });
    assert_eq!(ok(&mut session, import)["names"], json!(["Ogre"]));
    assert_eq!(line(&mut session, "Ogre.wounds")["value"], 4);

    let made = ok(
        &mut session,
        json!({ "request": "new", "folder": "mine", "from": ["game"] }),
    );
    line(&mut session, ":use mine");
    line(&mut session, made["program"].as_str().unwrap());
    ok(
        &mut session,
        json!({ "request": "remove_file", "path": "game/foes.yaml" }),
    );
    let gone = ask(&mut session, json!({ "request": "line", "text": "Ogre" }));
    assert_eq!(gone["problems"][0]["code"], "unknown-name");
    assert_eq!(line(&mut session, "quit")["quit"], true);
}

#[test]
fn a_request_that_is_not_understood_gets_a_problem() {
    for request in [
        "",
        "[]",
        r#"{"request": "rol"}"#,
        r#"{"request": "roll", "program": "d6", "sead": 1}"#,
        r#"{"request": "odds"}"#,
    ] {
        let reply: Json = serde_json::from_str(&Session::new(1).answer(request)).unwrap();
        assert_eq!(reply["problems"][0]["code"], "wrong-call", "{request}");
    }
}

#[test]
fn only_why_tells_of_the_rules_that_did_not_fire() {
    let mut session = game();
    line(
        &mut session,
        "rule Never { on wound.damage when damage > 12 { damage = 0 } }",
    );
    line(&mut session, "wound(Fighter() + Tough)");
    let mut names = |request: Json| {
        let text = ok(&mut session, request)["text"].to_string();
        ["Tough", "Never"].map(|rule| text.contains(rule))
    };
    assert_eq!(names(json!({ "request": "why" })), [true, true]);
    let plain =
        json!({ "request": "line", "text": "wound(Fighter() + Tough)", "plain_words": true });
    assert_eq!(names(plain), [true, false]);
}

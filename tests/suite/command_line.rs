//! Flags, exit codes and JSON, as scripts rely on them.

use std::process::Stdio;

use serde_json::json;

use crate::live::Live;
use crate::support::{self, Folder, houserule, primer_folder};

#[test]
fn roll_gives_its_value_dice_and_problems_as_json() {
    let report = houserule(&["roll", "4d6kh3 + 1", "--dice", "1,3,5,6", "--json"]).json();
    assert_eq!(report["value"], 15);
    assert_eq!(report["dice"], json!([1, 3, 5, 6]));
    assert_eq!(report["seed"], json!(null));
    assert_eq!(report["problems"], json!([]));
}

#[test]
fn the_printed_seed_replays_the_run() {
    let first = houserule(&["roll", "20d100"]).ok();
    let seed = first.lines().last().unwrap().strip_prefix("seed ").unwrap();
    assert!(seed.len() <= 9);
    assert_eq!(houserule(&["roll", "20d100", "--seed", seed]).ok(), first);
    assert_ne!(houserule(&["roll", "20d100"]).ok(), first);
}

#[test]
fn options_stand_on_either_side_of_the_command() {
    let folder = Folder::with(&[
        ("a.rules", "setting bonus = 1\nsetting more = 0"),
        ("b.rules", "define total() = bonus + more"),
    ]);
    let args = "-p a.rules --set bonus=10 --dice 4 --json roll -pb.rules d6+total() --set more=-2";
    assert_eq!(
        folder.run(&args.split(' ').collect::<Vec<_>>()).json()["value"],
        12
    );
}

#[test]
fn programs_and_faces_may_begin_with_a_minus() {
    assert_eq!(houserule(&["roll", "-7 / 2", "--json"]).json()["value"], -4);
    assert_eq!(
        houserule(&["roll", "--json", "-d6", "--dice", "2"]).json()["value"],
        -2
    );
    assert_eq!(
        houserule(&["roll", "2dF", "--dice", "-1,-1", "--json"]).json()["value"],
        -2
    );
    assert_eq!(
        houserule(&["roll", "--json", "--", "-1"]).json()["value"],
        -1
    );
}

#[test]
fn a_wrong_call_exits_with_2_and_still_gives_json() {
    let calls: [&[&str]; 8] = [
        &["roll"],
        &["roll", " "],
        &["rol", "d6"],
        &["roll", "d6", "--sed", "1"],
        &["roll", "d6", "--seed", "1", "--dice", "1"],
        &["roll", "d6", "--dice", "six"],
        &["roll", "d6", "--set", "x"],
        &["check"],
    ];
    for call in calls {
        let ended = houserule(call);
        assert_eq!((ended.code, &*ended.stdout), (2, ""), "{call:?}");
        let ended = houserule(&[call, &["--json"]].concat());
        assert_eq!(ended.code, 2);
        assert_eq!(ended.json()["problems"][0]["code"], "wrong-call");
    }
}

#[test]
fn a_missing_command_or_missing_quotes_get_a_tip() {
    assert!(
        houserule(&["2d6"])
            .stderr
            .contains("houserule roll PROGRAM")
    );
    assert!(
        houserule(&["roll", "2d6", "+", "1"])
            .stderr
            .contains("in quotes")
    );
}

#[test]
fn a_problem_exits_with_1_and_goes_to_standard_error() {
    let ended = houserule(&["roll", "1 +\n  nope"]);
    assert_eq!((ended.code, &*ended.stdout), (1, ""));
    assert!(ended.stderr.contains("nope"));
    let ended = houserule(&["roll", "1 +\n  nope", "--json"]);
    let problem = &ended.json()["problems"][0];
    assert_eq!((ended.code, &*ended.stderr), (1, ""));
    assert_eq!(
        (&problem["line"], &problem["column"]),
        (&json!(2), &json!(3))
    );
}

#[test]
fn declarations_in_a_program_lie_over_the_packs() {
    let program =
        "quality Tearing { on wound.damage { damage += 100 } }; wound(Chainsword, Cultist).damage";
    let ended = primer_folder().run(&["roll", "-p", "primer", program, "--dice", "50,3", "--json"]);
    assert_eq!(ended.json()["value"], 105);
}

#[test]
fn text_from_rules_cannot_steer_the_terminal() {
    let folder = Folder::with(&[
        ("a.yaml", "Thing:\n  Odd: { note: \"a\\e[2Jb\" }"),
        ("a.rules", "record Thing { note: text }"),
    ]);
    let printed = folder.run(&["roll", "-p", ".", "say Odd.note; Odd"]).ok();
    assert!(
        printed.contains("a\u{fffd}[2Jb") && !printed.contains('\x1b'),
        "{printed}"
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    for args in [
        &["roll", "[roll d6 for n in 1..5000]"][..],
        &["completions", "bash"],
        &["--help"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = support::command(support::root());
        let output = command
            .args(args)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = houserule(&["completions", shell]).ok();
        assert!(
            script.contains("accept") && script.contains("sheet"),
            "{shell}"
        );
    }
}

#[test]
fn check_takes_several_packs_and_their_examples() {
    let folder = Folder::with(&[
        ("good.rules", "setting x = 1"),
        ("bad.rules", "example \"e\" { expect nope }"),
    ]);
    let ended = folder.run(&["check", "good.rules", "bad.rules"]);
    assert_eq!(
        (ended.code, &*ended.stdout),
        (1, "good.rules: no problems\nbad.rules: 1 error\n")
    );
}

#[test]
fn watch_runs_again_when_a_file_is_saved_or_appears() {
    let folder = Folder::with(&[(
        "mine/a.rules",
        "use \"../base\"\nexample \"e\" { expect x == 1 }",
    )]);
    let mut check = Live::piped(&folder, &["check", "mine", "--watch"]);
    let mut test = Live::piped(&folder, &["test", "mine", "--watch"]);
    check.expect("mine: 1 error");
    test.expect("Watching");
    folder.write("base/b.rules", "setting x = 1");
    check.expect("mine: no problems");
    test.expect("1 example passed");
    folder.write("base/b.rules", "setting x = 22");
    test.expect("1 failed");
}

#[test]
fn a_file_is_not_made_under_the_name_of_another_format() {
    let folder = Folder::with(&[
        ("a.rules", "setting n = 1"),
        ("t.csv", "d2,Find\n1,a\n2,b\n"),
    ]);
    for (call, name, right) in [
        (&["odds", "d6", "--svg"][..], "out.png", "`out.svg`"),
        (&["sheet", "-p", "a.rules", "-o"], "out.pdf", "`out.html`"),
        (&["import", "t.csv", "-o"], "out.yaml", "`out.rules`"),
    ] {
        let ended = folder.run(&[call, &[name]].concat());
        assert!(ended.stderr.contains(right), "{ended:?}");
        assert_eq!((ended.code, folder.path(name).exists()), (2, false));
    }
}

#[test]
fn a_clash_found_by_loading_and_by_running_is_told_once() {
    let rules =
        "procedure p() { step a = 1 }\nrule A { on p.a { a += 1 } }\nrule B { on p.a { a *= 2 } }";
    let folder = Folder::with(&[("a.rules", rules)]);
    let answer = folder
        .run(&["roll", "-p", "a.rules", "p().a", "--json"])
        .json();
    assert_eq!(answer["problems"].as_array().unwrap().len(), 1);
}

#[test]
fn odds_takes_vs_and_refuses_a_sweep_with_a_dash() {
    let folder = Folder::new();
    assert_eq!(
        folder.run(&["odds", "d4", "vs", "d6"]).ok(),
        folder.run(&["odds", "d4", "d6"]).ok()
    );
    let ended = folder.run(&["odds", "d4 + a", "--for", "a=2-5"]);
    assert!(
        ended.code == 1 && ended.stderr.contains("`2..5`"),
        "{ended:?}"
    );
}

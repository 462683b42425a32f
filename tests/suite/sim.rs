//! What `sim` shows, and that threads change nothing.

use serde_json::{Value as Json, json};

use crate::odds::{assert_has_lines, lines};
use crate::support::{codes, engine, houserule};

const GUARDED: &str = r#"
procedure guarded() {
  step natural = roll d4
  if natural == 1 { forbid "too low" }
  step doubled = natural * 2
}
"#;

fn sim(program: &str, args: &[&str]) -> Json {
    houserule(&[&["sim", program, "--json", "--seed", "1"], args].concat()).json()
}

fn number(value: &Json) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn counts_add_up_and_lie_near_the_exact_odds() {
    let found = sim("2d4", &["-n", "10k"]);
    assert_eq!(
        (&found["runs"], &found["seed"], &found["problems"]),
        (&json!(10_000), &json!(1), &json!([]))
    );
    let outcomes = found["results"][0]["outcomes"].as_array().unwrap();
    assert_eq!(
        outcomes
            .iter()
            .map(|outcome| number(&outcome["count"]))
            .sum::<f64>(),
        10_000.0
    );
    for (outcome, ways) in outcomes.iter().zip([1.0, 2.0, 3.0, 4.0, 3.0, 2.0, 1.0]) {
        assert_eq!(number(&outcome["p"]), number(&outcome["count"]) / 10_000.0);
        let width = number(&outcome["interval"][1]) - number(&outcome["interval"][0]);
        assert!((number(&outcome["p"]) - ways / 16.0).abs() < width && width < 0.02);
    }
    // The spread of 2d4 is the root of 2.5, so the interval is 2 × 1.96 × 1.58 / 100 wide.
    let interval = &found["results"][0]["mean_interval"];
    assert!((number(&interval[1]) - number(&interval[0]) - 0.062).abs() < 0.002);
}

#[test]
fn any_number_of_threads_gives_the_same_counts_and_the_same_error() {
    let failing = "let x = roll d1000000; [1][if x <= 100 then x + 1 else 1]";
    for (program, problems) in [("3d6!", 0), (failing, 1)] {
        let on = |threads| sim(program, &["-n", "50,001", "--threads", threads]);
        let alone = on("1");
        assert_eq!(alone["problems"].as_array().unwrap().len(), problems);
        assert_eq!([on("2"), on("7")], [alone.clone(), alone]);
    }
}

#[test]
fn the_printed_seed_repeats_it_in_the_library_too() {
    let text = houserule(&["sim", "d20", "-n", "5000"]).ok();
    let seed = text
        .split_once("seed ")
        .unwrap()
        .1
        .split_once('.')
        .unwrap()
        .0;
    assert_eq!(
        engine("")
            .sim("d20", 5000, seed.parse().unwrap())
            .unwrap()
            .to_string(),
        text
    );
}

#[test]
fn what_never_happened_still_has_an_interval() {
    // Wilson's bound for none in 100 is 3.84 / 103.84.
    let text = houserule(&["sim", "d6 > 6", "-n", "100"]).ok();
    assert_has_lines(&text, &["true 0% 0% to 3.70%", "false 100% 96.30% to 100%"]);
}

#[test]
fn only_runs_in_which_given_held_are_counted() {
    let result = &sim("let x = roll d4; x given x == 3", &["-n", "4000"])["results"][0];
    assert_eq!(
        (&result["outcomes"][0]["p"], &result["outcomes"][0]["count"]),
        (&json!(1.0), &result["counted"])
    );
    assert!((900.0..1100.0).contains(&number(&result["counted"])));
    let never = engine("")
        .sim("let x = roll d4; x given x == 5", 100, 1)
        .unwrap_err();
    assert_eq!(codes(&never), ["impossible-given"]);
}

#[test]
fn forbidden_runs_are_counted_and_say_why() {
    let found = engine(GUARDED).sim("guarded().doubled", 400, 1).unwrap();
    let (value, share) = found.outcomes().next().unwrap();
    let expected = format!(
        "forbidden in {} of 400 runs: too low",
        (share * 400.0).round()
    );
    assert_eq!(
        (&*value, found.problems().iter().next().unwrap().message()),
        ("0", &*expected)
    );
}

#[test]
fn the_steps_of_an_outcome_are_of_the_same_runs_as_its_json() {
    let program = format!("{GUARDED}guarded()");
    let text = houserule(&[
        "sim",
        &program,
        "-n",
        "10000",
        "--seed",
        "1",
        "--threads",
        "1",
    ])
    .ok();
    let whole = engine(GUARDED)
        .sim("guarded()", 10_000, 1)
        .unwrap()
        .to_string();
    assert_eq!(lines(&text)[1..], lines(&whole)[1..]);
}

#[test]
fn counts_that_are_not_counts_are_wrong_calls() {
    for args in [
        ["-n", "0"],
        ["-n", "1.5"],
        ["-n", "-3"],
        ["-n", "many"],
        ["--threads", "0"],
    ] {
        assert_eq!(
            houserule(&["sim", "d6", args[0], args[1]]).code,
            2,
            "{args:?}"
        );
    }
}

/// Linux tells when the handler is in place, so the test need not guess by the clock.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_it_has() {
    use std::process::{Command, Stdio};

    const SIGINT_BIT: u64 = 1 << 1;
    let mut command = crate::support::command(crate::support::root());
    let child = command
        .args(["sim", "d6", "-n", "1e15", "--json"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let catches = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        assert!(!status.contains("State:\tZ"), "it ended by itself");
        let mask = status
            .lines()
            .find_map(|line| line.strip_prefix("SigCgt:"))
            .unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() & SIGINT_BIT != 0
    };
    while !catches() {
        std::thread::yield_now();
    }
    std::thread::sleep(std::time::Duration::from_millis(100));
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let found: Json = serde_json::from_slice(&output.stdout).unwrap();
    let outcomes = found["results"][0]["outcomes"].as_array().unwrap();
    let counted: f64 = outcomes
        .iter()
        .map(|outcome| number(&outcome["count"]))
        .sum();
    assert_eq!(
        (&found["interrupted"], number(&found["runs"])),
        (&json!(true), counted)
    );
    assert!(output.status.success());
}

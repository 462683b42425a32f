//! Rhai blocks: what they see, what they may set, and what stops them.

use serde_json::json;

use crate::support::{check, codes, load_files, roll, roll_on, run_problems, value};

const RULES: &str = r#"
choice Spot { Top, "Far Side" }
kind tag
tag Keen { }
tag "Long Burst"(x) { }
record Unit {
  size = 1
  spot: Spot = Top
  dice: dice = 1d6
  cover: {Spot: number} = 0
  tags: [tag] = []
}
record Crate { size = 1 }
"#;

#[track_caller]
fn after(program: &str) -> serde_json::Value {
    value(RULES, program, &[])
}

/// The code and message of the only problem.
#[track_caller]
fn failure(program: &str) -> String {
    let problems = run_problems(RULES, program, &[]);
    let all: Vec<_> = problems.iter().collect();
    assert_eq!(all.len(), 1, "{program}: {problems}");
    format!(
        "{}: {} {}",
        all[0].code(),
        all[0].message(),
        all[0].help().unwrap_or("")
    )
}

#[track_caller]
fn assert_fails(cases: &[(&str, &str)]) {
    for (program, expected) in cases {
        let found = failure(program);
        assert!(found.contains(expected), "{program}: {found}");
    }
}

#[test]
fn a_block_reads_and_sets_the_names_around_it() {
    assert_eq!(after("let a = 7; let b = 0; rhai { b = -a / 2; }; b"), -3);
    assert_eq!(
        after("let xs = [4, 5]; rhai { xs.push(xs[0]); }; xs"),
        json!([4, 5, 4])
    );
    assert_eq!(after("let a = 1; rhai { let a = 5; a += 1; }; a"), 1);
    assert_eq!(
        after("let n = 0; rhai { [1, 2].for_each(|| n += this); }; n"),
        3
    );
}

#[test]
fn pasted_text_is_tidied_outside_strings_and_errors_keep_their_places() {
    let code = "fn f(n) { // it’s\r if n\u{a0}≥ 2 { “it’s” + \"×–”\" + (n × 3 − 1) } }";
    let engine = load_files(&[("a.rhai", code), ("b.rules", "kind tag")]).unwrap();
    let rolled = roll_on(&engine, r#"let t = ""; rhai { t = f(2); }; t"#, &[]);
    assert_eq!(rolled["value"], "it’s×–”5");
    let problems = run_problems("", "rhai { 1 ≥ 2 × nope; }", &[]);
    assert_eq!(problems.iter().next().unwrap().column(), Some(16));
}

#[test]
fn choices_and_dice_are_text() {
    assert_eq!(
        after(r#"let s = FarSide; let t = ""; rhai { t = s; s = "top"; }; "{t}, {s}""#),
        "Far Side, Top"
    );
    assert_eq!(after(r#"let x = 2d6; rhai { x += "+1"; }; "{x}""#), "2d6+1");
    assert_eq!(after(r#"let x = 2d6; rhai { x = 4; }; "{x}""#), "4");
    assert_eq!(after("let s = Top; rhai { s = (); }; s"), json!(null));
}

#[test]
fn records_and_maps_are_objects() {
    let program = r#"let u = Unit(size: 2); rhai { u.cover["Far Side"] = u.size + 1; u.spot = "Far Side"; }; [u.size, u.cover[u.spot], u.cover[Top]]"#;
    assert_eq!(after(program), json!([2, 3, 0]));
    let program = "let us = [Unit(size: 3), Unit(size: 1)]; rhai { us.sort(|a, b| a.size - b.size); us[0].size += 5; }; [u.size for u in us]";
    assert_eq!(after(program), json!([6, 3]));
}

#[test]
fn a_roll_has_its_dice_and_counts_as_its_total() {
    let read = "let r = roll 3d6; let xs = [0]
        rhai { xs = [r.total, r.highest, r.lowest, r.faces[1], r.successes(4), r * 2, max(r, 20), if r > 10 { 1 } else { 0 }]; }
        xs";
    assert_eq!(
        value(RULES, read, &[6, 1, 4]),
        json!([11, 6, 1, 4, 2, 22, 20, 1])
    );
    let added = "let r = roll 2d6; rhai { r += 2; }; [r.total, r.highest]";
    assert_eq!(value(RULES, added, &[3, 5]), json!([10, 5]));
    let replaced = "let r = roll 2d6; rhai { r = 9; }; [r.total, r.highest]";
    assert_eq!(value(RULES, replaced, &[3, 5]), json!([9, 0]));
}

#[test]
fn held_rules_are_names_and_keep_their_durations() {
    let asked = r#"let u = Unit(tags: [LongBurst(3)]); let t = ""
        rhai { t = `${u.tags[0]} ${has(u, "long burst")} ${has(u, "Keen")} ${rating(u, "Long Burst")}`; }
        t"#;
    assert_eq!(after(asked), "Long Burst (3) true false 3");
    let changed = r#"let u = Unit(); u gains Keen for 1 round
        rhai { u.tags.push("Long Burst (2)"); }
        pass_round(u); u.tags"#;
    assert_eq!(after(changed), json!(["Long Burst (2)"]));
}

#[test]
fn a_block_rolls_from_the_runs_dice_and_says() {
    let rolled = roll(
        RULES,
        r#"let xs = [0]; rhai { xs = faces("2d10"); xs.push(roll("d6+1")); say(`got ${xs[0]}`); }; xs + [roll d4]"#,
        &[9, 2, 3, 4],
    );
    assert_eq!(rolled["value"], json!([2, 9, 4, 4]));
    assert_eq!(rolled["said"], json!(["got 2"]));
}

#[test]
fn one_record_passed_twice_is_one_object() {
    let rules = format!(
        "{RULES}\nprocedure both(a: Unit, b: Unit) {{\n rhai {{ a.size += 1; b.size *= 10; b.spot = \"Far Side\"; }}\n}}"
    );
    assert_eq!(
        value(
            &rules,
            r#"let u = Unit(); both(u, u); "{u.size} {u.spot}""#,
            &[]
        ),
        "20 Far Side"
    );
}

#[test]
fn functions_of_files_can_be_called_and_fail_in_their_file() {
    let files = [
        (
            "a.rhai",
            "fn twice(x) { 2 * helper(x) }\nfn fails(xs) {\n  xs.map(|x| 1 / x)\n}",
        ),
        ("b.rhai", "fn helper(x) { x + roll(\"d6\") }"),
        ("c.rules", "kind tag"),
    ];
    let engine = load_files(&files).unwrap();
    assert_eq!(
        roll_on(&engine, "let n = 1; rhai { n = twice(n); }; n", &[4])["value"],
        10
    );
    let problems = engine
        .roll("rhai { fails([0]); }", houserule::Draw::Seed(1))
        .unwrap_err();
    let problem = problems.iter().next().unwrap();
    assert!(problem.file().unwrap().ends_with("a.rhai"), "{problem}");
    assert_eq!(problem.line(), Some(3));
}

#[test]
fn a_wrong_value_written_back_is_an_error() {
    assert_fails(&[
        (r#"let n = 1; rhai { n = "many"; }; n"#, "type-mismatch"),
        ("let f = true; rhai { f = 1; }; f", "type-mismatch"),
        (
            r#"let s = Top; rhai { s = "Tpo"; }; s"#,
            "Did you mean `Top`?",
        ),
        (r#"let x = d6; rhai { x = "lots"; }; roll x"#, "bad-dice"),
        (
            "let u = Unit(); let c = Crate(); rhai { u = c; }; u",
            "type-mismatch",
        ),
        (
            "let u = Unit(); rhai { let v = u; v.sise = 2; u = v; }; u",
            "Did you mean `size`?",
        ),
        (
            r#"let u = Unit(); rhai { u.tags.push("Long Burst"); }; u"#,
            "with its rating",
        ),
        (
            "let r = 5; let s = roll 0d6; rhai { s.faces.push(r); }; s",
            "can't be changed",
        ),
    ]);
}

#[test]
fn what_rhai_would_get_wrong_in_silence_is_refused_at_load() {
    assert_fails(&[
        ("let x = d10; rhai { x += 2; }", "1d102"),
        (
            r#"let s = Top; rhai { if s == "FarSide" { } }"#,
            "Did you mean `Far Side`?",
        ),
        (r#"let s = Top; rhai { if s < "Top" { } }"#, "alphabet"),
        (
            r#"let u = Unit(); rhai { if "Long Burst" in u.tags { } }"#,
            "has(holder",
        ),
        (
            r#"let u = Unit(); rhai { if has(u, "Kean") { } }"#,
            "Did you mean `Keen`?",
        ),
        (
            "let u = Unit(); rhai { if false { u.sise = 1; } }",
            "Did you mean `size`?",
        ),
        (
            "let us = [Unit()]; rhai { for u in us { say(u.sise); } }",
            "Did you mean `size`?",
        ),
        (
            "let us = [Unit()]; rhai { for u in us { u.size += 1; } }",
            "rhai-no-effect",
        ),
        (
            "let total = 1; rhai { if false { totl = 2; } }",
            "Did you mean `total`?",
        ),
        (
            r#"rhai { if false { rol("d6"); } }"#,
            "Did you mean `roll`?",
        ),
    ]);
}

#[test]
fn a_block_may_set_only_what_a_statement_may() {
    let rules = "procedure p() {\n step first = [2, 1]\n step second = 1\n}\n";
    let assigned = format!("{rules}rule R {{ on p.second {{ rhai {{ first = []; }} }} }}");
    assert_eq!(codes(&check(&assigned)), ["rhai-read-only"]);
    let sorted = format!("{rules}rule R {{ on p.second {{ rhai {{ first.sort(); }} }} }}");
    assert_eq!(
        codes(&run_problems(&sorted, "p()", &[])),
        ["rhai-read-only"]
    );
}

#[test]
fn nothing_outside_the_run_can_be_reached() {
    for code in [
        r#"eval("1")"#,
        r#"import "x" as x"#,
        "try { } catch { }",
        r#"Fn("f").curry(1)"#,
    ] {
        assert!(
            failure(&format!("rhai {{ {code}; }}")).starts_with("rhai-syntax"),
            "{code}"
        );
    }
    for code in ["timestamp()", "sleep(5)", "rand()"] {
        assert!(
            failure(&format!("rhai {{ {code}; }}")).starts_with("unknown-name"),
            "{code}"
        );
    }
}

#[test]
fn callbacks_swallow_no_error() {
    assert_fails(&[
        (r#"rhai { [2, 1].sort(|a, b| roll("d6")); }"#, "given-dice"),
        (r#"rhai { [2, 1].map(|a| roll("d6")); }"#, "given-dice"),
        ("rhai { [2, 1].sort(|a, b| a / 0); }", "zero"),
        ("rhai { [2, 1].dedup(|a, b| a / 0 == b); }", "zero"),
    ]);
}

#[test]
fn growth_without_end_is_refused() {
    assert_fails(&[
        (r#"rhai { let t = ""; t.pad(100, ""); }"#, "empty text"),
        ("rhai { let a = []; loop { a = [a]; } }", "nested deeper"),
        (
            "rhai { fn g() { loop { this = [this]; } } let a = []; a.g(); }",
            "nested deeper",
        ),
        (
            "rhai { [0].for_each(|| while true { this = #{ a: this }; }); }",
            "nested deeper",
        ),
        ("rhai { let a = [1]; loop { a += a; } }", "limit"),
        (r#"rhai { let t = "x"; loop { t += t; } }"#, "limit"),
        (
            r#"rhai { let t = ""; t.pad(100000, "x"); let u = t; t.replace("x", u); }"#,
            "1 MiB",
        ),
        (
            "rhai { let a = []; a.pad(10000, 0); let b = a; a.map(|x| b); }",
            "1,000,000 items",
        ),
        (
            "rhai { let f = || 1; loop { let g = f; f = || g; } }",
            "nested deeper",
        ),
        ("rhai { fn f(n) { f(n + 1) } f(0); }", "depth limit of 64"),
    ]);
}

#[test]
fn taking_an_item_of_a_long_list_is_cheap_but_copying_the_list_is_not() {
    let looped = |body| {
        format!(
            "let n = 0; rhai {{ let a = []; a.pad(200000, 1); for i in 0..1000 {{ n += a[i]; {body} }} }}; n"
        )
    };
    assert_eq!(after(&looped("")), 1000);
    assert!(failure(&looped("let b = a;")).contains("how much it may handle"));
}

#[test]
fn operations_in_callbacks_count_towards_the_limit() {
    let program = "rhai { [3, 2, 1].sort(|a, b| { loop { } }); }";
    assert!(failure(program).contains("10,000,000 operations"));
}

#[test]
fn a_loop_on_this_keeps_its_meaning_and_its_columns() {
    let doubling = "fn g() { let v = 2; while this < 100 { this *= v; } for i in 0..3 {} }";
    assert_eq!(
        after(&format!("let n = 3; rhai {{ {doubling} n.g(); }}; n")),
        192
    );

    let program = "rhai { fn g() { loop { this ×= 2; break; } } let n = 1; n.g(); throw n; }";
    let problems = run_problems(RULES, program, &[]);
    let column = program.split("throw").next().unwrap().chars().count() + 1;
    assert_eq!(problems.iter().next().unwrap().column(), Some(column));
}

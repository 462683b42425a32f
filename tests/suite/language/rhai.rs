//! Blocks of Rhai.

use super::*;

/// What a block leaves in `n`.
fn block(code: &str) -> String {
    format!("let n = 0; rhai {{ {code} }}; n")
}

#[test]
fn a_block_stands_wherever_a_statement_can() {
    rules(
        "table t { 1 => 0 { rhai { say(\"row\") } } }
         procedure p() { for n in 1..1 { if true { rhai { say(\"body\") } } }; step a = t[1] }
         rule R { after p { rhai { say(\"handler\") } } }",
    )
    .says(
        "p(); rhai { say(\"program\") }",
        &[],
        &["body", "row", "handler", "program"],
    );
}

#[test]
fn braces_in_rhais_texts_and_comments_do_not_end_the_block() {
    for code in [
        r#"n = "}\"}".len();"#,
        "let c = '}'; let q = '\"'; let e = '\\''; n = 3;",
        "// }\n n = 3; /* } /* } */ } */",
        "n = `}${ if true { \"}\" } else { \"\" } }}`.len();",
        r##"n = #"}"}"#.len();"##,
        "let m = #{ a: 3 }; n = m.a;",
    ] {
        plain().gives(&block(code), 3);
    }
}

#[test]
fn it_sees_choices_as_printed_names_and_records_and_rolls_as_objects() {
    basics("choice Limb { \"Right Arm\", Tail }")
        .gives(
            &format!(
                "let at = RightArm; {}",
                block("if at == \"Right Arm\" { n = 1 }")
            ),
            1,
        )
        .gives(
            "let at = Tail; rhai { at = \"Right Arm\" }; at",
            "Right Arm",
        )
        .gives(
            &format!("let w = Weapon(pen: 4); {}", block("n = w.pen")),
            4,
        )
        .rolls(
            &format!(
                "let r = roll 2d6; {}",
                block("n = r.total * 10 + r.faces[0]")
            ),
            &[5, 2],
            72,
        );
}

#[test]
fn it_may_set_what_a_statement_there_may_set() {
    let p = "procedure p(f: Fighter) { step a = 1; step b = 1 }\n";
    basics(&format!(
        "{p}rule R {{ on p.b {{ rhai {{ b += a; f.wounds = 4; }} }} }}"
    ))
    .gives("let f = Fighter(); [p(f).b, f.wounds]", [2, 4]);
    let earlier = support::load(&with_basics(&format!(
        "{p}rule R {{ on p.b {{ rhai {{ a = 5; }} }} }}"
    )));
    let ran = earlier.and_then(|engine| engine.roll("p(Fighter())", Draw::Seed(1)));
    assert_cause(&ran.unwrap_err(), true, "rhai-read-only");
}

#[test]
fn a_value_of_the_wrong_type_is_an_error() {
    basics("")
        .fails(&block("n = \"x\""), "type-mismatch")
        .fails(
            "let at = Head; rhai { at = \"Tail\" }; at",
            "unknown-name: Tail",
        );
}

#[test]
fn it_can_roll_say_and_look_for_rules() {
    basics("quality Tearing { }")
        .rolls(&block("n = roll(\"2d10\")"), &[3, 9], 12)
        .rolls(
            &block("let f = faces(\"2d10\"); n = f[0] * 10 + f[1]"),
            &[3, 9],
            39,
        )
        .says("rhai { say(\"hello\") }", &[], &["hello"])
        .gives(
            &format!(
                "let w = Weapon() + Tearing; {}",
                block("if has(w, \"Tearing\") { n = 1 }")
            ),
            1,
        )
        .gives(
            &format!(
                "let w = Weapon(); {}",
                block("if has(w, \"Tearing\") { n = 1 }")
            ),
            0,
        );
}

#[test]
fn it_can_call_every_function_in_the_packs_rhai_files() {
    files(&[
        (
            "a.rules",
            "procedure p() { let n = 0; rhai { n = twice(thrice(1)) }; step a = n }",
        ),
        ("one.rhai", "fn twice(n) { n * 2 }"),
        ("sub/two.rhai", "fn thrice(n) { twice(n) + n }"),
    ])
    .gives("p().a", 6);
}

#[test]
fn it_has_no_files_clock_or_other_randomness() {
    plain()
        .fails(
            &block("import \"other\" as other; n = 1"),
            "rhai-syntax: import",
        )
        .fails(&block("n = eval(\"1\")"), "rhai-syntax: eval")
        .fails(
            &block("let t = timestamp(); n = 1"),
            "unknown-name: timestamp",
        )
        .fails(&block("sleep(1); n = 1"), "unknown-name: sleep")
        .fails(&block("n = rand()"), "unknown-name: rand");
}

#[test]
fn it_has_no_memory_between_calls() {
    plain()
        .gives(
            "let n = 0; for turn in 1..3 { rhai { let own = 0; own += 1; n += own } }; n",
            3,
        )
        .fails(
            "let n = 0; rhai { let own = 1; n = own }; rhai { n = own }; n",
            "unknown-name: own",
        );
}

#[test]
fn seeds_replay_and_odds_stay_exact_through_it() {
    let dice = |program: &str| {
        plain()
            .0
            .roll(program, Draw::Seed(7))
            .unwrap()
            .dice()
            .to_vec()
    };
    assert_eq!(dice(&block("n = roll(\"3d100\")")), dice("3d100"));
    let odds =
        support::houserule(&["odds", &block("n = roll(\"2d2\")"), "--exact", "--json"]).json();
    let outcomes = odds["results"][0]["outcomes"].as_array().unwrap();
    let exact: Vec<&Json> = outcomes.iter().map(|outcome| &outcome["exact"]).collect();
    assert_eq!(exact, ["1/4", "1/2", "1/4"]);
}

#[test]
fn rhais_own_conventions_hold_inside_the_braces() {
    plain()
        .gives(&format!("let xs = [5, 6]; {}", block("n = xs[0]")), 5)
        .gives(&block("n = -7 / 2"), -3);
}

#[test]
fn a_mistyped_property_is_an_error() {
    basics("")
        .fails(
            &format!("let w = Weapon(); {}", block("if w.penn == 1 { n = 1 }")),
            "unknown-name: penn",
        )
        .fails(
            "let w = Weapon(); rhai { w.penn = 1 }; w",
            "unknown-name: penn",
        );
}

#[test]
fn a_block_cannot_swap_its_callers_record_for_another() {
    refused_on_basics(
        "procedure swap(a: Fighter, b: Fighter) { rhai { a = b; } }",
        "rhai-read-only: not replace it",
    );
}

//! The order of handlers, and clashes.

use super::*;

const FIRE: &str = "procedure fire(w: Weapon) { step n = 1; step m = 1 }\n";

fn fire(more: &str) -> Game {
    basics(&format!("{FIRE}{more}"))
}

fn teller(name: &str, runs: &str) -> String {
    format!("rule {name} {{ {runs}\n after fire {{ say \"{name}\" }} }}\n")
}

#[test]
fn handlers_run_in_the_order_of_their_declarations() {
    fire(&[teller("Z", ""), teller("A", ""), teller("M", "")].concat()).says(
        "fire(Weapon())",
        &[],
        &["Z", "A", "M"],
    );
}

#[test]
fn used_packs_come_first_then_files_by_name() {
    let base = with_basics(FIRE) + teller("Base", "").as_str();
    let (a, b) = (
        teller("A", ""),
        "use \"../zbase\"\n".to_owned() + teller("B", "").as_str(),
    );
    let all = [
        ("top/b.rules", &b[..]),
        ("top/a.rules", &a),
        ("zbase/z.rules", &base),
    ];
    Game(load_packs(&["top"], &all).unwrap()).says("fire(Weapon())", &[], &["Base", "A", "B"]);
}

const ADD_AND_DOUBLE: &str =
    "quality Add { on fire.n { n += 2 } }\nquality Double { on fire.n { n *= 2 } }\n";

#[test]
fn the_order_in_which_rules_are_held_never_matters() {
    fire(ADD_AND_DOUBLE)
        .gives("fire(Weapon(qualities: [Add, Double])).n", 6)
        .gives("fire(Weapon(qualities: [Double, Add])).n", 6);
}

#[test]
fn runs_before_and_runs_after_move_a_rule() {
    let call = "fire(Weapon())";
    fire(&[teller("A", ""), teller("B", "runs before A")].concat()).says(call, &[], &["B", "A"]);
    fire(&[teller("A", "runs after B"), teller("B", "")].concat()).says(call, &[], &["B", "A"]);
    fire(
        &[
            teller("A", ""),
            teller("B", ""),
            teller("C", "runs before A, rule.B"),
        ]
        .concat(),
    )
    .says(call, &[], &["C", "A", "B"]);
}

#[test]
fn the_earliest_handler_that_waits_for_no_other_goes_next() {
    let tellers = [
        teller("A", ""),
        teller("B", ""),
        teller("C", "runs before A"),
        teller("D", ""),
    ];
    fire(&tellers.concat()).says("fire(Weapon())", &[], &["B", "C", "A", "D"]);
}

#[test]
fn activity_and_when_are_judged_as_the_turn_comes() {
    fire(
        "quality Reliable { before fire { w loses Unreliable for now } }
         quality Unreliable { on fire.n { n = 0 } }
         quality Lend { on fire.m { w gains Late for now; m += 1 } }
         quality Late { runs after Lend; on fire.m when m == 2 { m += 10 } }",
    )
    .gives(
        "let w = Weapon() + Reliable + Unreliable; [fire(w).n, fire(w - Reliable).n]",
        [1, 0],
    )
    .gives("fire(Weapon() + Lend).m", 12);
}

#[test]
fn a_clash_is_a_warning_from_check_when_an_entry_holds_both() {
    fire(ADD_AND_DOUBLE).is_quiet("1", &[]);
    let warnings = fire(&format!(
        "{ADD_AND_DOUBLE}let Both = Weapon() + Add + Double"
    ))
    .0
    .warnings();
    assert_cause(&warnings, false, "clash: runs ");
    let shown = warnings.to_string();
    assert!(
        shown.contains("quality Add") && shown.contains("quality Double"),
        "{shown}"
    );
}

#[test]
fn a_clash_is_a_warning_from_a_run_in_which_both_fire() {
    fire(ADD_AND_DOUBLE)
        .warns("fire(Weapon() + Add + Double)", &[], "clash")
        .is_quiet("fire(Weapon() + Add).n + fire(Weapon() + Double).n", &[]);
    fire("quality Add { on fire.n when w.pen > 0 { n += 2 } }\nquality Double { on fire.n { n *= 2 } }")
        .is_quiet("fire(Weapon() + Add + Double)", &[]);
}

#[test]
fn rules_clash_when_one_reads_what_the_other_sets() {
    let both = "fire(Weapon() + A + B)";
    fire("quality A { on fire.n { n += 2 } }\nquality B { on fire.n when n > 0 { n += 1 } }")
        .warns(both, &[], "clash");
    fire("quality A { after fire { w.pen += 2 } }\nquality B { after fire { say \"{w.pen}\" } }")
        .warns(both, &[], "clash");
}

#[test]
fn rules_do_not_clash_where_order_cannot_matter_or_is_settled() {
    for pair in [
        "quality A { on fire.n { n += 2 } }\nquality B { on fire.n { n -= 1 } }",
        "quality A { on fire.n { n *= 2 } }\nquality B { on fire.n { n *= 3 } }",
        "quality A { on fire.n { n += 2 } }\nquality B { on fire.m { m *= 2 } }",
        "quality A { on fire.n { n += 2 } }\nquality B { runs after A; on fire.n { n *= 2 } }",
        "quality A { runs after B; on fire.n { n += 2 } }\nquality B { on fire.n { n *= 2 } }",
    ] {
        fire(&format!("{pair}\nlet Both = Weapon() + A + B")).is_quiet("fire(Both)", &[]);
    }
}

#[test]
fn two_instead_of_handlers_that_both_fire_are_an_error() {
    fire("quality A { instead of fire.n { n = 2 } }\nquality B { instead of fire.n when w.pen == 0 { n = 3 } }")
        .fails("fire(Weapon() + A + B)", "two-replacements")
        .gives("fire(Weapon(pen: 1) + A + B).n", 2);
}

#[test]
fn a_circle_of_runs_at_one_point_is_an_error() {
    let circle = [
        teller("A", "runs before B"),
        teller("B", "runs before C"),
        teller("C", "runs before A"),
    ];
    refused_on_basics(&format!("{FIRE}{}", circle.concat()), "order-circle");
    fire("rule A { runs before B; on fire.n { n = 2 } }\nrule B { runs before A; on fire.m { m = 3 } }")
        .gives("let o = fire(Weapon()); [o.n, o.m]", [2, 3]);
}

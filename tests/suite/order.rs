//! The order of handlers, clashes between rules, and what else is judged of whole handlers.

use std::fmt::Write;

use crate::support::{check, codes, run_problems, value};

const GAME: &str = r#"
choice Spot { Top, Side }
kind tag
kind mode
tag Keen { }
tag Dull { }
record Unit {
  size = 1
  harm = 0
  cover: {Spot: number} = 0
  tags: [tag] = []
}
procedure hurt(victim: Unit) { victim.harm += 1 }
procedure hurt_all(victims: [Unit]) { for victim in victims { hurt(victim) } }
procedure glance(victim: Unit) { victim gains Dull for now }
define harm_of(unit: Unit) = unit.harm
table mishap(victim: Unit) on d2 { 1-2 => 0 { hurt(victim) } }
procedure act(a: Unit, b: Unit, n = 0, spot: Spot = Top, how: mode = none) {
  step x = 1
  step flag = false
  step dice = 1d6
  step rolled = roll dice
}
"#;

fn two_rules(point: &str, first: &str, second: &str) -> String {
    let handler = |body: &str| match body.starts_with("when") {
        true => format!("{point} {body}"),
        false => format!("{point} {{ {body} }}"),
    };
    format!(
        "{GAME}\nrule First {{ {} }}\nrule Second {{ {} }}",
        handler(first),
        handler(second)
    )
}

#[track_caller]
fn assert_pairs(expected: &[&str], point: &str, pairs: &[(&str, &str)]) {
    for (first, second) in pairs {
        for rules in [
            two_rules(point, first, second),
            two_rules(point, second, first),
        ] {
            let problems = check(&rules);
            assert_eq!(codes(&problems), expected, "{first} / {second}\n{problems}");
        }
    }
}

fn digits(rules: &[(&str, &str)]) -> serde_json::Value {
    let mut text = "procedure p() { step x = 0 }\n".to_owned();
    for (digit, (name, runs)) in (1..).zip(rules) {
        writeln!(
            text,
            "rule {name} {{\n {runs}\n on p.x {{ x = 10 * x + {digit} }}\n}}"
        )
        .unwrap();
    }
    value(&text, "p().x", &[])
}

#[test]
fn the_earliest_handler_that_waits_for_no_other_goes_next() {
    assert_eq!(digits(&[("A", ""), ("B", ""), ("C", "")]), 123);
    assert_eq!(digits(&[("A", "runs after C"), ("B", ""), ("C", "")]), 231);
    assert_eq!(digits(&[("A", ""), ("B", ""), ("C", "runs before A")]), 231);
    assert_eq!(digits(&[("A", "runs after B"), ("B", ""), ("C", "")]), 213);
}

#[test]
fn a_circle_counts_only_at_one_point() {
    let rules = |second| {
        format!(
            "{GAME}\nrule A {{\n runs before B\n on act.x {{ x += 1 }}\n}}\nrule B {{\n runs before A\n {second}\n}}"
        )
    };
    assert_eq!(
        codes(&check(&rules("on act.x { x += 1 }"))),
        ["order-circle"]
    );
    assert!(check(&rules("after act { a.harm += 1 }")).is_empty());
}

#[test]
fn changes_that_commute_do_not_clash() {
    assert_pairs(
        &[],
        "on act.x",
        &[
            ("x += 1", "x -= n"),
            ("x = n + x + 1", "x += 1d6"),
            ("x *= 2", "x = x * 3"),
            ("x = max(x, 2)", "x = max(n, x)"),
            ("x = min(x, 2)", "x = min(x, 9)"),
            ("x = 7", "x = 7"),
            ("x += roll d6; say \"one\"", "x += roll d8; say \"two\""),
            ("rhai { x += n; }", "x += 1"),
        ],
    );
    assert_pairs(
        &[],
        "on act.flag",
        &[("flag = true", "flag = flag or n > 1")],
    );
    assert_pairs(
        &[],
        "on act.dice",
        &[
            (
                "dice = dice.extra(1).drop_lowest(1)",
                "dice = dice.extra(2)",
            ),
            ("dice = dice.extra(1).keep_highest(1)", "dice += 2"),
        ],
    );
    assert_pairs(
        &[],
        "on act.rolled",
        &[
            ("rolled = rolled.at_least(3)", "rolled = rolled.at_least(4)"),
            ("rolled = rolled.at_most(3)", "rolled += 2"),
            (
                "rolled = rolled.at_least(3)",
                "when rolled.highest_natural == 6 { a.harm += 1 }",
            ),
        ],
    );
}

#[test]
fn changes_whose_order_matters_clash() {
    assert_pairs(
        &["clash"],
        "on act.x",
        &[
            ("x += 1", "x *= 2"),
            ("x = max(x, 2)", "x = min(x, 1)"),
            ("x = 7", "x = 8"),
            ("x += x", "x += 1"),
            ("x = 10 - x", "x += 1"),
            ("x += 1", "when x > 1 { say \"big\" }"),
            ("rhai { x *= 2; }", "x += 1"),
        ],
    );
    assert_pairs(
        &["clash"],
        "on act.dice",
        &[("dice = dice.keep_highest(1)", "dice = dice.keep_lowest(1)")],
    );
    assert_pairs(
        &["clash"],
        "on act.rolled",
        &[
            ("rolled = rolled.at_least(5)", "rolled = rolled.at_most(3)"),
            ("rolled = rolled.extra(1)", "rolled = rolled.drop_lowest(1)"),
            ("rolled = rolled.at_least(3)", "rolled += 1d6"),
        ],
    );
}

#[test]
fn different_places_do_not_clash() {
    assert_pairs(
        &[],
        "after act",
        &[
            ("a.harm = 1", "a.size = a.size * 2"),
            ("a.harm = 1", "b.harm = 2"),
            ("a.harm = 1", "say \"{a} is hurt\""),
            ("a.cover[Top] = 1", "a.cover[Side] = 2"),
            ("a gains Keen", "a loses Dull"),
            ("a gains Keen", "a gains Keen for 2 rounds"),
            ("a gains Keen", "when a has Dull { b.harm += 1 }"),
            ("hurt(a)", "a.harm += 2"),
            (
                "let copy = a; hurt(copy); b.size = copy.size",
                "a.harm *= 2",
            ),
            ("glance(a)", "when a has Dull { b.harm += 1 }"),
        ],
    );
}

#[test]
fn effects_are_followed_through_calls() {
    assert_pairs(
        &["clash"],
        "after act",
        &[
            ("hurt(a)", "a.harm *= 2"),
            ("hurt_all([b, a])", "a.harm *= 2"),
            ("for unit in [a, b] { unit.harm += 1 }", "b.harm = 0"),
            ("roll mishap(a)", "when harm_of(a) > 0 { say \"ow\" }"),
            ("a.cover[spot] = 1", "a.cover[Side] = 2"),
            ("a gains Keen", "a loses Keen"),
            ("pass_round(a)", "a gains Keen for 1 round"),
        ],
    );
    let through_a_handler = two_rules("after act", "hurt(a)", "a.size *= 2")
        + "\ntag Frail { after hurt { victim.size -= 1 } }";
    assert_eq!(codes(&check(&through_a_handler)), ["clash"]);
}

#[test]
fn a_rule_that_a_call_does_not_pass_has_no_effect_in_it() {
    let warnings = |call: &str, more: &str| {
        let strain = "procedure strain(unit: Unit, ways: [mode] = []) { step done = true }\nmode Hard { after strain { unit.size -= 1 } }";
        codes(&check(&format!(
            "{}\n{strain}\n{more}",
            two_rules("after act", call, "a.size *= 2")
        )))
    };
    assert_eq!(warnings("strain(a)", ""), [""; 0]);
    assert_eq!(warnings("strain(a, [Hard])", ""), ["clash"]);
    assert_eq!(
        warnings(
            "strain(a)",
            "rule Always { before strain { ways = [Hard] } }"
        ),
        ["clash"]
    );
}

#[test]
fn a_forbid_clashes_only_with_a_lasting_change() {
    assert_pairs(
        &[],
        "before act",
        &[
            ("forbid \"no\"", "forbid \"never\""),
            ("forbid \"no\"", "n += 1; a gains Keen for now"),
        ],
    );
    assert_pairs(
        &["clash"],
        "before act",
        &[
            ("forbid \"no\"", "a.harm += 1"),
            ("forbid \"no\"", "hurt(b)"),
        ],
    );
}

#[test]
fn conditions_that_exclude_each_other_settle_it() {
    let guarded = |pairs: &[(&str, &str)], expected: &[&str]| {
        for (first, second) in pairs {
            assert_pairs(
                expected,
                "on act.x",
                &[(
                    &format!("when {first} {{ x += 1 }}"),
                    &format!("when {second} {{ x *= 2 }}"),
                )],
            );
        }
    };
    guarded(
        &[
            ("a has Keen", "n > 0 and not (a has Keen)"),
            ("spot == Top", "spot == Side"),
            ("n < -1", "n in 0..5 or n == 9"),
            ("n > a.size", "a.size >= n"),
        ],
        &[],
    );
    guarded(
        &[
            ("n <= 3", "n >= 3"),
            ("n > 0 or spot == Top", "n < 0"),
            ("x == 1", "x == 2"),
        ],
        &["clash"],
    );
}

#[test]
fn rules_that_one_parameter_holds_in_turn_do_not_clash() {
    let rules = format!(
        "{GAME}\nmode Fast {{ on act.x {{ x += 1 }} }}\nmode Slow {{ on act.x {{ x *= 2 }} }}"
    );
    assert!(run_problems(&rules, "act(Unit(), Unit(), how: Fast).x", &[1]).is_empty());
}

#[test]
fn held_rules_clash_at_load_when_an_entry_holds_both() {
    let rules = format!(
        "{GAME}\ntag Plus {{ on act.x as a {{ x += 1 }} }}\ntag Times {{ on act.x as a {{ x *= 2 }} }}\n"
    );
    assert!(
        check(&format!(
            "{rules}let One = Unit(tags: [Plus])\nlet Two = Unit(tags: [Times])"
        ))
        .is_empty()
    );
    let both = format!(
        "{rules}let One = Unit(tags: [Plus, Times])\nlet Two = Unit(tags: [Keen, Times, Plus])"
    );
    assert_eq!(codes(&check(&both)), ["clash"]);
    assert_eq!(
        codes(&run_problems(
            &rules,
            "act(Unit(tags: [Plus, Times]), Unit()).x",
            &[1]
        )),
        ["clash"]
    );
    assert!(check(&both.replace("tag Times {", "tag Times { runs after Plus;")).is_empty());
}

#[test]
fn making_a_rule_inactive_clashes_with_it() {
    let rules = format!(
        "{GAME}\ntag Shy {{ before act as a {{ n += 1 }} }}\nrule Bold {{ before act {{ a loses Shy for now }} }}\nlet One = Unit(tags: [Shy])"
    );
    assert_eq!(codes(&check(&rules)), ["clash"]);
}

#[test]
fn warnings_are_capped_and_name_only_the_rule_that_does_not_commute() {
    let mut rules =
        "procedure p() { step x = 0 }\nrule Reads { runs before R0; on p.x { x *= 2 } }\n"
            .to_owned();
    (0..500).for_each(|n| writeln!(rules, "rule R{n} {{ on p.x {{ x += {n} }} }}").unwrap());
    let problems = check(&rules);
    assert_eq!(problems.iter().count(), 51);
    assert!(problems.iter().all(
        |problem| problem.message().contains("Reads") || problem.message().starts_with("more")
    ));
}

#[test]
fn a_when_may_not_roll_or_change() {
    for test in [
        "roll d6 > 3",
        "n + 1d6 > 3",
        "roll mishap(a) == 0",
        "hurt(a).allowed",
        "mishap(a)[1] == 0",
    ] {
        let rules = format!("{GAME}\nrule R {{ after act when {test} {{ say \"yes\" }} }}");
        assert_eq!(codes(&check(&rules)), ["when-acts"], "{test}");
    }
    assert!(
        check(&format!(
            "{GAME}\nrule R {{ after act when hurt(Unit()).allowed {{ say \"yes\" }} }}"
        ))
        .is_empty()
    );
}

#[test]
fn a_changed_copy_that_nothing_reads_gets_a_warning() {
    let warnings = |body: &str| {
        codes(&check(&format!(
            "{GAME}\nprocedure p(a: Unit, all: [Unit]) {{\n{body}\n}}"
        )))
    };
    for lost in [
        "let c = a; c.harm += 1",
        "let c = a; say \"{c.harm}\"; c gains Keen",
        "let cs = all; for c in cs { c.harm += 1 }",
        "for n in 1..2 { let c = a; say \"{c.harm}\"; c.harm += n }",
    ] {
        assert_eq!(warnings(lost), ["unread-copy"], "{lost}");
    }
    for read in [
        "let c = a; c.harm += 1; hurt(c)",
        "let c = a; while c.harm < 3 { c.harm += 1 }",
        "let c = a; for n in 1..2 { say \"{c.harm}\"; c.harm += n }",
        "for c in all { c.harm += 1 }",
    ] {
        assert_eq!(warnings(read), [""; 0], "{read}");
    }
    assert!(run_problems(GAME, "let c = Unit(); c.harm += 1", &[]).is_empty());
}

//! Types, operators and built-in functions.

use super::*;

#[test]
fn types_are_checked_at_load() {
    refused("define never_called() = 1 + true", "type-mismatch");
    refused("procedure p() { if 1 { say \"x\" } }", "type-mismatch");
    refused(
        "procedure p() { let a = 1; a = \"x\"; step b = a }",
        "type-mismatch",
    );
    plain()
        .fails("[1, true]", "type-mismatch")
        .fails("if true then 1 else \"x\"", "type-mismatch");
}

#[test]
fn types_are_inferred_but_where_there_is_no_default() {
    rules("record R { a = true }\ndefine f(n = 1) = n > 0")
        .gives("R().a and f()", true)
        .fails("f(true)", "type-mismatch");
    refused("record R { a }", "needs-type");
    refused("define f(n) = n", "needs-type");
    refused("procedure p(n) { step a = n }", "needs-type");
}

#[test]
fn a_type_may_be_stated() {
    basics("setting bonus: dice = 0\nlet aim: Location = none\ndefine f() -> dice = 2\nprocedure p() { step at: Location = none }")
        .rolls("let x: dice = 1; x = d6; roll x + roll bonus + roll f()", &[3], 5)
        .gives("p().at == aim", true)
        .fails("let x: flag = 1; x", "type-mismatch");
}

#[test]
fn numbers_are_whole_and_have_64_bits() {
    plain()
        .gives("[7, 01, -10, 010, +3]", [7, 1, -10, 10, 3])
        .gives(
            "[9223372036854775807, -9223372036854775808]",
            [i64::MAX, i64::MIN],
        )
        .fails("9223372036854775808", "bad-number")
        .fails("1.5", "bad-number");
}

#[test]
fn overflow_is_an_error() {
    let bounds = "let high = 9223372036854775807; let low = -9223372036854775808";
    for sum in [
        "high + 1",
        "low - 1",
        "high * 2",
        "-low",
        "abs(low)",
        "low / -1",
        "sum([high, 1])",
        "200% of high",
    ] {
        plain().fails(&format!("{bounds}; {sum}"), "overflow");
    }
    plain().fails_with("9223372036854775807 + roll d6", &[1], "overflow");
}

#[test]
fn and_and_or_stop_early() {
    plain()
        .gives(
            "[true and false, true or false, not true]",
            [false, true, false],
        )
        .gives("false and d6 > 1", false)
        .gives("true or d6 > 1", true)
        .rolls("true and d6 > 1", &[2], true)
        .gives("let n = 0; n != 0 and 6 / n > 1", false);
}

#[test]
fn texts_show_values_and_have_escapes() {
    basics("")
        .gives("let n = 3; \"smoke for {n} rounds\"", "smoke for 3 rounds")
        .gives(r#""a\"b\\c\{d}\ne""#, "a\"b\\c{d}\ne")
        .gives(
            r#""{Head}: {if 1 > 2 then "a" else "b{1 + 1}"}""#,
            "Head: b2",
        )
        .fails(r#""\q""#, "syntax");
}

#[test]
fn dice_are_not_rolled_yet_and_a_number_may_stand_for_them() {
    basics("")
        .gives(
            "Weapon(damage: 2d10+4)",
            json!({"damage": "2d10+4", "pen": 0, "qualities": []}),
        )
        .gives("roll Weapon(damage: 3).damage", 3);
}

#[test]
fn a_roll_stands_for_its_total_and_a_number_for_a_roll() {
    rules("define total_of(r: roll) = r.total\ndefine twice(n: number) = n * 2")
        .rolls("twice(roll 2d10)", &[3, 4], 14)
        .gives("total_of(5)", 5)
        .rolls("let r = roll d6; r = 9; r", &[1], 9);
}

#[test]
fn a_choice_is_ordered_as_declared_and_may_be_none() {
    basics("record Hit { at: Location = none }")
        .gives(
            "[Head < Arm, Body >= Arm, Arm == Arm, Arm != Arm]",
            [true, true, true, false],
        )
        .gives("sorted([Body, Head, Arm])", ["Head", "Arm", "Body"])
        .gives("max(Head, Body)", "Body")
        .gives("Hit().at", ())
        .gives("Hit(at: Head).at == none", false);
}

#[test]
fn a_rule_is_a_value_of_its_kind() {
    basics("quality Blast(x) { }\ncondition Dazed { }\ndefine same(q: quality) = q")
        .gives("same(Blast(3)) == Blast(3)", true)
        .gives("same(none)", ())
        .fails("same(Dazed)", "type-mismatch");
}

#[test]
fn lists_start_at_one() {
    plain()
        .gives("[5, 6][1]", 5)
        .gives("let n = 3; 1..n", [1, 2, 3])
        .gives("1..0", [0; 0])
        .gives("let xs = [5, 6]; xs[2] = 9; xs", [5, 9])
        .fails("[5, 6][0]", "out-of-range")
        .fails("[5, 6][3]", "out-of-range");
}

#[test]
fn a_map_has_one_value_for_each_member() {
    basics("record Suit { armour: {Location: number} = {Head: 4, else: 0} }")
        .gives("Suit().armour", json!({"Head": 4, "Arm": 0, "Body": 0}))
        .gives(
            "Suit(armour: 4).armour",
            json!({"Head": 4, "Arm": 4, "Body": 4}),
        )
        .gives("let s = Suit(); s.armour[Arm] += 2; s.armour[Arm]", 2)
        .fails("Suit(armour: {Head: 1})", "missing-member");
}

#[test]
fn an_outcome_has_the_steps_as_fields() {
    rules("procedure p() { step a = 1; let hidden = 5; step b = a + hidden }")
        .gives("p()", json!({"a": 1, "b": 6, "allowed": true}))
        .gives("let done = p(); done.b", 6)
        .fails("p().hidden", "unknown-step");
}

#[test]
fn fields_calls_and_indexes_bind_tighter_than_roll_and_minus() {
    basics("")
        .rolls("roll Weapon().damage", &[4], 4)
        .gives("-[3][1]", -3)
        .gives("let n = -3; -n.abs()", -3);
}

#[test]
fn roll_and_minus_bind_tighter_than_multiplying() {
    plain()
        .rolls("let x = d6; roll x * 2", &[4], 8)
        .gives("let n = 7; -n / 2", -4)
        .gives("-7 mod 3", 2);
}

#[test]
fn arithmetic_goes_by_precedence_then_left_to_right() {
    plain()
        .gives("1 + 2 * 3", 7)
        .gives("10 - 3 - 2", 5)
        .gives("12 / 2 * 3", 18)
        .gives("47 mod 10 * 10 + 47 / 10", 74)
        .gives("50% of 10 + 1", 6)
        .gives("2 * 25% of 10", 5)
        .gives("1 + 1..2 * 2", [2, 3, 4]);
}

#[test]
fn logic_is_looser_than_comparing() {
    plain()
        .gives("3 in 1..2 + 1", true)
        .gives("3 not in [1, 2]", true)
        .gives("not 1 == 2", true)
        .gives("not false and false", false)
        .gives("true or true and false", true)
        .gives("if true then false else false or true", false)
        .gives("if true then 1 else 2 + 10", 1)
        .gives("if false then 1 else if false then 2 else 3", 3);
}

#[test]
fn comparisons_do_not_chain() {
    for chain in [
        "1 < 2 < 3",
        "1 == 1 == true",
        "1 in [1] == true",
        "Weapon() has Q == false",
    ] {
        basics("quality Q { }").fails(chain, "syntax: chain");
    }
    plain().gives("(1 < 2) == true", true);
}

#[test]
fn division_and_percentages_round_down_unless_told() {
    plain()
        .gives("[7 / 2, -7 / 2, 7 / -2, -7 / -2]", [3, -4, -4, 3])
        .gives(
            "[7 / 2 rounded up, -7 / 2 rounded up, 6 / 2 rounded up]",
            [4, -3, 3],
        )
        .gives("[25% of 10, 25% of 10 rounded up, 25% of -10]", [2, 3, -3])
        .gives("1 + 7 / 2 rounded up * 10", 41)
        .gives("7 / 2 / 2 rounded up", 2)
        .fails("7 / 2 + 1 rounded up", "syntax")
        .fails("7 / 2 * 3 rounded up", "syntax");
}

#[test]
fn built_in_functions() {
    plain()
        .gives("[abs(-3), abs(3)]", [3, 3])
        .gives(
            "[clamp(0, 1, 5), clamp(3, 1, 5), clamp(9, 1, 5)]",
            [1, 3, 5],
        )
        .gives(
            "let xs = [3, 1, 3, 2]; [min(xs), max(xs), sum(xs), count(xs)]",
            [1, 3, 9, 4],
        )
        .gives("count([false, false])", 2)
        .gives(
            "[any([false, true]), all([false, true]), all([true]), any([false])]",
            [true, false, true, false],
        )
        .gives("sorted([3, 1, 3, 2])", [1, 2, 3, 3])
        .gives("sorted(distinct([3, 1, 3, 2]))", [1, 2, 3])
        .gives("[min(4, 2, 3), max(4, 9, 3)]", [2, 9])
        .gives("[sum(1..0), count(1..0)]", [0, 0]);
}

#[test]
fn for_builds_a_list_and_needs_no_brackets_as_an_only_argument() {
    plain()
        .gives("[n * n for n in 1..4 if n != 2]", [1, 9, 16])
        .gives("sum(n * 2 for n in 1..3)", 12)
        .rolls("sum(d6 for n in 1..3 if n > 1)", &[2, 5], 7)
        .fails("max(n for n in 1..3, 2)", "syntax");
}

#[test]
fn a_function_may_be_called_on_its_first_argument() {
    rules("define tens(n: number) = n / 10\ndefine less(a: number, b: number) = a - b")
        .gives("tens(47)", 4)
        .gives("let n = 47; n.tens()", 4)
        .gives("9.less(2)", 7)
        .gives("[1, 2].sum()", 3)
        .rolls("keep_highest(roll 2d6, 1)", &[2, 5], 5);
}

#[test]
fn a_programs_value_is_its_last_statements_and_dice_are_rolled() {
    plain()
        .rolls("let x = 2d6; x", &[1, 2], 3)
        .gives("define f() = 4\nlet a = f()\nchoice C { A }\na", 4);
}

#[test]
fn given_ends_a_program_on_the_same_line_or_the_next() {
    for gap in [" ", "\n", "; "] {
        let program = format!("let r = roll d4; r{gap}given r > 2");
        let odds = support::houserule(&["odds", &program, "--json"]).json();
        assert_eq!(odds["results"][0]["mean"], 3.5);
    }
}

//! The order of evaluation, and the edge cases.

use super::*;

#[test]
fn arguments_operands_and_dice_go_left_to_right_as_written() {
    basics("define pair(a: number, b: number) = [a, b]\nrecord Two { a = 0; b = 0 }")
        .rolls("pair(d6, d6)", &[1, 2], [1, 2])
        .rolls("pair(b: d6, a: d6)", &[1, 2], [2, 1])
        .rolls("Two(b: d6, a: d6)", &[1, 2], json!({"a": 2, "b": 1}))
        .rolls("d6 * 10 - d20", &[1, 20], -10)
        .rolls("d4 + d20 * 2", &[4, 20], 44)
        .rolls("d4 + roll d20", &[4, 20], 24)
        .rolls("d4 < d20", &[4, 20], true);
}

#[test]
fn an_operand_is_read_before_a_later_one_changes_it() {
    basics("procedure hurt(f: Fighter) { f.wounds += 5; step n = 0 }")
        .gives("let f = Fighter(); f.wounds + hurt(f).n", 0);
}

#[test]
fn each_suffix_finishes_before_the_next_and_each_die_before_the_next() {
    plain()
        .rolls("roll(2d6!!).faces", &[6, 6, 6, 1, 2], [8, 13])
        .rolls("roll(2d6rr1).faces", &[1, 1, 1, 2, 3], [2, 3])
        .rolls("roll(2d6ro1!!).faces", &[6, 1, 2, 3], [2, 9]);
}

#[test]
fn a_percentile_die_is_one_draw() {
    assert_eq!(plain().0.roll("d%", Draw::Seed(1)).unwrap().dice().len(), 1);
}

#[test]
fn keeping_or_dropping_more_dice_than_there_are_takes_them_all() {
    plain()
        .rolls("2d6kh5", &[1, 2], 3)
        .rolls("2d6dl5", &[1, 2], 0)
        .rolls("roll(2d6).keep_lowest(9)", &[1, 2], 3);
}

#[test]
fn dropped_dice_are_gone_for_later_verbs() {
    plain()
        .rolls("roll(3d6).drop_lowest(1).keep_lowest(1)", &[1, 3, 5], 3)
        .rolls("roll(3d6kh1).keep_highest(3)", &[1, 3, 5], 5)
        .rolls("roll(2d6kl1).explode()", &[6, 2], 2);
}

#[test]
fn no_dice_total_zero() {
    plain().gives(
        "let r = roll 0d6; [r.total, r.highest, count(r.faces)]",
        [0, 0, 0],
    );
}

#[test]
fn dice_that_cannot_be_rolled_are_errors() {
    for dice in [
        "let n = -1; (n)d6",
        "d1!",
        "d1!!",
        "d6rr<=6",
        "d{2, 2}rr2",
        "d0",
    ] {
        plain().fails(dice, "bad-dice");
    }
}

#[test]
fn natural_is_after_rerolls_and_before_limits() {
    plain()
        .rolls("roll(d6ro1).natural", &[1, 4], [4])
        .rolls("roll(2d6).reroll_lowest(1).natural", &[1, 4, 6], [4, 6])
        .rolls(
            "roll(2d6).at_least(3).at_most(5).set_lowest(4).natural",
            &[1, 6],
            [1, 6],
        );
}

#[test]
fn subtracted_dice_are_not_in_faces() {
    plain().rolls("roll(d6 - d4).faces", &[2, 4], [2]).rolls(
        "(roll d6 - roll d4).faces",
        &[2, 4],
        [2],
    );
}

#[test]
fn rolls_compare_by_total_and_lists_item_by_item() {
    plain()
        .rolls("roll 2d6 == roll d8", &[3, 4, 7], true)
        .rolls("[roll 2d6] == [roll d8]", &[3, 4, 7], true)
        .rolls("roll 2d6 in [7]", &[3, 4], true)
        .gives(
            "[[1, 2] == [1, 2], [1, 2] == [2, 1], [1] == [1, 1]]",
            [true, false, false],
        )
        .gives("[[1, 2] < [1, 3], [2] > [1, 9]]", [true, true]);
}

#[test]
fn mod_takes_the_divisors_sign() {
    plain().gives("[7 mod 3, -7 mod 3, 7 mod -3, -7 mod -3]", [1, 2, -2, -1]);
}

#[test]
fn dividing_by_zero_is_an_error() {
    plain()
        .fails("1 / 0", "divide-by-zero: zero")
        .fails("1 mod 0", "divide-by-zero: zero")
        .fails_with("6 / (d6 - 1) rounded up", &[1], "divide-by-zero: zero");
}

#[test]
fn ordering_none_and_indexing_by_it_are_errors() {
    basics("record Hit { at: Location = none; armour: {Location: number} = 0 }")
        .fails("Hit().at < Head", "none-value: none")
        .fails("max(Hit().at, Head)", "none-value: none")
        .fails("sorted([Hit().at, Head])", "none-value: none")
        .fails("Hit().armour[Hit().at]", "none-value: none");
}

#[test]
fn a_body_does_not_reassign_its_steps() {
    refused("procedure p() { step a = 1; a = 2 }", "cannot-set");
    refused(
        "procedure p() { step a = 1; if true { a += 2 } }",
        "cannot-set",
    );
    refused("procedure p() { step a = 1; step a = 2 }", "duplicate");
}

#[test]
fn no_step_is_named_allowed_or_after_a_parameter() {
    refused("procedure p() { step allowed = true }", "naming: allowed");
    refused("procedure p(size = 1) { step size = 2 }", "duplicate: size");
}

#[test]
fn a_seed_gives_the_same_roll_and_the_same_sim_on_any_number_of_threads() {
    let program = "attack(Trooper, RelicBlade, Ogre)";
    let roll = || primer().0.roll(program, Draw::Seed(5)).unwrap().to_json();
    assert_eq!(roll(), roll());
    let sim = |threads| {
        let args = [
            "sim",
            "3d6!",
            "-n",
            "20000",
            "--seed",
            "5",
            "--json",
            "--threads",
            threads,
        ];
        support::houserule(&args).json()["results"].take()
    };
    assert_eq!(sim("1"), sim("3"));
}

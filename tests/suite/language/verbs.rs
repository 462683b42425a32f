//! What can be done to dice and rolls, and what can be read from a roll.

use super::*;

/// A verb gives these faces, both before the dice are rolled and after.
#[track_caller]
fn alike(dice: &str, verb: &str, drawn: &[i64], faces: &[i64]) {
    plain()
        .rolls(
            &format!("let x = {dice}; roll(x.{verb}).faces"),
            drawn,
            faces,
        )
        .rolls(&format!("roll({dice}).{verb}.faces"), drawn, faces);
}

#[test]
fn extra_adds_dice_like_the_first_groups() {
    alike("1d10", "extra(2)", &[10, 9, 8], &[8, 9, 10]);
    plain()
        .rolls("roll(1d10+1d5).extra(1)", &[1, 5, 10], 16)
        .rolls("(1d10+1d5).extra(1)", &[10, 9, 5], 24);
}

#[test]
fn extra_dice_join_before_any_keep_or_drop() {
    plain()
        .rolls("2d6kh1.extra(1)", &[1, 2, 6], 6)
        .rolls("roll(2d6kh1).extra(1)", &[1, 2, 6], 8);
}

#[test]
fn keeping_and_dropping_work_within_the_first_group() {
    let drawn = [9, 3, 6, 1];
    alike("3d10+1d5", "keep_highest(1)", &drawn, &[1, 9]);
    alike("3d10+1d5", "keep_lowest(1)", &drawn, &[1, 3]);
    alike("3d10+1d5", "drop_highest(1)", &drawn, &[1, 3, 6]);
    alike("3d10+1d5", "drop_lowest(1)", &drawn, &[1, 6, 9]);
}

#[test]
fn rerolling_and_setting_work_within_the_first_groups_kept_dice() {
    alike("3d6dl1", "reroll_lowest(1)", &[1, 3, 5, 2], &[2, 5]);
    alike("3d6dh1", "reroll_highest(1)", &[1, 3, 5, 6], &[1, 6]);
    alike("3d6dl1+1d4", "set_lowest(6)", &[2, 3, 5, 1], &[1, 5, 6]);
    plain().rolls("roll(1d10+1d5).reroll_lowest(1).faces", &[7, 1, 9], [1, 9]);
}

#[test]
fn at_least_and_at_most_reach_every_die() {
    alike("1d10+1d5", "at_least(3)", &[2, 1], &[3, 3]);
    alike("1d10+1d5", "at_most(3)", &[9, 5], &[3, 3]);
}

#[test]
fn explode_is_the_exclamation_mark() {
    alike("1d6", "explode()", &[6, 6, 1], &[1, 6, 6]);
}

#[test]
fn a_verb_returns_a_new_value() {
    plain()
        .rolls(
            "let r = roll 2d6; let best = r.keep_highest(1); [r, best]",
            &[2, 5],
            [7, 5],
        )
        .rolls(
            "let x = d6; let more = x.extra(1); [roll x, roll more]",
            &[1, 2, 3],
            [1, 5],
        );
}

#[test]
fn what_a_roll_has() {
    let game = plain();
    let read = |field: &str, expected: Json| {
        game.rolls(
            &format!("let r = roll(4d10dl1min4max8 + 2); r.{field}"),
            &[10, 1, 2, 7],
            expected,
        );
    };
    read("total", json!(21));
    read("faces", json!([4, 7, 8]));
    read("natural", json!([2, 7, 10]));
    read("highest", json!(8));
    read("lowest", json!(4));
    read("highest_natural", json!(10));
    read("successes(7)", json!(2));
    read("successes(9)", json!(0));
    read("sides", json!(10));
}

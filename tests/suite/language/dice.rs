//! Dice notation, and when dice are rolled.

use super::*;

#[test]
fn the_forms_of_dice() {
    plain()
        .rolls("3d6", &[1, 2, 6], 9)
        .rolls("d8 + D6 + 1D10", &[8, 6, 10], 24)
        .rolls("d%", &[100], 100)
        .rolls("4dF", &[-1, 0, 1, 1], 1)
        .rolls("dF", &[-1], -1)
        .rolls("2d{1, 1, 7}", &[7, 1], 8)
        .rolls("let n = 2; (n)d6", &[1, 2], 3)
        .rolls("let n = 20; 2d(n)", &[20, 1], 21)
        .rolls("let n = 2; (n + 1)d(n * 2)kh1", &[1, 4, 2], 4)
        .rolls("(d4)d6", &[2, 5, 6], 11);
}

#[test]
fn a_die_shows_only_its_own_faces() {
    for (die, face) in [
        ("d6", 7),
        ("d6", 0),
        ("d%", 0),
        ("d%", 101),
        ("dF", 2),
        ("d{1, 1, 7}", 2),
    ] {
        plain().fails_with(die, &[face], "given-dice");
    }
}

#[test]
fn keeping_and_dropping() {
    let faces = [3, 6, 1, 4];
    for (dice, total) in [
        ("4d6kh3", 13),
        ("4d6kl3", 8),
        ("4d6dh1", 8),
        ("4d6dl1", 13),
        ("4d6kh", 6),
        ("4d6kl", 1),
        ("4d6dh", 8),
        ("4d6dl", 13),
        ("4D6KH3", 13),
        ("4d6kh-1", 5),
    ] {
        plain().rolls(dice, &faces, total);
    }
}

#[test]
fn rerolling_once_or_until_it_no_longer_matches() {
    plain()
        .rolls("d6ro1", &[1, 1], 1)
        .rolls("d6ro1", &[2], 2)
        .rolls("d6ro<=2", &[2, 1], 1)
        .rolls("d6rr1", &[1, 1, 4], 4)
        .rolls("d6rr>=5", &[5, 6, 4], 4)
        .rolls("2d6ro<3", &[3, 2, 6], 9)
        .rolls("2d6ro>3", &[3, 4, 1], 4);
}

#[test]
fn exploding_gives_further_dice_or_adds_to_the_die() {
    plain()
        .rolls("roll(d6!).faces", &[6, 6, 2], [2, 6, 6])
        .rolls("roll(d6!!).faces", &[6, 6, 2], [14])
        .rolls("d6!", &[5], 5)
        .rolls("2d6!kh1", &[6, 3, 4], 6)
        .rolls("2d6!!kh1", &[6, 3, 4], 10);
}

#[test]
fn each_die_counts_as_at_least_or_at_most() {
    plain()
        .rolls("2d10min3", &[1, 9], 12)
        .rolls("2d10max7", &[1, 9], 8);
}

#[test]
fn suffixes_apply_left_to_right() {
    plain()
        .rolls("3d6kh2kl1", &[1, 3, 5], 3)
        .rolls("3d6kl2kh1", &[1, 2, 5], 2)
        .rolls("d6min5max3", &[1], 3)
        .rolls("d6max3min5", &[1], 5)
        .rolls("2d6kh1ro1", &[1, 4], 4)
        .rolls("2d6ro1kh1", &[1, 4, 6], 6);
}

#[test]
fn a_comparison_after_dice_compares_the_total() {
    plain()
        .rolls("2d10 >= 8", &[4, 4], true)
        .is_quiet("2d10 >= 8", &[4, 4])
        .rolls("d6! > 6", &[6, 1], true)
        .rolls("d6 != 3", &[3], false);
}

#[test]
fn forms_on_which_rollers_disagree_are_refused_with_the_spelling_to_use() {
    for (written, spelling) in [
        ("4d6r1", "4d6ro1"),
        ("4d6r1", "4d6rr1"),
        ("d6r<3", "d6ro<3"),
        ("4d6k3", "4d6kh3"),
        ("4d6d1", "4d6dl1"),
        ("d6x", "d6!"),
        ("d6e6", "d6!"),
        ("5d10cs>=8", "roll(5d10).successes(8)"),
        ("d6mi3", "d6min3"),
        ("d6!>5", "d6! > 5"),
        ("d6!=3", "d6 != 3"),
        ("(2)d6k1", "(2)d6kh1"),
    ] {
        plain().fails(written, &format!("dice-spelling: {spelling}"));
    }
}

#[test]
fn an_unspaced_comparison_gets_a_warning() {
    plain()
        .warns("5d10>=8", &[2; 5], "unspaced-comparison: successes(8)")
        .rolls("5d10>=8", &[2; 5], true);
}

#[test]
fn a_result_never_changes_by_being_read() {
    plain().rolls("let x = roll d6; [x, x, x.total]", &[4], [4, 4, 4]);
}

#[test]
fn dice_written_in_place_are_rolled_where_a_number_or_roll_is_needed() {
    rules("define top(r: roll) = r.highest")
        .rolls("let damage = 1; damage += 1d10; damage", &[7], 8)
        .rolls("max(d6, d6)", &[2, 5], 5)
        .rolls("d6 + 1 > 3", &[3], true)
        .rolls("top(2d6)", &[2, 5], 5)
        .rolls("[7, 8][d2]", &[2], 8);
}

#[test]
fn dice_held_in_a_name_are_never_rolled_unasked() {
    let game = basics("");
    for program in [
        "Weapon().damage > 3",
        "let x = d6; x * 2",
        "let x = d6; max(x, 1)",
        "let x = d6; let n = 0; n += x; n",
        "let x = d6; x + 1 > 3",
        "let x = d6; x + d6 > 3",
        "let x = d6; x.highest",
    ] {
        game.fails(program, "not-rolled: roll");
    }
}

#[test]
fn a_let_holds_dice_or_a_result() {
    plain()
        .rolls("let x = d6; [roll x, roll x]", &[1, 2], [1, 2])
        .gives("let x = d6; 1", 1)
        .rolls("let x = roll d6; 1", &[3], 1);
}

#[test]
fn dice_plus_or_minus_anything_unrolled_are_dice() {
    plain()
        .rolls(
            "let n = 2; let x = d6 + n - d4; [roll x, roll x]",
            &[6, 1, 3, 4],
            [7, 1],
        )
        .rolls("let x = 10 - d6; [roll x, roll x]", &[6, 1], [4, 9])
        .rolls("let x = d6; x += d4; roll x", &[6, 1], 7);
}

#[test]
fn a_roll_plus_or_minus_anything_is_a_roll_and_keeps_its_dice() {
    plain()
        .rolls(
            "let r = roll 2d6 + 3; [r.total, r.highest]",
            &[2, 5],
            [10, 5],
        )
        .rolls("let r = 3 + roll 2d6 - 1; r.faces", &[2, 5], [2, 5])
        .rolls("let r = roll d6 + d4; r.faces", &[5, 2], [2, 5])
        .rolls("let r = roll d6 + roll d4; r.faces", &[5, 2], [2, 5]);
}

#[test]
fn all_other_arithmetic_gives_a_number() {
    plain()
        .rolls("let x = d6 * 2; [x, x]", &[4], [8, 8])
        .rolls("let x = 2d6 / 2; [x, x]", &[4, 3], [3, 3])
        .rolls("let x = d6 mod 4; [x, x]", &[5], [1, 1]);
}

#[test]
fn roll_with_brackets_reads_as_it_looks() {
    plain()
        .rolls("roll(2d10).highest", &[3, 9], 9)
        .rolls("let n = 2; roll(n)d6", &[3, 4], 7)
        .rolls(
            "let n = 2; let r = roll(n)d6.extra(1); r.faces",
            &[3, 4, 1],
            [1, 3, 4],
        )
        .rolls("let n = 2; roll (n)d6 + 1", &[3, 4], 8);
}

//! Tables: ranges, thresholds and grids.

use super::*;

#[test]
fn a_table_is_rolled_on_or_looked_up() {
    primer()
        .rolls("roll hit_location", &[10], "Head")
        .rolls("roll hit_location", &[100], "Leg")
        .gives(
            "[hit_location[n] for n in [1, 11, 37, 70, 71]]",
            ["Head", "Arm", "Body", "Body", "Leg"],
        );
}

#[test]
fn a_table_takes_parameters_and_may_lead_to_another() {
    basics(
        "choice Result { Shaken, Stalled, Wrecked }
         condition Rattled { }
         table penetrating(f: Fighter) on d6 { 1-4 => Stalled; 5+ => Wrecked { f.wounds += key } }
         table glancing(f: Fighter) on d6 {
           1-5 => Shaken { f gains Rattled for 1 round }
           6+  => penetrating(f)[key - 2]
         }",
    )
    .rolls(
        "let f = Fighter(); let result = roll glancing(f); f has Rattled and result == Shaken",
        &[5],
        true,
    )
    .rolls("roll glancing(Fighter())", &[6], "Stalled")
    .gives(
        "let f = Fighter(); let result = glancing(f)[9]; [f.wounds == 7, f has Rattled]",
        [true, false],
    );
}

#[test]
fn the_forms_of_keys() {
    rules("table t { -6 or less => 1; -5 to -1 => 2; 0, 3 => 3; 1-2 => 4; 6+ => 5; else => 6 }\ntable u { 3 or more => 1; else => 0 }")
        .gives("[t[n] for n in -7..7]", [1, 1, 2, 2, 2, 2, 2, 3, 4, 4, 3, 6, 6, 5, 5])
        .gives("[u[2], u[3]]", [0, 1]);
}

#[test]
fn keys_may_be_members_flags_or_none() {
    basics(
        "choice Limb { \"Right Arm\", Head }
         table t { Head, Arm => 1; Body => 2; none => 3 }
         table limb { \"Right Arm\" => 1; Limb.Head => 2 }
         table yes { true => 1; false => 0 }",
    )
    .gives("[t[Head], t[Arm], t[Body], t[none]]", [1, 1, 2, 3])
    .gives(
        "[limb[RightArm], limb[Head], yes[1 < 2], yes[false]]",
        [1, 2, 1, 0],
    )
    .fails("t[1]", "type-mismatch");
}

#[test]
fn a_key_00_is_100() {
    rules("table t on d% { 01-99 => 1; 00 => 2 }\ntable u { 0 => 1; 00 => 2; else => 3 }")
        .gives("[t[100], u[0], u[100]]", [2, 1, 2]);
}

#[test]
fn of_from_rows_the_last_one_reached_wins() {
    rules(
        "choice Injury { Unhurt, Light, Moderate }
         table injury(health: number) {
           0 or less => Unhurt
           from 1 => Light
           from 25% of health rounded up => Moderate
         }
         table unsorted { from 5 => 1; from 2 => 2 }",
    )
    .gives(
        "[injury(39)[n] for n in [0, 9, 10, 12]]",
        ["Unhurt", "Light", "Moderate", "Moderate"],
    )
    .gives("injury(2)[1]", "Moderate")
    .gives("unsorted[9]", 2);
}

#[test]
fn of_up_to_rows_the_first_that_holds_wins() {
    rules("table band(range: number) { up to range / 2 => 1; up to range => 2; up to 3 => 3; else => 4 }")
        .gives("[band(10)[n] for n in [3, 5, 6, 10, 11]]", [1, 1, 2, 2, 4])
        .gives("band(2)[3]", 3);
}

#[test]
fn a_table_has_one_sort_of_threshold() {
    refused("table t { from 5 => 1; up to 4 => 2 }", "table-shape");
}

#[test]
fn fixed_keys_win_over_thresholds_and_else_comes_last() {
    rules(
        "table a { 7 => 1; from 5 => 2; else => 3 }\ntable b { up to 9 => 2; 7 => 1; else => 3 }",
    )
    .gives("[a[7], a[8], a[4], b[7], b[8], b[10]]", [1, 2, 3, 1, 2, 3]);
}

#[test]
fn an_else_row_is_no_part_of_the_if_before_it() {
    rules("table t {\n 1 => if key > 0 then 5 else 6\n else => 7\n}").gives("[t[1], t[2]]", [5, 7]);
    refused(
        "table t {\n 1 => if key > 0 then 5\n else => 7\n}",
        "syntax: `else`",
    );
}

#[test]
fn a_grid_goes_by_row_then_column() {
    rules("table t {\n |   | 1 | 2 |\n | 1 | 4 | 5 |\n | 2 | 3 | 4 |\n}")
        .gives("[t[1, 2], t[2, 1]]", [5, 3]);
}

#[test]
fn a_grids_headers_take_every_form_of_key() {
    basics(
        "table t {
           | Hit \\ Number | 0 or less | 1-2, 4 | 6+ | else |
           |--------------|:---------:|--------|----|------|
           | Head, Arm    | 1         | 2      | 3  | 4    |
           | else         | -1        | 2 * 3  | 7  | 8    |
         }
         table u(n: number) {
           |          | up to n | else |
           | from 1   | 1       | 2    |
           | from n*2 | 3       | 4    |
         }",
    )
    .gives("[t[Arm, n] for n in 0..6]", [1, 2, 2, 4, 2, 4, 3])
    .gives("[t[Body, 0], t[Body, 1]]", [-1, 6])
    .gives("[u(3)[5, 3], u(3)[6, 4]]", [1, 4]);
}

#[test]
fn an_arrow_states_the_results_type() {
    basics("choice Part { Head }\ntable t on d2 -> Location { 1 => Head; 2 => none }")
        .gives("t[1] < Arm", true)
        .gives("t[2]", ());
    refused_on_basics("table t -> Location { 1 => 5 }", "type-mismatch");
}

#[test]
fn a_rows_block_runs_when_the_row_is_hit() {
    rules("table t on d2 { 1 => 5 { say \"one\" }; 2 => 6 { say \"two\" } }\ntable u on d2 { 1 => { say \"only {key}\" }; 2 => { } }")
        .says("roll t", &[2], &["two"])
        .says("t[1]", &[], &["one"])
        .says("roll u", &[1], &["only 1"]);
}

#[test]
fn only_the_row_that_is_hit_rolls_its_dice() {
    rules("table t -> number { 1 => d6; 2 => d8 }").rolls("t[2]", &[8], 8);
}

#[test]
fn a_gap_is_an_error_at_load() {
    refused("table t on d6 { 1-2 => 1; 4-6 => 2 }", "table-gap: 3");
    refused("table t on 2d6 { 2-11 => 1 }", "table-gap: 12");
    refused("table t { 1-2 => 1; 4-6 => 2 }", "table-gap: 3");
    refused_on_basics("table t { Head => 1; Body => 2 }", "table-gap: Arm");
    refused("table t {\n | | 1 | 3 |\n | 1 | 0 | 0 |\n}", "table-gap");
    rules("table t on 2d6 { 2-12 => 1 }").is_quiet("t[2]", &[]);
}

#[test]
fn an_overlap_is_an_error_at_load() {
    refused("table t on d6 { 1-3 => 1; 3-6 => 2 }", "table-overlap: 3");
    refused("table t { 5+ => 1; 9 => 2 }", "table-overlap: 9");
    refused_on_basics(
        "table t { Head, Arm => 1; Arm, Body => 2 }",
        "table-overlap: Arm",
    );
}

#[test]
fn a_look_up_that_no_row_takes_names_the_table_and_the_value() {
    primer()
        .fails("hit_location[137]", "no-row: hit_location")
        .fails("hit_location[137]", "no-row: 137");
    rules("table t {\n | | 1 |\n | 1 | 0 |\n}").fails("t[1, 44]", "no-row: 44");
}

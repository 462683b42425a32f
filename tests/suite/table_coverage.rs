//! Gaps and overlaps in tables.

use crate::support::{Folder, check};

fn messages(head: &str, rows: &str) -> Vec<String> {
    let rows: String = rows
        .split("; ")
        .map(|keys| format!("  {keys} => 0\n"))
        .collect();
    problems(&format!("table t{head} {{\n{rows}}}"))
}

fn problems(table: &str) -> Vec<String> {
    let rules =
        format!("choice Spot {{ Top, Side, Foot }}\nsetting die = d8\nsetting least = 3\n{table}");
    let mut messages: Vec<String> = check(&rules)
        .iter()
        .map(|problem| problem.message().to_owned())
        .collect();
    messages.sort();
    messages
}

#[test]
fn tables_that_cover_what_can_come_up_pass() {
    for (head, rows) in [
        (" on 2d6", "2-6; 7; 8-12"),
        (" on 2d6kh1+1", "2-7"),
        (" on d{10, 20} + d3", "11-13; 21-23"),
        (" on d6!", "1-5; 7+"),
        (" on d6", "2; 5; else"),
        (" on d6", "1-2; from least"),
        (" on 4dF", "-4 to -1; 0; 1+"),
        ("(sides: number) on 1d(sides)", "1-2; 3"),
        ("(n: number) on d6", "1; from n"),
        ("", "0 or less; 1-5; 6+"),
        ("", "Top, Side; Foot"),
    ] {
        assert_eq!(messages(head, rows), [""; 0], "{head}: {rows}");
    }
}

#[test]
fn every_gap_is_reported_with_its_numbers() {
    assert_eq!(
        messages(" on 2d6", "3-5; 8-11"),
        [
            "`t` has no row for 12, which 2d6 can roll",
            "`t` has no row for 2, which 2d6 can roll",
            "`t` has no row for 6 to 7, which 2d6 can roll",
        ]
    );
    assert_eq!(
        messages(" on die", "1-6"),
        ["`t` has no row for 7 to 8, which 1d8 can roll"]
    );
    assert_eq!(
        messages(" on d6", "from least"),
        ["`t` has no row for 1 to 2, which 1d6 can roll"]
    );
    assert_eq!(messages(" on d6", "1-6; 9+"), ["`t` has no row for 7 to 8"]);
    assert_eq!(
        messages("(sides: number) on 1d(sides)", "1; 3"),
        ["`t` has no row for 2"]
    );
    assert_eq!(messages("", "Side"), ["`t` has no row for Top, Foot"]);
    assert!(messages(" on d6!", "1-5; 7-500")[0].starts_with("`t` has no row for 501 or more"));
}

#[test]
fn every_overlap_is_reported() {
    assert_eq!(
        messages(" on d10", "1-5; 4-9; 9-10"),
        [
            "two rows of `t` both take 4 to 5",
            "two rows of `t` both take 9"
        ]
    );
    assert_eq!(
        messages("", "Top, Side; Side, Foot"),
        ["two rows of `t` both take Side"]
    );
}

#[test]
fn both_sides_of_a_grid_are_checked() {
    let grid = "table t {\n|   | 1-2 | 2 |\n| 1 | 0 | 0 |\n| 3 | 0 | 0 |\n}";
    assert_eq!(
        problems(grid),
        ["`t` has no row for 2", "two columns of `t` both take 2"]
    );
}

#[test]
fn an_extension_may_overlap_what_it_extends_but_not_itself() {
    let extended = |rows: &str| {
        let folder = Folder::with(&[
            ("base.rules", "table t on d20 {\n 1-10 => 0\n 11-20 => 1\n}"),
            (
                "top.rules",
                &format!("use \"base.rules\"\nextend table t {{\n{rows}\n}}"),
            ),
        ]);
        folder.run(&["check", "top.rules", "--json"]).json()["problems"].take()
    };
    assert_eq!(extended("1-15 => 0"), serde_json::json!([]));
    assert_eq!(
        extended("1-15 => 0\n15 => 1")[0]["message"],
        "two rows of `t` both take 15"
    );
}

#[test]
fn thresholds_out_of_order_get_a_warning() {
    assert_eq!(
        messages("", "from 10; from 5"),
        ["a row of `t` can never be the result"]
    );
    assert_eq!(
        messages("", "up to 10; up to 5"),
        ["a row of `t` can never be the result"]
    );
}

#[test]
fn a_gap_comes_in_the_same_pass_as_other_errors() {
    assert_eq!(
        problems("table t on d6+1 { 2-6 => 0 }\nlet Broken = Missing").len(),
        2
    );
}

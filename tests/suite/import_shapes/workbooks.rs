//! Workbooks. Each sheet of the samples starts in cell B3.

use super::{Imported, WARES, WEAPONS, import};
use crate::support::root;

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(root().join("tests/fixtures/import").join(name)).unwrap()
}

/// The sheets are `Guns`, `Odd Finds`, and `Dates`, whose first roll has become the 3rd of January.
fn campaign(flags: &[&str]) -> [Imported; 2] {
    ["campaign.xlsx", "campaign.ods"].map(|name| import(name, bytes(name), flags))
}

#[test]
fn a_sheet_gives_what_its_csv_gives() {
    let csv = "Name,Class,Range,RoF,Dam,Pen,Clip\nRivet Gun,Basic,40,S/3/–,1d10+3 I,1,1200\nÉpée,Melee,-,-,1d10 R,2,";
    let expected = import("a.csv", csv, WEAPONS).says(0, &[]).text;
    for read in campaign(WEAPONS) {
        assert_eq!(
            read.says(
                0,
                &["holds a date", "names no field, and likewise in 1 more"]
            )
            .text,
            expected
        );
    }
}

#[test]
fn section_picks_a_sheet() {
    for read in campaign(&["--section", "odd finds"]) {
        assert_eq!(
            read.says(0, &[]).text,
            "table odd_finds on d6 {\n  1-3 => \"Rope\"\n  4-5 => \"Coin\"\n  6   => \"Map\"\n}\n"
        );
    }
    for read in campaign(&["--section", "Armour"]) {
        assert!(
            read.says(2, &["no table is headed"])
                .help(0)
                .contains("`Guns`, `Odd Finds` and `Dates`")
        );
    }
}

#[test]
fn a_problem_names_its_sheet_and_row() {
    for read in campaign(&["--section", "Dates"]) {
        let read = read.says(1, &["holds a date", "`3 Jan 2024` can't be read as a roll"]);
        assert!(
            read.problems[0]["file"]
                .as_str()
                .unwrap()
                .ends_with(", sheet Dates")
        );
        assert_eq!(read.problems[0]["line"], 4);
    }
}

/// `Blades` is bold, the cost of Axe and Pick is one merged cell, Pick's note is an error, Saw is struck out, Awl's cost
/// is a formula that was never worked out, and the sheet `Old` is hidden.
#[test]
fn cells_are_read_as_the_sheet_shows_them() {
    let with = |more: &[&str]| import("a.xlsx", bytes("styled.xlsx"), &[WARES, more].concat());
    let said = [
        "a formula has no value, in 2 places",
        "struck-out text",
        "`Old` is left out",
        "name is struck out",
        "`=C5*2`",
        "1 of 3 rows",
    ];
    let read = with(&["--anyway"]).says(0, &said);
    assert!(read.entries().starts_with("# Blades Axe: cost: 5 note: 25% dam: 1d6 Pick: cost: 5 note: \"#REF!\" dam: 1d4 # To mend"), "{read:?}");
    assert_eq!(
        with(&["--section", "Old"]).says(0, &[]).entries(),
        "Adze: cost: 2"
    );
}

#[test]
fn what_is_no_workbook_is_named() {
    let whole = bytes("campaign.xlsx");
    import("a.xlsx", &whole[..whole.len() / 2], &[]).says(1, &["is damaged"]);
    let old =
        import("a.xls", b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", &[]).says(1, &["is a spreadsheet"]);
    assert!(old.help(0).contains(".xlsx"));
}

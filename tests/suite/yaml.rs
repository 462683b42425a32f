//! Entries in YAML, in every form that people write them.

use houserule::{Engine, MemoryPacks, Problems};
use serde_json::{Value as Json, json};

use crate::support::{codes, load_files, roll_on};

const RULES: &str = r#"
choice Place { Head, "Right Arm", Leg }
choice Cover { None, Soft }
kind tag
kind state
state Burning {}
state Dazed {}
tag Keen {}
tag "Twin-linked" {}
tag Blast(x) {}
tag Inflict(effect: state, rounds = 1) {}
tag Extra(more: dice) {}
record Part { size = 1 }
record Item {
  damage: dice = 0
  max_range or Rng or "How Far" = 0
  heavy = false
  note = "plain"
  place: Place = Head
  cover: Cover = Soft
  tags: [tag] = []
  guard: {Place: number} = 0
  sizes: [number] = []
  part: Part = Part()
  parts or guard: [Part] = []
}
"#;

fn load(yaml: &str) -> Result<Engine, Problems> {
    let parts = "Part:\n  Small Cog: { size: 2 }\n  Big Cog: { size: 9 }";
    load_files(&[("a.rules", RULES), ("b.yaml", yaml), ("c.yml", parts)])
}

#[track_caller]
fn value(engine: &Engine, program: &str) -> Json {
    roll_on(engine, program, &[])["value"].take()
}

/// Each way to write the field, on a line of its own, makes the program give the value.
#[track_caller]
fn assert_forms(field: &str, forms: &[&str], program: &str, expected: Json) {
    for form in forms {
        let engine = load(&format!("Item:\n  Thing:\n    {field}: {form}\n")).unwrap();
        assert_eq!(value(&engine, program), expected, "{field}: {form}");
    }
}

#[test]
fn numbers_are_decimal_however_written() {
    assert_forms(
        "max_range",
        &["7", "007", "+7", "'7'", "7+", "“7”"],
        "Thing.max_range",
        json!(7),
    );
    assert_forms("max_range", &["010"], "Thing.max_range", json!(10));
    assert_forms(
        "max_range",
        &["-7", "−7", "–7"],
        "Thing.max_range",
        json!(-7),
    );
    assert_forms(
        "max_range",
        &["1,200", "1\u{a0}200"],
        "Thing.max_range",
        json!(1200),
    );
}

#[test]
fn what_is_no_whole_number_is_refused() {
    for form in [
        "1e3",
        "0x10",
        "1.5",
        "1.200",
        "1,20",
        "0,500",
        "yes",
        "",
        "—",
        "[1]",
        "9223372036854775808",
    ] {
        let problems = load(&format!("Item:\n  Thing:\n    max_range: {form}")).unwrap_err();
        assert_eq!(codes(&problems), ["type-mismatch"], "{form}");
        assert_eq!(problems.iter().next().unwrap().line(), Some(3), "{form}");
    }
}

#[test]
fn flags_take_yes_and_no() {
    assert_forms(
        "heavy",
        &["yes", "Yes", "TRUE", "on"],
        "Thing.heavy",
        json!(true),
    );
    assert_forms(
        "heavy",
        &["no", "NO", "false", "off"],
        "Thing.heavy",
        json!(false),
    );
}

#[test]
fn text_stays_as_written() {
    for text in ["007", "1e3", "no", "1.50", "none", "a {b}, c"] {
        assert_forms("note", &[text], "Thing.note", json!(text));
    }
    assert_forms("note", &["", "~"], "Thing.note", json!(""));
}

#[test]
fn dice_take_any_case_spacing_and_minus() {
    assert_forms(
        "damage",
        &["1d10+2", "1D10 + 2", "d10\u{a0}+\u{a0}2"],
        "\"{Thing.damage}\"",
        json!("1d10+2"),
    );
    assert_forms(
        "damage",
        &["1d10-1", "1d10–1", "1D10 − 1"],
        "\"{Thing.damage}\"",
        json!("1d10-1"),
    );
    assert_forms("damage", &["3", "03"], "(roll Thing.damage) + 0", json!(3));
}

#[test]
fn members_match_in_any_case_and_spacing() {
    assert_forms(
        "place",
        &["Right Arm", "RightArm", "right_arm", "RIGHT-ARM"],
        "Thing.place",
        json!("Right Arm"),
    );
    assert_forms("place", &["none", "—", "-", ""], "Thing.place", Json::Null);
    assert_forms("cover", &["none"], "Thing.cover", json!("None"));
}

#[test]
fn ratings_take_brackets_or_none() {
    let forms = [
        "[Blast(3)]",
        "[Blast (3)]",
        "[blast 3]",
        "BLAST3",
        "[Blast: 3]",
        "{ Blast: 3 }",
        "Blast [3]",
        "\n    - Blast ( 03 )",
    ];
    assert_forms("tags", &forms, "rating(Thing, Blast)", json!(3));
    assert_forms(
        "tags",
        &["Blast -3", "Blast (−3)"],
        "rating(Thing, Blast)",
        json!(-3),
    );
}

#[test]
fn ratings_are_read_by_their_types() {
    assert_forms(
        "tags",
        &["[Inflict (Burning)]", "inflict burning"],
        "Thing.tags",
        json!(["Inflict (Burning, 1)"]),
    );
    assert_forms(
        "tags",
        &[
            "[Inflict(Dazed, 2)]",
            "Inflict (dazed,2)",
            "{ Inflict: [Dazed, 2] }",
        ],
        "Thing.tags",
        json!(["Inflict (Dazed, 2)"]),
    );
    assert_forms(
        "tags",
        &["[Extra(1D5 + 1)]", "Extra 1d5+1"],
        "Thing.tags",
        json!(["Extra (1d5+1)"]),
    );
}

#[test]
fn a_list_of_rules_may_be_one_text() {
    let forms = [
        "Keen, twin linked",
        "\"Keen; TwinLinked,\"",
        "“Keen, Twin-linked”",
        "\n      - Keen\n      - Twin Linked",
        "[Twin-linked, Keen]",
    ];
    assert_forms("tags", &forms, "Thing.tags", json!(["Keen", "Twin-linked"]));
}

#[test]
fn a_dash_or_nothing_is_an_empty_list() {
    for form in ["—", "–", "-", "none", "None", "", "[]", "~", "[—]", "''"] {
        let yaml = format!(
            "Item:\n  Base: {{ tags: Keen }}\n  A: {{ like: Base, tags: {form} }}\n  B:\n    like: Base\n    tags: {form}"
        );
        assert_eq!(
            value(&load(&yaml).unwrap(), "count(A.tags) + count(B.tags)"),
            0,
            "{form}"
        );
    }
}

#[test]
fn wrong_ratings_are_errors() {
    for form in [
        "Blast, Keen",
        "Keen (3)",
        "Keen Blast (3)",
        "Blast (3) Keen",
        "Blast (3",
        "Blast (1, 2)",
        "Inflict",
    ] {
        let problems = load(&format!("Item:\n  Thing:\n    tags: {form}")).unwrap_err();
        assert_eq!(codes(&problems), ["bad-rating"], "{form}");
    }
}

#[test]
fn a_map_takes_members_else_or_one_value() {
    let program = "[Thing.guard[Head], Thing.guard[RightArm], Thing.guard[Leg]]";
    let forms = [
        "{ head: 1, Right arm: 4, LEG: 4 }",
        "{ else: 4, Head: 1 }",
        "\n      Head: 1\n      Right Arm, Leg: 4",
    ];
    assert_forms("guard", &forms, program, json!([1, 4, 4]));
    assert_forms("guard", &["4", "{ Else: 4 }"], program, json!([4, 4, 4]));
}

#[test]
fn records_nest_inline_or_by_name() {
    assert_forms(
        "part",
        &["big cog", "{ size: 9 }", "{ like: Big Cog }"],
        "Thing.part.size",
        json!(9),
    );
    let forms = ["[Small Cog, { size: 9 }]", "Small Cog, Big Cog"];
    assert_forms(
        "parts",
        &forms,
        "[part.size for part in Thing.parts]",
        json!([2, 9]),
    );
    assert_forms("sizes", &["[1, 02]", "1, 2"], "Thing.sizes", json!([1, 2]));
}

#[test]
fn whole_files_give_one_result_however_they_are_typed() {
    for yaml in [
        "Item:\n  Old Épée: { max_range: 5, tags: [Keen] }",
        "ITEM:\n  old e\u{301}pe\u{301}e: { Max Range: 5, TAGS: keen }",
        "Item:\n\tOld Épée:\n\t\tmax-range:\t5\n\t\ttags: Keen",
        "Item:\r\n\u{a0}\u{a0}“Old Épée”: { maxRange:\u{a0}5, tags: ‘Keen’ }\r\n",
        "\u{feff}---\nItem:\n  Other: {}\n---\nItem:\n  Old Épée: { max_range: 5, tags: Keen }\n...\n",
        "_shared: &base { max_range: 5, tags: [] }\nItem:\n  Old Épée: { <<: *base, tags: Keen }",
        "Item:\n  Old Épée: { Like: later one, tags: Keen }\n  Later One: { max_range: 5, tags: Blast 1 }",
        r#"{"Item":{"Old Épée":{"max_range":5,"tags":["Keen"]}}}"#,
    ] {
        let engine = load(yaml).unwrap();
        assert_eq!(value(&engine, "OldÉpée.max_range"), 5, "{yaml}");
        assert_eq!(value(&engine, "OldÉpée.tags"), json!(["Keen"]), "{yaml}");
    }
}

#[test]
fn every_fault_of_a_file_is_marked_in_one_pass() {
    let yaml = "Item:\n  É: { max_rang: 1, tags: \"Keen, Blsat (2)\" }\n  B: { heavy: no, Heavy: yes }\n  C: { like: Z }";
    let problems = load(yaml).unwrap_err();
    let places: Vec<_> = problems
        .iter()
        .map(|problem| {
            (
                problem.code(),
                problem.line().unwrap(),
                problem.column().unwrap(),
            )
        })
        .collect();
    assert_eq!(
        places,
        [
            ("unknown-key", 2, 8),
            ("unknown-name", 2, 34),
            ("repeated-key", 3, 19),
            ("unknown-name", 4, 14)
        ]
    );
}

#[test]
fn a_broken_file_is_not_blamed_again_where_its_entries_are_used() {
    let rules = "record Item { size = 1 }\ndefine size_of_axe() = Axe.size";
    let problems =
        load_files(&[("a.rules", rules), ("b.yaml", "Item:\n  Axe: { size: 2")]).unwrap_err();
    assert_eq!(codes(&problems), ["yaml"]);
}

fn stacked(top: &[(&str, &str)]) -> Result<Engine, Problems> {
    let base = MemoryPacks::new()
        .with("base/a.rules", format!("{RULES}\nlet Made = Item(max_range: 1, heavy: true)"))
        .with("base/b.yaml", "Item:\n  Axe: { max_range: 1, heavy: yes, guard: { Head: 1, Right Arm: 2, Leg: 3 } }\n  Copy: { like: Axe }\n  Own: { like: Axe, max_range: 3 }");
    let packs = top.iter().fold(base, |packs, (path, text)| {
        packs.with(&format!("top/{path}"), *text)
    });
    Engine::loader().pack("base").pack("top").load_from(&packs)
}

#[test]
fn a_change_reaches_entries_that_are_like_it() {
    let engine = stacked(&[(
        "a.yaml",
        "Item:\n  axe: { change: { max_range: 5 } }\n  Made: { change: { max_range: 6 } }",
    )])
    .unwrap();
    assert_eq!(
        value(
            &engine,
            "[item.max_range for item in [Axe, Copy, Own, Made]]"
        ),
        json!([5, 5, 3, 6])
    );
    assert_eq!(value(&engine, "Axe.heavy and Made.heavy"), true);
    let problems = stacked(&[("a.yaml", "Item:\n  Axe: { max_range: 5 }")])
        .unwrap()
        .warnings();
    assert_eq!(codes(&problems), ["hides"]);
}

#[test]
fn a_member_that_a_later_pack_adds_needs_an_else() {
    let problems = stacked(&[("a.rules", "extend choice Place { Tail }")]).unwrap_err();
    assert_eq!(codes(&problems), ["missing-member"]);
}

#[test]
fn a_long_chain_of_like_loads() {
    let chain: String = (0..3000)
        .map(|n| format!("  Link {n}: {{ like: Link {} }}\n", n + 1))
        .collect();
    let engine = load(&format!("Item:\n{chain}  Link 3000: {{ max_range: 8 }}")).unwrap();
    assert_eq!(value(&engine, "Link0.max_range"), 8);
}

#[test]
fn a_field_or_a_rule_in_the_wrong_place_is_named_as_that() {
    let rules = "kind tag\nkind mood\nmood Calm { }\nrecord Unit { size = 1; tags: [tag] = [] }";
    for (yaml, help) in [
        ("Unit:\n  Big:\n  size: 3", "Indent it"),
        ("Unit:\n  Big: { tags: [Calm] }", "It is a `mood`"),
    ] {
        let files = [("a.rules", rules), ("a.yaml", yaml)];
        let told = crate::support::load_files(&files).unwrap_err().to_string();
        assert!(told.contains(help), "{told}");
    }
}

#[test]
fn valid_yaml_is_never_changed() {
    for (written, note) in [
        ("{ note: fish\n      &chips too }", "fish &chips too"),
        (
            "{ note: a\n      *b 'c\n      !d, heavy: no }",
            "a *b 'c !d",
        ),
        ("note: ‘Tis the dogs’", "‘Tis the dogs’"),
        ("{ note: “Run” }", "“Run”"),
        (
            "note: a\tb\u{a0}c\u{ad}d:\u{a0}no.\u{a0}#1",
            "a\tb\u{a0}c\u{ad}d:\u{a0}no.\u{a0}#1",
        ),
        (
            "note: |\n      a\tb\u{a0}c\n      \td\n\n      \u{a0}e\n    heavy: no",
            "a\tb\u{a0}c\n\td\n\n\u{a0}e\n",
        ),
        ("note: \u{a0}a\u{a0} # b", "\u{a0}a\u{a0}"),
        ("{ note: a\u{a0}, heavy: no }", "a\u{a0}"),
        ("note:\u{a0}a", "a"),
        ("note: |2-\n      \ta", "\ta"),
        (
            "note:\n      — Who goes there?\n      — A friend.",
            "— Who goes there? — A friend.",
        ),
        (
            "note: \"He said “go”\n      and left\"",
            "He said “go” and left",
        ),
    ] {
        let engine = load(&format!("Item:\n  Thing:\n    {written}\n")).unwrap();
        assert_eq!(value(&engine, "Thing.note"), note, "{written}");
    }
    let yaml = "Scene:\n  Gate:\n    lines:\n      - — Who goes there?\n";
    let engine = load_files(&[
        ("a.rules", "record Scene { lines: [text] = [] }"),
        ("b.yaml", yaml),
    ])
    .unwrap();
    assert_eq!(value(&engine, "Gate.lines"), json!(["— Who goes there?"]));
}

#[test]
fn a_comma_ends_an_item_of_text_even_inside_parentheses() {
    for (written, lines, warnings) in [
        ("[a (b, c)]", json!(["a (b", "c)"]), 1),
        ("[“a, b”, c]", json!(["“a", "b”", "c"]), 1),
        ("['a (b, c)', d]", json!(["a (b, c)", "d"]), 0),
        ("\n      - a (b, c)\n      - d", json!(["a (b, c)", "d"]), 0),
    ] {
        let yaml = format!("Scene:\n  Gate:\n    lines: {written}\n");
        let engine = load_files(&[
            ("a.rules", "record Scene { lines: [text] = [] }"),
            ("b.yaml", &yaml),
        ])
        .unwrap();
        assert_eq!(engine.warnings().iter().count(), warnings, "{written}");
        assert_eq!(value(&engine, "Gate.lines"), lines, "{written}");
    }
}

#[test]
fn what_is_not_valid_is_still_repaired() {
    for (yaml, note) in [
        (
            "Item:\n\tThing:\n\t\tnote: |\n\t\t\ta\tb\n\t\t\t\tc\n\t\theavy: no",
            "a\tb\n\tc\n",
        ),
        ("Item:\n  Thing:\n    note: \"a”\n    place: “Leg\"\n", "a"),
        ("Item:\n  Thing:\n    note: “a: b”\n", "a: b"),
        (
            "Item:\n  Thing: { note: “a, b”, guard: “2”, tags: [“Keen”, Blast\u{a0}2] }",
            "a, b",
        ),
    ] {
        assert_eq!(value(&load(yaml).unwrap(), "Thing.note"), note, "{yaml}");
    }
}

#[test]
fn a_field_goes_by_its_other_names() {
    for key in ["Rng", "rng", "how far"] {
        assert_forms(key, &["7"], "Thing.max_range", json!(7));
    }
    assert!(load("Item:\n  Thing: { Rng: 1, max_range: 2 }").is_err());
    assert!(load_files(&[("a.rules", "record A { b or X = 0, c or x = 0 }")]).is_err());
}

#[test]
fn the_value_decides_between_numbers_and_entries_of_one_name() {
    let both = "[Thing.guard[Head], sum(part.size for part in Thing.parts)]";
    assert_forms("guard", &["3", "{ Head: 3, else: 0 }"], both, json!([3, 0]));
    assert_forms("guard", &["Big Cog", "[Big Cog]"], both, json!([0, 9]));
}

//! Text as it comes from word processors and PDFs means what clean text means.

use super::*;

const CLEAN: &str = "## Where it lands.
table hit_location on d10 { # a comment
  1-3 => \"high\"
  4-10 => \"low\"
}
procedure go(n = 5) {
  step a = n -
    2
  rhai { // a comment
    say(\"hello\");
  }
  step b = hit_location[a]
}
";

#[track_caller]
fn means_the_same(text: &str) {
    rules(text)
        .gives("go()", json!({"a": 3, "b": "high", "allowed": true}))
        .says("go()", &[], &["hello"]);
}

#[test]
fn any_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        means_the_same(&CLEAN.replace('\n', end));
        let problems = support::check(&format!("let a = 1{end}{end}let b = @{end}"));
        let first = problems.iter().next().unwrap();
        assert_eq!((first.line(), first.column()), (Some(3), Some(9)));
    }
    plain().gives("let a = 1 # one\u{2028}let b = 2\u{c}a + b", 3);
}

#[test]
fn a_byte_order_mark() {
    means_the_same(&format!("\u{feff}{CLEAN}"));
    plain().gives("\u{feff}1", 1);
}

#[test]
fn any_space() {
    for space in [
        "\t",
        "\u{a0}",
        "\u{202f}",
        "\u{2003}",
        "\u{2009}",
        "\u{3000}",
        " \u{200b}",
        "\u{2060} ",
    ] {
        means_the_same(&CLEAN.replace(' ', space));
    }
}

#[test]
fn invisible_characters_do_not_part_a_name() {
    plain().gives("let dam\u{ad}age = 2; dama\u{200b}ge + damage\u{200d}", 4);
}

#[test]
fn curly_quotes_open_and_close_texts() {
    means_the_same(
        &CLEAN
            .replace("\"high\"", "“high”")
            .replace("\"low\"", "„low“"),
    );
    basics("quality “Razor Sharp” { }")
        .gives("RazorSharp", "Razor Sharp")
        .gives("“{1 + 1}\" long”", "2\" long")
        .gives("“mixed\"", "mixed");
}

#[test]
fn curly_quotes_between_straight_ones_are_text() {
    plain().gives("\"the “lucky” one’s – ×\"", "the “lucky” one’s – ×");
}

#[test]
fn any_dash_is_a_minus_or_a_range() {
    for dash in ["–", "—", "−", "‑"] {
        means_the_same(&CLEAN.replace('-', dash));
        plain().rolls(
            &format!("let n = {dash}3; n {dash}= 1; n + 1d10{dash}1"),
            &[10],
            5,
        );
        rules(&format!("table t {{ {dash}5 to {dash}1 => 1 }}")).gives("t[-5]", 1);
    }
}

#[test]
fn mathematical_signs() {
    plain()
        .gives("let n = 2 × 3; n ×= 2; n ÷ 4", 3)
        .gives("[2 ≥ 2, 3 ≤ 2, 1 ≠ 2]", [true, false, true])
        .rolls("d6ro≤2", &[2, 1], 1);
}

#[test]
fn accents_in_either_form() {
    rules("choice Arme { \"E\u{301}pe\u{301}e\" }\nlet de\u{301}ga\u{302}ts = 3")
        .gives("Épée", "Épée")
        .gives("dégâts", 3)
        .gives("\"e\u{301}\" == \"é\"", true);
}

#[test]
fn dice_in_data() {
    let load = |written: &str| {
        let data = format!("Weapon:\n  Club:\n    damage: {written}");
        support::load_files(&[("a.rules", BASICS), ("a.yaml", &data)])
    };
    for (written, faces, total) in [
        ("1D10 + 2", &[10][..], 12),
        ("1d10–1", &[10], 9),
        ("3", &[], 3),
        ("+1d5", &[5], 5),
        ("2d6kh1 − d4", &[1, 6, 4], 2),
    ] {
        Game(load(written).unwrap()).rolls("Club.damage", faces, total);
    }
    not_loaded(load("4d6k3"), "dice-spelling: 4d6kh3");
    not_loaded(load("1d10+SB"), "bad-dice: 1d10+SB");
}

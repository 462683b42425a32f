//! Comments, lines and names.

use super::*;
use crate::support::Folder;

#[test]
fn a_hash_starts_a_comment_outside_texts() {
    plain()
        .gives("1 # + 2", 1)
        .gives("# first\n\"a # b\"", "a # b");
}

#[test]
fn double_hash_lines_describe_the_declaration_below() {
    let text = "# private\n## Twice\n## as much.\ndefine twice(n: number) = n * 2\n\
                ## Stray.\n\ndefine other() = 1";
    let folder = Folder::with(&[("a.rules", text)]);
    let shown = folder.run(&["show", "twice", "-p", "a.rules"]).ok();
    assert!(
        shown.contains("Twice as much.") && !shown.contains("private"),
        "{shown}"
    );
    assert!(
        !folder
            .run(&["show", "other", "-p", "a.rules"])
            .ok()
            .contains("Stray")
    );
}

#[test]
fn fields_parameters_and_steps_have_descriptions() {
    let text = "record Box {\n  ## In spans.\n  width = 1\n}\n\
                procedure pack(\n  ## What is packed.\n  box: Box,\n) {\n  ## Room left.\n  step room = box.width\n}";
    let folder = Folder::with(&[("a.rules", text)]);
    assert!(
        folder
            .run(&["show", "Box", "-p", "a.rules"])
            .ok()
            .contains("In spans.")
    );
    let shown = folder.run(&["show", "pack", "-p", "a.rules"]).ok();
    assert!(
        shown.contains("What is packed.") && shown.contains("Room left."),
        "{shown}"
    );
}

#[test]
fn a_line_end_or_a_semicolon_ends_a_statement() {
    plain()
        .gives("let a = 1\nlet b = 2; a + b", 3)
        .gives(";;1;\n", 1)
        .fails("let a = 1 a", "syntax");
}

#[test]
fn a_line_goes_on_inside_brackets() {
    plain()
        .gives("(1\n+ 2\n)", 3)
        .gives("(5\n- 2)", 3)
        .gives("[\n1 # one\n- 3\n, 2,\n]", [-2, 2])
        .gives("max(\n1\n* 7,\n2,\n)", 7)
        .gives("[n\nfor n in 1..3\nif n > 1]", [2, 3]);
}

#[test]
fn a_line_goes_on_after_an_operator_or_a_comma() {
    plain()
        .gives("5 -\n2", 3)
        .gives("true and # why\n\nfalse", false)
        .gives("let a =\n4\na", 4);
    rules("table t { 1,\n2 => 5 }").gives("t[2]", 5);
}

#[test]
fn a_line_goes_on_before_a_dot_then_or_else() {
    plain()
        .rolls(
            "roll(2d6)\n  .keep_highest(1)\n  # why\n  .total",
            &[2, 5],
            5,
        )
        .gives("if false\nthen 1\nelse 2", 2)
        .gives("let a = 0\nif false { a = 1 }\nelse { a = 2 }\na", 2);
}

#[test]
fn a_statement_that_does_nothing_is_an_error() {
    refused("procedure p() {\n  step a = 5\n  - 2\n}", "does-nothing");
    refused(
        "procedure p(a = 1) {\n  a == 2\n  step b = a\n}",
        "does-nothing",
    );
    plain()
        .fails("let a = 5\n- 2\na", "does-nothing")
        .fails("5\n- 2", "does-nothing")
        .fails("5\n+ 2", "syntax");
}

#[test]
fn things_are_capitalised_and_all_else_is_not() {
    refused("choice size { Small }", "naming");
    refused("choice Size { small }", "naming");
    refused("record box { a = 1 }", "naming");
    refused("rule bonus { }", "naming");
    refused("procedure Go() { step a = 1 }", "naming");
    refused("procedure go() { step Far = 1 }", "naming");
    refused("record Box { Width = 1 }", "naming");
}

#[test]
fn a_thing_may_be_declared_by_its_printed_name() {
    basics("quality \"Razor Sharp\" { }\nchoice Limb { \"Right Arm\" }")
        .gives("RazorSharp", "Razor Sharp")
        .gives("RightArm", "Right Arm");
}

#[test]
fn names_of_things_match_whatever_their_case_spaces_and_punctuation() {
    basics("quality \"Twin-linked\" { }\nlet \"Hunter's Bow\" = Weapon(pen: 3)")
        .gives("[TwinLinked, TWINLINKED, Twin_Linked]", ["Twin-linked"; 3])
        .gives("HuntersBow.pen + Weapon.\"hunters  BOW!\".pen", 6);
    refused_on_basics(
        "quality \"Twin-linked\" { }\nquality TwinLinked { }",
        "duplicate",
    );
}

#[test]
fn a_sign_before_a_digit_tells_names_apart() {
    basics("let \"Sword +1\" = Weapon(pen: 1)\nlet \"Sword -1\" = Weapon(pen: 2)\nlet \"Sword 1\" = Weapon(pen: 3)")
        .gives("[Weapon.\"sword+1\".pen, Weapon.\"Sword -1\".pen, Sword1.pen]", [1, 2, 3]);
}

#[test]
fn names_may_be_in_any_script() {
    rules("choice Часть { Голова, Рука }\ndefine 倍(数: number) = 数 * 2\nchoice 部位 { 頭, 腕 }")
        .gives("ГОЛОВА", "Голова")
        .gives("let größe = 倍(4); größe", 8)
        .gives("頭 < 腕", true)
        .gives("let क्षति = 2; क्षति", 2);
}

#[test]
fn a_quoted_name_reaches_any_printed_name() {
    basics("let \"2-Handed Axe\" = Weapon(pen: 4)\nchoice Size { \"10 ft\" }\nquality \"3 Barrels\" { }")
        .gives("Weapon.\"2-Handed Axe\".pen", 4)
        .gives("Size.\"10 ft\"", "10 ft")
        .gives("quality.\"3 Barrels\"", "3 Barrels");
}

const TWO_HEAVIES: &str = "choice Class { Light, Heavy }\nquality Heavy { }\n\
                           define is_heavy(class: Class) = class == Heavy";

#[test]
fn the_expected_type_decides_between_things_of_one_name() {
    basics(TWO_HEAVIES)
        .gives("is_heavy(Heavy)", true)
        .gives("Light < Heavy", true)
        .gives("Heavy > Light", true)
        .gives("Weapon(qualities: [Heavy]) has Heavy", true);
}

#[test]
fn failing_that_the_name_needs_its_type() {
    basics(TWO_HEAVIES)
        .fails("let x = Heavy; x", "ambiguous-name: Class.Heavy")
        .gives("let x = Class.Heavy; is_heavy(x)", true)
        .gives("let x = quality.Heavy; (Weapon() + x) has Heavy", true);
}

#[test]
fn declarations_come_in_any_order_and_any_file() {
    files(&[
        ("a.rules", "let total = twice(base)\nbonus Lucky { on go.n { n += total } }"),
        ("b/c.rules", "procedure go(with: [bonus]) { step n = 1 }\ndefine twice(n: number) = n * 2\nlet base = 4\nkind bonus"),
    ])
    .gives("go([Lucky]).n", 9);
}

#[test]
fn an_unknown_name_is_an_error_at_load() {
    let go = "procedure go(w: Weapon) { step n = 1 }\n";
    for (unknown, code) in [
        ("define f() = if true then 1 else missing", "unknown-name"),
        ("quality Q { on gone.n { n += 1 } }", "unknown-procedure"),
        ("quality Q { on go.m { say \"x\" } }", "unknown-step"),
        ("quality Q { on go.n { n += w.missing } }", "unknown-field"),
        ("quality Q { on go.n as missing { n += 1 } }", "no-holder"),
        ("quality Q { runs before Missing }", "unknown-name"),
        (
            "quality Q { before go { w gains Missing } }",
            "unknown-name",
        ),
        ("talent Q { }", "unknown-kind"),
        ("record R { a: Missing }", "unknown-type"),
        ("let W = Weapon(missing: 1)", "unknown-field"),
    ] {
        refused_on_basics(&format!("{go}{unknown}"), code);
    }
}

const RESERVED: &str = "if then else for in and or not mod let while stop forbid say roll has gains \
                        loses true false none rhai expect given d6 d20kh1 dF";

#[test]
fn reserved_words_are_no_names() {
    for word in RESERVED.split_whitespace() {
        plain().fails(&format!("let {word} = 1"), "reserved-word");
        refused(&format!("define f({word}: number) = 1"), "reserved-word");
        refused(&format!("procedure {word}() {{ }}"), "reserved-word");
    }
}

#[test]
fn reserved_words_may_name_fields() {
    for word in RESERVED
        .split_whitespace()
        .filter(|word| *word == word.to_lowercase())
    {
        rules(&format!("record R {{ {word} = 1 }}"))
            .gives(&format!("let r = R({word}: 2); r.{word} += 1; r.{word}"), 3);
    }
}

#[test]
fn no_other_word_is_reserved() {
    let words = "step dice key on now rule table from of use kind choice record define procedure setting example \
                 replace extend remove before after instead runs as when unless with up to rounded rounds \
                 d df d6_table damage iffy format note order rolled rolls index";
    for word in words.split_whitespace() {
        plain().gives(
            &format!("let {word} = 1\n{word} += 2\n{word} = {word} * 2\n{word} - 1"),
            5,
        );
    }
}

#[test]
fn a_packs_own_names_shadow_built_in_ones() {
    rules("define abs(n: number) = 42\nlet count = 7").gives("abs(-1) + count", 49);
}

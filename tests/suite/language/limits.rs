//! What is at a limit works, and what is past it gets an error that names the limit.

use super::*;

/// Each way to nest, as what goes before and after the innermost `1`.
const NESTS: [(&str, &str); 6] = [
    ("(", ")"),
    ("abs(", ")"),
    ("[", "]"),
    ("\"{", "}\""),
    ("if true then ", " else 0"),
    ("if true { ", " }"),
];

#[test]
fn nesting() {
    let nested = |(open, close): (&str, &str), depth| {
        let inner = if open.ends_with("{ ") {
            "say \"x\""
        } else {
            "1"
        };
        format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
    };
    for nest in NESTS {
        plain().run(&nested(nest, 64), &[]);
        plain()
            .fails(&nested(nest, 65), "limit: 64")
            .fails(&nested(nest, 5_000), "limit: 64");
    }
    for opener in [
        "(",
        "if ",
        "d{",
        "{A: ",
        "roll(",
        "rhai {{",
        "rhai { /*",
        "x[",
    ] {
        plain().fails(&opener.repeat(5_000), "limit: 64");
    }
    refused(
        &format!("record R {{ a: {} }}", "[".repeat(5_000)),
        "limit: 64",
    );
}

#[test]
fn operators_in_one_expression() {
    plain()
        .gives(&format!("1{}", " + 1".repeat(1_000)), 1_001)
        .gives(&format!("{}true", "not ".repeat(1_000)), true)
        .gives(&format!("let n = 1; {}n", "- ".repeat(1_000)), 1)
        .gives(&format!("let n = 1; n{}", ".abs()".repeat(500)), 1)
        .fails(&format!("1{}", " + 1".repeat(1_001)), "limit: 1,000")
        .fails(&format!("(1{0}){0}", " + 1".repeat(501)), "limit: 1,000");
    for (before, after) in [
        ("not ", ""),
        ("-", ""),
        ("roll ", ""),
        ("if a then b else ", ""),
        ("", ".a"),
        ("", "[1]"),
        ("", "()"),
        ("", " rounded up"),
    ] {
        let chain = format!("{}a{}", before.repeat(5_000), after.repeat(5_000));
        plain()
            .fails(&chain, "limit: 1,000")
            .fails(&format!("roll(1)d6{}", ".a".repeat(1_001)), "limit");
    }
}

#[test]
fn long_lists_and_long_chains_of_else_if_are_ordinary() {
    let chain = |branch: fn(usize) -> String, length| (0..length).map(branch).collect::<String>();
    let value = chain(|n| format!("if n == {n} then {} else ", n * 2), 500);
    let statement = |length| chain(|n| format!("if n == {n} {{ m = {} }} else ", n * 2), length);
    plain()
        .gives(&format!("let n = 499; {value} 0"), 998)
        .gives(
            &format!("let n = 499; let m = 0; {} {{ }}; m", statement(500)),
            998,
        )
        .fails(
            &format!("let n = 0; let m = 0; {} {{ }}", statement(1_100)),
            "limit: 1,000",
        )
        .gives(&format!("sum([{}])", "1 + 1, ".repeat(2_000)), 4_000);
}

#[test]
fn dice_sides_and_repeats() {
    let seeded = |program: &str| plain().0.roll(program, Draw::Seed(1));
    assert_eq!(seeded("10000d1").unwrap().number(), Some(10_000));
    plain()
        .fails("10001d6", "limit: 10,000")
        .rolls("d1000000000", &[1_000_000_000], 1_000_000_000)
        .fails("d1000000001", "limit");
    assert_cause(
        &seeded("6000d6 + 6000d6").unwrap_err(),
        true,
        "limit: 10,000",
    );
    assert_cause(
        &seeded("d1000000000rr>=2").unwrap_err(),
        true,
        "limit: 100,000",
    );
}

#[test]
fn call_depth() {
    rules("define down(n: number) -> number = if n <= 1 then 1 else 1 + down(n - 1)")
        .gives("down(200)", 200)
        .fails("down(201)", "limit: 200");
    rules("procedure p() { }\nrule Again { after p { p() } }").fails("p()", "limit: 200");
}

#[test]
fn turns_of_a_loop() {
    plain()
        .gives("let n = 0; while n < 1000000 { n += 1 }; n", 1_000_000)
        .fails("let n = 0; while n < 1000001 { n += 1 }; n", "limit");
}

#[test]
fn items_in_a_list_and_the_size_of_a_text() {
    plain()
        .gives("count(1..1000000)", 1_000_000)
        .fails("let xs = 0..1000000; xs", "limit")
        .fails(
            "let t = \"x\"; for n in 1..21 { t = \"{t}{t}\" }; t",
            "limit: 1 MiB",
        )
        .gives(
            "let t = \"x\"; for n in 1..20 { t = \"{t}{t}\" }; t != \"\"",
            true,
        );
}

#[test]
fn the_size_of_a_file() {
    refused(&" ".repeat((8 << 20) + 1), "limit: 8 MiB");
}

#[test]
fn the_files_of_a_pack() {
    let names: Vec<String> = (0..=10_000).map(|n| format!("{n}.rules")).collect();
    let all: Vec<(&str, &str)> = names.iter().map(|name| (&name[..], "")).collect();
    not_loaded(support::load_files(&all), "limit: 000 files");
}

#[test]
fn the_depth_of_yaml_and_of_calls_in_rhai() {
    let deep = format!("{}{}", "[".repeat(65), "]".repeat(65));
    not_loaded(support::load_files(&[("a.yaml", &deep)]), "limit: 64");
    files(&[(
        "a.rhai",
        "fn down(n) { if n <= 1 { 1 } else { 1 + down(n - 1) } }",
    )])
    .gives("let n = 0; rhai { n = down(60) }; n", 60)
    .fails("let n = 0; rhai { n = down(70) }; n", "limit: 64");
}

#[test]
fn operations_in_a_run() {
    let search = "let xs = 1..1000000; count(n for n in 1..200 if -n in xs)";
    plain().fails(search, "limit: operations");
}

//! Each common slip in rule text gets one error, which marks it and says what to write.

use super::*;

/// `»` stands before the place to be marked.
#[track_caller]
fn assert_marked(marked: &str, problems: impl Fn(&str) -> Problems, cause: &str) {
    let (before, _) = marked.split_once('»').unwrap();
    let line = before.split('\n').count();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    let problems = problems(&marked.replace('»', ""));
    assert_cause(&problems, true, cause);
    let places: Vec<_> = problems
        .iter()
        .map(|problem| (problem.line(), problem.column()))
        .collect();
    assert_eq!(places, [(Some(line), Some(column))], "{problems}");
}

#[test]
fn in_a_program() {
    let game = plain();
    for (marked, cause) in [
        ("max»(1, 2", "unclosed: `)`"),
        ("»[1, 2)", "unclosed: `]`"),
        ("1 + 2»)", "syntax: closes nothing"),
        ("say »\"abc", "unclosed"),
        ("say »\"abc”", "unclosed: straight"),
        ("say »'abc'", "syntax: double quotes"),
        ("\"a {1 »2}\"", "syntax: \\{"),
        ("rhai »{ if true { }", "unclosed"),
        ("1 »+", "syntax: a value"),
        ("max(1 »2)", "syntax: comma"),
        ("if 1 »= 1 { }", "syntax: `==`"),
        ("if true »1 else 2", "syntax: `then`"),
        ("if true then »1", "syntax: `else`"),
        ("if true { } »elif false { }", "syntax: `else if`"),
        ("true »&& false", "syntax: `and`"),
        ("true »|| false", "syntax: `or`"),
        ("true »AND false", "syntax: `and`"),
        ("»!true", "syntax: `not`"),
        ("1 »// note", "syntax: `#`"),
        ("7 »% 2", "syntax: `a mod b`"),
        ("7 / 2 »round up", "syntax: `rounded`"),
        ("1 < 2 »< 3", "syntax: `and`"),
        ("1\n»* 2", "syntax: the line before"),
        ("abs(n »= 1)", "syntax: `name: value`"),
        ("»1.5", "bad-number"),
        ("»30m", "bad-number: units"),
        ("1»,200", "syntax: commas"),
        ("»2 d6", "dice-spelling: `2d6`"),
        ("»n d6", "dice-spelling: `(n)d6`"),
        ("4d6»kh(2)", "dice-spelling: keep_highest"),
        ("»rol d6", "syntax: `roll`"),
        ("»lett x = 3", "syntax: `let`"),
        ("»roll = 3", "reserved-word"),
        ("x »gain Y", "syntax: `gains`"),
        ("x gains Y for 3 »turns", "syntax: `rounds`"),
        ("say \"x\" »if true", "syntax: if condition {"),
        ("Right »Arm", "syntax: `RightArm`"),
        ("x -= 10 »for 2 rounds", "syntax: only `gains` and `loses`"),
        ("2d6 »vs d12", "syntax: its own quotes"),
        ("4d6 »drop lowest", "syntax: `4d6dl1`"),
        ("»yes", "unknown-name: `true`"),
        ("let x = 2; »xd5", "unknown-name: `(x)d5`"),
        ("d20 == 19 or »20", "type-mismatch: `x in [a, b]`"),
        ("let r = d20; »r + 2 > 9", "not-rolled: `let r = roll ...`"),
        ("1 »\u{7}", "syntax: U+0007"),
    ] {
        assert_marked(
            marked,
            |text| game.0.roll(text, Draw::Seed(1)).unwrap_err(),
            cause,
        );
    }
}

#[test]
fn in_a_file() {
    let check = |text: &str| support::check(&format!("{text}\nprocedure go() {{ step n = 1 }}"));
    for (marked, cause) in [
        ("rule R { on »go { } }", "syntax: `on go.STEP`"),
        ("rule R { before go.»n { } }", "syntax: `on go.n`"),
        (
            "rule R { on go.n when true »as x { } }",
            "syntax: before `when`",
        ),
        ("rule R { on go.n »if true { } }", "syntax: `when"),
        (
            "rule R »when true { on go.n { } }",
            "syntax: when the rule acts",
        ),
        ("rule R { on go.n { »when true { } } }", "syntax: `if"),
        ("rule R { »befor go { } }", "syntax: `before`"),
        ("rule R { »n += 1 }", "syntax: say when the rule acts"),
        ("rule Twin»-linked { }", "syntax: quotes"),
        ("»on go.n { }", "syntax: directly inside"),
        (
            "rule R {\n  on go.n »{ n += 1\n  after go { }\n}",
            "unclosed",
        ),
        ("rule R »{\n  on go.n { n += 1 }\n", "unclosed"),
        (
            "procedure p() {\n  let a = max»(1, 2\n  step b = a\n}",
            "unclosed",
        ),
        ("procedure p() { stop »when true }", "syntax: `stop if"),
        ("procedure p() { »return 1 }", "syntax: step"),
        ("procedure p(a: number »b: number) { }", "syntax: comma"),
        ("»procedur p() { step a = 1 }", "syntax: `procedure`"),
        ("»def f() = 1", "syntax: `define`"),
        ("define f() { »say 1; 2 }", "syntax: only `let` lines"),
        ("define f() »{ let x = 1 }", "syntax: gives no value"),
        ("let x »be 1", "syntax: inside a block"),
        (
            "procedure p() { let x: number »be 1 }",
            "syntax: takes no type",
        ),
        (
            "procedure p() { for x in [1] by x »if true { } }",
            "syntax: `if` comes before `by`",
        ),
        ("define »d(n: number) = n", "reserved-word"),
        ("table t { 1 »-> 2 }", "syntax: `=>`"),
        ("table t { »6-1 => 2 }", "syntax: `1 to 6`"),
        ("table t {\n | | 1 |\n | 1 | »| 2 |\n}", "syntax: `none`"),
        ("choice Limb { Right »Arm }", "syntax: quotes"),
        ("record R { rate »of fire = 1 }", "syntax: no space"),
        ("example \"x\" with dice 1 »2 { }", "syntax: commas"),
        ("kind k; k Rime »Bite(x) { }", "syntax: `RimeBite`"),
        (
            "procedure p() { step a = d20; step b = »a == 20 }",
            "not-rolled: `step a = roll ...`",
        ),
        ("define f(a: dice) = »a * 2", "not-rolled: `.extra(n)`"),
        (
            "table t { »>1 => 2 }\nprocedure p() { step t = t[1] }",
            "syntax",
        ),
        (
            "table t on d2 { 1-2 => \"a\" }\ndefine f() = roll t + »2",
            "type-mismatch: look the sum up",
        ),
        (
            "choice C { Turret }\ndefine f(who: number) = »target",
            "unknown-name: `who`",
        ),
        (
            "kind k; k Odd { }\ndefine f(ks: [k]) = ks has »not Odd",
            "syntax: `not x has R`",
        ),
        (
            "define f(a = 1, lucky = false) = a\nlet n = f(»lucky)",
            "unknown-name: `lucky: true`",
        ),
        (
            "kind k; k Odd { }\ndefine f(a = 1, ks: [k] = []) = a\nlet n = f(»Odd)",
            "type-mismatch: `ks: [...]`",
        ),
        ("use »../base", "syntax: quotes"),
    ] {
        assert_marked(marked, check, cause);
    }
}

#[test]
fn every_problem_comes_in_one_pass_and_none_follows_from_another() {
    let problems = support::check(
        "kind quality
         define half(n: number) = n / 2.0
         procedure go(a = true) {
           step n = half(2) && 1
           if n = 1 {
             say \"one\"
           }
           stop when a
         }
         quality Keen {
           on go.n { n += 1 }
         table t on d6 { 1-6 -> 1 }
         let sound = half(go().n) + t[1]
         let keen = [Keen]
         let typo = sonud",
    );
    let lines: Vec<_> = problems
        .iter()
        .filter_map(|problem| problem.line())
        .collect();
    assert_eq!(lines, [2, 4, 5, 8, 10, 12, 15], "{problems}");
}

#[test]
fn a_range_with_a_dash_is_pointed_out() {
    plain()
        .warns("d20 in [19-20]", &[20], "dashed-range: `19..20`")
        .is_quiet("[19 - 20, 20-19, d4+2-5]", &[1]);
}

#[test]
fn looking_for_a_change_in_the_original_of_a_copy_is_pointed_out() {
    basics(
        "condition Prone { }
        let Orc = Fighter()
        procedure hurt(foe: Fighter) { foe.wounds += 1 }",
    )
    .warns(
        "hurt(Orc); Orc.wounds",
        &[],
        "changed-copy: `let mine = Orc`",
    )
    .warns(
        "let orc = Orc; hurt(orc + Prone); orc.wounds",
        &[],
        "changed-copy: `orc gains",
    )
    .is_quiet("let orc = Orc; hurt(orc); orc.wounds", &[])
    .is_quiet("let before = Orc.wounds; hurt(Orc); Orc has Prone", &[]);
}

#[test]
fn rhai_in_an_instead_of_must_set_the_step_whichever_way_it_goes() {
    let with = |code: &str| {
        format!(
            "procedure p(n = 1) {{ step a = 9 }}\nrule R {{ instead of p.a {{ rhai {{ {code} }} }} }}"
        )
    };
    for code in [
        "if n > 3 { a = 4; }",
        "a += 1;",
        "if n == 1 { return; } a = 4;",
    ] {
        refused(&with(code), "step-not-set");
    }
    for code in [
        "if n > 3 { a = 4; } else { a = 2 }",
        "if n < 0 { throw \"no\"; } else { a = 2; }",
    ] {
        rules(&with(code)).gives("p().a", 2);
    }
}

#[test]
fn changing_the_records_that_a_function_picked_is_pointed_out() {
    let game = basics(
        "define unhurt(all: [Fighter]) = [one for one in all if one.wounds == 0]
        procedure hurt(foe: Fighter) { foe.wounds += 1 }
        procedure blast(all: [Fighter]) { for one in all { hurt(one) } }",
    );
    let with = |code: &str| format!("let all = [Fighter()]; {code}; all[1].wounds");
    for code in [
        "for one in unhurt(all) { one.wounds += 1 }",
        "for one in unhurt(all) { hurt(one) }",
        "blast(unhurt(all))",
    ] {
        game.warns(&with(code), &[], "changed-copy: `unhurt` gives copies");
    }
    game.is_quiet(
        &with("for one in unhurt(all) { say one.wounds }; blast(all)"),
        &[],
    );
}

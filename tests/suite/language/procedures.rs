//! Steps, arguments and statements.

use super::*;

#[test]
fn a_step_stands_only_at_a_procedures_top_level() {
    refused("procedure p() { if true { step a = 1 } }", "misplaced");
    refused(
        "procedure p() { for n in 1..2 { step a = n } }",
        "misplaced",
    );
    refused(
        "procedure p() { step a = 1 }\nrule R { after p { step b = 1 } }",
        "misplaced",
    );
    refused("table t { 1 => 1 { step a = 1 } }", "misplaced");
}

#[test]
fn steps_are_what_the_trace_shows() {
    let game = rules("procedure p() { let hidden = 41; step shown = hidden + 1 }");
    let trace = game.run("p()", &[]).to_string();
    assert!(
        trace.contains("shown") && trace.contains("42") && !trace.contains("hidden"),
        "{trace}"
    );
}

#[test]
fn arguments_go_by_position_then_by_name() {
    rules("procedure p(a: number, b = 2, c = 3,) { step all = [a, b, c] }")
        .gives("p(1).all", [1, 2, 3])
        .gives("p(1, c: 9).all", [1, 2, 9])
        .gives("p(c: 7, a: 8).all", [8, 2, 7])
        .fails("p(b: 1, 5)", "extra-argument")
        .fails("p(1, a: 1)", "duplicate")
        .fails("p(1, 2, 3, 4)", "extra-argument")
        .fails("p()", "missing-argument");
}

#[test]
fn assignments() {
    plain()
        .gives("let x = 1; x = 5; x += 2; x -= 3; x *= 10; x", 40)
        .fails("x = 1", "unknown-name");
}

#[test]
fn rules_do_not_see_a_let() {
    refused(
        "procedure p() { let hidden = 1; step a = hidden }\nrule R { on p.a { a += hidden } }",
        "unknown-name: hidden",
    );
}

#[test]
fn if_for_and_while() {
    rules("procedure sign(n: number) { let s = 9; if n < 0 { s = -1 } else if n == 0 { s = 0 } else { s = 1 }; step is = s }")
        .gives("[sign(n).is for n in -1..1]", [-1, 0, 1])
        .gives("let t = 0; for n in 1..5 if n mod 2 == 1 { t += n }; t", 9)
        .rolls("let tries = 1; while d6 < 6 { tries += 1 }; tries", &[1, 5, 6], 3);
}

#[test]
fn stop_ends_the_procedure() {
    rules(
        "procedure p(n: number) {
           stop if n == 1
           step a = 1
           stop unless n > 2
           step b = 1
           for turn in 1..3 { if n == 3 { stop } }
           step c = 1
         }",
    )
    .gives("[p(n).a + p(n).b + p(n).c for n in 1..4]", [0, 1, 2, 3])
    .gives("p(1).allowed", true);
}

#[test]
fn stop_stands_only_in_the_procedures_own_body() {
    refused(
        "procedure p() { step a = 1 }\nrule R { before p { stop } }",
        "misplaced: stop",
    );
    refused(
        "procedure p() { step a = 1 }\nrule R { on p.a { stop if a > 0 } }",
        "misplaced: stop",
    );
    refused("table t { 1 => 1 { stop } }", "misplaced: stop");
    rules("procedure inner() { stop }\nprocedure outer() { inner(); step a = 1 }")
        .gives("outer().a", 1);
}

#[test]
fn later_steps_are_empty() {
    basics(
        "quality Q { }
         procedure inner() { step n = 5 }
         procedure p() {
           stop if true
           step n = 1; step yes = true; step at = Head; step q = Q; step words = \"x\"; step xs = [1]
           step held = 2d6; step rolled = roll d6; step w = Weapon(pen: 3) + Q; step nested = inner()
         }",
    )
    .gives("let o = p(); [o.n, roll o.held, o.rolled, o.w.pen, roll o.w.damage, o.nested.n]", [0; 6])
    .gives("let o = p(); [count(o.xs), count(o.rolled.faces), count(o.w.qualities)]", [0; 3])
    .gives("let o = p(); [not o.yes, o.at == none, o.q == none, o.words == \"\"]", [true; 4]);
}

const GATE: &str = "
procedure go(f: Fighter, closed = false) {
  step a = 1
  f.wounds += 1
  if closed { forbid \"the gate is shut\" }
  step b = 2
}
rule Toll { after go { f.wounds += 10 } }
condition Lame { before go { f.wounds += 100; forbid \"too lame\" } }
";

#[test]
fn forbid_stops_skips_after_and_undoes_nothing() {
    basics(GATE)
        .gives(
            "go(Fighter(), true)",
            json!({"a": 1, "b": 0, "allowed": false}),
        )
        .gives("let f = Fighter(); go(f, true); f.wounds", 1)
        .gives("let f = Fighter(); go(f); f.wounds", 11);
    assert!(
        basics(GATE)
            .run("go(Fighter(), true)", &[])
            .to_string()
            .contains("the gate is shut")
    );
}

#[test]
fn forbid_may_stand_in_a_before() {
    basics(GATE)
        .gives(
            "go(Fighter() + Lame)",
            json!({"a": 0, "b": 0, "allowed": false}),
        )
        .gives("let f = Fighter() + Lame; go(f); f.wounds", 100);
}

#[test]
fn forbid_stands_nowhere_else() {
    for handler in ["on p.a", "after p"] {
        refused(
            &format!("procedure p() {{ step a = 1 }}\nrule R {{ {handler} {{ forbid \"no\" }} }}"),
            "misplaced: forbid",
        );
    }
    refused("table t { 1 => 1 { forbid \"no\" } }", "misplaced: forbid");
}

#[test]
fn a_forbidden_call_does_not_forbid_its_caller() {
    rules("procedure inner() { forbid \"no\" }\nprocedure outer() { inner(); step a = 1 }")
        .gives("outer()", json!({"a": 1, "allowed": true}));
}

#[test]
fn say_gives_a_line_for_the_table() {
    rules("procedure p() { say \"one\"; say \"slides {roll d6} metres\" }").says(
        "p()",
        &[4],
        &["one", "slides 4 metres"],
    );
}

#[test]
fn procedures_and_functions_may_call_themselves() {
    rules(
        "define factorial(n: number) = if n <= 1 then 1 else n * factorial(n - 1)
         procedure streak() { step hit = d6 == 6; step length = if hit then 1 + streak().length else 0 }",
    )
    .gives("factorial(5)", 120)
    .rolls("streak().length", &[6, 6, 1], 2);
}

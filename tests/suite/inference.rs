//! Types that nobody writes out, conversions, and names that several things share.

use serde_json::json;

use crate::support::{Folder, check, codes, run_problems, value};

const TOOLS: &str = "
kind trait
trait Heavy { }
trait Sharp(x = 2) { }
trait Old { }
choice Class { Light, Heavy }
choice Part { Handle, Blade }
record Tool {
  class = Light
  wear = 1d4
  traits: [trait] = []
  rust: {Part: number} = 0
}
let Axe = Tool(class: Heavy, traits: [Sharp(3), Heavy])
";

#[test]
fn declarations_come_in_any_order() {
    let rules = "
        procedure first(n = start) { step total = second(n).doubled + bonus[n] }
        table bonus { 3 => more }
        let more = start * 10
        procedure second(n = start) { step doubled = twice(n) }
        define twice(n = start) = n * 2
        setting start = Box().size
        record Box { size = 3 }";
    assert_eq!(value(rules, "first().total", &[]), 36);
}

#[test]
fn recursion_needs_no_written_types() {
    let rules = "
        define fact(n: number) = if n > 1 then fact(n - 1) * n else 1
        define even(n: number) = if n == 0 then true else odd(n - 1)
        define odd(n: number) = if n == 0 then false else even(n - 1)
        define upto(n: number) = if n == 0 then [] else upto(n - 1) + [n]
        define pool(n: number) = if n == 0 then 0 else pool(n - 1) + d6
        procedure climb(n: number) { step height = if n == 0 then 0 else climb(n - 1).height + 2 }
        table left {
          0 => 7
          else => right[key - 1]
        }
        table right { else => left[key] }";
    assert_eq!(
        value(rules, "[fact(5), climb(3).height, right[2]]", &[]),
        json!([120, 6, 7])
    );
    assert_eq!(value(rules, "[even(4), odd(4)]", &[]), json!([true, false]));
    assert_eq!(value(rules, "upto(3)", &[]), json!([1, 2, 3]));
    assert_eq!(value(rules, "pool(2)", &[3, 5]), 8);
}

#[test]
fn a_default_may_call_its_own_function() {
    let rules = "define deep(n: number, inner = sum(deep(m, 0) for m in 1..n)) = sum(k for k in 1..n) + inner";
    assert_eq!(value(rules, "deep(2)", &[]), 3 + 1 + 3);
}

#[test]
fn a_later_assignment_says_what_an_empty_start_holds() {
    let program = "let xs = []; for n in 1..3 { xs += [sum(xs) + n] }; xs";
    assert_eq!(value("", program, &[]), json!([1, 3, 7]));
    assert_eq!(
        value(TOOLS, "let x = none; if true { x = Blade }; x", &[]),
        "Blade"
    );
    assert_eq!(
        value(
            TOOLS,
            "let xs = []; xs += Old; xs gains Sharp(1); count(xs)",
            &[]
        ),
        2
    );
    let rules = "
        choice Luck { Good, Bad }
        procedure fate() {
          step luck = none
          step copy = luck
        }
        rule Blessed { on fate.luck { luck = Good } }";
    assert_eq!(value(rules, "fate().copy", &[]), "Good");
}

#[test]
fn none_is_no_number() {
    for program in [
        "let x = none; x = 3",
        "1 + none",
        "let xs: [number] = [none]",
        "let xs = [none]; sum(xs)",
    ] {
        assert_eq!(
            run_problems("", program, &[]).iter().count(),
            1,
            "{program}"
        );
    }
}

#[test]
fn the_other_side_says_which_namesake_is_meant() {
    for program in [
        "Axe.class == Heavy",
        "Heavy == Axe.class",
        "Heavy in [Axe.class]",
        "Axe.class in [Heavy]",
        "Axe has Heavy",
        "Heavy in Axe.traits",
        "(if true then Heavy else Light) == Class.Heavy",
        "max(Heavy, Light) > Light",
        "Tool() + Heavy has trait.Heavy",
    ] {
        assert_eq!(value(TOOLS, program, &[]), true, "{program}");
    }
    assert_eq!(
        codes(&run_problems(TOOLS, "Heavy", &[])),
        ["ambiguous-name"]
    );
}

#[test]
fn dice_in_place_fall_from_left_to_right() {
    assert_eq!(value("", "d4 - d6 * 10 + d8 > 0", &[4, 1, 7]), true);
    assert_eq!(value("", "d4 + roll d20", &[2, 19]), 21);
    assert_eq!(value("", "max(d4, d20)", &[2, 19]), 19);
    assert_eq!(value("", "sum(d6 for n in 1..3)", &[1, 2, 3]), 6);
    assert_eq!(
        value("", "let n = 1; n += if n > 0 then d6 else 0; n", &[5]),
        6
    );
    assert_eq!(value("", "[d4, d20]", &[2, 19]), json!([2, 19]));
    assert_eq!(value("", "d6 == d6", &[1, 2]), false);
    assert_eq!(value("", r#""{d6}""#, &[]), "1d6");
}

#[test]
fn dice_in_a_name_are_rolled_only_when_asked() {
    for program in [
        "Axe.wear > 3",
        "Axe.wear == 3",
        "Axe.wear * 2",
        "roll d6 + Axe.wear",
        "max(Axe.wear, 1)",
        "let x = d6; x.highest",
        "(if true then Axe.wear else d6) > 1",
    ] {
        assert_eq!(
            codes(&run_problems(TOOLS, program, &[])),
            ["not-rolled"],
            "{program}"
        );
    }
    assert_eq!(
        value(TOOLS, "let r = roll d6; roll (Axe.wear + r)", &[6, 2]),
        8
    );
    assert_eq!(value(TOOLS, "Axe.wear == 1d4", &[]), true);
}

#[test]
fn held_rules_compare_in_any_order_and_keep_their_time() {
    assert_eq!(value(TOOLS, "Axe.traits == [Heavy, Sharp(3)]", &[]), true);
    assert_eq!(value(TOOLS, "[Sharp(3), Heavy] == Axe.traits", &[]), true);
    assert_eq!(value(TOOLS, "Tool().traits == []", &[]), true);
    let program = "
        let a = Tool(); let b = Tool()
        a gains Old for 1 round
        b.traits = a.traits
        b.traits += Axe.traits
        pass_round(b)
        [b has Old, b has Sharp]";
    assert_eq!(value(TOOLS, program, &[]), json!([false, true]));
}

#[test]
fn a_rating_has_its_default() {
    assert_eq!(value(TOOLS, "rating(Tool() + Sharp, Sharp)", &[]), 2);
    assert_eq!(value(TOOLS, "Axe - Sharp has Sharp", &[]), false);
}

#[test]
fn a_key_is_worked_out_once_in_an_update() {
    let program = "let rack = [Tool(), Tool()]; rack[d2] += Old; [tool has Old for tool in rack]";
    assert_eq!(value(TOOLS, program, &[2]), json!([false, true]));
}

#[test]
fn a_loop_can_go_over_a_choice() {
    let program =
        "let tool = Tool(rust: {Blade: 5, else: 1}); sum(tool.rust[part] for part in Part)";
    assert_eq!(value(TOOLS, program, &[]), 6);
}

#[test]
fn a_step_does_not_hide_what_it_calls() {
    let rules = "
        table mood on d2 {
          1 => 10
          2 => 20
        }
        procedure shout() { step volume = 3 }
        procedure day() {
          step mood = roll mood
          step shout = shout()
          step count = count([1, 2])
          step total = roll mood + shout().volume + count([mood]) + count
        }";
    assert_eq!(value(rules, "day().total", &[1, 2]), 20 + 3 + 1 + 2);
}

#[test]
fn one_mistake_raises_one_problem() {
    let rules = "
        record Tool { weight: Wieght }
        define heft(tool: Tool) = tool.weight * 2 + [tool.weight][1].size
        procedure lift(tool: Tool) {
          step effort = heft(tool).more(1)
          step tired = effort > 3 and effort
          for x in effort { x.y = 1 }
        }";
    assert_eq!(codes(&check(rules)), ["unknown-type"]);
}

#[test]
fn long_chains_do_not_overflow_the_stack() {
    let chain = (0..5_000).map(|n| format!("define f{n}() = f{}() + 1\n", n + 1));
    let rules = chain.collect::<String>() + "define f5000() = 0";
    assert!(check(&rules).is_empty());
    assert_eq!(value("", &format!("{}1", "1 + ".repeat(999)), &[]), 1000);
}

#[test]
fn types_nest_only_so_deep() {
    let lists = (0..100).map(|n| format!("let x{} = [x{n}]\n", n + 1));
    assert_eq!(
        codes(&check(&(lists.collect::<String>() + "let x0 = 1"))),
        ["limit"]
    );
    assert_eq!(
        codes(&check(
            "define grow(n: number) = if n == 0 then [] else [grow(n - 1)]"
        )),
        ["depends-on-itself"]
    );
}

#[test]
fn a_let_of_a_record_is_an_entry_in_any_script() {
    let rules = "record Tool { weight = 1 }\nlet 斧 = Tool()\nlet \"2-Handed Saw\" = Tool()";
    let program = r#"let saw = Tool."2-Handed Saw"; "{斧}, {saw}""#;
    assert_eq!(value(rules, program, &[]), "斧, 2-Handed Saw");
}

#[test]
fn a_later_line_at_the_repl_says_what_an_empty_list_holds() {
    let lines = "let xs = []\nxs += [4]\nxs += [5]\nsum(xs)\n";
    let shown = Folder::new().pipe(&[], lines).ok();
    assert!(shown.ends_with("= 9\n"), "{shown}");
}

#[test]
fn a_broken_choice_hides_only_what_could_be_its_members() {
    let rules = "
        kind trait
        choice Size { Small,, Large }
        define big() = Large
        define old(traits: [trait]) = traits has Old";
    assert_eq!(codes(&check(rules)), ["syntax", "unknown-name"]);
}

//! What a pack sees of the packs below it, and how it changes them.

use houserule::{Engine, MemoryPacks, Problems};
use serde_json::{Value as Json, json};

use crate::support::{codes, roll_on};

const BASE: &str = "
kind trait
choice Part { Handle, Blade }
record Tool {
  weight = 2
  rust = {Handle: 1, Blade: 2}
  traits: [trait] = []
}
setting luck = d6
let Axe = Tool(traits: [Balanced])
define half(n: number) = n / 2
table grade {
  from 0 => 1
  from 10 => 2
}
table cross {
  |   | 1 | 2 |
  | 1 | 4 | row * 10 + column |
}
procedure lift(tool: Tool) {
  let secret = 1
  step load = max(tool.weight, secret)
  step effort = half(load * 4)
}
trait Balanced { on lift.load { load -= 1 } }
";

fn load(top: &str) -> Result<Engine, Problems> {
    let packs = MemoryPacks::new()
        .with("base/base.rules", BASE)
        .with(
            "base/tools.yaml",
            "Tool:\n  Pick: { weight: 5 }\n  Maul: { like: Pick }",
        )
        .with("top/top.rules", top);
    Engine::loader().pack("base").pack("top").load_from(&packs)
}

#[track_caller]
fn value(top: &str, program: &str) -> Json {
    roll_on(&load(top).unwrap(), program, &[])["value"].take()
}

#[track_caller]
fn errors(top: &str) -> Vec<String> {
    codes(&load(top).expect_err("the pack should be refused"))
}

#[test]
fn an_upper_pack_changes_nothing_by_declaring_names() {
    let top = "
        choice Mood { Balanced, Blade }
        define max(a: number, b: number) = 100
        extend procedure lift(spare = Tool()) { after load: step half = 7 }";
    assert_eq!(value(top, "[lift(Axe).effort, max(1, 2)]"), json!([2, 100]));
}

#[test]
fn its_own_rules_see_its_new_parameters() {
    let top = "
        extend procedure lift(spare = Tool()) { }
        trait Light { on lift.load { load = 0 } }";
    assert_eq!(errors(top), ["ambiguous-holder"]);
}

#[test]
fn new_steps_keep_their_order_and_see_no_let() {
    let top = "
        extend procedure lift() {
          after load: step first = load + 1
          after load: step second = first + 1
          step last = effort + second
        }";
    assert_eq!(value(top, "lift(Tool()).last"), 8);
    assert_eq!(
        errors("extend procedure lift() { step peek = secret }"),
        ["unknown-name"]
    );
}

#[test]
fn a_replacement_may_rename_its_parameters() {
    let top = "
        replace define half(amount: number) = amount
        replace procedure lift(thing: Tool) {
          step load = thing.weight
          step effort = half(load)
        }";
    assert_eq!(value(top, "lift(Axe).effort"), 1);
    assert_eq!(
        value(
            "replace define half(amount: number) = amount",
            "lift(Axe).effort"
        ),
        4
    );
}

#[test]
fn a_replacement_must_keep_the_steps_that_rules_need() {
    let bare = "replace procedure lift(tool: Tool) { step effort = 1 }\n";
    assert_eq!(errors(bare), ["unknown-step"]);
    assert_eq!(
        value(&format!("{bare}remove trait Balanced"), "lift(Axe).effort"),
        1
    );
}

#[test]
fn a_replaced_value_may_build_on_the_old_one() {
    let top = "
        replace let Axe = Axe(weight: 9)
        replace let Pick = Pick(weight: Pick.weight + 1)
        replace setting luck = 3";
    assert_eq!(value(top, "Axe.weight == 9 and Axe has Balanced"), true);
    assert_eq!(
        value(top, "[Pick.weight, Maul.weight, roll luck]"),
        json!([6, 6, 3])
    );
}

#[test]
fn a_new_member_is_empty_where_a_lower_pack_names_each_of_its_own() {
    let top = "extend choice Part { Strap }\n";
    assert_eq!(
        value(top, "[Axe.rust[part] for part in Part]"),
        json!([1, 2, 0])
    );
    assert_eq!(
        errors(&format!(
            "{top}let Saw = Tool(rust: {{Handle: 0, Blade: 0}})"
        )),
        ["missing-member"]
    );
}

#[test]
fn new_rows_win() {
    let top = "
        extend table grade { from 20 => 3 }
        extend table cross {
          |   | 1 | 2 |
          | 2 | 5 | 6 |
        }";
    assert_eq!(
        value(top, "[grade[15], grade[20], cross[1, 2], cross[2, 2]]"),
        json!([2, 3, 12, 6])
    );
}

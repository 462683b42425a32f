//! When a rule is active, and what each sort of handler may do.

use super::*;

const ATTACK: &str = "
procedure attack(attacker: Fighter, weapon: Weapon, target: Fighter, bonus = 0) {
  step chance = 30 + bonus
  step natural = roll d100
  stop unless natural <= chance
  step damage = 1
}
";
const CALL: &str = "attack(Fighter(), Weapon(), Fighter())";

fn attack(more: &str) -> Game {
    basics(&format!("{ATTACK}{more}"))
}

#[track_caller]
fn refused_on_attack(more: &str, cause: &str) {
    refused_on_basics(&format!("{ATTACK}{more}"), cause);
}

#[test]
fn a_rule_is_active_when_an_argument_holds_it() {
    attack("quality Keen { on attack.chance { chance += 5 } }")
        .rolls(
            "attack(Fighter(), Weapon() + Keen, Fighter()).chance",
            &[99],
            35,
        )
        .rolls(&format!("{CALL}.chance"), &[99], 30);
}

#[test]
fn but_not_in_a_nested_record_or_a_list_of_records() {
    basics(
        "record Rack { top: Weapon }
         procedure p(w: Weapon, rack: Rack, spare: [Weapon]) { step n = 0 }
         quality Keen { on p.n { n += 1 } }",
    )
    .gives(
        "p(Weapon(), Rack(top: Weapon() + Keen), [Weapon() + Keen]).n",
        0,
    );
}

#[test]
fn or_when_an_argument_is_the_rule_or_a_list_of_rules() {
    rules(
        "kind action; kind option
         procedure p(act: action = none, options: [option] = []) { step n = 0 }
         action Charge { on p.n { n += 1 } }
         action Wait { }
         option Aim(x) { on p.n { n += x } }",
    )
    .gives(
        "[p().n, p(Wait).n, p(Charge).n, p(options: [Aim(10)]).n, p(Charge, [Aim(20)]).n]",
        [0, 0, 1, 10, 21],
    );
}

#[test]
fn a_field_may_hold_one_rule() {
    rules("kind stance\nrecord Unit { stance: stance = none }\nprocedure p(u: Unit) { step n = 0 }\nstance Braced { on p.n { n = 1 } }")
        .gives("[p(Unit()).n, p(Unit(stance: Braced)).n]", [0, 1]);
}

#[test]
fn as_says_which_parameter_holds_it() {
    attack("condition Prone {\n on attack.chance as target { chance += 20 }\n on attack.chance\n as attacker\n when bonus == 0\n { chance -= 5 }\n}")
        .rolls("attack(Fighter(), Weapon(), Fighter() + Prone).chance", &[99], 50)
        .rolls("attack(Fighter() + Prone, Weapon(), Fighter()).chance", &[99], 25);
}

#[test]
fn leaving_out_as_is_an_error_where_several_could_hold_it() {
    refused_on_attack(
        "condition Prone { on attack.chance { chance += 20 } }",
        "ambiguous-holder: as ",
    );
}

#[test]
fn a_handler_where_nothing_could_hold_the_rule_is_an_error() {
    refused_on_attack(
        "kind talent\ntalent Brave { on attack.chance { chance += 1 } }",
        "no-holder",
    );
    refused_on_attack(
        "condition Prone { on attack.chance as weapon { chance += 1 } }",
        "no-holder",
    );
}

#[test]
fn both_are_judged_as_the_rules_own_pack_sees_things() {
    let base = with_basics(&format!(
        "{ATTACK}quality Keen {{ on attack.chance {{ chance += 5 }} }}"
    ));
    let house = "extend record Fighter { knacks: [quality] = [] }\nextend procedure attack(spare: Weapon = Weapon()) { }";
    Game(layers(&base, house).unwrap()).rolls(
        "attack(Fighter(), Weapon() + Keen, Fighter()).chance",
        &[99],
        35,
    );
    not_loaded(
        layers(
            &base,
            &format!("{house}\nquality New {{ on attack.chance {{ chance += 1 }} }}"),
        ),
        "ambiguous-holder: as ",
    );
    let unheld = with_basics(&format!(
        "{ATTACK}kind talent\ntalent Brave {{ on attack.chance {{ chance += 1 }} }}"
    ));
    not_loaded(
        layers(&unheld, "extend record Weapon { talents: [talent] = [] }"),
        "no-holder",
    );
}

#[test]
fn a_plain_rule_is_always_active() {
    attack("rule \"Glancing Blows\" { on attack.chance when chance == 30 { chance = 1 } }")
        .rolls(&format!("{CALL}.chance"), &[99], 1)
        .rolls(
            "attack(Fighter(), Weapon(), Fighter(), 5).chance",
            &[99],
            35,
        );
}

#[test]
fn ratings_are_numbers_unless_typed() {
    attack(
        "quality Keen(x) { on attack.chance { chance += x } }
         quality Sustained(extra: dice) { on attack.damage { damage += roll extra } }",
    )
    .rolls(
        "attack(Fighter(), Weapon() + Keen(7) + Sustained(d3), Fighter()).damage",
        &[37, 3],
        4,
    )
    .fails("Keen(true)", "type-mismatch")
    .fails("Weapon() + Keen", "needs-rating");
}

#[test]
fn before_runs_before_the_first_step_and_may_set_parameters() {
    attack("rule Aim { before attack { bonus += 10 } }").rolls(
        &format!("{CALL}.chance"),
        &[99],
        40,
    );
    refused_on_attack(
        "rule R { before attack { chance = 1 } }",
        "too-early: chance",
    );
    refused_on_attack(
        "rule R { before attack when chance > 1 { bonus = 1 } }",
        "too-early: chance",
    );
}

#[test]
fn only_before_may_set_parameters() {
    refused_on_attack(
        "rule R { on attack.chance { bonus = 1 } }",
        "cannot-set: bonus",
    );
}

#[test]
fn instead_of_takes_the_steps_place_so_its_dice_are_not_rolled() {
    attack("rule Sure { instead of attack.natural when bonus > 0 { natural = 1 } }")
        .gives("attack(Fighter(), Weapon(), Fighter(), 1).natural", 1)
        .rolls(&format!("{CALL}.natural"), &[77], 77);
}

#[test]
fn instead_of_must_set_its_step() {
    refused_on_attack(
        "rule R { instead of attack.chance { say \"x\" } }",
        "step-not-set: chance",
    );
    refused_on_attack(
        "rule R { instead of attack.chance { if bonus > 0 { chance = 1 } } }",
        "step-not-set: chance",
    );
    refused_on_attack(
        "rule R { instead of attack.chance { chance += 1 } }",
        "too-early: chance",
    );
    attack(
        "rule R { instead of attack.chance { if bonus > 0 { chance = 1 } else { chance = 2 } } }",
    )
    .rolls(&format!("{CALL}.chance"), &[99], 2);
}

#[test]
fn on_runs_once_the_step_has_its_value_and_later_steps_follow() {
    attack("rule Double { on attack.chance { chance *= 2 } }\nrule Fixed { instead of attack.chance { chance = 40 } }")
        .rolls(CALL, &[80], json!({"chance": 80, "natural": 80, "damage": 1, "allowed": true}));
}

#[test]
fn on_does_not_run_for_a_step_that_is_never_reached() {
    attack("rule More { on attack.damage { damage += 5 } }").rolls(
        &format!("{CALL}.damage"),
        &[99],
        0,
    );
}

#[test]
fn after_runs_at_the_end_also_after_stop() {
    attack("rule Tell { after attack { say \"{natural}: {damage}\" } }")
        .says(CALL, &[10], &["10: 1"])
        .says(CALL, &[99], &["99: 0"]);
    refused_on_attack(
        "rule R { after attack { damage = 2 } }",
        "cannot-set: damage",
    );
}

#[test]
fn a_handler_reads_only_the_steps_so_far() {
    attack("rule R { on attack.damage { damage = chance + natural + bonus } }").rolls(
        &format!("{CALL}.damage"),
        &[10],
        40,
    );
    refused_on_attack(
        "rule R { on attack.chance { chance += natural } }",
        "too-early: natural",
    );
}

#[test]
fn a_handler_may_change_records_and_call_procedures() {
    attack(
        "procedure hurt(f: Fighter) { f.wounds += 10 }
         rule Backlash { on attack.chance { attacker.wounds += 1; hurt(attacker) } }",
    )
    .rolls(
        "let f = Fighter(); attack(f, Weapon(), Fighter()); f.wounds",
        &[99],
        11,
    );
}

#[test]
fn setting_an_earlier_step_is_an_error() {
    refused_on_attack(
        "rule R { on attack.damage { chance = 1 } }",
        "cannot-set: chance",
    );
    refused_on_attack(
        "rule R { instead of attack.damage { damage = 1; chance = 1 } }",
        "cannot-set: chance",
    );
}

#[test]
fn a_when_may_not_roll_dice_or_change_anything() {
    let helpers =
        "define luck() = roll d6\nprocedure hurt(f: Fighter) { f.wounds += 1; step done = true }\n";
    for when in [
        "d6 > 3",
        "roll weapon.damage > 3",
        "luck() > 3",
        "hurt(target).done",
    ] {
        refused_on_attack(
            &format!("{helpers}rule R {{ after attack when {when} {{ say \"x\" }} }}"),
            "when-acts",
        );
    }
}

//! Records, entries, and what is copied.

use super::*;

const GEAR: &str = "
quality Tearing { }
quality Proven(x) { }
condition Dazed { }
procedure hurt(target: Fighter, by = 1) { target.wounds += by }
procedure hurt_all(targets: [Fighter]) { for target in targets { target.wounds += 1 } }
";

const ARMOURY: &str = r#"
Weapon:
  Chainsword: { damage: 1d10+2, pen: 2, qualities: [Tearing] }
  Relic Blade: { like: Chainsword, qualities: "Proven (3)" }
Fighter:
  Guard: {}
"#;

fn armoury(more: &str) -> Game {
    let text = with_basics(&format!("{GEAR}{more}"));
    files(&[
        ("a.rules", &text),
        ("armoury.yaml", ARMOURY),
        ("more/b.yaml", "Weapon: { Club: {} }"),
    ])
}

#[test]
fn a_record_is_made_from_its_fields_and_their_defaults() {
    rules("record Box { width: number, depth = 2, }")
        .gives("Box(width: 1)", json!({"width": 1, "depth": 2}))
        .fails("Box()", "missing-argument: width");
}

#[test]
fn every_yaml_file_holds_entries_by_record() {
    armoury("")
        .gives(
            "Chainsword",
            json!({"damage": "1d10+2", "pen": 2, "qualities": ["Tearing"]}),
        )
        .gives("Club.pen", 0);
}

#[test]
fn like_starts_from_another_entry_and_a_field_replaces_the_whole_field() {
    armoury("")
        .gives("RelicBlade.pen", 2)
        .gives("RelicBlade.qualities == [Proven(3)]", true);
}

#[test]
fn calling_an_entry_gives_a_changed_copy() {
    armoury("")
        .gives("[Chainsword(pen: 4).pen, Chainsword.pen]", [4, 2])
        .gives("Chainsword(pen: 4) has Tearing", true)
        .gives("let w = Club; let v = w(pen: 9); [w.pen, v.pen]", [0, 9]);
}

#[test]
fn plus_and_minus_give_a_copy_with_or_without_a_rule() {
    armoury("")
        .gives(
            "let w = Chainsword; [(w + Proven(3)) has Proven, w has Proven]",
            [true, false],
        )
        .gives(
            "let w = Chainsword; [w - Tearing has Tearing, w has Tearing]",
            [false, true],
        );
}

#[test]
fn a_let_at_the_top_of_a_file_declares_an_entry() {
    armoury("let Ripper = Chainsword(pen: 4)").gives("[Ripper.pen, Weapon.Ripper.pen]", [4, 4]);
    let text = with_basics("let Ripper = Weapon(pen: 4)");
    files(&[
        ("a.rules", &text),
        ("b.yaml", "Weapon: { Saw: { like: Ripper } }"),
    ])
    .gives("Saw.pen", 4);
}

#[test]
fn plus_gains_and_has_use_the_field_of_the_rules_kind() {
    armoury("record Beast { claws: [quality] = [], states: [condition] = [] }")
        .gives(
            "let b = Beast() + Dazed; b gains Tearing; b",
            json!({"claws": ["Tearing"], "states": ["Dazed"]}),
        )
        .fails("Guard + Tearing", "no-holder")
        .fails("Guard has Tearing", "no-holder")
        .fails("let g = Guard; g gains Tearing; g", "no-holder");
}

#[test]
fn a_record_has_one_field_of_a_kind_at_most() {
    refused_on_basics(
        "record Twin { left: [quality] = []; right: [quality] = [] }",
        "ambiguous-holder",
    );
}

#[test]
fn naming_an_entry_gives_a_fresh_copy() {
    armoury("")
        .gives("hurt(Guard); Guard.wounds", 0)
        .gives("let g = Guard; hurt(g); [g.wounds, Guard.wounds]", [1, 0]);
}

#[test]
fn a_let_a_step_and_an_assignment_copy() {
    armoury("procedure watch(f: Fighter) { step before = f; hurt(f) }")
        .gives(
            "let a = Guard; let b = a; hurt(b); [a.wounds, b.wounds]",
            [0, 1],
        )
        .gives(
            "let a = Guard; let b = Guard; b = a; hurt(a); [a.wounds, b.wounds]",
            [1, 0],
        )
        .gives("let a = Guard; [watch(a).before.wounds, a.wounds]", [0, 1]);
}

#[test]
fn a_changed_copy_that_nothing_reads_gets_a_warning() {
    let lost = with_basics("procedure p(f: Fighter) { let copy = f; copy.wounds += 1 }");
    assert_cause(&support::check(&lost), false, "unread-copy");
    basics("procedure p(f: Fighter) { let copy = f; copy.wounds += 1; step n = copy.wounds }")
        .is_quiet("1", &[]);
}

#[test]
fn a_record_passed_to_a_procedure_or_table_is_changed_in_place() {
    armoury("table harm(f: Fighter) on d2 { 1-2 => 0 { f.wounds += key } }\nrecord Rider { mount: Fighter = Fighter() }")
        .gives("let g = Guard; hurt(g, 3); g.wounds", 3)
        .rolls("let g = Guard; let n = roll harm(g); g.wounds", &[2], 2)
        .gives("let r = Rider(); hurt(r.mount); r.mount.wounds", 1)
        .gives("let squad = [Guard, Guard]; hurt(squad[2]); [g.wounds for g in squad]", [0, 1]);
}

#[test]
fn so_is_a_list_of_records_and_the_item_of_a_for() {
    armoury("")
        .gives(
            "let squad = [Guard, Guard]; hurt_all(squad); [g.wounds for g in squad]",
            [1, 1],
        )
        .gives(
            "let squad = [Guard]; for g in squad { g.wounds = 5 }; squad[1].wounds",
            5,
        );
}

#[test]
fn that_holds_for_a_list_written_there() {
    armoury("")
        .gives(
            "let a = Guard; let b = Guard; hurt_all([a, b]); [a.wounds, b.wounds]",
            [1, 1],
        )
        .gives(
            "let a = Guard; let b = Guard; for g in [a, b] { hurt(g) }; [a.wounds, b.wounds]",
            [1, 1],
        )
        .gives(
            "let a = Guard; let both = [a, a]; hurt_all(both); a.wounds",
            0,
        );
}

#[test]
fn and_for_one_record_passed_twice() {
    armoury("procedure duel(a: Fighter, b: Fighter) { a.wounds += 1; step seen = b.wounds; b.wounds += 10 }")
        .gives("let g = Guard; [duel(g, g).seen, g.wounds]", [1, 11])
        .gives("let g = Guard; hurt_all([g, g]); g.wounds", 2);
}

#[test]
fn any_other_argument_is_a_copy() {
    armoury("procedure p(n: number, xs: [number]) { n += 1; xs[1] = 9; step seen = n + xs[1] }")
        .gives(
            "let n = 1; let xs = [1]; [p(n, xs).seen, n, xs[1]]",
            [11, 1, 1],
        );
}

#[test]
fn assigning_a_whole_parameter_never_reaches_the_caller() {
    armoury("procedure swap(f: Fighter) { f.wounds = 1; f = Fighter(wounds: 7); f.wounds += 1; step seen = f.wounds }")
        .gives("let g = Guard; [swap(g).seen, g.wounds]", [8, 1]);
}

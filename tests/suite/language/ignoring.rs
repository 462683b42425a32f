//! `ignore`: one rule cancels others for a run of a procedure.

use super::*;

const RULES: &str = "
procedure hit(weapon: Weapon, target: Fighter, again = false) {
  step base = 1
  step damage = base
  step inner = if again then hit(weapon, Fighter()).damage else 0
  step seen = weapon has Tearing
}
procedure rest(target: Fighter) { step healed = 1 }
quality Tearing { on hit.base { base += 10 }; on hit.damage { damage += 100 } }
rule Bonus { on hit.damage { damage += 1000 } }
condition Eternal { before hit { ignore Tearing, Bonus } }
let Saw = Weapon() + Tearing
";

fn game(more: &str) -> Game {
    basics(&format!("{RULES}{more}"))
}

#[track_caller]
fn refused_here(more: &str, cause: &str) {
    refused_on_basics(&format!("{RULES}{more}"), cause);
}

#[test]
fn one_rule_cancels_others_by_name_plain_ones_too() {
    game("")
        .always_gives(
            "[hit(Saw, Fighter() + Eternal).damage, hit(Saw, Fighter()).damage]",
            [1, 1111],
        )
        .is_quiet("hit(Saw, Fighter() + Eternal)", &[]);
}

#[test]
fn it_counts_from_the_line_on_and_only_if_that_runs() {
    game("condition Late { on hit.base { if d2 == 1 { ignore quality.Tearing } }; runs after Tearing }")
        .rolls("hit(Saw, Fighter() + Late).damage", &[1], 1011)
        .has_mean("hit(Saw, Fighter() + Late).damage == 1111", 0.5);
}

#[test]
fn calls_are_untouched_and_has_still_sees_the_rule() {
    game("").always_gives(
        "let h = hit(Saw, Fighter() + Eternal, true); [h.damage == 1, h.inner == 1111, h.seen]",
        [true; 3],
    );
}

#[test]
fn a_rule_that_fires_several_times_may_ignore_itself() {
    game("quality Charge(x) { stacks each; on hit.inner { inner += x; ignore Charge } }")
        .always_gives("hit(Weapon() + Charge(2) + Charge(5), Fighter()).inner", 2);
}

#[test]
fn a_rule_that_could_not_still_fire_is_refused() {
    refused_here(
        "condition C { after hit { ignore Tearing } }",
        "cannot-ignore: has had its turn",
    );
    refused_here(
        "condition C { on hit.damage { ignore Tearing } }",
        "cannot-ignore: `runs before Tearing`",
    );
    refused_here(
        "condition C { before rest { ignore Tearing } }",
        "cannot-ignore: `before hit { ignore Tearing }`",
    );
    refused_here(
        "condition C { before hit { ignore C } }",
        "cannot-ignore: nothing later",
    );
    refused_here(
        "quality Mark {}\ncondition C { before hit { ignore Mark } }",
        "cannot-ignore: never acts",
    );
    refused_here(
        "condition C { before hit { ignore Taering } }",
        "unknown-name: Tearing",
    );
    refused_here(
        "procedure p() { ignore Tearing }",
        "misplaced: inside a rule",
    );
}

#[test]
fn a_house_pack_may_remove_or_replace_what_is_ignored() {
    for change in ["remove quality Tearing", "replace quality Tearing {}"] {
        let house = format!("use \"base.rules\"\n{change}");
        Game(layers(&with_basics(RULES), &house).unwrap())
            .gives("hit(Saw, Fighter() + Eternal).damage", 1);
    }
}

#[test]
fn it_clashes_as_loses_does() {
    let rules = |line: &str| {
        basics(&format!(
            "procedure hit(weapon: Weapon) {{ step damage = 0 }}
             quality Blunt {{ on hit.damage {{ ignore Keen }}; {line} }}
             quality Keen {{ on hit.damage {{ damage += 1 }} }}
             let Club = Weapon() + Blunt + Keen"
        ))
    };
    assert_cause(&rules("").0.warnings(), false, "clash: Blunt and Keen");
    rules("runs before Keen")
        .is_quiet("hit(Club)", &[])
        .gives("hit(Club).damage", 0);
}

#[test]
fn the_trace_says_who_ignored_a_rule() {
    let why = printed(
        RULES,
        &["roll", "hit(Saw, Fighter() + Eternal)", "--why"],
        "",
    );
    assert_has(&why, "ignores Tearing");
    assert_has(&why, "did not fire: ignored by Eternal");
}

#[test]
fn the_new_words_are_still_names() {
    basics(
        "condition Dazed {}
         procedure once(ignore: Fighter, stacks = 1, per = 2) { ignore gains Dazed; step round = stacks + per }
         condition C { on once.round as ignore when ignore has Dazed { ignore loses Dazed; round += 1 } }",
    )
    .gives("once(Fighter() + C).round", 4)
    .gives("let ignore = 1; ignore += 1; ignore in [2]", true);
}

#[test]
fn an_extension_can_ignore_and_names_a_rule_by_its_pack() {
    let house = "use \"base.rules\"
        extend condition Eternal { before rest { ignore base.Tired } }
        rule Tired { on rest.healed { healed += 10 } }";
    let base = with_basics(&format!(
        "{RULES}rule Tired {{ on rest.healed {{ healed += 100 }} }}"
    ));
    Game(layers(&base, house).unwrap()).always_gives("rest(Fighter() + Eternal).healed", 11);
}

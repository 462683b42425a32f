//! Examples and their snapshots.

use crate::support::{Ended, Folder, files_below};

const GO: &str = "kind bonus\nprocedure go(with: [bonus] = []) { step n = d6 * 10 + roll d6 }\n";

fn tested(more: &str) -> Ended {
    Folder::with(&[("pack/a.rules", &format!("{GO}{more}"))]).run(&["test", "pack", "--json"])
}

#[track_caller]
fn assert_counts(ended: &Ended, passed: u32, failed: u32) {
    let report = ended.json();
    assert!(
        report["passed"] == passed && report["failed"] == failed,
        "{report:#}"
    );
    assert_eq!(ended.code, i32::from(failed > 0), "{report:#}");
}

#[test]
fn an_example_stands_inside_a_rule_or_at_the_top_level() {
    let both = "example \"left to right\" with dice 1, 2 { expect go().n == 12 }
                bonus Lucky { on go.n { n += 1 }; example \"adds\" with dice 1, 2 { expect go([Lucky]).n == 13 } }
                example \"no dice\" { expect true }";
    assert_counts(&tested(both), 3, 0);
}

#[test]
fn an_expectation_that_does_not_hold_fails_it() {
    assert_counts(
        &tested("example \"x\" with dice 1, 2 { expect true; expect go().n == 21 }"),
        0,
        1,
    );
}

#[test]
fn too_few_too_many_or_an_impossible_face_fails_it() {
    for dice in ["", "with dice 1", "with dice 1, 2, 3", "with dice 1, 7"] {
        assert_counts(
            &tested(&format!("example \"x\" {dice} {{ expect go().n > 0 }}")),
            0,
            1,
        );
    }
}

#[test]
fn a_rule_with_handlers_fails_if_none_of_its_examples_fires_it() {
    let idle = "example \"idle\" with dice 1, 2 { expect go().n == 12 }";
    let ended = tested(&format!("bonus Lucky {{ on go.n {{ n += 1 }}; {idle} }}"));
    assert!(
        ended.code == 1 && ended.stdout.contains("rule-not-fired"),
        "{ended:#?}"
    );
    let firing = "example \"fires\" with dice 1, 2 { expect go([Lucky]).n == 13 }";
    assert_counts(
        &tested(&format!(
            "bonus Lucky {{ on go.n {{ n += 1 }}; {idle}; {firing} }}"
        )),
        2,
        0,
    );
    assert_counts(&tested(&format!("bonus Marker {{ {idle} }}")), 1, 0);
}

#[test]
fn the_traces_of_a_rules_examples_are_one_snapshot() {
    let rule = |name: &str| {
        let example =
            |title| format!("example \"{title}\" with dice 1, 2 {{ expect go([{name}]).n == 13 }}");
        format!(
            "bonus {name} {{ on go.n {{ n += 1 }}; {}; {} }}\n",
            example("first"),
            example("second")
        )
    };
    let folder = Folder::with(&[(
        "pack/a.rules",
        &format!("{GO}{}{}", rule("Lucky"), rule("Blessed")),
    )]);
    folder.run(&["test", "pack", "--accept"]).ok();
    let mut snapshots = files_below(&folder.path("pack"));
    snapshots.retain(|path| path.extension().is_some_and(|ending| ending == "snap"));
    assert_eq!(snapshots.len(), 2);
    let kept = std::fs::read_to_string(&snapshots[0]).unwrap();
    assert!(
        ["---", "first", "second", "13"]
            .iter()
            .all(|part| kept.contains(part)),
        "{kept}"
    );
}

#[test]
fn a_packs_examples_run_without_what_is_built_on_top() {
    let folder = Folder::with(&[
        (
            "base.rules",
            &format!("{GO}example \"base\" with dice 1, 2 {{ expect go().n == 12 }}"),
        ),
        (
            "top.rules",
            "use \"base.rules\"\nrule More { on go.n { n += 1 }; example \"top\" with dice 1, 2 { expect go().n == 13 } }",
        ),
    ]);
    for pack in ["base.rules", "top.rules"] {
        let ended = folder.run(&["test", pack, "--json"]);
        assert!(ended.code == 0 && ended.json()["passed"] != 0, "{ended:#?}");
    }
}

//! Each quick fix makes its problem go.

use serde_json::{Value, json};

use super::GAME;
use super::client::{Editor, bytes_of};
use crate::support::check_all;

const MORE: &str = "
kind condition
record Fighter { wounds = 0; weapon: Weapon; conditions: [condition] = [] }
procedure duel(attacker: Fighter, target: Fighter) { step chance = 50 }
quality RazorSharp { on strike.damage { damage *= 2 } }
quality LightAim {}
quality FullAim {}
setting bonus = 1
define twice(n: number) = n * 2
table luck on d6 { 1-6 => 1 }
view \"Arms\" of w: Weapon { \"Pen\": w.pen }
";

pub fn applied(text: &str, action: &Value) -> String {
    let changes = action["edit"]["changes"].as_object().unwrap();
    let edit = &changes.values().next().unwrap()[0];
    let mut text = text.to_owned();
    text.replace_range(
        bytes_of(&text, &edit["range"]),
        edit["newText"].as_str().unwrap(),
    );
    text
}

/// In each case, `«wrong|right|also right»` stands for what is written and for what each fix makes of it.
fn assert_mended(file: &str, cases: &[&str]) {
    let base = format!("{GAME}{MORE}");
    let files = [
        ("base/game.rules", &*base),
        ("house/use.rules", "use \"../base\""),
    ];
    check_all(
        cases.iter().map(|case| (case.to_string(), ())),
        |case, ()| {
            let [before, forms, after] = case.split(['«', '»']).collect::<Vec<_>>()[..] else {
                panic!("no «» in the case");
            };
            let mut texts = forms
                .split('|')
                .map(|form| format!("{before}{form}{after}"));
            let (name, wrong) = (format!("house/{file}"), texts.next().unwrap());
            let mut editor = Editor::with(&files);
            editor.open("house/use.rules");
            editor.open_with(&name, &wrong);
            let problems = editor.problems(&name);
            let params =
                json!({"textDocument": {"uri": editor.uri(&name)}, "range": problems[0]["range"]});
            let actions = editor.ask("textDocument/codeAction", params);
            let actions = actions.as_array().unwrap();
            let mended: Vec<String> = actions.iter().map(|it| applied(&wrong, it)).collect();
            assert_eq!(mended, Vec::from_iter(texts), "{problems:#?}");
            for text in mended {
                editor.change(&name, &text);
                assert_eq!(editor.shown(), [""; 0], "{text}");
            }
        },
    );
}

#[test]
fn a_misspelt_name_in_rule_text() {
    assert_mended(
        "a.rules",
        &[
            "let Cry = \"é🎲 {«bonsu|bonus»}\"",
            "let Axe = Weapon(damage: d6, «pne|pen»: 1)",
            "let Axe = Weapon(damage: d6, qualities: [«RazrSharp|RazorSharp»])",
            "let Axe = Weapon(damage: d6, qualities: [quality.«\"Razr Sharp\"|RazorSharp»])",
            "let Axe = Weapon(damage: d6, qualities: [«Aim|FullAim|LightAim»])",
            "let Where = Location.«Haed|Head»",
            "let Sure = «yes|true»",
            "define f(w: «Wepon|Weapon») = w.pen",
            "define f(n: «int|number») = n",
            "define f(w: Weapon) = w.«pne|pen»",
            "define f(w: Weapon) = «pen|w.pen»",
            "define f(n: number) = n.«twise|twice»()",
            "define f(count: number) = («cuont|count»)d6",
            "«qualty|quality» Keen {}",
            "«procedur|procedure» rest() { step hours = 8 }",
            "quality Keen { on «strik|strike».damage { damage += 1 } }",
            "quality Keen { on strike.«damge|damage» { damage += 1 } }",
            "quality Keen { runs after «RazrSharp|RazorSharp»; on strike.damage { damage += 1 } }",
            "replace setting «bonsu|bonus» = 2",
            "procedure p() { «print|say» \"hi\" }",
            "procedure p() { «|let »total = 1; step it = total }",
            "procedure p(size = 1) { let it = 0; rhai { it = «szie|size» + 1; }; step end = it }",
        ],
    );
}

#[test]
fn a_misspelt_name_in_other_files() {
    assert_mended(
        "a.yaml",
        &[
            "«Wepon|Weapon»:\n  Axe: { damage: d6 }",
            "Weapon:\r\n  Épée: { damage: d6, «pne|pen»: 1 }",
            "Weapon:\n  Axe: { damage: d6, qualities: [«Razr Sharp|RazorSharp»] }",
            "Weapon:\n  Axe: { damage: d6, qualities: \"Full Aim, «Razr Sharp|RazorSharp»\" }",
        ],
    );
    assert_mended("a.rhai", &["fn half(size) { «szie|size» / 2 }"]);
    assert_mended("a.sheet.md", &["# Screen\n\n![[«lukc|luck»]]\n"]);
}

#[test]
fn a_missing_replace() {
    assert_mended(
        "a.rules",
        &[
            "## Ours.\n«|replace »quality RazorSharp {}",
            "«|replace »define twice(n: number) = n + n",
            "«|replace »setting bonus = 2",
            "«|replace »table luck on d6 { 1-6 => 2 }",
            "«|replace »view \"Arms\" of w: Weapon { \"AP\": w.pen }",
        ],
    );
}

#[test]
fn a_missing_or_wrong_as() {
    assert_mended(
        "a.rules",
        &[
            "condition Dazed { on duel.chance«| as attacker| as target» when chance > 9 { chance -= 9 } }",
            "condition Dazed { before duel«| as attacker| as target» { forbid \"no\" } }",
            "condition Dazed { on duel.chance as «foe|attacker|target» { chance -= 9 } }",
            "quality Keen { on duel.chance«| as attacker.weapon| as target.weapon» { chance += 9 } }",
        ],
    );
}

#[test]
fn a_missing_order() {
    let axe = "\nlet Axe = Weapon(damage: d6, qualities: [Keen, RazorSharp])";
    let lines = "quality Keen {\n«|  runs after RazorSharp\n|  runs before RazorSharp\n»  # Why.\n  on strike.damage { damage += 1 }\n}";
    let line = "quality Keen { «|runs after RazorSharp; |runs before RazorSharp; »on strike.damage { damage += 1 } }";
    let ignoring =
        "quality Dull {\n«|  runs before RazorSharp\n»  on strike.damage { ignore RazorSharp }\n}";
    assert_mended(
        "a.rules",
        &[&format!("{lines}{axe}"), &format!("{line}{axe}"), ignoring],
    );
}

#[test]
fn a_copy_that_was_meant_to_be_the_original() {
    assert_mended(
        "a.rules",
        &[
            "procedure hurt(squad: [Fighter]) {\n  let leader« = | be »squad[1]\n  leader.wounds += 1\n}",
        ],
    );
}

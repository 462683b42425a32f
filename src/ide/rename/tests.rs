//! Tests of renaming, in two small packs with YAML, Rhai and a sheet.

use super::rename;
use crate::check::Symbol;
use crate::engine::analysis::Cursor;
use crate::engine::{Engine, Loader};
use crate::pack::MemoryPacks;

const RULES: &str = r#"kind quality
choice Zone { Head, "Right Arm" }
record Weapon {
  damage or D = 2
  aim: Zone = Head
  two_handed = false
  cover: {Zone: number} = 0
  qualities: [quality] = []
}
record Fighter { skill = 3, weapons: [Weapon] = [] }
let Ogre = Fighter(skill: 5, weapons: [GreatAxe])
setting edge_cap = 9
define doubled(n: number) = (n) * 2
define spare(n: number) = doubled(n) + edge_cap
table zone(shift = 0) on d2 { 1 => Head, 2 => Zone.RightArm }
view "Arms" of item: Weapon { "Damage": item.damage }
procedure attack(attacker: Fighter, weapon: Weapon, bonus = 0) {
  step chance = attacker.skill + bonus
  ## {attacker}, with { weapon.damage } at {chance} or less
  step hit = roll d10 <= chance
  say "{attacker.skill} opposes {doubled(n: chance)}"
}
procedure aim_at { step picked = choose("Where?", [Head, RightArm]) }
quality Keen(edge) {
  runs after RazorSharp
  on attack.chance as weapon {
    let gain = min(edge, edge_cap)
    rhai {
      for each in attacker.weapons { chance += each.cover["Right Arm"]; }
      if has(weapon, "Razor Sharp") { chance += halved(gain) + weapon.damage; }
      say(`now ${chance}`);
    }
  }
  example "adds up" with dice 1 {
    expect attack(Ogre, GreatAxe + Keen(edge: 4), bonus: 1).chance == 18
  }
}
quality "Razor Sharp" {
  on attack.chance as weapon { chance = doubled(chance) }
  example "doubles" with dice 1 { expect attack(Ogre, Pick + quality.RazorSharp).chance == 10 }
}
example "answers and maps" with dice 2 with answers Right Arm {
  let covered = Pick(cover: { RightArm: 2, else: 0 })
  expect aim_at().picked == roll zone(shift: 1) and covered.cover[RightArm] == 2
  expect sum(arm.damage for arm in Guard.weapons) == 5
}
"#;
const DATA: &str = "Weapon:
  Great Axe: { D: 3, two handed: yes, cover: { Right Arm: 1, else: 0 }, qualities: [razor sharp] }
  Pick: { damage: 2, aim: Right Arm }
  'Old Pick': { like: Pick, qualities: 'Keen (1), Razor Sharp' }
Fighter:
  Guard: { weapons: [Great Axe, Old Pick] }
";
const SHEET: &str = "![[zone]]\n\n![[quality.Razor Sharp]]\n\n![[Weapon.Arms]]\n\n![[ quality ]]\n";
const HOUSE: &str = r#"use "../game"
replace define spare(n: number) = n
extend procedure attack { after hit: step graze = not hit }
example "on top" with dice 10 { expect attack(game.Ogre, OldPick - Keen - RazorSharp).graze }
"#;

type Files = Vec<(&'static str, String)>;

fn files() -> Files {
    let all = [
        ("game/game.rules", RULES),
        ("game/gear.yaml", DATA),
        ("game/game.rhai", "fn halved(number) { number / 2 }"),
        ("game/game.sheet.md", SHEET),
        ("house/house.rules", HOUSE),
    ];
    all.map(|(path, text)| (path, text.to_owned())).into()
}

fn packs(files: &Files) -> MemoryPacks {
    (files.iter()).fold(MemoryPacks::new(), |all, (path, text)| {
        all.with(path, text.as_str())
    })
}

fn loader() -> Loader {
    Engine::loader().pack("house")
}

fn renamed_at(mut files: Files, path: &str, offset: usize, new: &str) -> Result<Files, String> {
    let packs = packs(&files);
    let input = loader().read(&packs);
    let file = input.sources.find(path).unwrap();
    let edits = rename(&loader(), &packs, &input, Cursor { file, offset }, new)?;
    for edit in edits.iter().rev() {
        let name = &input.sources.get(edit.span.file).name;
        let (_, text) = files.iter_mut().find(|it| it.0 == name).unwrap();
        text.replace_range(edit.span.range(), &edit.text);
    }
    Ok(files)
}

/// Renames what the first `at` in the files starts with.
fn renamed(files: Files, at: &str, new: &str) -> Result<Files, String> {
    let found = files
        .iter()
        .find_map(|(path, text)| Some((*path, text.find(at)?)));
    let (path, offset) = found.expect(at);
    renamed_at(files, path, offset, new)
}

fn assert_works(files: &Files, context: &str) {
    for (pack, examples) in [("game", 3), ("house", 1)] {
        let input = Engine::loader().pack(pack).read(&packs(files));
        let engine = (input.for_examples().check()).unwrap_or_else(|it| panic!("{context}\n{it}"));
        assert!(
            engine.warnings().is_empty(),
            "{context}\n{}",
            engine.warnings()
        );
        let tested = engine.run_examples(80);
        assert_eq!(
            (tested.passed, tested.failed),
            (examples, 0),
            "{context}\n{}",
            tested.traces
        );
    }
}

#[test]
fn every_declared_name_can_be_renamed_and_the_examples_still_pass() {
    assert_works(&files(), "as written");
    let analysis = loader().read(&packs(&files())).analyse_fully();
    let symbols = analysis.index.symbols.iter();
    let declared = symbols.filter(|(span, it)| analysis.definition(**it) == Some(**span));
    let mut count = 0;
    for (span, &symbol) in declared {
        let has_type_name = matches!(analysis.name_of(symbol), "Zone" | "Weapon" | "Fighter");
        let names: &[&str] = match analysis.is_thing(symbol) || matches!(symbol, Symbol::View(_)) {
            true if has_type_name => &["Größe", "New Name"],
            true => &["Größe", "New Name", "Mk-2: Bob's, #1"],
            false => &["groesse_2"],
        };
        for new in names {
            let context = format!("{} to {new}", analysis.heading(symbol));
            let path = &analysis.sources.get(span.file).name;
            let after = renamed_at(files(), path, span.start as usize, new);
            let after = after.unwrap_or_else(|why| panic!("{context}: {why}"));
            assert_ne!(after, files(), "{context}");
            assert_works(&after, &context);
        }
        count += 1;
    }
    assert!(count >= 40, "{count}");
}

#[test]
fn each_place_gets_the_spelling_that_it_needs() {
    for (at, new, wanted) in [
        (
            "RazorSharp",
            "Very Sharp",
            &[
                "runs after VerySharp",
                "quality \"Very Sharp\" {",
                "has(weapon, \"Very Sharp\")",
                "[Very Sharp]",
                "![[quality.Very Sharp]]",
            ][..],
        ),
        (
            "GreatAxe",
            "AK-47",
            &["[Weapon.\"AK-47\"]", "  AK-47: {", "[AK-47, Old Pick]"],
        ),
        (
            "RightArm",
            "Left Arm",
            &["Head, \"Left Arm\" }", "answers Left Arm {", "{ LeftArm: 2"],
        ),
        (
            "damage or",
            "harm",
            &[
                "harm or D",
                "{ D: 3,",
                "{ harm: 2,",
                "## {attacker}, with { weapon.harm }",
            ],
        ),
        (
            "chance =",
            "odds",
            &["at {odds} or less", "{doubled(n: odds)}", "`now ${odds}`"],
        ),
        ("edge_cap", "cap", &["doubled(n) + cap"]),
        ("Ogre", "Troll", &["game.Troll"]),
    ] {
        let after = renamed(files(), at, new).unwrap();
        let all: String = after.iter().map(|it| &*it.1).collect();
        for piece in wanted {
            assert!(all.contains(piece), "{piece}\n{all}");
        }
    }
}

#[test]
fn a_rename_that_would_break_or_change_something_is_refused() {
    for (added, at, new, wanted) in [
        ("", "doubled", "Twice", "one word in small letters"),
        ("", "doubled", "if", "reserved word"),
        ("", "Keen", "keen edge", "capital letter"),
        ("", "Keen", "--", "needs a letter or a digit"),
        ("", "Keen", "RazorSharp", "declared twice"),
        ("", "doubled", "min", "`doubled` can't become `min`"),
        (
            "",
            "gain",
            "each",
            "The Rhai on line 29 of game.rules already uses",
        ),
        ("", "\"Arms", "Status", "`:status`"),
        ("", "kind", "sort", "no declared name"),
        ("", "D: 3", "harm", "This stands for `damage`"),
        ("define other = 1", "other", "doubled", "hides"),
        (
            "define f(other: number) = other + edge_cap",
            "other",
            "edge_cap",
            "line 5 of house.rules would then mean something else",
        ),
        (
            "example \"text\" { expect \"{Pick}\" == \"Pick\" }",
            "Pick",
            "Spike",
            "the example \"text\"",
        ),
        ("let x = (", "Keen", "Sharp", "no errors"),
    ] {
        let mut files = files();
        files[4].1 += added;
        let why = renamed(files, at, new).map(drop).expect_err(new);
        assert!(why.contains(wanted), "{at} to {new}: {why}");
    }
    for (script, at) in [
        ("fn f(it) { it.skill }", "skill"),
        ("fn f(it) { it.aim == \"right arm\" }", "RightArm"),
        ("fn f() { [\"Keen (2)\"] }", "Keen"),
        ("fn import_weapon(row) { row }", "Weapon"),
    ] {
        let mut files = files();
        files.push(("house/more.rhai", format!("\n{script}")));
        let new = if at == "skill" { "other" } else { "Other" };
        let why = renamed(files, at, new).map(drop).expect_err(script);
        assert!(why.contains("The Rhai on line 2 of more.rhai"), "{why}");
    }
    let mut files = files();
    let workbench = "about: An Ogre.\nquestions:\n  - attack(Ogre, Pick).hit";
    files.push(("house/house.workbench", workbench.into()));
    let why = renamed(files, "Ogre", "Troll").map(drop).unwrap_err();
    assert!(why.contains("line 3 of house.workbench"), "{why}");
}

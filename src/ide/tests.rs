//! Tests of completion, definitions and uses, in sound and in broken text.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::base::{FileId, Span};
use crate::engine::analysis::{Analysis, Cursor};
use crate::engine::{Engine, Input};
use crate::model::{Type, Value};
use crate::pack::{MemoryPacks, shipped};

const RULES: &str = r#"
kind quality
choice Zone { Head, Body }
record Weapon { damage = d6, aim: Zone = Body, qualities: [quality] = [] }
record Fighter { health = 10, skill = 3 }
let Ogre = Fighter(health: 20)
define doubled(n: number) = n * 2
table zone on d2 { 1 => Head, 2 => Body }
procedure attack(attacker: Fighter, weapon: Weapon, bonus = 0) {
  step chance = attacker.skill + bonus
  step hit = roll d10 <= chance
}
quality Keen(edge) { on attack.chance { chance += edge } }
quality Heavy {
  runs after Keen
  on attack.chance { chance = doubled(n: chance) }
}
"#;
const DATA: &str =
    "Weapon:\n  Axe: { damage: d8, aim: Head, qualities: [Keen (2)] }\n  Pick: { like: Axe }\n";

/// A house pack on top of the rules above.
fn read(house: &str) -> Input {
    let packs = MemoryPacks::new()
        .with("game/game.rules", RULES)
        .with("game/gear.yaml", DATA)
        .with("house.rules", house);
    Engine::loader()
        .pack("game")
        .pack("house.rules")
        .read(&packs)
}

fn engine() -> Engine {
    read("")
        .check()
        .unwrap()
        .with_variable("luck", Type::Number, Value::Number(1))
}

/// With the cursor at the `|`.
fn analyse_at(house: &str) -> Analysis<'static> {
    let input = read(&house.replace('|', ""));
    let cursor = Cursor {
        file: house_file(&input),
        offset: house.find('|').unwrap(),
    };
    input.analyse(Some(cursor))
}

fn house_file(input: &Input) -> FileId {
    input.layers.last().unwrap().rule_files[0]
}

/// `file:line text`
fn shown(analysis: &Analysis, span: Span) -> String {
    let sources = &analysis.sources;
    let file = sources.get(span.file).name.rsplit('/').next().unwrap();
    format!(
        "{file}:{} {}",
        sources.position(span).line,
        sources.text(span)
    )
}

#[test]
fn a_half_typed_line_in_a_handler_knows_the_locals_and_a_parameters_fields() {
    for ending in ["\n    let later = 2\n  }\n}\nlet other = 1", "\n", ""] {
        let analysis = analyse_at(&format!(
            "rule Sure {{\n  on attack.chance {{\n    let extra = 1 +\n    let arm = weapon\n    if true {{ let gone = 1 }}\n    chance += max(1, attacker.|{ending}"
        ));
        assert_eq!(analysis.completions().1, ["health", "skill"], "{ending}");
        let variables = analysis.index.cursor.as_ref().unwrap().variables.iter();
        let variables: Vec<String> = variables
            .map(|it| format!("{}: {}", it.name, analysis.book.show_type(&it.ty)))
            .collect();
        assert_eq!(
            variables[..4],
            [
                "attacker: Fighter",
                "weapon: Weapon",
                "bonus: number",
                "chance: number"
            ]
        );
        assert!(variables[4].starts_with("extra: "));
        assert_eq!(variables[5..], ["arm: Weapon"]);
    }
}

#[test]
fn files_and_the_prompt_complete_alike() {
    let engine = engine();
    for (text, wanted) in [
        ("rule R { on |", "attack"),
        ("define f = game.dou|", "doubled"),
        ("define f = choos|", "choose"),
        ("define f = may(\"Go?\", |", "side:  usually: "),
        (
            "define f = choose(\"Where?\", [Head, Body], us|",
            "usually: ",
        ),
        (
            "define f = choose(\"Where?\", [Head, Body], usually: B|",
            "Body",
        ),
        ("rule R { instead of attack.|", "chance hit"),
        ("rule R { on attack.nothing { weapon.d|", "damage"),
        ("quality Q { on attack.hit as w|", "weapon"),
        ("procedure p { summ|", "summary"),
        ("procedure p { step later = 1; summary \"{lat|", "later"),
        ("rule R { runs after |", "Heavy Keen R"),
        ("quality Q(x) { stacks |", "each highest lowest sum"),
        ("rule R { before attack { ignore Keen, H|", "Heavy"),
        ("quality Q { on attack.hit as attacker.h|", "health"),
        ("quality Q { on attack.hit as weapon onc|", "once"),
        ("rule R { after attack when weapon has K|", "Keen"),
        (
            "rule R {\nafter attack {\nlet mine = 1\nsay \"{mi|",
            "min mine",
        ),
        ("replace quality |", "Heavy Keen"),
        ("define f(a: We|", "Weapon"),
        ("define f(a: Weapon) = a.aim == |", "Body Head a zone"),
        ("table t { Head => 1, B|", "Body"),
        ("let x = Zone.|", "Body Head"),
        ("let x = quality.h|", "Heavy"),
        ("let x = Weapon.|", "Axe Pick"),
        ("let x = Fighter.|", "Ogre"),
        ("let x = Ogre(|", "health:  skill: "),
        ("let x = attack(Ogre, Axe, b|", "bonus: "),
        ("let x = attack(Ogre, Axe).|", "allowed chance hit"),
        ("let x = Axe(qualities: [Heavy, K|", "Keen"),
        ("let x = Axe(aim: Ogr|", "Ogre"),
        ("let x = Axe.damage.explod|", "explode"),
        ("let x = Axe.damage.ti|", "times"),
        (
            "let x = Axe.damage.rer|",
            "reroll reroll_highest reroll_lowest",
        ),
        ("let x = roll(2d6).sho|", "showing"),
        ("let x = roll(2d6).tim|", ""),
        ("let x = Ogre.skill.|", "doubled"),
        ("let x = nothing.|", ""),
        ("proc|", "procedure"),
        ("vie|", "view"),
        ("view \"All\" of w: Weapon { \"Dice\": w.dam|", "damage"),
        ("view \"All\" of w: Wea|", "Weapon"),
        ("# Ogr|", ""),
    ] {
        let typed = text.trim_end_matches('|');
        assert_eq!(engine.complete(typed).1.join(" "), wanted, "{text}");
        // In a file, a `let` that is not indented starts a declaration.
        let indented = text
            .replace('\n', "\n  ")
            .replace("  let", "    let")
            .replace("  say", "    say");
        assert_eq!(
            analyse_at(&indented).completions().1.join(" "),
            wanted,
            "{text}"
        );
    }
}

#[test]
fn the_prompt_completes_commands_and_its_variables() {
    let engine = engine();
    for (text, start, wanted) in [
        (":va", 1, "vars"),
        (":dice a", 6, "ask auto"),
        (":show Hea", 6, "Head Heavy"),
        (":odds --exact d6 vs Ogre.s", 25, "skill"),
        ("1 + lu", 4, "luck"),
        ("let é = Ogre; é.h", 18, "health"),
        ("let a = Ogre; let b be a; b.h", 28, "health"),
        ("let all = [Ogre]; [x for x in all by x.h", 39, "health"),
        ("define f(a = Ogre) { let b = a; b.h", 34, "health"),
        ("let all = [Ogre]; last(all).h", 28, "health"),
        ("[1].", 4, "first last"),
        ("while true { bre", 13, "break"),
        ("record Cat { lives = 9 }; Cat().l", 32, "lives"),
    ] {
        let (from, found) = engine.complete(text);
        assert_eq!((from, &*found.join(" ")), (start, wanted), "{text}");
    }
}

#[test]
fn names_lead_to_their_definitions_and_uses_around_mistakes() {
    let house = "rule Odd {
  runs before Heavy
  on attack.hit {
    let twice = (bonus) * 2
    say 1.5 ? 2
    let arm = Axe(aim: roll zone
    for n in [twice] { hit = n > weapon.
    }
  }
  after attack { say Keen(edge: 1) }
}
extend record Weapon { reach = 1 }
replace define doubled(n: number) = n + n";
    let input = read(house);
    let file = house_file(&input);
    assert!(input.clone().check().is_err());
    let analysis = input.analyse(None);
    let at = |text: &str| Cursor {
        file,
        offset: house.find(text).unwrap(),
    };
    for (text, definition, lines) in [
        (
            "Heavy",
            "game.rules:14 Heavy",
            "game.rules:14 house.rules:2",
        ),
        (
            "hit =",
            "game.rules:11 hit",
            "game.rules:11 house.rules:3 house.rules:7",
        ),
        (
            "twice]",
            "house.rules:4 twice",
            "house.rules:4 house.rules:7",
        ),
        ("n >", "house.rules:7 n", "house.rules:7 house.rules:7"),
        (
            "bonus",
            "game.rules:9 bonus",
            "game.rules:9 game.rules:10 house.rules:4",
        ),
        (
            "Axe",
            "gear.yaml:2 Axe",
            "gear.yaml:2 gear.yaml:3 house.rules:6",
        ),
        (
            "aim",
            "game.rules:4 aim",
            "game.rules:4 gear.yaml:2 house.rules:6",
        ),
        ("zone", "game.rules:8 zone", "game.rules:8 house.rules:6"),
        (
            "Keen",
            "game.rules:13 Keen",
            "game.rules:13 game.rules:15 gear.yaml:2 house.rules:10",
        ),
        (
            "edge",
            "game.rules:13 edge",
            "game.rules:13 game.rules:13 house.rules:10",
        ),
        (
            "Weapon",
            "game.rules:4 Weapon",
            "game.rules:4 game.rules:9 gear.yaml:1 house.rules:12",
        ),
        (
            "doubled",
            "house.rules:13 doubled",
            "game.rules:7 game.rules:16 house.rules:13",
        ),
    ] {
        let symbol = analysis.name_at(at(text)).expect(text).1;
        assert_eq!(
            shown(&analysis, analysis.definition(symbol).unwrap()),
            definition
        );
        let name = definition.split_once(' ').unwrap().1;
        let uses: Vec<String> = analysis
            .uses(symbol)
            .into_iter()
            .map(|span| shown(&analysis, span))
            .collect();
        let wanted: Vec<String> = lines
            .split(' ')
            .map(|line| format!("{line} {name}"))
            .collect();
        assert_eq!(uses, wanted);
    }
    for (text, ty) in [
        ("twice =", "number"),
        ("arm", "Weapon"),
        ("roll zone", "Zone"),
        ("[twice", "[number]"),
        ("> weapon", "flag"),
        ("weapon.", "Weapon"),
    ] {
        assert_eq!(
            analysis
                .book
                .show_type(analysis.expression_at(at(text)).expect(text).1),
            ty,
            "{text}"
        );
    }
}

#[test]
fn a_file_full_of_mistakes_is_analysed_to_its_end() {
    let broken = "  say (1 +\n".repeat(200);
    let analysis = analyse_at(&format!(
        "procedure p() {{\n{broken}}}\n{}let x = Ogre.h|",
        "define f( = \n".repeat(200)
    ));
    assert_eq!(analysis.completions().1, ["health"]);
}

#[test]
fn shipped_files_can_be_cut_anywhere() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let engine = engine();
    for pack in shipped::names() {
        let whole = Engine::loader().pack(pack).read(&MemoryPacks::new());
        for &file in &whole.layers.last().unwrap().rule_files {
            let text = &whole.sources.get(file).text;
            for _ in 0..2 {
                // A stretch of a file, without the rest of its pack, keeps the test quick and has many mistakes.
                let cut = text.floor_char_boundary(random.random_range(0..=text.len()));
                let from = text[..text.floor_char_boundary(cut.saturating_sub(300))]
                    .rfind("\n\n")
                    .unwrap_or(0);
                let resume = text.floor_char_boundary(cut + random.random_range(0..40));
                let to = text.floor_char_boundary(resume + random.random_range(0..300));
                let (before, after) = (&text[from..cut], &text[resume..to]);
                let input = read(&format!("{before}{after}"));
                let cursor = Cursor {
                    file: house_file(&input),
                    offset: before.len(),
                };
                let analysis = input.analyse(Some(cursor));
                assert_eq!(analysis.completions().0, engine.complete(before).0);
                for span in analysis
                    .index
                    .symbols
                    .keys()
                    .chain(analysis.index.types.keys())
                {
                    assert!(
                        analysis
                            .sources
                            .get(span.file)
                            .text
                            .get(span.range())
                            .is_some(),
                        "{before}|{after}"
                    );
                }
            }
        }
    }
}

#[test]
fn completion_works_inside_a_shipped_pack() {
    let input = Engine::loader()
        .pack("dark-heresy")
        .read(&MemoryPacks::new());
    let header = "\n  on attack.";
    let find = |&file: &FileId| {
        Some(Cursor {
            file,
            offset: input.sources.get(file).text.find(header)? + header.len(),
        })
    };
    let cursor = input
        .layers
        .last()
        .unwrap()
        .rule_files
        .iter()
        .find_map(find)
        .unwrap();
    let analysis = input.analyse(Some(cursor));
    let attack = analysis
        .book
        .procedures
        .iter()
        .find(|it| it.about.name == "attack")
        .unwrap();
    let mut steps: Vec<String> = attack
        .steps
        .iter()
        .map(|step| step.about.name.clone())
        .collect();
    steps.sort();
    assert!(!steps.is_empty());
    assert_eq!(analysis.completions(), (cursor.offset, steps));
}

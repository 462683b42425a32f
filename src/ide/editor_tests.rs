//! Tests of what an editor asks: suggestions, hover, signatures, definitions and the outline.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::outline::Outlined;
use crate::base::Span;
use crate::engine::analysis::{Analysis, Cursor};
use crate::engine::{Engine, Input};
use crate::pack::{FileKind, MemoryPacks, shipped};

const RULES: &str = r#"kind quality
choice Zone { Head, "Right Arm", "2nd Leg" }
record Weapon {
  ## What it rolls.
  damage = d6
  aim: Zone = Head
  two_handed = false
  cover: {Zone: number} = 0
  qualities: [quality] = []
}
record Fighter { skill = 3, weapons: [Weapon] = [] }
setting hit_die: dice = 2d10
define doubled(n: number) = n * 2
table zone on 2d2 {
  2 => Head
  3-4 => RightArm
}
procedure attack(attacker: Fighter, weapon: Weapon, bonus = 0) {
  ## How *easy* it is: <b>[see](http://x)</b>
  step chance = attacker.skill + bonus
  step hit = roll d10 <= chance
}
## Adds its edge.
quality Keen(edge) {
  runs after RazorSharp
  on attack.chance as weapon { chance += edge }
}
quality "Razor Sharp" { on attack.chance as weapon when bonus > 0 { chance = doubled(chance) } }
"#;
const DATA: &str = "Weapon:\n  ## Heavy.\n  Great Axe: { damage: 2d8+1, qualities: [Keen (2)] }\n  AK-47: { aim: Right Arm }\n";

/// A file on top of the pack above, with the cursor at its `|`.
fn read(name: &str, text: &str) -> (Input, Cursor) {
    let path = format!("house/{name}");
    let packs = MemoryPacks::new()
        .with("game/game.rules", RULES)
        .with("game/gear.yaml", DATA)
        .with("house/a.rhai", "fn halved(n) { n / 2 }")
        .with(&path, text.replacen('|', "", 1));
    let input = Engine::loader().pack("game").pack("house").read(&packs);
    let cursor = Cursor {
        file: input.sources.find(&path).unwrap(),
        offset: text.find('|').unwrap(),
    };
    (input, cursor)
}

fn typing(name: &str, text: &str) -> Analysis<'static> {
    let (input, cursor) = read(name, text);
    input.analyse(Some(cursor))
}

/// What is replaced, and the first few suggestions.
fn suggested(name: &str, text: &str, most: usize) -> (String, String) {
    let analysis = typing(name, text);
    let found = analysis.suggestions();
    let first: Vec<&str> = found.items.iter().take(most).map(|it| &*it.text).collect();
    (
        analysis.sources.text(found.replaced).to_owned(),
        first.join("/"),
    )
}

fn hover(name: &str, text: &str) -> String {
    let (input, cursor) = read(name, text);
    let hover = input.analyse_fully().hover(cursor);
    hover.map(|it| it.markdown).unwrap_or_default()
}

#[test]
fn rule_text_is_completed_with_what_fits_first() {
    for (text, replaced, wanted) in [
        ("rule R { on |", "", "attack"),
        ("rule R { on attack.c|", "c", "chance/hit"),
        (
            "rule R { on attack.hit { say (1 +\n    attacker.|",
            "",
            "skill/weapons",
        ),
        (
            "rule R { on attack.hit { hit = weapon.aim == |",
            "",
            "Head/RightArm/zone/Zone.\"2nd Leg\"",
        ),
        (
            "rule R { on attack.hit when weapon has |",
            "",
            "Keen/RazorSharp",
        ),
        (
            "let x = attack(Fighter(), |",
            "",
            "GreatAxe/Weapon/Weapon.\"AK-47\"/attacker: ",
        ),
        (
            "let x = Weapon.\"Great A|\"",
            "\"Great A\"",
            "\"AK-47\"/\"Great Axe\"",
        ),
        ("let x = GreatAxe(|)", "", "aim: /cover: /damage: "),
        ("use dark-h|", "dark-h", &shipped::names().join("/")),
    ] {
        let found = suggested("h.rules", text, wanted.split('/').count());
        assert_eq!(found, (replaced.into(), wanted.into()), "{text}");
    }
    for text in [
        "# Gre|",
        "let x = 12|",
        "rule R { after attack { rhai { le| } } }",
    ] {
        assert_eq!(suggested("h.rules", text, 1).1, "", "{text}");
    }
    assert!(
        suggested("h.rules", "rule R {\n  o|\n}", 99)
            .1
            .contains("/on/")
    );
}

#[test]
fn a_suggestion_has_its_sort_type_and_description() {
    for (text, name, wanted) in [
        (
            "let x = GreatAxe.|",
            "damage",
            "field; field of Weapon: dice = d6; What it rolls.",
        ),
        (
            "let x = |",
            "Keen",
            "rule; quality(edge: number); Adds its edge.",
        ),
        (
            "rule R { after attack { say |",
            "bonus",
            "parameter; parameter: number = 0; ",
        ),
        (
            "let x = |",
            "count",
            "function; function(list); How many items a list has.",
        ),
    ] {
        let items = typing("h.rules", text).suggestions().items;
        let it = items.iter().find(|it| it.text == name).expect(name);
        assert_eq!(
            format!("{}; {}; {}", it.sort, it.detail, it.description),
            wanted
        );
    }
}

#[test]
fn yaml_is_completed_by_the_keys_that_lead_to_the_cursor() {
    let fields = "aim: /change: /cover: /damage: /like: /qualities: /two_handed: ";
    let (rules, zones) = ("Keen/Razor Sharp", "2nd Leg/Head/Right Arm");
    for (text, replaced, wanted) in [
        ("We|", "We", "Fighter:/Weapon:"),
        ("Weapon:\n  Cl|", "", ""),
        ("Weapon:\n  Club:\n    aim: Head\n    da|", "da", fields),
        ("Weapon:\n  Club: { aim: Head, |", "", fields),
        (
            "Weapon:\n  Bad: { aim: [\n  \"Mark #2\": { aim: Right A| }",
            "Right A",
            zones,
        ),
        (
            "Weapon:\n  Club: { qualities: [Keen (1, 2), Ra|] }",
            "Ra",
            rules,
        ),
        ("Weapon:\n  Club:\n    qualities: Keen 2, |", "", rules),
        (
            "Weapon:\n  Club:\n    qualities:\n    - Keen 2\n    - |",
            "",
            rules,
        ),
        ("Weapon:\n  Club:\n    two handed: |", "", "no/yes"),
        (
            "Weapon:\n  Club: { cover: { |",
            "",
            "2nd Leg: /else: /Head: /Right Arm: ",
        ),
        ("Weapon:\n  Club: { like: |", "", "AK-47/Great Axe"),
        ("Weapon:\n  AK-47: { change: { aim: |", "", zones),
        (
            "Fighter:\n  Guard:\n    weapons:\n      - damage: 1\n        aim: |",
            "",
            zones,
        ),
        ("Weapon:\n  Club: { aim: Head } # the |", "", ""),
        ("Weapon:\n  Club: { qualities: [Keen (|", "", ""),
    ] {
        let (from, found) = suggested("h.yaml", text, 99);
        assert_eq!((&*from, &*found), (replaced, wanted), "{text}");
    }
    let embeds = suggested("h.sheet.md", "![[Razor S|]]", 99);
    assert_eq!(
        embeds,
        ("Razor S".into(), "Keen/quality/Razor Sharp/zone".into())
    );
}

#[test]
fn hover_on_a_step_gives_its_rules_in_order_and_keeps_text_as_text() {
    let wanted = r"```houserule
step attack.chance: number
```

How \*easy\* it is: \<b>\[see\](http\://x)\</b>

**Rules, in the order that they run**

1. Razor Sharp, as weapon, when bonus > 0
2. Keen, as weapon

From game, in game.rules.";
    let sound = "let x = 1\ndefine f(a: attack) = a.cha|nce";
    assert_eq!(hover("h.rules", sound), wanted);
    assert_eq!(hover("h.rules", &sound.replace("= 1", "= (")), wanted);
}

#[test]
fn hover_describes_dice_rows_and_names() {
    let table = "table t on 2d6 {\n  2-6 => 1\n  7 => 2\n  else => 3\n}";
    for (name, text, wanted) in [
        ("h.rules", "let x = 2d|6 + 1", "Mean 8. Range 3 to 13."),
        (
            "h.rules",
            "define f(n: number) = roll 2d20k|h1 + n",
            "Range 1 to 20.",
        ),
        ("h.rules", "let x = 4d|6kh3", "Mean 12.24. Range 3 to 18."),
        ("h.rules", "let x = d|6!", "Mean 4.2. Range 1 or more."),
        ("h.rules", "let x = hit_|die", "Mean 11. Range 2 to 20."),
        (
            "h.rules",
            &table.replace("7", "7|"),
            "The chance of this row is 16.7% on 2d6.",
        ),
        (
            "h.rules",
            &(table.replace("else", "el|se") + "\nlet x = ("),
            "41.7%",
        ),
        (
            "h.rules",
            "define f = roll zo|ne",
            "- 2 (25%): Head\n- 3-4 (75%): Right Arm",
        ),
        ("h.rules", "let x = cla|mp(1, 2, 3)", "clamp(x, low, high)"),
        ("h.rules", "let x = 1 <| 2", "\nflag\n"),
        (
            "h.rules",
            "rule R { after attack { rhai { say(weapon.dam|age); } } }",
            "What it rolls.",
        ),
        (
            "h.yaml",
            "Weapon:\n  Club: { damage: 1d|10+2 }",
            "Mean 7.5. Range 3 to 12.",
        ),
        (
            "h.yaml",
            "Weapon:\n  Club: { dam|age: 1 }",
            "field Weapon.damage: dice = d6",
        ),
        (
            "h.yaml",
            "Weapon:\n  Club: { qualities: [Ke|en 1] }",
            "Adds its edge.",
        ),
        (
            "h.yaml",
            "Weapon:\n  Club: { like: Great| Axe }",
            "- damage: 2d8+1",
        ),
    ] {
        let found = hover(name, text);
        assert!(found.contains(wanted), "{text}\n{found}");
    }
    assert_eq!(hover("h.rules", "# a comm|ent"), "");
}

#[test]
fn a_signature_marks_the_parameter_that_is_being_given() {
    for (text, wanted) in [
        ("let x = attack(|", "attack attacker: Fighter"),
        ("let x = attack(Fighter(), |)", "attack weapon: Weapon"),
        (
            "let x = attack(Fighter(), bonus: 1|",
            "attack bonus: number = 0",
        ),
        (
            "let x = attack(Fighter(skill: (1 + |",
            "Fighter skill: number = 3",
        ),
        ("let x = Fighter().attack(|", "attack weapon: Weapon"),
        ("let x = doubled(clamp(1, |", "clamp low"),
        ("let x = d6.reroll(1, at_most: |", "reroll at_most"),
        ("let x = \"{doubled(|", "doubled n: number"),
        ("let x = GreatAxe + Keen(|", "Keen edge: number"),
        ("let x = doubled(1, |", "doubled "),
        ("let x = doubled(1)|", ""),
    ] {
        let found = typing("h.rules", text).signature().map(|it| {
            let active = it.active.map_or("", |at| &it.parameters[at].heading);
            format!("{} {active}", it.name)
        });
        assert_eq!(found.unwrap_or_default(), wanted, "{text}");
    }
}

#[test]
fn definitions_are_found_from_every_kind_of_file() {
    for (name, text, wanted) in [
        ("h.rules", "use \"../ga|me\"", "game/game.rules:1"),
        (
            "h.rules",
            "rule R { after attack { rhai { hal|ved(1); } } }",
            "house/a.rhai:1",
        ),
        (
            "h.rules",
            "rule R { after attack { rhai { has(weapon, \"Ke|en\"); } } }",
            "game/game.rules:24",
        ),
        (
            "h.rules",
            "view \"All\" of w: Weapon {\n  \"A\": |w.aim\n}",
            "house/h.rules:1",
        ),
        (
            "h.rules",
            "procedure p(f: Fighter) {\n  ## {f.sk|ill}\n  step s = 1\n}",
            "game/game.rules:11",
        ),
        (
            "h.yaml",
            "Weapon:\n  Club: { like: AK|-47 }",
            "game/gear.yaml:4",
        ),
        ("h.sheet.md", "![[ quality.Ke|en ]]", "game/game.rules:24"),
    ] {
        let (input, cursor) = read(name, text);
        let analysis = input.analyse_fully();
        let (span, sources) = (
            analysis.definition_at(cursor).expect(text),
            &analysis.sources,
        );
        let line = sources.position(span).line;
        assert_eq!(
            format!("{}:{line}", sources.get(span.file).name),
            wanted,
            "{text}"
        );
    }
}

#[test]
fn the_outline_survives_mistakes() {
    fn shown(outline: &[Outlined]) -> String {
        let one = |it: &Outlined| match &it.parts[..] {
            [] => it.name.clone(),
            parts => format!("{}({})", it.name, shown(parts)),
        };
        outline.iter().map(one).collect::<Vec<_>>().join(", ")
    }
    for (name, text, wanted) in [
        (
            "h.rules",
            "|rule R {\n  on attack.hit { hit = ( }\n  example \"it\" {}\n}\nextend record Weapon { reach = 1 }\ndefine",
            "R(on attack.hit, it), Weapon(reach)",
        ),
        (
            "h.yaml",
            "|Weapon:\n  Club: {}\n  Big Club: {}",
            "Weapon(Club, Big Club)",
        ),
    ] {
        let (input, cursor) = read(name, text);
        assert_eq!(shown(&input.analyse(None).outline(cursor.file)), wanted);
    }
}

/// The folder of the pack that is cut.
const CUT: &str = "cut";

/// Asks for everything at a place, and checks that each span lies in its text.
fn ask_everything(input: Input, cursor: Cursor) {
    let typing = input.clone().analyse(Some(cursor));
    let mut spans = vec![typing.suggestions().replaced];
    typing.signature();
    let analysis = input.analyse_fully();
    let mut outline = analysis.outline(cursor.file);
    while let Some(mut part) = outline.pop() {
        spans.extend([part.span, part.name_span]);
        outline.append(&mut part.parts);
    }
    // The analysis is the slow part, so the places before the cut are asked about too.
    let text = &analysis.sources.get(cursor.file).text;
    for offset in (cursor.offset.saturating_sub(120)..=cursor.offset)
        .rev()
        .step_by(8)
    {
        let offset = text.floor_char_boundary(offset);
        let cursor = Cursor { offset, ..cursor };
        spans.extend(analysis.hover(cursor).map(|it| it.span));
        spans.extend(analysis.definition_at(cursor));
        spans.extend(analysis.renamable(cursor).map(|it| it.0));
        spans.extend(
            analysis
                .name_at(cursor)
                .into_iter()
                .flat_map(|it| analysis.uses(it.1)),
        );
    }
    let is_inside = |span: &Span| {
        analysis
            .sources
            .get(span.file)
            .text
            .get(span.range())
            .is_some()
    };
    assert_eq!(spans.iter().find(|it| !is_inside(it)), None);
}

/// Takes nothing out of a file at some place, or a few letters, or the rest, and asks there.
fn cut_and_ask(
    pack: &MemoryPacks,
    earlier: &Input,
    (path, text): (&str, &str),
    random: &mut Xoshiro256PlusPlus,
) {
    let cut = text.floor_char_boundary(random.random_range(0..=text.len()));
    let gap = [0, random.random_range(1..60), text.len()][random.random_range(0..3)];
    let resume = text.floor_char_boundary(cut + gap);
    let packs = pack
        .clone()
        .with(path, [&text[..cut], &text[resume..]].concat());
    let input = Engine::loader().pack(CUT).read_again(&packs, earlier);
    let cursor = Cursor {
        file: input.sources.find(path).unwrap(),
        offset: cut,
    };
    // Shown if anything panics.
    eprintln!("{path} without {cut}..{resume}");
    ask_everything(input, cursor);
}

const CUTS_ALONE: usize = 10;

/// A whole pack is slow to analyse in a debug build, so each file is cut by itself, and by default only two of each
/// pack are cut in it too. `IDE_CUTS` cuts every file that many times in its pack, and `IDE_SEED` chooses where.
#[test]
#[allow(clippy::disallowed_methods)]
fn everything_can_be_asked_where_a_shipped_file_is_cut() {
    let number = |name| std::env::var(name).map(|it| it.parse::<u64>().expect(name));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(number("IDE_SEED").unwrap_or(1));
    for name in shipped::names() {
        let is_loaded =
            |path: &str| path.starts_with(&format!("{name}/")) && FileKind::of(path).is_some();
        let texts = shipped::texts().into_iter().filter(|it| is_loaded(it.0));
        let files: Vec<(String, &str)> = texts
            .map(|(path, text)| (format!("{CUT}/{path}"), text))
            .collect();
        let whole = (files.iter()).fold(MemoryPacks::new(), |all, (path, text)| {
            all.with(path, *text)
        });
        let earlier = Engine::loader().pack(CUT).read(&whole);
        let chosen = [(); 2].map(|()| random.random_range(0..files.len()));
        for (at, (path, text)) in files.iter().enumerate() {
            let in_pack = number("IDE_CUTS").unwrap_or(u64::from(chosen.contains(&at)));
            for _ in 0..in_pack {
                cut_and_ask(&whole, &earlier, (path, text), &mut random);
            }
            for _ in 0..CUTS_ALONE {
                cut_and_ask(&MemoryPacks::new(), &earlier, (path, text), &mut random);
            }
        }
    }
}

//! Short programs that gather rolls into lists, pools and squads, and then read them in ways that may or may not depend on
//! their order. They are whole programs, since four items already use most of the paths that can be enumerated.

use super::{Generator, Spelling};

const DECLARATIONS: &str = "record Foe { hp = 2; tag = 0 }
procedure poke(foe: Foe) { stop if d2 == 1; foe.hp -= 1 + foe.tag }
procedure hand() { step cards = [roll(d2).total for i in 1..4] }
procedure raid() { let band = [Foe(tag: i mod 2) for i in 1..4]; for foe in band { poke(foe) }; step left = [foe.hp for foe in band] }";

/// `ITEM` is a roll's total, and `DIE` a die.
const LISTS: &[&str] = &[
    "let xs = [ITEM for i in 1..4]",
    "let xs = [ITEM for i in 1..4]",
    "let xs = [ITEM + i for i in 1..4]",
    "let xs = [ITEM, ITEM, 2, ITEM, ITEM]",
    "let once = ITEM; let xs = [once, ITEM, once, ITEM]",
    "let xs = [ITEM for i in 1..2 * d2]",
    "let xs = [ITEM for i in 1..2] + [ITEM for i in 1..2]",
    "let xs = [0]; for i in 1..4 { let x = ITEM; if TEST { xs += [x] } }",
    "let xs = [1]; for i in 1..5 { let x = ITEM; if x == 1 and i > 2 { break }; xs += [x * i] }",
    "let xs = [0, 0, 0, 0]; for i in 1..4 { xs[5 - i] = ITEM }",
    "let r = roll 4DIE; let xs = r.faces",
    "let r = roll 4DIE; let xs = r.faces",
    "let r = roll(2DIE) + roll(2d2); let xs = r.faces",
    "let r = roll((d3 + 1)d2); let xs = r.faces",
    "let r = roll 5d2kh4; let xs = r.faces",
    "let r = roll(2d3 - 2d2); let xs = r.faces",
    "let r = roll 2DIE; let xs = r.faces + roll(2d2).faces",
    "let xs = hand().cards",
    "let xs = raid().left",
    "let foes = [Foe() for i in 1..4]; for foe in foes { poke(foe) }; let xs = [foe.hp for foe in foes]",
    "let foes = [Foe(hp: ITEM, tag: i) for i in 1..4]; let up = [foe for foe in foes if foe.hp > 1]; let xs = [foe.tag for foe in up]",
    "let a = ITEM; let b = ITEM; let c = ITEM; let e = ITEM; let xs = [a * 2 + e]; n = b - c",
    "let xs = [0]; for i in 1..roll(2d2) { n = min(3, n + d2 - 1) }",
];

const CHANGES: &[&str] = &[
    "",
    "",
    "",
    "xs = sorted(xs)",
    "xs = sorted(xs)",
    "xs = distinct(xs)",
    "xs = [x for x in xs if TEST]",
    "xs = [3 - x for x in xs]",
    "xs = [x + d2 for x in xs if x == 2]",
    "xs = sorted([x for x in xs if TEST])",
    "if d2 == 1 { xs += [k] }",
    "if k == 1 { xs = sorted(xs) }",
    "k = d2",
    "k = max(xs + [0])",
    "for x in xs { n = n * 3 + x }",
    "for x in xs { if x > k { break }; n += x }",
    "for x in xs { if x > 1 { n = x } }",
    "for x in xs { n += x; k = max(k, n) }",
    "for x in xs { if x > 1 { n = 1 } else { n = 2 } }",
    "for x in xs { n -= x; if x == 2 { k = 5 } }",
    "for turn in 1..3 { n = n * 4 + sorted(xs + [0])[1] }",
    "let turns = 0; while turns < 2 and count(xs) > 1 { turns += 1; n = n * 4 + sorted(xs)[2] }",
];

const READINGS: &[&str] = &[
    "count(xs)",
    "sum(xs)",
    "max(xs + [0])",
    "min([9] + [x for x in xs if TEST])",
    "count(x for x in xs if TEST)",
    "sum(x * x for x in xs if TEST)",
    "(if any(TEST for x in xs) then 1 else 0)",
    "(if 2 in xs then 1 else 0)",
    "(if sum(xs) > 5 and count(x for x in xs if TEST) > 1 then 1 else 0)",
    "(if count(xs) > 1 then xs[2] else 0)",
    "(if count(xs) > 2 then sorted(xs)[3] else 0)",
    "(if count(xs) > 2 then sorted(xs)[2] * sorted(xs)[3] else 0)",
    "(if count(xs) > 0 then xs[count(xs)] + 6 / count(xs) else 0)",
    "(if count(xs) > 0 then max(xs) - min(xs) else 0)",
    "sum(xs[i] * i for i in 1..count(xs))",
    "max(count(x for x in xs if x == face) for face in 1..3)",
    "count(distinct(xs))",
];

const RANKS: &[&str] = &[
    "sorted(xs + [0, 0, 0])[3]",
    "(if count(xs) > 2 then sorted(xs)[3] else 0)",
    "(if count(xs) > 1 then sorted(xs)[2] else 0)",
    "(if count(xs) > 0 then sorted(xs)[count(xs)] else 0)",
];

const OF_POOLS: &[&str] = &[
    "r.total",
    "r.highest",
    "r.lowest",
    "r.successes(k)",
    "r.showing(k)",
    "r.showing(2..3)",
    "r.highest_natural",
    "count(x for x in r.faces if x == 2)",
    "count(x for x in r.faces if x != 1) * 5 + count(x for x in r.faces if x > 2)",
    "count(x for x in r.faces if x < 2) * 5 + count(x for x in r.faces if x >= 2)",
    "count(x for x in r.faces if x <= 2)",
];

impl Generator {
    /// With `explodes` its dice may, and then it cannot be enumerated.
    pub fn gathering_program(seed: u64, explodes: bool) -> String {
        let mut this = Self::new(seed, Spelling::Plain);
        // Rolls become one pool only where nothing but their ranks is read, which would seldom come up by itself.
        let reads_ranks = this.below(6) == 0;
        let list = match explodes {
            true => this.pick(&[
                "let r = roll 4RARE!; let xs = r.faces",
                "let r = roll(RARE!) + roll(3d2); let xs = r.faces",
                "let r = roll(RARE!!) + roll(3d2); let xs = r.faces",
            ]),
            false if reads_ranks => this.pick(&LISTS[..5]),
            false => this.pick(LISTS),
        };
        let first = this.pick(if reads_ranks { RANKS } else { READINGS });
        let mut readings = vec![first, "n".to_owned()];
        match this.below(4) {
            0 => readings.push(this.pick(READINGS)),
            1 | 2 if list.starts_with("let r ") => readings.push(this.pick(OF_POOLS)),
            _ => {}
        }
        let value = match this.below(12) {
            0 => "xs".to_owned(),
            1 => format!("{} given {} > 1", readings[0], this.pick(READINGS)),
            _ => format!("[{}]", readings.join(", ")),
        };
        let changes = if explodes { &CHANGES[..8] } else { CHANGES };
        let start = "let n = 0; let k = 2".to_owned();
        let lines = [start, list, this.pick(changes), value];
        let item = this.pick(&[
            "roll(d2).total",
            "roll(d3).total",
            "roll(d2 + 1).total",
            "roll(d{1, 1, 3}).total",
        ]);
        let item = match this.below(4) {
            0 => "roll(2d2).total".to_owned(),
            _ => item,
        };
        let text = (lines.join("\n").replace("ITEM", &item))
            .replace("DIE", &this.pick(&["d2", "d3", "d3min2", "d2ro1", "dF"]))
            .replace("TEST", &this.pick(&["x > 1", "x == k", "x != 2", "x <= k"]));
        // A die that seldom explodes is not followed far.
        let rare = format!("d{{{}3}}", "1, 2, ".repeat(100));
        format!("{DECLARATIONS}\n{}", text.replace("RARE", &rare))
    }
}

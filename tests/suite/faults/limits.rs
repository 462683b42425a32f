//! Ordinary programs neither hang nor run out of memory, and what is refused is told why.

use houserule::Draw;
use serde_json::{Value as Json, json};

use crate::support::{Folder, engine, houserule, value};

const UNIT: &str = "record U { w = 0 }\n";

/// `roll`, `odds` and `sim` all give this value, on one line.
#[track_caller]
fn always_gives(rules: &str, program: &str, expected: &str) {
    let engine = engine(&format!("{UNIT}{rules}"));
    let rolled = engine.roll(program, Draw::Seed(1)).unwrap();
    assert_eq!(rolled.value().unwrap(), expected, "{program}");
    for odds in [engine.odds(program), engine.sim(program, 2, 1)] {
        let values: Vec<String> = odds.unwrap().outcomes().map(|(value, _)| value).collect();
        assert_eq!(values, [expected], "{program}");
    }
}

#[test]
fn a_recursion_may_put_its_records_in_a_new_list_at_each_level() {
    let counter = "procedure hit(a: U, b: U, near: [U], n: number) {
        b.w += 1
        if n > 0 { for o in near { hit(b, o, [a, b], n - 1) } }
    }";
    fn by_hand(wounds: &mut [i64; 3], (a, b): (usize, usize), near: &[usize], n: u32) {
        wounds[b] += 1;
        for &other in near.iter().filter(|_| n > 0) {
            by_hand(wounds, (b, other), &[a, b], n - 1);
        }
    }
    let three = "let a = U(); let b = U(); let c = U()";
    always_gives(counter, &format!("{three}; hit(a, b, [U()], 1); a.w"), "0");
    let mut wounds = [0; 3];
    by_hand(&mut wounds, (0, 1), &[2], 9);
    let program = format!("{three}; hit(a, b, [c], 9); [a.w, b.w, c.w]");
    always_gives(counter, &program, &format!("{wounds:?}"));
    let program = "let l = [U(), U(), U()]; hit(l[1], l[2], [l[3]], 9); [x.w for x in l]";
    always_gives(counter, program, &format!("{wounds:?}"));
}

#[test]
fn a_recursion_may_filter_its_list_at_each_level() {
    let chain = "procedure chain(target: U, crowd: [U]) {
        target.w += 1
        if any(x.w == 0 for x in crowd) {
            chain([x for x in crowd if x.w == 0][1], [x for x in crowd if x.w == 0])
        }
    }";
    for models in [3, 50] {
        let crowd = format!("let l = [U() for n in 1..{models}]; chain(l[2], l)");
        always_gives(chain, &format!("{crowd}; all(x.w == 1 for x in l)"), "true");
    }
}

#[test]
fn a_list_that_names_one_record_many_times_still_means_that_record() {
    let double = "procedure double(l: [U], n: number) {
        if n > 0 { double(l + l, n - 1) } else { hurt(l) }
    }
    procedure hurt(l: [U]) { for x in l { x.w += 1 } }";
    let program = "let a = U(); let b = U(); double([a, b, a], 8); [a.w, b.w]";
    always_gives(double, program, "[512, 256]");
}

#[test]
fn a_whole_fight_is_sampled_though_it_is_too_large_to_optimise_fully() {
    let skirmish = "use dark-heresy
    define standing(c: Character) = c.damage < c.wounds
    procedure side_acts(us: [Character], them: [Character]) {
        for c in us if c.standing() {
            start_turn(c)
            let live = [n for n in 1..count(them) if them[n].standing()]
            if count(live) > 0 {
                let t = live[roll d(count(live))]
                let range = if c.wielding.is_melee() then 1 else 15
                attack(c, c.wielding, them[t], distance: range, options: [HalfAim, Dodge])
            }
            end_turn(c)
        }
    }
    procedure skirmish() {
        let party = [Guardsman, Guardsman(wielding: Autogun), Acolyte(wielding: Chainsword), Acolyte(wielding: Flamer)]
        let foes = [Cultist(wielding: Autopistol) for i in 1..6] + [MutantBrute]
        let round = 0
        while any(c.standing() for c in party) and any(c.standing() for c in foes) and round < 30 {
            side_acts(party, foes)
            side_acts(foes, party)
            round += 1
        }
        step is_over = round == 30 or not (any(c.standing() for c in party) and any(c.standing() for c in foes))
    }";
    let sampled = engine(skirmish).sim("skirmish().is_over", 3, 1).unwrap();
    assert_eq!(sampled.mean(), Some(1.0));
}

#[test]
fn a_duel_with_healing_has_exact_odds() {
    let duel = "let a = 12; let b = 12
    while a > 0 and b > 0 {
        if d6 > 3 { a -= d3 } else { b -= d3 }
        if d6 == 1 and a > 0 and b > 0 { a = min(12, a + 1); b = min(12, b + 1) }
    }
    a > 0";
    // Just one side falls, and the two are alike.
    let odds = engine("").exact_odds(duel).unwrap();
    let result: Json = serde_json::from_str(&odds.to_json()).unwrap();
    for outcome in [0, 1] {
        assert_eq!(result["results"][0]["outcomes"][outcome]["exact"], "1/2");
    }
}

#[test]
fn changing_a_long_value_costs_only_what_changes() {
    let total = "let t = roll d6; for i in 1..5000 { t += d6 }; [t.total, t.successes(3)]";
    let faces: Vec<i64> = (0..=5000).map(|n| n % 2 + 2).collect();
    assert_eq!(value("", total, &faces), json!([2 * 2501 + 3 * 2500, 2500]));
    for (program, expected) in [
        (
            "let l = [0 for i in 1..20000]; for i in 1..20000 { l[i] = i }; l == 1..20000",
            "true",
        ),
        (
            "let l = [1]; for i in 2..20000 { l += [i] }; sum(l)",
            "200010000",
        ),
        (
            "let l = [U() for i in 1..20000]; for x in l { x.w += 2 }; sum(x.w for x in l)",
            "40000",
        ),
        (
            "let t = \"\"; let u = \"\"; for i in 1..20000 { t += \"a wound, \"; u = \"{u}a {\"wound\"}, \" }; t == u",
            "true",
        ),
    ] {
        always_gives("", program, expected);
    }
}

#[test]
fn odds_merge_long_lists_that_were_reached_in_different_ways() {
    let program = "let l = [0 for i in 1..500]; for turn in 1..40 { let at = 100 * d3; l[at] = 1 - l[at] }; sum(l)";
    let ended = houserule(&["odds", "--max-states", "100", "--json", program]);
    let outcomes = &ended.json()["results"][0]["outcomes"];
    // An even number of flips leaves an even number of ones.
    assert_eq!([&outcomes[0]["value"], &outcomes[1]["value"]], [0, 2]);
}

fn refusal(rules: &str, program: &str) -> String {
    let folder = Folder::with(&[("a.rules", rules)]);
    let ended = folder.run(&["odds", "-p", "a.rules", "--max-states", "500", program]);
    assert_eq!(ended.code, 1, "{ended:?}");
    ended
        .stderr
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_state_limit_names_the_wording_at_fault() {
    let rules = "procedure volley() {
        let hits = [roll d6 + 0 for n in 1..6]
        step best = hits[roll d6]
        step other = 1
    }";
    let told = refusal(rules, "volley().best");
    assert!(
        told.contains("this list takes") && told.contains("running count"),
        "{told}"
    );
    assert!(!told.contains("step alone"), "{told}");
    assert!(refusal(rules, "volley()").contains("the step `best`"));
}

#[test]
fn a_state_limit_names_the_loop_or_the_pool_at_fault() {
    let walk = "let a = 9; let b = 9; let c = 9; let e = 9; while a * b * c * e > 0 { a += d3 - 2; b += d3 - 2; c += d3 - 2; e += d3 - 2 }; a";
    let told = refusal("", walk);
    assert!(
        told.contains("this loop starts its turns in") && told.contains("smaller numbers"),
        "{told}"
    );
    let told = refusal(
        "",
        "let f = roll(9d10).faces; count(x for x in f if x == max(f))",
    );
    assert!(
        told.contains("9d10 can fall") && told.contains("die of this roll is kept"),
        "{told}"
    );
}

//! Lowering leaves out the rules that nothing could hold. A rule counts however it comes to be held.

use crate::engine::{Draw, Engine};

const DECLARATIONS: &str = "kind trick
record Imp { tricks: [trick] = [] }
record Wisp { tricks: [trick] = [Glow] }
procedure cast(imp: Imp, extra: [trick] = []) { step power = 1 }
procedure drift(wisp: Wisp) { step power = 1 }
trick Bold { on cast.power as imp { power += 10 } }
trick Glow { on drift.power { power += 10 } }
trick Teach { before cast as imp { imp gains Bold } }
trick Lend(other: trick) { before cast as imp { imp gains other } }
table gift on d1 { 1 => Bold }
let Hero = Imp(tricks: [Bold])
procedure prepared(tricks: [trick] = [Bold]) { step power = cast(Imp(tricks: tricks)).power }
";

#[test]
fn every_way_to_hold_a_rule_lets_it_fire() {
    let engine = Engine::loader().load().unwrap();
    for program in [
        "cast(Hero).power",
        "cast(Imp() + Bold).power",
        "cast(Imp() + Teach).power",
        "cast(Imp() + Lend(Bold)).power",
        "cast(Imp() + gift[1]).power",
        "drift(Wisp()).power",
        "prepared().power",
        "let imp = Imp(); for trick in [Bold] { imp gains trick }; cast(imp).power",
        "let imp = Imp(); rhai { imp.tricks.push(\"Bo\" + \"ld\"); }; cast(imp).power",
    ] {
        let text = format!("{DECLARATIONS}{program}");
        let rolled = engine.roll(&text, Draw::Seed(1));
        let rolled = rolled.unwrap_or_else(|problems| panic!("{program}: {problems}"));
        assert_eq!(rolled.number(), Some(11), "{program}");
        assert_eq!(engine.odds(&text).unwrap().mean(), Some(11.0), "{program}");
    }
}

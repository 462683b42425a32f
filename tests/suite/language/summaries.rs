//! Summaries, brief output, the names of variables in texts for people, and the prompts for real dice.

use houserule::Session;

use super::*;

const FIGHT: &str = r#"
let Ganger = Fighter()
let Dask = Fighter()
define tagged(one: Fighter) = "<{one}>"
procedure hurt(target: Fighter) {
  step damage = roll 2d6
  target.wounds += damage
  summary "{target} takes {damage}"
}
procedure attack(attacker: Fighter, target: Fighter, range = 0) {
  summary if success then "{attacker} hits {target} for {damage}" else "{attacker} misses"
  if range > 9 { forbid "{target} is too far" }
  step chance = 62
  ## {attacker}, to hit, {chance} or less
  ## Low is good.
  step natural = roll d100
  step success = natural <= chance
  stop unless success
  step damage = hurt(target).damage
}
procedure blast(foes: [Fighter]) {
  step caught = count(foes)
  for foe in foes { hurt(foe) }
}
procedure shout(one: Fighter, other: Fighter) { say "{one} at {tagged(other)}" }
"#;
const CAST: &str = "let dask = Dask; let gangers = [Ganger for n in 1..4]";

fn fight(more: &str) -> Game {
    basics(&format!("{FIGHT}{more}"))
}

#[track_caller]
fn summaries(more: &str, program: &str, faces: &[i64]) -> Json {
    support::roll_on(&fight(more).0, &format!("{CAST}; {program}"), faces)["summary"].take()
}

/// What the REPL prints for some lines after `:brief on`.
#[track_caller]
fn brief(more: &str, typed: &str) -> String {
    let text = printed(
        &format!("{FIGHT}{more}"),
        &[],
        &format!("{CAST}\n:brief on\n{typed}"),
    );
    let lines = text
        .lines()
        .skip(3)
        .filter(|line| !line.contains("to come"));
    lines.collect::<Vec<_>>().join("\n")
}

fn session(more: &str, lines: &[&str]) -> Session {
    let mut session = Session::new(1);
    let rules = with_basics(&format!("{FIGHT}{more}"));
    send(
        &mut session,
        json!({ "request": "put_file", "path": "game.rules", "text": rules }),
    );
    send(
        &mut session,
        json!({ "request": "open", "packs": ["game.rules"] }),
    );
    for text in [CAST].iter().chain(lines) {
        let reply = send(&mut session, json!({ "request": "run", "program": text }));
        assert_eq!(reply["problems"], json!([]), "{reply:#}");
    }
    send(&mut session, json!({ "request": "dice", "mode": "ask" }));
    session
}

fn send(session: &mut Session, request: Json) -> Json {
    serde_json::from_str(&session.answer(&request.to_string())).unwrap()
}

#[track_caller]
fn prompts(more: &str, program: &str, faces: &[i64], expected: &str) {
    let request = json!({ "request": "run", "program": program, "faces": faces });
    assert_eq!(
        send(&mut session(more, &[]), request)["needs"]["text"],
        expected
    );
}

#[test]
fn a_summary_reads_every_step_wherever_it_stands() {
    let attack = "attack(dask, gangers[4])";
    assert_eq!(
        summaries("", attack, &[62, 3, 4]),
        json!(["Dask hits gangers[4] (Ganger) for 7"])
    );
    assert_eq!(summaries("", attack, &[63]), json!(["Dask misses"]));
}

#[test]
fn a_summary_comes_after_the_handlers() {
    let more = r#"procedure rest(one: Fighter) { step healed = 1; summary "{healed} and {one.wounds}" }
        rule Deep { on rest.healed { healed = 2 }; after rest { one.wounds = 5 } }"#;
    assert_eq!(summaries(more, "rest(dask)", &[]), json!(["2 and 5"]));
}

#[test]
fn only_the_outermost_summaries_are_kept() {
    assert_eq!(
        summaries("", "blast([gangers[2], dask])", &[1, 1, 2, 2]),
        json!(["gangers[2] (Ganger) takes 2", "Dask takes 4"])
    );
    let hush = r#"procedure hush(one: Fighter) { hurt(one); summary "" }"#;
    assert_eq!(summaries(hush, "hush(dask)", &[1, 1]), json!([]));
}

#[test]
fn a_summary_may_keep_a_place_for_those_inside_it() {
    let more = r#"procedure raid(foes: [Fighter]) { for foe in foes { hurt(foe) }; summary "A raid\n  [...]\nends" }"#;
    assert_eq!(
        summaries(more, "raid([gangers[2], dask])", &[1, 1, 2, 2]),
        json!(["A raid\n  gangers[2] (Ganger) takes 2\n  Dask takes 4\nends"])
    );
    assert_eq!(summaries(more, "raid([])", &[]), json!(["A raid\nends"]));
}

#[test]
fn inner_summaries_that_open_alike_share_lines() {
    let more = r#"procedure note(one: Fighter, words: text) { summary "{one}: {words}" }
        procedure notes(one: Fighter, words: text) { for n in 1..3 { note(one, words) }; note(Ganger, "no"); summary "[...]" }"#;
    assert_eq!(
        summaries(more, r#"notes(dask, "ow")"#, &[]),
        json!(["Dask: ow; ow; ow\nGanger: no"])
    );
    let long = "o".repeat(30);
    assert_eq!(
        brief(more, &format!(r#"notes(dask, "{long}")"#)),
        format!("Dask: {long}; {long};\n  {long}\nGanger: no")
    );
}

#[test]
fn what_was_said_stands_among_the_inner_summaries() {
    let more = r#"procedure poke(one: Fighter) { say "ow"; summary "{one} is poked" }
        procedure pokes { poke(Dask); poke(Ganger); summary "Pokes\n  [...]\nend" }
        procedure hush { pokes(); summary "Hush" }"#;
    assert_eq!(
        brief(more, "pokes()"),
        "Pokes\n  Dask is poked\n  » ow\n  Ganger is poked\n  » ow\nend"
    );
    assert_eq!(brief(more, "hush()"), "Hush\n» ow\n» ow");
    assert_eq!(
        summaries(more, "pokes()", &[]),
        json!(["Pokes\n  Dask is poked\n  Ganger is poked\nend"])
    );
}

#[test]
fn long_brief_output_counts_like_sayings_and_usual_answers() {
    let more = r#"procedure dares {
          for n in 1..5 { if may("It is try {n}. Dare?") { say "Fall: Bruise, {min(n, 3)} (page 9)" } }
          say "Fall: Cut, 1 (page 7)"
          summary "done"
        }"#;
    assert_eq!(
        brief(more, "dares()"),
        "done\n» Fall: Bruise, 1; 2; 3 ×3 (page 9)\n» Fall: Cut, 1 (page 7)\nDare? yes ×5"
    );
}

#[test]
fn a_summary_keeps_the_questions_inside_it() {
    let more = r#"procedure dare { if may("Dare?") { say "dared" }; summary "done" }"#;
    assert_eq!(brief(more, "dare()"), "done\nDare?  yes\n» dared");
}

#[test]
fn bookkeeping_is_left_out_beside_a_summary() {
    let more = r#"record Clock {
          hour = 0
          ## Bookkeeping: how often it has been wound.
          windings = 0
        }
        procedure wind(clock: Clock) { clock.hour += 1; clock.windings += 1; summary "wound" }"#;
    let text = brief(more, "let clock = Clock()\nwind(clock)\nclock.windings = 5");
    assert_has(&text, "wound\nclock: hour 0 → 1\nclock: windings 1 → 5");
}

#[test]
fn the_changes_of_a_long_list_share_lines() {
    let text = brief(
        "",
        "let mob = [Ganger for n in 1..9]\nfor one in mob { one.wounds = 1 }",
    );
    assert_has(
        &text,
        "mob[1]: wounds 0 → 1; mob[2]: wounds 0 → 1; mob[3]: wounds 0 → 1;\n  mob[4]: wounds 0 → 1; mob[5]: wounds 0 → 1",
    );
}

#[test]
fn a_forbidden_runs_summary_is_its_reason() {
    assert_eq!(
        summaries("", "attack(dask, gangers[1], range: 10)", &[]),
        json!(["gangers[1] (Ganger) is too far"])
    );
    let barred = r#"rule Barred { before blast { forbid "no room" } }"#;
    assert_eq!(summaries(barred, "blast(gangers)", &[]), json!(["no room"]));
}

#[test]
fn an_extension_gives_a_new_summary() {
    let house = "use \"base.rules\"\nextend procedure p { summary \"new {n}\" }";
    let engine = layers("procedure p { step n = 1; summary \"old\" }", house).unwrap();
    assert_eq!(
        support::roll_on(&engine, "p()", &[])["summary"],
        json!(["new 1"])
    );
}

#[test]
fn summary_is_still_a_name() {
    rules("procedure summary(n: number) { say n }\nprocedure p { summary (3) }").says(
        "p()",
        &[],
        &["3"],
    );
    rules("procedure p { let summary = [1]; summary [1] = 2; summary += [3]; step all = summary }")
        .gives("p().all", [2, 3]);
    plain().gives("let summary = 4; summary mod 3", 1);
}

#[test]
fn a_summary_only_tells() {
    let with = |text: &str| {
        format!(
            "{FIGHT}procedure heal(one: Fighter) {{ one.wounds = 0 }}\nprocedure p(one: Fighter) {{ let own = 1; summary {text} }}"
        )
    };
    refused_on_basics(&with("\"{roll d6}\""), "summary-acts: roll dice");
    refused_on_basics(&with("heal(one).allowed"), "summary-acts: change anything");
    refused_on_basics(
        &with("shout(one, one).allowed"),
        "summary-acts: say anything",
    );
    refused_on_basics(&with("may(\"Well?\")"), "summary-acts: ask a question");
    refused_on_basics(&with("\"{own}\""), "unknown-name: Make it a step");
}

#[test]
fn a_summary_leaves_the_trace_alone_and_is_not_worked_out_for_odds() {
    let with = |line: &str| {
        rules(&format!(
            "table word {{ 1 => \"one\", else => \"more\" }}\nprocedure p(n: number) {{ step x = roll d2; {line} }}"
        ))
    };
    let (bare, summed) = (with(""), with("summary \"{word[x]} {1 / n}\""));
    assert_eq!(
        summed.run("p(1)", &[1]).to_string(),
        bare.run("p(1)", &[1]).to_string()
    );
    summed.has_mean("p(0).x", 1.5);
}

#[test]
fn brief_output_has_summaries_sayings_and_changes() {
    assert_eq!(
        brief(
            "",
            ":dice 10, 3, 4\nattack(dask, gangers[4])\nshout(dask, gangers[1])"
        ),
        "Dask hits gangers[4] (Ganger) for 7\ngangers[4]: wounds 0 → 7\nshout Dask, Ganger\n» Dask at <gangers[1] (Ganger)>"
    );
    assert_eq!(
        brief("", ":dice 1, 2\nblast([dask])"),
        "blast foes: [Dask]: caught 1\nDask takes 3\ndask: wounds 0 → 3"
    );
    assert_has(
        &brief("", ":dice 70\nattack(dask, dask)\n:why"),
        "natural  70",
    );
    assert_has(
        &brief("", ":dice 70\n:brief off\nattack(dask, dask)"),
        "natural  70",
    );
    let args = ["roll", "--brief", "--dice", "70", "attack(Dask, Ganger)"];
    assert_eq!(printed(FIGHT, &args, ""), "Dask misses\n");
}

#[test]
fn names_hold_through_calls_lists_loops_and_be() {
    let more = r#"procedure relay(all: [Fighter], depth: number) {
          if depth > 0 { relay([one for one in all by -one.wounds], depth - 1) } else { shout(first(all), last(all)) }
        }
        procedure pick(all: [Fighter]) { step one = last(all); summary "{one} of {all}" }"#;
    let has = |typed: &str, wanted: &str| assert_has(&brief(more, typed), wanted);
    has(
        "gangers[3].wounds = 1\nrelay(gangers, 2)",
        "» gangers[3] (Ganger) at <gangers[4] (Ganger)>",
    );
    has(
        "let boss be gangers[2]\nshout(boss, boss)",
        "» gangers[2] (Ganger) at <gangers[2] (Ganger)>",
    );
    has(
        "for one in [dask] + gangers { say one }",
        "» Dask\n» gangers[1] (Ganger)\n",
    );
    has(
        "let kael = Fighter(wounds: 1)\nshout(kael, Ganger)",
        "» kael at <Ganger>",
    );
    has(
        "pick([dask, gangers[2]])",
        "gangers[2] (Ganger) of [Dask, gangers[2] (Ganger)]",
    );
}

#[test]
fn a_step_that_a_rule_has_replaced_is_not_misnamed() {
    let more = r#"procedure pick(all: [Fighter]) { step one = all[1]; summary "{one}" }
        rule Swap { on pick.one { one = all[2] } }"#;
    assert_eq!(summaries(more, "pick(gangers)", &[]), json!(["Ganger"]));
}

#[test]
fn names_are_only_for_people() {
    let more = r#"define judged(name: text) = if name == "Ganger" then "{name}!" else "other""#;
    let program = format!(
        r#"{CAST}; say "{{gangers[1]}} {{roll d6}}"; say judged("{{gangers[2]}}"); "{{gangers[3]}}""#
    );
    let game = fight(more);
    game.says(&program, &[4], &["Ganger 4", "Ganger!"])
        .rolls(&program, &[4], "Ganger");
    assert_has(
        &game.run(&program, &[4]).to_string(),
        "» gangers[1] (Ganger) 4\n» gangers[2] (Ganger)!",
    );
}

#[test]
fn options_are_told_apart_and_answered_by_name() {
    let more = r#"procedure aim(one: Fighter, foes: [Fighter]) { let foe be choose("Whom does {one} hit?", foes); foe.wounds += 1 }"#;
    let mut session = session(more, &["let boss = Dask"]);
    send(&mut session, json!({ "request": "ask", "on": true }));
    let program = "aim(gangers[1], [gangers[2], gangers[3], boss])";
    let mut answer = |answers: &[&str]| {
        send(
            &mut session,
            json!({ "request": "run", "program": program, "answers": answers }),
        )
    };
    let needs = answer(&[])["needs"].take();
    assert_eq!(needs["question"], "Whom does gangers[1] (Ganger) hit?");
    assert_eq!(
        needs["options"],
        json!(["gangers[2] (Ganger)", "gangers[3] (Ganger)", "boss (Dask)"])
    );
    assert_eq!(answer(&["gangers[3]"])["changes"][0]["field"], "[3].wounds");
    assert_eq!(
        answer(&["gangers[2] (Ganger)"])["changes"][0]["field"],
        "[2].wounds"
    );
    assert_eq!(answer(&["Dask"])["changes"][0]["name"], "boss");
    assert_eq!(answer(&["Ganger"])["problems"][0]["code"], "given-answers");
}

#[test]
fn a_prompt_is_the_first_line_of_its_steps_description() {
    prompts(
        "",
        "attack(dask, dask)",
        &[],
        "Dask, to hit, 62 or less: d100?",
    );
    let more = "procedure p(one: Fighter) {\n## {one} on {one.wounds}, {later} {one.luck}\nstep x = roll d8\nstep later = 1\n}";
    prompts(
        more,
        "p(gangers[2])",
        &[],
        "gangers[2] (Ganger) on 0, {later} {one.luck}: d8?",
    );
    let again = "rule Lucky { on attack.natural { natural = natural.reroll(100) } }";
    prompts(
        again,
        "attack(dask, dask)",
        &[100],
        "Dask, to hit, 62 or less, Lucky: d100 (reroll)?",
    );
    assert_has(
        &printed(FIGHT, &["show", "attack"], ""),
        "Attacker, to hit, chance or less. Low is good.",
    );
}

#[test]
fn other_prompts_are_made_from_what_is_known() {
    prompts(
        "",
        "attack(dask, gangers[2])",
        &[1, 6],
        "gangers[2] (Ganger), hurt, damage: d6 (2 of 2)?",
    );
    let more = "table hit_place on d4 { else => Head }\n## Not {a} prompt.\nprocedure p(one: Fighter) { step place = roll hit_place }";
    prompts(more, "p(dask)", &[], "Dask, p, place, hit place: d4?");
    prompts("", "d6!", &[6], "Your roll: d6 (exploding)?");
}

#[test]
fn brief_prints_no_trace_above_a_prompt() {
    let mut session = session("", &[]);
    let run = json!({ "request": "run", "program": "attack(dask, dask)", "faces": [1] });
    assert_has(
        send(&mut session, run.clone())["text"].as_str().unwrap(),
        "chance",
    );
    send(&mut session, json!({ "request": "brief", "on": true }));
    assert_eq!(send(&mut session, run)["text"], "");
}

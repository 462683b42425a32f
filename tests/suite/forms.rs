//! The requests that let a front offer forms: whatever they spell must work as rule text.

use houserule::Session;
use serde_json::{Value as Json, json};

const GAME: &str = r#"
kind condition
choice Place { Head, "Left Arm" }
record Weapon { damage: dice = d6, spent = 0 }
record Fighter {
  ws or "Weapon Skill" = 30
  wounds = 10
  damage = 0
  speed = 0
  armour: {Place: number} = 0
  wielding: Weapon = Knife
  carried: [Weapon] = []
  conditions: [condition] = []
}
let Knife = Weapon()
let Ogre = Fighter(wounds: 20, carried: [Knife, Knife])
define left(fighter: Fighter) = fighter.wounds - fighter.damage
## A blow.
procedure strike_at(attacker: Fighter, weapon: Weapon = attacker.wielding, target: Fighter, place: Place = Head) {
  summary "{damage} damage"
  step rolled = roll weapon.damage
  step damage = rolled - target.armour[place]
  weapon.spent += 1
}
condition "Blood Loss"(x = 1) { on strike_at.damage as target { damage += x } }
view "Status" of fighter: Fighter if fighter.ws > 0 {
  "Left": "{fighter.left()}/{fighter.wounds}"
  "Speed": fighter.speed
}
"#;

fn ask(session: &mut Session, request: Json) -> Json {
    serde_json::from_str(&session.answer(&request.to_string())).unwrap()
}

#[track_caller]
fn ok(session: &mut Session, request: Json) -> Json {
    let reply = ask(session, request.clone());
    assert_eq!(reply["problems"], json!([]), "{request}");
    reply
}

#[track_caller]
fn line(session: &mut Session, text: &str) -> Json {
    ok(session, json!({ "request": "line", "text": text }))
}

fn open(pack: &str) -> Session {
    let mut session = Session::new(1);
    let file = json!({ "request": "put_file", "path": "game/game.rules", "text": GAME });
    ok(&mut session, file);
    ok(&mut session, json!({ "request": "open", "packs": [pack] }));
    session
}

fn each(list: &Json, field: &str) -> Json {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item[field].clone()).collect()
}

#[test]
fn the_catalogue_describes_a_procedure_and_what_it_takes() {
    let catalogue = &ok(&mut open("game"), json!({ "request": "catalogue" }))["catalogue"];
    let strike = &catalogue["procedures"][0];
    assert_eq!(strike["label"], "Strike at");
    assert_eq!(strike["description"], "A blow.");
    assert_eq!(strike["house"], true);
    let parameters = &strike["parameters"];
    assert_eq!(
        each(parameters, "required"),
        json!([true, false, true, false])
    );
    assert_eq!(parameters[0]["shape"], json!({ "sort": "record", "at": 1 }));
    assert_eq!(parameters[1]["default_from"], json!([0, 5]));
    assert_eq!(parameters[3]["default"]["text"], "Head");
    assert_eq!(each(&strike["steps"], "in_summary"), json!([false, true]));
    assert_eq!(
        catalogue["records"][1]["fields"][0]["label"],
        "Weapon Skill"
    );
    let members = &catalogue["choices"][0]["members"];
    assert_eq!(each(members, "text"), json!(["Head", "LeftArm"]));
    let rule = &catalogue["kinds"][0]["rules"][0];
    assert_eq!(rule["text"], "BloodLoss");
    assert_eq!(rule["ratings"][0]["default"]["text"], "1");
    assert_eq!(rule["acts_on"], json!([0]));
}

#[test]
fn every_entry_and_member_of_a_pack_is_spelt_so_that_it_reads_back() {
    let mut session = open("dark-heresy");
    let catalogue = &ok(&mut session, json!({ "request": "catalogue" }))["catalogue"];
    let lists = [("records", "entries"), ("choices", "members")]
        .map(|(of, list)| each(&catalogue[of], list));
    for offers in lists.iter().flat_map(|it| it.as_array().unwrap()) {
        let texts: Vec<String> = serde_json::from_value(each(offers, "text")).unwrap();
        let text = format!("[{}]", texts.join(", "));
        let read = ok(&mut session, json!({ "request": "inspect", "text": text }));
        assert_eq!(
            each(&read["present"]["parts"], "label"),
            each(offers, "label")
        );
    }
    assert_eq!(catalogue["procedures"][0]["house"], false);
}

#[test]
fn the_roster_has_turns_and_the_fields_behind_each_column() {
    let mut session = open("game");
    line(
        &mut session,
        "let old_tom = Ogre(speed: 1); let gang = [Ogre(speed: 5, damage: 20), Ogre(speed: 1)]",
    );
    line(&mut session, "let spare = Knife; let statue = Ogre(ws: 0)");
    let request = json!({ "request": "roster", "order": "[-it.speed]", "acting": "it.speed == 5", "fallen": "it.left() <= 0" });
    let roster = &ok(&mut session, request)["roster"];
    let (columns, rows) = (&roster[0]["columns"], &roster[0]["rows"]);
    assert_eq!(each(columns, "fields"), json!([[1, 2], [3]]));
    assert_eq!(each(columns, "is_field"), json!([false, true]));
    assert_eq!(each(rows, "label"), json!(["Old Tom", "Gang 1", "Gang 2"]));
    assert_eq!(each(rows, "is_variable"), json!([true, false, false]));
    assert_eq!(each(rows, "turn"), json!([1, 0, 2]));
    assert_eq!(each(rows, "acting"), json!([false, true, false]));
    assert_eq!(each(rows, "fallen"), json!([false, true, false]));
    // What the view leaves out, and what has no view, are still there.
    assert_eq!(roster[1]["rows"][0]["place"], "statue");
    assert_eq!(roster[2]["rows"][0]["place"], "spare");
    assert_eq!(roster[2]["rows"][0]["turn"], Json::Null);
}

#[test]
fn a_part_can_be_changed_by_its_path() {
    let mut session = open("game");
    line(
        &mut session,
        "let tom = Ogre; tom gains BloodLoss(2) for 3 rounds",
    );
    let fields = |session: &mut Session| {
        ok(session, json!({ "request": "roster" }))["roster"][0]["rows"][0]["fields"].clone()
    };
    let before = fields(&mut session);
    let path = |field: usize, part: usize| {
        let paths = [
            &before[field]["path"],
            &before[field]["parts"][part]["path"],
        ];
        format!("tom{}", paths.map(|it| it.as_str().unwrap()).concat())
    };
    let held = &before[7]["parts"][0];
    assert_eq!(held["label"], "Blood Loss (2) for 3 rounds");
    line(
        &mut session,
        &format!("tom loses {}", held["text"].as_str().unwrap()),
    );
    line(&mut session, &format!("{} = 4", path(4, 1)));
    line(
        &mut session,
        &format!("strike_at(tom, {}, tom)", path(6, 1)),
    );
    let after = fields(&mut session);
    assert_eq!(after[7]["parts"], json!([]));
    assert_eq!(each(&after[4]["parts"], "text"), json!(["0", "4"]));
    assert_eq!(after[6]["parts"][1]["parts"][1]["text"], "1");
}

#[test]
fn new_names_are_valid_and_unused() {
    let mut session = open("game");
    let mut add = |wanted: &str, count: usize| {
        let request = json!({ "request": "new_names", "wanted": wanted, "count": count });
        let names: Vec<String> =
            serde_json::from_value(ok(&mut session, request)["unused"].clone()).unwrap();
        for name in &names {
            line(&mut session, &format!("let {name} = Ogre"));
            line(&mut session, &format!("{name} gains BloodLoss"));
        }
        names.join(" ")
    };
    assert_eq!(add(" Brother  Kaël ", 1), "brother_kaël");
    assert_eq!(add("Brother Kaël", 1), "brother_kaël_2");
    assert_eq!(add("Cultist", 3), "cultist_1 cultist_2 cultist_3");
    assert_eq!(add("Cultist", 1), "cultist_4");
    assert_eq!(add("O'Neil", 1), "oneil");
    assert_eq!(add("Left", 1), "left_1");
    assert_eq!(add("Roll", 1), "roll_1");
    assert_eq!(add("3rd guard", 1), "_3rd_guard");
    assert_eq!(add("💀", 1), "unnamed");
    for odd in [
        "d6",
        "Table",
        "rule",
        "condition",
        "break",
        "max",
        "侍",
        "x²",
        "<b>",
        "",
    ] {
        add(odd, 1);
    }
    let too_many = json!({ "request": "new_names", "wanted": "rat", "count": 101 });
    assert_eq!(
        ask(&mut session, too_many)["problems"][0]["code"],
        "wrong-call"
    );
}

#[test]
fn a_label_is_told_in_plain_words_and_saved_with_its_variable() {
    let mut session = open("./game");
    line(&mut session, "let ann = Ogre; let gang = [Ogre, Ogre]");
    line(
        &mut session,
        r#"procedure slow_down(who: Fighter) {
             step speed_lost = roll d4
             who.speed -= speed_lost; who.armour[Head] = 1; who.carried[2].spent += 1
             say "{who} slows"
           }"#,
    );
    for request in [
        json!({ "request": "label", "name": "ann", "text": " Ann O'Neil " }),
        json!({ "request": "save", "file": "fight.json" }),
        json!({ "request": "reset" }),
        json!({ "request": "load", "file": "fight.json" }),
        json!({ "request": "brief", "on": true }),
        json!({ "request": "dice", "mode": "ask" }),
    ] {
        ok(&mut session, request);
    }
    let plain = |text: &str, faces: &[i64]| json!({ "request": "line", "text": text, "faces": faces, "plain_words": true });
    let needs = &ask(&mut session, plain("slow_down(gang[2])", &[]))["needs"];
    assert_eq!(needs["roller"], "gang[2]");
    assert_eq!(needs["text"], "Gang 2, slow down, speed lost");
    let reply = ok(&mut session, plain("slow_down(ann)", &[3]));
    assert_eq!(
        reply["text"],
        "slow down Ann O'Neil: speed lost 3\n» Ann O'Neil slows\n  \
         Ann O'Neil: speed 0 → -3, armour Head 0 → 1, Knife spent 0 → 1\n"
    );
    assert_eq!(reply["working"][0]["text"], "slow down");

    let labels = |session: &mut Session| {
        each(
            &ok(session, json!({ "request": "roster" }))["roster"][0]["rows"],
            "label",
        )
    };
    assert_eq!(
        labels(&mut session),
        json!(["Ann O'Neil", "Gang 1", "Gang 2"])
    );
    line(&mut session, "let ann = Ogre");
    assert_eq!(labels(&mut session)[0], "Ann");
    let nobody = json!({ "request": "label", "name": "bob", "text": "Bob" });
    assert_eq!(
        ask(&mut session, nobody)["problems"][0]["severity"],
        "error"
    );
}

#[test]
fn any_text_can_be_quoted_with_the_catalogues_escapes() {
    let mut session = open("./game");
    let escapes = &ok(&mut session, json!({ "request": "catalogue" }))["catalogue"]["escapes"];
    let typed = "\"{no}\" \\ é\nmercy";
    let spelt = typed.chars().map(String::from);
    let spelt = spelt.map(|letter| escapes[&letter].as_str().map_or(letter, String::from));
    let text = format!("\"{}\"", String::from_iter(spelt));
    assert_eq!(line(&mut session, &text)["value"], typed);
}

#[test]
fn a_line_is_completed_with_the_sessions_variables() {
    let mut session = open("./game");
    line(&mut session, "let kaël = Ogre");
    let reply = ok(
        &mut session,
        json!({ "request": "complete", "text": "1 + kaël.wou" }),
    );
    assert_eq!(reply["word"], "wou");
    assert_eq!(reply["completions"], json!(["wounds"]));
}

#[test]
fn the_sheet_takes_the_name_that_it_is_given() {
    let request = json!({ "request": "sheet", "name": "McCoy's <Game>" });
    let html = ok(&mut open("./game"), request)["html"].to_string();
    assert!(html.contains("<title>McCoy's &lt;Game&gt;: reference sheet"));
}

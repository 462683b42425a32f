//! What a session's `import` gives a front to show.

use houserule::Session;
use serde_json::{Value as Json, json};

const NOTE: &str = "# Guns\n\n| Name | Kind | Dam | Lore |\n|-|-|-|-|\n| **Zap** | Basic | 1d10 E | Old |\n\n# Finds\n\n| d2 | Find |\n|-|-|\n| 1-2 | Rope |\n";

fn import(mut request: Json) -> Json {
    let mut session = Session::new(1);
    session.answer(r#"{"request": "open", "packs": ["dark-heresy"]}"#);
    request["request"] = "import".into();
    request["file"] = "a.md".into();
    request["bytes"] = NOTE.as_bytes().into();
    serde_json::from_str(&session.answer(&request.to_string())).unwrap()
}

#[test]
fn each_column_is_given_with_its_fields() {
    let preview =
        &import(json!({"as": "Weapon", "section": "Guns", "map": [["Kind", "class"]]}))["preview"];
    assert_eq!(
        preview["rows"],
        json!([
            ["Name", "Kind", "Dam", "Lore"],
            ["Zap", "Basic", "1d10 E", "Old"]
        ])
    );
    let columns = json!([
        {"heading": "Name", "fields": ["name"]},
        {"heading": "Kind", "fields": ["class"]},
        {"heading": "Dam", "fields": ["damage", "damage_type"]},
        {"heading": "Lore", "fields": []},
    ]);
    assert_eq!(preview["columns"], columns);
}

#[test]
fn a_failed_import_says_what_could_be_picked() {
    for request in [json!({"section": "Armour"}), json!({"as": "Wepon"})] {
        let reply = import(request);
        assert_eq!(reply["problems"][0]["severity"], "error");
        assert_eq!(reply["preview"]["sections"], json!(["Guns", "Finds"]));
        let records = reply["preview"]["records"].as_array().unwrap();
        assert!(records.iter().any(|record| record["name"] == "Weapon"));
    }
    let headless = import(json!({"as": "Weapon", "section": "Finds"}));
    let columns = json!([{"heading": "d2", "fields": []}, {"heading": "Find", "fields": []}]);
    assert_eq!(headless["preview"]["columns"], columns);
}

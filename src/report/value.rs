//! Values as JSON.

use serde_json::{Value as Json, json};

use crate::model::{Declared, Rulebook, Value};

/// A roll is its total, a choice or rule its printed name, and a record or outcome an object.
pub fn json(book: &Rulebook, value: &Value) -> Json {
    match value {
        Value::None => Json::Null,
        Value::Number(number) => json!(number),
        Value::Flag(flag) => json!(flag),
        Value::Roll(roll) => json!(roll.total),
        Value::Text(_) | Value::Dice(_) | Value::Choice(..) | Value::Rule(_) => {
            json!(book.show(value))
        }
        Value::Held(grants) => {
            let live = book.live_rules(grants).into_iter();
            live.map(|rule| book.show_rule(rule)).collect()
        }
        Value::List(items) => items.iter().map(|item| json(book, item)).collect(),
        Value::Map(choice, items) => object(book, &book[*choice].members, items),
        Value::Record { record, fields, .. } => {
            let names = book[*record].fields.iter().map(|field| &field.about);
            object(book, names, fields)
        }
        Value::Outcome {
            procedure,
            allowed,
            steps,
        } => {
            let names = book[*procedure].steps.iter().map(|step| &step.about);
            let mut outcome = object(book, names, steps);
            outcome["allowed"] = json!(allowed);
            outcome
        }
    }
}

fn object<'a>(
    book: &Rulebook,
    names: impl IntoIterator<Item = &'a Declared>,
    values: &[Value],
) -> Json {
    let pairs = names.into_iter().zip(values);
    pairs
        .map(|(about, value)| (about.name.clone(), json(book, value)))
        .collect()
}

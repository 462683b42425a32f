//! The advice of best play, in words and as data.

use serde::Serialize;
use serde_json::Value as Json;

use crate::base::ranges;
use crate::base::wording::with_commas;
use crate::model::{Rulebook, Value};
use crate::report::value;
use crate::run::odds::play::advice::{Advice, Condition, Prospect, Rule, Subject, Text, Values};

/// A condition in words names this many values at most. Its data has them all.
const MOST_NAMED: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Wording {
    /// Otherwise the question goes before the reply, and gives its own numbers.
    pub stands_alone: bool,
    pub lists_all: bool,
}

/// A question that arises under best play.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Advice"))]
pub struct AdviceData<'a> {
    /// With a range in place of each number that varies.
    question: String,
    side: Option<&'a str>,
    /// That it arises at least once.
    chance: f64,
    cases: Vec<CaseData<'a>>,
}

/// Situations in which a question has the same best answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AdviceCase"))]
pub struct CaseData<'a> {
    /// All of it in words: "Reroll the 1 or 2? Yes, when shots is 3."
    line: String,
    /// The same without the question: "Yes, when shots is 3 and face is 1 or 2".
    reply: String,
    answer: &'a str,
    /// All of these hold.
    when: Vec<ConditionData<'a>>,
    /// False if the answer also depends on something that has no name.
    complete: bool,
    /// False if every option is as good.
    matters: bool,
    /// That it arises at least once. Null if there were too many cases to work that out for all.
    chance: Option<f64>,
    options: Vec<OptionData<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AdviceOption"))]
pub struct OptionData<'a> {
    answer: &'a str,
    /// Of the program, with best play from then on. Null if it then never ends.
    mean: Option<f64>,
    /// The chance that it then ends.
    ends: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AdviceCondition"))]
pub struct ConditionData<'a> {
    /// A variable, a number in the question's text, or which call of a procedure it is.
    #[cfg_attr(test, ts(type = "\"variable\" | \"question\" | \"call\""))]
    kind: &'static str,
    /// Null for a number in the question that is no variable.
    name: Option<&'a str>,
    /// For numbers: the lowest and highest of each range.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    ranges: Option<Vec<(i64, i64)>>,
    /// For anything else.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    values: Option<Vec<Json>>,
    text: String,
}

impl<'a> AdviceData<'a> {
    pub(super) fn new(book: &Rulebook, advice: &'a Advice) -> Self {
        let option = |own: &'a Prospect| OptionData {
            answer: &own.answer,
            mean: own.mean,
            ends: own.ends,
        };
        let wording = |stands_alone| Wording {
            stands_alone,
            lists_all: false,
        };
        let case = |rule: &'a Rule| CaseData {
            line: format!(
                "{} {}.",
                question(&rule.text),
                reply(book, rule, wording(false))
            ),
            reply: reply(book, rule, wording(true)),
            answer: &rule.answer,
            when: (rule.when.iter())
                .map(|own| ConditionData::new(book, rule, own))
                .collect(),
            complete: rule.is_complete,
            matters: rule.matters,
            chance: rule.chance,
            options: rule.prospects.iter().map(option).collect(),
        };
        Self {
            question: question(&advice.text),
            side: advice.side.as_deref(),
            chance: advice.chance,
            cases: advice.rules.iter().map(case).collect(),
        }
    }
}

impl<'a> ConditionData<'a> {
    fn new(book: &Rulebook, rule: &Rule, own: &'a Condition) -> Self {
        let (kind, name) = match &own.subject {
            Subject::Variable(name) => ("variable", Some(&**name)),
            Subject::Call(name) => ("call", Some(&**name)),
            Subject::InQuestion(_, name) => ("question", name.as_deref()),
        };
        let json = |value| value::json(book, value);
        let (ranges, values) = match &own.values {
            Values::Ranges(ranges) => (Some(ranges.clone()), None),
            Values::Listed(values) => (None, Some(values.iter().map(json).collect())),
        };
        Self {
            kind,
            name,
            ranges,
            values,
            text: condition(book, rule, own, MOST_NAMED),
        }
    }
}

pub(super) fn question(text: &Text) -> String {
    let numbers = text
        .numbers
        .iter()
        .map(|ranges| numbers(ranges, usize::MAX));
    let pieces = text.words.iter().zip(numbers.chain([String::new()]));
    pieces
        .map(|(words, number)| format!("{words}{number}"))
        .collect()
}

/// The answer, and when it is best.
pub(super) fn reply(book: &Rulebook, rule: &Rule, wording: Wording) -> String {
    let Wording {
        stands_alone,
        lists_all,
    } = wording;
    let most = if lists_all { usize::MAX } else { MOST_NAMED };
    let is_told =
        |own: &&Condition| stands_alone || !matches!(own.subject, Subject::InQuestion(..));
    let told = rule.when.iter().filter(is_told);
    let told: Vec<String> = told.map(|own| condition(book, rule, own, most)).collect();
    let mut reply = match &*rule.answer {
        "yes" => "Yes".to_owned(),
        "no" => "No".to_owned(),
        option => format!("Choose {option}"),
    };
    if !rule.is_complete {
        reply += " in some cases";
    }
    if !told.is_empty() {
        reply += &format!(", when {}", told.join(" and "));
    }
    if !rule.matters {
        reply += " (it makes no difference)";
    }
    reply
}

fn condition(book: &Rulebook, rule: &Rule, own: &Condition, most: usize) -> String {
    let values = match (&own.subject, &own.values) {
        (Subject::Variable(name), Values::Listed(values)) if values[..] == [Value::Flag(true)] => {
            return name.clone();
        }
        (Subject::Variable(name), Values::Listed(values)) if values[..] == [Value::Flag(false)] => {
            return format!("not {name}");
        }
        (_, Values::Listed(values)) => any_of(
            values.iter().map(|value| shown(book, value)).collect(),
            most,
        ),
        (_, Values::Ranges(ranges)) => numbers(ranges, most),
    };
    match &own.subject {
        Subject::Variable(name) | Subject::InQuestion(_, Some(name)) => {
            format!("{name} is {values}")
        }
        Subject::Call(name) => format!("it is call {values} of {name}"),
        Subject::InQuestion(..) if rule.text.numbers.len() == 1 => {
            format!("the number is {values}")
        }
        Subject::InQuestion(at, None) => format!("the {} number is {values}", ordinal(at + 1)),
    }
}

fn shown(book: &Rulebook, value: &Value) -> String {
    match value {
        Value::Text(text) if text.is_empty() => "\"\"".to_owned(),
        _ => book.show(value),
    }
}

fn ordinal(number: usize) -> String {
    const WORDS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
    WORDS
        .get(number - 1)
        .map_or(format!("{number}th"), |word| (*word).to_owned())
}

/// `1 or 2`, `3 to 6`, `1, 2 or 6`.
fn numbers(all: &[(i64, i64)], most: usize) -> String {
    let parts = |&(low, high): &(i64, i64)| match high.abs_diff(low) {
        1 => vec![low.to_string(), high.to_string()],
        _ => vec![ranges::show((low, high))],
    };
    any_of(all.iter().flat_map(parts).collect(), most)
}

fn any_of(mut parts: Vec<String>, most: usize) -> String {
    if parts.len() > most {
        let rest = parts.split_off(most - 1);
        parts.push(format!("{} others", with_commas(rest.len())));
    }
    match parts.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => parts.concat(),
    }
}

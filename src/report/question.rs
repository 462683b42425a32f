//! A question as data, as a line of a trace, and as a prompt for a person.

use serde::Serialize;

use super::{Markup, Tone};
use crate::run::eval::Question;

/// Numbers that count up by one are given as a range if there are more than this.
const MOST_LISTED: usize = 3;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Question"))]
pub struct QuestionData<'a> {
    question: &'a str,
    options: &'a [String],
    usual: String,
    side: Option<&'a str>,
}

pub fn data(question: &Question) -> QuestionData<'_> {
    QuestionData {
        question: &question.text,
        options: &question.options,
        usual: question.answer_for(question.usual),
        side: question.side.as_deref(),
    }
}

/// `Players: Spend Fate?`
pub fn heading(question: &Question) -> String {
    match &question.side {
        Some(side) => format!("{side}: {}", question.text),
        None => question.text.clone(),
    }
}

/// An option as it prints, with its number if that is needed to tell which it is.
pub fn answer(question: &Question, position: usize) -> String {
    let option = &question.options[position];
    match question.position_of(option) == Ok(position) {
        true => option.clone(),
        false => format!("{option} (option {})", position + 1),
    }
}

/// Where an option is itself a number, a bare number can't also mean a place in the list.
fn has_numbers(question: &Question) -> bool {
    question
        .options
        .iter()
        .any(|option| option.parse::<i64>().is_ok())
}

/// The lines to show a person, and then the words before the cursor.
pub fn prompt(question: &Question) -> (Markup, String) {
    let (heading, options) = (heading(question), &question.options);
    if question.is_yes_or_no() {
        let keys = if question.is_yes(question.usual) {
            "Y/n"
        } else {
            "y/N"
        };
        return (Markup::default(), format!("{heading} [{keys}] "));
    }
    let mut lines = Tone::Strong.line(&heading);
    let numbers: Option<Vec<i64>> = options.iter().map(|option| option.parse().ok()).collect();
    if let Some(numbers) = numbers.filter(|_| question.has_plain_options()) {
        let counts_up = numbers
            .windows(2)
            .all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        let listed = match counts_up && numbers.len() > MOST_LISTED {
            true => format!("{} to {}", numbers[0], numbers[numbers.len() - 1]),
            false => options.join(", "),
        };
        return (lines, format!("{listed} [{}]? ", numbers[question.usual]));
    }
    let word = if has_numbers(question) { "option " } else { "" };
    let (count, digits) = (options.len(), options.len().to_string().len());
    for (number, option) in (1..).zip(options) {
        lines +=
            Tone::Faint.mark(&format!("  {word}{number:>digits$}. ")) + Tone::Plain.line(option);
    }
    (
        lines,
        format!("{word}1 to {word}{count} [{word}{}]? ", question.usual + 1),
    )
}

/// The answer that a reply to the prompt means, or else what to type instead.
pub fn understand(question: &Question, reply: &str) -> Result<String, String> {
    let (reply, is_yes_or_no) = (reply.trim(), question.is_yes_or_no());
    let position = match &*reply.to_lowercase() {
        "" => question.usual,
        "y" if is_yes_or_no => 0,
        "n" if is_yes_or_no => 1,
        number if number.parse::<usize>().is_ok() && !is_yes_or_no && !has_numbers(question) => {
            question.position_of(&format!("option {number}"))?
        }
        _ => question.position_of(reply)?,
    };
    Ok(question.answer_for(position))
}

//! Rhai's errors, in a homebrewer's words and at the right place.

use rhai::{Dynamic, EvalAltResult, LexError, ParseError, ParseErrorType};

use super::Text;
use crate::base::wording::with_commas;
use crate::base::{Code, Help, Problem, limits};

/// What Rhai has and scripts may not use, each with the reason.
pub const REFUSED_WORDS: [(&str, &str); 4] = [
    ("eval", "Write the code itself, so that it can be checked."),
    (
        "try",
        "An error always ends the run. Test for its cause with `if`.",
    ),
    ("curry", "Use a closure: `|x| f(a, x)`."),
    (
        "import",
        "Every `fn` in the pack's .rhai files can be called without it.",
    ),
];

pub fn from_parsing(error: &ParseError, text: &Text) -> Problem {
    let span = text.locate(error.position());
    let word =
        &text.code[(span.start - text.span.start) as usize..(span.end - text.span.start) as usize];
    let syntax = |message: String| Problem::error(Code::RhaiSyntax, message);
    let refused = REFUSED_WORDS.iter().find(|refused| refused.0 == word);
    let problem = match (error.err_type(), refused) {
        (_, Some((_, help))) => {
            syntax(format!("`{word}` can't be used in a rule's Rhai")).help(*help)
        }
        _ if is_in_fraction(&text.code, (span.start - text.span.start) as usize) => syntax(
            "in Rhai too, numbers are whole".into(),
        )
        .help("For a part of something, multiply and then divide: `x * 3 / 2` for `x * 1.5`."),
        (ParseErrorType::ExprTooDeep, _) => Problem::error(
            Code::Limit,
            format!(
                "this Rhai is nested deeper than the limit of {}",
                limits::NESTING
            ),
        )
        .help("Split it up with `let`."),
        (ParseErrorType::LiteralTooLarge(..), _) => list_too_long(),
        (ParseErrorType::BadInput(LexError::StringTooLong(_)), _) => text_too_long(),
        (other, _) => {
            let problem = syntax(format!(
                "Rhai can't read this: {}",
                lowered(&other.to_string())
            ));
            Problem {
                help: hint(other, word).map(String::from),
                ..problem
            }
        }
    };
    problem.at(span, "")
}

/// Whether this place is in a number such as `1.5`.
fn is_in_fraction(code: &str, at: usize) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || c == '.' || c == '_';
    let start = code[..at].trim_end_matches(is_part).len();
    let end = code.len() - code[at..].trim_start_matches(is_part).len();
    code[start..end]
        .split_once('.')
        .is_some_and(|(whole, fraction)| {
            whole.bytes().all(|digit| digit.is_ascii_digit())
                && fraction.starts_with(|c: char| c.is_ascii_digit())
        })
}

/// Hints for someone who writes Rhai as if it were rule text.
fn hint(error: &ParseErrorType, word: &str) -> Option<&'static str> {
    let is_dice = word.split_once(['d', 'D']).is_some_and(|(count, sides)| {
        count.bytes().all(|digit| digit.is_ascii_digit())
            && sides.starts_with(|c: char| c.is_ascii_digit())
    });
    Some(match (word, error) {
        ("and" | "or" | "not", _) => "In Rhai, `and` is `&&`, `or` is `||` and `not` is `!`.",
        ("mod", _) => "In Rhai, `mod` is `%`.",
        ("then", _) => "In Rhai it is `if c { a } else { b }`.",
        ("has", _) => "In Rhai it is `has(record, \"Name\")`.",
        ("#", _) => "In Rhai a comment starts with `//`.",
        _ if is_dice => "In Rhai dice are text: `roll(\"2d10\")`.",
        (_, ParseErrorType::MissingToken(token, _)) if token == ";" => {
            "In Rhai a statement ends with `;`, even at the end of a line."
        }
        _ => return None,
    })
}

/// Explains any error but a failed call of a function. The caller adds the place.
pub fn from_running(error: &mut EvalAltResult) -> Problem {
    use EvalAltResult::*;
    let failed = |message: String| Problem::error(Code::Rhai, message);
    match error {
        ErrorStackOverflow(_) => too_deep(),
        ErrorDataTooLarge(what, _) if what.contains("string") => text_too_long(),
        ErrorDataTooLarge(..) => list_too_long(),
        ErrorTooManyVariables(_) => Problem::error(
            Code::Limit,
            format!(
                "this Rhai passed the limit of {} variables",
                with_commas(limits::RHAI_VARIABLES)
            ),
        ),
        ErrorRuntime(thrown, _) if thrown.is_string() => failed(thrown.to_string()),
        ErrorRuntime(thrown, _) => failed(format!("the Rhai threw {}", describe(thrown))),
        ErrorPropertyNotFound(name, _) => failed(format!("this object has no `{name}`")).help(
            format!("Check the spelling. If it may be missing, write `object.get(\"{name}\") ?? 0`, or ask first with `\"{name}\" in object`."),
        ),
        ErrorArrayBounds(length, index, _) => {
            failed(format!("a list of {length} has no item {index}"))
                .help("In Rhai the first item of a list is item 0.")
        }
        ErrorFunctionNotFound(call, _) => failed(format!(
            "Rhai has no {} for these values",
            in_our_words(call)
        )),
        ErrorMismatchDataType(wanted, found, _) | ErrorMismatchOutputType(wanted, found, _) => {
            let problem = failed(format!(
                "Rhai needs a {} here, but got a {}",
                type_name(wanted),
                type_name(found)
            ));
            if found.to_lowercase().contains("roll") {
                problem.help("Add `.total` to the roll.")
            } else {
                problem
            }
        }
        other => failed(format!(
            "the Rhai failed: {}",
            lowered(&other.clear_position().to_string())
        )),
    }
}

/// `+ (i64, array)` becomes `` `+` (number, list) ``.
fn in_our_words(call: &str) -> String {
    let (name, types) = call.split_once(" (").unwrap_or((call, ""));
    let types: Vec<&str> = types
        .strip_suffix(')')
        .unwrap_or(types)
        .split(", ")
        .map(type_name)
        .collect();
    format!("`{name}` ({})", types.join(", "))
}

fn type_name(name: &str) -> &str {
    match name {
        "i64" => "number",
        "bool" => "flag",
        "array" => "list",
        "map" => "object",
        "Fn" => "function",
        _ if name.to_lowercase().contains("string") => "text",
        _ if name.contains("Roll") => "roll",
        _ => name,
    }
}

pub fn describe(value: &Dynamic) -> String {
    let value = value.flatten_clone();
    let short: String = if value.is_string() || value.is_int() || value.is_bool() {
        value.to_string().chars().take(40).collect()
    } else {
        String::new()
    };
    match type_name(value.type_name()) {
        "()" => "nothing".into(),
        "object" => "an object".into(),
        "text" => format!("the text \"{short}\""),
        "number" => format!("the number {short}"),
        "flag" => short,
        other => format!("a {other}"),
    }
}

fn lowered(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(letters)
        .collect()
}

pub fn suggesting(problem: Problem, typed: &str, suggestion: Option<&str>) -> Problem {
    match suggestion {
        Some(name) => problem.help(Help::did_you_mean_inside_quotes(typed, name)),
        None => problem,
    }
}

pub fn too_deep() -> Problem {
    let message = format!(
        "Rhai's calls passed the depth limit of {}",
        limits::RHAI_CALL_DEPTH
    );
    Problem::error(Code::Limit, message).help("Look for a function that calls itself without end.")
}

pub fn list_too_long() -> Problem {
    Problem::error(
        Code::Limit,
        format!(
            "a Rhai list or object passed the limit of {} items",
            with_commas(limits::LIST_ITEMS)
        ),
    )
}

pub fn text_too_long() -> Problem {
    Problem::error(
        Code::Limit,
        format!(
            "a Rhai text passed the limit of {} MiB",
            limits::TEXT_BYTES >> 20
        ),
    )
}

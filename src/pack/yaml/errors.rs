//! What can be wrong with YAML, in a homebrewer's words.

use super::Key;
use super::edited_copy::EditedCopy;
use crate::base::wording::with_commas;
use crate::base::{Code, Fix, Help, Problem, Span, closest, limits};

const LINE_UP: &str =
    "Entries of one record start in the same column, and so do the fields of one entry.";
const QUOTE_IT: &str = "Put the whole text in quotes.";

fn error(message: impl Into<String>, span: Span, help: impl Into<Help>) -> Box<Problem> {
    Box::new(Problem::error(Code::Yaml, message).at(span, "").help(help))
}

/// The offset of the line and column that follow `words` in serde_yaml's message.
fn offset_after(copy: &EditedCopy, message: &str, words: &str) -> Option<usize> {
    let (_, place) = message.split_once(words)?;
    let mut numbers = place
        .split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|digits| digits.parse::<usize>().ok());
    let lines = copy
        .text
        .split_inclusive('\n')
        .take(numbers.next()?.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let (within, _) = copy.text[start..]
        .char_indices()
        .nth(numbers.next()?.saturating_sub(1))?;
    Some(start + within)
}

fn offset(copy: &EditedCopy, error: &serde_yaml::Error) -> usize {
    let offset = error.location().map_or(0, |place| place.index());
    copy.text
        .floor_char_boundary(offset.min(copy.text.trim_end().len().saturating_sub(1)))
}

/// From an offset to the end of its line.
fn line_from(copy: &EditedCopy, offset: usize) -> Span {
    copy.span(offset..offset + copy.text[offset..].lines().next().map_or(0, str::len))
}

pub fn span_of(copy: &EditedCopy, error: &serde_yaml::Error) -> Span {
    line_from(copy, offset(copy, error))
}

pub fn explain(copy: &EditedCopy, fault: &serde_yaml::Error) -> Box<Problem> {
    let (said, span) = (fault.to_string(), span_of(copy, fault));
    let at = offset(copy, fault);
    let has = |words: &str| said.contains(words);
    let (message, help) = match () {
        () if has("repetition limit") => return too_many_aliases(span),
        () if has("recursion limit") => return too_deep(span),
        () if has("control characters") => return control_character(copy),
        () if has("mapping values are not allowed") => return stray_colon(copy, at),
        () if has("could not find expected ':'") => {
            let key = offset_after(copy, &said, "simple key at").unwrap_or(at);
            return no_colon(line_from(copy, key));
        }
        () if has("while parsing a flow") || has("flow node") => (
            "a comma is missing here, or something is out of place inside these brackets",
            "Write `{ name: value, name: value }` or `[item, item]`, and put text that holds punctuation in quotes.",
        ),
        () if has("while parsing a block")
            && copy.text[..at].trim_end_matches(' ').ends_with('\n') =>
        {
            ("this line doesn't line up with those above it", LINE_UP)
        }
        () if has("while parsing a block") => (
            "there is more on this line after its value has ended",
            "Put the whole text in one pair of quotes, or write a list as `[item, item]`.",
        ),
        () if has("sequence entries are not allowed") => (
            "a `-` starts an item of a list, and can't stand here",
            "Start each item on a line of its own, or put the text in quotes.",
        ),
        () if has("escape") || has("hexdecimal") => (
            "a backslash in double quotes starts an escape, and this isn't one",
            "Write `\\\\` for a backslash, or use single quotes.",
        ),
        () if has("while scanning a block scalar") => (
            "`|` and `>` bring in text on the lines below, and this can't be read so",
            "If it is part of the value, put the whole text in quotes.",
        ),
        () if has("cannot start any token") => ("text can't start with this character", QUOTE_IT),
        () if has("document start") => ("this line stands outside everything above it", LINE_UP),
        () => {
            let what = said.split(" at line ").next().unwrap_or_default();
            return error(
                format!("this can't be read as YAML: {what}"),
                span,
                "Check the quotes, brackets and indentation here.",
            );
        }
    };
    error(message, span, help)
}

/// A colon where YAML expects more text. Either this line's text needs quotes, or a key above lacks its colon.
fn stray_colon(copy: &EditedCopy, at: usize) -> Box<Problem> {
    let start = copy.text[..at].rfind('\n').map_or(0, |end| end + 1);
    if copy.text[start..at].contains(": ") {
        let help = "Put the whole text in quotes. For several fields on one line, write `{ name: value, name: value }`.";
        return error(
            "a value holds a colon and a space, which would start another key",
            copy.span(at..at + 1),
            help,
        );
    }
    let above = copy.text[..start].trim_end();
    let above = &above[above.rfind('\n').map_or(0, |end| end + 1)..above.len()];
    let indent = |line: &str| line.len() - line.trim_start().len();
    if above.contains(": ") {
        let span = line_from(copy, start + indent(&copy.text[start..at]));
        return error(
            "this line is indented under one that has its value already",
            span,
            LINE_UP,
        );
    }
    no_colon(line_from(
        copy,
        copy.text[..start].trim_end().len() - above.trim_start().len(),
    ))
}

fn no_colon(span: Span) -> Box<Problem> {
    error(
        "this line needs a colon and a space after its key",
        span,
        "Write `name: value`, or `name:` with what it holds on the lines below.",
    )
}

fn control_character(copy: &EditedCopy) -> Box<Problem> {
    let is_refused = |letter: char| {
        (letter.is_control() && !"\t\n".contains(letter)) || "\u{fffe}\u{ffff}".contains(letter)
    };
    let at = copy.text.find(is_refused).unwrap_or(0);
    error(
        "there is an invisible control character here",
        line_from(copy, at),
        "Delete this part of the line and type it again.",
    )
}

pub fn never_closed(opening: char, span: Span) -> Box<Problem> {
    let closing = match opening {
        '[' => ']',
        '{' => '}',
        quote => quote,
    };
    error(
        format!("this `{opening}` is never closed"),
        span,
        format!("Add the `{closing}` where it ends."),
    )
}

pub fn closes_nothing(bracket: char, span: Span) -> Box<Problem> {
    error(
        format!("this `{bracket}` closes nothing"),
        span,
        "Take it out, or add the bracket that opens it.",
    )
}

pub fn needs_quotes(sign: char, span: Span) -> Box<Problem> {
    error(format!("text can't start with `{sign}`"), span, QUOTE_IT)
}

pub fn hash_in_key(span: Span) -> Box<Problem> {
    error(
        "a `#` after a space starts a comment, which cuts this name short",
        span,
        "Put the name in quotes.",
    )
}

pub fn code_fence(span: Span) -> Box<Problem> {
    error(
        "this is Markdown's code fence, and no part of YAML",
        span,
        "Delete this line, and the one that closes the fence.",
    )
}

pub fn mixed_indent(span: Span) -> Box<Problem> {
    error(
        "this line and the one above it mix tabs and spaces, so it is unclear how they line up",
        span,
        "Indent with spaces only, or with tabs only.",
    )
}

pub fn unknown_anchor<'a>(
    name: &str,
    anchors: impl Iterator<Item = &'a str>,
    span: Span,
) -> Box<Problem> {
    let help = match closest(name, anchors) {
        Some(anchor) => Help::from(format!("Did you mean `*{anchor}`?")).with([Fix::respell(name, anchor)]),
        None => "A `*name` repeats what a `&name` above it marks, back to the last `---`. If this is text, put it in quotes.".into(),
    };
    error(format!("nothing above is marked `&{name}`"), span, help)
}

pub fn repeated_key(name: &str, again: Span, first: Span) -> Problem {
    Problem::error(Code::RepeatedKey, format!("`{name}` is given twice"))
        .at(again, "given again here")
        .at(first, "first given here")
        .help("Take one out, or put what they hold under one of them.")
}

/// A key with no colon after it, such as `pen:2` in `{pen:2}` or `B` in `{qualities: A, B}`.
pub fn lone_key(key: &Key) -> Problem {
    let text = &key.text;
    let help = match text.split_once(':') {
        Some((name, value)) => format!("A colon needs a space after it: `{name}: {value}`."),
        None if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            "Inside `{ }` a comma starts the next field. Write a number without commas.".into()
        }
        None => format!(
            "Inside `{{ }}` a comma starts the next field. Put a list in brackets, `[..., {text}]`, and text with commas in quotes."
        ),
    };
    *error(
        format!("`{text}` stands alone, where `name: value` belongs"),
        key.span,
        help,
    )
}

pub fn odd_key(span: Span) -> Problem {
    *error(
        "a key must be a name",
        span,
        "If the brackets are part of the name, put it in quotes.",
    )
}

pub fn odd_merge(span: Span) -> Problem {
    *error(
        "`<<` takes the fields of an anchor",
        span,
        "Write `<<: *name`, or start from another entry with `like: Name`.",
    )
}

fn limit(message: String, span: Span, help: &str) -> Box<Problem> {
    Box::new(Problem::error(Code::Limit, message).at(span, "").help(help))
}

pub fn too_deep(span: Span) -> Box<Problem> {
    let message = format!(
        "this YAML is nested deeper than the limit of {}",
        limits::YAML_DEPTH
    );
    limit(
        message,
        span,
        "Look for an alias inside its own anchor, or give the inner parts entries of their own.",
    )
}

pub fn too_many_nodes(span: Span) -> Box<Problem> {
    let message = format!(
        "this file holds more than the limit of {} YAML nodes, counting what aliases repeat",
        with_commas(limits::YAML_NODES)
    );
    limit(
        message,
        span,
        "Split it into several files, or use `like` in place of aliases.",
    )
}

fn too_many_aliases(span: Span) -> Box<Problem> {
    let message = format!(
        "aliases of aliases repeat too often here, on their way past the limit of {} YAML nodes",
        with_commas(limits::YAML_NODES)
    );
    limit(
        message,
        span,
        "Use `like`, or the names of entries, in place of aliases.",
    )
}

pub fn too_much_in_pack(span: Span) -> Box<Problem> {
    let message = format!(
        "this pack holds more than the limit of {} YAML nodes or {} MiB, counting what aliases repeat",
        with_commas(limits::PACK_YAML_NODES),
        limits::PACK_BYTES >> 20
    );
    limit(
        message,
        span,
        "Split it into several packs, or use `like` in place of aliases.",
    )
}

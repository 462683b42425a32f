//! Repairs for pasted text that is valid YAML but does not fit its field. Only the reader of the field can tell.

use std::borrow::Cow;

use super::scalars::{curly_quoted, is_blank, is_invisible};
use super::{Node, NodeKind};
use crate::base::{Sources, Span};

/// For a field that is not text: without curly quotes around it, and with plain spaces.
pub fn as_typed(text: &str) -> Cow<'_, str> {
    let is_whole = |parts: &[&str; 3]| parts[0] != "\"" && parts.concat() == text;
    let quoted = curly_quoted(text, false).filter(is_whole);
    let text = quoted.map_or(text, |[_, inside, _]| inside);
    if !text.contains(|letter| letter != ' ' && is_blank(letter)) {
        return text.into();
    }
    let shown = text.chars().filter(|&letter| !is_invisible(letter));
    shown
        .map(|letter| if is_blank(letter) { ' ' } else { letter })
        .collect()
}

/// For a field of text: lines that start with a long dash or a bullet, which were taken for a list, as YAML reads them.
pub fn dashed_text(lines: &[Node], sources: &Sources) -> Option<String> {
    let line = |node: &Node| {
        let before = sources
            .get(node.span.file)
            .text
            .get(..node.span.start as usize)?;
        let dash = before.trim_end_matches(is_blank).chars().next_back()?;
        match (&node.kind, dash) {
            (NodeKind::Text(text), '–' | '—' | '•') => {
                Some(format!("{}{text}", &before[before.rfind(dash)?..]))
            }
            _ => None,
        }
    };
    let lines: Vec<_> = lines.iter().map(line).collect::<Option<_>>()?;
    (!lines.is_empty()).then(|| lines.join(" "))
}

/// For a field of text: with the no-break spaces at its ends, which YAML counts as part of it.
pub fn with_outer_spaces<'a>(text: &'a str, span: Span, sources: &'a Sources) -> &'a str {
    let whole = || {
        let (file, start) = place_of(text, span, sources)?;
        let is_space = |letter| is_blank(letter) && letter != '\u{feff}';
        let before = file[..start].trim_end_matches(is_space);
        let after = file[start + text.len()..].trim_start_matches(is_space);
        let whole = &file[before.len()..file.len() - after.len()];
        // Without a plain space after a colon or before a comment, the no-break one stands in for it.
        let starts_value = before.ends_with(['[', ','])
            || (before.ends_with([':', '-']) && whole.starts_with([' ', '\t']));
        let ends_value = !after.starts_with('#') || whole.ends_with([' ', '\t']);
        (starts_value && ends_value).then(|| whole.trim_matches([' ', '\t', '\r']))
    };
    whole().unwrap_or(text)
}

/// For a list of text: the items that YAML sees in `[a (b, c)]` and `[“a, b”]`, which were taken for one.
pub fn split_items<'a>(text: &str, span: Span, sources: &'a Sources) -> Option<Vec<&'a str>> {
    let (file, start) = place_of(text, span, sources)?;
    let (before, after) = (&file[..start], &file[start + text.len()..]);
    let unquoted = before
        .strip_suffix(['“', '”', '„', '‘'])
        .zip(after.strip_prefix(['“', '”', '„', '’']));
    let (before, after) = unquoted.unwrap_or((before, after));
    let written = &file[before.len()..file.len() - after.len()];
    let is_in_brackets =
        before.trim_end().ends_with(['[', ',']) || after.trim_start().starts_with([',', ']']);
    let items: Vec<_> = written
        .split(',')
        .map(|item| item.trim_matches([' ', '\t']))
        .collect();
    let is_plain = |item: &&str| {
        !item.is_empty()
            && !item.contains(['[', ']', '{', '}', ':', '#'])
            && !item.starts_with(['"', '\'', '*', '&', '!', '@', '`', '%', '|', '>'])
    };
    (is_in_brackets && items.len() > 1 && items.iter().all(is_plain)).then_some(items)
}

/// The file's text and the offset in it, if this text stands there as it is.
fn place_of<'a>(text: &str, span: Span, sources: &'a Sources) -> Option<(&'a str, usize)> {
    let (file, start): (&str, _) = (&sources.get(span.file).text, span.start as usize);
    (!text.is_empty() && file.get(start..)?.starts_with(text)).then_some((file, start))
}

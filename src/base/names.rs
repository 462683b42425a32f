//! How the names of things are matched and written.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What is left of a name without case, spaces and punctuation, but for a sign before a digit.
pub fn name_key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    // Most names have no accents to compose, and no signs.
    if (name.bytes()).all(|byte| byte.is_ascii() && !matches!(byte, b'+' | b'-')) {
        let kept = name.bytes().filter(u8::is_ascii_alphanumeric);
        key.extend(kept.map(|byte| char::from(byte.to_ascii_lowercase())));
        return key;
    }
    let letters: Vec<char> = name.nfc().collect();
    for (at, &letter) in letters.iter().enumerate() {
        let before_digit = letters.get(at + 1).is_some_and(char::is_ascii_digit);
        match letter {
            '+' if before_digit => key.push('+'),
            '-' | '−' | '–' if before_digit => key.push('-'),
            _ if letter.is_alphanumeric() || is_combining_mark(letter) => {
                key.extend(letter.to_lowercase())
            }
            _ => {}
        }
    }
    key
}

/// How rule text spells a printed name, `RazorSharp`; `None` where it needs quotes.
pub fn written_name(printed: &str) -> Option<String> {
    let mut written = String::new();
    for word in printed
        .replace(['\'', '’'], "")
        .split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c))
    {
        let mut letters = word.chars();
        written.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        written.extend(letters);
    }
    let mut letters = written.chars();
    let first = letters.next()?;
    let like_dice = first == 'D' && letters.next().is_some_and(|second| second.is_ascii_digit());
    (first.is_alphabetic() && !like_dice && name_key(&written) == name_key(printed))
        .then_some(written)
}

pub fn starts_lower(name: &str) -> bool {
    name.starts_with(|first: char| first.is_lowercase() || first == '_')
}

//! Which name a mistyped one stands for.

/// Longer words are no typo of a name, and comparing them is slow.
const LONGEST_WORD: usize = 100;

/// The candidate that `typed` most likely stands for, ignoring case, spaces and punctuation.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = letters(typed);
    let length = typed.chars().count();
    if length > LONGEST_WORD {
        return None;
    }
    let most_edits = (length / 6 + 1).min(3);
    let distance = |candidate: &str| {
        let candidate = letters(candidate);
        let near = candidate.chars().count().abs_diff(length) <= most_edits;
        let edits = near.then(|| strsim::osa_distance(&typed, &candidate));
        let begins = length >= 4 && candidate.starts_with(&typed);
        edits
            .filter(|&edits| edits == 0 || edits <= most_edits && is_slip(&typed, &candidate))
            .or(begins.then_some(most_edits + 1))
            // Of two that are as near, the one with the very same letters is the likelier.
            .map(|edits| (edits, sorted(&candidate) != sorted(&typed)))
    };
    candidates
        .into_iter()
        .filter_map(|candidate| Some((distance(candidate)?, candidate)))
        .min()
        .map(|(_, candidate)| candidate)
}

/// Whether each word of `typed` is a word of `name`, as in `Guard Armour` for `Imperial Guard Flak Armour`.
pub fn has_all_words(name: &str, typed: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphanumeric());
        words.filter(|word| !word.is_empty()).map(letters).collect()
    };
    if typed.len() > LONGEST_WORD {
        return false;
    }
    let (own, wanted) = (words(name), words(typed));
    !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
}

/// One edit turns most short words into some other word, so only the edits that people make by accident count.
fn is_slip(typed: &str, meant: &str) -> bool {
    let pairs = typed.chars().zip(meant.chars());
    let wrong: Vec<(char, char)> = pairs.filter(|(a, b)| a != b).collect();
    match (typed.chars().count(), meant.chars().count(), &wrong[..]) {
        (5.., ..) => true,
        (0 | 1, ..) => false,
        (length, other, &[(a, b)]) if length == other => are_confused(a, b),
        (2, 3, _) => typed.chars().next() == meant.chars().next(),
        _ => true,
    }
}

/// Letters that sound alike or are neighbours on a keyboard. Of other alphabets nothing is known, so any may be.
fn are_confused(a: char, b: char) -> bool {
    const SOUNDS: [&str; 5] = ["aeiouy", "ckq", "csz", "dt", "0123456789"];
    const KEYS: &str = "qwertyuiop asdfghjkl zxcvbnm qaz wsx edc rfv tgb yhn ujm ik ol";
    !(a.is_ascii() && b.is_ascii())
        || SOUNDS
            .iter()
            .any(|alike| alike.contains(a) && alike.contains(b))
        || KEYS.contains(&format!("{a}{b}"))
        || KEYS.contains(&format!("{b}{a}"))
}

fn sorted(word: &str) -> Vec<char> {
    let mut letters: Vec<char> = word.chars().collect();
    letters.sort_unstable();
    letters
}

fn letters(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

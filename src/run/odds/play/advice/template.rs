//! A question's text as words around numbers, so that "Reroll the 1?" and "Reroll the 2?" are one question.

use crate::compile::ir::Word;

pub struct Template {
    /// One more than there are numbers.
    pub words: Vec<String>,
    pub numbers: Vec<Word>,
}

impl Template {
    /// Digits that are part of a word or a decimal, as in `2d6` and `1.5`, are no number.
    pub fn of(text: &str) -> Self {
        let (mut words, mut numbers, mut taken) = (Vec::new(), Vec::new(), 0);
        let mut at = 0;
        while let Some(offset) = text[at..].find(|letter: char| letter.is_ascii_digit()) {
            let (before, rest) = text.split_at(at + offset);
            let is_joined = |letter: char| letter.is_alphanumeric() || letter == '.';
            let length = rest.find(|letter| !is_joined(letter)).unwrap_or(rest.len());
            at = before.len() + rest[..length].trim_end_matches('.').len();
            let unsigned = before.strip_suffix('-');
            let before = unsigned
                .filter(|rest| !rest.ends_with(is_joined))
                .unwrap_or(before);
            let written = &text[before.len()..at];
            if let Ok(number) = written.parse::<Word>()
                && number.to_string() == written
                && !before.ends_with(char::is_alphanumeric)
            {
                words.push(text[taken..before.len()].to_owned());
                numbers.push(number);
                taken = at;
            }
        }
        words.push(text[taken..].to_owned());
        Self { words, numbers }
    }
}

#[cfg(test)]
mod tests {
    use super::Template;

    #[test]
    fn only_whole_numbers_that_stand_alone_are_taken_out() {
        let template = Template::of("Add 2d6 to -3 at 1.5 m, row 4-5, or d8 to 07 of 12.");
        assert_eq!(template.numbers, [-3, 4, 5, 12]);
        assert_eq!(
            template.words.join("_"),
            "Add 2d6 to _ at 1.5 m, row _-_, or d8 to 07 of _."
        );
    }
}

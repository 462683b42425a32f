//! Markdown in which users' text stays text.

use crate::base::wording::with_commas;
use crate::report::style::printable;

/// A longer list ends in a count of the rest.
const MOST_ITEMS: usize = 40;

#[derive(Default)]
pub struct Markdown(Vec<String>);

impl Markdown {
    pub fn code(&mut self, line: &str) {
        let longest = line.split(|letter| letter != '`').map(str::len).max();
        let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
        self.0
            .push(format!("{fence}houserule\n{}\n{fence}", printable(line)));
    }

    /// A paragraph for each line.
    pub fn text(&mut self, text: &str) {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        self.0.extend(lines.map(escaped));
    }

    pub fn bullets(&mut self, title: &str, items: impl IntoIterator<Item = String>) {
        self.list(title, items, |_| "-".to_owned());
    }

    pub fn numbered(&mut self, title: &str, items: impl IntoIterator<Item = String>) {
        self.list(title, items, |at| format!("{}.", at + 1));
    }

    fn list(
        &mut self,
        title: &str,
        items: impl IntoIterator<Item = String>,
        mark: fn(usize) -> String,
    ) {
        let mut items = items.into_iter().enumerate();
        let line = |(at, item): (usize, String)| format!("{} {}", mark(at), escaped(&item));
        let lines: Vec<String> = items.by_ref().take(MOST_ITEMS).map(line).collect();
        if !lines.is_empty() {
            self.0
                .extend([format!("**{}**", escaped(title)), lines.join("\n")]);
        }
        let more = items.count();
        if more > 0 {
            self.text(&format!("and {} more", with_commas(more)));
        }
    }

    /// `None` if nothing was written.
    pub fn finish(self) -> Option<String> {
        (!self.0.is_empty()).then(|| self.0.join("\n\n"))
    }
}

/// Some editors show hovers as they are written, so only what could be markup gets a backslash.
fn escaped(line: &str) -> String {
    let line = printable(line);
    let letters: Vec<char> = line.trim().chars().collect();
    let digits = letters.iter().take_while(|it| it.is_ascii_digit()).count();
    let mut escaped = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let (last, next) = (letters[..at].last(), letters.get(at + 1));
        let is_in_word = [last, next]
            .iter()
            .all(|it| it.is_some_and(|it| it.is_alphanumeric()));
        let is_markup = match letter {
            '\\' | '`' | '*' | '[' | ']' | '<' | '&' | '~' | '|' | '$' | '@' => true,
            '_' => !is_in_word,
            '#' | '>' | '-' | '+' | '=' => at == 0,
            // The start of a numbered list, or of an address that would become a link.
            '.' | ')' => (at == digits && at > 0) || letters[..at].ends_with(&['w'; 3]),
            ':' => next == Some(&'/'),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(letter);
    }
    escaped
}

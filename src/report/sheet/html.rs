//! Builds HTML such that users' text can only ever be text: markup must be a literal of ours.

use crate::report::style::printable;

#[derive(Default)]
pub struct Html(String);

impl Html {
    pub fn markup(&mut self, markup: &'static str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        for letter in printable(text).chars() {
            match letter {
                '&' => self.0.push_str("&amp;"),
                '<' => self.0.push_str("&lt;"),
                '>' => self.0.push_str("&gt;"),
                '"' => self.0.push_str("&quot;"),
                '\'' => self.0.push_str("&#39;"),
                other => self.0.push(other),
            }
        }
        self
    }

    /// A description, in which backticks mark rule text.
    pub fn prose(&mut self, text: &str) -> &mut Self {
        let mut rest = text;
        while let Some((plain, quoted)) = rest.split_once('`')
            && let Some((code, after)) = quoted.split_once('`')
        {
            self.text(plain)
                .markup("<code>")
                .text(code)
                .markup("</code>");
            rest = after;
        }
        self.text(rest)
    }

    pub fn finish(self) -> String {
        self.0
    }
}

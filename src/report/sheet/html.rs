//! Builds HTML such that users' text can only ever be text: markup must be a literal of ours.

use crate::report::style::escaped;

#[derive(Default)]
pub struct Html(String);

impl Html {
    pub fn markup(&mut self, markup: &'static str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0.push_str(&escaped(text));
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

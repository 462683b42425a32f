//! What a command or a line of the REPL comes to.

use serde_json::Value as Json;

use super::Problems;

/// The `Err` of a command is an answer that has only problems.
#[derive(Default)]
pub struct Answer {
    /// For standard output, with its last line end.
    pub text: String,
    /// The object for `--json`, without `problems`.
    pub json: Json,
    pub problems: Problems,
}

impl From<Problems> for Answer {
    fn from(problems: Problems) -> Self {
        Self {
            problems,
            ..Self::default()
        }
    }
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl Answer {
    /// Follows it with another: texts and lists join, and counts add up.
    pub fn append(&mut self, more: Answer) {
        self.text += &more.text;
        self.problems.append(more.problems);
        let Json::Object(fields) = more.json else {
            return;
        };
        for (name, value) in fields {
            match (&mut self.json[name], value) {
                (Json::Array(items), Json::Array(more)) => items.extend(more),
                (sum, value) => match (sum.as_u64(), value.as_u64()) {
                    (Some(so_far), Some(more)) => *sum = so_far.saturating_add(more).into(),
                    _ => *sum = value,
                },
            }
        }
    }
}

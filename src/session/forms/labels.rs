//! What people call the variables: `Sister O'Neil` for `sister_oneil`.

use std::sync::Arc;

use super::capitalised;
use crate::base::wording::{clipped, one_line};
use crate::engine::variables::Variables;
use crate::engine::{Prepared, Problems};
use crate::session::{Reply, Session};

const LONGEST_LABEL: usize = 100;

impl Session {
    /// An empty text takes the label away.
    pub(in crate::session) fn give_label(
        &mut self,
        name: &str,
        text: &str,
    ) -> Result<Reply, Problems> {
        if self.engine().variables.get(name).is_none() {
            return Err(self.not_ours(name));
        }
        let text = clipped(&one_line(text), LONGEST_LABEL);
        let mut next = self.state.clone();
        let labels = Arc::make_mut(&mut next.engine.variables.labels);
        if text.is_empty() || text == in_words(name) {
            labels.remove(name);
        } else {
            labels.insert(name.to_owned(), text);
        }
        self.advance(&format!("the label of {name}"), next);
        Ok(Reply::default())
    }
}

/// Has the program's run told in plain words.
pub fn in_plain_words(mut prepared: Prepared) -> Prepared {
    let (program, variables) = (&mut prepared.program, &prepared.engine.variables);
    let names = program
        .kept
        .iter()
        .map(|&local| &program.locals[local].name);
    let labels = names.map(|name| (name.clone(), label_of(variables, name)));
    program.labels = Some(labels.collect());
    prepared
}

/// `place` is a variable, or a part of one.
pub fn label_of(variables: &Variables, place: &str) -> String {
    let (variable, part) = place.split_at(place.find(['[', '.']).unwrap_or(place.len()));
    match variables.labels.get(variable) {
        Some(label) => format!("{label} {}", in_words(part)).trim_end().to_owned(),
        None => in_words(place),
    }
}

/// `brother_kaël` as `Brother Kaël`, and `gang[2]` as `Gang 2`.
fn in_words(place: &str) -> String {
    let words = place.split(['_', '[', ']', '.']);
    let words = words.filter(|word| !word.is_empty()).map(capitalised);
    words.collect::<Vec<_>>().join(" ")
}

//! "Did you mean", at a bounded cost.

use std::cell::Cell;

use crate::base::names::starts_lower;
use crate::base::wording::listed;
use crate::base::{Code, Fix, Help, Problem, closest};
use crate::syntax::ast::Name;
use crate::syntax::spelled;

/// Each search may read every name, so a pack with thousands of mistakes gets suggestions for the first few.
const MOST_SEARCHES: usize = 50;
const MOST_OFFERED: usize = 4;

#[derive(Default)]
pub struct Suggester {
    searches: Cell<usize>,
}

impl Suggester {
    pub fn may_search(&self) -> bool {
        self.searches.replace(self.searches.get() + 1) < MOST_SEARCHES
    }

    /// The printed name that was most likely meant. A name that starts as the typed one does is preferred.
    pub fn closest(&self, typed: &str, candidates: impl FnOnce() -> Vec<String>) -> Option<String> {
        let candidates = self.may_search().then(candidates)?;
        let all = || {
            candidates
                .iter()
                .map(String::as_str)
                .filter(|name| *name != typed)
        };
        let alike = all().filter(|name| starts_lower(name) == starts_lower(typed));
        // A capital is typed on purpose, so it is not taken for a slip on top of another.
        let others = all().filter(|name| starts_lower(typed) || name.eq_ignore_ascii_case(typed));
        closest(typed, alike)
            .or_else(|| closest(typed, others))
            .map(str::to_owned)
    }

    /// Offers the few names of which `typed` is one word: `HalfAim` and `FullAim` for `Aim`.
    pub fn longer_names(
        &self,
        typed: &str,
        candidates: impl FnOnce() -> Vec<String>,
    ) -> Option<Help> {
        let has_word = |name: &String| {
            name.match_indices(typed)
                .any(|(at, _)| !name[at + typed.len()..].starts_with(char::is_lowercase))
        };
        let candidates = self.may_search().then(candidates)?.into_iter();
        let mut names: Vec<String> = candidates
            .filter(has_word)
            .map(|name| spelled(&name))
            .collect();
        names.sort();
        (1..=MOST_OFFERED).contains(&names.len()).then(|| {
            let fixes = names.iter().map(|name| Fix::respell(typed, name));
            Help::from(format!("Did you mean {}?", listed(&names, "or"))).with(fixes)
        })
    }

    pub fn among(&self, typed: &str, candidates: impl FnOnce() -> Vec<String>) -> Option<Help> {
        let meant = self.closest(typed, candidates)?;
        Some(Help::did_you_mean(typed, &spelled(&meant)))
    }

    /// A suggestion, or else all the candidates after an introduction such as "Its fields are".
    pub fn or_list(
        &self,
        typed: &str,
        introduction: &str,
        candidates: impl Iterator<Item = String>,
    ) -> Option<Help> {
        let candidates: Vec<String> = self.may_search().then(|| candidates.collect())?;
        let suggestion = closest(typed, candidates.iter().map(String::as_str));
        match suggestion {
            Some(meant) => Some(Help::did_you_mean(typed, &spelled(meant))),
            None if candidates.is_empty() => None,
            None => {
                let written: Vec<String> = candidates.iter().map(|name| spelled(name)).collect();
                Some(format!("{introduction} {}.", listed(&written, "and")).into())
            }
        }
    }
}

pub fn no_such_step(
    suggester: &Suggester,
    procedure: &str,
    name: &Name,
    steps: impl Iterator<Item = String>,
) -> Problem {
    let message = format!("`{procedure}` has no step called `{}`", name.text);
    let mut problem = Problem::error(Code::UnknownStep, message).at(name.span, "");
    if suggester.may_search() {
        let steps: Vec<String> = steps.collect();
        let meant = closest(&name.text, steps.iter().map(String::as_str));
        problem.fixes = meant
            .iter()
            .map(|meant| Fix::respell(&name.text, meant))
            .collect();
        let meant = meant
            .map(|meant| format!("Did you mean `{meant}`? "))
            .unwrap_or_default();
        problem.help = Some(match steps.len() {
            0 => "It has no steps.".to_owned(),
            1 => format!("{meant}Its only step is `{}`.", steps[0]),
            _ => format!("{meant}Its steps are {}.", listed(&steps, "and")),
        });
    }
    problem
}

//! Where a session's answers come from: a request's list, a person who is asked for each, or nobody.

use super::{Needed, Reply, Session, remark};
use crate::run::roll::{Answers, Run};

/// The answers for a run. One that `asks` ends at the first question that has none.
pub fn answers(given: Option<Vec<String>>, asks: bool) -> Answers {
    Answers::new(given.or_else(|| asks.then(Vec::new)))
}

/// What to ask the user, if the run ended for want of an answer and they want to be asked.
pub fn needed_answer(run: &Run, asks: bool) -> Option<Needed> {
    run.answers
        .lacking
        .clone()
        .filter(|_| asks)
        .map(Needed::Answer)
}

impl Session {
    pub(super) fn ask(&mut self, on: Option<bool>) -> Reply {
        self.asks_questions = on.unwrap_or(self.asks_questions);
        remark(match self.asks_questions {
            true => {
                "you will be asked each question; Enter takes the usual answer, until `:ask off`"
            }
            false => "questions get their usual answers; `:ask on` puts them to you",
        })
        .into()
    }
}

/// Answers as a person lists them: `yes,Left Arm,option 2`.
pub fn parse_answers(text: &str) -> Vec<String> {
    let answers = text.split(',').map(str::trim);
    answers
        .filter(|answer| !answer.is_empty())
        .map(String::from)
        .collect()
}

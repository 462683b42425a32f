//! Running typed statements and declarations, whose effects last.

use std::sync::Arc;

use super::answer_source::{self, needed_answer};
use super::forms::in_plain_words;
use super::keep::keep;
use super::{Answer, Reply, Session, refusal, remark};
use crate::engine::Problems;
use crate::engine::typed::TYPED;
use crate::report::trace::Detail;

const UNWRAPPED: usize = 400;

impl Session {
    /// If anything fails, nothing changes. `faces` and `answers` are those that the user has been asked for so far.
    pub(super) fn run(
        &mut self,
        text: &str,
        faces: &[i64],
        answers: Option<Vec<String>>,
        is_plain: bool,
    ) -> Result<Reply, Problems> {
        let prepared = self.engine().prepare_as(TYPED, text)?;
        // A front that asks for plain words wraps its own lines.
        let (prepared, width) = match is_plain {
            true => (in_plain_words(prepared), UNWRAPPED),
            false => (prepared, self.width),
        };
        let mut next = self.state.clone();
        let answers = answer_source::answers(answers, self.asks_questions);
        let rolled = Arc::new(next.dice.roll(
            prepared.without_given()?.for_session(),
            faces,
            answers,
        ));
        let detail = match self.is_brief {
            true => Detail::Summary,
            false => Detail::Usual,
        };
        let (mut writer, run) = (rolled.writer(width, detail), &rolled.run);
        writer.follows_prompts = self.is_at_terminal;
        let mut reply = Reply::from(rolled.problems()).with(Answer::Rolled(rolled.clone()));
        if reply.problems.has_errors() {
            reply.needs =
                needed_answer(run, self.asks_questions).or_else(|| self.needed_face(run, is_plain));
            let is_bare_prompt = self.is_brief && reply.needs.is_some();
            if !is_bare_prompt && !self.engine().monitor.is_stopped() {
                reply.text = writer.story(run);
            }
            return Ok(reply);
        }
        // Two rules that clash may meet in every attack of a fight.
        if self.is_at_terminal {
            reply.problems.drop_told_clashes(&mut self.told_clashes);
        }
        next.engine = rolled.prepared.engine.clone();
        reply.text = self.declarations(&rolled.prepared) + writer.story(run);
        let mut is_changed = !rolled.prepared.declared.is_empty() || !run.dice.is_empty();
        if let Some(told) = keep(&rolled, &mut next.engine.variables)? {
            is_changed = true;
            reply.text += told;
        }
        reply.text += writer.result(run);
        if is_plain && !run.trace.events.is_empty() {
            reply.working = Some(rolled.writer(width, Detail::Usual).run(run).into());
        }
        if !run.dice.is_empty() {
            reply.text += next.dice.faces_left();
        }
        let is_only_declarations = rolled.prepared.statements.is_empty();
        if !is_only_declarations && (is_changed || !run.trace.events.is_empty()) {
            next.remember(rolled);
        }
        match is_changed {
            true => _ = self.advance(text, next),
            false => self.state = next,
        }
        Ok(reply)
    }

    pub(super) fn brief(&mut self, on: Option<bool>) -> Reply {
        self.is_brief = on.unwrap_or(self.is_brief);
        remark(match self.is_brief {
            true => "rolls show their summaries until `:brief off`; `:why` shows the last in full",
            false => "rolls show their traces; `:brief on` shows only their summaries and changes",
        })
        .into()
    }

    /// The last roll in full.
    pub(super) fn why(&self) -> Result<Reply, Problems> {
        let rolled = &self.state.runs[self.last_roll()?];
        Ok(Reply::from(rolled.markup(self.width, Detail::Full))
            .with(Answer::Rolled(rolled.clone())))
    }

    /// Its place among the runs.
    pub(super) fn last_roll(&self) -> Result<usize, Problems> {
        let mut runs = self.state.runs.iter();
        let at = runs.rposition(|rolled| !rolled.run.trace.events.is_empty());
        at.ok_or_else(|| {
            refusal(
                "nothing has been rolled yet",
                "Roll something first, such as `2d6`.",
            )
        })
    }
}

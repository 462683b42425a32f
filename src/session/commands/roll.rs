//! One run, explained.

use std::sync::Arc;

use crate::engine::{Draw, Problems};
use crate::report::Markup;
use crate::report::trace::Detail;
use crate::session::answer_source::{self, needed_answer};
use crate::session::{Answer, Reply, Session, request};

impl Session {
    pub(in crate::session) fn roll(&mut self, request: request::Roll) -> Result<Reply, Problems> {
        if request.program.trim().is_empty() {
            let help = "Give something to roll, such as '2d6 + 1'.";
            return Err(Problems::wrong_call("the program is empty", help));
        }
        let seeds = self.seeds.clone();
        let draw = match request.dice {
            Some(faces) => Draw::Faces(faces),
            None => Draw::Seed(request.seed.unwrap_or_else(|| self.seeds.fresh())),
        };
        let prepared = self.engine().prepare(&request.program)?;
        let answers = answer_source::answers(request.answers, request.ask);
        let rolled = prepared.without_given()?.roll_answering(draw, answers);
        let detail = if request.why {
            Detail::Full
        } else if request.brief {
            Detail::Summary
        } else {
            Detail::Usual
        };
        let needs = needed_answer(&rolled.run, request.ask);
        let text = if needs.is_some() {
            // When the request comes again, the same dice must fall.
            self.seeds = seeds;
            match detail {
                Detail::Summary => Markup::default(),
                _ => rolled.writer(self.width, detail).story(&rolled.run),
            }
        } else {
            rolled.markup(self.width, detail)
        };
        Ok(Reply {
            text,
            needs,
            preview: None,
            working: None,
            problems: rolled.problems(),
            answer: Answer::Rolled(Arc::new(rolled)),
        })
    }
}

//! The workbench's own requests: the games, what the loaded packs say to it, calls taken apart, and what a rule is worth.

use serde::Serialize;

use crate::engine::worth::Asked;
use crate::engine::{Comparison, Engine, Input, Problems};
use crate::pack::shipped;
use crate::pack::workbench::{GalleryExample, Workbench};
use crate::session::{Answer, Reply, Session, refusal, request};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Games {
    games: Vec<Game>,
    /// A game from nothing.
    blank: GalleryExample,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Game {
    /// Of its pack.
    name: &'static str,
    #[serde(flatten)]
    workbench: Workbench,
}

impl Session {
    pub(in crate::session) fn games(&self) -> Result<Reply, Problems> {
        let game = |name| Game {
            name,
            workbench: shipped::workbench(name),
        };
        Ok(Reply::default().with(Answer::Games(Box::new(Games {
            games: shipped::names().into_iter().map(game).collect(),
            blank: Input::default().check()?.starter_example(),
        }))))
    }

    pub(in crate::session) fn workbench(&self) -> Reply {
        let workbench = self.engine().full_workbench();
        Reply::default().with(Answer::Workbench(Box::new(workbench)))
    }

    pub(in crate::session) fn calls(&self, programs: Vec<String>) -> Reply {
        let with_call = |program: String| {
            let call = self.engine().call_in(&program);
            (program, call)
        };
        let calls = programs.into_iter().map(with_call).collect();
        Reply::default().with(Answer::Calls { calls })
    }

    pub(in crate::session) fn worth(&mut self, request: request::Worth) -> Result<Reply, Problems> {
        // The cursor is in the edited text, and the last good rules are not that text.
        if self.refused.is_some() {
            let message = "the rules have errors, so their worth can't be worked out";
            return Err(refusal(message, "Mend them first."));
        }
        let method = self.method(request.sim.as_ref(), request.max_states, false);
        let weigh = |engine: &Engine, program: &str| {
            let comparison = Comparison {
                programs: &[program.to_owned()],
                sweeps: &[],
                by_steps: false,
            };
            method.apply(&*self.platform, engine, comparison)
        };
        let asked = Asked {
            file: &request.file,
            offset: request.offset,
            match_up: request.match_up.as_ref(),
            holder: request.holder.as_deref(),
            ratings: &request.ratings,
            chosen_for: request.chosen_for.as_deref(),
        };
        let (worth, problems) = self.engine().worth(&asked, &weigh);
        Ok(Reply::from(problems).with(Answer::Worth(Box::new(worth))))
    }
}

//! Carrying `:brief on`, `:dice ask` and `:ask on` over a crash.

use super::format::Mode;
use crate::base::wording::listed;
use crate::report::Markup;
use crate::session::{Session, remark};

impl Session {
    /// Those that are on.
    pub(super) fn modes(&self) -> Vec<Mode> {
        let all = [
            (Mode::Brief, self.is_brief),
            (Mode::AskDice, self.state.dice.asks),
            (Mode::AskQuestions, self.asks_questions),
        ];
        let on = all.into_iter().filter(|(_, is_on)| *is_on);
        on.map(|(mode, _)| mode).collect()
    }

    /// A script gets none of them, since its next lines would be taken for faces and answers.
    pub(super) fn resume_modes(&mut self, modes: &[Mode]) -> Markup {
        if modes.is_empty() || !self.is_at_terminal {
            return Markup::default();
        }
        let mut commands = Vec::new();
        for mode in modes {
            let (switch, command) = match mode {
                Mode::Brief => (&mut self.is_brief, ":brief on"),
                Mode::AskDice => (&mut self.state.dice.asks, ":dice ask"),
                Mode::AskQuestions => (&mut self.asks_questions, ":ask on"),
            };
            *switch = true;
            commands.push(command);
        }
        remark(&format!("going on with {}", listed(&commands, "and")))
    }
}

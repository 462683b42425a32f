//! Asking a person, or a pipe, for the face or the answer that a run lacks.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use super::{ask, output};
use crate::base::wording::one_line;
use crate::report::{Markup, Tone, columns, question};
use crate::run::eval::Question;
use crate::session::{Needed, NeededFace, Reply, Request, Session, parse_faces, request};

const ROOM_TO_ANSWER: usize = 4;

pub trait Replies {
    /// The reply to a prompt; `None` if there is none to be had.
    fn reply(&self, prompt: &str) -> Option<String>;

    fn is_person(&self) -> bool;
}

/// Prompts go to standard error, so that the result can be sent elsewhere.
struct StandardInput;

impl Replies for StandardInput {
    fn reply(&self, prompt: &str) -> Option<String> {
        if self.is_person() {
            output::note(&Tone::Plain.mark(prompt));
        }
        io::stdin().lines().next()?.ok()
    }

    fn is_person(&self) -> bool {
        io::stdin().is_terminal()
    }
}

/// Answers `roll`, asking for each answer that it needs.
pub fn roll(session: &mut Session, mut roll: request::Roll) -> Reply {
    let mut asker = Asker::new(&StandardInput);
    loop {
        let reply = ask(session, Request::Roll(roll.clone()));
        let Some(Needed::Answer(question)) = &reply.needs else {
            return reply;
        };
        match asker.answer(question, &reply) {
            Some(answer) => roll.answers.get_or_insert_default().push(answer),
            None => return reply,
        }
    }
}

/// Asks for the answers and the faces of one run.
pub struct Asker<'a> {
    from: &'a dyn Replies,
    /// The trace as it was at the last question, without its spacing, which changes as it grows.
    told: Vec<String>,
    /// Faces that were typed before they were asked for.
    ahead: VecDeque<i64>,
}

impl<'a> Asker<'a> {
    pub fn new(from: &'a dyn Replies) -> Self {
        Self {
            from,
            told: Vec::new(),
            ahead: VecDeque::new(),
        }
    }

    /// A person who mistypes is asked again. A pipe's wrong answer is passed on, for the run to refuse.
    pub fn answer(&mut self, question: &Question, so_far: &Reply) -> Option<String> {
        let (lines, prompt) = question::prompt(question);
        if self.from.is_person() {
            output::note_prose(&(self.news(so_far.markup().as_str()) + lines));
        }
        loop {
            let reply = self.reply(&prompt)?;
            match question::understand(question, &reply) {
                Ok(answer) => return Some(answer),
                Err(_) if !self.from.is_person() => return Some(reply.trim().into()),
                Err(help) => output::note_prose(&Tone::Plain.line(&format!(
                    "{help} Enter takes the usual answer, and Ctrl-C gives up."
                ))),
            }
        }
    }

    /// A person who mistypes is asked again, and one who just presses Enter has the die rolled for them.
    pub fn face(
        &mut self,
        NeededFace {
            die, rolled, text, ..
        }: &NeededFace,
    ) -> Option<i64> {
        let is_person = self.from.is_person();
        loop {
            match self.ahead.front() {
                Some(&face) if die.has_face(face) || !is_person => return self.ahead.pop_front(),
                Some(_) => self.drop_faces(),
                None => match parse_faces(&self.reply(text)?) {
                    Ok(faces) if !faces.is_empty() => {
                        self.ahead = faces.into();
                        continue;
                    }
                    _ if !is_person => return None,
                    Ok(_) => return Some(*rolled),
                    Err(_) => {}
                },
            }
            output::note(&Tone::Plain.line(&format!(
                "Type a face of the {die}; Enter rolls it, and Ctrl-C gives up."
            )));
        }
    }

    /// Only the end of a long prompt stands beside the cursor, since a terminal would break it in the middle of a word.
    fn reply(&self, prompt: &str) -> Option<String> {
        let room = output::width().saturating_sub(ROOM_TO_ANSWER);
        let mut lines = columns::wrap(prompt.split_whitespace(), room);
        let last = lines.pop().unwrap_or_default();
        if self.from.is_person() {
            output::note(&lines.iter().map(|line| Tone::Plain.line(line)).collect());
        }
        self.from.reply(&format!("{last} "))
    }

    /// Tells of the faces that were typed and not used, which must not fall to some later roll.
    pub fn drop_faces(&mut self) {
        let faces = Vec::from_iter(self.ahead.drain(..).map(|face| face.to_string()));
        if !faces.is_empty() {
            output::note(&Tone::Plain.line(&format!("Not used: {}.", faces.join(", "))));
        }
    }

    /// The lines of the trace that have not been shown, since whoever decides needs to see the dice.
    fn news(&mut self, trace: &str) -> Markup {
        let now: Vec<String> = trace.lines().map(one_line).collect();
        let old = now
            .iter()
            .zip(&self.told)
            .take_while(|(now, told)| now == told)
            .count();
        self.told = now;
        trace
            .lines()
            .skip(old)
            .map(|line| Tone::Faint.line(line))
            .collect()
    }
}

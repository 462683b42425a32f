//! `houserule repl`: lines in, replies out.

mod pipe;
mod recovery;
mod start;
mod terminal;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use super::args::{self, Packs};
use super::prompts::{Asker, Replies};
use super::{Output, ask, interrupt, output};
use crate::engine::{Engine, Problems};
use crate::session::request::Line;
use crate::session::{Answer, Needed, Reply, Request, Session, line};

/// Where lines come from: a person at a terminal, or a pipe.
trait Lines: Replies {
    /// A whole statement, declaration or command; `None` at the end.
    fn next(&self, engine: &Engine) -> Option<Result<String, Problems>>;
}

pub fn run(session: &mut Session, packs: &Packs, args: args::Repl, output: Output) -> ExitCode {
    let terminal = io::stdin().is_terminal().then(terminal::Terminal::open);
    let lines: Box<dyn Lines> = match terminal.flatten() {
        Some(terminal) => Box::new(terminal),
        None => Box::new(pipe::Pipe::default()),
    };
    session.is_at_terminal = lines.is_person();
    if let Err(problems) = start::start(session, packs, args, lines.is_person(), output) {
        return output.show(&problems.into());
    }
    let mut recovery = lines.is_person().then(recovery::Recovery::start);
    let mut has_failed = false;
    'lines: while !output::is_closed() {
        // In a script, Ctrl-C is meant for the whole of it.
        match lines.is_person() {
            true => interrupt::catch(),
            false => interrupt::release(),
        }
        let text = match lines.next(session.engine()) {
            Some(Ok(text)) => text,
            Some(Err(problems)) => {
                has_failed |= output.show(&problems.into()) != ExitCode::SUCCESS;
                continue;
            }
            None => break,
        };
        interrupt::forget();
        for entry in line::entries(&text) {
            let edits = take_in_edits(session, output);
            let reply = enter(session, entry, &*lines, output);
            has_failed |= reply.problems.has_errors();
            // Before the answer, so that whatever the user has seen survives a crash.
            if let Some(recovery) = &mut recovery {
                recovery.update(session);
            }
            let reply = reply.after_edits(edits);
            output.show_with_text(&reply);
            if matches!(reply.answer, Answer::Quit) {
                break 'lines;
            }
        }
    }
    ExitCode::from(u8::from(has_failed && !lines.is_person()))
}

/// Tells of edits before the line runs, since that may take long. JSON has one reply a line, so there they are kept for it.
fn take_in_edits(session: &mut Session, output: Output) -> Reply {
    let edits = ask(session, Request::Reload);
    if output.is_json {
        return edits;
    }
    output::note_prose(&edits.problems.markup());
    output::print_prose(&edits.markup());
    Reply::default()
}

/// Answers one statement, declaration or command, asking for each face and answer that it needs.
fn enter(session: &mut Session, text: String, lines: &dyn Lines, output: Output) -> Reply {
    let mut line = Line {
        text,
        faces: Vec::new(),
        answers: None,
        whole_outcomes: output.is_json,
        plain_words: false,
    };
    let mut asker = Asker::new(lines);
    loop {
        let reply = ask(session, Request::Line(line.clone()));
        let supplied = match &reply.needs {
            Some(Needed::Face(face)) => asker.face(face).map(|face| line.faces.push(face)),
            Some(Needed::Answer(question)) => (asker.answer(question, &reply))
                .map(|answer| line.answers.get_or_insert_default().push(answer)),
            None => None,
        };
        if supplied.is_none() {
            asker.drop_faces();
            return reply;
        }
    }
}

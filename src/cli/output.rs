//! How a reply reaches standard output, standard error and the exit code.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};

use super::paint::{CLEAR_SCREEN, painted};
use crate::engine::Problems;
use crate::report::columns::wrap_lines;
use crate::report::{Markup, USUAL_WIDTH};
use crate::session::{Answer, Reply};

const WRONG_CALL: u8 = 2;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
pub struct Output {
    pub is_json: bool,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        Self { is_json }
    }

    /// Prints a reply and gives its exit code.
    pub fn show(self, reply: &Reply) -> ExitCode {
        self.show_as(reply, Reply::to_json)
    }

    /// As `show`, but the JSON has the text too.
    pub fn show_with_text(self, reply: &Reply) -> ExitCode {
        self.show_as(reply, Reply::to_json_with_text)
    }

    fn show_as(self, reply: &Reply, json: fn(&Reply) -> String) -> ExitCode {
        if self.is_json {
            print(&Markup::verbatim(json(reply) + "\n"));
        } else {
            match reply.answer {
                Answer::Rolled(_) => print_prose(&reply.markup()),
                _ => print(&reply.markup()),
            }
            note_prose(&reply.problems.markup());
        }
        match reply.problems.has_errors() {
            _ if reply.is_wrong_call() => ExitCode::from(WRONG_CALL),
            true => ExitCode::FAILURE,
            false => ExitCode::SUCCESS,
        }
    }

    /// Prints the help, the version, or why the call was not understood.
    pub fn refusal(self, error: &clap::Error) -> ExitCode {
        if self.is_json && error.use_stderr() {
            let text = error.render().to_string();
            let (message, help) = text.split_once("\n\n").unwrap_or((&text, ""));
            let message = message.trim_start_matches("error: ").trim();
            return self.show(&Problems::wrong_call(message, help.trim()).into());
        }
        // With the reader gone there is nobody left to tell.
        let _ = error.print();
        ExitCode::from(if error.use_stderr() { WRONG_CALL } else { 0 })
    }

    pub fn clear_screen(self) {
        if !self.is_json && has_colour(&io::stdout()) {
            print(&Markup::verbatim(CLEAR_SCREEN.into()));
        }
    }
}

/// How many columns text for standard output should fit into.
pub fn width() -> usize {
    let size = io::stdout()
        .is_terminal()
        .then(terminal_size::terminal_size);
    size.flatten()
        .map_or(USUAL_WIDTH, |(width, _)| usize::from(width.0))
}

pub fn has_colour(stream: &impl RawStream) -> bool {
    stream.is_terminal() && AutoStream::choice(stream) != ColorChoice::Never
}

fn write(mut stream: impl RawStream + AsLockedWrite, markup: &Markup) -> io::Result<()> {
    if !has_colour(&stream) {
        return stream
            .write_all(markup.as_str().as_bytes())
            .and_then(|()| stream.flush());
    }
    let mut stream = AutoStream::always(stream);
    stream
        .write_all(painted(markup).as_bytes())
        .and_then(|()| stream.flush())
}

/// Writes to standard output and flushes. A reader that has gone is no error.
pub fn print(markup: &Markup) {
    match write(io::stdout(), markup) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Ordering::Relaxed)
        }
        Err(error) => {
            note(&Markup::verbatim(format!(
                "error: cannot write the result: {error}\n"
            )));
            std::process::exit(1)
        }
    }
}

/// As `print`, but a terminal gets long lines broken between words, where it would break them anywhere.
pub fn print_prose(markup: &Markup) {
    match io::stdout().is_terminal() {
        true => print(&wrap_lines(markup, width())),
        false => print(markup),
    }
}

/// As `print_prose`, to standard error.
pub fn note_prose(markup: &Markup) {
    match io::stdout().is_terminal() && io::stderr().is_terminal() {
        true => note(&wrap_lines(markup, width())),
        false => note(markup),
    }
}

/// Whether the reader of standard output has gone, so that there is no point in going on.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

/// Writes to standard error.
pub fn note(markup: &Markup) {
    // There is nowhere to report a failure to report.
    let _ = write(io::stderr(), markup);
}

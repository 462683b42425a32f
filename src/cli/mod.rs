//! The command line: arguments, the disk, the terminal and threads. What a command does is in `session`.

mod args;
mod completions;
mod disk;
mod interrupt;
mod lsp;
mod output;
mod paint;
mod progress;
mod prompts;
mod repl;
mod walk;
mod watch;

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use crate::session::{Reply, Request, Session};
use args::{Call, Command};
pub use disk::Disk;
use output::Output;

/// The deepest text and calls that the limits allow fit in this, in a debug build too.
const STACK_BYTES: usize = 256 << 20;

/// Runs the `houserule` command with the process's arguments.
pub fn main() -> ExitCode {
    // A second thread would do too, but starting one and its heap is a third of a plain roll's time.
    crate::base::limits::with_stack(STACK_BYTES, STACK_BYTES, run)
}

fn run() -> ExitCode {
    let words = || std::env::args_os().skip(1);
    let call = match args::parse(words()) {
        Ok(call) => call,
        Err(error) => return Output::new(words().any(|word| word == "--json")).refusal(&error),
    };
    // The standard library keys each of these from the system's randomness.
    let seed = RandomState::new().hash_one(());
    // The process ends with the command, and freeing a large rulebook takes time.
    let session = Box::leak(Box::new(Session::new(Box::new(Disk), seed)));
    let start = Instant::now();
    session.clock = Some(Arc::new(move || start.elapsed()));
    dispatch(call, session)
}

fn dispatch(call: Call, session: &mut Session) -> ExitCode {
    let (packs, output) = (&call.packs, Output::new(call.json));
    let request = match call.command {
        Command::Completions(args) => {
            return output.show_with_text(&completions::script(&args).into());
        }
        Command::Lsp(_) => return lsp::run(packs),
        Command::Repl(args) => return repl::run(session, packs, args, output),
        Command::New(args) => return output.show(&ask(session, Request::New(args.request(packs)))),
        Command::Check(args) => {
            return watch::answer(session, args.watch, output, || {
                Request::Check(args.request(packs))
            });
        }
        Command::Test(args) => {
            return watch::answer(session, args.pack_args.watch, output, || {
                Request::Test(args.request(packs))
            });
        }
        Command::Roll(args) => Request::Roll(args.request()),
        Command::Odds(args) => Request::Odds(args.request(call.json)),
        Command::Sim(args) => Request::Odds(args.request(call.json)),
        Command::Show(args) => Request::Show {
            name: args.words.join(" "),
        },
        Command::Sheet(args) => Request::Sheet(args.request()),
        Command::Import(args) => match args.request() {
            Ok(import) => Request::Import(import),
            Err(problems) => return output.show(&problems.into()),
        },
    };
    let opened = ask(session, Request::Open(packs.request()));
    if opened.problems.has_errors() {
        return output.show(&opened);
    }
    let reply = match request {
        Request::Roll(roll) => prompts::roll(session, roll),
        request => ask(session, request),
    };
    output.show(&reply.after_warnings(opened.problems))
}

/// Answers for the terminal as it now is, with progress shown and Ctrl-C heeded.
fn ask(session: &mut Session, request: Request) -> Reply {
    session.width = output::width();
    progress::shown(|monitor| session.answer(request, monitor))
}

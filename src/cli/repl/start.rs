//! How the REPL begins: with some packs, a saved session, or the latest recovery copy.

use super::recovery;
use crate::base::{Code, Problem};
use crate::cli::args::{self, Packs};
use crate::cli::{Output, ask, output};
use crate::engine::Problems;
use crate::report::Tone;
use crate::session::{Reply, Request, Session};

pub fn start(
    session: &mut Session,
    packs: &Packs,
    args: args::Repl,
    is_person: bool,
    output: Output,
) -> Result<(), Problems> {
    let packs = packs.request();
    let saved = match args.load {
        Some(file) => Some(Request::Load { file }),
        None => args.resume.then(latest_copy).transpose()?,
    };
    let is_fresh = saved.is_none();
    if !is_fresh && !packs.settings.is_empty() {
        return Err(Problems::wrong_call(
            "a saved session has its own settings, so `--set` can't go with it",
            "Open it without `--set`, then type `setting name = value`.",
        ));
    }
    let mut opened = succeeded(ask(session, Request::Open(packs.clone())))?;
    ask(session, Request::Seed { seed: args.seed });
    if let Some(request) = saved {
        opened = succeeded(ask(session, request))?;
        for pack in packs.packs {
            opened.append(session.use_unless_loaded(&pack)?);
        }
    }
    if output.is_json {
        return Ok(());
    }
    if is_person {
        let name = Tone::Strong.mark(concat!("houserule ", env!("CARGO_PKG_VERSION")));
        output::print_prose(&(name + "  :help lists the commands, and :quit leaves\n"));
        output::print_prose(&opened.markup());
        if let Some(copy) = recovery::copies().first().filter(|_| is_fresh) {
            let text = format!(
                "`houserule --resume` goes on from your session of {}",
                copy.when()
            );
            output::print_prose(&Tone::Faint.line(&text));
        }
    }
    output.show(&opened.problems.into());
    Ok(())
}

fn succeeded(reply: Reply) -> Result<Reply, Problems> {
    match reply.problems.has_errors() {
        true => Err(reply.problems),
        false => Ok(reply),
    }
}

fn latest_copy() -> Result<Request, Problems> {
    let none = || {
        let help = "A copy is kept once a REPL on a terminal has a variable or a typed rule. `--load FILE` opens what `:save` wrote.";
        Problems::unplaced(
            Problem::error(Code::SavedSession, "there is no session to resume").help(help),
        )
    };
    let latest = recovery::copies().into_iter().next().ok_or_else(none)?;
    Ok(Request::Resume {
        pack: None,
        file: latest.path.to_string_lossy().into_owned(),
    })
}

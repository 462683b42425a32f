//! From each request to the code that answers it.

use super::request::Line;
use super::{Answer, Reply, Request, Session, files, line};
use crate::base::Monitor;
use crate::engine::Problems;

impl Session {
    /// `monitor` hears how long work is going, and can stop it.
    pub fn answer(&mut self, request: Request, monitor: &Monitor) -> Reply {
        self.state.engine.monitor = monitor.clone();
        let edits = request.uses_loaded_rules().then(|| self.take_in_edits());
        let texts = self.engine().sources().clone();
        let mut reply = self.dispatch(request).unwrap_or_else(Reply::from);
        // The texts change whenever the typed declarations do, and an edit that they kept out may fit now.
        if !std::sync::Arc::ptr_eq(&texts, self.engine().sources()) {
            reply.append(self.retry_reload());
        }
        reply.after_edits(edits.flatten().unwrap_or_default())
    }

    fn dispatch(&mut self, request: Request) -> Result<Reply, Problems> {
        match request {
            Request::Open(packs) => self.open(packs.into()),
            Request::Reload => Ok(Reply::default()),
            Request::Line(line) => self.line(line),
            Request::Run {
                program,
                faces,
                answers,
            } => self.run(&program, &faces, answers, false),
            Request::Roll(roll) => self.roll(roll),
            Request::Odds(odds) => self.odds(odds),
            Request::Check(check) => self.check(check),
            Request::Test(test) => self.test(test),
            Request::Show { name } => self.show(name.trim()),
            Request::Sheet(sheet) => self.sheet(sheet),
            Request::Import(import) => self.import(import),
            Request::New(new) => self.new_pack(new),
            Request::Games => self.games(),
            Request::Workbench => Ok(self.workbench()),
            Request::Worth(worth) => self.worth(worth),
            Request::Calls { programs } => Ok(self.calls(programs)),
            Request::Use { pack: None } => Ok(self.packs_line().into()),
            Request::Use { pack: Some(pack) } => self.use_pack(&pack),
            Request::Vars { name } => self.vars(&name),
            Request::Status => Ok(self.status()),
            Request::Catalogue => Ok(self.form_catalogue()),
            Request::Roster(turns) => Ok(self.roster(&turns)),
            Request::Inspect { text } => self.inspect(&text),
            Request::NewNames { wanted, count } => self.new_names(&wanted, count),
            Request::Label { name, text } => self.give_label(&name, &text),
            Request::Complete { text } => Ok(self.complete(&text)),
            Request::Why => self.why(),
            Request::Seed { seed } => Ok(self.seed(seed)),
            Request::Dice { mode } => Ok(self.dice(mode)),
            Request::Ask { on } => Ok(self.ask(on)),
            Request::Brief { on } => Ok(self.brief(on)),
            Request::Example { title } => self.example(&title),
            Request::TestLoaded { pack, accept } => self.test_loaded(pack, accept),
            Request::Undo => self.undo(),
            Request::Forget { name } => self.forget(&name),
            Request::Reset => self.reset(),
            Request::Save { file, force } => self.save(file, force),
            Request::KeepCopy { path } => self.keep_copy(&path),
            Request::Resume { file, pack } => self.load(&file, true, pack),
            Request::Load { file } => self.load(&file, false, None),
            Request::Help => Ok(line::help().into()),
            Request::Quit => Ok(Reply::default().with(Answer::Quit)),
            Request::PutFile { path, text } => self.put_file(&path, &text),
            Request::Decode { file, bytes } => files::decoded(&file, &bytes),
            Request::GetFile { path } => self.get_file(&path),
            Request::RemoveFile { path } => self.remove_file(&path),
        }
    }

    fn complete(&self, text: &str) -> Reply {
        let (start, completions) = (self.completer)(self.engine(), text);
        let word = text[start..].to_owned();
        Reply::default().with(Answer::Completions { word, completions })
    }

    fn line(&mut self, line: Line) -> Result<Reply, Problems> {
        match line::command(&line, self.platform.home().as_deref()) {
            Some(request) => self.dispatch(request?),
            None => self
                .run(&line.text, &line.faces, line.answers, line.plain_words)
                .map_err(|problems| line::without_colon(&line.text).unwrap_or(problems)),
        }
    }
}

impl Request {
    fn uses_loaded_rules(&self) -> bool {
        use Request::{
            Check, Decode, Games, GetFile, KeepCopy, New, Open, PutFile, RemoveFile, Resume, Test,
        };
        !matches!(
            self,
            Open(_)
                | Check(_)
                | Test(_)
                | New(_)
                | Games
                | KeepCopy { .. }
                | Resume { .. }
                | PutFile { .. }
                | Decode { .. }
                | GetFile { .. }
                | RemoveFile { .. }
        )
    }
}

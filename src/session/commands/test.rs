//! Running packs' examples, and judging them with their snapshots.

use serde::Serialize;

use super::compare_snapshots::{SnapshotFiles, Status};
use crate::base::wording::counted;
use crate::engine::snapshot_format::Snapshot;
use crate::engine::typed::TYPED;
use crate::engine::{Engine, Input, Loader, Problems};
use crate::pack::shipped;
use crate::report::Tone;
use crate::session::{Answer, Reply, Session, refusal, request};

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Tested"))]
pub struct TestAnswer {
    passed: usize,
    /// Failed examples, unfired rules and changed snapshots.
    failed: usize,
    snapshots: Vec<SnapshotData>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Snapshot"))]
struct SnapshotData {
    rule: String,
    file: String,
    status: &'static str,
    text: Option<String>,
}

impl TestAnswer {
    pub fn add(&mut self, more: Self) {
        self.passed += more.passed;
        self.failed += more.failed;
        self.snapshots.extend(more.snapshots);
    }
}

impl Session {
    pub(in crate::session) fn test(&mut self, request: request::Test) -> Result<Reply, Problems> {
        let request::Test {
            packs,
            base,
            accept,
        } = request;
        self.each_pack(request::Check { packs, base }, |session, name, input| {
            let nothing_ran =
                |problems| Reply::from(problems).with(Answer::Tested(TestAnswer::default()));
            session
                .test_pack(name, input, accept)
                .unwrap_or_else(nothing_ran)
        })
    }

    /// The typed examples and those of the user's own packs; failing both, the top pack's.
    pub(in crate::session) fn test_loaded(
        &mut self,
        pack: Option<String>,
        accept: bool,
    ) -> Result<Reply, Problems> {
        let loaded = self.loader().packs.clone();
        let has_typed = pack.is_none() && !self.engine().book().examples.is_empty();
        let is_own = |pack: &&String| !shipped::names().contains(&pack.as_str());
        let mut chosen: Vec<&String> = match &pack {
            Some(pack) => vec![pack],
            None => loaded.iter().filter(is_own).collect(),
        };
        if chosen.is_empty() && !has_typed {
            let help = "Type a rule with an example in it, or load a pack with `:use`.";
            chosen.push(
                loaded
                    .last()
                    .ok_or_else(|| refusal("there are no examples to run", help))?,
            );
        }
        let mut all = Reply::default();
        for pack in chosen {
            let below = loaded.iter().position(|loaded| loaded == pack).unwrap_or(0);
            let base = Loader {
                packs: loaded[..below].to_vec(),
                settings: Vec::new(),
            };
            let (_, input) = self.read(&base.pack(pack));
            let tested = self.test_pack(pack, input.for_examples(), accept);
            all.append(tested.unwrap_or_else(Reply::from));
        }
        if has_typed {
            all.append(self.run_examples(TYPED, &self.engine().clone(), None, false));
        }
        Ok(all)
    }

    /// Runs the examples of the input's top pack, which the user calls `name`.
    pub(super) fn test_pack(
        &mut self,
        name: &str,
        input: Input,
        accept: bool,
    ) -> Result<Reply, Problems> {
        // Snapshots hold the traces that the pack's own settings give.
        let has_settings = !input.options.settings.is_empty();
        let top = input.layers.last().filter(|_| !has_settings);
        let files = top.map(|layer| SnapshotFiles::read(&*self.platform, layer));
        let engine = input.check()?.with_monitor(self.engine().monitor.clone());
        if accept && has_settings {
            let help = "Leave out --set: snapshots keep what the pack's own settings give.";
            return Err(Problems::wrong_call("--accept cannot go with --set", help));
        }
        if accept && !files.as_ref().is_some_and(SnapshotFiles::is_writable) {
            let message = format!("{name} is built in, so its snapshots cannot be written");
            return Err(Problems::wrong_call(
                message,
                "Give the path of the pack's folder instead.",
            ));
        }
        Ok(self.run_examples(name, &engine, files, accept))
    }

    /// Without `files`, snapshots are passed over.
    fn run_examples(
        &mut self,
        name: &str,
        engine: &Engine,
        files: Option<SnapshotFiles>,
        accept: bool,
    ) -> Reply {
        let tested = engine.run_examples(self.width);
        let mut summary = tested.summary();
        let mut found = Vec::from_iter(tested.problems);
        let mut details = tested.traces;
        let show_diff = |new: &Snapshot, kept: &str| details += new.diff(kept);
        // After a stop, the rules that were not reached would pass for gone.
        let statuses = files.filter(|_| !tested.is_cut_short).map(|files| {
            let writer = accept.then_some(&mut *self.platform);
            files.compare(name, &tested.snapshots, writer, &mut found, show_diff)
        });
        let statuses = statuses.unwrap_or_default();
        let count = |status| statuses.iter().filter(|&&other| other == status).count();
        for (status, tone) in [
            (Status::Unchanged, Tone::Plain),
            (Status::Written, Tone::Good),
            (Status::Missing, Tone::Said),
            (Status::Outdated, Tone::Said),
            (Status::Changed, Tone::Bad),
        ] {
            if count(status) > 0 {
                let text = format!(
                    "{} {}",
                    counted(count(status), "snapshot"),
                    <&str>::from(status)
                );
                summary = summary + ", " + tone.mark(&text);
            }
        }
        let data = |(snapshot, status): (Snapshot, &Status)| SnapshotData {
            rule: snapshot.rule,
            file: snapshot.file_name,
            status: status.into(),
            text: snapshot.text,
        };
        let mut reply = Reply::from(engine.warnings()).with(Answer::Tested(TestAnswer {
            passed: tested.passed,
            failed: tested.failed + tested.unfired + count(Status::Changed),
            snapshots: tested
                .snapshots
                .into_iter()
                .zip(&statuses)
                .map(data)
                .collect(),
        }));
        reply
            .problems
            .append(Problems::new(found, engine.sources()));
        reply.text = details + Tone::Strong.mark(name) + ": " + summary + "\n";
        reply
    }
}

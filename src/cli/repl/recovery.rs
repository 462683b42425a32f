//! Where each REPL keeps its recovery copy, and which is the latest.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;

use crate::base::wording::counted;
use crate::cli::{ask, output};
use crate::report::Tone;
use crate::session::{Request, Session};

/// A copy is deleted only when it is older than this, and there are `ALWAYS_KEPT` newer ones.
const KEPT_FOR: Duration = Duration::from_hours(30 * 24);
const ALWAYS_KEPT: usize = 20;

/// A recovery copy that some REPL has left.
pub struct Found {
    pub path: PathBuf,
    age: Duration,
}

impl Found {
    /// `5 minutes ago`
    pub fn when(&self) -> String {
        let minutes = usize::try_from(self.age.as_secs() / 60).unwrap_or(usize::MAX);
        match minutes {
            0 => "a moment ago".into(),
            1..120 => counted(minutes, "minute") + " ago",
            120..2880 => counted(minutes / 60, "hour") + " ago",
            _ => counted(minutes / 1440, "day") + " ago",
        }
    }
}

pub fn folder() -> Option<PathBuf> {
    let places = etcetera::base_strategy::choose_native_strategy().ok()?;
    let base = places.state_dir().unwrap_or_else(|| places.data_dir());
    Some(base.join("houserule").join("recovery"))
}

/// The latest first.
pub fn copies() -> Vec<Found> {
    let entries = folder().and_then(|folder| fs::read_dir(folder).ok());
    let found = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let written = entry.metadata().ok()?.modified().ok()?;
        (name.starts_with("session-") && name.ends_with(".json")).then(|| (written, entry.path()))
    };
    let mut copies: Vec<_> = entries
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(found)
        .collect();
    copies.sort();
    let aged = |(written, path): (SystemTime, _)| Found {
        path,
        age: written.elapsed().unwrap_or_default(),
    };
    copies.into_iter().rev().map(aged).collect()
}

/// This REPL's own copy.
pub struct Recovery {
    path: Option<PathBuf>,
    is_failing: bool,
}

impl Recovery {
    pub fn start() -> Self {
        let old = copies().into_iter().skip(ALWAYS_KEPT);
        for copy in old.filter(|copy| copy.age > KEPT_FOR) {
            // One that stays does no harm.
            let _ = fs::remove_file(copy.path);
        }
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let name = format!("session-{}-{}.json", now.as_secs(), std::process::id());
        Self {
            path: folder().map(|folder| folder.join(name)),
            is_failing: false,
        }
    }

    /// A failure is told once, and every later line tries again.
    pub fn update(&mut self, session: &mut Session) {
        let Some(path) = self.path.clone() else {
            return;
        };
        let reply = ask(session, Request::KeepCopy { path });
        let failure = reply.problems.iter().next();
        if let Some(failure) = failure.filter(|_| !self.is_failing) {
            let text = format!(
                "No recovery copy is being kept, so `:save` your work: {}",
                failure.message()
            );
            output::note_prose(&Tone::Warning.line(&text));
        }
        self.is_failing = failure.is_some();
    }
}

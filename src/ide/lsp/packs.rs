//! One pack that has an open file: what was last read of it, and what has been worked out from that.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::beneath;
use super::documents::Files;
use super::examples::Outcome;
use super::uris::is_at_or_inside;
use crate::base::{Problem, Source, Span};
use crate::engine::analysis::{Analysis, Cursor};
use crate::engine::{Engine, Input, Loader};
use crate::pack::{self, FoundPack, shipped};

pub(super) struct Pack {
    /// Its path, or a shipped pack's name.
    pub root: String,
    base: Loader,
    /// The shipped packs that it seems to build on without saying so. If there is just one, it is loaded on that.
    pub beneath: Vec<&'static str>,
    pub input: Input,
    fingerprints: Vec<(FoundPack, u64)>,
    /// Whether a file may have changed since it was read.
    pub is_stale: bool,
    /// Whether to work out `beneath` again. That tries every shipped pack, which is too slow for each edit.
    pub is_base_in_doubt: bool,
    /// Whether it has changed since its problems were sent.
    pub has_news: bool,
    pub known: Known,
}

/// Each part is worked out when it is first needed, and lasts until a file changes.
#[derive(Default)]
pub(super) struct Known {
    checked: OnceCell<Checked>,
    analysis: OnceCell<Arc<Analysis<'static>>>,
    full_analysis: OnceCell<Arc<Analysis<'static>>>,
    /// The latest that has a cursor.
    with_cursor: Option<Arc<Analysis<'static>>>,
    /// Of the examples that have run, by their spans.
    pub outcomes: FxHashMap<Span, Outcome>,
}

pub(super) struct Checked {
    /// `None` if there are errors.
    pub engine: Option<Engine>,
    pub problems: Vec<Problem>,
}

impl Pack {
    pub fn read(files: &Files, base: &Loader, root: &str) -> Self {
        let mut pack = Self {
            root: root.to_owned(),
            base: base.clone(),
            beneath: Vec::new(),
            input: Input::default(),
            fingerprints: Vec::new(),
            is_stale: true,
            is_base_in_doubt: true,
            has_news: true,
            known: Known::default(),
        };
        if pack.is_shipped() {
            pack.base = Loader::default();
        }
        pack.read_again(files);
        pack
    }

    pub fn is_shipped(&self) -> bool {
        shipped::names().contains(&self.root.as_str())
    }

    /// Takes in what has changed.
    pub fn update(&mut self, files: &Files) {
        let was_stale = self.is_stale;
        if was_stale {
            self.read_again(files);
        }
        let is_in_doubt = std::mem::take(&mut self.is_base_in_doubt);
        if !self.base.packs.is_empty() || beneath::has_use(&self.input) {
            return self.set_beneath(files, Vec::new());
        }
        let is_guessing = !self.beneath.is_empty();
        let alone = (is_guessing && (was_stale || is_in_doubt))
            .then(|| Self::read(files, &self.base, &self.root));
        if is_in_doubt {
            let beneath = beneath::likeliest(files, alone.as_ref().unwrap_or(self));
            self.set_beneath(files, beneath);
        } else if alone.is_some_and(|alone| alone.errors().next().is_none()) {
            self.set_beneath(files, Vec::new());
        }
    }

    fn set_beneath(&mut self, files: &Files, beneath: Vec<&'static str>) {
        if beneath != self.beneath {
            self.beneath = beneath;
            self.has_news = true;
            self.read_again(files);
        }
    }

    pub fn loader(&self) -> Loader {
        let loader = match self.beneath[..] {
            [only] => self.base.clone().pack(only),
            _ => self.base.clone(),
        };
        loader.pack(&self.root)
    }

    fn read_again(&mut self, files: &Files) {
        files.listed.take();
        let input = self.loader().read_again(files, &self.input);
        self.fingerprints = files.listed.take();
        self.is_stale = false;
        if !is_same(&input, &self.input) {
            self.input = input.for_examples();
            self.known = Known::default();
            self.has_news = true;
        }
    }

    /// Whether a file at this path is, or would be, read with it. A `use` that leads nowhere could lead there.
    pub fn may_read(&self, path: &str) -> bool {
        let mut packs = self.fingerprints.iter();
        packs.any(|(pack, _)| is_at_or_inside(&pack.path, path))
            || pack::is_missing_parts(&self.input.problems)
    }

    pub fn may_have_changed_on_disk(&self, files: &Files) -> bool {
        let mut packs = self.fingerprints.iter();
        packs.any(|(pack, fingerprint)| files.disk.fingerprint(pack) != *fingerprint)
            || pack::is_missing_parts(&self.input.problems)
    }

    pub fn checked(&self) -> &Checked {
        self.known.checked.get_or_init(|| {
            let (engine, problems) = match self.input.clone().check() {
                Ok(engine) => (Some(engine.clone()), engine.warnings()),
                Err(problems) => (None, problems),
            };
            let problems = problems.into_plain();
            Checked { engine, problems }
        })
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        let problems = self.checked().problems.iter();
        problems.filter(|problem| problem.is_error())
    }

    /// The path of the file that a problem is in.
    pub fn path_of(&self, problem: &Problem) -> Option<&str> {
        let file = problem.labels.first()?.span.file;
        Some(&self.input.sources.get(file).name)
    }

    pub fn analysis(&self) -> Arc<Analysis<'static>> {
        let analyse = || Arc::new(self.with_own_examples().analyse(None));
        self.known.analysis.get_or_init(analyse).clone()
    }

    /// It takes as long as a load, so it waits until something is pointed at.
    pub fn full_analysis(&self) -> Arc<Analysis<'static>> {
        let analyse = || Arc::new(self.with_own_examples().analyse_fully());
        self.known.full_analysis.get_or_init(analyse).clone()
    }

    /// References must reach the examples of all the user's packs. Those of shipped packs only take time.
    fn with_own_examples(&self) -> Input {
        let mut input = self.input.clone();
        if input.layers.iter().filter(|it| !it.is_shipped).count() > 1 {
            input.options.examples_of = None;
        }
        input
    }

    pub fn analysis_at(&mut self, cursor: Cursor) -> Arc<Analysis<'static>> {
        let is_here = |at: Cursor| (at.file, at.offset) == (cursor.file, cursor.offset);
        let latest = &mut self.known.with_cursor;
        latest.take_if(|analysis| !analysis.cursor.is_some_and(is_here));
        let analyse = || Arc::new(self.input.clone().analyse(Some(cursor)));
        latest.get_or_insert_with(analyse).clone()
    }
}

fn is_same(new: &Input, old: &Input) -> bool {
    // A file that has not changed is shared with the earlier read, so its text need not be compared.
    let is_same = |(new, old): (&Source, &Source)| {
        std::ptr::eq(new, old) || (&new.name, &new.text) == (&old.name, &old.text)
    };
    new.problems == old.problems
        && new.sources.iter().count() == old.sources.iter().count()
        && new.sources.iter().zip(old.sources.iter()).all(is_same)
}

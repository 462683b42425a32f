//! `:save` and `:load`, and the copies that let a session survive a crash.

mod format;
mod modes;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::files::{cannot_write, paths};
use super::{Reply, Session, State, refusal, remark};
use crate::base::wording::did_you_mean;
use crate::base::{Code, Problem, limits};
use crate::engine::variables::Variables;
use crate::engine::{Loader, Problems};
use crate::pack;
use format::{Mode, Saved, SavedPack, VERSION};

/// What this session last saw in each saved file, by its real path. Anything else there is someone else's work.
#[derive(Default)]
pub struct KnownSaves {
    hashes: FxHashMap<PathBuf, u64>,
    /// The count of changes at which the recovery copy was last written.
    copied_at: u64,
    copied_modes: Vec<Mode>,
}

impl Session {
    pub(super) fn save(&mut self, name: Option<String>, force: bool) -> Result<Reply, Problems> {
        let name = name.or(self.file.clone()).ok_or_else(|| {
            refusal(
                "`:save` needs a file the first time",
                "Write `:save tonight.json`.",
            )
        })?;
        let path = Path::new(&name);
        let cannot = |error| Problems::unplaced(cannot_write(path, &error));
        let text = self.text_for(path, &[])?;
        let exists = match self.platform.read_file(path) {
            Ok(bytes) if bytes.is_empty() || bytes == text.as_bytes() => true,
            Ok(bytes) if Saved::parse(&name, &bytes).is_err() => return Err(in_the_way(&name)),
            Ok(bytes) => match self.known_hash(path) {
                known if force || known == Some(hash(&bytes)) => true,
                known => return Err(not_as_we_left_it(&name, known.is_some())),
            },
            Err(error) if error.kind() == ErrorKind::NotFound => false,
            Err(error) => return Err(cannot(error)),
        };
        let written = self.platform.write_file(path, text.as_bytes(), exists);
        written.map_err(cannot)?;
        self.note_contents(path, text.as_bytes());
        let text = remark(&format!("saved {} to {name}", self.holdings()));
        self.file = Some(name);
        Ok(text.into())
    }

    /// Writes the session to a file of the front's own, if it holds anything and has changed since the last time.
    pub(super) fn keep_copy(&mut self, path: &Path) -> Result<Reply, Problems> {
        let is_empty = self.engine().variables.count() + self.engine().typed_items().len() == 0;
        let modes = self.modes();
        if is_empty || self.saves.copied_at == self.changes && self.saves.copied_modes == modes {
            return Ok(Reply::default());
        }
        let made = self.platform.create_folder(&path.with_file_name(""));
        made.map_err(|error| Problems::unplaced(cannot_write(path, &error)))?;
        let text = self.text_for(path, &modes)?;
        self.platform.write_unless(path, &text, None)?;
        (self.saves.copied_at, self.saves.copied_modes) = (self.changes, modes);
        Ok(Reply::default())
    }

    fn known_hash(&self, path: &Path) -> Option<u64> {
        self.saves
            .hashes
            .get(&self.platform.real_path(path).ok()?)
            .copied()
    }

    fn note_contents(&mut self, path: &Path, bytes: &[u8]) {
        let real = self.platform.real_path(path);
        self.saves
            .hashes
            .extend(real.map(|real| (real, hash(bytes))));
    }

    fn text_for(&self, path: &Path, modes: &[Mode]) -> Result<String, Problems> {
        let folder = self
            .platform
            .real_path(&Path::new(".").join(path).with_file_name(""));
        let folder = folder.map_err(|error| Problems::unplaced(cannot_write(path, &error)))?;
        let text = self.saved(&folder, modes);
        if text.len() > limits::FILE_BYTES {
            let message = format!(
                "the session is larger than the limit of {} MiB for a file",
                limits::FILE_BYTES >> 20
            );
            let problem =
                Problem::error(Code::Limit, message).help("`:forget` its largest variables first.");
            return Err(Problems::unplaced(problem));
        }
        Ok(text)
    }

    /// The text of a file in `folder`.
    fn saved(&self, folder: &Path, modes: &[Mode]) -> String {
        let mut layers: Vec<_> = self
            .state
            .packs
            .layers
            .iter()
            .filter(|layer| layer.request.is_some())
            .collect();
        layers.sort_by_key(|layer| layer.request);
        let packs = layers.iter().map(|layer| match &layer.found {
            Some(found) => SavedPack::Path(paths::relative(folder, Path::new(&found.id))),
            None => SavedPack::Shipped(layer.name.clone()),
        });
        let engine = self.engine();
        let typed = engine.typed_texts(|_| true);
        let aliases: Vec<_> = engine.variables.aliases().cloned().collect();
        let labels = (*engine.variables.labels).clone();
        let saved = Saved {
            houserule_session: if aliases.is_empty() && labels.is_empty() && modes.is_empty() {
                1
            } else {
                VERSION
            },
            aliases,
            labels,
            modes: modes.to_vec(),
            packs: packs.collect(),
            settings: self.loader().settings.clone(),
            typed: typed
                .iter()
                .map(|text| text.lines().map(str::to_owned).collect())
                .collect(),
            variables: engine.variables.written(engine.book()),
        };
        format!("{:#}\n", serde_json::json!(saved))
    }

    /// Puts a saved session in this one's place. A bare `:save` then writes to that file, unless it is a recovery copy.
    pub(super) fn load(
        &mut self,
        name: &str,
        is_copy: bool,
        own_pack: Option<String>,
    ) -> Result<Reply, Problems> {
        let path = Path::new(name);
        let bytes = self.platform.read_file(path);
        let bytes = bytes.map_err(|error| self.unloadable(name, &error))?;
        let saved = Saved::parse(name, &bytes)?;
        let packs = saved.packs.iter().filter_map(|pack| match pack {
            SavedPack::Shipped(name) => Some(name.clone()),
            SavedPack::Path(pack) => own_pack.is_none().then(|| self.locate(path, pack)),
        });
        let loader = Loader {
            packs: packs.chain(own_pack.clone()).collect(),
            settings: saved.settings,
        };
        let (watch, packs) = self.read(&loader);
        let typed: Vec<String> = saved.typed.iter().map(|lines| lines.join("\n")).collect();
        let mut engine = packs.clone().with_typed_texts(&typed).check()?;
        let mut warnings = engine.rules.warnings.clone();
        engine.variables =
            Variables::read(saved.variables, saved.aliases, engine.book(), &mut warnings);
        engine.variables.labels = Arc::new(saved.labels);
        let problems = Problems::new(warnings, engine.sources());
        let next = State {
            loader,
            packs: Arc::new(packs),
            engine,
            dice: self.state.dice.clone(),
            runs: Default::default(),
        };
        let file = std::mem::replace(&mut self.file, (!is_copy).then(|| name.to_owned()));
        self.advance(&format!(":load {name}"), next).file = Some(file);
        (self.watch, self.refused) = (watch, None);
        self.note_contents(path, &bytes);
        let mut text = remark(&format!("loaded {} from {name}", self.holdings()));
        if !self.loader().packs.is_empty() {
            text += self.packs_line();
        }
        if is_copy {
            text += self.resume_modes(&saved.modes);
        }
        Ok(Reply {
            text,
            ..problems.into()
        })
    }

    /// Where a saved pack is now. If it has moved, a loaded pack of its name stands in.
    fn locate(&self, file: &Path, pack: &str) -> String {
        let path = file.with_file_name("").join(pack);
        let mut loaded = self.loader().packs.iter();
        let found = self.platform.find(&path.to_string_lossy(), None);
        match (found, self.platform.real_path(Path::new("."))) {
            (Ok(found), Ok(here)) => {
                paths::as_request(paths::relative(&here, Path::new(&found.id)))
            }
            _ => match loaded.find(|loaded| Path::new(loaded).file_name() == path.file_name()) {
                Some(loaded) => loaded.clone(),
                None => paths::as_request(path.display().to_string()),
            },
        }
    }

    /// Names the file that differs from a missing one only in its ending.
    fn unloadable(&self, name: &str, error: &io::Error) -> Problems {
        let problem = *pack::unreadable(name, error);
        let others = ["", "json"].map(|ending| Path::new(name).with_extension(ending));
        let mut others = others
            .into_iter()
            .filter(|_| error.kind() == ErrorKind::NotFound);
        Problems::unplaced(match others.find(|other| self.platform.is_file(other)) {
            Some(other) => problem.help(did_you_mean(&format!(":load {}", other.display()))),
            None => problem,
        })
    }
}

fn in_the_way(name: &str) -> Problems {
    let message =
        format!("{name} is not a session that this houserule saved, so it is left as it is");
    Problems::unplaced(Problem::error(Code::SavedSession, message).help("Save under another name."))
}

fn not_as_we_left_it(name: &str, was_known: bool) -> Problems {
    let why = match was_known {
        true => "has been changed since it was last loaded or saved here",
        false => "holds another session",
    };
    let help = format!("Save under another name, or write over it with `:save {name} --force`.");
    let message = format!("{name} {why}, so it is left as it is");
    Problems::unplaced(Problem::error(Code::SavedSession, message).help(help))
}

fn hash(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}

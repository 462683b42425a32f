//! Taking in packs: more of them, or the same ones after an edit.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{DiceSource, Session, State, request};
use super::{Reply, remark};
use crate::base::wording::a_few;
use crate::engine::typed::{Title, is_whole, item_text};
use crate::engine::variables::portable;
use crate::engine::{Engine, Input, Loader, Problems};
use crate::model::Role;
use crate::pack::Layer;
use crate::report::Markup;
use crate::syntax::ast::Item;

/// The title and the text of each thing, by key.
type Contents = IndexMap<String, (String, String)>;

impl From<request::Packs> for Loader {
    fn from(request::Packs { packs, settings }: request::Packs) -> Self {
        Self { packs, settings }
    }
}

impl Session {
    /// The state with these packs under the typed declarations that `keep` chooses, and the new warnings.
    pub(super) fn rebuilt(
        &self,
        packs: Arc<Input>,
        keep: impl Fn(&Item) -> bool,
    ) -> Result<(State, Problems), Problems> {
        let input = Input::clone(&packs).with_typed_texts(&self.engine().typed_texts(keep));
        let (engine, warnings) = self.engine().with_rules(input)?;
        let warnings = Problems::new(warnings, engine.sources());
        Ok((
            State {
                packs,
                engine,
                ..self.state.clone()
            },
            warnings,
        ))
    }

    /// Starts afresh with these packs. If they have errors, the session stays as it was.
    pub(super) fn open(&mut self, loader: Loader) -> Result<Reply, Problems> {
        let (watch, packs) = self.read(&loader);
        self.state = State {
            engine: packs.clone().check()?,
            loader,
            packs: Arc::new(packs),
            dice: DiceSource::new(self.seeds.fresh()),
            runs: Default::default(),
        };
        (self.watch, self.refused, self.file) = (watch, None, None);
        self.earlier.clear();
        self.asks_questions = false;
        Ok(Reply {
            text: self.packs_line(),
            ..self.engine().warnings().into()
        })
    }

    /// As `:use`, but a pack that is loaded already, by whatever path, is left where it is.
    pub fn use_unless_loaded(&mut self, pack: &str) -> Result<Reply, Problems> {
        let found = self.platform.find(pack, None).ok();
        let is_it = |layer: &Layer| match &layer.found {
            Some(loaded) => found.as_ref().is_some_and(|found| found.id == loaded.id),
            None => layer.name == pack,
        };
        match self.state.packs.layers.iter().any(is_it) {
            true => Ok(Reply::default()),
            false => self.use_pack(pack),
        }
    }

    pub(super) fn use_pack(&mut self, pack: &str) -> Result<Reply, Problems> {
        let mut loader = self.loader().clone();
        if !loader.packs.iter().any(|loaded| loaded == pack) {
            loader = loader.pack(pack);
        }
        let (watch, packs) = self.read(&loader);
        let (state, warnings) = self.rebuilt(Arc::new(packs), |_| true)?;
        self.advance(&format!(":use {pack}"), State { loader, ..state });
        (self.watch, self.refused) = (watch, None);
        Ok(Reply {
            text: self.packs_line(),
            ..warnings.into()
        })
    }

    pub(super) fn packs_line(&self) -> Markup {
        let names: Vec<&str> = self
            .state
            .packs
            .layers
            .iter()
            .map(|layer| &*layer.name)
            .collect();
        match &names[..] {
            [] => remark(&format!(
                "no pack is loaded; `:use` takes a path, or {}",
                crate::pack::shipped::names().join(", ")
            )),
            _ => remark(&format!("using {}", names.join(", "))),
        }
    }

    /// Reads the packs again if their files have changed. If they are broken, the last good rules stay.
    pub(super) fn take_in_edits(&mut self) -> Option<Reply> {
        if self.watch.is_of(self.loader()) && !self.watch.has_changed(&*self.platform) {
            return None;
        }
        let (watch, packs) = self.read(self.loader());
        (self.watch, self.refused) = (watch, None);
        let is_same = packs.problems == self.state.packs.problems
            && changed_files(&self.state.packs, &packs).is_empty();
        (!is_same).then(|| self.reload(packs))
    }

    fn reload(&mut self, packs: Input) -> Reply {
        self.try_reload(Arc::new(packs)).unwrap_or_else(|problems| {
            let text = match problems.iter().any(|problem| problem.file() == Some(crate::engine::typed::TYPED)) {
                true => "the edit does not fit what was typed, so the last good rules stay; `:forget NAME` drops a typed rule",
                false => "the edit has errors, so the last good rules stay",
            };
            Reply { text: remark(text), ..problems.into() }
        })
    }

    /// Tries a refused edit again, since what was typed may have changed. Its errors have been shown once.
    pub(super) fn retry_reload(&mut self) -> Reply {
        let reloaded = self.refused.take().map(|packs| self.try_reload(packs));
        reloaded.and_then(Result::ok).unwrap_or_default()
    }

    fn try_reload(&mut self, packs: Arc<Input>) -> Result<Reply, Problems> {
        let (mut before, mut after) = (declarations(&self.state.packs), declarations(&packs));
        // A typed rule that has been pasted into a file would otherwise hide every later edit to it.
        let is_edited = |key: &String| {
            after
                .get(key)
                .is_some_and(|now| before.get(key) != Some(now))
        };
        let gives_way = |item: &Item| is_whole(item) && is_edited(&Title::of(item).key());
        let rebuilt = self.rebuilt(packs.clone(), |item| !gives_way(item));
        let (state, warnings) = rebuilt.inspect_err(|_| self.refused = Some(packs.clone()))?;
        let given_way = self
            .engine()
            .typed_items()
            .iter()
            .filter(|item| gives_way(item));
        let given_way: Markup = given_way
            .map(|item| {
                remark(&format!(
                    "the file's {} takes the place of the typed one",
                    Title::of(item)
                ))
            })
            .collect();
        before.extend(entries(self.engine()));
        after.extend(entries(&state.engine));
        let files = a_few(&changed_files(&self.state.packs, &packs));
        let text = remark(&format!("reloaded {files}{}", differences(&before, &after))) + given_way;
        self.state = state;
        self.told_clashes.clear();
        Ok(Reply {
            text,
            ..warnings.into()
        })
    }
}

/// Those added, edited or gone.
fn changed_files<'a>(before: &'a Input, after: &'a Input) -> Vec<&'a str> {
    let texts = |input: &'a Input| -> IndexMap<&str, &str> {
        input
            .sources
            .iter()
            .map(|source| (&*source.name, &*source.text))
            .collect()
    };
    let (before, after) = (texts(before), texts(after));
    let edited = after
        .iter()
        .filter(|(name, text)| before.get(*name) != Some(text));
    let gone = before.iter().filter(|(name, _)| !after.contains_key(*name));
    edited.chain(gone).map(|(name, _)| *name).collect()
}

fn declarations(packs: &Input) -> Contents {
    let mut contents = Contents::new();
    for item in packs.layers.iter().flat_map(|layer| &layer.items) {
        let title = Title::of(item);
        let (_, text) = contents
            .entry(title.key())
            .or_insert((title.to_string(), String::new()));
        *text += &item_text(item, &packs.sources);
    }
    contents
}

/// Those in YAML, by the fields that they set, so that a new field's default does not count as a change to them all.
fn entries(engine: &Engine) -> Contents {
    let book = engine.book();
    let entries = book.constants.iter().filter_map(|constant| {
        let (Role::Entry(record), Some(value)) = (constant.role, &constant.value) else {
            return None;
        };
        let mut fields = portable(book, value)["fields"].take();
        for field in &book[record].fields {
            let default = field
                .default
                .and_then(|default| book[default].value.as_ref());
            let name = book.saved_name(&field.about);
            if default.is_some_and(|default| portable(book, default) == fields[&name]) {
                fields.as_object_mut()?.shift_remove(&name);
            }
        }
        fields.sort_all_objects();
        let title = Title {
            keyword: "constant".into(),
            name: constant.about.name.clone(),
        };
        Some((title.key(), (title.name, fields.to_string())))
    });
    entries.collect()
}

/// `: changed table weather; added rule Fog`, or nothing.
fn differences(before: &Contents, after: &Contents) -> String {
    let titles = |of: &'_ Contents, is_wanted: &dyn Fn(&String) -> bool| -> Vec<String> {
        of.iter()
            .filter(|(key, _)| is_wanted(key))
            .map(|(_, (title, _))| title.clone())
            .collect()
    };
    let groups = [
        (
            "changed",
            titles(after, &|key| {
                before.get(key).is_some_and(|old| *old != after[key])
            }),
        ),
        ("added", titles(after, &|key| !before.contains_key(key))),
        ("removed", titles(before, &|key| !after.contains_key(key))),
    ];
    let told = groups.iter().filter(|(_, titles)| !titles.is_empty());
    let told: Vec<String> = told
        .map(|(verb, titles)| format!("{verb} {}", a_few(titles)))
        .collect();
    if told.is_empty() {
        String::new()
    } else {
        format!(": {}", told.join("; "))
    }
}

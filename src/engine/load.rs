//! From packs to an engine.

use std::sync::Arc;

use super::{Engine, Problems, Rules};
use crate::base::{Problem, Sources, Span, has_errors, keep_first_problems};
use crate::pack::{self, Layer, MemoryPacks, PackSource, ParsedFiles};
use crate::run::roll;
use crate::syntax::{self, ast};
use crate::{audit, check};

/// Gathers packs, each building on those before it, and settings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Loader {
    pub(crate) packs: Vec<String>,
    pub(crate) settings: Vec<(String, String)>,
}

impl Loader {
    /// Adds a pack: the name of a shipped one, or the path of a folder or a `.rules` file in the source.
    pub fn pack(mut self, pack: &str) -> Self {
        self.packs.push(pack.to_owned());
        self
    }

    /// Changes a setting. The value is rule text, such as `d10`.
    pub fn set(mut self, name: &str, value: &str) -> Self {
        self.settings.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Loads shipped packs. On failure it gives every problem, not only the first.
    pub fn load(&self) -> Result<Engine, Problems> {
        self.load_from(&MemoryPacks::new())
    }

    /// Loads shipped packs and those of `source`.
    pub fn load_from(&self, source: &dyn PackSource) -> Result<Engine, Problems> {
        self.read(source).check()
    }

    pub(crate) fn read(&self, source: &dyn PackSource) -> Input {
        self.read_again(source, &Input::default())
    }

    /// Gives the same as `read`, but shares with `earlier` the files that have not changed instead of parsing them.
    pub(crate) fn read_again(&self, source: &dyn PackSource, earlier: &Input) -> Input {
        let mut input = Input::default();
        let sources = Arc::make_mut(&mut input.sources);
        let (layers, parsed) = pack::load(
            source,
            &self.packs,
            &earlier.parsed,
            sources,
            &mut input.problems,
        );
        (input.layers, input.parsed) = (layers, Arc::new(parsed));
        for (name, value) in &self.settings {
            input.set(name, value);
        }
        input
    }
}

/// Packs that have been read and parsed: all that is needed to check them again. Clones share the parsed files.
#[derive(Clone, Default)]
pub struct Input {
    pub layers: Vec<Layer>,
    pub sources: Arc<Sources>,
    pub options: check::Options,
    /// From reading and parsing.
    pub problems: Vec<Problem>,
    parsed: Arc<ParsedFiles>,
}

impl Input {
    /// Only the pack asked for last and what it builds on, with its examples.
    pub fn for_examples(mut self) -> Self {
        let layers = self.layers.iter().enumerate();
        let last = layers
            .max_by_key(|(_, layer)| layer.request)
            .map(|(at, _)| at);
        self.layers.truncate(last.map_or(0, |last| last + 1));
        self.options.examples_of = last;
        if let Some(layer) = self.layers.last_mut() {
            layer.read_examples(&self.sources, &mut self.problems);
        }
        self
    }

    /// Whether it is one shipped pack, with those that it uses, which nobody has changed or asked to have checked.
    fn is_as_shipped(&self) -> bool {
        let requested = self.layers.iter().filter(|layer| layer.request.is_some());
        self.layers.iter().all(|layer| layer.is_shipped)
            && requested.count() == 1
            && self.options.settings.is_empty()
            && self.options.examples_of.is_none()
    }

    fn set(&mut self, name: &str, value: &str) {
        let text = format!("{name}={value}");
        let file = Arc::make_mut(&mut self.sources).add("--set", &text);
        let span = Span::new(file, 0..name.len());
        // Spaces stand in for `name=`, so that the value's spans point into the whole text.
        let padded = format!("{}{value}", " ".repeat(name.len() + 1));
        let value = syntax::parse_expression(file, &padded, &mut self.problems);
        let text = name.trim().to_owned();
        let setting = value.map(|value| (ast::Name { text, span }, value));
        self.options.settings.extend(setting);
    }

    pub fn check(self) -> Result<Engine, Problems> {
        let sources = &self.sources;
        let mut problems = self.problems.clone();
        if pack::is_missing_parts(&problems) {
            keep_first_problems(&mut problems, 0);
            return Err(Problems::new(problems, sources));
        }
        let (mut book, names) = check::check(&self.layers, sources, &self.options, &mut problems);
        audit::arrange(&mut book, &mut problems);
        // Tests see to it that these audits find nothing in a pack as shipped.
        let is_audited = !self.is_as_shipped();
        if is_audited {
            audit::lint(&mut book, &mut problems);
        }
        if !has_errors(&problems) {
            roll::evaluate_constants(&mut book, &mut problems);
        }
        if is_audited {
            audit::review(&book, roll::evaluate_fixed, &mut problems);
        }
        self.blame_causes(&mut problems);
        if !has_errors(&problems) {
            self.review_workbench(&book, &mut problems);
        }
        problems.sort_by_key(|problem| problem.labels.first().map(|label| label.span));
        problems.dedup();
        keep_first_problems(&mut problems, 0);
        if has_errors(&problems) {
            return Err(Problems::new(problems, sources));
        }
        let rules = Rules {
            input: self,
            book,
            names,
            warnings: problems,
        };
        Ok(Engine {
            rules: Arc::new(rules),
            variables: Default::default(),
            monitor: Default::default(),
        })
    }
}

#[cfg(test)]
mod growth_tests;
#[cfg(test)]
mod shipped_tests;
#[cfg(test)]
mod tests;

//! From packs to an engine.

use std::sync::Arc;

use super::{Engine, Problems, Rules};
use crate::diag::{Problem, Sources, has_errors};
use crate::pack::Layer;
use crate::syntax::{self, ast};
use crate::{audit, check, roll};

/// Gathers packs, each building on those before it, and settings.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    settings: Vec<String>,
}

impl Loader {
    /// Adds a pack made of `(path, content)` pairs. The endings `.rules`, `.yaml` and `.rhai` tell what each is.
    pub fn files(
        self,
        name: &str,
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
    ) -> Self {
        todo!()
    }

    /// Reads and checks everything. On failure it gives every problem, not only the first.
    pub fn load(&self) -> Result<Engine, Problems> {
        todo!()
    }
}

/// Packs that have been read and parsed: all that is needed to check them again.
#[derive(Clone, Default)]
pub struct Input {
    pub layers: Vec<Layer>,
    pub sources: Arc<Sources>,
    pub options: check::Options,
    /// From reading and parsing.
    pub problems: Vec<Problem>,
}

impl Input {
    /// Adds `NAME=VALUE`.
    pub fn set(&mut self, name: &str, value: &str) {
        let text = format!("{name}={value}");
        let file = Arc::make_mut(&mut self.sources).add("--set", &text);
        let span = crate::diag::Span::new(file, 0..name.len());
        // Blanking the name keeps the value's spans true to the whole text.
        let padded = format!("{}{value}", " ".repeat(name.len() + 1));
        let value = syntax::parse_expression(file, &padded, &mut self.problems);
        let text = name.trim().to_owned();
        let setting = value.map(|value| (ast::Name { text, span }, value));
        self.options.settings.extend(setting);
    }

    pub fn check(self) -> Result<Engine, Problems> {
        let sources = &self.sources;
        let mut problems = self.problems.clone();
        let (mut book, names) = check::check(&self.layers, sources, &self.options, &mut problems);
        audit::arrange(&mut book, sources, &mut problems);
        if !has_errors(&problems) {
            roll::evaluate_constants(&mut book, &mut problems);
        }
        audit::review(&book, sources, &mut problems);
        problems.sort_by_key(|problem| problem.labels.first().map(|label| label.span));
        problems.dedup();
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
            variables: Vec::new(),
            values: Vec::new(),
            cancel: Default::default(),
        })
    }
}

impl Engine {
    /// The same packs and variables, with more declarations in the typed layer. `sources` extends the engine's.
    pub(super) fn with_items(
        &self,
        items: Vec<ast::Item>,
        sources: &Arc<Sources>,
    ) -> Result<Engine, Problems> {
        let mut input = self.rules.input.clone();
        input.sources = sources.clone();
        let layers = &mut input.layers;
        let typed = *input.options.typed_layer.get_or_insert_with(|| {
            layers.push(Layer {
                name: "typed".into(),
                is_shipped: false,
                uses: (0..layers.len()).collect(),
                ..Layer::default()
            });
            layers.len() - 1
        });
        layers[typed].items.extend(items);
        Ok(Engine {
            rules: input.check()?.rules,
            ..self.clone()
        })
    }
}

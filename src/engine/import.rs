//! Importing a file, and proving that the result loads.

use std::sync::Arc;

use super::{Engine, Problems};
use crate::base::{FileId, Problem, Sources};
use crate::import::{self, Draft, ImportPreview, Job, Options};
use crate::pack::{self, Layer, yaml};
use crate::syntax;

impl Engine {
    /// Gives YAML or rule text, with its warnings. The end of `name` tells the file's format.
    pub(crate) fn import(
        &self,
        name: &str,
        bytes: &[u8],
        options: &Options,
        preview: &mut ImportPreview,
    ) -> Result<(Draft, Problems), Problems> {
        let (mut sources, mut problems) = (Sources::clone(self.sources()), Vec::new());
        let (file, document) = match import::open(name, bytes, &mut sources, &mut problems) {
            Ok(opened) => opened,
            Err(problem) => return Err(Problems::new([*problem], &Arc::new(sources))),
        };
        let job = Job {
            file,
            options,
            book: self.book(),
            names: &self.rules.names,
            sources: &sources,
        };
        let draft = import::import(job, document, preview, &mut problems);
        let mut problems = Problems::new(problems, &Arc::new(sources));
        if !problems.has_errors() && !draft.needs_mending {
            problems.append(self.try_draft(&draft.text, options));
        }
        match problems.has_errors() {
            true => Err(problems),
            false => Ok((draft, problems)),
        }
    }

    /// The importer is no part of the public face, so its fuzz target needs a way in. Each bit of `switches` is a flag.
    #[cfg(fuzzing)]
    pub fn fuzz_import(
        &self,
        name: &str,
        bytes: &[u8],
        record: Option<&str>,
        switches: u8,
    ) -> String {
        let options = Options {
            record: record.map(String::from),
            changes: switches & 1 != 0,
            allows_faults: switches & 2 != 0,
            writes_empty_rules: switches & 4 != 0,
            default_ratings: vec!["Blast (1)".into()],
            ..Options::default()
        };
        self.import(name, bytes, &options, &mut ImportPreview::default())
            .map_or_else(|problems| problems.to_string(), |(draft, _)| draft.text)
    }

    /// The loaded `.rules` or YAML file whose path passes the test.
    pub(crate) fn loaded_file(&self, is_it: impl Fn(&str) -> bool) -> Option<FileId> {
        let on_disk = self
            .rules
            .input
            .layers
            .iter()
            .filter(|layer| layer.found.is_some());
        let mut files: Vec<_> = on_disk.flat_map(files_of).collect();
        files.dedup();
        files
            .into_iter()
            .find(|&file| is_it(&self.sources().get(file).name))
    }

    /// The new problems that the text brings, on top of the packs or in place of the file that it replaces.
    fn try_draft(&self, text: &str, options: &Options) -> Problems {
        const NAME: &str = "the imported text";
        if let Err(problem) = pack::decode(NAME, text.as_bytes()) {
            return Problems::unplaced(*problem);
        }
        let mut input = self.rules.input.clone();
        let file = Arc::make_mut(&mut input.sources).add(NAME, text);
        let layers = &mut input.layers;
        let is_replaced = |file| Some(file) == options.replaces;
        let at = layers
            .iter()
            .position(|layer| files_of(layer).any(is_replaced))
            .unwrap_or_else(|| {
                layers.push(Layer {
                    name: "imported".into(),
                    uses: (0..layers.len()).collect(),
                    ..Layer::default()
                });
                layers.len() - 1
            });
        let (layer, problems) = (&mut layers[at], &mut input.problems);
        layer
            .items
            .remove_files_with(|item| is_replaced(item.span.file));
        layer
            .data
            .remove_files_with(|node| is_replaced(node.span.file));
        match options.writes_yaml() {
            true => {
                layer
                    .data
                    .push_file(yaml::parse(file, text, &mut Default::default(), problems))
            }
            false => layer
                .items
                .push_file(syntax::parse_file(file, text, problems)),
        }
        match input.check() {
            Ok(engine) => {
                let is_new =
                    |warning: &&Problem| warning.labels.iter().any(|label| label.span.file == file);
                Problems::new(
                    engine.rules.warnings.iter().filter(is_new).cloned(),
                    engine.sources(),
                )
            }
            Err(problems) => problems,
        }
    }
}

fn files_of(layer: &Layer) -> impl Iterator<Item = FileId> {
    let rules = layer.items.iter().map(|item| item.span.file);
    rules.chain(layer.data.iter().map(|node| node.span.file))
}

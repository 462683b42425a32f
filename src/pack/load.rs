//! Following `use` from pack to pack.

use std::collections::BTreeSet;
use std::io;

use super::parsed::FileParser;
use super::read::{read_pack, unreadable};
use super::shipped::{self, Shipped};
use super::{FoundPack, Layer, PackSource, ParsedFiles};
use crate::base::limits::USE_CHAIN;
use crate::base::names::name_key;
use crate::base::{Code, Fix, Help, Problem, Sources, closest, keep_first_problems};
use crate::syntax::ast::{ItemKind, Name};

/// Loads each pack after those that it uses. A request is a shipped pack's name or else a path, and builds on the
/// requests before it. Files that are the same as in `earlier` are not parsed again.
pub fn load(
    source: &dyn PackSource,
    requests: &[impl AsRef<str>],
    earlier: &ParsedFiles,
    sources: &mut Sources,
    problems: &mut Vec<Problem>,
) -> (Vec<Layer>, ParsedFiles) {
    let mut loader = PackLoader {
        source,
        parser: FileParser {
            sources,
            problems,
            earlier,
            parsed: ParsedFiles::default(),
            words: Default::default(),
            errors: 0,
        },
        layers: Vec::new(),
        loaded: Vec::new(),
        use_chain: Vec::new(),
    };
    for (position, request) in requests.iter().enumerate() {
        let below = (0..loader.layers.len()).collect();
        let located = loader.requested(request.as_ref());
        match located.and_then(|located| loader.load(located, below)) {
            Ok(layer) => loader.layers[layer].request = Some(position),
            Err(problem) => loader.parser.problems.push(*problem),
        }
    }
    if loader.parser.has_given_up() {
        keep_first_problems(loader.parser.problems, 0);
    }
    (loader.layers, loader.parser.parsed)
}

/// Whether whole packs or files failed to load. Checking the rest would only report all their names as unknown.
pub fn is_missing_parts(problems: &[Problem]) -> bool {
    use Code::*;
    problems.iter().any(|problem| {
        problem.is_error()
            && matches!(
                problem.code,
                UnknownPack | UseCircle | EmptyPack | UnreadableFile | NotText | Limit
            )
    })
}

/// A pack, and which source has it.
#[derive(Clone)]
struct LocatedPack {
    pack: FoundPack,
    is_shipped: bool,
}

impl LocatedPack {
    fn is(&self, other: &LocatedPack) -> bool {
        self.is_shipped == other.is_shipped && self.pack.id == other.pack.id
    }
}

struct PackLoader<'a> {
    source: &'a dyn PackSource,
    parser: FileParser<'a>,
    layers: Vec<Layer>,
    /// Where each layer came from.
    loaded: Vec<LocatedPack>,
    /// The chain of packs whose `use` lines are being followed, to detect a circle.
    use_chain: Vec<LocatedPack>,
}

impl<'a> PackLoader<'a> {
    fn source_of(&self, is_shipped: bool) -> &'a dyn PackSource {
        if is_shipped { &Shipped } else { self.source }
    }

    fn requested(&mut self, request: &str) -> Result<LocatedPack, Box<Problem>> {
        let at_path = self.at_path(request, None);
        if !shipped::names().contains(&request) {
            return at_path;
        }
        if at_path.is_ok() {
            let message = format!(
                "`{request}` names the shipped pack, so the folder of that name is not loaded"
            );
            let help = format!("To load the folder, write `./{request}`.");
            self.parser
                .problems
                .push(Problem::warning(Code::NotLoaded, message).help(help));
        }
        self.named(request)
    }

    /// The pack for `use name`: one of that name that is loaded already, or else the shipped one.
    fn named(&self, name: &str) -> Result<LocatedPack, Box<Problem>> {
        let is_it = |other: &str| name_key(other) == name_key(name);
        if let Some(located) = self
            .loaded
            .iter()
            .find(|located| is_it(located.pack.name()))
        {
            return Ok(located.clone());
        }
        let shipped = shipped::names().into_iter().find(|other| is_it(other));
        match shipped.and_then(|name| Shipped.find(name, None).ok()) {
            Some(pack) => Ok(LocatedPack {
                pack,
                is_shipped: true,
            }),
            None => {
                let own = format!(
                    "For a pack of your own, give its path in quotes: `use \"../{name}\"`."
                );
                Err(unknown(
                    format!("no shipped pack is called `{name}`"),
                    name,
                    &own,
                ))
            }
        }
    }

    fn at_path(&self, path: &str, from: Option<&LocatedPack>) -> Result<LocatedPack, Box<Problem>> {
        let is_shipped = from.is_some_and(|from| from.is_shipped);
        let (source, from) = (self.source_of(is_shipped), from.map(|from| &from.pack));
        let shown = from.map_or_else(|| path.into(), |from| from.path_to(path));
        match source.find(path, from) {
            Ok(pack) => Ok(LocatedPack { pack, is_shipped }),
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(unreadable(&shown, &error))
            }
            Err(_) => {
                let message = format!("there is no pack at `{shown}`");
                let problem =
                    |help: Help| Box::new(Problem::error(Code::UnknownPack, &message).help(help));
                let mut meant = [".rules", ".rules.txt", ".txt"]
                    .iter()
                    .map(|end| format!("{path}{end}"));
                Err(match meant.find(|meant| source.find(meant, from).is_ok()) {
                    Some(meant) => problem(Help::did_you_mean_inside_quotes(path, &meant)),
                    None if from.is_none() => unknown(message, path, "Any other pack is named by the path of its folder or file."),
                    None if shipped::names().contains(&path) => problem(Help::from(format!("A shipped pack takes no quotes: `use {path}`.")).with([Fix::respell(path, path)])),
                    None => problem("The path starts from this pack's own folder, so a pack beside it is `\"../name\"`.".into()),
                })
            }
        }
    }

    /// Gives the pack's position among the layers.
    fn load(
        &mut self,
        located: LocatedPack,
        mut uses: BTreeSet<usize>,
    ) -> Result<usize, Box<Problem>> {
        if let Some(layer) = self.loaded.iter().position(|other| other.is(&located)) {
            return Ok(layer);
        }
        self.check_use_chain(&located)?;
        let source = self.source_of(located.is_shipped);
        let layer = read_pack(source, &located.pack, located.is_shipped, &mut self.parser)?;
        self.use_chain.push(located.clone());
        let (mut renamed, mut followed) = (Vec::new(), Vec::new());
        for item in &layer.items {
            if let ItemKind::Use {
                target,
                is_path,
                prefix,
            } = &item.kind
            {
                match self.follow(target, *is_path, &located) {
                    Ok(used) => {
                        uses.extend(self.layers[used].uses.iter().chain([&used]));
                        followed.push((target.span, used));
                        renamed.extend(prefix.clone().map(|prefix| (prefix, used)));
                    }
                    Err(problem) => self.parser.problems.push(problem.at(target.span, "")),
                }
            }
        }
        self.use_chain.pop();
        self.layers.push(Layer {
            found: (!located.is_shipped).then(|| located.pack.clone()),
            uses: uses.into_iter().collect(),
            renamed,
            followed,
            released: shipped::released(&layer.name).filter(|_| located.is_shipped),
            ..layer
        });
        self.loaded.push(located);
        Ok(self.layers.len() - 1)
    }

    fn follow(
        &mut self,
        target: &Name,
        is_path: bool,
        from: &LocatedPack,
    ) -> Result<usize, Box<Problem>> {
        let located = match is_path {
            true => self.at_path(&target.text, Some(from))?,
            false => self.named(&target.text)?,
        };
        let inside = located.pack.id.strip_prefix(&from.pack.id);
        if inside.is_some_and(|rest| rest.starts_with(['/', '\\'])) {
            let message = format!("`{}` is part of this pack already", target.text);
            let help = "Every file in a pack's folder is loaded with it. Take this line out.";
            return Err(Box::new(
                Problem::error(Code::UseCircle, message).help(help),
            ));
        }
        self.load(located, BTreeSet::new())
    }

    fn check_use_chain(&self, located: &LocatedPack) -> Result<(), Box<Problem>> {
        if let Some(first) = self.use_chain.iter().position(|other| other.is(located)) {
            let circle = self.use_chain[first..].iter().chain([located]);
            let names: Vec<_> = circle.map(|located| located.pack.name()).collect();
            let message = format!("packs use each other in a circle: {}", names.join(" → "));
            let help = "Take out one `use`, or move what they share into a pack that each uses.";
            return Err(Box::new(
                Problem::error(Code::UseCircle, message).help(help),
            ));
        }
        if self.use_chain.len() >= USE_CHAIN {
            let message =
                format!("the chain of `use` is longer than the limit of {USE_CHAIN} packs");
            return Err(Box::new(Problem::error(Code::Limit, message)));
        }
        Ok(())
    }
}

fn unknown(message: String, typed: &str, otherwise: &str) -> Box<Problem> {
    let names = shipped::names();
    let help = match closest(typed, names.iter().copied()) {
        Some(name) => Help::did_you_mean(typed, name),
        None => format!("The shipped packs are {}. {otherwise}", names.join(", ")).into(),
    };
    Box::new(Problem::error(Code::UnknownPack, message).help(help))
}

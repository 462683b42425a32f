//! Names that several packs declare: the packs' prefixes, the warning for hiding, and how each such name is printed.

use super::Declarer;
use crate::base::{Code, Fix, Help, Problem};
use crate::check::hints::wording::{article, sort_of_meaning};
use crate::check::names::{Definition, EVERY_PACK, Meaning, Names, Scope, declared_twice};
use crate::check::types::inferred::signature_mut;
use crate::model::{Callable, Declared, ExprKind, Pack, Rulebook, Shared};
use crate::pack::Layer;

impl Declarer<'_, '_> {
    pub(super) fn add_pack(&mut self, layer: &Layer) {
        for (at, (prefix, used)) in layer.renamed.iter().enumerate() {
            let mut earlier = layer.renamed[..at].iter();
            if let Some((first, _)) = earlier.find(|it| it.0.text == prefix.text && it.1 != *used) {
                let problem = declared_twice(&prefix.text, prefix.span, first.span);
                self.problems
                    .push(problem.help("Give each pack a prefix of its own."));
            }
        }
        let renamed = layer.renamed.iter();
        self.names.released.add(layer.released);
        self.book.packs.push(Pack {
            name: layer.name.clone(),
            is_shipped: layer.is_shipped,
            uses: layer.uses.clone(),
            is_typed: self.typed_layer == Some(self.book.packs.len()),
            prefix: free_prefix(&self.book, &layer.name),
            renamed: renamed
                .map(|(name, used)| (name.text.clone(), *used))
                .collect(),
        });
    }
}

/// A pack's name as one word. The second pack called `house` gets `house_2`.
fn free_prefix(book: &Rulebook, name: &str) -> String {
    let mut word = name.replace(|letter: char| !letter.is_alphanumeric(), "_");
    if !word.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        word.insert(0, '_');
    }
    let mut prefix = word.clone();
    let mut number = 1;
    while book.packs.iter().any(|pack| pack.prefix == prefix) {
        number += 1;
        prefix = format!("{word}_{number}");
    }
    prefix
}

/// Marks the late names, tells each thing that shares its name of the others, and warns of those that hide one.
pub fn settle_all(book: &mut Rulebook, names: &Names, problems: &mut Vec<Problem>) {
    for late in names.late() {
        if let Some(about) = about_mut(book, late.scope, late.meaning) {
            about.is_late = true;
        }
    }
    for namesakes in names.shared() {
        problems.extend(hiding(book, namesakes));
        settle(book, namesakes);
    }
    // In a procedure, parameters and steps are named alike.
    for (id, procedure) in book.procedures.iter().enumerate() {
        let id = crate::model::ProcedureId(id);
        for step in &procedure.steps {
            let name = step.about.own_name();
            let parameters = names.all(Scope::Parameters(Callable::Procedure(id)), name);
            if !parameters.is_empty() {
                problems.extend(hiding_across(
                    book,
                    parameters,
                    names.all(Scope::Steps(id), name),
                ));
            }
        }
    }
}

pub fn settle(book: &mut Rulebook, namesakes: &[Definition]) {
    for definition in namesakes {
        let Some(about) = definition.about(book) else {
            continue;
        };
        let mut about = about.clone();
        about.shared = Some(Box::new(Shared {
            name: about.own_name().to_owned(),
            home: definition.home(),
            homes: namesakes.iter().map(Definition::home).collect(),
        }));
        about.name = book.name_in(EVERY_PACK, &about).into_owned();
        // An entry's value carries its name.
        if let Meaning::Constant(id) = definition.meaning
            && let Some(value) = &mut book[id].definition.value
            && let ExprKind::Record {
                name: Some(name), ..
            } = &mut value.kind
        {
            *name = about.name.as_str().into();
        }
        if let Some(place) = about_mut(book, definition.scope, definition.meaning) {
            *place = about;
        }
    }
}

/// A warning for each that hides one of its sort.
fn hiding(book: &Rulebook, namesakes: &[Definition]) -> Vec<Problem> {
    let warn = |new: &Definition| {
        let is_alike = |old: &&Definition| sort(book, old) == sort(book, new);
        hides(book, new, namesakes.iter().filter(is_alike))
    };
    namesakes.iter().filter_map(warn).collect()
}

/// As `hiding`, for two scopes whose names are of one sort.
pub fn hiding_across(book: &Rulebook, some: &[Definition], others: &[Definition]) -> Vec<Problem> {
    let one_way = some.iter().map(|new| hides(book, new, others.iter()));
    let other_way = others.iter().map(|new| hides(book, new, some.iter()));
    one_way.chain(other_way).flatten().collect()
}

fn hides<'a>(
    book: &Rulebook,
    new: &Definition,
    others: impl Iterator<Item = &'a Definition>,
) -> Option<Problem> {
    let pack = &book.packs[new.pack];
    // A shipped pack that follows a house pack on the command line does not know of it.
    let is_below = |old: &&Definition| {
        pack.uses.contains(&old.pack) && (!pack.is_shipped || book.is_shipped(old.pack))
    };
    let old = others.filter(is_below).max_by_key(|old| old.pack)?;
    let (name, used) = (new.about(book)?.own_name(), &book.packs[old.pack].name);
    let mut fix = None;
    let change = match new.scope {
        Scope::Entries(_) => {
            format!("To change that one, write `{name}: {{ change: {{ ... }} }}`.")
        }
        Scope::Kinds | Scope::Members(_) | Scope::Fields(_) | Scope::Parameters(_) => {
            "To use that one, take this one out.".to_owned()
        }
        Scope::Steps(_) => "To change that one, write a rule that acts `on` it.".to_owned(),
        _ => {
            fix = Some(Fix::word_before(new.about(book)?.span, "replace"));
            "To put this one in its place, write `replace` before it.".to_owned()
        }
    };
    let message = format!(
        "`{name}` hides {} of the pack `{used}`",
        article(sort(book, old))
    );
    let problem = Problem::warning(Code::Hides, message)
        .at(new.span, "from this pack up, the name means this")
        .at(old.span, format!("`{used}` still uses this"));
    let help = format!("{change} To have both without this warning, rename this one.");
    Some(problem.help(Help::from(help).with(fix)))
}

fn sort(book: &Rulebook, definition: &Definition) -> &'static str {
    match definition.scope {
        Scope::Fields(_) => "field",
        Scope::Parameters(_) => "parameter",
        Scope::Steps(_) => "step",
        Scope::Members(_) => "member",
        _ => sort_of_meaning(book, definition.meaning),
    }
}

pub fn about_mut(book: &mut Rulebook, scope: Scope, meaning: Meaning) -> Option<&mut Declared> {
    Some(match (meaning, scope) {
        (Meaning::Choice(id), _) => &mut book[id].about,
        (Meaning::Record(id), _) => &mut book[id].about,
        (Meaning::Member(id, at), _) => &mut book[id].members[at],
        (Meaning::Rule(id), _) => &mut book[id].about,
        (Meaning::Constant(id), _) => &mut book[id].about,
        (Meaning::Kind(id), _) => &mut book[id].about,
        (Meaning::Callable(Callable::Function(id)), _) => &mut book[id].about,
        (Meaning::Callable(Callable::Procedure(id)), _) => &mut book[id].about,
        (Meaning::Callable(Callable::Table(id)), _) => &mut book[id].about,
        (Meaning::Position(at), Scope::Fields(id)) => &mut book[id].fields[at].about,
        (Meaning::Position(at), Scope::Steps(id)) => &mut book[id].steps[at].about,
        (Meaning::Position(at), Scope::Parameters(id)) => {
            &mut signature_mut(book, id).parameters[at].about
        }
        (Meaning::Position(_), _) => return None,
    })
}

//! Names that outlast a program, and the rules that they were made under.
//!
//! A value points into its rulebook by position, so to reach another it is written out by name and read back.

mod alias;
mod dice;
mod inputs;
mod marks;
mod read;
mod saved_names;
mod types;
mod write;

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::base::wording::a_few;
use crate::base::{Code, Problem};
use crate::model::{Labels, Rulebook, Type, Value, Variable};
pub use alias::{Alias, Referent};
use saved_names::SavedNames;
pub use write::value as portable;

/// A variable with everything in it named, as a saved file holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Portable {
    pub name: String,
    #[serde(rename = "type")]
    ty: Json,
    value: Json,
    /// Whose some of the bare names in it are, in case another pack takes them too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    full_names: Vec<String>,
}

/// In the order made. Clones share every variable, since undo keeps a clone for each line.
#[derive(Clone, Default)]
pub struct Variables {
    live: Arc<Vec<Arc<Live>>>,
    /// Those that the rules have no room for, each with the reason. They come back when there is.
    pub aside: Arc<Vec<(Portable, String)>>,
    /// The names made with `be`. No variable shares a name with one.
    aliases: Arc<Vec<Arc<Alias>>>,
    /// What people call some of them. A label goes when its variable does.
    pub labels: Arc<Labels>,
}

pub struct Live {
    pub variable: Variable,
    pub value: Value,
    /// What it was before the rules lost room for a part of it. Until it changes, that part can come back.
    untrimmed: Option<Portable>,
}

impl Variables {
    pub fn iter(&self) -> impl Iterator<Item = &Live> {
        self.live.iter().map(Arc::as_ref)
    }

    pub fn aliases(&self) -> impl Iterator<Item = &Alias> {
        self.aliases.iter().map(Arc::as_ref)
    }

    pub fn alias(&self, name: &str) -> Option<&Alias> {
        self.aliases().find(|alias| alias.name == name)
    }

    pub fn get(&self, name: &str) -> Option<(&Type, &Value)> {
        let live = &self.live[self.position(name)?];
        Some((&live.variable.ty, &live.value))
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.iter().position(|live| live.variable.name == name)
    }

    /// Makes a new variable, in place of anything else of that name.
    pub fn set(&mut self, name: &str, ty: Type, value: Value) {
        self.vacate(name, "was made anew by a later `let`");
        self.update(name, ty, value);
    }

    pub fn set_alias(&mut self, alias: Alias) {
        self.vacate(&alias.name, "was made anew by a later `let`");
        self.remove(&alias.name);
        Arc::make_mut(&mut self.aliases).push(Arc::new(alias));
    }

    /// From now on, using the name is an error that gives this reason.
    pub fn end_alias(&mut self, name: &str, why: &str) {
        self.end_aliases(|alias| alias.name == name, why);
    }

    fn end_aliases(&mut self, is_over: impl Fn(&Alias) -> bool, why: &str) {
        if self.aliases().any(&is_over) {
            let aliases = Arc::make_mut(&mut self.aliases).iter_mut();
            aliases
                .filter(|alias| is_over(alias))
                .for_each(|alias| *alias = Arc::new(alias.ended(why)));
        }
    }

    /// Drops the alias of this name, or ends those that lead into the variable of this name.
    fn vacate(&mut self, name: &str, what_happened: &str) {
        if self.labels.contains_key(name) {
            Arc::make_mut(&mut self.labels).remove(name);
        }
        if self.alias(name).is_some() {
            Arc::make_mut(&mut self.aliases).retain(|alias| alias.name != name);
        }
        self.end_aliases(
            |alias| alias.owners().contains(&name),
            &format!("`{name}` {what_happened}"),
        );
    }

    /// Gives a variable the value that a program left in it.
    pub fn update(&mut self, name: &str, ty: Type, value: Value) {
        self.remove_aside(name);
        let variable = Variable {
            name: name.to_owned(),
            ty,
        };
        let live = Arc::new(Live {
            variable,
            value,
            untrimmed: None,
        });
        match self.position(name) {
            Some(at) => Arc::make_mut(&mut self.live)[at] = live,
            None => Arc::make_mut(&mut self.live).push(live),
        }
    }

    /// Returns whether there was one of that name.
    pub fn remove(&mut self, name: &str) -> bool {
        let before = self.count();
        self.vacate(name, "was forgotten");
        self.remove_aside(name);
        Arc::make_mut(&mut self.live).retain(|live| live.variable.name != name);
        self.count() < before
    }

    fn remove_aside(&mut self, name: &str) {
        if let Some(at) = self.aside.iter().position(|(aside, _)| aside.name == name) {
            Arc::make_mut(&mut self.aside).remove(at);
        }
    }

    pub fn count(&self) -> usize {
        self.live.len() + self.aside.len() + self.aliases.len()
    }

    /// Every one, with those set aside and the parts that were trimmed.
    pub fn written(&self, book: &Rulebook) -> Vec<Portable> {
        let doubtful = saved_names::doubtful(book);
        let written = |live: &Live| {
            let (ty, value) = (
                types::write(book, &live.variable.ty),
                write::value(book, &live.value),
            );
            Portable {
                name: live.variable.name.clone(),
                full_names: saved_names::full_names_in(book, &doubtful, [&ty, &value]),
                ty,
                value,
            }
        };
        let live = self
            .iter()
            .map(|live| live.untrimmed.clone().unwrap_or_else(|| written(live)));
        live.chain(self.aside.iter().map(|(aside, _)| aside.clone()))
            .collect()
    }

    /// Under other rules, with a warning for each that newly does not fit.
    pub fn carried(&self, from: &Rulebook, to: &Rulebook, warnings: &mut Vec<Problem>) -> Self {
        let trimmed = self.iter().filter(|live| live.untrimmed.is_some());
        let left = |live: &Live| (live.variable.name.clone(), write::value(from, &live.value));
        let mut next = self.succeeded_by(
            self.written(from),
            to,
            &trimmed.map(left).collect(),
            warnings,
        );
        // Most come through unchanged, and undo should not keep a copy of them for each change of rules.
        for (new, old) in Arc::make_mut(&mut next.live)
            .iter_mut()
            .zip(self.live.iter())
        {
            let is_whole = new.untrimmed.is_none() && old.untrimmed.is_none();
            let is_alike =
                new.variable.name == old.variable.name && new.variable.ty == old.variable.ty;
            if is_whole && is_alike && new.value == old.value {
                *new = old.clone();
            }
        }
        next
    }

    pub fn read(
        written: Vec<Portable>,
        aliases: Vec<Alias>,
        book: &Rulebook,
        warnings: &mut Vec<Problem>,
    ) -> Self {
        let aliases = Arc::new(aliases.into_iter().map(Arc::new).collect());
        Self {
            aliases,
            ..Self::default()
        }
        .succeeded_by(written, book, &FxHashMap::default(), warnings)
    }

    /// `left_before` is what was left of each variable that had lost a part already, which needs no second warning.
    fn succeeded_by(
        &self,
        written: Vec<Portable>,
        book: &Rulebook,
        left_before: &FxHashMap<String, Json>,
        warnings: &mut Vec<Problem>,
    ) -> Self {
        let was_aside: FxHashSet<&str> = self.aside.iter().map(|(old, _)| &*old.name).collect();
        let (mut live, mut aside) = (IndexMap::new(), Vec::new());
        for whole in written {
            let name = whole.name.clone();
            let full_names = whole.full_names.clone();
            let names = SavedNames::new(book, &full_names);
            let mut reader = read::Reader {
                book,
                names,
                losses: Vec::new(),
            };
            let read = types::read(names, &whole.ty)
                .and_then(|ty| Ok((reader.value(&whole.value, &ty)?, ty)));
            match read {
                Ok((value, ty)) => {
                    let untrimmed = (!reader.losses.is_empty()).then_some(whole);
                    if untrimmed.is_some()
                        && left_before.get(&name) != Some(&write::value(book, &value))
                    {
                        warnings.push(trimmed(&name, &reader.losses));
                    }
                    let variable = Variable {
                        name: name.clone(),
                        ty,
                    };
                    live.insert(
                        name,
                        Arc::new(Live {
                            variable,
                            value,
                            untrimmed,
                        }),
                    );
                }
                Err(why) => {
                    warnings.extend((!was_aside.contains(&*name)).then(|| set_aside(&name, &why)));
                    aside.push((whole, why));
                }
            }
        }
        Self {
            live: Arc::new(live.into_values().collect()),
            aside: Arc::new(aside),
            aliases: self.aliases.clone(),
            labels: self.labels.clone(),
        }
    }
}

fn trimmed(name: &str, losses: &[String]) -> Problem {
    Problem::warning(
        Code::VariableChanged,
        format!("`{name}` loses {}", a_few(losses)),
    )
    .help(format!(
        "The rules have no place for it now. Until `{name}` changes, it comes back when they do."
    ))
}

fn set_aside(name: &str, why: &str) -> Problem {
    Problem::warning(
        Code::VariableChanged,
        format!("`{name}` is set aside: {why}"),
    )
    .help("It is still kept and saved, and comes back when the rules fit it again.")
}

//! What a name stands for, in one line: its sort, its type and its parameters.

use crate::check::{Callee, Meaning, Symbol};
use crate::engine::analysis::Analysis;
use crate::model::{Callable, ConstantId, Expr, Type};
use crate::report::show::{Catalogue, Thing};
use crate::syntax::spelled;

/// The sorts that `show` has, under the same words, and those that only an editor meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Sort {
    Procedure,
    Rule,
    Table,
    Entry,
    Setting,
    Constant,
    Record,
    Choice,
    Function,
    Kind,
    View,
    Member,
    Step,
    Field,
    Parameter,
    Variable,
    Keyword,
    Pack,
    Handler,
    Example,
}

/// A parameter, a field or a rating.
pub struct Slot {
    /// `bonus: number = 0`
    pub heading: String,
    pub description: String,
}

/// `None` for a parameter or a variable, which `show` doesn't know.
pub fn thing(symbol: Symbol) -> Option<Thing> {
    Some(match symbol {
        Symbol::Declared(meaning) => match meaning {
            Meaning::Choice(id) => Thing::Choice(id),
            Meaning::Record(id) => Thing::Record(id),
            Meaning::Member(id, at) => Thing::Member(id, at),
            Meaning::Rule(id) => Thing::Rule(id),
            Meaning::Constant(id) => Thing::Constant(id),
            Meaning::Kind(id) => Thing::Kind(id),
            Meaning::Callable(Callable::Function(id)) => Thing::Function(id),
            Meaning::Callable(Callable::Procedure(id)) => Thing::Procedure(id),
            Meaning::Callable(Callable::Table(id)) => Thing::Table(id),
            Meaning::Position(_) => return None,
        },
        Symbol::Field(id, at) => Thing::Field(id, at),
        Symbol::Step(id, at) => Thing::Step(id, at),
        Symbol::View(id) => Thing::View(id),
        Symbol::Parameter(..) | Symbol::Local(_) | Symbol::Input(_) => return None,
    })
}

impl Analysis<'_> {
    pub(super) fn catalogue(&self) -> Catalogue<'_> {
        Catalogue {
            book: &self.book,
            sources: &self.sources,
        }
    }

    pub(super) fn sort_of(&self, symbol: Symbol) -> Sort {
        let shown = thing(symbol).and_then(|thing| self.catalogue().sort(thing).0.parse().ok());
        shown.unwrap_or(match symbol {
            Symbol::Parameter(..) => Sort::Parameter,
            _ => Sort::Variable,
        })
    }

    /// As it was declared, without a prefix.
    pub(super) fn name_of(&self, symbol: Symbol) -> &str {
        match symbol {
            Symbol::Local(declared) => self.sources.text(declared),
            _ => symbol.about(&self.book).map_or("", |it| it.own_name()),
        }
    }

    pub(super) fn description_of(&self, symbol: Symbol) -> &str {
        symbol.about(&self.book).map_or("", |it| &it.description)
    }

    /// The type of its value, or of what calling it gives.
    pub(super) fn type_of(&self, symbol: Symbol) -> Option<Type> {
        let book = &*self.book;
        Some(match symbol {
            Symbol::Declared(meaning) => match meaning {
                Meaning::Record(id) => Type::Record(id),
                Meaning::Member(id, _) => Type::Choice(id),
                Meaning::Rule(id) => Type::Rule(book[id].kind?),
                Meaning::Constant(id) => book[id].ty.clone(),
                Meaning::Callable(Callable::Function(id)) => book[id].body.ty.clone(),
                Meaning::Callable(Callable::Procedure(id)) => Type::Outcome(id),
                Meaning::Callable(Callable::Table(id)) => book[id].result.clone(),
                Meaning::Choice(_) | Meaning::Kind(_) | Meaning::Position(_) => return None,
            },
            Symbol::Field(id, at) => book[id].fields[at].ty.clone(),
            Symbol::Parameter(id, at) => book.callable(id).1.parameters[at].ty.clone(),
            Symbol::Step(id, at) => book[id].steps[at].ty.clone(),
            Symbol::Local(declared) => match self.names.rating_at(declared) {
                Some((rule, at)) => book[rule].ratings[at].ty.clone(),
                None => self.index.types.get(&declared)?.clone(),
            },
            Symbol::View(_) | Symbol::Input(_) => return None,
        })
    }

    /// The choice, kind or record that may stand before its name and a dot, as `pack` writes it.
    pub(super) fn owner_of(&self, symbol: Symbol, pack: usize) -> Option<String> {
        let book = &*self.book;
        let about = match (symbol, self.type_of(symbol)?) {
            (Symbol::Declared(Meaning::Member(..)), Type::Choice(id)) => &book[id].about,
            (Symbol::Declared(Meaning::Rule(_)), Type::Rule(id)) => &book[id].about,
            (Symbol::Declared(Meaning::Constant(_)), Type::Record(id)) => &book[id].about,
            _ => return None,
        };
        Some(spelled(&book.name_in(pack, about)))
    }

    /// `step attack.chance: number`, or `define doubled(n: number) -> number`.
    pub(super) fn heading(&self, symbol: Symbol) -> String {
        let (word, owner, rest) = self.around_name(symbol);
        let name = match (symbol, self.name_of(symbol)) {
            (Symbol::Declared(Meaning::Member(..)), name) => spelled(name),
            (_, name) => name.to_owned(),
        };
        let owner = owner.map(|owner| owner + ".").unwrap_or_default();
        format!("{word} {owner}{name}{rest}")
    }

    /// The heading for a place where the name is shown already: `step of attack: number`.
    pub(super) fn detail(&self, symbol: Symbol) -> String {
        match self.around_name(symbol) {
            (word, Some(owner), rest) => format!("{word} of {owner}{rest}"),
            (word, None, rest) => format!("{word}{rest}"),
        }
    }

    /// The word that declares it, what it is a part of, and what follows its name.
    fn around_name(&self, symbol: Symbol) -> (String, Option<String>, String) {
        let book = &*self.book;
        let sort = self.sort_of(symbol);
        let owner = thing(symbol).and_then(|thing| self.catalogue().sort(thing).1);
        let owner = owner.unwrap_or("rule");
        let ty = self.type_of(symbol);
        let ty = book.show_type(ty.as_ref().unwrap_or(&Type::Unknown));
        let brackets = |callee| {
            let slots: Vec<String> = self
                .slots(callee)
                .into_iter()
                .map(|it| it.heading)
                .collect();
            match slots.is_empty() {
                true => String::new(),
                false => format!("({})", slots.join(", ")),
            }
        };
        let of_slot = |callee, at| {
            let heading = self.slot(callee, at).heading;
            heading[heading.find(':').unwrap_or(heading.len())..].to_owned()
        };
        let sort = sort.to_string();
        let (word, owner, rest) = match symbol {
            Symbol::Declared(Meaning::Callable(callable)) => {
                let head = brackets(Callee::Callable(callable));
                match callable {
                    Callable::Procedure(_) => ("procedure", None, head),
                    Callable::Function(_) => ("define", None, format!("{head} -> {ty}")),
                    Callable::Table(id) => {
                        let die = self.written(" on ", book[id].die.as_ref());
                        ("table", None, format!("{head}{die} -> {ty}"))
                    }
                }
            }
            Symbol::Declared(Meaning::Rule(id)) => (owner, None, brackets(Callee::Rule(id))),
            Symbol::Declared(Meaning::Member(..)) => ("member", Some(owner), String::new()),
            Symbol::Declared(Meaning::Constant(_)) | Symbol::Local(_) | Symbol::Input(_) => {
                (&*sort, None, format!(": {ty}"))
            }
            Symbol::Declared(_) => (&*sort, None, String::new()),
            Symbol::View(_) => ("view", None, format!(" of {owner}")),
            Symbol::Step(..) => ("step", Some(owner), format!(": {ty}")),
            Symbol::Field(id, at) => ("field", Some(owner), of_slot(Callee::NewRecord(id), at)),
            Symbol::Parameter(id, at) => ("parameter", None, of_slot(Callee::Callable(id), at)),
        };
        (word.to_owned(), owner.map(String::from), rest)
    }

    pub(super) fn slots(&self, callee: Callee) -> Vec<Slot> {
        let count = match callee {
            Callee::Callable(id) => self.book.callable(id).1.parameters.len(),
            Callee::NewRecord(id) | Callee::Copy(id) => self.book[id].fields.len(),
            Callee::Rule(id) => self.book[id].ratings.len(),
        };
        (0..count).map(|at| self.slot(callee, at)).collect()
    }

    fn slot(&self, callee: Callee, at: usize) -> Slot {
        let book = &*self.book;
        let formula = |id: Option<ConstantId>| book[id?].definition.value.as_ref();
        let (name, ty, default, description) = match callee {
            Callee::Callable(id) => {
                let it = &book.callable(id).1.parameters[at];
                (
                    &it.about.name,
                    &it.ty,
                    it.default.as_ref(),
                    &*it.about.description,
                )
            }
            Callee::NewRecord(id) | Callee::Copy(id) => {
                let it = &book[id].fields[at];
                (
                    &it.about.name,
                    &it.ty,
                    formula(it.default),
                    &*it.about.description,
                )
            }
            Callee::Rule(id) => {
                let it = &book[id].ratings[at];
                (
                    &it.name,
                    &it.ty,
                    formula(self.names.rating_default(id, at)),
                    "",
                )
            }
        };
        Slot {
            heading: format!(
                "{name}: {}{}",
                book.show_type(ty),
                self.written(" = ", default)
            ),
            description: description.to_owned(),
        }
    }

    /// A value as it is written, after `lead`; nothing if there is no value.
    fn written(&self, lead: &str, value: Option<&Expr>) -> String {
        value.map_or_else(String::new, |value| {
            format!("{lead}{}", self.catalogue().quote(value.span))
        })
    }
}

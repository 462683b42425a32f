//! The names that suit what the checker expects at the cursor.

use strum::VariantNames;

use crate::check::{
    AtCursor, Callee, Expected, LIST_ENDS, Meaning, QUESTION_EXTRAS, QUESTIONS, Scope, Symbol,
    built_in_type_names,
};
use crate::dice::{Measure, Verb};
use crate::engine::analysis::Analysis;
use crate::model::{Builtin, Callable, KindId, RecordId, Role, Stacking, Type};
use crate::syntax::{is_made_up, spelled};

const KEYWORDS: &str = "after be before break by choice define example expect extend false forbid gains ignore instead kind loses \
    none once per procedure record remove replace roll round rounded rule runs setting stacks step stop summary table true unless view when while";

#[derive(Clone)]
pub struct Candidate {
    /// As it is to be written.
    pub text: String,
    pub offer: Offer,
}

#[derive(Clone)]
pub enum Offer {
    Symbol(Symbol),
    Variable(Type),
    /// The name of a rating or of a question's argument.
    Argument(Option<Type>),
    BuiltIn,
    Keyword,
    Pack,
}

pub struct Candidates<'a> {
    pub analysis: &'a Analysis<'a>,
    /// Only what this pack can see is offered.
    pub pack: usize,
}

impl Candidates<'_> {
    /// What is offered first.
    pub fn likely(&self, cursor: &AtCursor) -> Vec<Candidate> {
        let fitting = match &cursor.expected {
            _ if cursor.is_in_question => {
                return as_keys(words(&QUESTION_EXTRAS, Offer::Argument(None)));
            }
            Expected::Value(ty) => self.values_of(ty),
            Expected::HeldRule(kinds) => {
                Some(kinds.iter().flat_map(|&kind| self.rules_of(kind)).collect())
            }
            Expected::AfterDot(ty) => return self.after_dot(ty),
            Expected::NameIn(scope) => return self.names_in(*scope),
            Expected::InPack(pack) => {
                return Self {
                    pack: *pack,
                    ..*self
                }
                .declared_names();
            }
            Expected::Procedure => {
                return self.declared(|it| matches!(it, Meaning::Callable(Callable::Procedure(_))));
            }
            Expected::AnyRule => return self.listed(|scope| matches!(scope, Scope::Rules(_))),
            Expected::Stacking => return words(Stacking::VARIANTS, Offer::Keyword),
            Expected::TypeName => {
                let mut found = self.listed(|scope| matches!(scope, Scope::Types | Scope::Kinds));
                found.extend(words(
                    &Vec::from_iter(built_in_type_names()),
                    Offer::Keyword,
                ));
                return found;
            }
        };
        let mut found = cursor
            .callee
            .map_or(Vec::new(), |callee| self.argument_names(callee));
        match fitting {
            _ if fills_record(cursor) => {}
            Some(fitting) => found.extend(self.as_values(fitting).chain(variables(cursor))),
            None => found.extend(self.possible(cursor)),
        }
        found
    }

    /// What is offered if nothing likely matches. A value of any type may start one of the right type.
    pub fn possible(&self, cursor: &AtCursor) -> Vec<Candidate> {
        if !matches!(cursor.expected, Expected::Value(_) | Expected::HeldRule(_)) {
            return Vec::new();
        }
        let mut found = match cursor.callee {
            Some(_) => self.global_names(),
            None => self.any_word(),
        };
        found.extend(variables(cursor));
        found
    }

    pub fn any_word(&self) -> Vec<Candidate> {
        let mut found = self.global_names();
        found.extend(words(
            &Vec::from_iter(KEYWORDS.split_whitespace()),
            Offer::Keyword,
        ));
        found
    }

    fn declared_names(&self) -> Vec<Candidate> {
        self.listed(|scope| scope.holds_things() || matches!(scope, Scope::Words | Scope::Kinds))
    }

    fn global_names(&self) -> Vec<Candidate> {
        let built_in = [Builtin::VARIANTS, &LIST_ENDS, &QUESTIONS].concat();
        self.as_values(self.declared_names())
            .chain(words(&built_in, Offer::BuiltIn))
            .collect()
    }

    /// The things and calls of this type, or of its items; `None` for a type whose values have no names.
    fn values_of(&self, whole: &Type) -> Option<Vec<Candidate>> {
        let item: &Type = match whole {
            Type::List(item) => item,
            other => other,
        };
        let mut found = match *item {
            Type::Choice(id) => self.names_in(Scope::Members(id)),
            Type::Record(id) => self.declared(|it| it == Meaning::Record(id)),
            Type::Rule(kind) | Type::Held(kind) => self.rules_of(kind),
            _ => return None,
        };
        found.extend(self.declared(|it| {
            let ty = self.analysis.type_of(Symbol::Declared(it));
            matches!(it, Meaning::Constant(_) | Meaning::Callable(_))
                && ty.is_some_and(|ty| ty == *whole || ty == *item)
        }));
        Some(found)
    }

    fn after_dot(&self, ty: &Type) -> Vec<Candidate> {
        let built_in = |names: &[&str]| words(names, Offer::BuiltIn);
        let mut found = match *ty {
            Type::Unknown => return Vec::new(),
            Type::Record(id) => self.names_in(Scope::Fields(id)),
            Type::Outcome(id) => [self.names_in(Scope::Steps(id)), built_in(&["allowed"])].concat(),
            Type::List(_) => built_in(&LIST_ENDS),
            Type::Dice => built_in(Verb::VARIANTS),
            Type::Roll => {
                let parts = &["total", "faces", "natural"];
                let mut names = [Verb::VARIANTS, Measure::VARIANTS, parts].concat();
                names.retain(|name| name.parse() != Ok(Verb::Times));
                built_in(&names)
            }
            _ => Vec::new(),
        };
        found.extend(self.declared(|it| match it {
            Meaning::Callable(Callable::Function(id)) => {
                let first = self.analysis.book[id].signature.parameters.first();
                first.is_some_and(|first| first.ty == *ty)
            }
            _ => false,
        }));
        found
    }

    /// `name: ` for each parameter, field or rating.
    fn argument_names(&self, callee: Callee) -> Vec<Candidate> {
        as_keys(match callee {
            Callee::Callable(callable) => self.names_in(Scope::Parameters(callable)),
            Callee::NewRecord(id) | Callee::Copy(id) => self.names_in(Scope::Fields(id)),
            Callee::Rule(id) => (self.analysis.book[id].ratings.iter())
                .map(|rating| Candidate {
                    text: rating.name.clone(),
                    offer: Offer::Argument(Some(rating.ty.clone())),
                })
                .collect(),
        })
    }

    pub fn names_in(&self, scope: Scope) -> Vec<Candidate> {
        match scope {
            Scope::Entries(record) => self.entries_of(record),
            _ => self.listed(|other| other == scope),
        }
    }

    /// An entry that a `let` declares is in another scope than those from YAML.
    fn entries_of(&self, record: RecordId) -> Vec<Candidate> {
        let book = &self.analysis.book;
        self.declared(
            |it| matches!(it, Meaning::Constant(id) if book[id].role == Role::Entry(record)),
        )
    }

    fn rules_of(&self, kind: KindId) -> Vec<Candidate> {
        self.names_in(Scope::Rules(Some(kind)))
    }

    pub fn listed(&self, wanted: impl Fn(Scope) -> bool) -> Vec<Candidate> {
        let Analysis { book, names, .. } = self.analysis;
        let symbols = names.symbols(book, self.pack, wanted);
        symbols.filter_map(|symbol| self.offered(symbol)).collect()
    }

    pub fn declared(&self, wanted: impl Fn(Meaning) -> bool) -> Vec<Candidate> {
        let Analysis { book, names, .. } = self.analysis;
        let symbols = names.symbols(book, self.pack, |_| true);
        let symbols =
            symbols.filter(|it| matches!(*it, Symbol::Declared(meaning) if wanted(meaning)));
        symbols.filter_map(|symbol| self.offered(symbol)).collect()
    }

    /// As rule text spells it. A removed rule is not offered, nor a declaration whose name is still being typed.
    fn offered(&self, symbol: Symbol) -> Option<Candidate> {
        let book = &self.analysis.book;
        let name = book.name_in(self.pack, symbol.about(book)?);
        let is_removed =
            matches!(symbol, Symbol::Declared(Meaning::Rule(id)) if book[id].is_removed);
        (!is_removed && !is_made_up(&name)).then(|| Candidate {
            text: spelled(&name),
            offer: Offer::Symbol(symbol),
        })
    }

    /// A name in quotes is text, unless it follows its record, kind or choice and a dot.
    fn as_values(&self, found: Vec<Candidate>) -> impl Iterator<Item = Candidate> {
        found.into_iter().filter_map(|mut candidate| {
            if let (Offer::Symbol(symbol), true) =
                (&candidate.offer, candidate.text.starts_with('"'))
            {
                let owner = self.analysis.owner_of(*symbol, self.pack)?;
                candidate.text = format!("{owner}.{}", candidate.text);
            }
            Some(candidate)
        })
    }

    /// The same, each under its printed name as `spell` writes it.
    pub fn printed(&self, mut found: Vec<Candidate>, spell: fn(&str) -> String) -> Vec<Candidate> {
        let book = &self.analysis.book;
        for candidate in &mut found {
            if let Offer::Symbol(symbol) = candidate.offer
                && let Some(about) = symbol.about(book)
            {
                candidate.text = spell(&book.name_in(self.pack, about));
            }
        }
        found
    }
}

/// A record's fields are best given by name, so only their names are likely there.
fn fills_record(cursor: &AtCursor) -> bool {
    matches!(cursor.callee, Some(Callee::NewRecord(_) | Callee::Copy(_)))
}

fn variables(cursor: &AtCursor) -> impl Iterator<Item = Candidate> {
    let typed = cursor.variables.iter().filter(|it| !is_made_up(&it.name));
    typed.map(|variable| Candidate {
        text: variable.name.clone(),
        offer: Offer::Variable(variable.ty.clone()),
    })
}

/// Each with a colon after it.
pub fn as_keys(mut found: Vec<Candidate>) -> Vec<Candidate> {
    found.iter_mut().for_each(|it| it.text += ": ");
    found
}

pub fn words(words: &[&str], offer: Offer) -> Vec<Candidate> {
    let candidate = |word: &&str| Candidate {
        text: word.to_string(),
        offer: offer.clone(),
    };
    words.iter().map(candidate).collect()
}

//! Types as they are written.

use crate::base::names::starts_lower;
use crate::base::{Code, Fix, Help, Problem};
use crate::check::hints::suggester::Suggester;
use crate::check::hints::wording::{article, sort_of_meaning};
use crate::check::index::{Expected, Recorder};
use crate::check::names::{Meaning, Names, Scope};
use crate::model::{Callable, Rulebook, Type};
use crate::syntax::ast::{Name, TypeName};

const BUILT_IN: [(&str, Type); 5] = [
    ("number", Type::Number),
    ("flag", Type::Flag),
    ("text", Type::Text),
    ("dice", Type::Dice),
    ("roll", Type::Roll),
];

pub fn built_in_type_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.into_iter().map(|(word, _)| word)
}

pub fn built_in_type(name: &str) -> Option<Type> {
    BUILT_IN
        .into_iter()
        .find(|(word, _)| *word == name)
        .map(|(_, ty)| ty)
}

pub struct Annotations<'a> {
    pub book: &'a Rulebook,
    pub names: &'a Names,
    pub suggester: &'a Suggester,
    pub recorder: Recorder<'a>,
    pub pack: usize,
}

impl Annotations<'_> {
    pub fn resolve(&self, ty: &TypeName, problems: &mut Vec<Problem>) -> Type {
        match ty {
            TypeName::Named(name) => self.named(name, problems),
            TypeName::List(item) => Type::list(self.resolve(item, problems)),
            TypeName::Map(choice, item) => {
                match (self.named(choice, problems), self.resolve(item, problems)) {
                    (Type::Choice(choice), item) => Type::Map(choice, item.into()),
                    (Type::Unknown, _) => Type::Unknown,
                    _ => {
                        let problem = Problem::error(
                            Code::UnknownType,
                            format!("`{}` is not a choice", choice.text),
                        )
                        .at(choice.span, "")
                        .help("`{Choice: number}` holds one value for each member of a choice.");
                        problems.push(problem);
                        Type::Unknown
                    }
                }
            }
        }
    }

    fn named(&self, name: &Name, problems: &mut Vec<Problem>) -> Type {
        if let Some(ty) = built_in_type(&name.text) {
            return ty;
        }
        let find = |scope| self.names.find(self.book, self.pack, scope, &name.text);
        let (_, bare) = self.names.viewpoint(self.book, self.pack, &name.text);
        let procedure = || {
            find(Scope::Words)
                .filter(|word| matches!(word, Meaning::Callable(Callable::Procedure(_))))
        };
        let word = find(Scope::Kinds).or_else(|| procedure().filter(|_| starts_lower(bare)));
        let found = word.or_else(|| find(Scope::Types));
        match found {
            Some(meaning) => self.recorder.meaning(name.span, meaning),
            None => self
                .recorder
                .expects(&name.text, self.pack, Expected::TypeName),
        }
        match found {
            Some(Meaning::Kind(id)) => Type::Rule(id),
            Some(Meaning::Choice(id)) => Type::Choice(id),
            Some(Meaning::Record(id)) => Type::Record(id),
            Some(Meaning::Callable(Callable::Procedure(id))) => Type::Outcome(id),
            _ if self.names.is_broken(&name.text) => Type::Unknown,
            _ => {
                let tie = |scope| {
                    self.names
                        .tie(self.book, self.pack, scope, &name.text, name.span)
                };
                let tie = [Scope::Kinds, Scope::Types, Scope::Words]
                    .into_iter()
                    .find_map(tie);
                problems.push(tie.unwrap_or_else(|| self.unknown(name)));
                Type::Unknown
            }
        }
    }

    fn unknown(&self, name: &Name) -> Problem {
        let ours = match name.text.to_lowercase().as_str() {
            "int" | "integer" | "num" | "float" => Some("number"),
            "bool" | "boolean" => Some("flag"),
            "string" | "str" => Some("text"),
            _ => None,
        };
        let write =
            |ours| Help::from(format!("Write `{ours}`.")).with([Fix::respell(&name.text, ours)]);
        let suggestion = ours.map(write).or_else(|| {
            self.suggester.among(&name.text, || {
                let is_type = |scope| matches!(scope, Scope::Types | Scope::Kinds);
                let built_in = built_in_type_names().map(String::from);
                self.names
                    .listed(self.book, self.pack, is_type)
                    .chain(built_in)
                    .collect()
            })
        });
        let general = "A type is `number`, `flag`, `text`, `dice`, `roll`, a choice, a record or a kind of rule.";
        let problem = Problem::error(
            Code::UnknownType,
            format!("there is no type called `{}`", name.text),
        );
        match self
            .names
            .things(&name.text)
            .first()
            .filter(|found| found.scope != Scope::Types)
        {
            Some(found) => problem
                .at(
                    name.span,
                    format!(
                        "this is {}",
                        article(sort_of_meaning(self.book, found.meaning))
                    ),
                )
                .help(format!(
                    "To make it the default, write `= {}` in place of `: {0}`.",
                    name.text
                )),
            None => problem
                .at(name.span, "")
                .help(suggestion.unwrap_or(general.into())),
        }
    }
}

//! Checks a block's fields and operators against the types of its variables, since Rhai would accept mistakes silently.

use std::borrow::Cow;

use rhai::Position;

use super::Text;
use super::errors::suggesting;
use super::mentions::{Operation, Path};
use crate::base::wording::listed;
use crate::base::{Code, Problem, closest};
use crate::model::{ROLL_PARTS, Rulebook, Type};

pub struct Typing<'a> {
    pub book: &'a Rulebook,
    pub text: &'a Text,
    pub pack: usize,
}

impl Typing<'_> {
    /// The type at the end of a path: `Unknown` where only the run can tell.
    pub fn follow(&self, root: &Type, path: &Path) -> Result<Type, Box<Problem>> {
        path.steps
            .iter()
            .try_fold(root.clone(), |ty, step| match (&ty, step) {
                (_, Some((name, position))) => self.property(&ty, name, *position),
                (Type::List(item) | Type::Map(_, item), None) => Ok(Type::clone(item)),
                (Type::Held(kind), None) => Ok(Type::Rule(*kind)),
                _ => Ok(Type::Unknown),
            })
    }

    fn property(&self, ty: &Type, name: &str, position: Position) -> Result<Type, Box<Problem>> {
        let book = self.book;
        let known: Vec<(Cow<str>, &Type)> = match ty {
            Type::Record(record) => book[*record]
                .fields
                .iter()
                .map(|field| (book.name_in(self.pack, &field.about), &field.ty))
                .collect(),
            Type::Map(choice, item) => book[*choice]
                .members
                .iter()
                .map(|member| (book.name_in(self.pack, member), &**item))
                .collect(),
            Type::Outcome(procedure) if !book[*procedure].steps.is_empty() => {
                let steps = book[*procedure]
                    .steps
                    .iter()
                    .map(|step| (book.name_in(self.pack, &step.about), &step.ty));
                steps.chain([("allowed".into(), &Type::Flag)]).collect()
            }
            Type::Roll => ROLL_PARTS
                .iter()
                .map(|name| (Cow::from(*name), &Type::Unknown))
                .collect(),
            Type::List(_) | Type::Held(_) => {
                vec![
                    ("len".into(), &Type::Number),
                    ("is_empty".into(), &Type::Flag),
                ]
            }
            Type::Number => ["is_zero", "is_odd", "is_even"]
                .map(|name| (Cow::from(name), &Type::Flag))
                .into(),
            _ => return Ok(Type::Unknown),
        };
        if let Some((_, ty)) = known.iter().find(|property| property.0 == name) {
            return Ok(Type::clone(ty));
        }
        let names: Vec<&str> = known.iter().map(|property| &*property.0).collect();
        let problem = Problem::error(
            Code::UnknownName,
            format!("`{}` has no `{name}`", book.show_type(ty)),
        )
        .at(self.text.locate(position), "")
        .help(format!("It has {}.", listed(&names, "and")));
        Err(suggesting(problem, name, closest(name, names)).into())
    }

    /// `ty` is the type of the operation's path.
    pub fn check_operation(&self, ty: &Type, operation: &Operation) -> Option<Problem> {
        let here = self.text.locate(operation.path.position);
        let mismatch = |message: &str| Problem::error(Code::TypeMismatch, message).at(here, "");
        match (ty, operation.operator.as_str()) {
            (Type::Dice, "+") if !operation.is_text => Some(
                mismatch("in Rhai dice are text, so adding 2 to \"1d10\" would give \"1d102\"")
                    .help("Add text that has the sign, as in `dice += `+${bonus}``, or do it outside the Rhai block."),
            ),
            (Type::Choice(_), "<" | "<=" | ">" | ">=") => Some(
                mismatch("in Rhai a choice is its name, so this would go by the alphabet")
                    .help("Compare it before the block, as in `let is_worse = a > b`, and use that."),
            ),
            (Type::Roll, "switch") => Some(mismatch("`switch` can't look into a roll").help("Add `.total` to it.")),
            (Type::Choice(_) | Type::Rule(_), "==" | "!=") => self.check_name(ty, operation),
            (Type::Held(kind), "contains") => self.check_name(&Type::Rule(*kind), operation),
            (Type::List(item), "contains") => self.check_name(item, operation),
            _ => None,
        }
    }

    /// Text that is compared with a choice or a rule must be a name exactly as it is printed.
    fn check_name(&self, ty: &Type, operation: &Operation) -> Option<Problem> {
        let (name, position) = operation.literal.as_ref()?;
        let problem = Problem::error(
            Code::UnknownName,
            format!("no {} is printed as \"{name}\"", self.book.show_type(ty)),
        )
        .at(self.text.locate(*position), "this would never match");
        if let Type::Choice(choice) = ty {
            let members = self.book[*choice].members.iter();
            let members: Vec<_> = members.map(|it| self.book.name_in(self.pack, it)).collect();
            let members = || members.iter().map(|member| &**member);
            return (!members().any(|member| member == name.as_str()))
                .then(|| suggesting(problem, name, closest(name, members())));
        }
        let kind = ty.held_kind()?;
        let names = self.book.scripts.rule_names(self.book, self.pack);
        let (named, ratings) = match names.find(name) {
            Ok(found) => found,
            Err(unknown) => {
                return Some(Problem {
                    help: unknown.help,
                    ..problem
                });
            }
        };
        let Some(rule) = named.iter().find(|rule| rule.kind == kind) else {
            return Some(problem);
        };
        let printed = &rule.printed;
        if self.book[rule.id].ratings.is_empty() {
            return (name.as_str() != printed).then(|| suggesting(problem, name, Some(printed)));
        }
        let help = format!(
            "Its rating is part of its name. Write `has(holder, \"{printed}\")` to ask for it at any rating."
        );
        (name.as_str() != format!("{printed} ({ratings})")).then(|| problem.help(help))
    }
}

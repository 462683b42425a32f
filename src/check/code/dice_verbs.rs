//! The verbs of dice, and the measures of a roll that take a value.

use super::arguments::Given;
use crate::base::{Code, Problem, Span};
use crate::check::checker::Checker;
use crate::check::names::{Meaning, Scope};
use crate::check::types::{is_numeric, number, typed};
use crate::dice::{Argument, Measure, Verb};
use crate::model::{Expr, ExprKind, Type};
use crate::syntax::ast;

/// Rule text may use these names for its own rules and values, which then win.
const UNRESERVED: [&str; 3] = ["reroll", "times", "showing"];

impl Checker<'_> {
    /// Whether `name(...)` is a changed copy or a rated rule, though a verb has that name.
    pub fn hides_verb(&mut self, name: &str, arguments: &[Given]) -> bool {
        if !self.is_unreserved_verb(name) {
            return false;
        }
        let has_no_subject = arguments.iter().all(|argument| argument.name.is_some());
        let word = self.find(Scope::Words, name);
        let is_variable = self.variable(name).is_some();
        let namesakes = self.namesakes(name).map(|thing| thing.meaning);
        (is_variable && has_no_subject)
            || namesakes.chain(word).any(|meaning| match meaning {
                Meaning::Rule(id) if !self.book[id].ratings.is_empty() => true,
                _ => has_no_subject,
            })
    }

    /// Whether `x.name(...)` may be a changed copy of a field, though a verb has that name.
    pub fn field_may_hide_verb(&mut self, name: &str, arguments: &[ast::Argument]) -> bool {
        self.is_unreserved_verb(name) && arguments.iter().all(|argument| argument.name.is_some())
    }

    fn is_unreserved_verb(&mut self, name: &str) -> bool {
        UNRESERVED.contains(&name)
            && !matches!(self.find(Scope::Words, name), Some(Meaning::Callable(_)))
    }

    pub fn verb(&mut self, verb: Verb, values: &[&ast::Expr], span: Span) -> Expr {
        let subject = self.expr(values[0], &Type::Dice);
        let subject = match subject.ty {
            Type::Roll if verb == Verb::Times => self.fail(times_on_roll(subject.span)),
            Type::Dice | Type::Roll => subject,
            Type::Number => self.with_dice(subject, verb.into(), &Type::Dice),
            _ if verb == Verb::Times => self.unfit(&subject, "dice"),
            _ => self.unfit(&subject, "dice or a roll"),
        };
        let argument = match values[1..] {
            [] => number(0, span),
            [faces, ..] if verb.takes_faces() => {
                self.faces_and_limit(faces, values.get(2).copied())
            }
            [value, ..] => self.number(value),
        };
        let ty = subject.ty.clone();
        let kind = ExprKind::Verb(verb, Box::new(subject), Box::new(argument));
        typed(kind, ty, span)
    }

    /// `successes` or `showing`.
    pub fn count_of_dice(&mut self, name: &str, values: &[&ast::Expr], span: Span) -> Expr {
        let roll = self.expr(values[0], &Type::Roll);
        let roll = self.with_dice(roll, name, &Type::Roll);
        let (measure, argument) = if name == "showing" {
            let faces = self.faces(values[1]);
            let takes_list = faces.ty != Type::Number;
            (Measure::showing(takes_list), faces)
        } else {
            (Measure::Successes, self.number(values[1]))
        };
        let kind = ExprKind::Measure(measure, Box::new(roll), Box::new(argument));
        typed(kind, Type::Number, span)
    }

    /// A number, or a list of numbers.
    fn faces(&mut self, written: &ast::Expr) -> Expr {
        let list = Type::list(Type::Number);
        let faces = self.expr(written, &list);
        match &faces.ty {
            Type::List(_) => self.convert(faces, &list),
            ty if is_numeric(ty) => self.convert(faces, &Type::Number),
            _ => self.unfit(&faces, "a number or a list of numbers"),
        }
    }

    /// One list: the faces, and then the limit.
    fn faces_and_limit(&mut self, faces: &ast::Expr, limit: Option<&ast::Expr>) -> Expr {
        let (span, ty) = (faces.span, Type::list(Type::Number));
        let faces = self.faces(faces);
        let limit = limit.map_or(number(Argument::NO_LIMIT, span), |limit| self.number(limit));
        let kind = match faces.ty {
            Type::Number => ExprKind::List(vec![faces, limit]),
            _ => ExprKind::Join {
                subtract: false,
                left: Box::new(faces),
                right: Box::new(typed(ExprKind::List(vec![limit]), ty.clone(), span)),
            },
        };
        typed(kind, ty, span)
    }
}

fn times_on_roll(roll: Span) -> Problem {
    Problem::error(Code::TypeMismatch, "`times` works only on dice that are not rolled yet")
        .at(roll, "this is a roll")
        .help("Use it before rolling, as in `roll dice.times(2)`. To multiply a roll's total, write `* 2`.")
}

/// `reroll` is the one built-in with a named value.
pub fn reroll_misuse(arguments: &[Given], span: Span) -> Option<Problem> {
    let is_limit = |name: &ast::Name| name.text == "at_most";
    let names = arguments.iter().enumerate();
    let mut names = names.filter_map(|(at, argument)| Some((at, argument.name?)));
    let stray = names.find(|&(at, name)| at == 0 || !is_limit(name));
    let problem = match (stray, arguments) {
        (Some((_, name)), _) => {
            let message = "`reroll` takes its faces without a name, and then only `at_most`";
            Problem::error(Code::UnknownArgument, message).at(name.span, "")
        }
        (_, [] | [_] | [_, Given { name: Some(_), .. }, ..]) => {
            Problem::error(Code::MissingArgument, "`reroll` needs the faces to reroll").at(span, "")
        }
        (_, [_, _, extra @ Given { name: None, .. }, ..] | [_, _, _, extra, ..]) => {
            Problem::error(Code::ExtraArgument, "`reroll` takes its faces as one value")
                .at(extra.value.span, "this is one too many")
        }
        _ => return None,
    };
    Some(problem.help(
        "Write `dice.reroll(1)`, or `dice.reroll([1, 2])` for several faces, or `dice.reroll(1, at_most: 2)` for up to two dice.",
    ))
}

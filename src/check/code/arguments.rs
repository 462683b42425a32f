//! Matches arguments to parameters, fields or ratings: by position, then by name.

use rustc_hash::FxHashMap;

use crate::base::wording::{counted_or_no, listed};
use crate::base::{Code, Problem, Span};
use crate::check::checker::Checker;
use crate::check::index::{Call, Expected, Symbol};
use crate::check::names::Scope;
use crate::check::types::inferred::Inferred;
use crate::model::{Callable, Expr, RecordId, RuleId, Type};
use crate::syntax::{ast, spelled};

#[derive(Clone, Copy)]
pub struct Given<'w> {
    pub name: Option<&'w ast::Name>,
    pub value: &'w ast::Expr,
}

/// The receiver of `x.f(a)` comes first.
pub fn given<'w>(
    receiver: Option<&'w ast::Expr>,
    arguments: &'w [ast::Argument],
) -> Vec<Given<'w>> {
    let receiver = receiver.map(|value| Given { name: None, value });
    let written = arguments.iter().map(|argument| Given {
        name: argument.name.as_ref(),
        value: &argument.value,
    });
    receiver.into_iter().chain(written).collect()
}

/// What a pair of round brackets gives its arguments to.
#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Callable(Callable),
    NewRecord(RecordId),
    Copy(RecordId),
    Rule(RuleId),
}

/// A parameter, field or rating.
struct Parameter {
    name: String,
    span: Option<Span>,
    is_seen: bool,
}

impl Checker<'_> {
    pub fn arguments(
        &mut self,
        callable: Callable,
        given: &[Given],
        span: Span,
    ) -> Vec<(usize, Expr)> {
        self.fill(Callee::Callable(callable), given, span)
    }

    /// Checks the arguments. Gives each, in the order written, with the position of the parameter that it fills.
    pub fn fill(&mut self, callee: Callee, given: &[Given], span: Span) -> Vec<(usize, Expr)> {
        let mut values = Vec::new();
        let mut filled: FxHashMap<usize, Span> = FxHashMap::default();
        let mut all_placed = true;
        let (mut next, mut named) = (0, None);
        let mut arguments = Vec::new();
        for argument in given {
            let place = argument.name.map_or(argument.value.span, |name| name.span);
            let at = match argument.name {
                Some(name) => {
                    named = Some(name.span);
                    let at = self.parameter_named(callee, name);
                    self.record_argument_name(callee, name, at);
                    at
                }
                None => self.next_parameter(callee, &mut next, named, place, all_placed),
            };
            if self.recorder.is_on() {
                arguments.push((place.to(argument.value.span), at));
            }
            let Some(at) = at else {
                all_placed = false;
                self.expr(argument.value, &Type::Unknown);
                continue;
            };
            let (parameter, ty) = (self.parameter(callee, at), self.parameter_type(callee, at));
            let earlier = self.body.findings.problems.len();
            let value = self.expr(argument.value, &ty);
            let found = value.ty.clone();
            let value = self.convert_for(value, &ty, &parameter.name, parameter.span);
            if argument.name.is_none() && self.body.findings.problems.len() == earlier + 1 {
                let others = self.optional_parameters(callee, at);
                self.advise_on_argument(earlier, argument, &found, &others);
            }
            match filled.insert(at, place) {
                Some(first) => self.report(given_twice(&parameter.name, place, first)),
                None => values.push((at, value)),
            }
        }
        self.recorder.call(span, Call { callee, arguments });
        let starts_with_cursor = |argument: &Given| matches!((argument.name, &argument.value.kind), (None, ast::ExprKind::Name(name)) if self.recorder.is_cursor(name));
        if given.iter().any(starts_with_cursor) {
            self.recorder
                .add_to_cursor(|cursor| cursor.callee = Some(callee));
        }
        if all_placed && !matches!(callee, Callee::Copy(_)) {
            let left = (0..self.parameter_count(callee))
                .filter(|at| !filled.contains_key(at) && self.is_needed(callee, *at));
            let missing: Vec<Parameter> = left.map(|at| self.parameter(callee, at)).collect();
            self.report_missing(callee, &missing, span);
        }
        values
    }

    /// The names and types of the optional parameters from this position on. If the one here is optional, a value
    /// may be meant for a needed one after it, so those count too.
    fn optional_parameters(&mut self, callee: Callee, from: usize) -> Vec<(String, Type)> {
        let count = if self.suggester.may_search() {
            self.parameter_count(callee)
        } else {
            0
        };
        let mut found = Vec::new();
        for at in from..count {
            let parameter = self.parameter(callee, at);
            if parameter.is_seen && !(self.is_needed(callee, at) && self.is_needed(callee, from)) {
                found.push((parameter.name, self.parameter_type(callee, at)));
            }
        }
        found
    }

    fn record_argument_name(&mut self, callee: Callee, name: &ast::Name, at: Option<usize>) {
        let symbol = match callee {
            Callee::Callable(callable) => {
                self.record_cursor(&name.text, || Expected::NameIn(Scope::Parameters(callable)));
                at.map(|at| Symbol::Parameter(callable, at))
            }
            Callee::NewRecord(id) | Callee::Copy(id) => {
                self.record_cursor(&name.text, || Expected::NameIn(Scope::Fields(id)));
                at.map(|at| Symbol::Field(id, at))
            }
            Callee::Rule(id) => at.map(|at| Symbol::Local(self.names.rating_spans[&(id, at)])),
        };
        if let Some(symbol) = symbol {
            self.recorder.symbol(name.span, symbol);
        }
    }

    fn parameter_named(&mut self, callee: Callee, name: &ast::Name) -> Option<usize> {
        let found = match callee {
            Callee::Callable(callable) => {
                if self.reports_tie(Scope::Parameters(callable), name) {
                    return None;
                }
                self.position(Scope::Parameters(callable), &name.text)
            }
            Callee::NewRecord(id) | Callee::Copy(id) => {
                let found = self.position(Scope::Fields(id), &name.text);
                if found.is_none() {
                    self.unknown_field(id, name, name.span);
                }
                return found;
            }
            Callee::Rule(id) => self.book[id]
                .ratings
                .iter()
                .position(|rating| rating.name == name.text),
        };
        if found.is_none() && !self.names.is_broken(self.callee_name(callee)) {
            let noun = callee.noun();
            let message = format!(
                "`{}` has no {noun} called `{}`",
                self.callee_name(callee),
                name.text
            );
            let help = self.suggester.or_list(
                &name.text,
                &format!("Its {noun}s are"),
                self.parameter_names(callee),
            );
            self.report(
                Problem::error(Code::UnknownArgument, message)
                    .at(name.span, "")
                    .maybe_help(help),
            );
        }
        found
    }

    fn next_parameter(
        &mut self,
        callee: Callee,
        next: &mut usize,
        named: Option<Span>,
        place: Span,
        complains: bool,
    ) -> Option<usize> {
        // Late ones come last, so that they don't take the values meant for those that a house pack adds.
        let is_late = |at| match callee {
            Callee::Callable(id) => self.is_late(Scope::Parameters(id), at),
            Callee::NewRecord(id) | Callee::Copy(id) => self.is_late(Scope::Fields(id), at),
            Callee::Rule(_) => false,
        };
        let count = self.parameter_count(callee);
        let found = (*next..2 * count).find(|&turn| {
            is_late(turn % count) == (turn >= count) && self.parameter(callee, turn % count).is_seen
        });
        let problem = match (callee, named, found) {
            (Callee::Copy(_), ..) => Problem::error(
                Code::ExtraArgument,
                "a changed copy must name each field that it changes",
            )
            .at(place, "which field is this for?")
            .help("Write `field: value`."),
            (_, Some(named), _) => Problem::error(
                Code::ExtraArgument,
                "a value without a name can't follow one with a name",
            )
            .at(place, "this has no name")
            .at(named, "but this has")
            .help("Name this one too, or move it to the front."),
            (_, _, Some(turn)) => {
                *next = turn + 1;
                return Some(turn % count);
            }
            _ => {
                let names: Vec<String> = self.parameter_names(callee).collect();
                let message = format!(
                    "`{}` has {}",
                    self.callee_name(callee),
                    counted_or_no(names.len(), callee.noun())
                );
                let help = match names.len() {
                    0 => "Leave this out.".to_owned(),
                    _ => format!("It takes {}.", listed(&names, "and")),
                };
                Problem::error(Code::ExtraArgument, message)
                    .at(place, "this is one too many")
                    .help(help)
            }
        };
        if complains {
            self.report(problem);
        }
        None
    }

    fn report_missing(&mut self, callee: Callee, missing: &[Parameter], span: Span) {
        let missing: Vec<&Parameter> = missing
            .iter()
            .filter(|parameter| !self.names.is_broken(&parameter.name))
            .collect();
        let Some(first) = missing.first() else { return };
        let name = self.callee_name(callee);
        let names: Vec<String> = missing
            .iter()
            .map(|parameter| parameter.name.clone())
            .collect();
        let problem = match callee {
            Callee::Rule(id) => {
                let rule = &self.book[id];
                let sample = |rating: &crate::model::Variable| {
                    if rating.ty == Type::Number {
                        "1"
                    } else {
                        "..."
                    }
                };
                let samples = rule
                    .ratings
                    .iter()
                    .map(sample)
                    .collect::<Vec<_>>()
                    .join(", ");
                let written = spelled(name);
                Problem::error(Code::NeedsRating, format!("`{name}` needs a rating for {}", listed(&names, "and")))
                    .at(span, "")
                    .at(rule.about.name_span, "declared here")
                    .help(format!("Write it as `{written}({samples})`. To ask for it at any rating, use `has {written}`."))
            }
            _ => Problem::error(
                Code::MissingArgument,
                format!("`{name}` needs a value for {}", listed(&names, "and")),
            )
            .at(span, "")
            .at(first.span.unwrap_or(span), "this has no default")
            .help(format!(
                "Add `{}: ...` in the brackets after its name.",
                first.name
            )),
        };
        self.report(problem);
    }

    fn callee_name(&self, callee: Callee) -> &str {
        match callee {
            Callee::Callable(callable) => &self.book.callable(callable).0.name,
            Callee::NewRecord(id) | Callee::Copy(id) => &self.book[id].about.name,
            Callee::Rule(id) => &self.book[id].about.name,
        }
    }

    fn parameter_count(&self, callee: Callee) -> usize {
        match callee {
            Callee::Callable(callable) => self.book.callable(callable).1.parameters.len(),
            Callee::NewRecord(id) | Callee::Copy(id) => self.book[id].fields.len(),
            Callee::Rule(id) => self.book[id].ratings.len(),
        }
    }

    fn parameter_names(&self, callee: Callee) -> impl Iterator<Item = String> {
        let parameters =
            (0..self.parameter_count(callee)).map(move |at| self.parameter(callee, at));
        parameters
            .filter(|parameter| parameter.is_seen)
            .map(|parameter| parameter.name)
    }

    fn is_needed(&self, callee: Callee, at: usize) -> bool {
        match callee {
            Callee::Callable(callable) => self.book.callable(callable).1.parameters[at]
                .default
                .is_none(),
            Callee::NewRecord(id) | Callee::Copy(id) => self.book[id].fields[at].default.is_none(),
            Callee::Rule(id) => self.names.rating_default(id, at).is_none(),
        }
    }

    fn parameter(&self, callee: Callee, at: usize) -> Parameter {
        let about = match callee {
            Callee::Callable(callable) => &self.book.callable(callable).1.parameters[at].about,
            Callee::NewRecord(id) | Callee::Copy(id) => &self.book[id].fields[at].about,
            Callee::Rule(id) => {
                let name = self.book[id].ratings[at].name.clone();
                return Parameter {
                    name,
                    span: None,
                    is_seen: true,
                };
            }
        };
        Parameter {
            name: about.name.clone(),
            span: Some(about.name_span),
            is_seen: self.sees(about.pack),
        }
    }

    fn parameter_type(&mut self, callee: Callee, at: usize) -> Type {
        match callee {
            Callee::Callable(callable) => self.type_of(Inferred::Parameter(callable, at)),
            Callee::NewRecord(id) | Callee::Copy(id) => self.field_type(id, at),
            Callee::Rule(id) => self.rating_type(id, at),
        }
    }
}

impl Callee {
    fn noun(self) -> &'static str {
        match self {
            Callee::Callable(_) => "parameter",
            Callee::NewRecord(_) | Callee::Copy(_) => "field",
            Callee::Rule(_) => "rating",
        }
    }
}

pub fn given_twice(name: &str, again: Span, first: Span) -> Problem {
    Problem::error(Code::Duplicate, format!("`{name}` is given twice"))
        .at(again, "given again here")
        .at(first, "first given here")
        .help("Take one of them out.")
}

//! Calls of functions, procedures and tables, expanded in place.

use super::assigned::{assigned_parameters, may_change_records};
use super::place::Place;
use super::{Frame, Lowering, Parameter};
use crate::compile::ir::{Context, Inside, Note, Operand, Site};
use crate::model::{Callable, Expr, Rulebook, Type, Var, Variable};

/// A call is expanded again inside itself only so often. One repeat is enough to see that "attack again,
/// without this rule" ends.
const MOST_REENTRIES: usize = 2;
const DEEPEST_EXPANSION: usize = 24;

/// The arguments of a call.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Arguments {
    /// `None` where the default is to be used.
    pub arguments: Vec<Option<Place>>,
    /// A table's keys; none if its die is rolled.
    pub keys: Vec<Operand>,
}

pub fn result_type(book: &Rulebook, callable: Callable) -> Type {
    match callable {
        Callable::Function(id) => book[id].body.ty.clone(),
        Callable::Procedure(id) => Type::Outcome(id),
        Callable::Table(id) => book[id].result.clone(),
    }
}

pub fn is_in_place(callable: Callable, ty: &Type) -> bool {
    ty.is_passed_in_place() && !matches!(callable, Callable::Function(_))
}

pub fn names_of(variables: &[Variable]) -> Vec<String> {
    variables
        .iter()
        .map(|variable| variable.name.clone())
        .collect()
}

impl Lowering<'_> {
    pub(super) fn call(
        &mut self,
        callable: Callable,
        written: &[(usize, Expr)],
        keys: &[Expr],
    ) -> Place {
        let is_naming = self.is_naming && result_type(self.book, callable) == Type::Text;
        self.naming(is_naming, |this| this.make_call(callable, written, keys))
    }

    fn make_call(&mut self, callable: Callable, written: &[(usize, Expr)], keys: &[Expr]) -> Place {
        let parameters = &self.book.callable(callable).1.parameters;
        let mut arguments = vec![None; parameters.len()];
        let (mut traced_records, mut holds) = (Vec::new(), Vec::new());
        // A function gets copies, which need not be made where nothing could change a record meanwhile.
        let needs_no_copies = match callable {
            Callable::Function(id) => {
                let defaults = parameters
                    .iter()
                    .filter_map(|parameter| parameter.default.as_ref());
                !written
                    .iter()
                    .map(|(_, argument)| argument)
                    .chain(defaults)
                    .chain([&self.book[id].body])
                    .any(may_change_records)
            }
            _ => false,
        };
        for (parameter, argument) in written {
            let place = match argument.ty {
                Type::Record(_) if needs_no_copies => self.locate(argument),
                Type::List(_)
                    if needs_no_copies
                        && self.is_for_sampling
                        && self.may_expand()
                        && argument.ty.is_passed_in_place() =>
                {
                    self.locate(argument)
                }
                _ => self.argument(callable, argument),
            };
            if is_in_place(callable, &argument.ty) {
                self.watch_argument(
                    argument,
                    &place,
                    &parameters[*parameter].about.name,
                    &mut traced_records,
                );
            }
            holds.push(self.hold(&place));
            arguments[*parameter] = Some(place);
        }
        self.note_fresh_entries(written, &arguments, &traced_records);
        let mut handed = Arguments {
            arguments,
            keys: keys.iter().map(|key| self.word(key)).collect(),
        };

        for ((parameter, argument), hold) in written.iter().zip(holds) {
            if let Some(place) = &handed.arguments[*parameter] {
                self.at(argument.span, |this| {
                    this.release(hold, place, &argument.ty)
                });
            }
        }

        if matches!(callable, Callable::Procedure(_)) {
            self.name_arguments(written);
        }

        let expanding = &self.draft.expanding;
        let reentries = expanding.iter().filter(|&&outer| outer == callable).count();
        let expands =
            self.may_expand() && reentries < MOST_REENTRIES && expanding.len() < DEEPEST_EXPANSION;
        if !expands && self.routines.has_many_for(callable) {
            self.compact_shared(&mut handed.arguments, parameters);
        }
        let result = self.inside(Inside::Call(callable), |this| match expands {
            true => this.expand(callable, handed),
            false => this.call_routine(callable, handed),
        });
        traced_records
            .iter()
            .for_each(|traced| self.note_traced(traced));
        result
    }

    fn argument(&mut self, callable: Callable, argument: &Expr) -> Place {
        if is_in_place(callable, &argument.ty) {
            return self.refer(argument);
        }
        let is_naming = self.is_naming && matches!(callable, Callable::Function(_));
        let (words, origin) = self.naming(is_naming, |this| this.value_with_origin(argument));
        let copy = self.keep(words, &argument.ty);
        if let Some(origin) = origin {
            self.set_origin(&copy, origin);
        }
        copy
    }

    /// Lowers something that a run error names in its chain.
    pub(super) fn inside<T>(&mut self, inside: Inside, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.site;
        self.contexts.push(Context {
            inside,
            entered_at: outer,
        });
        self.site = Site {
            span: outer.span,
            context: Some(self.contexts.len() as u32 - 1),
        };
        let lowered = lower(self);
        self.site = outer;
        lowered
    }

    pub(super) fn expand(&mut self, callable: Callable, handed: Arguments) -> Place {
        let signature = self.book.callable(callable).1;
        let caller = std::mem::replace(
            &mut self.frame,
            Frame {
                local_names: names_of(&signature.locals),
                ..Frame::default()
            },
        );
        let in_scope = self.draft.in_scope.len();
        self.see_call(callable);
        self.draft.expanding.push(callable);
        if let (Callable::Procedure(id), true) = (callable, self.explains()) {
            let written: Vec<usize> = (0..handed.arguments.len())
                .filter(|&at| handed.arguments[at].is_some())
                .collect();
            let places = handed
                .arguments
                .iter()
                .zip(&signature.parameters)
                .filter_map(|(place, parameter)| Some((place.as_ref()?, &parameter.ty)));
            let words: Vec<Operand> = places
                .flat_map(|(place, ty)| self.read_to_show(place, ty))
                .collect();
            self.note(Note::Call(id, written), &words);
        }
        let outer_holds = self.draft.holds.len();
        self.receive(callable, handed.arguments);
        let result = match callable {
            Callable::Function(id) => {
                let body = &self.book[id].body;
                let words = self.value(body);
                self.keep(words, &body.ty)
            }
            Callable::Procedure(id) => self.procedure(id),
            Callable::Table(id) => self.look_up(id, handed.keys),
        };
        self.draft.holds.truncate(outer_holds);
        self.draft.in_scope.truncate(in_scope);
        self.draft.expanding.pop();
        self.frame = caller;
        result
    }

    /// Gives each parameter its place, working out the defaults in turn.
    fn receive(&mut self, callable: Callable, arguments: Vec<Option<Place>>) {
        let book = self.book;
        let assigned = self
            .assigned
            .entry(callable)
            .or_insert_with(|| assigned_parameters(book, callable))
            .clone();
        for ((parameter, argument), is_assigned) in book
            .callable(callable)
            .1
            .parameters
            .iter()
            .zip(arguments)
            .zip(assigned)
        {
            let ty = &parameter.ty;
            let passed =
                argument.or_else(|| Some(self.argument(callable, parameter.default.as_ref()?)));
            let passed = passed.unwrap_or_else(|| Place::Fixed(self.zeros(ty)));
            if self.draft.expanding.len() == 1 {
                self.name(&passed, &[], |_| parameter.about.name.clone());
            }
            let (var, hold) = (
                Var::Parameter(self.frame.parameters.len()),
                self.hold(&passed),
            );
            self.frame.holds.insert(var, hold);
            let received = match (is_assigned, is_in_place(callable, ty)) {
                (false, _) => Parameter::At(passed),
                (true, true) => Parameter::Reassignable {
                    passed,
                    own: self.new_place(&self.zeros(ty), ty),
                    is_own: self.variable(Operand::ZERO),
                },
                (true, false) => {
                    let words = self.read(&passed, ty);
                    Parameter::At(self.new_place(&words, ty))
                }
            };
            let (Parameter::At(place) | Parameter::Reassignable { passed: place, .. }) = &received;
            self.see_variable(&parameter.about.name, place, ty);
            self.frame.parameters.push(received);
        }
    }
}

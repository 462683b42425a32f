//! Marking the records whose changes a trace reports: the program's variables, and the copies that it passes.

use super::Lowering;
use super::place::Place;
use crate::base::Span;
use crate::compile::ir::{Note, Subject};
use crate::model::{Expr, ExprKind, Type, Var};

pub struct TracedRecord {
    number: usize,
    name: String,
    subject: Subject,
    ty: Type,
    place: Place,
}

impl Lowering<'_> {
    fn is_traced(&self, ty: &Type) -> bool {
        self.explains() && self.frame.is_program && ty.is_passed_in_place()
    }

    pub(super) fn note_traced(&mut self, traced: &TracedRecord) {
        let words = self.read_to_show(&traced.place, &traced.ty);
        let TracedRecord {
            number, subject, ..
        } = *traced;
        self.note(
            Note::TracedRecord {
                number,
                name: traced.name.clone(),
                subject,
                ty: traced.ty.clone(),
            },
            &words,
        );
    }

    /// Shows in the trace what `change` does to a record, or a list of them, that the text at `target` names.
    pub(super) fn noting_change(
        &mut self,
        target: Span,
        place: &Place,
        ty: &Type,
        change: impl FnOnce(&mut Self),
    ) {
        if !self.explains() || !ty.is_passed_in_place() {
            return change(self);
        }
        let mut both = self.read(place, ty);
        change(self);
        both.extend(self.read(place, ty));
        self.note(Note::Change(target, ty.clone()), &both);
    }

    /// Notes a variable as it starts or ends.
    fn watch_local(&mut self, local: usize, ty: &Type) {
        if self.is_traced(ty) {
            let (name, place) = (
                self.frame.local_names[local].clone(),
                self.var(Var::Local(local), ty),
            );
            self.note_traced(&TracedRecord {
                number: local,
                name,
                subject: Subject::Variable(local),
                ty: ty.clone(),
                place,
            });
        }
    }

    pub(super) fn watch_start(&mut self, local: usize, ty: &Type) {
        if self.is_traced(ty) {
            self.frame.watched.push((local, ty.clone()));
            self.watch_local(local, ty);
        }
    }

    /// Notes the end of each watched variable but the first `outer`.
    pub(super) fn watch_ends(&mut self, outer: usize) {
        for at in outer..self.frame.watched.len() {
            let (local, ty) = self.frame.watched[at].clone();
            self.watch_local(local, &ty);
        }
    }

    /// Tells the trace which variable each record comes from, for the call that is about to be noted.
    pub(super) fn name_arguments(&mut self, written: &[(usize, Expr)]) {
        if !self.explains() {
            return;
        }
        for (parameter, argument) in written {
            if let Some(name) = self.record_variable(argument) {
                self.note(Note::Argument(*parameter, name), &[]);
            }
        }
    }

    fn record_variable(&self, argument: &Expr) -> Option<String> {
        let (ExprKind::Var(var), Type::Record(_)) = (&argument.kind, &argument.ty) else {
            return None;
        };
        let about = match *var {
            Var::Local(at) => return self.frame.local_names.get(at).cloned(),
            Var::Step(at) => &self.book[self.frame.procedure?.id].steps[at].about,
            Var::Parameter(at) => {
                let caller = *self.draft.expanding.last()?;
                &self.book.callable(caller).1.parameters.get(at)?.about
            }
        };
        Some(about.name.clone())
    }

    /// Shows the trace what stands beside each fresh entry of a call, so that it can tell if one is held there already.
    pub(super) fn note_fresh_entries(
        &mut self,
        written: &[(usize, Expr)],
        places: &[Option<Place>],
        traced: &[TracedRecord],
    ) {
        let mut records: Vec<_> = written
            .iter()
            .filter(|(_, it)| matches!(it.ty, Type::Record(_)))
            .collect();
        records.sort_by_key(|(parameter, _)| *parameter);
        let is_stored = |argument: &Expr| {
            argument
                .holders()
                .iter()
                .all(|holder| holder.root().is_some())
        };
        if !records.iter().any(|(_, argument)| is_stored(argument)) {
            return;
        }
        for (own, entry) in records
            .iter()
            .filter(|(_, it)| matches!(it.kind, ExprKind::Constant(_)))
        {
            let Some(traced) = traced
                .iter()
                .find(|it| it.subject == Subject::Argument(entry.span))
            else {
                continue;
            };
            let (mut words, mut others) =
                (self.read_to_show(&traced.place, &traced.ty), Vec::new());
            for (parameter, other) in records.iter().filter(|(parameter, _)| parameter != own) {
                let Some(place) = &places[*parameter] else {
                    continue;
                };
                words.extend(self.read_to_show(place, &other.ty));
                others.push((other.span, is_stored(other), other.ty.clone()));
            }
            let (number, ty) = (traced.number, traced.ty.clone());
            self.note(Note::FreshEntry { number, ty, others }, &words);
        }
    }

    /// Starts to trace the parts of an argument that belong to no variable.
    pub(super) fn watch_argument(
        &mut self,
        argument: &Expr,
        place: &Place,
        parameter: &str,
        traced_records: &mut Vec<TracedRecord>,
    ) {
        match (&argument.kind, place) {
            _ if !self.is_traced(&argument.ty) || argument.root().is_some() => {}
            (ExprKind::List(items), Place::Gathered(places)) => {
                for (at, (item, place)) in items.iter().zip(places).enumerate() {
                    self.watch_argument(
                        item,
                        place,
                        &format!("{parameter}[{}]", at + 1),
                        traced_records,
                    );
                }
            }
            (ExprKind::If(_, then, otherwise), Place::Either { .. })
                if then.root().is_none() && otherwise.root().is_none() =>
            {
                self.watch_argument(then, place, parameter, traced_records);
            }
            (ExprKind::If(..) | ExprKind::Join { .. }, _) | (_, Place::Picked { .. }) => {}
            _ if argument
                .holders()
                .iter()
                .any(|holder| holder.root().is_some()) => {}
            _ => {
                self.traced_records += 1;
                let number = self.frame.local_names.len() + self.traced_records;
                let traced = TracedRecord {
                    number,
                    name: parameter.into(),
                    subject: Subject::Argument(argument.span),
                    ty: argument.ty.clone(),
                    place: place.clone(),
                };
                self.note_traced(&traced);
                traced_records.push(traced);
            }
        }
    }
}

//! Lowers a procedure, with the handlers of rules placed before, around and after its steps.

use super::assigned::{fixed_lists, sets_step};
use super::call::names_of;
use super::place::Place;
use super::{Lowering, Parameter, Running};
use crate::audit;
use crate::compile::ir::{Func, Inside, Note, Operand, Operands, Reason, Slot};
use crate::model::{Arithmetic, Expr, HandlerId, Point, ProcedureId, Stacking, Type, Var};

/// How many earlier handlers at a point each one is compared with for a clash, so that the work stays linear.
const CLASH_WINDOW: usize = 256;

/// At most this many pairs of handlers are checked for a clash in a run, which keeps the code small.
const MOST_CLASHES: usize = 5_000;

/// What the handlers at one point share.
#[derive(Default)]
struct PointState {
    /// The handlers that could have fired so far, each with the variable that says whether it did.
    fired: Vec<(HandlerId, Slot)>,
    /// Among `instead of` handlers, the number of the one that fired.
    replaced_by: Option<Slot>,
}

impl Lowering<'_> {
    /// Runs a procedure whose parameters are in place, and returns its outcome.
    pub(super) fn procedure(&mut self, id: ProcedureId) -> Place {
        let (procedure, ty) = (&self.book[id], Type::Outcome(id));
        let allowed = self.allocate(&ty);
        let outcome = Place::Slots(allowed..self.draft.known_values.slots());
        for (index, step) in procedure.steps.iter().enumerate() {
            let place = self.field(&outcome, &ty, index, &step.ty);
            if self.has_origin(&step.ty) {
                self.set_origin(&place, Operand::ZERO);
            }
            self.frame.steps.push(place);
        }
        self.note_roller(procedure);
        if self.may_expand() {
            self.frame.fixed_lists = fixed_lists(&procedure.signature.locals, &procedure.body);
        }

        let outer = (
            self.draft.owner,
            std::mem::take(&mut self.draft.has_grants_for_now),
        );
        self.draft.owner = self.calculate(Arithmetic::Add, outer.0, Operand::ONE);
        self.scope(true, |this, _| {
            this.write(&outcome, &ty, &this.zeros(&ty));
            this.set(allowed, Operand::ONE);
            this.start_ignoring(procedure);
            this.scope(false, |this, on_forbid| {
                this.scope(false, |this, on_stop| {
                    this.frame.procedure = Some(Running {
                        id,
                        allowed,
                        on_stop,
                        on_forbid,
                    });
                    this.handlers(&procedure.before, PointState::default());
                    this.block(&procedure.body);
                });
                if this.is_for_play() {
                    for (step, place) in procedure.steps.iter().zip(this.frame.steps.clone()) {
                        this.see_variable(&step.about.name, &place, &step.ty);
                    }
                }
                this.handlers(&procedure.after, PointState::default());
                this.summarise(procedure);
            });
            if this.draft.has_grants_for_now {
                this.expire(id, &outcome);
            }
        });
        (self.draft.owner, self.draft.has_grants_for_now) = outer;
        self.note(Note::EndCall, &[]);
        outcome
    }

    /// Ends what was gained or lost for now, in everything that outlives the procedure.
    fn expire(&mut self, id: ProcedureId, outcome: &Place) {
        let owner = [self.draft.owner];
        for (at, parameter) in self.book[id]
            .signature
            .parameters
            .iter()
            .enumerate()
            .filter(|(_, parameter)| parameter.ty.is_passed_in_place())
        {
            let (Parameter::At(passed) | Parameter::Reassignable { passed, .. }) =
                &self.frame.parameters[at];
            self.change_grants(&passed.clone(), &parameter.ty, Func::Expire, &owner);
        }
        self.change_grants(outcome, &Type::Outcome(id), Func::Expire, &owner);
    }

    pub(super) fn step(&mut self, index: usize, value: &Expr) {
        let Some(running) = self.frame.procedure else {
            return;
        };
        let (step, place) = (
            &self.book[running.id].steps[index],
            self.frame.steps[index].clone(),
        );
        self.note(Note::Step(index), &[]);
        self.note_prompt(step);
        let mut is_replaced = Operand::ZERO;
        if !step.instead.is_empty() {
            let replaced_by = self.variable(Operand::ZERO);
            self.handlers(
                &step.instead,
                PointState {
                    replaced_by: Some(replaced_by),
                    ..PointState::default()
                },
            );
            is_replaced = self.get(replaced_by);
        }
        self.unless(is_replaced, |this| {
            let (words, origin) = this.value_with_origin(value);
            if let Some(origin) = origin {
                this.set_origin(&place, origin);
            }
            this.write(&place, &step.ty, &words);
            this.name(&place, &words, |this| {
                format!("{}.{}", this.book[running.id].about.name, step.about.name)
            });
        });
        self.see_variable(&step.about.name, &place, &step.ty);
        self.handlers(&step.on, PointState::default());
        if self.explains() {
            let words = self.read_to_show(&place, &step.ty);
            self.note(Note::EndStep(step.ty.clone()), &words);
        }
    }

    fn handlers(&mut self, handlers: &[HandlerId], mut turn: PointState) {
        for (position, &id) in handlers.iter().enumerate() {
            if !self.draft.is_reachable {
                return;
            }
            let handler = self.book.handler(id);
            if handler.holder.is_some() && !self.possible_rules.contains(id.rule) {
                continue;
            }
            self.at(handler.header, |this| {
                this.inside(Inside::Handler(id), |this| {
                    this.offer(id, position, &mut turn)
                })
            });
        }
    }

    /// Gives a handler its turn, with locals of its own, for each record that could hold its rule.
    fn offer(&mut self, id: HandlerId, position: usize, turn: &mut PointState) {
        let handler = self.book.handler(id);
        let outer = (
            std::mem::take(&mut self.frame.locals),
            std::mem::replace(&mut self.frame.local_names, names_of(&handler.locals)),
            std::mem::take(&mut self.frame.fixed_lists),
        );
        let outer_holds = self.frame.holds.clone();
        (self.frame.holds).retain(|var, _| !matches!(var, Var::Local(_)));
        self.frame.firing = Some(id.rule);
        let mut has_fired = None;
        match &handler.among {
            None => self.offer_to_holder(id, position, &mut has_fired, turn),
            Some((item, list)) => {
                has_fired = Some(self.variable(Operand::ZERO));
                self.each_of(*item, list, 0, &mut |this, place| {
                    this.bind(*item, place);
                    this.offer_to_holder(id, position, &mut has_fired, turn);
                });
            }
        }
        turn.fired
            .extend(has_fired.map(|has_fired| (id, has_fired)));
        let frame = &mut self.frame;
        (frame.locals, frame.local_names, frame.fixed_lists) = outer;
        self.frame.holds = outer_holds;
    }

    /// Fires a handler once for each way in which one holder has its rule. `has_fired` is made if it could.
    fn offer_to_holder(
        &mut self,
        id: HandlerId,
        position: usize,
        has_fired: &mut Option<Slot>,
        turn: &PointState,
    ) {
        let (rule, bare) = (&self.book[id.rule], self.rule(id.rule, &[]));
        let is_several = rule.stacks == Some(Stacking::Each)
            || rule.ratings.iter().any(|rating| rating.ty != Type::Number);
        let (held, found) = match &self.book.handler(id).holder {
            Some(holder) => {
                let word = self.word(holder);
                let held = self.as_grants(word, &holder.ty);
                let find = if is_several {
                    Func::FindAll
                } else {
                    Func::Find
                };
                (held, self.pure(find, &[held, bare]))
            }
            None => (Operand::ZERO, bare),
        };
        if found == Operand::ZERO {
            return;
        }
        let has_fired = *has_fired.get_or_insert_with(|| self.variable(Operand::ZERO));
        let fire = |this: &mut Self, value: Operand| {
            this.unless_held_back(id, value, |this| {
                this.fire_when_due(id, value, position, has_fired, turn)
            })
        };
        if is_several {
            self.each_word(found, &Type::list(Type::Number), &mut |this, words| {
                fire(this, words[0])
            });
        } else {
            self.when(found, |this| fire(this, found));
        }
        if self.explains() {
            self.unless(found, |this| {
                let lost = this.pure(Func::FindLost, &[held, bare]);
                this.when(lost, |this| {
                    this.note(Note::Skip(id, Reason::Lost), &[lost])
                });
            });
        }
    }

    fn fire_when_due(
        &mut self,
        id: HandlerId,
        rule: Operand,
        position: usize,
        has_fired: Slot,
        turn: &PointState,
    ) {
        let handler = self.book.handler(id);
        let mut next = 1..;
        for (local, rating) in self.book[id.rule].ratings.iter().enumerate() {
            let positions = next.by_ref().take(self.store.layout.width(&rating.ty));
            let words = positions
                .map(|at| self.pure(Func::At, &[rule, Operand::Const(at)]))
                .collect();
            let place = self.keep(words, &rating.ty);
            self.bind(local, place);
        }
        let is_due = handler.when.as_ref().map_or(Operand::ONE, |when| {
            self.note(Note::When(id), &[]);
            let is_due = self.word(when);
            self.note(Note::EndWhen, &[]);
            is_due
        });
        self.branch(is_due, |this, is_due| {
            if !is_due {
                return this.note(Note::Skip(id, Reason::When), &[rule]);
            }
            this.set(has_fired, Operand::ONE);
            this.mark_use(id);
            this.meet_earlier(id, position, turn);
            this.fire(id, rule);
        });
    }

    /// Refuses a second `instead of`, and warns of a clash with a handler that has fired.
    fn meet_earlier(&mut self, id: HandlerId, position: usize, turn: &PointState) {
        let handler = self.book.handler(id);
        if let (Some(replaced_by), Point::InsteadOf(step)) = (turn.replaced_by, handler.point) {
            let inputs = [self.get(replaced_by), Operand::Const(position as i64 + 1)];
            let sole = self.pure(Func::Sole(handler.procedure, step), &inputs);
            return self.set(replaced_by, sole);
        }
        if self.clashes > MOST_CLASHES {
            return;
        }
        let book = self.book;
        let earlier = turn.fired.iter().rev().take(CLASH_WINDOW);
        for (has_fired, warning) in earlier
            .filter_map(|&(earlier, has_fired)| Some((has_fired, audit::clash(book, earlier, id)?)))
        {
            self.clashes += 1;
            let has_fired = self.get(has_fired);
            self.when(has_fired, |this| {
                this.note(Note::Warn(Box::new(warning.clone())), &[])
            });
        }
    }

    fn fire(&mut self, id: HandlerId, rule: Operand) {
        let handler = self.book.handler(id);
        if !self.explains() {
            return self.block(&handler.body);
        }
        let procedure = &self.book[handler.procedure];
        let settable: Vec<(Var, Type)> = match handler.point {
            Point::InsteadOf(step) | Point::On(step) => {
                vec![(Var::Step(step), procedure.steps[step].ty.clone())]
            }
            Point::Before => {
                let assigned =
                    &self.assigned[&crate::model::Callable::Procedure(handler.procedure)];
                let parameters = procedure
                    .signature
                    .parameters
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| assigned[*at]);
                parameters
                    .map(|(at, parameter)| (Var::Parameter(at), parameter.ty.clone()))
                    .collect()
            }
            Point::After => Vec::new(),
        };
        if let Point::On(step) = handler.point
            && self.has_origin(&procedure.steps[step].ty)
            && sets_step(&handler.body, step)
        {
            // The step may be another record afterwards, and no name is better than a wrong one.
            self.set_origin(&self.frame.steps[step].clone(), Operand::ZERO);
        }
        let before = self.read_all(&settable);
        self.note(
            Note::Fire(id, settable.clone()),
            &[&[rule], &before[..]].concat(),
        );
        self.block(&handler.body);
        let after = self.read_all(&settable);
        self.note(Note::EndFire, &after);
    }

    fn read_all(&mut self, variables: &[(Var, Type)]) -> Operands {
        let mut read = |(var, ty): &(Var, Type)| {
            let place = self.var(*var, ty);
            self.read(&place, ty)
        };
        variables.iter().flat_map(&mut read).collect()
    }
}

//! Lowers statements.

use smallvec::smallvec;

use super::assigned::is_same_target;
use super::place::Place;
use super::{Lowering, Parameter};
use crate::compile::ir::{Func, Lasting, Note, Operand, Operands, Slot, TOTAL};
use crate::model::{Arithmetic, Duration, Expr, ExprKind, Stmt, StmtKind, Type, Var};

impl Lowering<'_> {
    pub(super) fn block(&mut self, block: &[Stmt]) {
        let (outer, outer_holds) = (self.frame.watched.len(), self.draft.holds.len());
        let in_scope = self.draft.in_scope.len();
        self.naming(false, |this| this.statements(block));
        self.draft.in_scope.truncate(in_scope);
        self.watch_ends(outer);
        self.frame.watched.truncate(outer);
        self.draft.holds.truncate(outer_holds);
    }

    pub(super) fn statements(&mut self, block: &[Stmt]) {
        for statement in block {
            if self.is_wanted() {
                self.at(statement.span, |this| this.statement(statement));
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Let(local, value) => {
                let words = self.value(value);
                self.declare(*local, &words, &value.ty);
            }
            StmtKind::Alias(local, value) => self.alias(*local, value),
            StmtKind::Step(step, value) => self.step(*step, value),
            StmtKind::Assign { target, value } => self.assignment(target, value),
            StmtKind::Update {
                target,
                operator,
                value,
            } => self.update(target, *operator, value),
            StmtKind::If {
                condition,
                then,
                otherwise,
            } => {
                let condition = self.word(condition);
                self.branch(condition, |this, holds| {
                    this.block(if holds { then } else { otherwise })
                });
            }
            StmtKind::For { item, list, body } => self.for_loop(*item, list, body),
            StmtKind::While { condition, body } => self.while_loop(condition, body),
            StmtKind::Break => self.break_loop(),
            StmtKind::Stop => {
                self.note(Note::Stop(statement.span), &[]);
                self.frame
                    .procedure
                    .into_iter()
                    .for_each(|running| self.leave(running.on_stop));
            }
            StmtKind::Forbid(reason) => self.forbid(reason),
            StmtKind::Ignore(rule) => self.ignore(*rule),
            StmtKind::Say(text) => {
                let text = self.text_for_people(text);
                self.note(Note::Say, &[text]);
            }
            StmtKind::Grant {
                holder,
                gains,
                rule,
                duration,
            } => self.grant(holder, *gains, rule, duration),
            StmtKind::Rhai { script, bindings } => self.script(script, bindings),
            StmtKind::Expect(condition) => self.expect(condition),
            StmtKind::Expr(expr) => drop(self.locate(expr)),
        }
    }

    pub(super) fn declare(&mut self, local: usize, words: &[Operand], ty: &Type) {
        let start = self.draft.known_values.slots();
        let is_fixed = self.frame.fixed_lists.contains(&local);
        let spread = is_fixed.then(|| self.spread(words, ty)).flatten();
        // A seed must draw the dice that it would if a procedure's list were stored whole, even those for unread fields.
        if spread.is_some() && self.is_for_sampling && !self.frame.is_program {
            let end = self.draft.known_values.slots();
            self.draft.routine.bundles.push(start..end);
        }
        let place = spread.unwrap_or_else(|| self.new_place(words, ty));
        self.name(&place, words, |this| {
            this.frame
                .local_names
                .get(local)
                .cloned()
                .unwrap_or_default()
        });
        self.name_variable(local, &place, ty);
        self.see_local(local, &place, ty);
        self.bind(local, place);
        self.watch_start(local, ty);
    }

    fn assignment(&mut self, target: &Expr, value: &Expr) {
        let place = self.locate(target);
        let mut words = self.at(target.span, |this| {
            this.holding(&place, &target.ty, |this| this.value(value))
        });
        let is_rebuilt = matches!(
            (&target.ty, &value.kind),
            (Type::Held(_), ExprKind::Convert(_))
        ) && value.walk().any(|part| is_same_target(part, target));
        if is_rebuilt {
            let old = self.read_word(&place);
            words[0] = self.pure(Func::KeepLost, &[words[0], old]);
        }
        let replaced = self.own_place(target).map(|(own, _)| own);
        let replaced = replaced.as_ref().unwrap_or(&place);
        self.displace_by(target, replaced, value, &words);
        self.replace_by(target, replaced, value);
        self.assign(target, &place, &words);
    }

    /// Where a parameter that was passed in place goes once it is assigned whole, and the variable that says so.
    fn own_place(&self, target: &Expr) -> Option<(Place, Slot)> {
        let ExprKind::Var(Var::Parameter(parameter)) = target.kind else {
            return None;
        };
        match &self.frame.parameters[parameter] {
            Parameter::Reassignable { own, is_own, .. } => Some((own.clone(), *is_own)),
            Parameter::At(_) => None,
        }
    }

    pub(super) fn assign(&mut self, target: &Expr, place: &Place, words: &[Operand]) {
        if let Some((own, is_own)) = self.own_place(target) {
            self.write(&own, &target.ty, words);
            return self.set(is_own, Operand::ONE);
        }
        if self.explains() && is_field(target) {
            let both: Operands = self
                .read(place, &target.ty)
                .into_iter()
                .chain(words.iter().copied())
                .collect();
            self.note(Note::Change(target.span, target.ty.clone()), &both);
        }
        self.write(place, &target.ty, words);
    }

    fn update(&mut self, target: &Expr, operator: Arithmetic, value: &Expr) {
        let place = self.locate(target);
        let words = self.at(target.span, |this| {
            this.holding(&place, &target.ty, |this| this.value(value))
        });
        self.update_at(target, &place, operator, &words);
    }

    fn update_at(&mut self, target: &Expr, place: &Place, operator: Arithmetic, value: &[Operand]) {
        // Updating each option apart leaves the others unread, so odds can still treat them as running totals.
        if let (Place::Either { selector, options }, true) = (place, self.optimises()) {
            return self.switch(*selector, 0..options.len(), &mut |this, chosen| {
                this.update_at(target, &options[chosen], operator, value)
            });
        }
        let old = self.read(place, &target.ty);
        let new = match (&target.ty, operator) {
            (Type::Number, _) => smallvec![self.calculate(operator, old[0], value[0])],
            (Type::Roll, Arithmetic::Multiply) => {
                let product = self.calculate(operator, old[TOTAL], value[0]);
                self.convert(smallvec![product], &Type::Number, &Type::Roll)
            }
            (ty, _) => self.join(ty, operator == Arithmetic::Subtract, &old, value),
        };
        self.assign(target, place, &new);
    }

    fn forbid(&mut self, reason: &Expr) {
        let reason = self.text_for_people(reason);
        self.note(Note::Forbid, &[reason]);
        if let Some(forbidden) = self
            .draft
            .forbidden
            .filter(|_| self.draft.expanding.len() == 1)
        {
            self.set(forbidden, reason);
        }
        if let Some(running) = self.frame.procedure {
            self.set(running.allowed, Operand::ZERO);
            self.leave(running.on_forbid);
        }
    }

    fn grant(&mut self, holder: &Expr, gains: bool, rule: &Expr, duration: &Duration) {
        let place = self.locate(holder);
        let (hold, rule) = (self.hold(&place), self.word(rule));
        let (lasting, amount) = match duration {
            Duration::Lasting => (Lasting::Always, Operand::ZERO),
            Duration::Rounds(rounds) => (Lasting::Rounds, self.word(rounds)),
            Duration::Now => (Lasting::Now, self.draft.owner),
        };
        self.release(hold, &place, &holder.ty);
        self.draft.has_grants_for_now |= lasting == Lasting::Now;
        let old = self.read_word(&place);
        let new = match (&holder.ty, gains) {
            (Type::Held(_), true) => self.pure(Func::Gain(lasting), &[old, rule, amount]),
            (Type::Held(_), false) => self.pure(Func::Lose(lasting), &[old, rule, amount]),
            (Type::List(_), true) => self.enlist(old, rule),
            (ty, _) => self.with_rule(old, ty, gains, rule, Operand::ZERO),
        };
        self.assign(holder, &place, &[new]);
    }

    fn expect(&mut self, condition: &Expr) {
        let ExprKind::Compare(comparison, left, right) = &condition.kind else {
            let holds = self.word(condition);
            return self.note(Note::Expect(condition.span, None), &[holds]);
        };
        let (first, second) = (self.value(left), self.value(right));
        let holds = self.compare_values(*comparison, &left.ty, &first, &second);
        // In `3 < x`, it is the first that is expected.
        let (found, comparison, expected) = match left.kind {
            ExprKind::Value(_) => (second, comparison.mirrored(), first),
            _ => (first, *comparison, second),
        };
        self.note(
            Note::Expect(condition.span, Some((left.ty.clone(), comparison))),
            &[&[holds], &found[..], &expected[..]].concat(),
        );
    }
}

fn is_field(target: &Expr) -> bool {
    match &target.kind {
        ExprKind::Index(whole, _) => is_field(whole),
        kind => matches!(kind, ExprKind::Field(..)),
    }
}

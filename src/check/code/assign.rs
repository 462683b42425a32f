//! Assignments, `gains` and `loses`.

use super::held_rules::with;
use super::statement::only_if;
use super::variables::Origin;
use crate::base::limits::deeper;
use crate::base::names::starts_lower;
use crate::base::{Code, Fix, Help, Problem, Span};
use crate::check::checker::Checker;
use crate::check::types::{ANY, as_list, depth, is_open, is_unknown, join, none, typed, unknown};
use crate::model::{Arithmetic, Block, Duration, Expr, ExprKind, Stmt, StmtKind, Type, Var};
use crate::syntax::ast::{self, Operator};

impl Checker<'_> {
    pub fn assign(
        &mut self,
        target: &ast::Expr,
        operator: Option<Operator>,
        value: &ast::Expr,
        span: Span,
        block: &mut Block,
    ) {
        let target = self.target(target, operator.is_none());
        let may_set = self.may_set(&target);
        let kind = match operator {
            None => {
                let value = self.expr(value, &target.ty);
                self.set_to(target, value)
            }
            Some(operator) => self.update(target, operator, value, span, block),
        };
        if may_set {
            block.push(Stmt { kind, span });
        }
    }

    fn target(&mut self, written: &ast::Expr, could_declare: bool) -> Expr {
        let earlier = self.body.findings.problems.len();
        let target = self.subject(written);
        if let (ast::ExprKind::Name(name), [problem]) =
            (&written.kind, &mut self.body.findings.problems[earlier..])
            && problem.code == Code::UnknownName
            && could_declare
            && !problem.fixes.iter().any(|fix| starts_lower(&fix.text))
        {
            let help = format!("To give a new name a value, write `let {name} = ...`.");
            problem.set_help(Help::from(help).with([Fix::word_before(written.span, "let")]));
            self.body
                .add(name, Type::Unknown, Origin::Let, written.span);
        }
        target
    }

    fn set_to(&mut self, target: Expr, value: Expr) -> StmtKind {
        let value = match self.refine(&target, &value.ty) {
            true => unknown(value.span),
            false => self.convert_for_target(value, &target),
        };
        StmtKind::Assign { target, value }
    }

    fn convert_for_target(&mut self, value: Expr, target: &Expr) -> Expr {
        let (name, declared) = match (
            &target.kind,
            target.children().first().map(|whole| &whole.ty),
        ) {
            (ExprKind::Var(var), _) => self.declaration(*var),
            (ExprKind::Field(_, at), Some(Type::Record(id))) => {
                let about = &self.book[*id].fields[*at].about;
                (about.name.clone(), Some(about.name_span))
            }
            _ => (String::new(), None),
        };
        self.convert_for(value, &target.ty, &name, declared)
    }

    /// Learns the type of a variable that started as `none` or `[]` from what is assigned to it, and has the body
    /// checked again. The error reported here is dropped if that next check succeeds.
    fn refine(&mut self, target: &Expr, assigned: &Type) -> bool {
        if !is_open(&target.ty) || is_unknown(assigned) {
            return false;
        }
        let (Some(var), Some(joined)) = (target.root(), join(&target.ty, &as_list(assigned)))
        else {
            return false;
        };
        if joined == target.ty {
            return false;
        }
        let (name, declared) = self.declaration(var);
        let whole = self.variable_type(var);
        let ty = with_nested(
            &whole,
            depth(&whole).saturating_sub(depth(&target.ty)),
            joined,
        );
        let keyword = if matches!(var, Var::Step(_)) {
            "step"
        } else {
            "let"
        };
        let problem = Problem::error(
            Code::NeedsType,
            format!("nothing said what `{name}` would hold"),
        )
        .at(target.span, "")
        .help(format!(
            "Say so where it is declared: `{keyword} {name}: {} = ...`.",
            self.book.show_type(&ty)
        ));
        self.report(problem);
        match (var, declared) {
            (Var::Local(local), _)
                if let (Origin::Let | Origin::Input, declared) = self.body.origins[local] =>
            {
                self.body.locals[local].ty = ty.clone();
                self.body.must_repeat = true;
                self.refined.insert(declared, ty);
            }
            (Var::Step(_), Some(declared)) => {
                self.must_repeat = true;
                self.refined
                    .entry(declared)
                    .and_modify(|known| *known = join(known, &ty).unwrap_or(known.clone()))
                    .or_insert(ty);
            }
            _ => {}
        }
        true
    }

    fn update(
        &mut self,
        target: Expr,
        operator: Operator,
        written: &ast::Expr,
        span: Span,
        block: &mut Block,
    ) -> StmtKind {
        let operator = match operator {
            Operator::Subtract => Arithmetic::Subtract,
            Operator::Multiply => Arithmetic::Multiply,
            _ => Arithmetic::Add,
        };
        let holds_rules = matches!(target.ty, Type::Record(_) | Type::Held(_))
            || matches!(&target.ty, Type::List(item) if matches!(**item, Type::Rule(_) | Type::None));
        let value = match (&target.ty, operator) {
            (Type::Number | Type::Roll, Arithmetic::Multiply) => self.number(written),
            (_, Arithmetic::Add | Arithmetic::Subtract) if holds_rules => {
                let target = self.with_stored_keys(target, block);
                let value = self.add_to(
                    operator == Arithmetic::Subtract,
                    target.clone(),
                    written,
                    ANY,
                    span,
                );
                return self.set_keeping_durations(target, value, span);
            }
            (Type::Number | Type::Dice | Type::Roll, Arithmetic::Add | Arithmetic::Subtract)
            | (Type::Text | Type::List(_), Arithmetic::Add) => {
                let value = self.expr(written, &target.ty);
                match self.refine(&target, &value.ty) {
                    true => unknown(span),
                    false => self.convert_for_target(value, &target),
                }
            }
            _ => self.cannot_update(&target, operator, written),
        };
        StmtKind::Update {
            target,
            operator,
            value,
        }
    }

    /// Adds new rules to a record one at a time. Rebuilding its whole list would lose how long each rule lasts.
    fn set_keeping_durations(&mut self, target: Expr, value: Expr, span: Span) -> StmtKind {
        match (&target.ty, value.kind) {
            (&Type::Held(kind), ExprKind::Join { right, .. }) => {
                let item = self
                    .body
                    .add_hidden("rule", Type::Rule(kind), Origin::Key, span);
                let rule = typed(ExprKind::Var(Var::Local(item)), Type::Rule(kind), span);
                let value = with(target.clone(), None, true, rule, span);
                let body = vec![Stmt {
                    kind: StmtKind::Assign { target, value },
                    span,
                }];
                StmtKind::For {
                    item,
                    list: *right,
                    body,
                }
            }
            (Type::List(_), ExprKind::Join { right, .. }) if value.ty == target.ty => {
                StmtKind::Update {
                    target,
                    operator: Arithmetic::Add,
                    value: *right,
                }
            }
            (_, kind) => self.set_to(target, Expr { kind, ..value }),
        }
    }

    fn cannot_update(&mut self, target: &Expr, operator: Arithmetic, written: &ast::Expr) -> Expr {
        self.rule_or_value(written, &[], true);
        if is_unknown(&target.ty) {
            return unknown(written.span);
        }
        let sign = match operator {
            Arithmetic::Add => "+=",
            Arithmetic::Subtract => "-=",
            _ => "*=",
        };
        let help = match target.ty {
            Type::Dice => "Multiply the result once they are rolled, or add dice with `.extra(n)`.",
            Type::Map(..) => "Change one member at a time, as in `x[Member] += 1`.",
            _ => "Give it a new value with `=`.",
        };
        let message = format!("`{sign}` doesn't work on {}", self.describe(&target.ty));
        self.fail(
            Problem::error(Code::TypeMismatch, message)
                .at(target.span, "")
                .help(help),
        )
    }

    /// Stores the keys of a target such as `xs[roll d4]` in locals, so that reading and setting it use the same keys.
    fn with_stored_keys(&mut self, target: Expr, block: &mut Block) -> Expr {
        let kind = match target.kind {
            ExprKind::Field(whole, at) => ExprKind::Field(
                Box::new(deeper(|| self.with_stored_keys(*whole, block))),
                at,
            ),
            ExprKind::Index(whole, key) if matches!(key.kind, ExprKind::LastPosition) => {
                ExprKind::Index(
                    Box::new(deeper(|| self.with_stored_keys(*whole, block))),
                    key,
                )
            }
            ExprKind::Index(whole, mut key) => {
                let whole = Box::new(deeper(|| self.with_stored_keys(*whole, block)));
                if let ExprKind::Chosen(question) = &mut key.kind {
                    question.options = Some((*whole).clone());
                }
                let (ty, span) = (key.ty.clone(), key.span);
                let local = self.body.add_hidden("key", ty.clone(), Origin::Key, span);
                block.push(Stmt {
                    kind: StmtKind::Let(local, *key),
                    span,
                });
                ExprKind::Index(
                    whole,
                    Box::new(typed(ExprKind::Var(Var::Local(local)), ty, span)),
                )
            }
            kind => kind,
        };
        Expr { kind, ..target }
    }

    pub fn grant(
        &mut self,
        subject: &ast::Expr,
        gains: bool,
        rule: &ast::Expr,
        lasts: &ast::Duration,
        span: Span,
        block: &mut Block,
    ) {
        let subject = self.subject(subject);
        let open = is_open(&subject.ty).then(|| subject.clone());
        let found = self.holder_and_rule(subject, rule, !gains);
        let duration = match lasts {
            ast::Duration::Lasting => Duration::Lasting,
            ast::Duration::Rounds(rounds) => Duration::Rounds(self.number(rounds)),
            ast::Duration::Now => Duration::Now,
        };
        let Some((holder, rule)) = found else { return };
        if open.is_some_and(|open| !self.may_set(&open) || self.refine(&open, &holder.ty))
            || !self.may_set(&holder)
        {
            return;
        }
        let is_variable = matches!(holder.kind, ExprKind::Var(_));
        if matches!(holder.ty, Type::Held(_)) || (is_variable && matches!(holder.ty, Type::List(_)))
        {
            if !matches!(holder.ty, Type::Held(_)) && matches!(duration, Duration::Rounds(_)) {
                return self.report(keeps_no_time(&holder, span));
            }
            let kind = StmtKind::Grant {
                holder,
                gains,
                rule,
                duration,
            };
            return block.push(Stmt { kind, span });
        }
        // A variable ends with its procedure, so `for now` on one needs no timer.
        let needs_time = match duration {
            Duration::Lasting => false,
            Duration::Now => !is_variable,
            Duration::Rounds(_) => true,
        };
        if needs_time {
            return self.report(keeps_no_time(&holder, span));
        }
        let target = self.with_stored_keys(holder, block);
        let (condition, value) = match (&target.ty, gains) {
            (Type::Rule(_), true) => (None, rule),
            (Type::Rule(_), false) => {
                let held = typed(
                    ExprKind::Has(Box::new(target.clone()), Box::new(rule)),
                    Type::Flag,
                    span,
                );
                (Some(held), self.convert(none(span), &target.ty))
            }
            _ => (None, with(target.clone(), None, gains, rule, span)),
        };
        let assignment = Stmt {
            kind: StmtKind::Assign { target, value },
            span,
        };
        block.extend(only_if(condition, vec![assignment], span));
    }
}

/// Replaces the type that is nested `levels` lists or maps deep in `whole`.
fn with_nested(whole: &Type, levels: usize, part: Type) -> Type {
    match whole {
        Type::List(item) if levels > 0 => Type::list(with_nested(item, levels - 1, part)),
        Type::Map(choice, item) if levels > 0 => {
            Type::Map(*choice, with_nested(item, levels - 1, part).into())
        }
        _ => part,
    }
}

fn keeps_no_time(holder: &Expr, span: Span) -> Problem {
    Problem::error(
        Code::CannotSet,
        "only a record's list of rules keeps track of how long each lasts",
    )
    .at(span, "")
    .at(holder.span, "this doesn't")
    .help("Leave out the `for ...`, or give the rule to a record that has a list for it.")
}

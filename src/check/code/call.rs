//! What brackets after a name mean: a call, a new record, a changed copy or a rated rule.

use super::arguments::{Callee, Given, given};
use super::builtin::{built_in_names, misuse};
use super::list_ends::LIST_ENDS;
use super::resolve::{Named, Want, is_constant, last_word};
use crate::base::{Code, Problem, Span};
use crate::check::checker::Checker;
use crate::check::index::Expected;
use crate::check::names::{Definition, Meaning, Scope};
use crate::check::types::inferred::Inferred;
use crate::check::types::{ANY, is_unknown, typed, unknown};
use crate::model::{Callable, Expr, ExprKind, RuleId, Type};
use crate::syntax::ast;

impl Checker<'_> {
    pub fn call(
        &mut self,
        callee: &ast::Expr,
        arguments: &[ast::Argument],
        hint: &Type,
        span: Span,
    ) -> Expr {
        let plain = given(None, arguments);
        // Functions are tried before variables, so that `let count = count(xs)` still calls the function.
        if let Some(name) = self.written_name(callee).as_deref()
            && !self.copies(name, &plain)
            && !self.hides_verb(name, &plain)
            && let Some(called) = self
                .call_word(name, last_word(callee), &plain, hint, span)
                .or_else(|| self.call_list_end(name, &plain, span))
                .or_else(|| self.call_question(name, &plain, hint, span))
        {
            return called;
        }
        let base = match (self.named(callee, Want::Called(hint)), &callee.kind) {
            (Some(Named::Thing(Meaning::Rule(id))), _) => {
                return self.rule_with_ratings(id, &plain, span);
            }
            (Some(Named::Thing(Meaning::Record(id))), _) => {
                let fields = self.fill(Callee::NewRecord(id), &plain, span);
                return typed(
                    ExprKind::Record {
                        base: None,
                        name: None,
                        fields,
                    },
                    Type::Record(id),
                    span,
                );
            }
            (Some(named), _) => self.value_of(named, callee.span),
            (None, ast::ExprKind::Field(receiver, name)) => {
                let with_receiver = given(Some(receiver), arguments);
                let may_be_field = self.field_may_hide_verb(&name.text, arguments);
                if !may_be_field
                    && let Some(called) =
                        self.call_word(&name.text, name.span, &with_receiver, hint, span)
                {
                    return called;
                }
                let whole = self.subject(receiver);
                let has_fields = matches!(whole.ty, Type::Record(_) | Type::Outcome(_));
                if LIST_ENDS.contains(&&*name.text) && arguments.is_empty() && !has_fields {
                    return self.list_end(&name.text, whole, span);
                }
                if may_be_field
                    && !has_fields
                    && !is_unknown(&whole.ty)
                    && let Some(problem) = misuse(&name.text, &with_receiver, span)
                {
                    return self.fail(problem);
                }
                self.called_field(whole, name, callee.span)
            }
            (None, _) => self.expr(callee, ANY),
        };
        self.changed_copy(base, &plain, span)
    }

    fn copies(&mut self, name: &str, arguments: &[Given]) -> bool {
        let all_named =
            !arguments.is_empty() && arguments.iter().all(|argument| argument.name.is_some());
        all_named
            && match self.variable(name) {
                Some(var) => matches!(self.variable_type(var), Type::Record(_)),
                // A constant that is nearer than a function of its name.
                None => {
                    let is_called = |it: &Definition| !is_constant(it);
                    let nearest = self.nearest(&[Scope::Words], name, |_| true);
                    !self.nearest(&[Scope::Words], name, is_called).is_empty()
                        && matches!(nearest[..], [Definition { meaning: Meaning::Constant(id), .. }] if matches!(self.type_of(Inferred::Constant(id)), Type::Record(_)))
                }
            }
    }

    /// A function, a procedure or something built in.
    fn call_word(
        &mut self,
        name: &str,
        name_span: Span,
        arguments: &[Given],
        hint: &Type,
        span: Span,
    ) -> Option<Expr> {
        let found = self.nearest(&[Scope::Words], name, |it| !is_constant(it));
        if found.len() > 1 {
            self.check_loosely(arguments);
            return Some(self.tied(name, name_span, &found));
        }
        let Some(meaning @ Meaning::Callable(callable)) = found.first().map(|it| it.meaning) else {
            return self.built_in(name, arguments, hint, span);
        };
        self.recorder.meaning(name_span, meaning);
        if let Callable::Table(_) = callable {
            return Some(self.not_a_value(meaning, span));
        }
        let arguments = self.arguments(callable, arguments, span);
        let ty = match callable {
            Callable::Procedure(id) => Type::Outcome(id),
            _ => self.type_of(Inferred::Result(callable)),
        };
        Some(typed(ExprKind::Call(callable, arguments), ty, span))
    }

    /// `x.name(...)`, where no function has the name.
    fn called_field(&mut self, whole: Expr, name: &ast::Name, span: Span) -> Expr {
        self.record_cursor(&name.text, || Expected::AfterDot(whole.ty.clone()));
        let scope = match whole.ty {
            Type::Record(id) => Some(Scope::Fields(id)),
            Type::Outcome(id) => Some(Scope::Steps(id)),
            _ => None,
        };
        if scope.is_some_and(|scope| self.position(scope, &name.text).is_some()) {
            return self.field_of(whole, name, span);
        }
        if scope.is_some_and(|scope| self.reports_tie(scope, name))
            || is_unknown(&whole.ty)
            || self.names.is_broken(&name.text)
        {
            return unknown(span);
        }
        let help = self.suggester.among(&name.text, || {
            let declared = self.names.listed(&self.book, self.body.pack, |other| {
                other == Scope::Words || Some(other) == scope
            });
            declared.chain(built_in_names().map(String::from)).collect()
        });
        let message = format!("there is no function called `{}`", name.text);
        self.fail(
            Problem::error(Code::UnknownName, message)
                .at(name.span, "")
                .maybe_help(help),
        )
    }

    fn changed_copy(&mut self, base: Expr, arguments: &[Given], span: Span) -> Expr {
        if let Type::Record(id) = base.ty {
            let fields = self.fill(Callee::Copy(id), arguments, span);
            let base = Some(Box::new(base));
            return typed(
                ExprKind::Record {
                    base,
                    name: None,
                    fields,
                },
                Type::Record(id),
                span,
            );
        }
        if !is_unknown(&base.ty) {
            let help = match base.ty {
                Type::List(_) | Type::Held(_) | Type::Map(..) => {
                    "To pick an item, use square brackets: `[1]`."
                }
                Type::Number | Type::Roll | Type::Dice => "To multiply, write `*`.",
                _ => "Leave out the brackets.",
            };
            let message = format!("brackets can't follow {}", self.describe(&base.ty));
            let label = "this is not a function, a procedure or a record";
            self.report(
                Problem::error(Code::TypeMismatch, message)
                    .at(base.span, label)
                    .help(help),
            );
        }
        self.check_loosely(arguments);
        unknown(span)
    }

    /// Checks the arguments of a call that has failed already, so that their own mistakes are reported too.
    pub fn check_loosely(&mut self, arguments: &[Given]) {
        for argument in arguments {
            self.rule_or_value(argument.value, &[], true);
        }
    }

    pub fn rule_with_ratings(&mut self, id: RuleId, arguments: &[Given], span: Span) -> Expr {
        let Some(kind) = self.book[id].kind else {
            return self.not_a_value(Meaning::Rule(id), span);
        };
        let mut ratings = self.fill(Callee::Rule(id), arguments, span);
        for at in 0..self.book[id].ratings.len() {
            if !ratings.iter().any(|(given, _)| *given == at) {
                let value = match self.names.rating_default(id, at) {
                    Some(default) => {
                        typed(ExprKind::Constant(default), self.rating_type(id, at), span)
                    }
                    None => unknown(span),
                };
                ratings.push((at, value));
            }
        }
        ratings.sort_by_key(|(at, _)| *at);
        let ratings = ratings.into_iter().map(|(_, value)| value).collect();
        typed(ExprKind::Rule(id, ratings), Type::Rule(kind), span)
    }
}

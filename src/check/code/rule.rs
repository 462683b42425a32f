//! Rules: their handlers, and what they run before or after.

use std::borrow::Cow;
use std::mem;

use super::variables::{Body, Origin, Site};
use crate::base::names::starts_lower;
use crate::base::wording::listed;
use crate::base::{Code, Problem, has_errors};
use crate::check::checker::Checker;
use crate::check::declare::declarations::{Declarations, Edition};
use crate::check::hints::wording::{article, qualified, sort_of_meaning};
use crate::check::index::{Expected, Symbol};
use crate::check::names::{Definition, Meaning, Scope};
use crate::model::*;
use crate::syntax::ast::{self, ItemKind, Timing};
use crate::syntax::takes_no_step;

impl<'a> Checker<'a> {
    pub fn rules(&mut self, declarations: &'a Declarations<'a>) {
        for procedure in &mut self.book.to_mut().procedures {
            let steps = procedure
                .steps
                .iter_mut()
                .flat_map(|step| [&mut step.instead, &mut step.on]);
            steps
                .chain([&mut procedure.before, &mut procedure.after])
                .for_each(Vec::clear);
        }
        for (id, history) in declarations.rules.iter().enumerate() {
            // A removed rule is not checked, since the step that it attached to may have been removed too.
            if !self.book.rules[id].is_removed {
                self.rule(RuleId(id), &history.editions);
            }
        }
    }

    /// The declaration in force, and then its extensions.
    fn rule(&mut self, id: RuleId, editions: &[Edition]) {
        let ItemKind::Rule(declared) = &editions[0].item.kind else {
            return;
        };
        self.book.to_mut()[id].extensions = editions[1..].iter().map(|it| it.item.span).collect();
        let (mut runs, mut handlers) = (Vec::new(), Vec::with_capacity(declared.handlers.len()));
        for &edition in editions {
            let ItemKind::Rule(written) = &edition.item.kind else {
                continue;
            };
            if !edition.is_extension() || !written.handlers.is_empty() {
                self.book.to_mut()[id].author = edition.pack;
            }
            let fresh = || Body::new(edition.pack, Site::Value);
            for line in &written.runs {
                runs.extend(self.within(fresh, |this| this.runs(id, line)));
            }
            if !edition.is_extension() || !written.stacks.is_empty() {
                self.within(fresh, |this| this.stacks(id, &written.stacks));
            }
            for handler in &written.handlers {
                handlers.extend(self.within(fresh, |this| this.handler(id, declared, handler)));
            }
        }
        let book = self.book.to_mut();
        for (index, handler) in handlers.iter().enumerate() {
            let procedure = &mut book[handler.procedure];
            let list = match handler.point {
                Point::Before => &mut procedure.before,
                Point::InsteadOf(step) => &mut procedure.steps[step].instead,
                Point::On(step) => &mut procedure.steps[step].on,
                Point::After => &mut procedure.after,
            };
            list.push(HandlerId { rule: id, index });
        }
        (book[id].handlers, book[id].runs) = (handlers, runs);
    }

    fn handler(&mut self, id: RuleId, rule: &ast::Rule, written: &ast::Handler) -> Option<Handler> {
        let written = &*self.regrouped(written)?;
        let Some(procedure) = self.attached_to(&written.procedure) else {
            self.record_unattached(written);
            return None;
        };
        let (point, steps) = match &written.timing {
            Timing::Before => (Point::Before, 0),
            Timing::After => (Point::After, usize::MAX),
            Timing::InsteadOf(name) | Timing::On(name) => {
                let Some(step) = self.position(Scope::Steps(procedure), &name.text) else {
                    self.record_cursor(&name.text, || Expected::NameIn(Scope::Steps(procedure)));
                    self.unknown_step(procedure, name);
                    (self.body.owner, self.body.parameters, self.body.steps) =
                        (Some(Callable::Procedure(procedure)), usize::MAX, usize::MAX);
                    self.record_unattached(written);
                    return None;
                };
                self.recorder
                    .symbol(name.span, Symbol::Step(procedure, step));
                let point = if matches!(written.timing, Timing::On(_)) {
                    Point::On
                } else {
                    Point::InsteadOf
                };
                (point(step), step + 1)
            }
        };
        self.body = Body {
            steps,
            ..Body::of(
                Callable::Procedure(procedure),
                self.body.pack,
                Site::Handler(point),
            )
        };
        for (at, rating) in rule.ratings.iter().enumerate() {
            let ty = self.rating_type(id, at);
            self.body
                .add(&rating.name.text, ty, Origin::Rating, rating.name.span);
        }
        let (holder, among) = self.holder(id, procedure, written);
        let earlier = self.body.findings.problems.len();
        let handler = Handler {
            procedure,
            point,
            holder,
            among,
            is_once: written.once.is_some(),
            ignores: Vec::new(),
            when: written.when.as_ref().map(|when| self.flag(when)),
            body: self.block(&written.body),
            locals: Vec::new(),
            header: written.header,
        };
        if let (Point::InsteadOf(step), true) =
            (point, !has_errors(&self.body.findings.problems[earlier..]))
        {
            self.check_instead(&handler, step);
        }
        self.check_once(id, &handler, written);
        let ignores = statements(&handler.body).filter_map(|line| match line.kind {
            StmtKind::Ignore(rule) => Some((rule, line.span)),
            _ => None,
        });
        Some(Handler {
            ignores: ignores.collect(),
            locals: mem::take(&mut self.body.locals),
            ..handler
        })
    }

    /// Where the first word of `on a.b.c` is not a pack's prefix, the second is the prefix of the step.
    fn regrouped<'w>(&mut self, written: &'w ast::Handler) -> Option<Cow<'w, ast::Handler>> {
        let is_prefix = |word: &ast::Name| {
            self.is_pack(&word.text)
                && self
                    .nearest(&[Scope::Words], &word.text, is_procedure)
                    .is_empty()
        };
        let Some((procedure, second)) = written
            .procedure
            .split()
            .filter(|(first, _)| !is_prefix(first))
        else {
            return Some(Cow::Borrowed(written));
        };
        let timing = match &written.timing {
            Timing::On(step) => Timing::On(second.dot(step)),
            Timing::InsteadOf(step) => Timing::InsteadOf(second.dot(step)),
            whole => {
                let word = if matches!(whole, Timing::Before) {
                    "before"
                } else {
                    "after"
                };
                self.report(takes_no_step(word, &procedure.text, &second));
                return None;
            }
        };
        Some(Cow::Owned(ast::Handler {
            timing,
            procedure,
            ..written.clone()
        }))
    }

    /// A load skips the body of a handler whose header is wrong, but an analysis still wants the names in it.
    fn record_unattached(&mut self, written: &ast::Handler) {
        if self.recorder.is_on() {
            if let Some(when) = &written.when {
                self.flag(when);
            }
            self.block(&written.body);
        }
    }

    fn attached_to(&mut self, name: &ast::Name) -> Option<ProcedureId> {
        self.record_cursor(&name.text, || Expected::Procedure);
        let procedures = self.nearest(&[Scope::Words], &name.text, is_procedure);
        if procedures.len() > 1 {
            self.tied(&name.text, name.span, &procedures);
            return None;
        }
        let found = procedures.first().map(|it| it.meaning);
        let problem = match found.or_else(|| self.find(Scope::Words, &name.text)) {
            Some(meaning @ Meaning::Callable(Callable::Procedure(id))) => {
                self.recorder.meaning(name.span, meaning);
                return Some(id);
            }
            _ if self.names.is_broken(&name.text) => return None,
            Some(other) => {
                let message = format!(
                    "`{}` is {}, and rules attach only to procedures",
                    name.text,
                    article(sort_of_meaning(&self.book, other))
                );
                Problem::error(Code::UnknownProcedure, message)
                    .help("Attach the rule to the step that uses it.")
            }
            None if self
                .names
                .things(&name.text)
                .iter()
                .any(|thing| matches!(thing.meaning, Meaning::Rule(_)))
                && !starts_lower(&name.text) =>
            {
                let message = format!(
                    "`{}` is a rule, and a rule can act only on a procedure",
                    name.text
                );
                Problem::error(Code::UnknownProcedure, message).help(format!(
                    "Attach this to the same step as that rule, and add the line `runs before {0}` or `runs after {0}`. `houserule show {0}` gives its steps.",
                    name.text
                ))
            }
            None => {
                let seen = self
                    .book
                    .procedures
                    .iter()
                    .filter(|procedure| self.sees(procedure.about.pack));
                let help = self.suggester.or_list(
                    &name.text,
                    "The procedures are",
                    seen.map(|procedure| procedure.about.name.clone()),
                );
                Problem::error(
                    Code::UnknownProcedure,
                    format!("there is no procedure called `{}`", name.text),
                )
                .help(help.unwrap_or_else(|| "Declare it, or `use` the pack that has it.".into()))
            }
        };
        self.report(problem.at(name.span, ""));
        None
    }

    fn runs(&mut self, id: RuleId, written: &ast::Runs) -> Option<Runs> {
        let other = self.named_rule(written.kind.as_ref(), &written.other, Some(id))?;
        Some(Runs {
            before: written.before,
            other,
            span: written.span,
        })
    }

    /// The rule that a `runs` or an `ignore` names. A `runs` can't name its `own`.
    pub fn named_rule(
        &mut self,
        of_kind: Option<&ast::Name>,
        name: &ast::Name,
        own: Option<RuleId>,
    ) -> Option<RuleId> {
        // `alice.Spent`, unless `alice` is a kind.
        let is_prefix = |word: &&ast::Name| {
            word.text != "rule"
                && self.is_pack(&word.text)
                && self.find(Scope::Kinds, &word.text).is_none()
        };
        if let Some(prefix) = of_kind.filter(is_prefix) {
            return self.named_rule(None, &prefix.dot(name), own);
        }
        self.record_cursor(&name.text, || Expected::AnyRule);
        if let Some(kind) = of_kind
            && let Some(meaning) = self.find(Scope::Kinds, &kind.text)
        {
            self.recorder.meaning(kind.span, meaning);
        }
        let is_of_kind = |kind: Option<KindId>| {
            let kind = kind.map_or("rule", |kind| self.book[kind].about.own_name());
            of_kind.is_none_or(|wanted| wanted.text == kind)
        };
        let (pack, bare) = self.names.viewpoint(&self.book, self.body.pack, &name.text);
        let mut found = self.names.things(bare).to_vec();
        found.retain(|thing| {
            self.book.sees(pack, thing.pack)
                && matches!(thing.scope, Scope::Rules(kind) if is_of_kind(kind))
        });
        if found.len() > 1 {
            found.retain(|thing| Some(thing.meaning) != own.map(Meaning::Rule));
        }
        let found = self.book.nearest(pack, found, Definition::home);
        if matches!(&found[..], [one, other, ..] if one.scope == other.scope) {
            self.tied(&name.text, name.span, &found);
            return None;
        }
        let problem = match found.iter().map(|thing| thing.meaning).collect::<Vec<_>>()[..] {
            [Meaning::Rule(other)] if Some(other) != own => {
                self.recorder.meaning(name.span, Meaning::Rule(other));
                return Some(other);
            }
            [_] => Problem::error(
                Code::DependsOnItself,
                "a rule can't run before or after itself",
            )
            .help("Its own parts run in the order written."),
            [] if self.names.is_broken(&name.text) => return None,
            [] => {
                let sort = of_kind.map_or("rule", |kind| &kind.text);
                let rules = || {
                    self.names
                        .listed(&self.book, self.body.pack, |scope| {
                            matches!(scope, Scope::Rules(_))
                        })
                        .collect()
                };
                let help = self.suggester.among(&name.text, rules);
                let message = format!("there is no {sort} called `{}`", name.text);
                Problem::error(Code::UnknownName, message).maybe_help(help)
            }
            _ => {
                let spell = |thing: &Definition| match thing.scope {
                    Scope::Rules(None) => format!("rule.{}", qualified(&self.book, thing)),
                    _ => qualified(&self.book, thing),
                };
                let spellings: Vec<String> = found.iter().map(spell).collect();
                Problem::error(
                    Code::AmbiguousName,
                    format!("more than one rule is called `{}`", name.text),
                )
                .help(format!("Write {}.", listed(&spellings, "or")))
            }
        };
        self.report(problem.at(name.span, ""));
        None
    }
}

fn is_procedure(definition: &Definition) -> bool {
    matches!(
        definition.meaning,
        Meaning::Callable(Callable::Procedure(_))
    )
}

//! Programs and examples.

use std::mem;

use super::variables::{Body, Origin, Site};
use crate::base::{Code, FileId, Problem, Span};
use crate::check::checker::Checker;
use crate::check::declare::declarations::Declarations;
use crate::check::names::EVERY_PACK;
use crate::check::types::convert::rolled;
use crate::check::types::{ANY, core, typed};
use crate::model::{
    Block, Example, Expr, ExprKind, Program, RuleId, Stmt, StmtKind, Type, Var, Variable,
};
use crate::pack::Layer;
use crate::syntax::ast::{self, ItemKind};

/// The names that a program starts with.
#[derive(Default)]
pub struct Inputs {
    pub variables: Vec<Variable>,
    /// The names made with `be`: each with its records among the variables, or why it has none any more.
    pub aliases: Vec<(String, Result<Expr, String>)>,
}

impl Checker<'_> {
    pub fn program(&mut self, written: &ast::Program, inputs: &Inputs) -> Program {
        let (statements, last) = match written.statements.split_last() {
            Some((
                ast::Stmt {
                    kind: ast::StmtKind::Expr(last),
                    ..
                },
                others,
            )) => (others, Some(last)),
            _ => (&written.statements[..], None),
        };
        let fresh = || Body::new(EVERY_PACK, Site::Program);
        self.within(fresh, |this| {
            let mut body = this.take_inputs(inputs);
            statements
                .iter()
                .for_each(|statement| this.statement(statement, &mut body));
            let value = last.map(|last| this.value_or_action(last, ANY));
            if let (None, Some(given)) = (last, &written.given) {
                let problem = Problem::error(Code::Misplaced, "`given` must follow a value")
                    .at(given.span, "")
                    .help("End with what you want the odds of: `let r = roll d6; r given r > 2`.");
                this.report(problem);
            }
            let is_alias = |&local: &usize| matches!(this.body.origins[local].0, Origin::Alias(_));
            let named = this
                .body
                .opened
                .iter()
                .copied()
                .filter(|local| !this.body.ended.contains_key(local));
            let (aliases, kept) = named.partition(is_alias);
            Program {
                value: value.map(|value| this.with_dice_rolled(value)),
                given: written.given.as_ref().map(|given| this.flag(given)),
                body,
                inputs: inputs.variables.len(),
                first_own: inputs.variables.len() + inputs.aliases.len(),
                kept,
                aliases,
                labels: None,
                locals: mem::take(&mut this.body.locals),
            }
        })
    }

    /// Declares the inputs. One that is `none` or `[]`, and whose type the program reveals, is copied to a local of
    /// that type.
    fn take_inputs(
        &mut self,
        Inputs {
            variables: inputs,
            aliases,
        }: &Inputs,
    ) -> Block {
        // An input has no span. It gets an empty one at its position, which cannot clash with a real name's.
        let place = |at: usize| Span::new(FileId::default(), at..at);
        for (at, input) in inputs.iter().enumerate() {
            self.body
                .add(&input.name, input.ty.clone(), Origin::Input, place(at));
        }
        let mut statements = Vec::new();
        for (at, (name, records)) in aliases.iter().enumerate() {
            statements.extend(self.take_alias(name, records, place(inputs.len() + at)));
        }
        for (at, input) in inputs.iter().enumerate() {
            let Some(ty) = self.refined.get(&place(at)).cloned() else {
                continue;
            };
            let span = Span::default();
            let value = self.convert(
                typed(ExprKind::Var(Var::Local(at)), input.ty.clone(), span),
                &ty,
            );
            let kind = StmtKind::Let(
                self.body.add(&input.name, ty, Origin::Input, place(at)),
                value,
            );
            statements.push(Stmt { kind, span });
        }
        statements
    }

    fn with_dice_rolled(&mut self, value: Expr) -> Expr {
        let span = value.span;
        match value.ty.clone() {
            Type::Dice => rolled(value),
            Type::List(item) if *core(&item) == Type::Dice => {
                let local = self
                    .body
                    .add_hidden("dice", (*item).clone(), Origin::Key, span);
                let each = self.with_dice_rolled(typed(
                    ExprKind::Var(Var::Local(local)),
                    (*item).clone(),
                    span,
                ));
                let ty = Type::list(each.ty.clone());
                let (list, value) = (Box::new(value), Box::new(each));
                typed(
                    ExprKind::Each {
                        item: local,
                        list,
                        filter: None,
                        value,
                    },
                    ty,
                    span,
                )
            }
            _ => value,
        }
    }

    /// One pack's examples, in the order written.
    pub fn examples(
        &mut self,
        declarations: &Declarations,
        pack: usize,
        layer: &Layer,
    ) -> Vec<Example> {
        let mut written: Vec<(Option<RuleId>, &ast::Example)> = Vec::new();
        for item in &layer.items {
            if let ItemKind::Example(example) = &item.kind {
                written.push((None, example));
            }
        }
        for (id, history) in declarations.rules.iter().enumerate() {
            for edition in history.editions.iter().filter(|it| it.pack == pack) {
                if let (ItemKind::Rule(rule), false) =
                    (&edition.item.kind, self.book.rules[id].is_removed)
                {
                    written.extend(
                        rule.examples
                            .iter()
                            .map(|example| (Some(RuleId(id)), example)),
                    );
                }
            }
        }
        written.sort_by_key(|(_, example)| example.span);
        written
            .into_iter()
            .map(|(rule, example)| self.example(pack, rule, example))
            .collect()
    }

    fn example(&mut self, pack: usize, rule: Option<RuleId>, written: &ast::Example) -> Example {
        let fresh = || Body::new(pack, Site::Example);
        let program = self.within(fresh, |this| {
            let mut body = Vec::new();
            written
                .body
                .iter()
                .for_each(|statement| this.statement(statement, &mut body));
            Program {
                body,
                kept: this.body.opened.clone(),
                locals: mem::take(&mut this.body.locals),
                ..Program::default()
            }
        });
        Example {
            title: written.title.text.clone(),
            rule,
            dice: written.dice.clone(),
            answers: written.answers.clone(),
            program,
            span: written.span,
        }
    }
}

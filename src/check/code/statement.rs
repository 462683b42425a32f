//! Statements, and where each may stand.

use super::variables::{Origin, Site};
use crate::base::limits::deeper;
use crate::base::{Code, Problem, Span};
use crate::check::checker::Checker;
use crate::check::declare::capitals::{is_thing_name, not_lower_snake};
use crate::check::types::{ANY, is_open, is_unknown, negated, typed};
use crate::model::{Block, Expr, ExprKind, Point, Stmt, StmtKind, Type, Var};
use crate::syntax::ast;

impl Checker<'_> {
    pub fn block(&mut self, statements: &[ast::Stmt]) -> Block {
        let mut block = Vec::with_capacity(statements.len());
        deeper(|| {
            self.scoped(|this| {
                statements
                    .iter()
                    .for_each(|statement| this.statement(statement, &mut block))
            })
        });
        block
    }

    pub fn statement(&mut self, statement: &ast::Stmt, block: &mut Block) {
        use ast::StmtKind as Written;
        let span = statement.span;
        if let Some(problem) = self.misplaced(statement) {
            self.report(problem);
        }
        let kind = match &statement.kind {
            Written::Let { name, ty, value } => self.declare_local(name, ty.as_ref(), value),
            Written::Alias { name, value } => self.declare_alias(name, value),
            Written::Step { name, value, .. } => {
                let value = self.expr(value, ANY);
                self.declare_variable(name, value.ty, Origin::Let);
                return;
            }
            Written::Assign {
                target,
                operator,
                value,
            } => return self.assign(target, *operator, value, span, block),
            Written::Grant {
                holder,
                gains,
                rule,
                duration,
            } => return self.grant(holder, *gains, rule, duration, span, block),
            Written::If {
                condition,
                then,
                otherwise,
            } => StmtKind::If {
                condition: self.flag(condition),
                then: self.block(then),
                otherwise: self.block(otherwise),
            },
            Written::For { head, body } => self.for_loop(head, body, span),
            Written::While { condition, body } => StmtKind::While {
                condition: self.flag(condition),
                body: self.loop_body(body),
            },
            Written::Stop { condition, unless } => {
                let condition = condition.as_ref().map(|condition| self.flag(condition));
                let condition =
                    condition.map(|test| if *unless { negated(test, span) } else { test });
                let stop = Stmt {
                    kind: StmtKind::Stop,
                    span,
                };
                return block.extend(only_if(condition, vec![stop], span));
            }
            Written::Forbid(reason) => StmtKind::Forbid(self.expect(reason, &Type::Text)),
            Written::Ignore(rules) => {
                for (kind, name) in rules {
                    let rule = self.named_rule(kind.as_ref(), name, None);
                    block.extend(rule.map(|rule| Stmt {
                        kind: StmtKind::Ignore(rule),
                        span: name.span,
                    }));
                }
                return;
            }
            Written::Say(words) => StmtKind::Say(self.as_text(words)),
            Written::Summary(_) => return,
            Written::Rhai { code, span } => match self.rhai(code, *span) {
                Some(kind) => kind,
                None => return,
            },
            Written::Expect(condition) => StmtKind::Expect(self.flag(condition)),
            Written::Expr(word) if self.is_break(word) => StmtKind::Break,
            Written::Expr(action) => StmtKind::Expr(self.action(action)),
        };
        block.push(Stmt { kind, span });
    }

    pub fn as_text(&mut self, written: &ast::Expr) -> Expr {
        let value = self.expr(written, &Type::Text);
        match value.ty {
            Type::Text => value,
            _ => typed(ExprKind::Text(vec![value]), Type::Text, written.span),
        }
    }

    fn declare_local(
        &mut self,
        name: &ast::Name,
        ty: Option<&ast::TypeName>,
        value: &ast::Expr,
    ) -> StmtKind {
        let (value, ty) = match ty {
            Some(ty) => {
                let ty = self.written_type(ty, name.span);
                (self.expect_for(value, &ty, &name.text, Some(name.span)), ty)
            }
            None => {
                let value = self.initial_value(name, value);
                let ty = value.ty.clone();
                (value, ty)
            }
        };
        StmtKind::Let(self.declare_let(name, ty, Origin::Let), value)
    }

    pub fn declare_let(&mut self, name: &ast::Name, ty: Type, origin: Origin) -> usize {
        // A `let` that holds a record may be capitalised, as in `let Grog = Ogre`.
        let names_a_thing =
            is_thing_name(&name.text) && (matches!(ty, Type::Record(_)) || is_unknown(&ty));
        if !names_a_thing {
            self.body
                .findings
                .problems
                .extend(not_lower_snake(name, "a `let`"));
        }
        if let Some(problem) = self.hides(name) {
            self.report(problem);
        }
        self.declare_variable(name, ty, origin)
    }

    /// The first value of a `let` or a step, as the type that later assignments have shown it to be.
    pub fn initial_value(&mut self, name: &ast::Name, written: &ast::Expr) -> Expr {
        let value = self.expr(written, ANY);
        match self
            .refined
            .get(&name.span)
            .filter(|_| is_open(&value.ty))
            .cloned()
        {
            Some(ty) => self.convert(value, &ty),
            None => value,
        }
    }

    fn hides(&self, name: &ast::Name) -> Option<Problem> {
        let hidden = self
            .ready_parameter_or_step(&name.text)
            .filter(|var| !self.is_late_variable(*var))?;
        let sort = if matches!(hidden, Var::Step(_)) {
            "step"
        } else {
            "parameter"
        };
        let help = if self.access(hidden) == crate::script::Access::Set {
            format!("To change the {sort}, leave out `let`. Otherwise pick another name.")
        } else {
            "Pick another name.".to_owned()
        };
        let problem = Problem::error(
            Code::Duplicate,
            format!("`{}` is already the name of a {sort}", name.text),
        )
        .at(
            name.span,
            format!("this would hide the {sort}, and not change it"),
        )
        .at(self.declaration(hidden).1?, format!("the {sort}"));
        Some(problem.help(help))
    }

    fn misplaced(&self, statement: &ast::Stmt) -> Option<Problem> {
        use ast::StmtKind as Written;
        let (message, help) = match (&statement.kind, self.body.site) {
            (Written::Step { .. }, Site::Procedure) => (
                "a step can't be inside an `if` or a loop",
                "Move it to the top level of the procedure: `step x = if test then a else b`. Or use `let`.",
            ),
            (Written::Step { .. }, Site::Handler(_)) => (
                "only a procedure has steps",
                "To change a step, leave out `step`. For a value of your own use `let`, and for a new step `extend procedure`.",
            ),
            (Written::Step { .. }, _) => ("only a procedure has steps", "Use `let`."),
            (Written::Stop { .. }, Site::Procedure) => return None,
            (Written::Stop { .. }, Site::Handler(_)) => (
                "a rule can't `stop` a procedure",
                "Use `forbid` in a `before`, or set the step that the procedure stops on. To skip lines, use `if`.",
            ),
            (Written::Stop { .. }, _) => (
                "`stop` works only in the body of a procedure",
                "To skip lines, use `if`.",
            ),
            (Written::Forbid(_), Site::Procedure | Site::Handler(Point::Before)) => return None,
            (Written::Forbid(_), Site::Handler(_)) => (
                "it is too late to `forbid` here",
                "Move it to a rule's `before`, which runs ahead of the first step.",
            ),
            (Written::Forbid(_), _) => (
                "`forbid` works only in the body of a procedure, or in a `before`",
                "To tell the table something, use `say`.",
            ),
            (Written::Ignore(_), site) if !matches!(site, Site::Handler(_)) => (
                "`ignore` works only inside a rule",
                "Put it in one, as in `before P { ignore Rule }`. To take a rule from a record, use `loses`.",
            ),
            (Written::Summary(_), Site::Procedure) => (
                "a summary can't be inside an `if` or a loop",
                "Move it to the top level of the procedure: `summary if test then \"…\" else \"…\"`.",
            ),
            (Written::Summary(_), _) => (
                "only a procedure has a summary",
                "To tell the table something, use `say`. To change a procedure's summary, put a new one in `extend procedure`.",
            ),
            (Written::Expect(_), site) if site != Site::Example => (
                "`expect` works only in an example",
                "Put it in `example \"what it shows\" { ... }`.",
            ),
            _ => return None,
        };
        Some(
            Problem::error(Code::Misplaced, message)
                .at(statement.span, "")
                .help(help),
        )
    }
}

pub fn only_if(condition: Option<Expr>, then: Block, span: Span) -> Block {
    let Some(condition) = condition else {
        return then;
    };
    let otherwise = Vec::new();
    let kind = StmtKind::If {
        condition,
        then,
        otherwise,
    };
    vec![Stmt { kind, span }]
}

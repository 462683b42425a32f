//! Blocks and statements.

use super::{Builder, Parts, compact};
use crate::base::wording::with_commas;
use crate::base::{Code, Problem, Span, limits};
use crate::syntax::ast::{Block, Duration, ForHead, Operator, Stmt, StmtKind};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub(super) fn block(&mut self, pair: Pair) -> Block {
        compact(Parts::of(pair).map(|each| self.statement(each)))
    }

    pub(super) fn statement(&mut self, pair: Pair) -> Stmt {
        let (sort, span) = (pair.as_rule(), self.span(&pair));
        let mut parts = Parts::of(pair);
        let kind = match sort {
            Rule::step => self.step(parts, span),
            Rule::let_statement => self.let_statement(parts),
            Rule::if_statement => self.if_statement(parts, span),
            Rule::for_loop => StmtKind::For {
                head: self.for_head(&mut parts),
                body: self.block(parts.first()),
            },
            Rule::while_loop => StmtKind::While {
                condition: self.value(parts.first()),
                body: self.block(parts.first()),
            },
            Rule::stop => StmtKind::Stop {
                unless: parts.has(Rule::unless),
                condition: parts.next().map(|condition| self.value(condition)),
            },
            Rule::forbid => StmtKind::Forbid(self.value(parts.first())),
            Rule::ignore => StmtKind::Ignore(parts.map(|rule| self.qualified(rule)).collect()),
            Rule::say => StmtKind::Say(self.value(parts.first())),
            Rule::summary => StmtKind::Summary(self.value(parts.first())),
            Rule::expect => StmtKind::Expect(self.value(parts.first())),
            Rule::rhai => {
                let code = parts.first();
                let span = self.span(&code);
                let code = self.abridged.map_or(code.as_str(), |_| self.source(span));
                StmtKind::Rhai {
                    code: code.to_owned(),
                    span,
                }
            }
            _ => self.action(parts),
        };
        Stmt { kind, span }
    }

    fn let_statement(&mut self, mut parts: Parts) -> StmtKind {
        let name = self.new_name(parts.first());
        if parts.has(Rule::be) {
            let value = self.value(parts.first());
            return StmtKind::Alias { name, value };
        }
        StmtKind::Let {
            name,
            ty: self.optional_type(&mut parts),
            value: self.value(parts.first()),
        }
    }

    pub(super) fn for_head(&mut self, parts: &mut Parts) -> Box<ForHead> {
        Box::new(ForHead {
            item: self.new_name(parts.first()),
            list: self.value(parts.first()),
            filter: parts
                .optional(&[Rule::wrapped])
                .map(|filter| self.value(filter)),
            key: parts
                .optional(&[Rule::sort_key])
                .map(|key| self.value(Parts::of(key).first())),
        })
    }

    fn step(&mut self, mut parts: Parts, span: Span) -> StmtKind {
        let place = parts.optional(&[Rule::step_place]);
        StmtKind::Step {
            after: place.map(|place| self.name(Parts::of(place).first())),
            name: self.new_name(parts.first()),
            description: self.description(span),
            first_line: (self.description_lines(span).into_iter())
                .find(|line| !line.is_empty())
                .unwrap_or_default()
                .to_owned(),
            ty: self.optional_type(&mut parts),
            value: self.value(parts.first()),
        }
    }

    /// The grammar gives a flat chain of conditions and blocks; the AST nests them.
    fn if_statement(&mut self, mut parts: Parts, span: Span) -> StmtKind {
        let outer_branches = self.branches;
        let (condition, then) = (self.value(parts.first()), self.block(parts.first()));
        let mut further = Vec::new();
        while let Some(condition) = parts.optional(&[Rule::wrapped]) {
            self.branches += 1;
            if self.branches > limits::OPERATORS {
                self.report(too_many_branches(self.span(&condition)));
                parts.by_ref().for_each(drop);
                break;
            }
            further.push((self.value(condition), self.block(parts.first())));
        }
        let mut otherwise = parts.next().map_or_else(Vec::new, |last| self.block(last));
        self.branches = outer_branches;
        for (condition, then) in further.into_iter().rev() {
            let span = condition.span.to(span);
            let kind = StmtKind::If {
                condition,
                then,
                otherwise,
            };
            otherwise = vec![Stmt { kind, span }];
        }
        StmtKind::If {
            condition,
            then,
            otherwise,
        }
    }

    fn action(&mut self, mut parts: Parts) -> StmtKind {
        let subject = self.value(parts.first());
        let Some(verb) = parts.next().map(|verb| verb.as_rule()) else {
            return StmtKind::Expr(subject);
        };
        let value = self.value(parts.first());
        let operator = match verb {
            Rule::assign => None,
            Rule::add_to => Some(Operator::Add),
            Rule::take_from => Some(Operator::Subtract),
            Rule::multiply_by => Some(Operator::Multiply),
            _ => {
                return StmtKind::Grant {
                    holder: subject,
                    gains: verb == Rule::gains,
                    rule: value,
                    duration: self.duration(parts.next()),
                };
            }
        };
        StmtKind::Assign {
            target: subject,
            operator,
            value,
        }
    }

    fn duration(&mut self, pair: Option<Pair>) -> Duration {
        match pair {
            None => Duration::Lasting,
            Some(now) if now.as_rule() == Rule::now => Duration::Now,
            Some(rounds) => Duration::Rounds(self.value(rounds)),
        }
    }
}

fn too_many_branches(span: Span) -> Problem {
    let message = format!(
        "this `if` has too many branches: the limit is {}",
        with_commas(limits::OPERATORS)
    );
    Problem::error(Code::Limit, message)
        .at(span, "one too many")
        .help("A table can have any number of rows.")
}

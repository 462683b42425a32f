//! Puts the steps of a procedure and of its extensions in one order.

use rustc_hash::FxHashMap;

use super::Declarer;
use super::capitals::not_lower_snake;
use super::declarations::{ProcedureLine, step_name};
use super::parts::FirstDeclarers;
use crate::base::{Code, Problem};
use crate::check::hints::suggester::no_such_step;
use crate::check::index::Symbol;
use crate::check::names::{Definition, Meaning, Scope, tie};
use crate::check::types::inferred::Inferred;
use crate::model::{Callable, Declared, NameHome, ProcedureId, Step, Type};
use crate::syntax::ast::{self, StmtKind};

impl<'a> Declarer<'a, '_> {
    pub fn steps(&mut self, id: ProcedureId) {
        let first_declarers = FirstDeclarers::of(&self.declarations.procedures[id.0]);
        let mut lines = self.merged_lines(id, &first_declarers);
        let steps = lines
            .iter()
            .filter(|line| step_name(line.statement).is_some());
        self.book[id].steps.reserve_exact(steps.count());
        for line in &mut lines {
            let StmtKind::Step {
                name,
                description,
                first_line,
                ty,
                after,
                ..
            } = &line.statement.kind
            else {
                continue;
            };
            if let Some(after) = after
                && let Some(at) =
                    self.names
                        .position(&self.book, line.pack, Scope::Steps(id), &after.text)
            {
                self.recorder.symbol(after.span, Symbol::Step(id, at));
            }
            let mut about = Declared {
                span: line.statement.span,
                ..first_declarers.part(&self.book, line.pack, name, description)
            };
            let at = self.book[id].steps.len();
            if !self.may_name_step(id, name, line.pack)
                || !self.name_part(
                    Scope::Steps(id),
                    Meaning::Position(at),
                    &mut about,
                    line.pack,
                )
            {
                continue;
            }
            line.step = Some(at);
            self.book[id].steps.push(Step {
                about,
                ty: Type::Unknown,
                instead: Vec::new(),
                on: Vec::new(),
                first_line: first_line.clone(),
                prompt: Vec::new(),
            });
            if let Some(ty) = ty {
                let ty = self.written_type(line.pack, ty);
                self.state(Inferred::Step(id, at), ty);
            }
        }
        self.declarations.bodies.push(lines);
    }

    fn may_name_step(&mut self, id: ProcedureId, name: &ast::Name, pack: usize) -> bool {
        self.problems.extend(not_lower_snake(name, "a step"));
        let parameters = Scope::Parameters(Callable::Procedure(id));
        let written = &self.declarations.parameters[&Callable::Procedure(id)];
        let is_own = |it: &&Definition| matches!(it.meaning, Meaning::Position(at) if it.pack == pack || written[at].0 == pack);
        let problem = if name.text == "allowed" {
            Problem::error(Code::Naming, "no step may be called `allowed`").at(
                name.span,
                "every outcome has an `allowed` already, which `forbid` makes false",
            )
        } else if let Some(parameter) = self.names.all(parameters, &name.text).iter().find(is_own) {
            Problem::error(
                Code::Duplicate,
                format!("`{}` is both a step and a parameter", name.text),
            )
            .at(name.span, "the step")
            .at(parameter.span, "the parameter")
        } else {
            return true;
        };
        self.problems
            .push(problem.help("Give the step another name."));
        self.names.mark_broken(&name.text);
        false
    }

    /// Steps that follow the same step keep the order of their declarations.
    fn merged_lines(
        &mut self,
        id: ProcedureId,
        first_declarers: &FirstDeclarers,
    ) -> Vec<ProcedureLine<'a>> {
        let mut lines: Vec<ProcedureLine<'a>> = Vec::new();
        let mut followers: Vec<Vec<usize>> = Vec::new();
        let mut top = Vec::new();
        let mut named: FxHashMap<&str, Vec<(usize, NameHome)>> = FxHashMap::default();
        let history = self.declarations.procedures[id.0].clone();
        let mut written = self.lines_in_force(&history, Scope::Steps(id));
        for &edition in &history.editions[1..] {
            written.extend(edition.statements().iter().map(|line| (edition, line)));
        }
        let in_force = history.current().item;
        let extensions = &history.editions[1..];
        for (edition, statement) in written {
            let line = ProcedureLine {
                pack: edition.pack,
                statement,
                step: None,
                is_extension: !std::ptr::eq(edition.item, in_force),
            };
            let is_kept = line.is_extension
                && !extensions
                    .iter()
                    .any(|it| std::ptr::eq(it.item, edition.item));
            let leader = match &statement.kind {
                _ if is_kept => None,
                StmtKind::Step {
                    after: Some(after), ..
                } => {
                    let (pack, name) = self.names.viewpoint(&self.book, line.pack, &after.text);
                    let steps = named.get(name).into_iter().flatten();
                    let nearest = self.book.nearest(pack, steps, |step| step.1);
                    if nearest.iter().any(|step| step.1 != nearest[0].1) {
                        let tied = nearest.iter().filter_map(|&&(at, home)| {
                            let name = step_name(lines[at].statement)?;
                            Some(first_declarers.part(&self.book, home.pack, name, ""))
                        });
                        let tied: Vec<Declared> = tied.collect();
                        self.problems.push(tie(
                            &self.book,
                            line.pack,
                            name,
                            after.span,
                            tied.iter(),
                        ));
                    }
                    let leader = nearest.first().map(|step| step.0);
                    if leader.is_none() || !line.is_extension {
                        self.misplaced_after(id, line, after, &lines);
                    }
                    leader.filter(|_| line.is_extension)
                }
                StmtKind::Step { .. } | StmtKind::Summary(_) => None,
                _ if line.is_extension => {
                    self.problems.push(only_steps(statement));
                    continue;
                }
                _ => None,
            };
            leader
                .map_or(&mut top, |leader| &mut followers[leader])
                .push(lines.len());
            if let Some(name) = step_name(statement) {
                let pack = first_declarers.part(&self.book, line.pack, name, "").pack;
                let is_late = self.is_late(pack, Scope::Steps(id), name);
                named
                    .entry(&name.text)
                    .or_default()
                    .push((lines.len(), NameHome { pack, is_late }));
            }
            lines.push(line);
            followers.push(Vec::new());
        }
        let mut waiting: Vec<usize> = top.into_iter().rev().collect();
        std::iter::from_fn(|| {
            let next = waiting.pop()?;
            waiting.extend(followers[next].iter().rev());
            Some(lines[next])
        })
        .collect()
    }

    fn misplaced_after(
        &mut self,
        id: ProcedureId,
        line: ProcedureLine,
        after: &ast::Name,
        earlier: &[ProcedureLine],
    ) {
        let problem = if line.is_extension {
            let steps = earlier.iter().filter_map(|line| step_name(line.statement));
            let steps = steps.map(|name| name.text.clone());
            no_such_step(&self.suggester, &self.book[id].about.name, after, steps)
        } else {
            Problem::error(
                Code::Misplaced,
                "`after` places a step only in `extend procedure`",
            )
            .at(after.span, "")
            .help("Here steps run in the order written: move the step to where it belongs.")
        };
        self.problems.push(problem);
    }
}

fn only_steps(statement: &ast::Stmt) -> Problem {
    Problem::error(
        Code::Misplaced,
        "`extend procedure` can add only steps, parameters and a summary",
    )
    .at(statement.span, "this is not a step")
    .help("Put it in a `rule` that acts `on` the step that it should follow.")
}

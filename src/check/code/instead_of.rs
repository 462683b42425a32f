//! An `instead of` handler must set its step, and can't read it before that.

use crate::base::limits::deeper;
use crate::base::{Code, Problem, Span};
use crate::check::checker::Checker;
use crate::check::types::is_unknown;
use crate::model::{Block, Expr, ExprKind, Handler, StmtKind, Var};

impl Checker<'_> {
    pub fn check_instead(&mut self, handler: &Handler, step: usize) {
        let mut flow = Flow {
            step: Var::Step(step),
            early_read: None,
            is_spoilt: false,
        };
        handler.when.iter().for_each(|when| flow.read(when));
        let is_set = flow.sets(&handler.body);
        let procedure = &self.book[handler.procedure];
        let (name, ty) = (&procedure.steps[step].about.name, &procedure.steps[step].ty);
        let on = format!("on {}.{name}", procedure.about.name);
        let problem = match flow.early_read {
            _ if flow.is_spoilt || is_unknown(ty) => return,
            Some(read) => Problem::error(Code::TooEarly, format!("`{name}` has no value yet at this point"))
                .at(read, "")
                .at(handler.header, "this runs in place of the step's own value")
                .help(format!("Set it with `{name} = ...`. To change the value that it would have had, use `{on}`.")),
            None if is_set => return,
            None => Problem::error(Code::StepNotSet, format!("this `instead of` must set `{name}`, whichever way it goes"))
                .at(handler.header, "it runs in place of the step's own value")
                .help(format!("Add `{name} = ...`. To step in only at times, move the test to a `when`, or use `{on}`.")),
        };
        self.report(problem);
    }
}

struct Flow {
    step: Var,
    early_read: Option<Span>,
    is_spoilt: bool,
}

impl Flow {
    fn is_step(&self, value: &Expr) -> bool {
        matches!(value.kind, ExprKind::Var(var) if var == self.step)
    }

    fn read(&mut self, value: &Expr) {
        self.is_spoilt |= value.walk().any(|part| is_unknown(&part.ty));
        self.early_read = self.early_read.or(value
            .walk()
            .find(|part| self.is_step(part))
            .map(|part| part.span));
    }

    /// Whether every way through the block sets the step.
    fn sets(&mut self, block: &Block) -> bool {
        block.iter().any(|statement| match &statement.kind {
            StmtKind::Assign { target, value } if self.is_step(target) => {
                self.read(value);
                true
            }
            StmtKind::Rhai { script, bindings } => {
                let mut bound = script.bindings.iter().zip(bindings);
                bound.any(|(binding, value)| binding.is_surely_set && self.is_step(value))
            }
            kind => {
                let (values, blocks) = statement.children();
                values.into_iter().for_each(|value| self.read(value));
                let setting = blocks
                    .into_iter()
                    .filter(|block| deeper(|| self.sets(block)))
                    .count();
                matches!(kind, StmtKind::If { .. }) && setting == 2
            }
        })
    }
}

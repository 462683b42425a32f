//! Notes in the index the variables of a body, and the names in its Rhai.

use super::variables::Origin;
use crate::base::Span;
use crate::check::checker::Checker;
use crate::check::index::{Expected, Symbol};
use crate::check::names::{Meaning, Scope};
use crate::model::{Expr, ExprKind, Type, Var, Variable};
use crate::script::{self, Word};
use crate::syntax::RatedName;

impl Checker<'_> {
    /// Notes a variable's name, where it is declared or used.
    pub fn record_variable(&self, name: Span, var: Var) {
        if let Some(symbol) = self.symbol_of(var) {
            self.recorder.symbol(name, symbol);
        }
    }

    fn symbol_of(&self, var: Var) -> Option<Symbol> {
        match var {
            Var::Parameter(at) => self.body.owner.map(|owner| Symbol::Parameter(owner, at)),
            Var::Step(at) => self.body.procedure().map(|id| Symbol::Step(id, at)),
            Var::Local(local) => match self.body.origins[local] {
                (Origin::Key, declared) if declared.start == declared.end => None,
                // See `take_inputs`: an input has its position in place of a span.
                (Origin::Alias(_), position) if position.start == position.end => {
                    Some(Symbol::Input(position.start as usize))
                }
                (Origin::Input, position) => Some(Symbol::Input(position.start as usize)),
                (_, declared) => Some(Symbol::Local(declared)),
            },
        }
    }

    /// Notes the names in a block whose meaning is certain. `bound` gives what a name from outside stands for.
    pub fn record_rhai<'e>(
        &self,
        code: &str,
        span: Span,
        bound: impl Fn(&str) -> Option<&'e Expr>,
    ) {
        self.recorder.script(span);
        // Code that was repaired is not where its span says.
        if !self.recorder.is_on() || code.len() != span.range().len() {
            return;
        }
        let names = script::names(code, span);
        for path in &names.paths {
            let Some(value) = bound(&path.root) else {
                continue;
            };
            match (path.root_span, &value.kind) {
                (Some(name), ExprKind::Var(var)) => self.record_variable(name, *var),
                (Some(name), ExprKind::Constant(id)) => {
                    self.recorder.meaning(name, Meaning::Constant(*id))
                }
                _ => {}
            }
            let mut ty = &value.ty;
            for step in &path.steps {
                let Some(inner) = self.record_part(ty, step.as_ref()) else {
                    break;
                };
                ty = inner;
            }
        }
        for word in &names.rules {
            self.record_rule_in_text(word);
        }
    }

    /// Notes a property or an index of a value in Rhai, and gives its type.
    fn record_part<'t>(&'t self, whole: &'t Type, step: Option<&Word>) -> Option<&'t Type> {
        let note = |scope| {
            let meaning = self.find(scope, &step?.text)?;
            self.recorder
                .symbol(step?.span, Symbol::new(scope, meaning));
            match meaning {
                Meaning::Position(at) => Some(at),
                _ => None,
            }
        };
        match whole {
            Type::List(item) => Some(item),
            Type::Map(choice, item) => {
                note(Scope::Members(*choice));
                Some(item)
            }
            Type::Record(id) => Some(&self.book[*id].fields[note(Scope::Fields(*id))?].ty),
            Type::Outcome(id) => Some(&self.book[*id].steps[note(Scope::Steps(*id))?].ty),
            _ => None,
        }
    }

    fn record_rule_in_text(&self, word: &Word) {
        for reading in RatedName::readings(&word.text) {
            let mut rules = self
                .names
                .things_seen(&self.book, self.body.pack, reading.name);
            rules.retain(|it| matches!(it.scope, Scope::Rules(Some(_))));
            if let [only] = rules[..] {
                let start = word.span.range().end - word.text.trim_start().len();
                let name = Span::new(word.span.file, start..start + reading.name.len());
                self.recorder.meaning(name, only.meaning);
            }
            if !rules.is_empty() {
                return;
            }
        }
    }

    /// If the cursor is in this name, notes what belongs there and which variables are in scope.
    pub fn record_cursor(&mut self, name: &str, expected: impl FnOnce() -> Expected) {
        if !self.recorder.is_cursor(name) {
            return;
        }
        let names = self.variable_names();
        let part = |name: &String| {
            let var = self
                .variable(name)
                .filter(|var| !matches!(var, Var::Local(_)))?;
            Some((name.clone(), self.symbol_of(var)?))
        };
        let parts = names.iter().filter_map(part).collect();
        let with_type = |name: String| {
            let ty = self.variable(&name).map(|var| self.variable_type(var))?;
            Some(Variable { name, ty })
        };
        let variables = names.into_iter().filter_map(with_type).collect();
        self.recorder.expects(name, self.body.pack, expected());
        self.recorder
            .add_to_cursor(|cursor| (cursor.variables, cursor.parts) = (variables, parts));
    }
}

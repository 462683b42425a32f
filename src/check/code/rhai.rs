//! Hands a `rhai { }` block the names that are in scope.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::resolve::{Named, is_constant};
use crate::base::{Code, Problem, Span};
use crate::check::checker::Checker;
use crate::check::names::{Meaning, Scope};
use crate::check::types::inferred::Inferred;
use crate::check::types::{core, is_open, is_unknown, typed, unknown};
use crate::model::{Expr, ExprKind, StmtKind, Type, Var};
use crate::script::{Access, InScope, Script};

impl Checker<'_> {
    pub fn rhai(&mut self, code: &str, span: Span) -> Option<StmtKind> {
        // Infer every type that the script could reach now, since nothing can be inferred while it borrows the
        // rulebook.
        let mut reachable: FxHashMap<&str, (Expr, Access)> = FxHashMap::default();
        let variables = self.variable_names();
        let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        for word in words.chain(variables.iter().map(String::as_str)) {
            if !reachable.contains_key(word) {
                reachable.extend(self.binding(word, span).map(|binding| (word, binding)));
            }
        }
        self.complete(
            reachable
                .values()
                .map(|(value, _)| value.ty.clone())
                .collect(),
        );
        self.record_rhai(code, span, |name| {
            reachable.get(name).map(|(value, _)| value)
        });
        let mut scope = |name: &str| {
            let (value, access) = reachable.get(name)?;
            Some(InScope {
                ty: value.ty.clone(),
                access: *access,
            })
        };
        let pack = self.body.pack.min(self.book.packs.len().saturating_sub(1));
        let script = Script::check(
            &self.book,
            pack,
            code,
            span,
            &mut scope,
            &mut self.body.findings.problems,
        )?;
        for binding in script
            .bindings
            .iter()
            .filter(|binding| binding.is_written && is_open(&binding.ty))
        {
            let problem = Problem::error(
                Code::NeedsType,
                format!("nothing says what `{}` holds", binding.name),
            )
            .at(span, "this block sets it")
            .help(format!(
                "Say so where it is declared, as in `{}: [number] = []`.",
                binding.name
            ));
            self.report(problem);
        }
        for binding in &script.bindings {
            if let Some(var) = self.variable(&binding.name) {
                self.refuse_ended(var, binding.span);
            }
        }
        let value = |name: &str| {
            reachable
                .get(name)
                .map_or(unknown(span), |(value, _)| value.clone())
        };
        let bindings = script
            .bindings
            .iter()
            .map(|binding| value(&binding.name))
            .collect();
        let script = Arc::new(script);
        Some(StmtKind::Rhai { script, bindings })
    }

    fn binding(&mut self, name: &str, span: Span) -> Option<(Expr, Access)> {
        if let Some(var) = self.variable(name) {
            let value = typed(ExprKind::Var(var), self.variable_type(var), span);
            let access = match self.access_to(var) {
                _ if is_unknown(&value.ty) => Access::Set,
                // The caller sees changes to such a parameter, so the block may set its fields but not replace it
                // whole.
                Access::Set
                    if matches!(var, Var::Parameter(_)) && value.ty.is_passed_in_place() =>
                {
                    Access::Change
                }
                access => access,
            };
            return Some((value, access));
        }
        let written = |constant: &Meaning| {
            constant
                .about(&self.book)
                .is_some_and(|about| about.own_name() == name)
        };
        let constants = self.nearest(&[Scope::Words], name, is_constant);
        let constant = constants
            .first()
            .filter(|_| constants.len() == 1)
            .map(|it| it.meaning)
            .or_else(|| self.find(Scope::Constants, name).filter(written));
        let constant = constant.filter(|meaning| matches!(meaning, Meaning::Constant(_)))?;
        Some((self.value_of(Named::Thing(constant), span), Access::Read))
    }

    /// Works out the type of every field and step that these types lead to.
    fn complete(&mut self, mut waiting: Vec<Type>) {
        let mut seen = FxHashSet::default();
        while let Some(ty) = waiting.pop().filter(|_| self.declarations.is_some()) {
            match *core(&ty) {
                _ if !seen.insert(core(&ty).clone()) => {}
                Type::Record(id) => {
                    for at in 0..self.book[id].fields.len() {
                        let ty = self.field_type(id, at);
                        self.book.to_mut()[id].fields[at].ty = ty.clone();
                        waiting.push(ty);
                    }
                }
                Type::Outcome(id) => waiting.extend(
                    (0..self.book[id].steps.len()).map(|at| self.type_of(Inferred::Step(id, at))),
                ),
                _ => {}
            }
        }
    }
}

//! From a program's text to a query for the drivers.

use std::sync::Arc;

use super::{Engine, Problems};
use crate::check;
use crate::diag::{Code, Problem, Sources, has_errors};
use crate::model::{Program, Rulebook};
use crate::query::Query;
use crate::syntax::{self, ast};

/// A program that has no errors, with the rules that it runs against.
#[derive(Clone)]
pub struct Prepared {
    /// With the program's own declarations, if it has any.
    pub engine: Engine,
    pub program: Program,
    /// The engine's, and the program's text.
    pub sources: Arc<Sources>,
    warnings: Vec<Problem>,
}

impl Engine {
    /// Parses and checks a program. Declarations in it are laid over the packs, for this program only.
    pub(crate) fn prepare(&self, text: &str) -> Result<Prepared, Problems> {
        let mut problems = Vec::new();
        let mut sources = Sources::clone(self.sources());
        let file = sources.add("program", text);
        let mut syntax = syntax::parse_program(file, text, &mut problems);
        let sources = Arc::new(sources);
        problems.extend(syntax.items.iter().filter_map(refuse_use));
        if has_errors(&problems) {
            return Err(Problems::new(problems, &sources));
        }
        let mut engine = self.clone();
        if !syntax.items.is_empty() {
            engine = self.with_items(std::mem::take(&mut syntax.items), &sources)?;
            let is_new = |warning: &&Problem| !self.rules.warnings.contains(warning);
            problems.extend(engine.rules.warnings.iter().filter(is_new).cloned());
        }
        let (book, names) = (engine.book(), &engine.rules.names);
        let program = check::check_program(book, names, &syntax, &engine.variables, &mut problems);
        if has_errors(&problems) {
            return Err(Problems::new(problems, &sources));
        }
        crate::audit::review_program(&program, &mut problems);
        Ok(Prepared {
            engine,
            program,
            sources,
            warnings: problems,
        })
    }
}

fn refuse_use(item: &ast::Item) -> Option<Problem> {
    let ast::ItemKind::Use { target, .. } = &item.kind else {
        return None;
    };
    let name = &target.text;
    let problem = Problem::error(Code::UseInProgram, "`use` belongs in a pack's file");
    let help = format!("load the pack with `-p {name}`, or with `:use {name}` in the REPL");
    Some(problem.at(item.span, "").help(help))
}

impl Prepared {
    pub fn book(&self) -> &Rulebook {
        self.engine.book()
    }

    pub fn query(&self) -> Query<'_> {
        Query {
            book: self.engine.book(),
            program: &self.program,
            inputs: &self.engine.values,
            cancel: &self.engine.cancel,
        }
    }

    /// The program's own warnings, then those found by running it.
    pub fn problems(&self, found: impl IntoIterator<Item = Problem>) -> Problems {
        Problems::new(self.warnings.iter().cloned().chain(found), &self.sources)
    }
}

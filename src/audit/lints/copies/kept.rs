//! The warning for a REPL variable that starts as a copy of another's records. The lines that will change it are not
//! known yet, so it is given when the copy is made.

use indexmap::IndexSet;

use super::Copies;
use super::body::Body;
use super::sources::offer_be;
use crate::base::wording::a_few;
use crate::base::{Code, Problem};
use crate::model::{StmtKind, Type, Var};

pub fn check(body: &Body<'_>, found: &mut Copies) {
    for statement in body.block {
        let StmtKind::Let(local, value) = &statement.kind else {
            continue;
        };
        if !body.outlives(Var::Local(*local)) {
            continue;
        }
        let mut sources = body.plain_sources(value);
        sources.retain(|source| {
            body.owners(source.stored)
                .into_iter()
                .any(|owner| body.outlives(owner))
        });
        let Some(first) = sources.first() else {
            continue;
        };
        let name = &body.locals[*local].name;
        let originals: IndexSet<String> = sources
            .iter()
            .map(|source| format!("`{}`", body.spell(source.stored)))
            .collect();
        let originals = a_few(&Vec::from_iter(originals));
        let on_purpose = match first.stored.ty {
            Type::List(_) => format!("[x() for x in {}]", body.spell(first.stored)),
            _ => format!("{}()", body.spell(first.stored)),
        };
        let message =
            format!("`{name}` is a copy, so what happens to it will not happen to {originals}");
        let help = format!(
            "{} To copy on purpose, add brackets, as in `{on_purpose}`.",
            offer_be(name, value, statement.span).text
        );
        let problem =
            Problem::warning(Code::ChangedCopy, message).at(value.span, "`=` copies this");
        found.warnings.push(problem.help(help));
        found.named.push(*local);
    }
}

//! Errors and advice for a name that is unknown, used too early, or not a value.

use super::habits::meant_spelling;
use super::wording::{article, qualified, sort_of_meaning};
use crate::base::names::{name_key, starts_lower};
use crate::base::wording::listed;
use crate::base::{Code, Help, Problem, Span};
use crate::check::checker::Checker;
use crate::check::code::builtin::built_in_names;
use crate::check::code::question::QUESTIONS;
use crate::check::code::resolve::Want;
use crate::check::code::variables::Site;
use crate::check::index::Expected;
use crate::check::names::{Meaning, Scope};
use crate::check::types::{core, unknown};
use crate::model::{Callable, Expr, Point, Type, Var};
use crate::syntax::{ast, spelled};

impl Checker<'_> {
    pub fn unknown_name(&mut self, name: &str, span: Span, want: Want) -> Expr {
        let may_be_member = !matches!(want, Want::Rule(_) | Want::Called(_));
        if self.names.is_broken(name) || (may_be_member && self.names.may_be_broken(name)) {
            return unknown(span);
        }
        if name == "break" {
            let problem = Problem::error(
                Code::Misplaced,
                "`break` works only as a line of a `for` or a `while`",
            )
            .at(span, "")
            .help("To end a procedure, use `stop`. To skip lines, use `if`.");
            return self.fail(problem);
        }
        let problem = Problem::error(
            Code::UnknownName,
            format!("nothing here is called `{name}`"),
        )
        .at(span, "");
        let help = self
            .out_of_reach(name)
            .or_else(|| meant_spelling(name, |other| self.variable(other).is_some()))
            .or_else(|| self.likely_meant(name, want));
        self.fail(problem.maybe_help(help))
    }

    /// Why a name that does exist can't be used here.
    fn out_of_reach(&self, name: &str) -> Option<Help> {
        let scopes = [
            Some(Scope::Words),
            self.body.owner.map(Scope::Parameters),
            self.body.procedure().map(Scope::Steps),
        ];
        let words = scopes
            .into_iter()
            .flatten()
            .filter_map(|scope| self.names.anywhere(scope, name));
        if let Some(hidden) = words
            .chain(self.names.things(name).iter().copied())
            .find(|found| !self.sees(found.pack))
        {
            let pack = &self.book.packs[hidden.pack].name;
            return Some(
                format!("The pack `{pack}` has it, but this pack doesn't `use` that one.").into(),
            );
        }
        if let Some((prefix, rest)) = name
            .split_once('.')
            .filter(|(prefix, _)| self.is_pack(prefix))
        {
            return Some(format!(
                "`{prefix}` is a pack, and has nothing called `{rest}`. `houserule show` lists what the packs hold."
            ).into());
        }
        if self.body.in_scope.contains_key(name) {
            return Some(format!(
                "An earlier `{name}` ended with its block. Declare it before the block to keep it."
            ).into());
        }
        if let Some(owner) = self.owner_of_field(name) {
            return Some(Help::did_you_mean(name, &format!("{owner}.{name}")));
        }
        let procedure = self.body.procedure()?;
        let is_let = |line: &crate::check::declare::declarations::ProcedureLine| matches!(&line.statement.kind, ast::StmtKind::Let { name: own, .. } | ast::StmtKind::Alias { name: own, .. } if own.text == name);
        let is_outside = matches!(self.body.site, Site::Handler(_))
            || self.body.is_in_summary
            || self.body.pack != self.book[procedure].about.pack;
        (is_outside && self.suggester.may_search() && self.declarations?.bodies[procedure.0].iter().any(is_let)).then(|| {
            let procedure = &self.book[procedure].about.name;
            match self.body.is_in_summary {
                true => format!("A summary sees only parameters and steps. Make it a step: `step {name} = ...`."),
                false => format!("In `{procedure}` it is a `let`, which is private. Rules see only parameters and steps."),
            }.into()
        })
    }

    /// A parameter that has a field of this name.
    fn owner_of_field(&self, name: &str) -> Option<&str> {
        let parameters = &self.book.callable(self.body.owner?).1.parameters;
        let has_it = |ty: &Type| matches!(ty, Type::Record(id) if self.position(Scope::Fields(*id), name).is_some());
        parameters
            .iter()
            .find(|parameter| has_it(&parameter.ty))
            .map(|parameter| &*parameter.about.name)
    }

    fn likely_meant(&self, name: &str, want: Want) -> Option<Help> {
        let pack = self.body.pack;
        let scopes = self.wanted_scopes(want);
        let fitting = || {
            self.names
                .listed(&self.book, pack, |scope| scopes.contains(&scope))
                .collect()
        };
        let is_thing_wanted = !scopes.is_empty() && !starts_lower(name);
        let closest = is_thing_wanted
            .then(|| self.suggester.closest(name, fitting))
            .flatten();
        let meant = closest.or_else(|| {
            self.suggester.closest(name, || {
                let is_global = |scope: Scope| could_fit(scope, want, &scopes);
                let global = self.names.listed(&self.book, pack, is_global);
                let built_in = built_in_names()
                    .chain(QUESTIONS)
                    .filter(|_| matches!(want, Want::Called(_)));
                let words = built_in.chain(["true", "false", "none"]).map(String::from);
                let variables = self.variable_names().into_iter().chain(self.later_steps());
                global.chain(words).chain(variables).collect()
            })
        });
        let is_built_in = built_in_names().chain(QUESTIONS).any(|known| known == name);
        if is_built_in && !meant.as_deref().is_some_and(starts_lower) {
            return Some(format!("To use the built-in function, write `{name}(...)`.").into());
        }
        // In a body, a misspelt lower-case name most likely means a variable, so don't suggest a capitalised thing.
        let is_far_fetched = |meant: &String| {
            starts_lower(name)
                && !starts_lower(meant)
                && name_key(meant) != name_key(name)
                && scopes.is_empty()
                && self.body.owner.is_some()
        };
        if let Some(meant) = meant.filter(|meant| !is_far_fetched(meant)) {
            let written = match self.names.things(&meant).first() {
                Some(thing) if spelled(&meant).starts_with('"') => qualified(&self.book, thing),
                _ => spelled(&meant),
            };
            let mut help = Help::did_you_mean(name, &written);
            if let Some(id) = self
                .body
                .procedure()
                .filter(|_| self.later_steps().contains(&meant))
            {
                let owner = &self.book[id].about.name;
                help.text += &format!(
                    " That step comes later, so it needs `on {owner}.{meant}`, or a later step."
                );
            }
            return Some(help);
        }
        let could_be = || {
            let fits = |scope: Scope| could_fit(scope, want, &scopes);
            self.names.listed(&self.book, pack, fits).collect()
        };
        let longer = (!starts_lower(name)).then(|| self.suggester.longer_names(name, could_be));
        longer
            .flatten()
            .or_else(|| self.what_there_is(name, &scopes).map(Help::from))
    }

    /// The steps that have no value yet where a handler runs.
    fn later_steps(&self) -> Vec<String> {
        let is_handler = matches!(self.body.site, Site::Handler(_));
        let procedure = self.body.procedure().filter(|_| is_handler);
        let steps = procedure.iter().flat_map(|&id| &self.book[id].steps);
        let is_later =
            |name: &&str| self.parameter_or_step(name).is_some() && self.variable(name).is_none();
        let names = steps.map(|step| step.about.own_name());
        names.filter(is_later).map(String::from).collect()
    }

    fn what_there_is(&self, name: &str, scopes: &[Scope]) -> Option<String> {
        if !self.suggester.may_search() {
            return None;
        }
        let variables = self.variable_names();
        Some(match scopes {
            _ if starts_lower(name) && !variables.is_empty() => {
                format!("Here you can use {}.", listed(&variables, "and"))
            }
            [Scope::Members(choice)] => {
                let choice = &self.book[*choice];
                let members: Vec<String> = choice
                    .members
                    .iter()
                    .map(|member| spelled(&member.name))
                    .collect();
                format!(
                    "The members of `{}` are {}.",
                    choice.about.name,
                    listed(&members, "and")
                )
            }
            _ if self.names.is_empty() && self.body.site == Site::Program => {
                "No rules are loaded. Name a pack with `-p` (in the REPL, `:use`), or declare it first.".to_owned()
            }
            _ => "Declare it, or look for its name with `houserule show`.".to_owned(),
        })
    }

    fn wanted_scopes(&self, want: Want) -> Vec<Scope> {
        match want {
            Want::Value(hint) | Want::Called(hint) => match (core(hint), hint.held_kind()) {
                (Type::Choice(id), _) => vec![Scope::Members(*id)],
                (Type::Record(id), _) => vec![Scope::Entries(*id), Scope::Constants],
                (_, Some(kind)) => vec![Scope::Rules(Some(kind))],
                _ => Vec::new(),
            },
            Want::Rule(kinds) => kinds.iter().map(|&kind| Scope::Rules(Some(kind))).collect(),
            Want::Record => Vec::new(),
        }
    }

    pub fn variable_names(&self) -> Vec<String> {
        let parameters = self
            .body
            .owner
            .map_or(&[][..], |owner| &self.book.callable(owner).1.parameters);
        let steps = self
            .body
            .procedure()
            .map_or(&[][..], |id| &self.book[id].steps);
        let parts = parameters
            .iter()
            .map(|part| &part.about)
            .chain(steps.iter().map(|part| &part.about));
        let locals = self
            .body
            .opened
            .iter()
            .map(|&local| &self.body.locals[local].name);
        let all = parts
            .map(|about| about.own_name())
            .chain(locals.map(String::as_str));
        let distinct: indexmap::IndexSet<&str> =
            all.filter(|name| self.variable(name).is_some()).collect();
        distinct.into_iter().map(String::from).collect()
    }

    /// After `Choice.`, `kind.` or `Record.`, and for the keys of tables and maps.
    pub fn unknown_within(&mut self, scope: Scope, name: &ast::Name) {
        self.record_cursor(&name.text, || Expected::NameIn(scope));
        if self.reports_tie(scope, name) || self.names.may_be_broken(&name.text) {
            return;
        }
        let text = &name.text;
        let all = || {
            self.names
                .listed(&self.book, self.body.pack, |other| other == scope)
                .collect()
        };
        let (message, help) = match scope {
            Scope::Members(id) => {
                let members = self.book[id]
                    .members
                    .iter()
                    .filter(|member| self.sees(member.pack));
                let help = self.suggester.or_list(
                    text,
                    "Its members are",
                    members.map(|member| member.name.clone()),
                );
                (
                    format!(
                        "`{}` has no member called `{text}`",
                        self.book[id].about.name
                    ),
                    help,
                )
            }
            Scope::Entries(id) => {
                let record = &self.book[id].about.name;
                let help = match self.position(Scope::Fields(id), text) {
                    Some(_) => Some(format!(
                        "`{record}` is a sort of record. Take the field of one entry or parameter."
                    ).into()),
                    None => self.suggester.among(text, all),
                };
                (format!("there is no `{record}` called `{text}`"), help)
            }
            Scope::Rules(Some(id)) => (
                format!("there is no {} called `{text}`", self.book[id].about.name),
                self.suggester.among(text, all),
            ),
            _ => (
                format!("there is no rule called `{text}`"),
                self.suggester.among(text, all),
            ),
        };
        let problem = Problem::error(Code::UnknownName, message).at(name.span, "");
        self.report(problem.maybe_help(help));
    }

    pub fn too_early(&mut self, var: Var, span: Span) -> Expr {
        let (name, declared) = self.declaration(var);
        if self.names.is_broken(&name) {
            return unknown(span);
        }
        let owner = self
            .body
            .owner
            .map_or("", |owner| &self.book.callable(owner).0.name);
        let (label, help) = match (var, self.body.site) {
            (Var::Step(_), Site::Handler(Point::Before)) => (
                "a `before` runs ahead of this step",
                format!("Use `on {owner}.{name}`, or a later step, or `after {owner}`."),
            ),
            (Var::Step(_), Site::Handler(_)) => (
                "this step comes later",
                format!("Use `on {owner}.{name}`, or a later step, or `after {owner}`."),
            ),
            (Var::Step(at), Site::Procedure) if at == self.body.steps => (
                "this step gives it its value",
                "A step can be used only below its own line.".to_owned(),
            ),
            (Var::Step(_), _) => (
                "this step comes later",
                "A step can be used only below its own line.".to_owned(),
            ),
            _ => (
                "this parameter",
                "A default can use only the parameters before it.".to_owned(),
            ),
        };
        let problem = Problem::error(
            Code::TooEarly,
            format!("`{name}` has no value yet at this point"),
        )
        .at(span, "");
        self.fail(problem.at(declared.unwrap_or(span), label).help(help))
    }

    pub fn not_a_value(&mut self, meaning: Meaning, span: Span) -> Expr {
        let name = spelled(meaning.about(&self.book).map_or("", |about| &about.name));
        let help = match meaning {
            Meaning::Callable(callable) => {
                let needed = self.book.callable(callable).1.leading().iter();
                let needed = needed.map(|parameter| &*parameter.about.name).collect::<Vec<_>>().join(", ");
                match callable {
                    Callable::Table(id) => {
                        let table = if needed.is_empty() { name.clone() } else { format!("{name}({needed})") };
                        match (self.table_rolls(id), self.book[id].keys.len()) {
                            (true, _) => format!("Write `roll {table}` to roll on it, or `{table}[...]` to look up a row."),
                            (_, 1) => format!("Write `{table}[...]` to look up a row."),
                            _ => format!("Write `{table}[row, column]` to look up a cell."),
                        }
                    }
                    _ => format!("Call it with brackets: `{name}({needed})`."),
                }
            }
            Meaning::Choice(id) => match self.book[id].members.first() {
                Some(first) => format!("Name one of its members, such as `{}`.", spelled(&first.name)),
                None => "It has no members.".to_owned(),
            },
            Meaning::Record(_) => format!("Name one of its entries, or make a new one with `{name}(...)`."),
            _ => "A plain `rule` is always active, so nothing holds it. Give it a kind to hand it out.".to_owned(),
        };
        let sort = match meaning {
            Meaning::Rule(_) => "a plain rule".to_owned(),
            Meaning::Record(_) => "a sort of record".to_owned(),
            _ => article(sort_of_meaning(&self.book, meaning)),
        };
        let problem = Problem::error(
            Code::NotAValue,
            format!("`{name}` is {sort}, but a value is needed here"),
        );
        self.fail(problem.at(span, "").help(help))
    }
}

/// Whether the names of `scope` are worth offering. `wanted` are the scopes whose things have the very type needed.
fn could_fit(scope: Scope, want: Want, wanted: &[Scope]) -> bool {
    let takes_no_thing = matches!(
        want,
        Want::Value(Type::Number | Type::Flag | Type::Text | Type::Dice | Type::Roll)
    );
    match scope {
        Scope::Words | Scope::Constants => true,
        Scope::Types => !matches!(want, Want::Rule(_)) && !takes_no_thing,
        Scope::Members(_) if matches!(want, Want::Called(_) | Want::Rule(_)) => false,
        _ if !wanted.is_empty() => wanted.contains(&scope),
        _ => scope.holds_things() && !takes_no_thing,
    }
}

//! Checks a block at load, and works out what it reads, changes and rolls.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::errors::suggesting;
use super::library::{self, MOST_SUGGESTIONS, VisibleFunctions};
use super::mentions::{How, MentionFinder, Mentions, Path};
use super::paths::Typing;
use super::sure_sets::surely_sets;
use super::{Access, Binding, InScope, Script, Text, Use, engine, fresh_id};
use crate::base::{Code, Problem, Span, closest, has_errors};
use crate::model::script::Functions;
use crate::model::{Rulebook, Type};

struct BindingFinder<'a> {
    book: &'a Rulebook,
    text: &'a Text,
    visible: VisibleFunctions<'a>,
    mentions: &'a Mentions,
    uses_this: bool,
    /// `None` for a name that is a function's, or unknown.
    bindings: IndexMap<&'a str, Option<Binding>>,
    problems: &'a mut Vec<Problem>,
}

impl Script {
    /// Needs the book's scripts, the names of its rules, and the fields of its records.
    pub fn check(
        book: &Rulebook,
        pack: usize,
        code: &str,
        span: Span,
        scope: &mut dyn FnMut(&str) -> Option<InScope>,
        problems: &mut Vec<Problem>,
    ) -> Option<Script> {
        let earlier = problems.len();
        let text = Text::new(code, span);
        let ast = engine::compile(&text)
            .map_err(|problem| problems.push(*problem))
            .ok()?;
        let mut own = Functions::new();
        let functions = library::declare(&ast, &text, pack, &mut own, problems);
        let visible = VisibleFunctions {
            library: &book.scripts,
            pack,
            own: &own,
        };
        for function in &functions {
            visible.check_function(function, &text, problems);
        }
        let mentions = MentionFinder::new(&ast).of_block(ast.statements());
        visible.check_calls(&mentions, &text, problems);
        let reach = visible.reach(&mentions);
        let checker = BindingFinder {
            book,
            text: &text,
            visible,
            mentions: &mentions,
            uses_this: reach.uses_this,
            bindings: IndexMap::new(),
            problems,
        };
        let mut bindings = checker.bind(scope);
        for binding in bindings.iter_mut().filter(|binding| binding.is_written) {
            binding.is_surely_set =
                engine::with_stack(4 << 20, || surely_sets(ast.statements(), &binding.name));
        }
        (!has_errors(&problems[earlier..])).then(|| Script {
            bindings,
            rolls: reach.rolls,
            says: reach.says,
            id: fresh_id(),
            source: text.source(),
            pack,
            reach,
        })
    }
}

impl BindingFinder<'_> {
    fn bind(mut self, scope: &mut dyn FnMut(&str) -> Option<InScope>) -> Vec<Binding> {
        for (path, how) in &self.mentions.paths {
            if !self.bindings.contains_key(path.root.as_str()) {
                let binding = self.look_up(path, scope);
                self.bindings.insert(&path.root, binding);
            }
            self.note_use(path, how);
        }
        self.check_operations();
        self.check_rule_names();
        self.check_loop_items();
        self.bindings.into_values().flatten().collect()
    }

    fn look_up(
        &mut self,
        path: &Path,
        scope: &mut dyn FnMut(&str) -> Option<InScope>,
    ) -> Option<Binding> {
        let name = path.root.as_str();
        let span = self.text.locate(path.position);
        if let Some(InScope { ty, access }) = scope(name) {
            let fields = matches!(ty, Type::Record(_)).then(Vec::new);
            return Some(Binding {
                name: name.into(),
                ty,
                access,
                fields,
                is_written: false,
                is_surely_set: false,
                uses: Vec::new(),
                span,
            });
        }
        if !self.visible.declares(name) {
            let problem = Problem::error(
                Code::UnknownName,
                format!("this Rhai block can't see anything called `{name}`"),
            )
            .at(span, "");
            let problem = if name.starts_with(char::is_uppercase) {
                problem.help(format!(
                    "In Rhai a choice or a rule is its name in quotes: \"{name}\"."
                ))
            } else {
                let problem = problem
                    .help("It sees the parameters, the steps so far, and the variables around it.");
                suggesting(problem, name, self.suggest(name, scope).as_deref())
            };
            self.problems.push(problem);
        }
        None
    }

    /// The scope cannot list its names, so each near spelling is looked up in it.
    fn suggest(
        &self,
        name: &str,
        scope: &mut dyn FnMut(&str) -> Option<InScope>,
    ) -> Option<String> {
        if self.problems.len() >= MOST_SUGGESTIONS {
            return None;
        }
        let book = self.book;
        let parameters = book
            .procedures
            .iter()
            .flat_map(|procedure| &procedure.signature.parameters);
        let steps = book
            .procedures
            .iter()
            .flat_map(|procedure| &procedure.steps);
        let declared = parameters
            .map(|parameter| &parameter.about)
            .chain(steps.map(|step| &step.about));
        let declared = declared.chain(book.constants.iter().map(|constant| &constant.about));
        let likely = declared
            .map(|about| about.name.clone())
            .filter(|other| closest(name, [other.as_str()]).is_some());
        let visible: Vec<String> = likely
            .chain(one_slip_away(name))
            .filter(|other| scope(other).is_some())
            .collect();
        let own = self
            .mentions
            .declared
            .iter()
            .map(|name| name.as_str())
            .filter(|other| *other != name);
        closest(name, visible.iter().map(String::as_str).chain(own)).map(String::from)
    }

    fn note_use(&mut self, path: &Path, how: &How) {
        let Some(Some(binding)) = self.bindings.get_mut(path.root.as_str()) else {
            return;
        };
        let typing = Typing {
            book: self.book,
            text: self.text,
            pack: self.visible.pack,
        };
        let ty = typing
            .follow(&binding.ty, path)
            .map_err(|problem| self.problems.push(*problem));
        if path.item.is_some() {
            return;
        }
        let asks_for_rule = matches!(how, How::Given(name) if (name == "has" || name == "rating") && !self.visible.declares(name));
        let span = self.text.locate(path.position);
        let may_change = match how {
            How::Read => false,
            How::Assigned { .. } => true,
            How::Given(function) => {
                !asks_for_rule && (self.uses_this || engine::changes_first_argument(function))
            }
        };
        let usage = match how {
            How::Assigned { adds: true } if ty == Ok(Type::Number) => Use::Add,
            _ if may_change && binding.access != Access::Read => Use::Change,
            _ => Use::Read,
        };
        binding.note(
            reached_fields(
                self.book,
                self.visible.pack,
                &binding.ty,
                path,
                asks_for_rule,
            ),
            usage,
        );
        if may_change && !binding.is_written {
            binding.span = span;
            binding.is_written = binding.access != Access::Read;
        }
        let is_allowed = binding.access == Access::Set
            || binding.access == Access::Change && !path.steps.is_empty();
        if matches!(how, How::Assigned { .. }) && !is_allowed {
            self.problems.push(binding.refusal().at(span, ""));
        }
    }

    fn check_operations(&mut self) {
        let typing = Typing {
            book: self.book,
            text: self.text,
            pack: self.visible.pack,
        };
        let mut reported = FxHashSet::default();
        for operation in &self.mentions.operations {
            if let Some(Some(binding)) = self.bindings.get(operation.path.root.as_str())
                && let Ok(ty) = typing.follow(&binding.ty, &operation.path)
                && let Some(problem) = typing.check_operation(&ty, operation)
                && reported.insert(problem.message.clone())
            {
                self.problems.push(problem);
            }
        }
    }

    fn check_rule_names(&mut self) {
        for call in &self.mentions.calls {
            if let ("has" | "rating", Some((rule, position))) = (call.name.as_str(), &call.literal)
                && !self.visible.declares(&call.name)
                && let Err(problem) = self
                    .book
                    .scripts
                    .rule_names(self.book, self.visible.pack)
                    .find(rule)
            {
                self.problems
                    .push(problem.at(self.text.locate(*position), ""));
            }
        }
    }

    /// In rule text a `for` changes its records in place, and people expect the same here.
    fn check_loop_items(&mut self) {
        let paths = || {
            self.mentions
                .paths
                .iter()
                .filter_map(|(path, how)| Some((path, how, path.item?)))
        };
        let passed_on = paths().filter(|(path, _, (_, depth))| path.steps.len() == *depth);
        let mut settled: FxHashSet<_> = passed_on.map(|(.., (item, _))| item).collect();
        for (path, how, (item, _)) in paths() {
            if matches!(how, How::Assigned { .. }) && settled.insert(item) {
                let help = format!(
                    "Change it in the list: `for i in 0..{0}.len() {{ {0}[i]… }}`.",
                    path.root
                );
                let problem = Problem::warning(
                    Code::RhaiNoEffect,
                    "in Rhai the item of a `for` is a copy, so this change is lost",
                );
                self.problems
                    .push(problem.at(self.text.locate(path.position), "").help(help));
            }
        }
    }
}

/// The fields of a record that a path reaches; `None` for all, or if it is not a record.
fn reached_fields(
    book: &Rulebook,
    pack: usize,
    ty: &Type,
    path: &Path,
    asks_for_rule: bool,
) -> Option<Vec<usize>> {
    let Type::Record(record) = ty else {
        return None;
    };
    let fields = &book[*record].fields;
    let all = 0..fields.len();
    match path.steps.first() {
        Some(Some((name, _))) => Some(
            all.filter(|&at| book.name_in(pack, &fields[at].about) == name.as_str())
                .collect(),
        ),
        None if asks_for_rule => Some(
            all.filter(|&at| fields[at].ty.held_kind().is_some())
                .collect(),
        ),
        _ => None,
    }
}

/// Every name that is one letter more, fewer, wrong or swapped.
fn one_slip_away(name: &str) -> Vec<String> {
    let mut names = Vec::new();
    for at in (0..=name.len()).filter(|_| name.is_ascii() && name.len() < 40) {
        let (head, tail) = name.split_at(at);
        let rest = tail.get(1..).unwrap_or("");
        names.push(format!("{head}{rest}"));
        names.extend(
            rest.get(..1)
                .map(|second| format!("{head}{second}{}{}", &tail[..1], &rest[1..])),
        );
        for letter in ('a'..='z').chain(['_']) {
            names.extend([
                format!("{head}{letter}{tail}"),
                format!("{head}{letter}{rest}"),
            ]);
        }
    }
    names
}

impl Binding {
    fn note(&mut self, fields: Option<Vec<usize>>, usage: Use) {
        let reached = fields.map_or(vec![None], |fields| fields.into_iter().map(Some).collect());
        for field in reached {
            if !self.uses.contains(&(field, usage)) {
                self.uses.push((field, usage));
            }
            match (field, &mut self.fields) {
                (None, all) => *all = None,
                (Some(field), Some(fields)) => {
                    if let Err(at) = fields.binary_search(&field) {
                        fields.insert(at, field);
                    }
                }
                (Some(_), None) => {}
            }
        }
    }

    /// The error for a change that its access doesn't allow.
    pub(super) fn refusal(&self) -> Problem {
        let name = &self.name;
        match self.access {
            Access::Change => Problem::error(Code::RhaiReadOnly, format!("this Rhai block may change what is in `{name}`, but not replace it"))
                .help("Set the fields one by one, and leave a list's records in their places."),
            _ => Problem::error(Code::RhaiReadOnly, format!("this Rhai block may read `{name}`, but not set it"))
                .help(format!("It may set only what a statement in its place may. To work on a copy, write `let {name} = {name};`.")),
        }
    }
}

//! The functions of the packs' `.rhai` files, and what calling one can lead to.

use std::collections::BTreeSet;
use std::sync::Arc;

use rhai::{AST, ScriptFuncDef};

use super::errors::suggesting;
use super::mentions::{Call, MentionFinder, Mentions, is_closure};
use super::{Text, engine, fresh_id, host};
use crate::base::wording::counted;
use crate::base::{Code, FileId, Problem, Sources, Span, closest};
use crate::model::script::{Function, Functions, Library, Reach};
use crate::model::{RuleNames, Rulebook};

/// Beyond this many problems, unknown names get no suggestion: each takes a search of all names.
pub const MOST_SUGGESTIONS: usize = 100;

/// The functions that one piece of Rhai can call.
pub struct VisibleFunctions<'a> {
    pub library: &'a Library,
    pub pack: usize,
    /// Those declared in the block itself.
    pub own: &'a Functions,
}

impl Library {
    /// Adds one pack's files; its functions shadow those of earlier packs, for it and later packs.
    pub fn add(
        &mut self,
        pack: usize,
        files: &[FileId],
        sources: &Sources,
        problems: &mut Vec<Problem>,
    ) {
        self.rule_names.push(Default::default());
        let mut bodies = Vec::new();
        let mut is_whole = true;
        for &file in files {
            let code = &sources.get(file).text;
            let text = Text::new(code, Span::new(file, 0..code.len()));
            match engine::compile(&text) {
                Ok(ast) => {
                    refuse_statements(&ast, &text, problems);
                    let declared = declare(&ast, &text, pack, &mut self.functions, problems);
                    self.files.push((pack, text.source()));
                    bodies.push((text, declared));
                }
                Err(problem) => {
                    problems.push(*problem);
                    self.declare_broken(&text, pack);
                    is_whole = false;
                }
            }
            self.id = fresh_id();
        }
        let visible = VisibleFunctions {
            library: self,
            pack,
            own: &Functions::new(),
        };
        for (text, declared) in bodies.iter().filter(|_| is_whole) {
            for mentions in declared {
                visible.check_function(mentions, text, problems);
            }
        }
    }

    /// Notes what a file that can't be read seems to declare, so that its one error is the only one.
    fn declare_broken(&mut self, text: &Text, pack: usize) {
        for after in text.code.split("fn ").skip(1) {
            let Some((name, rest)) = after.split_once('(') else {
                continue;
            };
            let parameters = rest.split(')').next().unwrap_or_default().split(',');
            self.functions
                .entry(name.trim().into())
                .or_default()
                .push(Function {
                    pack,
                    arity: parameters.filter(|name| !name.trim().is_empty()).count(),
                    span: text.span,
                    calls: Vec::new(),
                    uses_this: false,
                });
        }
    }

    /// The last pack that declares this function.
    pub(super) fn find(&self, name: &str, arity: usize) -> Option<(usize, Span)> {
        let function = self
            .functions
            .get(name)?
            .iter()
            .rfind(|function| function.arity == arity)?;
        Some((function.pack, function.span))
    }

    pub(super) fn rule_names(&self, book: &Rulebook, pack: usize) -> Arc<RuleNames> {
        let build = || Arc::new(RuleNames::new(book, pack));
        let names = self
            .rule_names
            .get(pack)
            .map(|names| names.get_or_init(build));
        let names = names.filter(|names| names.count == book.rules.len());
        names.map_or_else(build, Arc::clone)
    }
}

fn refuse_statements(ast: &AST, text: &Text, problems: &mut Vec<Problem>) {
    if let Some(statement) = ast
        .statements()
        .iter()
        .find(|statement| !statement.is_noop())
    {
        let problem = Problem::error(Code::RhaiSyntax, "a .rhai file holds only functions")
            .at(text.locate(statement.position()), "this would never run")
            .help("Put it inside a `fn`. A constant can be a function too: `fn most() { 10 }`.");
        problems.push(problem);
    }
}

/// Adds the functions of a file or block, and returns what each mentions.
pub fn declare(
    ast: &AST,
    text: &Text,
    pack: usize,
    functions: &mut Functions,
    problems: &mut Vec<Problem>,
) -> Vec<Mentions> {
    let mut definitions: Vec<_> = ast
        .iter_fn_def()
        .filter(|function| !is_closure(&function.name))
        .collect();
    definitions.sort_by_key(|function| function.body.start_position());
    let mut finder = MentionFinder::new(ast);
    let mut bodies = Vec::new();
    for definition in definitions {
        let mentions = finder.of_function(definition);
        let function = Function {
            pack,
            arity: definition.params.len(),
            span: name_span(definition, text),
            calls: possible_calls(&mentions).map(String::from).collect(),
            uses_this: mentions.uses_this,
        };
        let namesakes = functions.entry(definition.name.to_string()).or_default();
        let mut same_pack = namesakes
            .iter()
            .filter(|other| other.pack == pack && other.span.file != text.span.file);
        if let Some(first) = same_pack.find(|other| other.arity == function.arity) {
            let problem = Problem::error(
                Code::Duplicate,
                format!("the Rhai function `{}` is declared twice", definition.name),
            );
            problems.push(
                problem
                    .at(function.span, "again here")
                    .at(first.span, "first here")
                    .help("Rename one of them, or take it out."),
            );
        }
        namesakes.push(function);
        bodies.push(mentions);
    }
    bodies
}

/// Rhai keeps only where the body starts.
fn name_span(definition: &ScriptFuncDef, text: &Text) -> Span {
    let body = text.locate(definition.body.start_position());
    let before = &text.code[..(body.start - text.span.start) as usize];
    let header = before.rfind('(').map_or(before, |at| &before[..at]);
    header.rfind(definition.name.as_str()).map_or(body, |at| {
        let start = text.span.start as usize + at;
        Span::new(body.file, start..start + definition.name.len())
    })
}

fn possible_calls(mentions: &Mentions) -> impl Iterator<Item = &str> {
    let called = mentions.calls.iter().map(|call| &call.name);
    let named = mentions.paths.iter().map(|(path, _)| &path.root);
    called
        .chain(named)
        .chain(&mentions.texts)
        .map(|name| name.as_str())
}

impl VisibleFunctions<'_> {
    fn named(&self, name: &str) -> impl Iterator<Item = &Function> {
        let all = [self.own.get(name), self.library.functions.get(name)]
            .into_iter()
            .flatten()
            .flatten();
        all.filter(|function| function.pack <= self.pack)
    }

    pub fn declares(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    pub fn reach(&self, mentions: &Mentions) -> Reach {
        let mut reach = Reach {
            uses_this: mentions.uses_this,
            ..Reach::default()
        };
        let mut seen = BTreeSet::new();
        let mut waiting: Vec<&str> = possible_calls(mentions).collect();
        while let Some(name) = waiting.pop() {
            if !seen.insert(name) {
                continue;
            }
            // `Fn` makes a function of any text.
            let is_anything = name == "Fn";
            reach.rolls |= is_anything || matches!(name, "roll" | "faces");
            reach.says |= is_anything || name == "say";
            reach.uses_this |= is_anything;
            reach.calls_functions |= is_anything || name == "call";
            for function in self.named(name) {
                reach.calls_functions = true;
                reach.uses_this |= function.uses_this;
                waiting.extend(function.calls.iter().map(String::as_str));
            }
        }
        reach
    }

    pub fn check_function(&self, mentions: &Mentions, text: &Text, problems: &mut Vec<Problem>) {
        self.check_calls(mentions, text, problems);
        let mut reported = BTreeSet::new();
        for (path, _) in &mentions.paths {
            if !self.declares(&path.root) && reported.insert(&path.root) {
                let problem = Problem::error(
                    Code::UnknownName,
                    format!("this Rhai function has no variable `{}`", path.root),
                )
                .at(text.locate(path.position), "")
                .help("A function sees only its own parameters and variables. Pass it in.");
                let known = mentions
                    .declared
                    .iter()
                    .filter(|_| problems.len() < MOST_SUGGESTIONS);
                problems.push(suggesting(
                    problem,
                    &path.root,
                    closest(&path.root, known.map(|name| name.as_str())),
                ));
            }
        }
    }

    pub fn check_calls(&self, mentions: &Mentions, text: &Text, problems: &mut Vec<Problem>) {
        for call in &mentions.calls {
            if let Some(problem) =
                self.check_call(call, mentions, problems.len() < MOST_SUGGESTIONS)
            {
                problems.push(problem.at(text.locate(call.position), ""));
            } else if let ("roll" | "faces", Some((dice, position))) =
                (call.name.as_str(), &call.literal)
                && !self.declares(&call.name)
                && let Some(problem) = crate::syntax::parse_dice_with_warning(dice)
                    .map_or_else(|error| Some(*error), |(_, warning)| warning)
            {
                problems.push(problem.at(text.locate(*position), ""));
            }
        }
    }

    fn check_call(&self, call: &Call, mentions: &Mentions, suggests: bool) -> Option<Problem> {
        let name = call.name.as_str();
        if call.shares_scope {
            let problem = Problem::error(
                Code::RhaiSyntax,
                format!("`{name}!` can't be used in a rule's Rhai"),
            );
            return Some(problem.help("Take out the `!`, and pass what the function needs."));
        }
        if matches!(name, "print" | "debug") {
            return Some(
                Problem::warning(Code::RhaiNoEffect, format!("`{name}` shows nothing here"))
                    .help("Use `say(text)`."),
            );
        }
        let arity = if call.is_method {
            call.arity - 1
        } else {
            call.arity
        };
        let ours = host::FUNCTIONS.iter().find(|function| function.0 == name);
        if self.named(name).any(|function| function.arity == arity)
            || ours.is_some_and(|function| function.1 == call.arity)
            || engine::standard_functions().any(|standard| standard == name)
            || call.is_method && mentions.keys.contains(&call.name)
        {
            return None;
        }
        if let Some(function) = self.named(name).last() {
            let takes = counted(function.arity, "argument");
            let message = format!("`{name}` takes {takes}, but is given {arity}");
            let problem = Problem::error(Code::Rhai, message);
            let is_misplaced = call.is_method && function.arity == call.arity;
            return Some(if is_misplaced {
                problem.help(format!(
                    "In Rhai `x.{name}()` is not `{name}(x)`: write the second."
                ))
            } else {
                problem
            });
        }
        if let Some((.., usage)) = ours {
            let message = format!("`{name}` is given the wrong number of arguments");
            return Some(
                Problem::error(Code::Rhai, message).help(format!("Write it as `{usage}`.")),
            );
        }
        let problem = Problem::error(
            Code::UnknownName,
            format!("there is no Rhai function called `{name}`"),
        );
        if matches!(
            name,
            "sqrt" | "floor" | "ceiling" | "ceil" | "round" | "to_float"
        ) {
            return Some(problem.help("Numbers are whole, so there are no roots or fractions. `a / b` drops the remainder; for anything else, write a `fn` or use a table."));
        }
        if matches!(name, "may" | "choose") {
            return Some(problem.help("No question stands in Rhai. Ask before the block, keep the answer with `let`, and use its name here."));
        }
        let problem = problem.help("Rhai can call its own functions and those in the pack's .rhai files, but no `define`, table or procedure.");
        let declared = self
            .own
            .keys()
            .chain(self.library.functions.keys())
            .map(String::as_str);
        let built_in =
            engine::standard_functions().chain(host::FUNCTIONS.iter().map(|function| function.0));
        let known = declared
            .filter(|name| self.declares(name))
            .chain(built_in.map(|name| -> &str { name }));
        Some(suggesting(
            problem,
            name,
            suggests.then(|| closest(name, known)).flatten(),
        ))
    }
}
